"""docs/rules.md explains every built-in rule, and `rulec explain` shows it. test_cases.py runs its examples."""

import re

from support import ROOT, Case

RULES = {name: severity.lower() for path in ROOT.glob("validators/*/rules.def")
         for name, severity in re.findall(r'^RULE\(\w+, "(.+)", (\w+)\)', path.read_text(), re.M)}
SECTIONS = dict(re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", (ROOT / "docs/rules.md").read_text("utf-8"), re.M | re.S))


class RuleDocs(Case):
    def test_the_page_has_the_rules_and_no_others(self):
        self.assertIn("syntax-error", RULES)
        self.assertEqual(sorted(SECTIONS), sorted(RULES))

    def test_each_bad_example_breaks_its_rule_alone_and_each_good_one_is_clean(self):
        for name, section in SECTIONS.items():
            with self.subTest(name):
                reason, bad, good = re.split(r"^(?:Bad|Good):$", section, flags=re.M)
                found = set(re.findall(r"^\S+: (error|warning): .* \[([a-z-]+)\]$", bad, re.M))
                self.assertEqual(found, {(RULES[name], name)})
                self.assertRegex(good, r"\nNo findings[^\n]*\n```\s*$")
                self.assertEqual("This is a warning." in " ".join(reason.split()), RULES[name] == "warning")

    def test_explain_prints_each_section_without_markdown(self):
        listing = self.rulec("explain").stdout
        for name, severity in RULES.items():
            with self.subTest(name):
                self.assertIn(f"\n  {name} ", listing)
                text = self.rulec("explain", name).stdout
                self.assertTrue(text.startswith(f"{name} ({severity})\n\n"))
                self.assertRegex(text, r"(?s)\nBad:\n.*\nGood:\n")
                self.assertNotRegex(text, r"```|\]\(")
