"""rulec init: presets, and rules drafted from data."""

import os
import random

from support import ROOT, SHARED, Case, needs_shared

PRESETS = sorted(path.name for path in (ROOT / "data").iterdir())


class Presets(Case):
    def files(self):
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_each_checks_clean_in_an_empty_folder(self):
        for preset in PRESETS:
            with self.subTest(preset):
                listed = self.rulec("init", "--preset", preset, f"new/{preset}").stdout.splitlines()
                written = [name for name in self.files() if name.startswith(f"new/{preset}/")]
                self.assertCountEqual(listed, [f"Wrote {name}" for name in written])
                self.assertEqual(self.findings(f"new/{preset}"), [])

    def test_samples_only_for_required_tables_without_files(self):
        self.write("moves/mine.json", "{}")
        self.rulec("init", "--preset", "psdk", ".")
        files = self.files()
        self.assertEqual([name for name in files if name.startswith(("moves/", "pokemon/"))], ["moves/mine.json"])
        self.assertIn("types/fire.json", files)

    def test_overwrites_nothing(self):
        self.rulec("init", "--preset", "zombi", ".")
        self.write("zombi.rules", (self.folder / "zombi.rules").read_text(encoding="utf-8") + "# mine\n")
        self.write("weapons.json", "[]")
        before = self.files()
        self.assertNotIn("Wrote", self.rulec("init", "--preset", "zombi", ".").stdout)
        self.assertEqual(self.files(), before)

    def test_does_not_write_through_a_dangling_link(self):
        os.symlink("elsewhere", self.folder / "weapons.json")
        self.rulec("init", "--preset", "zombi", ".")
        self.assertFalse((self.folder / "elsewhere").exists())

    def test_a_file_in_place_of_the_folder(self):
        self.write("taken", "")
        self.assertIn("cannot write", self.rulec("init", "--preset", "zombi", "taken", status=2).stderr)


def random_value(rng, depth):
    kind = rng.randrange(8 if depth < 3 else 5)
    if kind < 5:
        return rng.choice([None, True, 0, -7, 2**63 - 1, 2**64, 0.25, 1e-7, "", "-", "a", "A", "a b", "1d6", "<b>x</b>",
                           "<b>", "{x}", "count", "é", "e\u0301", "火"])
    if kind == 5:
        return [random_value(rng, depth + 1) for _ in range(rng.randrange(3))]
    return random_row(rng, depth + 1)


def random_row(rng, depth):
    names = ["id", "name", "a", "a_a", "A", "key", "check", "on", "d6", "1", "a b", "", 'q"', "é", "default"]
    return {name: random_value(rng, depth) for name in rng.sample(names, rng.randrange(4))}


class Drafts(Case):
    def draft(self, folder="."):
        """The rules for a folder, once they have checked and built."""
        self.rulec("init", folder)
        self.rulec("build", folder, "-o", f".out/{folder}")
        return (self.folder / folder / "game.rules").read_text(encoding="utf-8")

    def test_where_rows_are_found(self):
        self.write("all.json", {"version": 1, "data": {"axes": [{"n": 1}], "bows": [{"m": 2}]}})
        self.write("2024 [old].jsonl", '{"n": 1}\n{"n": 2}\n')
        self.write("spells/a.json", {"name": "a"})
        self.write("spells/b.json", {"name": "b"})
        self.write("text.csv", "Title\na;b\n1;2,5\n")
        self.write("z.json", {"$schema": "z.schema.json", "axe": {"n": 1}, "bow": {"n": 2}})
        self.write("package.json", {"name": "site"})
        self.write("words.json", ["a"])
        self.write("armoury.xlsx", (ROOT / "tests/workbooks/armoury.xlsx").read_bytes())
        rules = self.draft()
        self.assertEqual([line for line in rules.splitlines() if line.startswith("table")], [
            'table table_2024_old from "2024 [[]old].jsonl" {',
            'table axes from "all.json" under "data.axes" {',
            'table bows from "all.json" under "data.bows" {',
            'table armoury from "armoury.xlsx" sheet "Weapons & tools" {',
            'table table_text from "text.csv" {',
            'table z from "z.json" keyed {',
            'table spells from "spells/*.json" {',
        ])
        self.assertIn("# words.json is left out", rules)
        self.assertIn('# "version" in all.json is left out', rules)

    def test_types(self):
        self.write("books.json", [{"name": "Core", "abr": "C"}, {"name": "Magic", "abr": "M"}])
        self.write("moves.json", [
            {"id": i, "name": f"m{i}", "book": "CM"[i % 2], "kind": ["hit", "heal"][i % 2], "hit": f"{i + 1}d6",
             "page": i * 20 or "", "weight": i / 4, "desc": f"<i>{i}</i>", "next": [f"m{(i + 1) % 6}"],
             "at": {str(i): i}, "size": i or "huge"} for i in range(6)])
        rules = self.draft()
        for line in ["id: int 0.. dense", "key name: text", "book: ref books by abr", "kind: enum { hit, heal }",
                     "hit: dice", 'page: int 0..100 null ""', "weight: decimal 0.00..2.00", "desc: html",
                     "next: list of ref moves", "at: map text to int 0..10", "size: int 0..10 or text"]:
            self.assertIn(f"  {line}\n", rules)

    def test_columns_get_plain_names(self):
        self.write("a.csv", ",Name,Hit Chance %,Weight (kg)\n0,axe,5,1.5\n")
        self.write("b.csv", "A,a\n1,2\n")
        self.rulec("init")
        self.assertIn("  hit_chance: int 0..10\n  weight_kg: decimal", (self.folder / "game.rules").read_text(encoding="utf-8"))
        self.assertEqual(self.findings(), [])

    def test_names_that_would_clash_in_c(self):
        self.write("moves.json", [{"name": name, "hit": {"kind": 1}, "hit_kind": 2} for name in ("fire-bolt", "fire_bolt")])
        rules = self.draft()
        self.assertNotIn("key name", rules)
        self.assertEqual(rules.count(" omit\n"), 1)

    def test_random_tables_build(self):
        for seed in range(25):
            with self.subTest(seed):
                rng = random.Random(seed)
                for name in "ab":
                    self.write(f"{seed}/{name}.json", [random_row(rng, 0) for _ in range(rng.randrange(1, 9))])
                self.draft(str(seed))

    def test_a_broken_file_is_declared_so_that_check_shows_it(self):
        self.write("moves.json", '[{"name": "a"},]')
        self.assertIn("1 error", self.rulec("init", ".").stdout)
        self.assertEqual([finding["rule"] for finding in self.findings()], ["syntax-error"])

    def test_refusals(self):
        self.assertIn("found no table", self.rulec("init", ".", status=2).stderr)
        self.assertIn("not a folder", self.rulec("init", "nowhere", status=2).stderr)
        self.write("a.json", [{"n": 1}])
        rules = self.write("game.rules", "# mine\n")
        self.assertIn("already there", self.rulec("init", ".", status=2).stderr)
        self.assertEqual(rules.read_text(encoding="utf-8"), "# mine\n")

    @needs_shared("real")
    def test_real_sets_build_as_they_are(self):
        for name, expected in [("wfrp", "book: ref books"), ("psdk", "type: ref types"), ("dnd5e", "hit_dice: dice")]:
            with self.subTest(name):
                self.copy(SHARED / "real" / name, name)
                self.assertIn(expected, self.draft(name))
