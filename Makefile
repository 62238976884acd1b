# `make help` lists the targets. CC, CFLAGS, CPPFLAGS and LDFLAGS are honoured.

BUILD ?= build
CFLAGS ?= -O2 -g
ifeq ($(MAKELEVEL)$(filter -j%,$(MAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc)
endif
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:

# Libraries. These are asked for late, as `make setup` may only just have installed them.
PKG_CONFIG ?= pkg-config
# Only its headers are used. It has another name from version 6.
MSGPACK = $(shell $(PKG_CONFIG) --exists msgpack-c && echo msgpack-c || echo msgpack)
SERVER_PACKAGES = libuv liburing inih jansson libxxhash libzstd libutf8proc expat openssl
CLIENT_PACKAGES = sdl2 SDL2_image SDL2_ttf SDL2_mixer fontconfig
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1)))
package_libraries = $(shell $(PKG_CONFIG) --libs $(1)) -lm -pthread
once = $(eval $(1) := $(2))$($(1))
SERVER_FLAGS = $(call once,SERVER_FLAGS,$(call package_flags,$(SERVER_PACKAGES) $(MSGPACK)))
CLIENT_FLAGS = $(call once,CLIENT_FLAGS,$(call package_flags,$(CLIENT_PACKAGES)))

LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I.
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wvla -Wcast-qual -Wwrite-strings -Wundef $(WERROR)
SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

sources = $(sort $(shell find $(wildcard $(1)) /dev/null -name '*.c' ! -name main.c))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(call sources,$(1)))
HEADLESS = $(BUILD)/libheadless.a
GRAPHICAL = $(BUILD)/libgraphical.a
link = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) \
	-Wl,--as-needed $(call package_libraries,$(1) $(SERVER_PACKAGES))

# With `setup` among the goals, nothing is built until it has finished.
SETUP = $(filter setup,$(MAKECMDGOALS))

.PHONY: all server client run setup clean help FORCE
all: server client ## build both programs
server: $(BUILD)/breakwater-server ## build the server alone, without SDL
client: $(BUILD)/breakwater

run: all ## start the game; with no display, show a match between bots
	@tests/scripts/run $(BUILD)

setup: ## install the Debian packages that the other goals need
	@tests/scripts/setup $(filter-out setup,$(MAKECMDGOALS))

clean: ## remove everything that was built
	rm -rf $(BUILD)

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 16

$(BUILD)/breakwater-server: $(BUILD)/objects/server/main.o $(HEADLESS) | $(BUILD)/data
	@$(call link)

$(BUILD)/breakwater: $(BUILD)/objects/client/main.o $(GRAPHICAL) $(HEADLESS) | $(BUILD)/data
	@$(call link,$(CLIENT_PACKAGES))

$(HEADLESS): $(call objects,common server)
$(GRAPHICAL): $(call objects,client)
$(BUILD)/%.a:
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/objects/client/%.o $(BUILD)/objects/tests/client/%.o: EXTRA_FLAGS = $(CLIENT_FLAGS)
$(BUILD)/objects/tests/%.o: WARNINGS = -Wall -Wextra $(WERROR)
$(BUILD)/objects/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(SERVER_FLAGS) $(EXTRA_FLAGS) $(CPPFLAGS) $(CFLAGS) \
		-MMD -MP -c $< -o $@

# Rewritten only when the compiler or its flags change, which then rebuilds everything.
SETTINGS = $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(WERROR)
$(BUILD)/flags: FORCE | $(SETUP)
	@mkdir -p $(@D)
	@echo '$(SETTINGS)' | cmp -s - $@ || echo '$(SETTINGS)' >$@

# The programs look for their data beside themselves.
$(BUILD)/data:
	@mkdir -p $(@D)
	@ln -sfnr data $@

include docs/deploy/install.mk
include tests/tests.mk
-include $(shell find $(wildcard $(BUILD)/objects) /dev/null -name '*.d')
