"""A baseline on the real wfrp set. tests/cases/baseline.md has the small cases."""

import json

from support import SHARED, Case, needs_shared


@needs_shared("real/wfrp")
class RealBaseline(Case):
    def new_findings(self):
        return [(finding["rule"], finding["table"], finding["row"]) for finding in self.findings("--baseline", "known")]

    def insert_row(self, name, position, **fields):
        """Copies a row that has no finding to the top, and renumbers the others."""
        rows = json.loads((self.folder / name).read_text("utf-8"))
        rows.insert(0, {**rows[position], **fields})
        self.write(name, [{**row, "index": index} for index, row in enumerate(rows)])

    def test_only_a_planted_fault_is_reported(self):
        self.copy(SHARED / "real/wfrp")
        self.rulec("init", "--preset", "wfrp", ".")
        tables = {finding.get("table") for finding in self.findings()}
        self.assertLessEqual({"gods", "traits", "careerLevels"}, tables)

        self.rulec("check", "--baseline", "known", "--update-baseline")
        known = (self.folder / "known").read_bytes()
        self.assertEqual(self.new_findings(), [])

        self.insert_row("traits.json", 0, label="Insouciant")  # keyed by its label
        self.insert_row("careers.json", 0, label="Rêveur")
        for level in 4, 3, 2, 1:  # keyed by their positions
            self.insert_row("careerLevels.json", 3, label=f"Rêveur {level}", career="Rêveur")
        self.assertEqual(self.new_findings(), [])
        self.rulec("check", "--baseline", "known", "--update-baseline")
        self.assertEqual((self.folder / "known").read_bytes(), known)

        rows = json.loads((self.folder / "traits.json").read_text("utf-8"))
        rows[3]["desc"] += " <b>"
        self.write("traits.json", rows)
        self.assertEqual(self.new_findings(), [("bad-html", "traits", rows[3]["label"])])
