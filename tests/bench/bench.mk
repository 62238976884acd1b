# The measurements of docs/performance.md.

.PHONY: bench bench-wide bench-replays bench-frame
ROUNDS = 3
bench: server ## measure the server; PEER=DIR measures Colyseus beside it, FILTER picks workloads
	@tests/bench/run $(BUILD)/breakwater-server $(ROUNDS) '$(PEER)' '$(FILTER)'

bench-wide: server ## time every subcommand, joining and recovery, at usual and tenfold sizes
	@tests/bench/wide $(BUILD)/breakwater-server

bench-replays: $(BUILD)/bench-replays server ## time seeking and verifying a fifty-wave match
	@$(BUILD)/breakwater-server simulate --players 4 --strategy expert --difficulty easy --seed 1 \
		--record $(BUILD)/bench.bwr >/dev/null
	@$< $(BUILD)/bench.bwr
$(BUILD)/bench-replays: $(BUILD)/objects/tests/bench/replays.o $(HEADLESS)
	@$(call link)

bench-frame: $(BUILD)/bench-frame ## time frames of 5,000 and 50,000 enemies beside a bare SDL loop
	@SDL_AUDIODRIVER=dummy xvfb-run -a -s '-screen 0 1280x720x24' \
		sh -c '$< && $< tests/bench/tenfold.waves'

.PHONY: bench-window
bench-window: client ## time the game's start, and its cost at rest; FILTER=start or rest picks one
	@tests/bench/window $(BUILD) $(ROUNDS) '$(FILTER)'

$(BUILD)/objects/tests/bench/frame.o: EXTRA_FLAGS = $(CLIENT_FLAGS)
$(BUILD)/bench-frame: $(BUILD)/objects/tests/bench/frame.o $(GRAPHICAL) $(HEADLESS) | $(BUILD)/data
	@$(call link,$(CLIENT_PACKAGES))
