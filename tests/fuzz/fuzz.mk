# The fuzzers, which need clang.

SECONDS = 60
TARGETS = $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_CC = clang
FUZZED = $(BUILD)/fuzz

.PHONY: fuzz
fuzz: | $(SETUP) ## run each fuzzer for SECONDS=60; TARGETS='frames replay' picks some
	@+$(MAKE) BUILD=$(FUZZED) CC='$(FUZZ_CC)' CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' \
		server $(FUZZED)/fuzz-seeds $(TARGETS:%=$(FUZZED)/%-fuzz)
	@tests/fuzz/run $(FUZZED) $(SECONDS) $(TARGETS)

$(TARGETS:%=$(BUILD)/%-fuzz): $(BUILD)/%-fuzz: $(BUILD)/objects/tests/fuzz/%_fuzz.o \
		$(BUILD)/objects/tests/fuzz/play.o $(SUPPORT) $(HEADLESS)
	@$(call link) -fsanitize=fuzzer
$(BUILD)/fuzz-seeds: $(BUILD)/objects/tests/fuzz/seeds.o $(SUPPORT) $(HEADLESS)
	@$(call link)
