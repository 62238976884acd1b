# The golden replays: recording them, and verifying them on other compilers and processors.

.PHONY: goldens determinism
goldens: $(BUILD)/record-goldens ## record tests/replays again, after raising RULES_VERSION
	@mkdir -p tests/replays
	@$<

determinism: ## verify tests/replays under gcc and clang, -O0 and -O2, and on aarch64
	@tests/scripts/setup determinism
	+@tests/determinism/run $(BUILD)/determinism

$(BUILD)/record-goldens: $(patsubst %,$(BUILD)/objects/tests/%.o,determinism/record support/goldens \
		support/monkey) $(HEADLESS) | $(BUILD)/data
	@$(call link)

# Only these libraries are fetched for aarch64. The suite links it too, so that CI notices another.
VERIFY_LIBRARIES = $(call package_libraries,inih libxxhash libzstd libutf8proc)
$(BUILD)/common-tests: | $(BUILD)/verify-goldens
$(BUILD)/verify-goldens: $(BUILD)/objects/tests/determinism/verify.o $(BUILD)/libreplay.a
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(VERIFY_LIBRARIES)
$(BUILD)/libreplay.a: $(BUILD)/objects/common/files/files.o \
	$(call objects,$(addprefix common/,base content view sim wire replay))
