# The VS Code extension, and the tests in real editors. It is built in a copy, so that editors/ stays clean.
EXTENSION := build/vscode
EXTENSION_SOURCES := $(sort $(wildcard editors/vscode/*.* editors/vscode/*/*.*))
VSIX := build/rulec.vsix
CODE_SERVER ?= build/code-server/bin/code-server

.PHONY: vsix neovim-test vscode-test

vsix: $(VSIX) ## pack the VS Code extension as build/rulec.vsix

$(EXTENSION)/installed: editors/vscode/package.json
	@.ci/setup node
	@mkdir -p $(@D)
	cp $< $(@D)
	cd $(@D) && npm install --no-package-lock --no-audit --no-fund
	@touch $@

$(VSIX): $(EXTENSION)/installed $(EXTENSION_SOURCES)
	cp -R editors/vscode/. $(EXTENSION)
	cd $(EXTENSION) && npm run --silent build && npm test --silent && \
	  npx --no vsce package --no-dependencies --allow-missing-repository --skip-license -o $(abspath $@)

neovim-test: $(RULEC) ## try the manual's lines for Neovim in a headless one
	@.ci/setup neovim
	RULEC=$(abspath $(RULEC)) PYTHONPATH=tests/cli python3 tests/editors/test_neovim.py

build/code-server/bin/code-server:
	micromamba create -q -y -p $(abspath build/code-server) -c conda-forge code-server

vscode-test: $(RULEC) $(VSIX) $(CODE_SERVER) ## try the extension in code-server and Chromium; needs micromamba
	@.ci/setup browser
	NODE_PATH=$(EXTENSION)/node_modules node tests/editors/vscode.js $(abspath $(RULEC) $(VSIX) $(CODE_SERVER) build/screenshots)
