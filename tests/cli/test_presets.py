"""Each check of the presets can fail: a change to the clean samples sets it off. test_wfrp_states.py covers the states."""

import json
import re
import unittest

from support import ROOT, Case

ABSENT = object()
MONSTERS, SPELLS, EQUIPMENT = "5e-SRD-Monsters.json", "5e-SRD-Spells.json", "5e-SRD-Equipment.json"

# rule, file, path in it, new value
DND5E = [
    ("stale-link", EQUIPMENT, "0.damage.damage_type.name", "Stabbing"),
    ("stale-url", EQUIPMENT, "0.damage.damage_type.url", "/api/2014/damage-types/fire"),
    ("ranges-reversed", EQUIPMENT, "4.range.long", 60),
    ("wrong-category-range", EQUIPMENT, "0.category_range", "Martial Melee"),
    ("versatile-damage", EQUIPMENT, "2.two_handed_damage", ABSENT),
    ("thrown-range", EQUIPMENT, "0.throw_range", ABSENT),
    ("unlisted-in-category", "5e-SRD-Equipment-Categories.json", "0.equipment.0", ABSENT),
    ("unknown-ref", "5e-SRD-Equipment-Categories.json", "0.equipment.0.index", "dager"),
    ("mistyped-dice", SPELLS, "1.desc.0", "Restores l6d8 hit points."),
    ("mistyped-higher-dice", SPELLS, "0.higher_level.0", "Add 1 d6."),
    ("material-component", SPELLS, "0.material", ABSENT),
    ("concentration-duration", SPELLS, "0.concentration", True),
    ("first-damage-slot", SPELLS, "0.level", 3),
    ("first-healing-slot", SPELLS, "1.heal_at_slot_level.1", ABSENT),
    ("spell-half-on-save", SPELLS, "0.dc.dc_success", "none"),
    ("bad-dice", SPELLS, "1.heal_at_slot_level.1", "1d0 + MOD"),
    ("unknown-challenge", MONSTERS, "0.challenge_rating", 2.5),
    ("wrong-xp", MONSTERS, "1.xp", 25),
    ("wrong-proficiency-bonus", MONSTERS, "1.proficiency_bonus", 3),
    ("wrong-hit-points-roll", MONSTERS, "0.constitution", 16),
    ("wrong-hit-points", MONSTERS, "0.hit_points", 46),
    ("hit-die-size", MONSTERS, "0.size", "Huge"),
    ("passive-perception", MONSTERS, "0.senses.passive_perception", 11),
    ("proficiency-value", MONSTERS, "0.wisdom", 14),
    ("unarmoured-class", MONSTERS, "0.armor_class.0.type", "dex"),
    ("unknown-ref", MONSTERS, "0.damage_immunities.0", "fyre"),
    ("wrong-average", MONSTERS, "0.actions.0.desc", "Two bites, of 8 (1d8 + 3) each."),
    ("wrong-attack-bonus", MONSTERS, "0.actions.1.attack_bonus", 6),
    ("wrong-damage-dice", MONSTERS, "0.actions.1.damage.0.damage_dice", "1d8+2"),
    ("bad-dice", MONSTERS, "0.actions.1.damage.0.damage_dice", "1d8x"),
    ("wrong-damage-type", MONSTERS, "1.actions.0.desc", "Deals 3 (1d4 + 1) cold damage."),
    ("wrong-dc", MONSTERS, "0.actions.2.dc.dc_value", 13),
    ("half-on-save", MONSTERS, "0.actions.2.dc.success_type", "none"),
    ("unstated-half", MONSTERS, "0.actions.2.desc", "A DC 12 Dexterity save avoids 14 (4d6) fire damage."),
    ("wrong-spell-level", MONSTERS, "1.special_abilities.0.spellcasting.spells.0.level", 2),
    ("unknown-action", MONSTERS, "0.actions.0.actions.0.action_name", "Bites"),
    ("inexact-action", MONSTERS, "0.actions.1.name", "Bite (Awake Only)"),
]

PEBBLAW = "pokemon/pebblaw.json"
PSDK = [
    ("status-with-power", "moves/growl.json", "power", 10),
    ("status-shares", "moves/ember.json", "moveStatus", [{"status": s, "luckRate": 60} for s in ("BURN", "FLINCH")]),
    ("duplicate-item", "types/fire.json", "damageTo.1.defensiveType", "grass"),
    ("yields-reversed", "items/lansat_berry.json", "berryData.minYield", 9),
    ("berry-without-data", "items/lansat_berry.json", "berryData", ABSENT),
    ("machine-without-move", "items/tm01.json", "move", ABSENT),
    ("same-type-twice", PEBBLAW, "forms.0.type2", "rock"),
    ("move-without-level", PEBBLAW, "forms.0.moveSet.0.level", ABSENT),
    ("unknown-baby-form", PEBBLAW, "forms.0.babyForm", 1),
    ("unknown-form", PEBBLAW, "forms.0.evolutions.0.form", 1),
    ("unknown-ref", PEBBLAW, "forms.0.evolutions.0.dbSymbol", "cragjaw"),
    ("unknown-ref", PEBBLAW, "forms.0.evolutions.0.conditions.1.value", "razor_clw"),
    ("wrong-type", PEBBLAW, "forms.0.evolutions.0.conditions.0.value", "razor_claw"),
]

