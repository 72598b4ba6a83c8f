"""The wfrp preset's rules for etats.json: a planted mistake is reported where it is, on the sample and on the real file."""

import re
import unittest

from support import ROOT, SHARED, Case, needs_shared

HERE = "‸"  # marks where a finding must start; without it, only the line is compared

# rule, state, pattern in the state's row, its replacement, message
MISTAKES = [
    ("not-core-book", "Sonné", '"LDB"', '"‸AA"', "Sonné doit venir du LDB, pas de AA"),
    ("unknown-ref", "Sonné", '"LDB"', '"‸LBD"', "Sonné : book référence une entrée inexistante : LBD"),
    ("out-of-range", "Sonné", ": 169", ": ‸170", "Sonné doit se trouver aux pages 167 à 169, pas 170 ; "
     "pour un État d'un autre livre, élargissez `page: int 167..169` dans etats.rules"),
    ("wrong-type", "Sonné", ": 169", ": ‸true", "Sonné : page n'a pas le bon type"),
    ("out-of-range", "Surpris", '"index": 11', '"index": ‸12', "Surpris doit avoir un index de 0 à 11, pas 12 ; "
     "pour ajouter un État, élargissez `index: int 0..11` dans etats.rules"),
    ("duplicate-value", "Surpris", '"index": 11', '"index": ‸10', None),
    ("duplicate-key", "Surpris", '"Surpris"', '"‸Sonné"', "Sonné est défini deux fois"),
    ("bad-length", "Surpris", '"Surpris"', '"‸Pris"', "Pris doit compter de 5 à 20 caractères"),
    ("bad-length", "Surpris", '"desc": ".*"', '"desc": ""', "Surpris doit avoir une description"),
    ("bad-html", "Aveuglé", "<br>Un", "<br>‸<b>Un", "Description HTML mal formée pour Aveuglé"),
    ("bad-html", "Aveuglé", "<br>Un", "‸</br>Un", "Description HTML mal formée pour Aveuglé"),
    ("no-figures", "Exténué", "-10", "un peu", "Exténué doit mentionner effets mécaniques chiffrés"),
    ("no-recovery", "Aveuglé", "est retiré", "demande un Test à la fin de chaque Round",
     "Aveuglé doit mentionner condition de récupération"),
    ("page-out-of-book", "Brisé", "page 159", "page ‸353", "Brisé référence page 353 hors plage LDB"),
    ("page-out-of-book", "Inconscient", r"p\. 171", "p.&nbsp;‸0", "Inconscient référence page 0 hors plage LDB"),
    ("page-out-of-book", "Brisé", "page 159", "pages 159 à ‸400", "Brisé référence page 400 hors plage LDB"),
    ("page-out-of-book", "Brisé", "page 159", "page ‸" + "9" * 20, None),
    ("mistyped-dice", "En flammes", r"1d10\+2", "‸1d1O+2", None),
    ("missing-no-stacking", "Surpris", "ne se cumule pas", "dure peu", "Surpris doit préciser « ne se cumule pas »"),
    ("wrong-no-stacking", "Aveuglé", "<br>Un", "<br>Il ‸ne se cumule pas. Un", None),
    ("no-stack-removal", "Empêtré", r"\bDR\b|retirer un État", "succès", None),
    ("no-trauma-reference", "Inconscient", "Traumatismes", "règles", None),
    ("wrong-trauma-page", "Inconscient", "page 172", "page ‸173", None),
    ("no-trauma-reference", "Hémorragique", "Traumatisme", "la règle", None),
    ("wrong-trauma-page", "Hémorragique", "page 172", "page ‸127", None),
    ("unknown-test", "Brisé", "Test de Calme", "Test de ‸Clame", None),
    ("unknown-test", "En flammes", "Test d'Athlétisme", "Test d’‸Atlétisme", None),
    ("unknown-test", "Empêtré", "opposé de Force", "opposé de ‸Forse", None),
    ("unusual-modifier", "Aveuglé", "-10", "‸-15", "Aveuglé utilise le modificateur -15 au lieu de ±10 ou ±20"),
    ("unusual-modifier", "Aveuglé", "-10", "‸–30", None),
    ("wrong-difficulty", "Brisé", r"(Accessible \(?)\+20", r"\1‸+10", "Brisé : la difficulté Accessible vaut +20, pas +10"),
    ("unknown-state", "Brisé", "1 État Exténué", "1 État <i>‸Extenué</i>", "Brisé référence état inexistant : Extenué"),
    ("unknown-state", "Sonné", "1 État Exténué", "2 États ‸Fatigué", "Sonné référence état inexistant : Fatigué"),
    ("stacking-differs", "Aveuglé", "<br>Un", "<br>Il ‸ne se cumule pas. Un", None),
    ("penalty-differs", "Exténué", "-10", "‸-20", None),
    ("bonus-differs", "À Terre", r"\+20", "‸+10", None),
    ("advantage-differs", "Sonné", r"\+1 Avantage", "‸+2 Avantages", None),
    ("dice-differ", "En flammes", "1d10 ", "‸1d8 ", None),
    ("wounds-differ", "Hémorragique", "1 Blessure", "‸2 Blessures", None),
    ("death-chance-differs", "Hémorragique", "10 %", "‸5 %", None),
    ("recovery-test-differs", "Brisé", "Test de Calme", "Test de ‸Charme", None),
    ("difficulty-differs", "Sonné", r"Intermédiaire \(\+0", "Complexe (‸-10", None),
    ("next-state-differs", "Brisé", "1 État Exténué", "1 État ‸Sonné", None),
    ("next-count-differs", "Brisé", "1 État Exténué", "‸2 États Exténué", None),
    ("bonus-stacking-differs", "Aveuglé", "Un État", "Ce ‸bonus n'augmente pas. Un État", None),
    ("unknown-state", "Brisé", "1 État Exténué", "1 État Exténué, <!-- 1 État ‸Furieux", None),
]

