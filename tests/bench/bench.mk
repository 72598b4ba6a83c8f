# The benchmark. Its peers are not needed to build, and the tests that use ajv skip without it.
PEERS := build/peers

.PHONY: bench peers

bench: $(RULEC) peers $(PEERS)/duckdb ## measure rulec beside its peers; ONLY=part picks some; needs micromamba
	@.ci/setup bench
	RULEC=$(abspath $(RULEC)) PEERS=$(abspath $(PEERS)) python3 tests/bench/run.py $(ONLY)

$(PEERS)/duckdb:
	micromamba create -q -y -p $(abspath $@) -c conda-forge duckdb-cli

peers: $(PEERS)/installed

$(PEERS)/installed: tests/bench/package.json
	@.ci/setup node
	@mkdir -p $(@D)
	cp $< $(@D)
	cd $(@D) && npm install --no-package-lock --no-audit --no-fund
	@touch $@
