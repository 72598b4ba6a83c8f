# The runtime's own guarantees: the same fights on every platform, and tests of every branch.
.PHONY: portability runtime-coverage

portability: $(RULEC) ## play the example fights on gcc, clang, wasm32, AVR and a Z80, and compare them
	@.ci/setup portability
	RULEC=$(abspath $(RULEC)) python3 tests/portability/run.py

RUNTIME_COVERAGE := $(BUILD)/runtime-coverage

# Every file that includes an engine has a copy of it. Made weak, those give way to the measured one.
runtime-coverage: ## fail unless the tests take every branch in runtime/
	@rm -rf $(RUNTIME_COVERAGE) && mkdir -p $(RUNTIME_COVERAGE)
	@cd $(RUNTIME_COVERAGE) && gcc -std=c99 -O0 --coverage -DRULEC_ENGINE= -c -xc \
	  $(abspath $(wildcard runtime/*.c runtime/*_engine.h))
	@gcc $(LANGUAGE) '-DRULEC_ENGINE=__attribute__((weak))' -o $(RUNTIME_COVERAGE)/unit tests/unit/main.c \
	  tests/unit/runtime_*_test.c tests/unit/game_*_test.c $(filter generated/%,$(UNIT_SOURCES)) \
	  $(RUNTIME_COVERAGE)/*.o -lgcov -lcunit
	@$(RUNTIME_COVERAGE)/unit
	@cd $(RUNTIME_COVERAGE) && gcov --branch-probabilities --branch-counts rulec_*.o >summary
	@awk -f tests/portability/branches.awk $(RUNTIME_COVERAGE)/*.gcov
