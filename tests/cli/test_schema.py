"""Exported schemas, judged by draft7.py and, where it is installed, by ajv, which also judges SARIF."""

import json
import shutil
import unittest

import draft7
from support import ROOT, SHARED, Case, needs_shared

MODULES = ROOT / "build/peers/node_modules"

RULES = r'''
enum kind { physical, "two words" }
enum element { fire = 1, ice = 4 }
table steps from "steps.json" { type: ref types, level: int, key type, level }
table types from "types.json" under "data.types" keyed { key name: text, code: int unique }
optional table absent from "absent.json" { key id: int }
table moves from "moves/*.json" {
  key name: text length 1..8 matches /^[a-z]+(?:_[a-z]+)*$/
  title: text matches /^\w+\h?+$/ optional
  digits: text matches /^\d+$/ optional
  line: text matches /^a.b$/ optional
  kind: kind default physical
  power: int 0..250 null "-9"
  weight: decimal 0.1..0.3 optional
  contact: bool optional
  damage: dice optional
  desc: html optional
  type: ref types null "none"
  code: ref types by code optional
  lost: ref absent optional
  combos: list 0..2 of ref moves distinct optional
  pair: list 1..2 of int optional
  words: list of ref moves split "," optional
  against: map ref types to int 0..2 optional
  either: int or { low: int, high: int } optional
  typed: { n: int } from /^x(?<n>[0-9]+)$/ optional
  cell: formula(n: 0..9) optional
  element: element optional
  elements: flags of element split "," optional
  hook: extern "hook_fn" optional
  step: ref steps optional
}
'''
GOOD = {"title": ["Épée"], "digits": ["12", "１２"], "line": ["a-b", "a\u2028b"], "pair": [[1], [1, 2]],
        "element": ["ice", 4], "elements": ["fire, ice", ["ice"]], "hook": ["on_hit"], "step": [["fire", 1], {"type": "fire", "level": 1}],
        "kind": ["two words", None], "power": [0, 250, None, -9], "weight": [0.1, 0.3], "contact": [True],
        "damage": ["2d4 − 3", "D20", "4d6kh3", "4d6dl1", "1d6!", "10d10!kh5", "4dF+1", "d%", "3", 3], "desc": ["<b>x</b>"], "type": ["fire", "none", None], "code": [7],
        "lost": [1], "combos": [[], ["slash"]], "words": ["slash, slash"], "against": [{"fire": 2}],
        "either": [1, {"low": 1, "high": 2}], "typed": ["x3"], "cell": ["n + 1", 2]}
BAD = {"name": ["", "too_long_a_name", "Slash", None], "kind": ["magic"], "power": [-1, 251, 1.5, "1"], "weight": [0.4],
       "contact": [1], "damage": ["2d6x", "l6d8", ""], "desc": [1], "type": ["ice"], "code": [8], "lost": ["x"],
       "combos": [["slsh"], ["slash", "slash"]], "against": [{"ice": 1}, {"fire": 3}], "either": ["x", {"low": 1}], "pwoer": [1],
       "pair": [[], [1, 2, 3]], "line": ["a\nb"], "element": [2], "elements": [["wood"]], "hook": ["f()"],
       "step": [["ice", 1], ["fire"], {"level": 1}]}
# What follows `from`, with a good file and bad ones.
LAYOUTS = [
    ('"t.json" { key name: text }', ["a", {"name": "b"}], [[1]]),
    ('"t.json" keyed { key id: text, says: text }', {"a": "x", "b": {"says": "y"}}, [{"a": 1}]),
    ('"{name}.json" { key name: text, n: int }', {"n": 1}, [{}]),
    ('"t.json" where type == "A" and tier == 1 { key id: int }', [{"type": "A", "tier": 1, "id": 1}, {"type": "B", "x": 1}],
     [[{"type": "A", "tier": 1}]]),
    ('"t.json" under "zones.spawns" { n: int }', {"zones": [{"spawns": [{"n": 1}]}, {"spawns": {"n": 2}}]}, [{"zones": [{"spawns": [{}]}]}]),
    ('"t.json" under "zones.1" { n: int }', {"zones": ["x", {"n": 1}]}, []),
    ('"t.json" under "texts.{lang}" keyed { lang: text, id: text, says: text, key lang, id }', {"texts": {"en": {"a": "x"}}},
     [{"texts": {"en": {"a": 1}}}]),
    ('"t.json" { key id: int, base: ref t optional inherit, stats: { hp: int }, drops: list of { n: int } }',
     [{"id": 1, "stats": {"hp": 1}, "drops": []}, {"id": 2, "base": 1, "stats": {}}],
     [[{"id": 1, "stats": {}, "drops": []}], [{"id": 1, "stats": {"hp": 1}, "drops": []}, {"id": 2, "base": 1, "drops": [{}]}]]),
    ('"t.json" { a: int, b: int, key a, b\n  same: ref t[a, b] }', [{"a": 1, "b": 2}], [[{"a": 1, "b": 2, "same": [1, 2]}]]),
]


