.PHONY: mutants

mutants: ## plant one-line faults and list those that no test notices; COUNT=60 SEED=1 SECONDS=300
	python3 tests/mutants/run.py $(BUILD)/mutants $(or $(COUNT),60) $(or $(SEED),1) $(or $(SECONDS),300)
