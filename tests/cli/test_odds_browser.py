"""The page of `rulec eval --format html`, laid out by Chromium at desktop and phone width."""

from browser import BrowserCase
from support import ROOT

ODD_NAME = '<b id="bold">&amp;</b> and a name so long that it could never fit on the screen of a phone'

MEASURE = """
function visit(frame) {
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
    ticks: all("figure:first-of-type .tick").map(tick => tick.textContent),
    texts: all("svg text").map(text => text.textContent),
    legend: all("figure:first-of-type .legend li").map(item => item.textContent),
    titleInView: (() => {
      all("tr").at(-1).scrollIntoView();
      const title = all("th").at(-1);
      return !title || (box(title).top >= 0 && box(title).bottom < frame.contentWindow.innerHeight);
    })(),
    foreign: all("script, link, img, iframe, #bold").length,
  };
}
"""


class Pages(BrowserCase):
    def lay_out(self, pages, widths):
        results = self.visit(MEASURE, [(page, width) for width in widths for page in pages])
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
            ["--over", "d=[1d12, 2d6, 3d4]", "roll(d) >= 10"],
            ["2d6", "1d12"],
            ["1d20 > 5", "2d6 > 5"],
            ["--over", "n=[1, 2, 3, 10, 40]", "roll(0..2) * 500000 * n"],
        ]]
        for layouts in self.lay_out(pages, widths=(1280, 360)):
            for page in layouts:
                self.assertEqual([page[fault] for fault in ("overflow", "cut", "overlaps", "foreign")], [0, 0, 0, 0])
                self.assertGreaterEqual(page["smallest"], 12)
                self.assertTrue(page["titleInView"])
                self.assertGreater(min(page["charts"]), 0.5)
            dice, folded, compared, swept, foes, ranked, beside, truths, large = layouts
            self.assertEqual([round(height / dice["heights"][0]) for height in dice["heights"]],
                             [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
            self.assertIn(["7", "16.67%", "58.33%"], dice["rows"])
            self.assertIn(["mean", "3500"], folded["rows"])
            self.assertEqual((compared["lines"], swept["lines"]), (4, 3))
            self.assertIn(["13", "advantage", "6.0450"], [row[:3] for row in swept["rows"]])
            self.assertAlmostEqual(foes["widths"][0] / foes["widths"][1], 2, places=1)
            self.assertEqual(foes["rows"][1:], [["rat", "50.00%"], [ODD_NAME, "25.00%"]])
            self.assertEqual(ranked["rows"], [["d", "chance"], ["1d12", "25.00%"], ["2d6", "16.67%"], ["3d4", "15.63%"]])
            self.assertEqual(ranked["texts"], [text for row in ranked["rows"][1:] for text in row])
            self.assertEqual(beside["ticks"], [str(n) for n in range(1, 13)])
            self.assertEqual(beside["legend"], ["2d6", "1d12"])
            self.assertIn(["value", "exactly 2d6", "exactly 1d12", "at least 2d6", "at least 1d12"], beside["rows"])
            self.assertEqual(truths["rows"][:3], [["", "chance"], ["1d20 > 5", "75.00%"], ["2d6 > 5", "72.22%"]])
            self.assertEqual((large["rows"][1][:2], large["ticks"]), (["1", "500,000"], ["10", "20", "30", "40"]))
            self.assertIn("20,000,000", large["texts"])