WFRP = [
    ("unknown-state", "traits.json", "0.desc", "Donne 1 État Enserré."),
    ("unknown-state", "spells.json", "0.desc", "Donne 2 États Enflammé."),
    ("unusual-test", "traits.json", "0.desc", "Un Test de Lutte libère."),
    ("page-not-in-book", "traits.json", "0.page", 400),
    ("unknown-ref", "skills.json", "1.characteristic", "Agilite"),
    ("casting-number", "spells.json", "0.cn", ""),
    ("incomplete-armour", "trappings.json", "5.pa", ""),
    ("misplaced-quality", "trappings.json", "0.qualities", "Flexible"),
    ("unknown-ref", "trappings.json", "3.qualities", "Empaleuse, Recharje 1"),
    ("unknown-name", "trappings.json", "0.damage", "+BE+4"),
    ("no-mechanics", "mecaniques.json", "0", ABSENT),
    ("near-specialisation", "species.json", "0.skills", "Savoir (Histoire ou Prophécie)"),
    ("unknown-ref", "species.json", "0.talents", "Affable ou Afable"),
    ("near-god", "talents.json", "0.specs", "Le Flauve"),
    ("unknown-column", "species.json", "0.refChar", "Nain"),
    ("unknown-career-column", "species.json", "0.refCareer", "Nain"),
    ("unknown-detail-column", "species.json", "0.refDetail", "Nain"),
    ("characteristic-count", "careerLevels.json", "0.characteristics", "Force"),
    ("missing-level", "careerLevels.json", "7", ABSENT),
    ("falling-roll", "careers.json", "1.rand.Humain", 3),
    ("falling-roll", "species.json", "1.rand", 3),
    ("falling-roll", "talents.json", "1.rand", 3),
    ("falling-roll", "stars.json", "1.rand", 3),
    ("falling-roll", "eyes.json", "1.rand", 3),
    ("falling-roll", "hairs.json", "1.rand", 3),
    ("stray-column", "careers.json", "1.rand", {"Humian": 100, "Ogre": 100}),
    ("unknown-size", "creatures.json", "0.traits", "Taille (Grnde)"),
    ("unknown-size", "creatures.json", "0.traits", "Taille (de Petite à enorme)"),
    ("near-specialisation", "species.json", "0.skills", "Savoir (Histoires)"),
    ("unreachable-roll", "stars.json", "1.rand", 101),
    ("unknown-spell", "gods.json", "0.miracles", "Lueur crue; Lueur nue"),
    ("unknown-folder", "trees.json", "0.folder", "tree|Souche"),
]

# Changes that look like slips, and are none.
HARMLESS = [
    ("dnd5e", MONSTERS, "0.actions.0.desc", "Two bites, at level 5 (2d6), au niveau 5 (2d6), at levels 5 and 9 (3d6)."),
    ("wfrp", "traits.json", "0.desc", "Un Test de Lire/Écrire évite 2 États Empoisonnés."),
    ("wfrp", "talents.json", "0.specs", "Mort"),
    ("wfrp", "species.json", "0.skills", "Savoir (Alchimie ou Astronomie)"),
]

# One row for each wfrp table that has a check but no sample.
PRINTED = {"index": 0, "desc": "", "book": "LDB", "page": 30}
MORE_WFRP = {
    "talents": {**PRINTED, "label": "Affable", "rand": 50, "max": "Bonus d'Agilité", "test": "", "specName": ""},
    "species": {**PRINTED, "label": "Humains", "rand": 90, "refChar": "Humain", "refCareer": "Humain", "refDetail": "Humain",
                "skills": "Calme, Savoir (Histoire ou Fromages)", "talents": "2 Affable"},
    "classes": {**PRINTED, "label": "Riverains", "trappings": ""},
    "careers": {**PRINTED, "label": "Passeur", "class": "Riverains", "rand": {"Humain": 90, "Ogre": ""}},
    "careerLevels": {"index": 0, "label": "Rameur", "career": "Passeur", "careerLevel": 1, "status": "Bronze 2",
                     "characteristics": "Force, Endurance, Agilité", "skills": "Natation", "talents": "Affable", "trappings": ""},
    "details": {"index": 0, "label": "Nom", "allDesc": "", "desc": {"Humain": "Un prénom suffit."}},
    "stars": {**PRINTED, "label": "La Rame", "rand": 90, "characteristics": "+2 Force, -3 Agilité",
              **dict.fromkeys(["signe", "classique", "ascendant", "dates", "dieux", "apparence"], "")},
    "gods": {**PRINTED, "label": "Le Fleuve", "title": "", "blessings": "Main secourable"},
    "trees": {**PRINTED, "label": "Racine", "type": "tree", "subType": ""},
    "eyes": {"index": 0, "rand": 9, "label": {"Humain": "Gris"}},
    "hairs": {"index": 0, "rand": 9, "label": {"Humain": "Gris"}},
    "creatures": {**PRINTED, "label": "Silure", "title": "", "folder": "", "char": {"M": 4, "B": 9}, "trappings": "",
                  "traits": "Taille (de Très petite à Énorme)"},
}
# What sets a second row apart from the first.
SECOND_ROWS = {"species": {"label": "Ogres", "rand": 100}, "talents": {"label": "Adroit", "rand": 100},
               "careers": {"label": "Pilote", "rand": {"Humain": 100, "Ogre": 100}}, "gods": {"label": "Morr"},
               "stars": {"label": "Le Mât", "rand": 100}, "eyes": {"rand": 20}, "hairs": {"rand": 20}}


