"""Has LibreOffice write the workbooks that the tests read: python3 tests/workbooks/make.py"""

import pathlib
import subprocess
import tempfile
from xml.sax.saxutils import escape

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}"'
    for prefix, name in [
        ("office", "office:1.0"), ("table", "table:1.0"), ("text", "text:1.0"), ("style", "style:1.0"),
        ("number", "datastyle:1.0"), ("fo", "xsl-fo-compatible:1.0"), ("of", "of:1.2"),
    ]
)
STYLES = """
<number:percentage-style style:name="P"><number:number number:decimal-places="0"/>
  <number:text>%</number:text></number:percentage-style>
<number:date-style style:name="D"><number:day/><number:text>-</number:text>
  <number:month number:textual="true"/></number:date-style>
<number:number-style style:name="M"><number:number number:grouping="true"/>
  <number:text> gold</number:text></number:number-style>
<number:boolean-style style:name="B"><number:boolean/></number:boolean-style>
<style:style style:name="bold" style:family="text"><style:text-properties fo:font-weight="bold"/></style:style>
""" + "".join(
    f'<style:style style:name="c{name}" style:family="table-cell" style:data-style-name="{name}"/>'
    for name in "PDMB"
)


class Raw(str):
    """A cell that is already XML."""


def typed(kind, attribute, value, style=""):
    style = style and f'table:style-name="c{style}"'
    return Raw(f'<table:table-cell {style} office:value-type="{kind}" office:{attribute}="{value}"/>')


def text(xml, attributes=""):
    return Raw(f'<table:table-cell office:value-type="string" {attributes}><text:p>{xml}</text:p></table:table-cell>')


def formula(source):
    return Raw(f"<table:table-cell table:formula='of:={escape(source)}'/>")


def percent(share):
    return typed("percentage", "value", share, "P")


def cell(value):
    if isinstance(value, Raw):
        return value
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, bool):
        return typed("boolean", "boolean-value", str(value).lower(), "B")
    if isinstance(value, str):
        return text(escape(value).replace("\n", "</text:p><text:p>"))
    return typed("float", "value", value)


BOOKS = {
    "armoury": {
        "Read me": [["Prices are in gold."]],
        "Weapons & tools": [
            ["Armoury"],
            [None],
            [None, "Name", "Kind", "Weight", "Crit chance", "Two-handed", "Price", "Note"],
            [None, "Épée", text("blade", 'table:number-rows-spanned="2"'), 60.565, percent(0.07), False,
             typed("float", "value", 1200, "M"), "Sharp & <b>bright</b>\non both sides"],
            [None, text('Great<text:span text:style-name="bold">sword</text:span>'),
             Raw("<table:covered-table-cell/>"), formula("0.1+0.2"), percent(0.3), True, formula("[.G4]*2"),
             formula('"a"&"b"')],
            [None],
            [None, "Club", "blunt", 1.234, percent(0), False, 0, formula('""')],
        ],
        "Empty": [[None]],
    },
    "mistakes": {
        "Loot": [
            ["roll", "gold"],
            [typed("date", "date-value", "2024-01-10", "D"), 5],
            ["13-40", formula("1/0")],
            ["41-99", "lots"],
        ],
        "Old loot": [["roll", "gold"], ["1-99", 1]],
    },
}


def document(sheets):
    tables = "".join(
        f'<table:table table:name="{escape(name)}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {NAMESPACES} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet">'
        f"<office:automatic-styles>{STYLES}</office:automatic-styles>"
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document>"
    )


with tempfile.TemporaryDirectory() as folder:
    for book, sheets in BOOKS.items():
        pathlib.Path(folder, f"{book}.fods").write_text(document(sheets), encoding="utf-8")
    for extension, books in ("xlsx", BOOKS), ("ods", ["armoury"]):
        subprocess.run(
            ["soffice", f"-env:UserInstallation=file://{folder}/profile", "--headless", "--convert-to", extension,
             "--outdir", pathlib.Path(__file__).parent, *(pathlib.Path(folder, f"{book}.fods") for book in books)],
            check=True,
        )
