# Installing rulec, and packing it for other machines.
PREFIX ?= /usr/local
TO = $(DESTDIR)$(PREFIX)
PACKAGE := $(BUILD)/package
MANUAL_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard compiler/package/*.c))
PAGES := $(addprefix $(PACKAGE)/,rulec.1 rulec.bash _rulec rulec.fish)

# FROM:TO, below the prefix
INSTALLED := $(RULEC):bin/rulec \
  $(PACKAGE)/rulec.1:share/man/man1/rulec.1 \
  $(PACKAGE)/rulec.bash:share/bash-completion/completions/rulec \
  $(PACKAGE)/_rulec:share/zsh/site-functions/_rulec \
  $(PACKAGE)/rulec.fish:share/fish/vendor_completions.d/rulec.fish \
  compiler/package/rulec-config.cmake:share/cmake/rulec/rulec-config.cmake \
  $(PACKAGE)/rulec-config-version.cmake:share/cmake/rulec/rulec-config-version.cmake \
  $(foreach page,$(wildcard README.md docs/*.md),$(page):share/doc/rulec/$(page))
INSTALL_SOURCES := $(foreach pair,$(INSTALLED),$(firstword $(subst :, ,$(pair))))

.PHONY: install uninstall dist deb

# Made by a plain `make`, so that `sudo make install` leaves nothing of root's in the checkout.
all: $(INSTALL_SOURCES)

$(PACKAGE)/manual: $(MANUAL_OBJECTS) $(ARCHIVE)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(LIBS)

$(PAGES): $(PACKAGE)/manual
	@$< $(@F) >$@

$(PACKAGE)/rulec-config-version.cmake: compiler/package/rulec-config-version.cmake.in Makefile
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/' $< >$@

install: $(INSTALL_SOURCES) ## install below $(DESTDIR)$(PREFIX), by default /usr/local
	@set -e; umask 022; for pair in $(INSTALLED); do \
	  to="$(TO)/$${pair#*:}"; mkdir -p "$${to%/*}"; \
	  case $$pair in *:bin/*) mode=755 ;; *) mode=644 ;; esac; \
	  install -m $$mode "$${pair%%:*}" "$$to"; \
	done; echo "Installed $(TO)/bin/rulec"

uninstall: ## remove what install wrote
	@set -e; for pair in $(INSTALLED); do rm -f "$(TO)/$${pair#*:}"; done
	@for folder in doc/rulec/docs doc/rulec cmake/rulec; do rmdir "$(TO)/share/$$folder" 2>/dev/null || :; done

dist: ## pack the last commit as build/rulec-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=rulec-$(VERSION)/ -o $(BUILD)/rulec-$(VERSION).tar.gz HEAD

deb: $(INSTALL_SOURCES) ## make build/rulec_VERSION_ARCH.deb
	@.ci/setup package
	rm -rf $(PACKAGE)/deb
	$(MAKE) install DESTDIR=$(abspath $(PACKAGE))/deb/debian/rulec PREFIX=/usr
	sh compiler/package/deb.sh $(VERSION) $(PACKAGE)/deb $(abspath $(BUILD))

-include $(MANUAL_OBJECTS:.o=.d)
