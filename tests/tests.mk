# Tests and linters. Each folder in SUITES is one criterion program, built with the sanitizers.

SUITES = common server client
TESTED = $(BUILD)/sanitized
sanitized = $(MAKE) BUILD=$(TESTED) CFLAGS='-O1 -g $(SANITIZERS)' WERROR=-Werror

.PHONY: test $(SUITES:%=test-%) lint format tidy
test: | $(SETUP) ## run every test under ASan and UBSan; FILTER='suite/name' picks some
	@+$(sanitized) $(SUITES:%=$(TESTED)/%-tests)
	@tests/scripts/criterion '$(FILTER)' $(SUITES:%=$(TESTED)/%-tests)

$(SUITES:%=test-%): test-%: | $(SETUP)
	@+$(sanitized) $(TESTED)/$*-tests
	@tests/scripts/criterion '$(FILTER)' $(TESTED)/$*-tests

.PHONY: coverage
COVERED = $(BUILD)/coverage
coverage: | $(SETUP) ## run the tests and list the lines that they miss, in build/coverage/report
	@rm -rf $(COVERED) # Old counts, and those of sources that are gone, would be added in.
	@+$(MAKE) BUILD=$(COVERED) CFLAGS='-Og --coverage -fprofile-update=atomic' \
		$(SUITES:%=$(COVERED)/%-tests)
	@tests/scripts/criterion '$(FILTER)' $(SUITES:%=$(COVERED)/%-tests)
	@mkdir -p $(COVERED)/report
	@gcovr $(COVERED) --exclude tests/ --print-summary --txt $(COVERED)/report/summary.txt \
		--html-details $(COVERED)/report/index.html

SUPPORT = $(BUILD)/libsupport.a
$(SUPPORT): $(call objects,tests/support)

$(BUILD)/common-tests: $(call objects,tests/common) $(SUPPORT) $(HEADLESS) | $(BUILD)/data
	@$(call link,criterion)
$(BUILD)/server-tests: $(call objects,tests/server) $(SUPPORT) $(HEADLESS) | server
	@$(call link,criterion)
$(BUILD)/client-tests: $(call objects,tests/client) $(SUPPORT) $(GRAPHICAL) $(HEADLESS) | all
	@$(call link,criterion $(CLIENT_PACKAGES))

.PHONY: balance
MATCHES = 200
balance: server ## check the shipped pack's balance with bots; takes minutes
	@tests/scripts/balance $(BUILD)/breakwater-server $(MATCHES)

.PHONY: example-bot
example-bot: server ## have the JavaScript bot of docs/ play a match
	@tests/scripts/example-bot $(BUILD)

.PHONY: screenshot screenshots
screenshot: all ## photograph a co-op battle in the real window, for the README
	@tests/scripts/screenshot $(BUILD) docs/images/battle.png

SIZES = 1280x720 2560x1440 800x600
LANGUAGES = en ko ja
screenshots: all ## picture every scene in each of SIZES and LANGUAGES, under build/screenshots
	@tests/scripts/screenshots $(BUILD) '$(SIZES)' '$(LANGUAGES)'

FILES = $(sort $(shell find $(wildcard common server client tests) -name '*.[ch]'))

lint: tidy | $(SETUP) ## check the format, clang-tidy's rules and the include rules
	@clang-format --dry-run --Werror $(FILES)
	tests/scripts/check-includes

format: ## format every C file
	@clang-format -i $(FILES)

tidy: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(FILES)))
$(BUILD)/tidy/%.ok: %.c .clang-tidy $(filter %.h,$(FILES)) | $(SETUP)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(SERVER_FLAGS) $(CLIENT_FLAGS) >$@ 2>&1 || (cat $@; false)

include $(sort $(wildcard tests/*/*.mk))