class Agreement(Case):
    def rejected(self, pairs):
        """For each schema and file, the places that the schema rejects."""
        def read(name):
            return json.loads((self.folder / name).read_text("utf-8"))
        return [draft7.rejected(read(schema), read(file)) for schema, file in pairs]

    def test_the_schema_and_rulec_agree_on_every_type(self):
        self.write("game.rules", RULES)
        self.write("types.json", {"data": {"types": {"fire": {"code": 7}}}})
        self.write("bad_types.json", {"data": {"types": {"fire": {"code": "7"}}}})
        self.write("steps.json", [{"type": "fire", "level": 1}])
        self.write("moves/slash.json", [{"name": "slash"}])
        self.rulec("schema", "-o", "schemas")
        files = {}
        for verdict, values in (("good", GOOD), ("bad", BAD)):
            for field, value in ((field, value) for field in values for value in values[field]):
                name = "".join(chr(ord("a") + int(digit)) for digit in str(len(files)))
                files[f"moves/{name}.json"] = (verdict, field, value)
                self.write(f"moves/{name}.json", {"name": name, field: value})
        bad = [case for case in files.values() if case[0] == "bad"]
        faulty = {finding["file"] for finding in self.findings() if finding["severity"] == "error"}
        self.assertEqual([case for file, case in files.items() if file in faulty], bad)
        places = self.rejected([("schemas/moves.schema.json", file) for file in files])
        self.assertEqual([case for case, found in zip(files.values(), places) if found], bad)
        self.assertEqual(self.rejected([("schemas/types.schema.json", file) for file in ("types.json", "bad_types.json")]),
                         [[], ["/data/types/fire/code"]])

    def test_they_agree_on_every_layout(self):
        pairs, faulty = [], []
        for number, (clauses, good, bad) in enumerate(LAYOUTS):
            self.write("game.rules", f"table t from {clauses}\n")
            for rows in good, *bad:
                self.write("t.json", rows)
                if rows is good:
                    self.write(f"schemas/{number}", self.rulec("schema").stdout)
                self.rulec("check", status=int(rows is not good))
                pairs.append((f"schemas/{number}", self.write(f"files/{len(pairs)}", rows)))
                faulty.append((clauses, rows is not good))
        self.assertEqual([(clauses, bool(places)) for (clauses, _), places in zip(faulty, self.rejected(pairs))], faulty)


@unittest.skipUnless(shutil.which("node") and (MODULES / "ajv").exists(), "ajv is absent: `make peers` installs it")
class Ajv(Agreement):
    def rejected(self, pairs):
        """For each schema and file, the places that ajv rejects."""
        jobs = json.dumps([{"schema": str(schema), "file": str(file)} for schema, file in pairs])
        return json.loads(self.run_program("node", ROOT / "tests/cli/validate.js", input=jobs, env={"NODE_PATH": str(MODULES)}).stdout)

    def real_set(self, game, files_of):
        """Returns the files that ajv rejects, each of which rulec must reject too."""
        self.copy(SHARED / "real" / game)
        self.rulec("init", "--preset", game, ".")
        self.rulec("schema", "-o", "schemas")
        pairs = [(schema, file.relative_to(self.folder)) for schema in sorted((self.folder / "schemas").iterdir())
                 for file in self.folder.glob(files_of(schema.name.split(".")[0]))]
        self.assertGreater(len(pairs), 5)
        rejected = {str(file) for (_, file), places in zip(pairs, self.rejected(pairs)) if places}
        self.assertLessEqual(rejected, {finding["file"] for finding in self.findings() if finding["severity"] == "error"})
        return rejected

    @needs_shared("real/wfrp")
    def test_real_wfrp_passes_and_a_planted_fault_does_not(self):
        self.assertNotIn("etats.json", self.real_set("wfrp", lambda table: f"{table}.json"))
        rows = json.loads((self.folder / "etats.json").read_text("utf-8"))
        rows[2]["book"], rows[5]["page"] = "LBD", 170
        self.write("etats.json", rows)
        self.assertLessEqual({"/2/book", "/5/page"}, set(self.rejected([("schemas/etats.schema.json", "etats.json")])[0]))

    @needs_shared("real/psdk")
    def test_real_psdk_fails_only_where_it_is_faulty(self):
        self.assertIn("pokemon/aegislash.json", self.real_set("psdk", lambda table: f"{table}/*.json"))

    @needs_shared("real/dnd5e")
    def test_real_dnd5e_fails_only_where_it_is_faulty(self):
        self.assertNotIn("5e-SRD-Spells.json", self.real_set("dnd5e", lambda table: f"5e-SRD-{table.title().replace('_', '-')}.json"))

    @needs_shared("sarif-schema-2.1.0.json")
    def test_sarif_validates(self):
        self.write("game.rules", 'table moves from "my moves.json" { key name: text, power: int 0..9 }\n')
        self.write("my moves.json", [{"name": "é\x1b", "power": 10}, {"name": "é\x1b"}])
        self.rulec("check", "--format", "sarif", "--output", "faulty.sarif", status=1)
        log = json.loads((self.folder / "faulty.sarif").read_text("utf-8"))
        self.assertTrue(any("relatedLocations" in result for result in log["runs"][0]["results"]))
        log["runs"][0]["results"][0]["level"] = "fatal"
        self.write("spoilt.sarif", log)
        self.write("my moves.json", [])
        self.rulec("check", "--format", "sarif", "--output", "clean.sarif")
        self.assertEqual(self.rejected([(SHARED / "sarif-schema-2.1.0.json", f"{name}.sarif") for name in ("faulty", "clean", "spoilt")]),
                         [[], [], ["/runs/0/results/0/level"]])
