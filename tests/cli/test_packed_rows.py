"""A large flat table is packed, and findings past --max-findings are only counted. Neither changes any result.

A table with a second file is never packed, so each seeded game is checked both ways."""

import json
import random
import re

from support import Case

ROWS = 700
RULES = """enum side { left, right, "gauche é" }
table zones from "zones.csv" { key id: int }
table tags from "tags.csv" { key name: text }
table t from %s {
  %s
  n: int -5..3000000000 %s
  share: decimal 0.00..2000.00 optional
  side: side default left
  zone: ref zones optional null "none"
  tag: ref tags optional
  note: text length 0..30000 optional
  page: html optional
  hit: dice optional
  on: bool default false
  warn far: n < 2999 or on
  %s
}
"""
KEYS = ["key id: int 0..9000", "key id: int 0.. dense", "id: int unique", "key id: text", "key id: ref zones",
        "id: int, key id, n"]
ODD = {
    "id": [3, -1, "x", 99999, None, "007", 1.5, " 8"],
    "n": [-6, -5, 2999, 3000000000, 3000000001, "1,234", "1.000", "12 ", "0x1F", None, "1-10", 1e3, "-0", "+4"],
    "share": [1.5, "1,5", "1.234", 2001, "50%", 0.125],
    "side": ["gauche é", "gauche e\u0301", "Left", "lefft", 0, None],
    "zone": ["none", 0, 5000, "3", "zone", -2],
    "tag": ["Épée", "E\u0301pe\u0301e", "epee", 12, "12"],
    "note": ['a "b" c', "two\nlines", "a,b;c", "tab\there", "{ brace", "\ufffd", "火球", "x" * 17000, " padded\u00a0", "\x07",
             "😀", "back\\slash", "#1", "Ã©"],
    "page": ["<b>é</b>", "é <b>open", "&eacute; &bogus;"],
    "hit": ["2d6+1", "1d0", 3],
    "on": [True, "oui", "maybe", 1],
}
ODD_LINES = ["", ",,,,,,,,,", "#old,1,,,,,,,,", "9001,2", "id,n,share,side,zone,tag,note,page,hit,on", "Total,9,,,,,,,,",
             "9002,#REF!,,,,,,,,", "9003,1,,,,,2024-01-10,,,", '9004,1,,,,,"open,,,', "9005,1,,,,,,,,,,extra", ">>>>>>> main"]


def cell(value, separator):
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if set(text) & set(f'"\n{separator}') else text


class Games(Case):
    def make_rows(self, chance, faults):
        rows = [{"id": n, "n": n * 3, "share": None, "side": "right", "zone": n % 50, "tag": "axe", "note": f"note {n}",
                 "page": None, "hit": None, "on": None} for n in range(ROWS)]
        if chance.random() < 0.3:
            chance.shuffle(rows)
        for _ in range(faults):
            name = chance.choice(list(ODD))
            chance.choice(rows)[name] = chance.choice(ODD[name])
        return rows

    def write_table(self, chance, rows):
        """Returns the file's name, alone and with that of a file without rows."""
        extension = chance.choice(["csv", "csv", "tsv", "json", "jsonl"])
        if extension.startswith("json"):
            escaped, indent = chance.random() < 0.5, chance.choice([None, 1]) if extension == "json" else None
            items = [json.dumps({name: value for name, value in row.items() if value is not None or row["n"] == 3},
                                ensure_ascii=escaped, indent=indent) for row in rows]
            text = "\n".join(items) if extension == "jsonl" else "[" + ",\n".join(items) + "]"
        else:
            separator = "\t" if extension == "tsv" else chance.choice(",;")
            lines = [separator.join(cell(value, separator) for value in row.values()) for row in rows]
            for _ in range(chance.choice([0, 0, 1, 2])):
                lines.insert(chance.choice([len(lines), chance.randrange(len(lines))]),
                             chance.choice(ODD_LINES).replace(",", separator))
            text = chance.choice(["\n", "\r\n"]).join([separator.join(rows[0]), *lines, *chance.choice([[], [""]])])
        self.write(f"t.{extension}", text)
        self.write("z.json", "[]")
        return f'"t.{extension}"', f'"t.{extension}", "z.json"'

    def write_game(self, seed, faults):
        chance = random.Random(seed)
        self.write("zones.csv", "id\n" + "".join(f"{n}\n" for n in range(4000)))
        self.write("tags.csv", "name\naxe\nÉpée\n12\n")
        paths = self.write_table(chance, self.make_rows(chance, faults))
        options = chance.choice(KEYS), chance.choice(["", "unique"]), chance.choice(["", "..."])
        return [RULES % (each, *options) for each in paths]

    def results(self, rules, *command):
        self.write("g.rules", rules)
        done = self.rulec(*command, status=None)
        return done.returncode, done.stdout, done.stderr


