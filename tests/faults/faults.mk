# The fault simulation. The server's suite runs its first seeds under the sanitizers.

SEED = 1
SEEDS = 10000

.PHONY: faults
faults: $(BUILD)/faults ## run the fault simulation on SEEDS=10000 seeds, from SEED=1
	@$(BUILD)/faults $(SEED) $(SEEDS)

$(BUILD)/server-tests: | $(BUILD)/faults
$(BUILD)/faults: $(BUILD)/objects/tests/faults/main.o $(call objects,tests/faults) $(SUPPORT) $(HEADLESS)
	@$(call link)
