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
  $(PACKAGE)/rulec-config.cmake:share/cmake/rulec/rulec-config.cmake \
  $(PACKAGE)/rulec-config-version.cmake:share/cmake/rulec/rulec-config-version.cmake \
  $(foreach page,$(wildcard README.md docs/*.md),$(page):share/doc/rulec/$(page))
INSTALL_SOURCES := $(foreach pair,$(INSTALLED),$(firstword $(subst :, ,$(pair))))

.PHONY: install uninstall dist deb test-install

# Made by a plain `make`, so that `sudo make install` leaves nothing of root's in the checkout.
all cli: $(INSTALL_SOURCES)

$(PACKAGE)/manual: $(MANUAL_OBJECTS) $(ARCHIVE)
	@mkdir -p $(@D)
	@$(LINK) -o $@ $^ $(LIBS)

$(PAGES): $(PACKAGE)/manual
	@$< $(@F) >$@

$(PACKAGE)/%.cmake: compiler/package/%.cmake.in $(BUILD)/flags $(BUILD)/embedded.list
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/; s/@RUNTIME@/$(notdir $(filter runtime/%,$(EMBEDDED)))/' $< >$@

install: $(INSTALL_SOURCES) ## install; takes PREFIX and DESTDIR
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

test-install: ## install the last commit from its tarball, its package and a clone, and run each
	@.ci/setup test package
	PYTHONPATH=tests/cli python3 tests/package/test_install.py

-include $(MANUAL_OBJECTS:.o=.d)
