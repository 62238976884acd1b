# Installing and packaging. PREFIX, SYSCONFDIR and DESTDIR are honoured.

PREFIX ?= /usr/local
SYSCONFDIR ?= $(if $(filter /usr /usr/,$(PREFIX)),,$(PREFIX))/etc
DEB_FOLDER ?= $(BUILD)
VERSION = $(shell sed -n 's/.*BREAKWATER_VERSION "\(.*\)"/\1/p' common/base/version.h)

installing = DESTDIR='$(DESTDIR)' PREFIX='$(PREFIX)' SYSCONFDIR='$(SYSCONFDIR)' \
	docs/deploy/install '$(BUILD)' '$(VERSION)'
packaging = docs/deploy/debian/build '$(BUILD)' '$(VERSION)' '$(DEB_FOLDER)'

.PHONY: install install-server uninstall deb deb-server
install: install-server $(BUILD)/breakwater ## install both programs under PREFIX
	@$(installing) add game

install-server: $(BUILD)/breakwater-server ## install the server alone
	@$(installing) add server

uninstall: ## remove what was installed, but for changed settings
	@$(installing) remove game server

deb: deb-server $(BUILD)/breakwater ## make Debian packages of the server and the game
	@$(packaging) game

deb-server: $(BUILD)/breakwater-server ## make the server's package alone
	@$(packaging) server
