"""rulec export: what it writes has every value, so the same rules read it back as no change."""

import json
import re

from support import ROOT, Case


class Export(Case):
    def test_every_type_reads_back(self) -> None:
        self.copy(ROOT / "tests/released/game", "old")
        self.rulec("export", "old", "-o", "new")
        slash = json.loads((self.folder / "new/moves.json").read_text(encoding="utf-8"))[1]
        self.assertEqual({name: slash[name] for name in ("next", "relic", "price", "grid", "page", "reach", "contact", "desc")},
                         {"next": "À Terre", "relic": "rope", "price": {"gold": 300, "currency": "coin"}, "grid": [[1, 2], [], [3]],
                          "page": 12, "reach": {"near": 1, "far": 12}, "contact": True, "desc": "<b>Deep</b> &amp; clean"})
        self.assertEqual([row["move"] for row in json.loads((self.folder / "new/loot.json").read_text())], ["slash", "À Terre"])
        (self.folder / "new/relics.json").unlink()
        for path in (self.folder / "old").glob("*.rules"):
            rules = re.sub(r'table (\w+) from "[^{]*', r'table \1 from "\1.json" ', path.read_text(encoding="utf-8"))
            self.write(f"new/{path.name}", re.sub(r" by id| from /.*/", "", rules))
        changes = json.loads(self.rulec("diff", "old", "new", "--format", "json").stdout)["changes"]
        self.assertEqual([change for change in changes if change["kind"] != "redeclared"], [])

    def test_large_numbers_and_other_languages(self) -> None:
        self.write("g.rules", 'table t from "t.csv" {\n  key id: text, lang: text, text: text, n: int optional\n'
                              '  translate text by lang from "en"\n}')
        self.write("t.csv", f"id,lang,text,n\na,fr,Oui,\na,en,Yes,{2**63 - 1}\n")
        self.rulec("export", "-o", "out")
        self.assertEqual(json.loads((self.folder / "out/t.json").read_text()),
                         [{"id": "a", "lang": "en", "text": "Yes", "n": 2**63 - 1}, {"id": "a", "lang": "fr", "text": "Oui"}])
