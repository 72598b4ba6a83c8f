# The readers, held against programs that we did not write. Debian's modules need Debian's Python.
PEER_PYTHON ?= /usr/bin/python3

.PHONY: peers
peers: $(RULEC) ## compare with html5lib, and read what LibreOffice, openpyxl and XlsxWriter save
	RULEC=$(abspath $(RULEC)) PYTHONPATH=tests/cli $(PEER_PYTHON) -B -m unittest discover -s tests/peers
