"""`rulec rename` in every format, and on the real wfrp set. docs/editing.md has the plain cases."""

import random
from typing import Any

import formats
from support import ROOT, SHARED, Case, needs_shared


class Rename(Case):
    def files(self) -> dict[str, bytes]:
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_renames(self, files: dict[str, str], *flags: str) -> None:
        """@ stands for the key, in the files and in their names."""
        for name, text in files.items():
            self.write(name.replace("@", "slash"), text.replace("@", "slash"))
        self.rulec("check", *flags)
        self.rulec("rename", "moves", "slash", "cut", *flags)
        self.assertEqual(self.files(), {name.replace("@", "cut"): text.replace("@", "cut").encode() for name, text in files.items()})
        self.assertEqual(list(self.folder.rglob("slash")), [])

    def test_whatever_refers_to_the_key_and_nothing_else(self) -> None:
        self.assert_renames({
            "game.rules": '''const starters = ["@", "stab"]
table moves from "moves.json" keyed {
  key name: text
  desc: html
  check told: for move in mentions(desc, /See /, moves): move in moves
  warn new: name not in starters or name == "stab"
  waive new for "@" because "a slash is fine"
}
table costs from "costs.csv" { key move: ref moves, cost: int }
table marks from "marks.csv" { key name: text }
table heroes from "heroes.json" {
  key name: text
  opener: ref moves default "@"
  cheap: ref costs
  mark: ref marks
  against: map ref moves to int
  known: list of { move: ref moves, level: int } from /^(?<move>\\w+) (?<level>\\d+)$/ split ","
  either: int or ref moves
  bonus: formula(m: moves)
}
fn first(m: moves) = m == "@" or m.name == "@"
expect costs["@"].cost == 1 and marks["slash"].name == "slash"
''',
            "moves.json": '{"@": {"desc": "A slash."}, "stab": {"desc": "See <b>@</b>, then slash."}}',
            "costs.csv": "move,cost\r\n@,1\r\n",
            "marks.csv": "name\nslash\n",
            "heroes.json": '[{"name": "slash", "cheap": "@", "mark": "slash", "against": {"@": 1}, "known": "stab 1,  @ 2",'
                           ' "either": "@", "bonus": "if m == \\"@\\" then 1 else 0"}]'})

    def test_files_and_folders_that_are_named_after_the_row(self) -> None:
        self.assert_renames({
            "game.rules": '''table moves from "moves/*.json" { key name: text, check icon: exists("gfx/{name}.png") }
table stats from "stats/{move}/all.csv" { move: ref moves, level: int }
''', "moves/@.json": '{"name": "@"}', "moves/push.json": '{"name": "push"}', "stats/@/all.csv": "level\n1\n2\n",
            "gfx/@.png": "\x89PNG", "gfx/push.png": "", "gfx/slash.txt": ""})

    def test_translations_parts_of_keys_and_overlays(self) -> None:
        self.assert_renames({
            "game.rules": '''table moves from "moves.csv" { key id: text, lang: text, text: text, translate text by lang from "en" }
table steps from "steps.yaml" { move: ref moves, level: int, key move, level }
table uses from "uses.json" { move: text, level: int, step: ref steps[move, level] }
table stances from "stances.json" { key move: ref moves, power: int }
''', "moves.csv": "id,lang,text\n@,en,Slash\n@,fr,Taille\n", "steps.yaml": "- {move: @, level: 1}\n",
            "uses.json": '[{"move": "@", "level": 1}]', "stances.json": '[{"move": "@", "power": 1}]',
            "mod/stances.json": '[{"move": "@", "power": 2}]'}, "--overlay", "mod")

    def test_any_name_in_any_format(self) -> None:
        for seed, (name, encoding) in enumerate(formats.LAYOUTS):
            chance = random.Random(seed)
            keys = formats.keys_for(encoding)
            chance.shuffle(keys)
            rows, old, new = formats.sound_rows(chance, keys[3:9]), keys[3], keys[0]
            rows[1].update(combo=old, combos=f"{old}+{keys[4]}+{old}")
            with self.subTest(name=name, encoding=encoding, old=old, new=new):
                self.write("game.rules", formats.rules(name))
                self.write(name, formats.encoded(name, encoding, rows, seed))
                self.rulec("rename", "--", "moves", old, new)
                formats.assert_holds(self, name, [
                    {field: text if field in ("kind", "note") else "+".join(new if item == old else item for item in text.split("+"))
                     for field, text in row.items()} for row in rows])

    def test_a_refusal_or_a_failure_changes_nothing(self) -> None:
        self.write("game.rules", 'table moves from "moves/*.json" { key name: text length 1..6 }\n'
                                 'table uses from "uses.json" { moves: list of ref moves split "," }\n')
        self.write("moves/slash.json", {"name": "slash"})
        self.write("moves/old.json", {"name": "stab"})
        self.write("uses.json", [{"moves": "slash, stab", }] * 500)
        before = self.files()
        for new, status, words in [("stab", 2, 'moves already has the key "stab"'), ("old", 2, "which already exists"),
                                   ("a\nb", 2, "control characters"), ("too long", 1, "must have 1..6"), ("a,b", 1, 'no "a" in moves')]:
            self.assertIn(words, self.rulec("rename", "moves", "slash", new, status=status).stderr)
        self.assertIn("cannot repair uses.json", self.run_program("sh", "-c", "ulimit -f 2; rulec rename moves slash cut", status=2).stderr)
        self.assertIn("It would move moves/slash.json to moves/cut.json.", self.rulec("rename", "moves", "slash", "cut", "--diff").stderr)
        self.assertEqual(self.files(), before)

    def test_added_quotes_are_not_counted_and_a_file_that_stays_is_named(self) -> None:
        self.write("game.rules", 'table moves from "moves/*.json" { key name: text }\n'
                                 'table uses from "uses.csv" { n: int, moves: list of ref moves split "+" }\n')
        self.write("moves/slash.json", [{"name": "slash"}, {"name": "stab"}])
        self.write("uses.csv", "n,moves\n1,stab+slash\n")
        self.assertEqual(self.rulec("rename", "moves", "slash", "a,b/c").stdout,
                         "Changed 2 places in 2 files.\nmoves/slash.json keeps its name, since no file can have the new one.\n")

    def test_the_cells_of_a_workbook_are_left_and_named(self) -> None:
        self.write("armoury.xlsx", (ROOT / "tests/workbooks/armoury.xlsx").read_bytes())
        self.write("game.rules", 'table weapons from "armoury.xlsx" { key name: text, ... }\n'
                                 'table uses from "uses.csv" { weapon: ref weapons }\n')
        self.write("uses.csv", "weapon\n")
        key = self.rulec("eval", "for w in weapons: w.name").stdout.split(",")[0].strip("[\"")
        path = self.write("uses.csv", f"weapon\n{key}\n")
        said = self.rulec("rename", "weapons", key, "Baton", status=1).stdout
        self.assertRegex(said, r'1 place cannot be written. Change it by hand:\n  armoury.xlsx:\d+:\d+ \(sheet "Weapons & tools", cell \w+\)\n')
        self.assertEqual(path.read_text(), "weapon\nBaton\n")

    @needs_shared("real/wfrp")
    def test_the_real_wfrp_set_keeps_exactly_its_findings(self) -> None:
        def findings() -> list[Any]:
            return [{name: part for name, part in finding.items() if "column" not in name and name != "notes"} for finding in self.findings()]
        self.copy(SHARED / "real/wfrp")
        self.rulec("init", "--preset", "wfrp", ".")
        files, before = self.files(), findings()
        said = self.rulec("rename", "skills", "Esquive", "Dérobade", "--lang", "en").stdout
        self.assertEqual(findings(), before)
        self.assertEqual({name: text.replace("Dérobade".encode(), b"Esquive") for name, text in self.files().items()}, files)
        left = sum(text.count(b"Esquive") - text.count(b"Esquiver") for text in self.files().values())
        self.assertIn(f'"Esquive" is left in {left} places', said)
