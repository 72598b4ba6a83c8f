# The tests of the release's programs.
PORTED = REFERENCE=$(abspath $(RULEC)) python3 tests/package/ported.py

.PHONY: test-windows test-release check-workflows

test-windows: $(RULEC) $(INSTALL_SOURCES) wine-packages program-windows-x86_64 ## build rulec.exe, and run the cases under Wine
	$(PORTED) wine $(call program_for,windows-x86_64)

# After the other packages, so that apt runs once at a time, but while the compiler is at work.
.PHONY: wine-packages
wine-packages: mingw-packages
	@.ci/setup wine

test-release: release ## make the archives, and test all that can run here
	@.ci/setup package emulator
	RELEASE=$(abspath $(RELEASE)) RULEC=$(abspath $(RULEC)) PYTHONPATH=tests/package python3 tests/cli/run.py test_release
	$(PORTED) $(call program_for,linux-x86_64)
	$(PORTED) qemu-aarch64 $(call program_for,linux-aarch64)

LINTERS ?= $(abspath $(BUILD))/linters
check-workflows: ## run actionlint and shellcheck on the Action and the workflow; needs micromamba
	@[ -d $(LINTERS) ] || micromamba create -q -y -p $(LINTERS) -c conda-forge actionlint shellcheck
	PATH=$(LINTERS)/bin:$$PATH actionlint
	$(LINTERS)/bin/shellcheck .github/action.sh compiler/package/release/*.sh
