"""rulec init: presets, and rules drafted from data."""

import os
import random
import re

from support import ROOT, SHARED, Case, needs_shared, not_sanitized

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


CELLS = ["", "1", "2", "-3", "0.5", "007", "yes", "-", "a", "A", "a,b", "1,2,3", "1d6", "é f"]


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


def random_element(rng, name, depth):
    attributes = "".join(f' {name}="{rng.choice(CELLS)}"' for name in rng.sample(["id", "a", "b-c"], rng.randrange(3)))
    children = [random_element(rng, rng.choice(["d", "e", "a_id"]), depth - 1) for _ in range(rng.randrange(4) if depth else 0)]
    return f"<{name}{attributes}>{''.join(children) or rng.choice(CELLS)}</{name}>"


def random_csv(rng):
    names = rng.sample(["id", "name", "a_id", "b_id", "level", "slot", "x.0", "x.1", "en", "fr", "Max HP", "language_id"], rng.randint(2, 5))
    kinds = [rng.sample(CELLS, rng.randint(1, 3)) + list("123") * rng.randrange(2) for _ in names]
    return "\n".join([",".join(names), *(",".join(f'"{rng.choice(kind)}"' for kind in kinds) for _ in range(rng.randrange(6)))]) + "\n"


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
        self.write("words.json", ["a", "b"])
        self.write("mixed.json", ["a", 1])
        self.write("armoury.xlsx", (ROOT / "tests/workbooks/armoury.xlsx").read_bytes())
        rules = self.draft()
        self.assertEqual([line for line in rules.splitlines() if line.startswith("table")], [
            'table table_2024_old from "2024 [[]old].jsonl" {',
            'table axes from "all.json" under "data.axes" {',
            'table bows from "all.json" under "data.bows" {',
            'table armoury from "armoury.xlsx" sheet "Weapons & tools" {',
            'table table_text from "text.csv" {',
            'table words from "words.json" {',
            'table z from "z.json" keyed {',
            'table spells from "spells/*.json" {',
        ])
        self.assertIn("# mixed.json is left out", rules)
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
        self.assertIn("key name: text unnamed", rules)
        self.assertEqual(rules.count(" omit\n"), 1)

    def test_random_tables_build(self):
        for seed in range(25):
            with self.subTest(seed):
                rng = random.Random(seed)
                for name in "ab":
                    self.write(f"{seed}/{name}.json", [random_row(rng, 0) for _ in range(rng.randrange(1, 9))])
                self.draft(str(seed))

    def test_random_tables_of_other_formats_build(self):
        for seed in range(15):
            with self.subTest(seed):
                rng = random.Random(seed)
                self.write(f"{seed}/a.csv", random_csv(rng))
                self.write(f"{seed}/b.csv", random_csv(rng))
                self.write(f"{seed}/c.xml", f"<all>{''.join(random_element(rng, 'row', 2) for _ in range(rng.randint(2, 4)))}</all>")
                self.write(f"{seed}/d.yml", [random_row(rng, 0) for _ in range(rng.randrange(1, 9))])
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

    def assert_drafts(self, *lines):
        rules = self.draft()
        for line in lines:
            self.assertIn(f"{line}\n", rules)
        return rules

    def numbered(self, name, count):
        self.write(f"{name}.csv", "id,size\n" + "".join(f"{n + 1},5\n" for n in range(count)))

    def test_a_number_refers_to_the_table_that_its_name_says(self):
        for name, count in (("hero", 5), ("hero_forms", 9), ("hero_species", 4), ("fire_kinds", 5), ("ice_kinds", 5)):
            self.numbered(name, count)
        self.write("hero_moves.csv", "id,hero_form_id,species_id,kind_id,base_form_id,size_id\n1,1,1,1,1,1\n2,3,0,2,2,2\n")
        self.assert_drafts("  hero_form_id: ref hero_forms", '  species_id: ref hero_species null "0"', "  size_id: int 0..",
                           "  # This could be `ref fire_kinds` or `ref ice_kinds`: nothing tells which.\n  kind_id: int 0..",
                           "  # This could be `ref hero_forms` or `ref hero`: nothing tells which.\n  base_form_id: int 0..")

    def test_text_that_two_tables_have_is_no_ref(self):
        for name in ("items", "topics"):
            self.write(f"{name}.json", [{"name": name, "requires": ["a", "b", "c"]} for name in "abc"])
        self.assertNotIn(": list of ref", self.assert_drafts("  requires: list of text"))

    def test_keys(self):
        self.write("growth.csv", "hero_id,level,hp\n1,1,10\n1,2,20\n2,1,30\n")
        self.write("names.csv", "stat_id,language_id,name\n1,1,Force\n1,2,Might\n2,1,Vie\n")
        self.write("levels.csv", "Level,xp\n1,0\n2,50\n3,200\n")
        self.write("links.csv", "a_id,b_id\n")
        self.assert_drafts("  key hero_id, level", "  key stat_id, language_id", "  key level: int 0..10", "  key a_id, b_id")

    def test_files_of_one_kind_are_one_table(self):
        for name in ("Town", "Cave", "Port"):
            self.write(f"maps/{name}/map.json", {"music": "calm", "warps": [{"x": 1}], "signs": [{"y": 2}]})
            self.write(f"classes/{name}/stats.tsv", "Attribute\tValue\nmight\t5\nlook\ttall\n")
            self.write(f"packs/{name}/old/{name}.yml", f"name: {name}\nhp: 3\n")
            self.write(f"items/{name}/{name}.xml", f'<items><item id="{name}"><sound on="hit">a</sound><sound>b</sound></item></items>')
        rules = self.assert_drafts('table maps from "maps/{id}/map.json" {', 'table classes from "classes/{name}/stats.tsv" transposed {',
                                   'table packs from "packs/**/*.yml" {', 'table items from "items/**/*.xml" under "items.item" {',
                                   "  sound: list of { on: text optional, text: enum { a, b } }")
        self.assertEqual(rules.count("\ntable "), 4)

    def test_lists_and_maps(self):
        self.write("spells.csv", "name,kinds,rates,drop.0,drop.1,tag,tag,by\n" +
                   "".join(f's{n},"{["Fire,Targeted", "Fire", "Cold,Targeted"][n % 3]}","1,2,{n}",1,2,3,,"Doe{n}, J{n}"\n' for n in range(6)))
        self.write("bugs.csv", 'id,title\nant,Ant\nwasp,Wasp\nbeetle,"Beetle, great"\n')
        self.write("shops.json", [{"name": "inn", "prices": {f"thing {n}": n for n in range(40)}}])
        self.assert_drafts('  kinds: flags of enum { Fire, Targeted, Cold } split ","', '  rates: list of int 0..10 split ","', "  by: text", "  title: text",
                           "  drop: list of int 0..10", "  tag: list of int 0..10", "  prices: map text to int 0..50")

    def test_a_number_in_quotes_is_a_slip(self):
        self.write("t.json", [{"n": 7}, {"n": "5"}, {"n": 7}])
        self.assertIn("1 error", self.rulec("init").stdout)
        self.assertRegex((self.folder / "game.rules").read_text(), r"(?s)# The number at t.json:6 has quotes.*\n  n: int 0..10\n")

    def test_layouts(self):
        self.write("a.csv", "name,power,cost\nstring,int,int\n,,\nits name,its power,in gold\naxe,5,1\nbow,6,2\n")
        self.write("b.csv", '# a "draft"\nname,power,#why\naxe,5,\n//bow,6,\nrod,1,\n')
        self.write("c.csv", "name,monk,bard\nmight,1,2\nlook,tall,thin\n")
        self.assert_drafts('table a from "a.csv" skip 3 {', 'table b from "b.csv" comments "#", "//" {', 'table c from "c.csv" transposed {')
        self.assertEqual(self.findings(), [])

    def test_rulesets_and_translations(self):
        self.write("a.rul", "items:\n  - type: axe\n  - type: big_axe\n    extends: axe\n  - {type: b, extends: big_axe}\n  - {type: c, extends: b}\n")
        self.write("b.rul", "units:\n  - type: imp\n")
        for language in ("fr", "en"):
            self.write(f"lang/{language}.yml", f"{language}:\n  HI: {language}\n")
        self.write("words.csv", "id,name_en,name_fr\nhi,Hello,Salut\n")
        self.assert_drafts('table items from "*.rul" as yaml under "items" {', "  extends: ref items optional inherit",
                           '  translate text by lang from "en"', "  translate name { en: name_en, fr: name_fr }")

    def test_rows_of_several_kinds_in_one_list(self):
        self.write("all.json", [*({"type": "MONSTER", "id": f"a{n}", "hp": 1, "speed": 2} for n in range(3)),
                                *({"type": "ITEM", "id": f"a{n}", "mass": 1, "price": 2} for n in range(3))])
        self.assert_drafts('table monster from "all.json" where type == "MONSTER" {', 'table item from "all.json" where type == "ITEM" {')

    @needs_shared("real")
    def test_real_sets_build_as_they_are(self):
        for name, expected in [("wfrp", "book: ref books"), ("psdk", "type: ref types"), ("dnd5e", "hit_dice: dice"),
                               ("devilutionx/base", '"classes/{name}/attributes.tsv" transposed'),
                               ("openxcom/xcom1", "armor: ref armors"), ("manaworld", '"items/**/*.xml" under "items.item"')]:
            with self.subTest(name):
                self.copy(SHARED / "real" / name, name)
                self.assertIn(expected, self.draft(name))

    @not_sanitized
    @needs_shared("real")
    def test_pokeapi_gets_its_keys_and_references(self):
        self.copy(SHARED / "real/pokeapi")
        rules = self.draft()
        self.assertEqual(re.findall(r"^#.*\ntable (\w+)", rules, re.M), ["item_game_indices", "location_area_prose", "pokemon_form_conditions"])
        linked = [kind == "ref" for kind in re.findall(r"_id: (\w+)", rules)]
        self.assertGreater(sum(linked), 0.95 * len(linked))
