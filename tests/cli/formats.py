"""Seeded rows of one small game, written in each text format and encoding with that format's own escapes."""

import json
import random
from typing import Callable
from xml.sax.saxutils import escape, quoteattr

from support import Case

Row = dict[str, str]
RULES = '''enum kind { Épée, plain }
table moves from "%s"%s {
  key name: text
  kind: kind
  combo: ref moves optional
  combos: list of ref moves split "+" optional
  note: text
}
'''
LATIN = ["Épée", "Cœur", "À terre", "slash", "Big cut", "Zéro"]
AWKWARD = ["a, b", "c; d", "it's", 'say "x"', "e: f", "no #1", "x & y", "g<h", "back\\slash", "- dash"]
WIDE = ["剣", "Ōkami", "𝄞 clef", "剣,長"]


def cell(text: str, separator: str, chance: random.Random) -> str:
    needs_quotes = any(mark in text for mark in (separator, '"', "\n", "#"))
    return '"' + text.replace('"', '""') + '"' if needs_quotes or (text and chance.random() < 0.3) else text


def grid(separator: str) -> Callable[[list[Row], random.Random], str]:
    def write(rows: list[Row], chance: random.Random) -> str:
        lines = [list(rows[0]), *(list(row.values()) for row in rows)]
        end = chance.choice(["\n", "\r\n"])
        return "".join(separator.join(cell(text, separator, chance) for text in line) + end for line in lines)
    return write


def json_row(row: Row, chance: random.Random) -> str:
    escaped = chance.random() < 0.3
    return "{" + ", ".join(f'"{name}": {json.dumps(text, ensure_ascii=escaped and name == "note")}'
                           for name, text in row.items() if text) + "}"


def yaml_scalar(text: str, chance: random.Random) -> str:
    style = chance.randrange(3)
    if style == 0 and all(letter.isalnum() or letter in " +" for letter in text):
        return text
    return "'" + text.replace("'", "''") + "'" if style == 1 and "\n" not in text else json.dumps(text, ensure_ascii=False)


def yaml(rows: list[Row], chance: random.Random) -> str:
    return "".join("- " + "  ".join(f"{name}: {yaml_scalar(text, chance)}\n" for name, text in row.items() if text) for row in rows)


def xml_row(row: Row, chance: random.Random) -> str:
    inside = {name for name in row if chance.random() < 0.5}
    return ("<move" + "".join(f" {name}={quoteattr(text)}" for name, text in row.items() if text and name not in inside) + ">"
            + "".join(f"<{name}>{escape(text)}</{name}>" for name, text in row.items() if text and name in inside) + "</move>\n")


WRITERS: dict[str, Callable[[list[Row], random.Random], str]] = {
    "moves.json": lambda rows, chance: "[" + ",\n ".join(json_row(row, chance) for row in rows) + "]\n",
    "moves.jsonc": lambda rows, chance: "// moves\n[" + ", /* next */\n".join(json_row(row, chance) for row in rows) + ",]",
    "moves.jsonl": lambda rows, chance: "".join(json_row(row, chance) + "\n" for row in rows),
    "moves.csv": grid(","),
    "semicolons.csv": grid(";"),
    "moves.tsv": grid("\t"),
    "moves.yaml": yaml,
    "moves.xml": lambda rows, chance: "<moves>\n" + "".join(xml_row(row, chance) for row in rows) + "</moves>\n",
}
UNICODE = ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"]
LAYOUTS = [(name, encoding) for name in WRITERS for encoding in UNICODE + ["cp1252"] * name.endswith("sv")]


def rules(name: str) -> str:
    return RULES % (name, ' under "moves.move"' if name.endswith(".xml") else "")


def keys_for(encoding: str) -> list[str]:
    return LATIN + AWKWARD + (WIDE if encoding != "cp1252" else [])


def sound_rows(chance: random.Random, keys: list[str]) -> list[Row]:
    return [{"name": key, "kind": chance.choice(["Épée", "plain"]), "combo": chance.choice(["", *keys]),
             "combos": "+".join(chance.sample(keys, chance.randrange(3))),
             "note": chance.choice(["é", 'a "b", c;\td', "two\nlines", "EPEE"])} for key in keys]


def encoded(name: str, encoding: str, rows: list[Row], seed: int) -> bytes:
    """One seed gives one layout, as long as the same cells are empty."""
    return ("\ufeff" * encoding.startswith("utf-16") + WRITERS[name](rows, random.Random(seed))).encode(encoding)


def assert_holds(case: Case, name: str, rows: list[Row]) -> None:
    """That the file reads as these rows, each field taken as plain text."""
    case.write("expected.json", [{field: text for field, text in row.items() if text} for row in rows])
    fields = 'key name: text, kind: text, combo: text default "", combos: text default "", note: text'
    same = " and ".join(f"{field} == expected[name].{field}" for field in rows[0])
    source = rules(name).split("moves from ")[1].split(" {")[0]
    case.write("game.rules", f'table expected from "expected.json" {{ {fields} }}\n'
                             f"table moves from {source} {{ {fields}\n  check same: {same} }}\nexpect len(moves) == {len(rows)}\n")
    case.assertEqual(case.findings(), [])
