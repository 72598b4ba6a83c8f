"""Findings and generated files are the same bytes for any --jobs and any locale."""

import json
import random
import shutil
import unittest
from pathlib import Path

from support import ROOT, Case, not_sanitized

RULES = r"""table kinds from "kinds/*.json" { key name: text, weight: decimal 0.0..9.9 }
table things from "things.json" {
  key name: text matches /^objet/
  id: int 0.. dense
  kind: ref kinds
  damage: dice
  desc: html
  check far-page: for n in find(desc, /page (\d+)/): int(n) < 400
    else "{name} cites page {n}"
}
table prices from "prices.csv" { thing: ref things unique, cost: formula(level: 1..9) }
"""
FAULTS = [{"name": "objet 7"}, {"name": "chose"}, {"id": 3}, {"kind": "Espece 5"}, {"kind": "espèce 900"},
          {"damage": "2d"}, {"desc": "<b>gras"}, {"desc": "page 999"}, {"desc": 1.5}, {"extra": True}]
THINGS = 4500  # 2 MiB and more, so that threads share the one file


class Game(Case):
    def write_game(self, fault_count):
        chance = random.Random(7)
        things = [{"name": f"objet {n}", "id": THINGS - 1 - n, "kind": f"espèce {n % 60}", "damage": f"{n % 9 + 1}d6",
                   "desc": f"<i>État</i> {{{n}}}, \"page {n % 300}\" }},\n{{ " + "é, " * 110} for n in range(THINGS)]
        for thing in chance.sample(things, fault_count):
            thing.update(chance.choice(FAULTS))
        self.write("game/game.rules", RULES)
        self.write("game/things.json", things)
        self.write("game/prices.csv", "thing,cost\n" + "".join(f"objet {n},level * {n % 5}\n" for n in range(300)))
        for n in range(60):
            self.write(f"game/kinds/{'aZ_é'[n % 4]}{n}.json", {"name": f"espèce {n}", "weight": n / 10})

    def built(self, path, *flags, **options):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        self.rulec("build", path, "-o", "out", *flags, **options)
        return {file.name: file.read_bytes() for file in (self.folder / "out").iterdir()}

    def checked(self, *flags, **options):
        return self.rulec("check", "game", "--format", "json", *flags, status=1, **options).stdout


class Jobs(Game):
    def test_findings(self):
        self.write_game(300)
        alone = self.checked("--jobs", 1)
        self.assertGreaterEqual(alone.count('"rule"'), 300)
        for jobs in 2, 3, 16:
            self.assertTrue(self.checked("--jobs", jobs) == alone, f"--jobs {jobs}")

    def test_packed_rows_and_a_cap(self):
        """Threads share the reading of the CSV file, and the decoding of the escaped text that a check asks for."""
        self.write("game/game.rules", '''table notes from "notes.json" { key id: int, text: text }
            table t from "t.csv" { key id: int, n: int 0..9, note: ref notes, pad: text, check c: n != 3 or len(note.text) < 3 }'''
                   .replace("\n            ", "\n"))
        self.write("game/notes.json", json.dumps([{"id": n, "text": "é" * (n % 5 + 1)} for n in range(1000)]))
        self.write("game/t.csv", "id,n,note,pad\n" + "".join(f"{n},{n % 11},{n % 1000},{'x' * 200}\n" for n in range(12_000)))
        one, *others = (self.rulec("check", "game", "--max-findings", 20, "--jobs", jobs, status=1).stdout for jobs in (1, 2, 5))
        self.assertIn("1,745 errors in 2 tables (13,000 rows)", one)
        self.assertEqual(others, [one, one])

    def test_syntax_errors(self):
        self.write_game(30)
        text = (self.folder / "game/things.json").read_bytes()
        for broken in text[:-900], text.replace(b'"id": 2000,', b'"id": 2000'), text.replace(b'objet 10"', b"objet 10"):
            self.write("game/things.json", broken)
            self.assertEqual(self.checked("--jobs", 5), self.checked("--jobs", 1))

    def test_generated_files(self):
        self.write_game(0)
        for path in "game", ROOT / "data":
            alone = self.built(path, "--jobs", 1)
            for jobs in 2, 16:
                self.assertTrue(self.built(path, "--jobs", jobs) == alone, f"{path} --jobs {jobs}")


@unittest.skipUnless(shutil.which("localedef") and Path("/usr/share/i18n/locales/fr_FR").exists(),
                     "the French locale's source is absent")
@not_sanitized
class Locales(Game):
    def test_french(self):
        self.run_program("localedef", "-i", "fr_FR", "-f", "UTF-8", self.folder / "fr_FR.UTF-8")
        plain, french = {"LC_ALL": "C"}, {"LC_ALL": "fr_FR.UTF-8", "LOCPATH": str(self.folder)}
        self.assertEqual(self.run_program("locale", "decimal_point", env=french).stdout, ",\n")
        self.write_game(0)
        for path in "game", ROOT / "data":
            self.assertTrue(self.built(path, env=french) == self.built(path, env=plain), path)
        self.write_game(100)
        for args in ["check", "game"], ["check", "game", "--format", "sarif"], ["schema", "game"], ["eval", "3d6"]:
            first, second = (self.rulec(*args, env=env, status=None) for env in (plain, french))
            self.assertEqual((first.returncode, first.stdout, first.stderr),
                             (second.returncode, second.stdout, second.stderr))
