"""The HTML report in headless Chromium, inside a frame as wide as a phone."""

import html
import json
import os
import re
import shutil
import unittest

from support import Case

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

VISIT = """
function visit(frame) {
  const page = frame.contentDocument, fields = page.querySelector('form').elements;
  const shown = selector => [...page.querySelectorAll(selector)].filter(node => node.offsetParent).map(node => node.textContent);
  const enter = (field, value) => { field.value = value; field.dispatchEvent(new Event('input', { bubbles: true })); };
  const view = () => ({ tables: shown('main h2'), rows: shown('h3'), marks: shown('.finding > pre mark'), count: fields.shown.value });
  const seen = { all: view(), overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
                 planted: page.querySelectorAll('img').length };
  fields.error.click();
  seen.warnings = view();
  fields.error.click();
  enter(fields.rule, 'unknown-ref');
  seen.rule = view();
  enter(fields.rule, '');
  enter(fields.words, 'EPEE');
  seen.search = view();
  document.querySelector('output').textContent = JSON.stringify(seen);
}
"""


@unittest.skipUnless(CHROMIUM, "Chromium is absent")
class Browser(Case):
    def visit(self, report):
        page = self.write("visit.html", f'<meta charset="utf-8"><output></output><script>{VISIT}</script>'
                                        f'<iframe width="340" onload="visit(this)" srcdoc="{html.escape(report)}"></iframe>')
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", f"--user-data-dir={self.folder / 'profile'}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []  # it does not start as root otherwise
        dom = self.run_program(CHROMIUM, *flags, "--dump-dom", page.as_uri()).stdout
        return json.loads(html.unescape(re.search("<output>(.*?)</output>", dom)[1]))

    def test_groups_marks_and_filters(self):
        self.write("game.rules", 'table items from "items.json" { key name: text, cost: int 0..9 }\n'
                                 'table moves from "moves.json" {\n  key name: text, power: int 0..250, item: ref items\n'
                                 '  warn weak at power: power > 5\n}\n')
        markup, long_word = "<img src=x>", "w" * 150
        self.write("items.json", [{"name": "Épée", "cost": 10}])
        self.write("moves.json", [{"name": "slash", "power": 3, "item": markup}, {"name": long_word, "power": 999, "item": "Épée"}])
        seen = self.visit(self.rulec("check", "--format", "html", status=1).stdout)
        self.assertEqual(seen, {
            "all": {"tables": ["items", "moves"], "rows": ["Épée", "slash", long_word], "marks": ["10", "3", markup, "999"],
                    "count": "4 of 4 shown"},
            "overflow": 0, "planted": 0,
            "warnings": {"tables": ["moves"], "rows": ["slash"], "marks": ["3"], "count": "1 of 4 shown"},
            "rule": {"tables": ["moves"], "rows": ["slash"], "marks": [markup], "count": "1 of 4 shown"},
            "search": {"tables": ["items"], "rows": ["Épée"], "marks": ["10"], "count": "1 of 4 shown"}})
