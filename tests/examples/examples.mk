# Programs that include the header of an example game, which is not in generated/.
EXAMPLE_HEADERS := $(BUILD)/examples
EXAMPLE_USERS := tidy/tests/examples/deck.c tidy/tests/bench/runtime/main.c

$(EXAMPLE_HEADERS)/deck.h: $(RULEC) $(wildcard tests/examples/deck/* tests/examples/arena/*)
	$(RULEC) build tests/examples/deck tests/examples/arena -o $(EXAMPLE_HEADERS)

$(EXAMPLE_USERS): $(EXAMPLE_HEADERS)/deck.h
$(EXAMPLE_USERS): private LANGUAGE += -I$(EXAMPLE_HEADERS)
