# Bots over TLS beside connections that misbehave. Too long for CI.

.PHONY: soak soak-asan
soak: SECONDS = 600
soak: ROOMS = 500
soak: server $(BUILD)/pests ## play ROOMS rooms over TLS for SECONDS, among hostile connections
	@tests/soak/run $(BUILD) $(ROOMS) $(SECONDS) $(SOAK_MODE)

soak-asan: SECONDS = 60
soak-asan: ROOMS = 20
soak-asan: | $(SETUP) ## likewise under ASan and UBSan, with no targets for time or memory
	@+$(sanitized) soak ROOMS=$(ROOMS) SECONDS=$(SECONDS) SOAK_MODE=sanitized

$(BUILD)/pests: $(BUILD)/objects/tests/soak/main.o $(call objects,tests/soak) $(HEADLESS)
	@$(call link)
