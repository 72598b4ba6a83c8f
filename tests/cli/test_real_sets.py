"""The presets on three whole projects from ../shared/real: what they find, and that the data builds once it is mended."""

import json
import re
import unittest
from collections import Counter

from support import SHARED, Case, needs_shared


ENGLISH = r"\b(?:the|is|are|must|of|and|with|not|this)\b"


def nested(value):
    """Every list and object in a document."""
    if isinstance(value, (dict, list)):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from nested(item)


def without_repeats(items):
    return [item for at, item in enumerate(items) if item not in items[:at]]


class RealSet(Case):
    def start(self, preset, *patterns):
        """Copies the set, or the files of it that match, and adds the preset."""
        real = SHARED / "real" / preset
        for pattern in patterns or ["**/*.json"]:
            for path in real.glob(pattern):
                self.write(path.relative_to(real), path.read_bytes())
        self.rulec("init", "--preset", preset, ".")

    def load(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def replace(self, name, old, new):
        text = (self.folder / name).read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def text_at(self, finding):
        line = (self.folder / finding["file"]).read_text(encoding="utf-8").split("\n")[finding["line"] - 1]
        return line[finding["column"] - 1:finding["end_column"] - 1]

    def assert_found(self, errors, warnings, examples):
        """Compares the number of findings of each rule, and looks for each (rule, row, text at fault)."""
        findings = self.findings()
        for severity, expected in ("error", errors), ("warning", warnings):
            self.assertEqual(dict(Counter(f["rule"] for f in findings if f["severity"] == severity)), expected)
        for rule, row, text in examples:
            self.assertIn(text, [self.text_at(f) for f in findings if (f["rule"], f.get("row")) == (rule, row)], rule)

    def errors(self):
        return Counter(f["rule"] for f in self.findings() if f["severity"] == "error")


@needs_shared("real/wfrp")
class Wfrp(RealSet):
    def test_findings(self):
        self.start("wfrp")
        self.assert_found(
            {"bad-html": 4, "duplicate-item": 1, "unknown-ref": 6, "unknown-state": 1, "unknown-value": 1},
            {"near-god": 1, "near-specialisation": 28, "replacement-character": 16, "unreachable-roll": 1, "unusual-test": 2},
            [("replacement-character", "Mabyn", "\ufffd\ufffd"), ("bad-html", "Nom", "</br>"),
             ("unknown-state", "Souffle", "Enflammé"), ("unknown-ref", "Serpent", "À Sang-froid"),
             ("unknown-value", "345", "Agent"), ("near-specialisation", "294", "Prophécie"),
             ("duplicate-item", "Humains (Altdorfer — Docklands)", "Évaluation")])

    def test_reports_are_in_french_and_name_rows_by_their_label(self):
        self.start("wfrp")
        report = self.rulec("check", "--format", "short", status=1).stdout
        self.assertIn("Nautonier : status.tier", report)
        sarif = json.loads(self.rulec("check", "--format", "sarif", status=1).stdout)["runs"][0]
        words = " ".join(part["text"] for part in nested(sarif) if isinstance(part, dict) and "text" in part)
        self.assertIn("vouliez-vous", words)
        self.assertEqual(re.findall(ENGLISH, words), [])

    def test_builds_once_mended(self):
        self.start("wfrp")
        self.replace("details.json", "</br>", "<br>")
        self.replace("traits.json", "État Enflammé", "État En flammes")
        self.replace("careerLevels.json", "Agent 1", "Argent 1")
        self.replace("species.json", '(Chaland), Évaluation"', '(Chaland)"')
        for old, new in ("À Sang-", "À sang-"), ("Lanceur de sorts (", "Lanceur de Sorts ("), ("à Corps (", "à corps ("):
            self.replace("creatures.json", old, new)
        self.rulec("build", "-o", "out")
        halberd = next(row["index"] for row in self.load("trappings.json") if row["label"] == "Hallebarde")
        self.assertEqual(self.run_c(r"""
            #include "wfrp.h"
            #include <stdio.h>
            int main(void) {
                wfrp_trappings_id halberd;
                if (!wfrp_trappings_find(INDEX, &halberd)) return 1;
                printf("%d %s\n", (int)wfrp_trappings_eval_damage(halberd, 3),
                       wfrp_characteristics_get_label(wfrp_skills_get_characteristic(WFRP_SKILLS_CALME)));
                return 0;
            }""".replace("INDEX", str(halberd))), "7 Force Mentale\n")

    def test_part_of_the_set(self):
        self.start("wfrp", "etats.json", "books.json", "skills.json", "characteristics.json", "careerLevels.json",
                   "gods.json", "species.json")
        self.assertEqual(self.errors(), {"unknown-value": 1, "duplicate-item": 1})


@needs_shared("real/psdk")
class Psdk(RealSet):
    def test_findings_then_builds_once_mended(self):
        self.start("psdk")
        self.assert_found({"unknown-ref": 6, "unknown-form": 2, "unknown-baby-form": 26}, {},
                          [("unknown-ref", "aegislash", "kings_shield"), ("unknown-form", "burmy", "1")])
        for name in {finding["file"] for finding in self.findings()}:
            species = self.load(name)
            for form in species["forms"]:
                form["babyForm"] = 0
                for evolution in form["evolutions"]:
                    evolution["form"] = 0
                for learnt in form["moveSet"]:
                    learnt["move"] = learnt["move"].replace("kings_", "king_s_").replace("natures_", "nature_s_")
            self.write(name, species)
        self.rulec("build", "-o", "out")
        self.assertEqual(self.run_c(r"""
            #include "psdk.h"
            #include <stdio.h>

            /* Gives the number chosen, and notes how many there were to choose from. */
            static int32_t chosen, choices;
            static int32_t choose(void *context, int32_t low, int32_t high) {
                (void)context;
                choices = high - low + 1;
                return low + chosen;
            }

            int main(void) {
                rulec_rng rng = {{0}, choose, NULL};
                rulec_crit attack = {0};
                int crits = 0;
                attack.count = psdk_moves_get_movecriticalRate(PSDK_MOVES_SLASH);
                do
                    crits += psdk_crit_effects_roll(&rng, &attack, NULL);
                while (++chosen < choices);
                printf("%g%%\n", 100.0 * crits / choices);
                return 0;
            }"""), "12.5%\n")

    def test_part_of_the_set(self):
        self.start("psdk", "moves/*.json", "items/*.json")
        self.assertEqual(self.findings(), [])


@needs_shared("real/dnd5e")
class Dnd5e(RealSet):
    def test_findings(self):
        self.start("dnd5e")
        self.assert_found(
            {"duplicate-item": 35, "half-on-save": 5, "mistyped-dice": 1, "mistyped-higher-dice": 1, "unknown-action": 1,
             "wrong-average": 2, "wrong-hit-points-roll": 1, "wrong-spell-level": 1, "wrong-xp": 4},
            {"inexact-action": 5, "passive-perception": 5, "proficiency-value": 6, "spell-half-on-save": 1,
             "unarmoured-class": 2, "unlisted-in-category": 2},
            [("wrong-xp", "dretch", "25"), ("wrong-average", "assassin", "13 (4d6)"),
             ("wrong-hit-points-roll", "cult-fanatic", "6d8-5"), ("half-on-save", "winter-wolf", "none"),
             ("unknown-action", "dragon-turtle", "Claws"), ("mistyped-dice", "symbol", "10d 10")])

    def mend_monsters(self):
        self.replace("5e-SRD-Monsters.json", "13 (4d6)", "14 (4d6)")
        self.replace("5e-SRD-Monsters.json", " 3 (1d4 + 2)", " 4 (1d4 + 2)")
        monsters = {monster["index"]: monster for monster in self.load("5e-SRD-Monsters.json")}
        for index, xp in {"brass-dragon-wyrmling": 200, "deep-gnome-svirfneblin": 100, "dretch": 50, "riding-horse": 50}.items():
            monsters[index]["xp"] = xp
        monsters["cult-fanatic"].update(hit_points=33, hit_points_roll="6d8+6")
        for monster in monsters.values():
            monster["condition_immunities"] = without_repeats(monster["condition_immunities"])
            for part in (part for part in nested(monster) if isinstance(part, dict)):
                if "half as much" in part.get("desc", "") and "dc" in part:
                    part["dc"]["success_type"] = "half"
                if part.get("name") == "Dancing Lights":
                    part["level"] = 0
                if part.get("action_name") == "Claws" and monster["index"] == "dragon-turtle":
                    part["action_name"] = "Claw"
        self.write("5e-SRD-Monsters.json", list(monsters.values()))

    def test_builds_once_mended(self):
        self.start("dnd5e")
        self.mend_monsters()
        self.replace("5e-SRD-Spells.json", "10d 10", "10d10")
        self.replace("5e-SRD-Spells.json", "1dl0", "1d10")
        categories = self.load("5e-SRD-Equipment-Categories.json")
        self.write("5e-SRD-Equipment-Categories.json",
                   [{**category, "equipment": without_repeats(category["equipment"])} for category in categories])
        self.rulec("build", "-o", "out")
        self.assertEqual(self.run_c(r"""
            #include "dnd5e.h"
            #include <stdio.h>
            int main(void) {
                static const int32_t rolls[] = {12, 8, 20, 8, 5, 7};    /* a hit, a crit, a miss */
                const rulec_dice *dice = dnd5e_equipment_get_damage_damage_dice(DND5E_EQUIPMENT_LONGSWORD);
                rulec_rng rng;
                rulec_script script;
                rulec_rng_script(&rng, &script, rolls, 6);
                for (int i = 0; i < 3; i++)
                    printf("%d ", (int)dnd5e_attack(&rng, 5, 13, 20, DND5E_ROLL_MODE_NORMAL, dice, 3));
                printf("from %dd%d\n", dice->count, dice->faces);
                return script.status != RULEC_SCRIPT_DONE;
            }"""), "11 16 0 from 1d8\n")

    def test_part_of_the_set(self):
        self.start("dnd5e", "*-Monsters.json")
        self.assertEqual(self.errors(), {"duplicate-item": 6, "wrong-xp": 4, "wrong-average": 2, "half-on-save": 5,
                                         "wrong-hit-points-roll": 1, "unknown-action": 1})


if __name__ == "__main__":
    unittest.main()
