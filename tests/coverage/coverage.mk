.PHONY: coverage

coverage: runtime-coverage ## the lines of the tool and the branches of the runtime that the tests miss
	find $(BUILD)/coverage -name '*.gcda' -delete 2>/dev/null || :
	$(MAKE) test BUILD=$(BUILD)/coverage CC=gcc OPT='-O0 --coverage -fprofile-update=atomic'
	python3 tests/coverage/report.py $(BUILD)/coverage