# rule, state, pattern in the state's row of mecaniques.json, its replacement
CHANGED_MECHANICS = [
    ("stacking-differs", "Surpris", '"cumul": false', '"cumul": true'),
    ("penalty-differs", "Exténué", "-10", "-20"),
    ("bonus-differs", "Surpris", '"valeur": 20', '"valeur": 10'),
    ("dice-differ", "En flammes", "1d10", "2d10"),
    ("wounds-differ", "Empoisonné", '"stacks"', '"2 * stacks"'),
    ("fading-differs", "Aveuglé", '"pions": 1', '"pions": 2'),
    ("recovery-test-differs", "Empêtré", '"Force"', '"Calme"'),
    ("next-state-differs", "Inconscient", '"À Terre"', '"Sonné"'),
]


def plant(text, state, pattern, replacement):
    """Returns the changed text, and the line and column (or None) of the change."""
    start = text.rindex("{", 0, text.index(f'"label": "{state}"'))
    end = text.index("\n  }", start)
    found = re.compile(pattern).search(text, start, end)
    changed = text[:start] + re.sub(pattern, replacement, text[start:end]) + text[end:]
    mark = changed.find(HERE)
    column = mark - changed.rfind("\n", 0, mark) if mark >= 0 else None
    return changed.replace(HERE, ""), text.count("\n", 0, found.start()) + 1, column


class SampleStates(Case):
    source = ROOT / "data/wfrp/etats.json"

    def setUp(self):
        super().setUp()
        self.text = self.source.read_text(encoding="utf-8")
        self.write("etats.json", self.text)
        self.rulec("init", "--preset", "wfrp", ".")

    def test_has_no_fault_and_compiles(self):
        self.assertEqual(self.findings(), [])
        self.rulec("build", "-o", "out")
        self.assertEqual(self.run_c(r"""
            #include "wfrp.h"
            #include <stdio.h>
            int main(void) {
                static const char label[] = "Hémorragique";
                wfrp_etats_id id;
                if (!wfrp_etats_find(label, sizeof label - 1, &id)) return 1;
                printf("%d\n", wfrp_etats_get_page(id));
                return 0;
            }"""), "169\n")

    def test_each_mistake_is_reported_at_its_place(self):
        for rule, state, pattern, replacement, message in MISTAKES:
            with self.subTest(rule=rule, replacement=replacement):
                text, line, column = plant(self.text, state, pattern, replacement)
                self.write("etats.json", text)
                found = [f for f in self.findings() if f["rule"] == rule and f["file"] == "etats.json"]
                self.assertEqual([(f["severity"], f["line"]) for f in found], [("error", line)])
                if column:
                    self.assertEqual(found[0]["column"], column)
                if message:
                    self.assertEqual(found[0]["message"], message)

    def test_a_change_to_the_mechanics_shows_both_places(self):
        mechanics = (self.folder / "mecaniques.json").read_text(encoding="utf-8")
        for rule, state, pattern, replacement in CHANGED_MECHANICS:
            with self.subTest(rule=rule):
                text, line, _ = plant(mechanics, state, pattern, replacement)
                self.write("mecaniques.json", text)
                prose_line = plant(self.text, state, '"desc"', "")[1]
                self.assertEqual([(f["rule"], f["file"], f["line"]) for f in self.findings()],
                                 [(rule, "etats.json", prose_line)])
                done = self.rulec("check", status=1)
                self.assertIn(f"mecaniques.json:{line}:", done.stdout + done.stderr)

    def test_one_fault_hides_none_of_the_five_messages(self):
        self.write("etats.json", plant(self.text, "Sonné", '"desc": ".*"', '"desc": "<b>Voir État Ivre, page 999."')[0])
        self.assertLessEqual({"Description HTML mal formée pour Sonné",
                              "Sonné doit mentionner effets mécaniques chiffrés",
                              "Sonné doit mentionner condition de récupération",
                              "Sonné référence état inexistant : Ivre",
                              "Sonné référence page 999 hors plage LDB"}, {f["message"] for f in self.findings()})

    def test_a_misspelt_state_is_one_finding_with_its_correction(self):
        self.write("etats.json", plant(self.text, "Brisé", "1 État Exténué", "1 État Extenué")[0])
        self.assertEqual([(f["rule"], f["help"]) for f in self.findings()], [("unknown-state", "vouliez-vous dire «\u00a0Exténué\u00a0»\u00a0?")])

    def test_a_missing_row_or_field_is_reported(self):
        self.write("etats.json", re.sub(r'\{\s*"index": 2,[^}]*\},', "", self.text))
        self.assertIn("index-gap", [f["rule"] for f in self.findings()])
        self.write("etats.json", plant(self.text, "Sonné", r'"book": "LDB",', "")[0])
        self.assertEqual([f["message"] for f in self.findings()], ["Sonné : le champ book est obligatoire"])

    def test_harmless_prose_passes(self):
        added = ("<i>Voir p. 352</I> : 2 États En flammes supplémentaires, un Test d’Agilité Très facile (+60), "
                 "1d10 + 3 ou 2d10-1 Rounds, +2 Avantages, +3 aux Dégâts, de 1-30. Cet État passe vite.")
        self.write("etats.json", plant(self.text, "Aveuglé", "<br>Un", f"<br>{added} Un")[0])
        self.assertEqual(self.findings(), [])


@needs_shared("real/wfrp")
class RealStates(SampleStates):
    source = SHARED / "real/wfrp/etats.json"


if __name__ == "__main__":
    unittest.main()
