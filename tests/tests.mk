# The test suites, and the checks of the source itself.
UNIT := $(BUILD)/unit
UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c) $(filter-out generated/rulec_%,$(wildcard generated/*.c)))
UNIT_OBJECTS := $(UNIT_SOURCES:%.c=$(BUILD)/%.o)
LANGUAGE += -Igenerated

FILES ?= $(sort $(wildcard $(foreach folder,validators validators/* validators/*/* compiler/* runtime tests/* tests/*/*, \
  $(folder)/*.c $(folder)/*.h $(folder)/*.re)))
TIDY_FILES = $(filter %.c,$(FILES)) $(patsubst %.re,$(BUILD)/scanners/%.c,$(filter %.re,$(FILES)))
# How far clang-tidy's analyzer explores each function. Its own default, 225000, takes CI past ten minutes.
ANALYZER_NODES ?= 20000
SANITIZERS := -g -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: test unit cli sanitize threads newest-libxml2 format check-format tidy

test: unit cli ## run the tests, and fail if generated/ is stale
	$(RULEC) build data -o generated --check

unit: $(UNIT) ## the CUnit suites; ONLY=suite picks one
	$(UNIT) $(ONLY)

cli: $(RULEC) ## the command-line tests and the docs' examples; ONLY=test_name picks one file
	RULEC=$(abspath $(RULEC)) python3 tests/cli/run.py $(ONLY)

$(UNIT): $(UNIT_OBJECTS) $(ARCHIVE)
	$(LINK) -o $@ $^ $(LIBS) -lcunit

sanitize: ## the tests under AddressSanitizer and UndefinedBehaviorSanitizer
	$(MAKE) test BUILD=$(BUILD)/sanitize CC=clang OPT=-O0 SANITIZE='$(SANITIZERS)'

threads: ## the --jobs tests under ThreadSanitizer
	$(MAKE) cli ONLY=test_same_results BUILD=$(BUILD)/threads CC=gcc OPT=-O0 SANITIZE='-g -fsanitize=thread'

CONDA := $(abspath $(BUILD))/conda
newest-libxml2: ## the tests against conda-forge's newest libxml2; needs micromamba
	micromamba create -q -y -p $(CONDA) -c conda-forge libxml2-devel
	$(MAKE) test BUILD=$(BUILD)/newest-libxml2 LAZY= CPPFLAGS='-isystem $(CONDA)/include/libxml2 -idirafter $(CONDA)/include' \
	  LIBRARIES='$(filter-out libxml-2.0,$(LIBRARIES))' LDLIBS='$(CONDA)/lib/libxml2.so -Wl,-rpath,$(CONDA)/lib'

format: ## format the C source; FILES=... picks some
	clang-format -i $(FILES)

check-format:
	@clang-format --dry-run --Werror $(FILES)

tidy: $(TIDY_FILES:%=tidy/%) ## run clang-tidy; FILES=... picks some

tidy/%: % FORCE
	@clang-tidy --quiet --config-file=.clang-tidy $(UNTIDY) $< -- \
	  $(LANGUAGE) -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_NODES)

# re2c writes a scanner as one long function, with stores that some of its states never read.
tidy/$(BUILD)/scanners/%: UNTIDY := --checks=-readability-function-size,-clang-analyzer-deadcode.DeadStores

-include $(UNIT_OBJECTS:.o=.d)
