"""workbook.py FILE 'SHEET: a,b / 1,2'... writes an .ods workbook whose cells are all text."""

import sys
import zipfile

SPACES = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text"))
body = ""
for sheet in sys.argv[2:]:
    name, lines = sheet.split(":", 1)
    body += f'<table:table table:name="{name}">'
    for line in lines.strip().split(" / "):
        cells = (f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>' for cell in line.split(","))
        body += f"<table:table-row>{''.join(cells)}</table:table-row>"
    body += "</table:table>"
with zipfile.ZipFile(sys.argv[1], "w") as book:
    book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    book.writestr("content.xml", f"<office:document-content {SPACES}><office:body><office:spreadsheet>{body}"
                                 "</office:spreadsheet></office:body></office:document-content>")
