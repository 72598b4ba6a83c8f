# The readers, held against programs that we did not write. Debian's modules need Debian's Python.
SYSTEM_PYTHON ?= /usr/bin/python3

.PHONY: test-readers
test-readers: $(RULEC) ## compare with html5lib, and read what LibreOffice, openpyxl and XlsxWriter save
	@.ci/setup readers
	RULEC=$(abspath $(RULEC)) PYTHONPATH=tests/cli $(SYSTEM_PYTHON) -B -m unittest discover -s tests/readers
