# Faults, simulated and real. The server's suite runs a few of each under the sanitizers.

SEED = 1
SEEDS = 10000

.PHONY: faults kills
faults: $(BUILD)/faults ## run the fault simulation on SEEDS=10000 seeds, from SEED=1
	@$(BUILD)/faults $(SEED) $(SEEDS)

kills: $(BUILD)/server-tests ## kill -9 a server with 50 rooms of bots 100 times, and verify them all
	@KILL_PACK=data/pack KILL_ROOMS=50 KILLS=100 KILL_SPEED=20 \
		tests/scripts/criterion 'live_crash/kill_9*' $<

$(BUILD)/server-tests: | $(BUILD)/faults
$(BUILD)/faults: $(BUILD)/objects/tests/faults/main.o $(call objects,tests/faults) $(SUPPORT) $(HEADLESS)
	@$(call link)
