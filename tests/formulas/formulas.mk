# tests/cli/test_formulas.py takes its expected results from this program.
.PHONY: formulas
ORACLE_OBJECTS := $(BUILD)/tests/formulas/oracle.o $(BUILD)/tests/formulas/reference.o

cli: $(BUILD)/formula_oracle

FORMULAS ?= 1500
formulas: $(RULEC) $(BUILD)/formula_oracle ## more random formulas, also with a 16-bit int; FORMULAS=20000
	FORMULAS=$(FORMULAS) RULEC=$(abspath $(RULEC)) python3 tests/cli/run.py test_formulas

$(BUILD)/formula_oracle: $(ORACLE_OBJECTS) $(ARCHIVE)
	$(LINK) -o $@ $^ $(LIBS)

-include $(ORACLE_OBJECTS:.o=.d)