class Packing(Games):
    def test_findings_are_those_of_ordinary_rows(self):
        rules_met = set()
        for seed in range(40):
            with self.subTest(seed=seed):
                packed, ordinary = (self.results(rules, "check", "--format", "json", "--jobs", 1 + seed % 2)
                                    for rules in self.write_game(seed, [0, 3, 60][seed % 3]))
                self.assertEqual(packed, ordinary)
                rules_met |= {finding["rule"] for finding in json.loads(packed[1])["findings"]}
        self.assertLessEqual({"duplicate-key", "duplicate-value", "unknown-ref", "out-of-range", "bad-html", "suspect-line",
                              "missing-field", "index-gap", "far"}, rules_met)

    def test_values_are_those_of_ordinary_rows(self):
        shown = 'warn shown: false else "{id} {n} {side} {on} {share ?? 0} {has(zone)} {has(tag)} {note ?? "-"} {page ?? "-"}"'
        for seed in range(6):
            with self.subTest(seed=seed):
                packed, ordinary = (self.results(rules.replace("warn far: n < 2999 or on", shown), "check", "--format", "json")
                                    for rules in self.write_game(seed, 60))
                self.assertEqual(packed, ordinary)
                self.assertGreater(packed[1].count('"shown"'), ROWS // 2)

    def test_digits_are_text_in_a_text_key(self):
        self.write("g.rules", 'table t from "t.csv" { key id: text, next: ref t }\nexpect t["7"].next == "8"')
        self.write("t.csv", "id,next\n" + "".join(f"{n},{(n + 1) % 3000}\n" for n in range(3000)))
        self.assertEqual(self.findings(), [])

    def test_pieces_that_start_inside_a_string(self):
        """A file is cut for the threads at a line break or a brace, and most of these are in the text."""
        self.write("g.rules", 'table t from "t.*" { key id: int, note: text }\nexpect sum(for r in t: len(r.note)) == 3000 * 600')
        note = "{a\n" * 200
        self.write("t.json", [{"id": n, "note": note} for n in range(3000)])
        self.assertIn("No findings in 1 table (3,000 rows)", self.rulec("check").stdout)
        (self.folder / "t.json").unlink()
        self.write("t.csv", "id,note\n" + "".join(f'{n},"{note}"\n' for n in range(3000)))
        self.assertIn("No findings in 1 table (3,000 rows)", self.rulec("check").stdout)


class Surplus(Games):
    def test_a_cap_shows_and_counts_what_the_whole_report_has(self):
        for seed in range(6):
            with self.subTest(seed=seed):
                rules = self.write_game(seed, 900)[seed % 2] + "on bad-html warning\n"
                whole, capped = (json.loads(self.results(rules, "check", "--format", "json", "--max-findings", cap)[1])
                                 for cap in (10 ** 6, 3))
                self.assertEqual(capped["findings"], [each for each in whole["findings"] if each["severity"] == "error"][:3])
                whole, capped = (re.findall(r"(?m)^(?:[\d,]+ errors.*|.*--fix.*| +[\d,]+  [a-z-]+.*)$", self.results(rules, "check", "--max-findings", cap)[1])
                                 for cap in (10 ** 6, 3))
                self.assertEqual(capped, whole)
                self.assertTrue(whole)
