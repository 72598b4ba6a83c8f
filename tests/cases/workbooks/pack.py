"""Makes the workbooks that the file books.txt describes.

"=== NAME.xlsx" or "=== NAME.ods" starts a workbook, and a line of these starts one of its parts:

    --- rows NAME[:STATE]     a sheet, as lines of texts between commas
    --- sheet NAME[:STATE]    a sheet, as what <sheetData> holds
    --- strings, --- styles   what the root element of that part holds
    --- workbook              what <workbook> holds before its sheets
    --- content               what the root element of an .ods file holds
    --- part PATH             a whole part, in place of any that would be made

The lines of XML are joined without breaks, as spreadsheet programs write them.
"""

import re
import zipfile

ODS_PREFIXES = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "style", "draw"))


def links(targets):
    each = (f'<Relationship Id="{path}" Type="urn:x/{kind}" Target="{path}"/>' for kind, path in targets)
    return f"<Relationships>{''.join(each)}</Relationships>"


def row(line):
    return "<row>" + "".join(f'<c t="str"><v>{cell}</v></c>' for cell in line.split(",")) + "</row>"


def parts_of(text):
    made, given, targets, sheets, settings = {}, {}, [], "", ""
    for kind, name, lines in re.findall(r"^--- (\w+) ?(.*)\n((?:(?!--- ).*\n)*)", text, re.M):
        xml = "".join(map(row if kind == "rows" else str, lines.splitlines()))
        if kind in ("rows", "sheet"):
            name, _, state = name.partition(":")
            path = f"sheet{len(targets)}.xml"
            targets.append(("worksheet", path))
            made["xl/" + path] = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
            sheets += f'<sheet name="{name}" id="{path}"' + (f' state="{state}"/>' if state else "/>")
        elif kind in ("strings", "styles"):
            targets.append(("sharedStrings" if kind == "strings" else kind, f"{kind}.xml"))
            made[f"xl/{kind}.xml"] = f"<{kind}>{xml}</{kind}>"
        elif kind == "workbook":
            settings = xml
        elif kind == "content":
            made["content.xml"] = f"<office:document-content {ODS_PREFIXES}>{xml}</office:document-content>"
        else:
            given[name] = xml
    if sheets:
        made["_rels/.rels"] = links([("officeDocument", "xl/workbook.xml")])
        made["xl/_rels/workbook.xml.rels"] = links(targets)
        made["xl/workbook.xml"] = f"<workbook>{settings}<sheets>{sheets}</sheets></workbook>"
    return {**made, **given}


def main():
    with open("books.txt", encoding="utf-8") as file:
        books = re.findall(r"^=== (.*)\n((?:(?!=== ).*\n)*)", file.read(), re.M)
    for name, text in books:
        with zipfile.ZipFile(name, "w") as book:
            for path, xml in parts_of(text).items():
                book.writestr(path, xml)


if __name__ == "__main__":
    main()
