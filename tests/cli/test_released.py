"""The two promises: what was written against release 0.1.0 keeps working, and what it wrote still opens.

Wording may change and fields may be added. Nothing else in tests/released may."""

import json
import re
from typing import Any
from xml.etree import ElementTree

from support import ROOT, Case

RELEASED = ROOT / "tests/released"
PROSE = {"message", "help", "description", "text"}


def released(name: str) -> str:
    return (RELEASED / name).read_text(encoding="utf-8")


def declarations(header: str) -> set[str]:
    """Each macro, prototype and type of a header; an enum with all its members."""
    code = re.sub(r"/\*.*?\*/", "", header, flags=re.S)
    macros = set(re.findall(r"^#define (?!RULEC_GAME|\w+_SAVE_SIZE).*", code, flags=re.M))
    code = re.sub(r'^(#.*|extern "C" \{)$', "", code, flags=re.M)
    return macros | {" ".join(part.split()) for part in re.findall(r"(?:[^;{}]|\{[^}]*\})+;", code)}


class Released(Case):
    def setUp(self) -> None:
        super().setUp()
        self.copy(RELEASED)

    def assert_within(self, old: Any, new: Any, path: str) -> None:
        if isinstance(old, dict):
            for name, value in old.items():
                self.assertIn(name, new, path)
                if (name not in PROSE or isinstance(value, dict)) and name != "version":
                    self.assert_within(value, new[name], f"{path}.{name}")
        elif isinstance(old, list):
            self.assertEqual(len(old), len(new), path)
            for number, (one, other) in enumerate(zip(old, new)):
                self.assert_within(one, other, f"{path}[{number}]")
        else:
            self.assertEqual(old, new, path)

    def report(self, form: str, *flags: str) -> str:
        return self.rulec("check", "faulty", "--format", form, *flags, status=1).stdout

    def test_the_program_prints_the_same_and_loads_its_saves(self) -> None:
        self.rulec("build", "game", "-o", "out", "--depfile", "game.d", "--stamp", "stamp")
        self.assertEqual(self.run_c(released("main.c.txt")), released("main.txt"))
        old = declarations(released("game.h.txt"))
        self.assertGreater(len(old), 100)
        self.assertEqual(old - declarations((self.folder / "out/game.h").read_text(encoding="utf-8")), set())
        self.rulec("build", "game", "-o", "out", "--check")

    def test_the_rules_have_no_new_finding(self) -> None:
        self.assertEqual([finding["rule"] for finding in self.findings("game")], ["unchecked-ref"])

    def test_the_baseline_hides_every_finding(self) -> None:
        self.assertEqual(self.findings("faulty", "--baseline", "faulty/known.json"), [])
        self.rulec("check", "faulty", "--baseline", "faulty/known.json", "--warnings-as-errors")

    def test_json_reports_keep_their_fields_and_fingerprints(self) -> None:
        for name, form, *flags in [("check.json", "json"), ("check.sarif", "sarif"), ("check.gitlab", "gitlab"),
                                   ("capped.json", "json", "--max-findings", "1")]:
            old, new = json.loads(released(f"reports/{name}")), json.loads(self.report(form, *flags))
            self.assert_within(old, new, name)
            if form != "gitlab":
                self.assertEqual(old["version"], new["version"])

    def test_line_reports_keep_their_places_and_rules(self) -> None:
        for form, pattern in [("short", r"^(\S+: \w+): .*(\[[\w-]+\])$"), ("github", r"^::(.*?)::")]:
            old = re.findall(pattern, released(f"reports/check.{form}"), flags=re.M)
            self.assertEqual(len(old), 12)
            self.assertEqual(re.findall(pattern, self.report(form), flags=re.M), old)
        old, new = ([{"tag": node.tag, **node.attrib} for node in ElementTree.fromstring(text).iter()]
                    for text in (released("reports/check.junit"), self.report("junit")))
        self.assert_within(old, new, "junit")

    def test_eval_answers_the_same(self) -> None:
        for name, *args in [("eval.json", "--rules", "game", 'hit(moves["slash"], 10, 3)'),
                            ("sweep.json", "--over", "n=1..2", "roll(1d2) >= n")]:
            new = self.rulec("eval", "--format", "json", *args).stdout
            self.assert_within(json.loads(released(f"reports/{name}")), json.loads(new), name)
        self.assertEqual(self.rulec("eval", "--format", "csv", "2d2").stdout, released("reports/eval.csv"))

    def test_commands_flags_rules_and_exit_codes_stay(self) -> None:
        for command, *flags in map(str.split, released("flags.txt").splitlines()):
            self.assertEqual(set(flags) - set(re.findall(r"-[\w-]+", self.rulec(command, "--help").stdout)), set())
        self.assertEqual(set(released("rules.txt").split()) - set(self.rulec("explain").stdout.split()), set())
        self.rulec("check", "game", "--warnings-as-errors", status=1)
        self.rulec("check", "game", "--warnings-as-errors", "--severity", "unchecked-ref=ignore")
        self.rulec("build", "faulty", "-o", "out", "--baseline", "faulty/known.json", status=1)
        self.rulec("check", "nowhere", status=2)
        self.rulec("check", "--no-such-flag", status=2)
