"""HTML's entities, against the list that Python has from the standard."""

from html.entities import html5
from unicodedata import normalize

from support import Case


class Entities(Case):
    def test_each_is_known_and_stands_for_its_characters(self):
        self.write("game.rules", 'table t from "t.json" { written: html, meant: text\n check same: written == meant }\n')
        self.write("t.json", [{"written": f"|&{name}|", "meant": f"|{meant}|"} for name, meant in html5.items()])
        found = self.findings("--max-findings", "5000")
        without_semicolon = {f"&{name} lacks its semicolon" for name in html5 if not name.endswith(";")}
        self.assertEqual({finding["message"] for finding in found if finding["rule"] == "bad-html"}, without_semicolon)
        # Text is compared once its accents are composed, which changes these few.
        uncomposed = [name for name, meant in html5.items() if normalize("NFC", f"|{meant}|") != f"|{meant}|"]
        self.assertLessEqual(len(found), len(without_semicolon) + len(uncomposed))
