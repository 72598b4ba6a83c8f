"""The page of `rulec eval --format html`, laid out by Chromium at desktop and phone width."""

import html
import json
import os
import re
import shutil
import unittest

from support import ROOT, Case, not_sanitized

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
ODD_NAME = '<b id="bold">&amp;</b> and a name so long that it could never fit on the screen of a phone'

# Each page sits in a frame of the width under test, since a headless window cannot be as narrow as a phone.
MEASURE = """<script>
function measure(frame) {
  const page = frame.contentDocument, all = query => [...page.querySelectorAll(query)];
  const width = page.documentElement.clientWidth, box = element => element.getBoundingClientRect();
  const labels = all("svg text").map(box).filter(label => label.width);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  return {
    overflow: page.documentElement.scrollWidth - width,
    cut: labels.filter(label => label.left < 0 || label.right > width).length,
    overlaps: labels.filter((a, i) => labels.slice(0, i).some(b => meet(a, b))).length,
    smallest: Math.min(...labels.map(label => label.height)),
    charts: all("figure > div > svg").map(chart => box(chart).width / width),
    heights: all("rect").map(bar => box(bar).height),
    widths: all("rect").map(bar => box(bar).width),
    lines: all("path").filter(line => box(line).width > width / 4).length,
    rows: all("tr").map(row => [...row.cells].map(cell => cell.textContent)),
    foreign: all("script, link, img, iframe, #bold").length,
  };
}
onload = () => document.body.textContent = "RESULT" + JSON.stringify([...document.querySelectorAll("iframe")].map(measure));
</script>"""


@unittest.skipUnless(CHROMIUM, "Chromium is absent")
@not_sanitized
class Pages(Case):
    def lay_out(self, pages, widths):
        frames = "".join(f'<iframe width="{width}" height="800" srcdoc="{html.escape(page)}"></iframe>'
                         for width in widths for page in pages)
        harness = self.write("frames.html", f'<!DOCTYPE html><meta charset="utf-8">{MEASURE}<body>{frames}')
        done = self.run_program(
            CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
            "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
            *(["--no-sandbox"] if os.geteuid() == 0 else []), f"--user-data-dir={self.folder / 'profile'}",
            "--dump-dom", harness.as_uri())
        results = json.loads(html.unescape(re.search(r"RESULT(\[.*\])</body>", done.stdout)[1]))
        return [results[at:at + len(pages)] for at in range(0, len(results), len(pages))]

    def test_pages_fit_and_show_the_figures(self):
        self.write("game.rules", 'table foes from "foes.json" { key name: text, ac: int }')
        self.write("foes.json", [{"name": ODD_NAME, "ac": 16}, {"name": "rat", "ac": 11}])
        pages = [self.rulec("eval", "--format", "html", *args).stdout for args in [
            ["2d6"],
            ["1000d6"],
            ["3d6", "1d20"],
            ["--rules", ROOT / "data/dnd5e", "--over", "ac=10..25", "--over", "mode=roll_mode",
             "attack(5, ac, 20, mode, 1d6, 3)"],
            ["--over", "foe=foes", "1d20 >= foe.ac"],
        ]]
        for layouts in self.lay_out(pages, widths=(1280, 360)):
            for page in layouts:
                self.assertEqual([page[fault] for fault in ("overflow", "cut", "overlaps", "foreign")], [0, 0, 0, 0])
                self.assertGreaterEqual(page["smallest"], 12)
                self.assertGreater(min(page["charts"]), 0.5)
            dice, folded, compared, swept, foes = layouts
            self.assertEqual([round(height / dice["heights"][0]) for height in dice["heights"]],
                             [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
            self.assertIn(["7", "16.67%", "58.33%"], dice["rows"])
            self.assertIn(["mean", "3500"], folded["rows"])
            self.assertEqual((compared["lines"], swept["lines"]), (4, 3))
            self.assertIn(["13", "advantage", "6.0450"], [row[:3] for row in swept["rows"]])
            self.assertAlmostEqual(foes["widths"][0] / foes["widths"][1], 2, places=1)
            self.assertIn([ODD_NAME, "25.00%"], foes["rows"])
