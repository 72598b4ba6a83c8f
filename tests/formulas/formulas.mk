# tests/cli/test_formulas.py takes its expected results from this program.
cli: $(BUILD)/formula_oracle

$(BUILD)/formula_oracle: $(BUILD)/tests/formulas/oracle.o $(ARCHIVE)
	$(LINK) -o $@ $^ $(LIBS)

-include $(BUILD)/tests/formulas/oracle.d
