.PHONY: messages check-messages
CATALOGUE = RULEC=$(abspath $(RULEC)) python3 -B tests/messages/catalogue.py

messages: ## add new messages to the .po files; NEW=de starts a language
	$(CATALOGUE) merge $(NEW)
	@$(MAKE) --no-print-directory $(RULEC)
	$(CATALOGUE) transcripts
	@$(MAKE) --no-print-directory $(RULEC)

check-messages: $(RULEC) ## fail on a missing translation or a mismatched placeholder
	$(CATALOGUE) check
