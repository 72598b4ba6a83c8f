# Fuzzing. The unit tests link the targets too, to replay tests/fuzz/corpus.
FUZZ_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out %/entry.c,$(wildcard tests/fuzz/*.c)))
$(UNIT): $(FUZZ_OBJECTS)
$(UNIT): LIBS := $(ARCHIVE) $(LIBS)

FUZZER := $(BUILD)/fuzz/fuzzer
FUZZ_CC ?= clang
SECONDS ?= 300
TARGET ?= json csv yaml xml sheet ods html dice save rules game protocol

.PHONY: fuzz fuzzer
fuzz: fuzzer ## run each fuzz target; TARGET=json and SECONDS=60 narrow it
	python3 tests/fuzz/run.py $(FUZZER) $(SECONDS) $(TARGET)

fuzzer:
	.ci/setup fuzz
	$(MAKE) $(FUZZER) BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' OPT=-O1 SANITIZE='$(SANITIZERS) -fsanitize=fuzzer-no-link'

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/entry.o $(FUZZ_OBJECTS) $(ARCHIVE)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS)

-include $(FUZZ_OBJECTS:.o=.d)