def change(document, path, value):
    *parents, last = path.split(".")
    for step in parents:
        document = document[int(step) if isinstance(document, list) else step]
    last = int(last) if isinstance(document, list) else last
    if value is ABSENT:
        del document[last]
    else:
        document[last] = value


class Presets(Case):
    def assert_each_is_reported(self, preset, mistakes):
        self.assertEqual(self.findings(), [])
        for rule, name, path, value in mistakes + [(None, *rest) for game, *rest in HARMLESS if game == preset]:
            with self.subTest(rule=rule, path=path):
                original = (self.folder / name).read_bytes()
                document = json.loads(original)
                change(document, path, value)
                self.write(name, document)
                found = [finding["rule"] for finding in self.findings()]
                self.write(name, original)
                self.assertEqual(found, [rule] if rule else [])

    def test_dnd5e(self):
        self.copy(ROOT / "data/dnd5e")
        self.assert_each_is_reported("dnd5e", DND5E)

    def test_psdk(self):
        self.copy(ROOT / "data/psdk")
        self.assert_each_is_reported("psdk", PSDK)

    def load(self, name):
        return json.loads((self.folder / name).read_bytes())

    def write_whole_wfrp(self):
        self.copy(ROOT / "data/wfrp")
        for table, row in MORE_WFRP.items():
            second = [{**row, "index": 1, **SECOND_ROWS[table]}] if table in SECOND_ROWS else []
            self.write(f"{table}.json", [row, *second])
        self.write("careerLevels.json", [
            {**MORE_WFRP["careerLevels"], "index": n, "career": ["Passeur", "Pilote"][n // 4], "careerLevel": n % 4 + 1,
             **({"characteristics": "Force"} if n % 4 else {})} for n in range(8)])
        traits, skills = self.load("traits.json"), self.load("skills.json")
        self.write("traits.json", [*traits, {**traits[0], "index": len(traits), "label": "Taille"}])
        next(skill for skill in skills if skill["label"] == "Savoir")["specs"] += ", Chimie, Astrologie"
        self.write("skills.json", skills)

    def test_wfrp(self):
        self.write_whole_wfrp()
        self.assert_each_is_reported("wfrp", WFRP)

    def test_a_state_from_another_book_is_told_which_rules_to_change(self):
        self.copy(ROOT / "data/wfrp")
        states = self.load("etats.json")
        self.write("etats.json", [*states, {"index": 12, "label": "Transi", "book": self.load("books.json")[1]["abr"],
                                            "page": 40, "desc": "Impose -10. Chaque DR permet d'en retirer un."}])
        said = " ".join(finding["message"] + finding.get("help", "") for finding in self.findings())
        for rule in "index: int 0..11", "page: int 167..169", "check not-core-book":
            self.assertIn(f"`{rule}`", said)
            self.assertIn(f"  {rule}", (self.folder / "etats.rules").read_text("utf-8"))

    def test_the_wfrp_rules_explain_themselves_in_french(self):
        comments = [comment for path in ROOT.glob("data/wfrp/*.rules") for comment in re.findall("# .*", path.read_text("utf-8"))]
        self.assertGreater(len(comments), 100)
        self.assertEqual([comment for comment in comments if re.search(r"(?i)\b(the|is|are|must|of|and|with)\b", comment)], [])

    def test_each_preset_builds_from_its_required_tables(self):
        for preset in "wfrp", "psdk", "dnd5e":
            with self.subTest(preset):
                self.rulec("init", "--preset", preset, preset)
                self.assertEqual(self.findings(preset), [])
                self.rulec("build", preset, "-o", f"out-{preset}")


if __name__ == "__main__":
    unittest.main()
