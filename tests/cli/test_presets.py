"""Each check of the presets can fail: a change to the clean samples sets it off. test_wfrp_states.py covers the states."""

import json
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
    ("characteristic-count", "careerLevels.json", "0.careerLevel", 2),
    ("unreachable-roll", "stars.json", "0.rand", 101),
    ("unknown-spell", "gods.json", "0.miracles", "Lueur crue; Lueur nue"),
    ("unknown-folder", "trees.json", "0.folder", "tree|Souche"),
]

# One row for each wfrp table that has a check but no sample.
PRINTED = {"index": 0, "desc": "", "book": "LDB", "page": 30}
MORE_WFRP = {
    "talents": {**PRINTED, "label": "Affable", "max": "Bonus d'Agilité", "test": "", "specName": ""},
    "species": {**PRINTED, "label": "Humains", "rand": 90, "refChar": "Humain", "refCareer": "Humain", "refDetail": "Humain",
                "skills": "Calme, Savoir (Histoire ou Fromages)", "talents": "2 Affable"},
    "classes": {**PRINTED, "label": "Riverains", "trappings": ""},
    "careers": {**PRINTED, "label": "Passeur", "class": "Riverains", "rand": {"Humain": 100, "Ogre": ""}},
    "careerLevels": {"index": 0, "label": "Rameur", "career": "Passeur", "careerLevel": 1, "status": "Bronze 2",
                     "characteristics": "Force, Endurance, Agilité", "skills": "Natation", "talents": "Affable", "trappings": ""},
    "details": {"index": 0, "label": "Nom", "allDesc": "", "desc": {"Humain": "Un prénom suffit."}},
    "stars": {**PRINTED, "label": "La Rame", "rand": 100, "characteristics": "+2 Force, -3 Agilité",
              **dict.fromkeys(["signe", "classique", "ascendant", "dates", "dieux", "apparence"], "")},
    "gods": {**PRINTED, "label": "Le Fleuve", "title": "", "blessings": "Main secourable"},
    "trees": {**PRINTED, "label": "Racine", "type": "tree", "subType": ""},
}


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
        self.copy(ROOT / "data" / preset)
        self.assertEqual(self.findings(), [])
        for rule, name, path, value in mistakes:
            with self.subTest(rule=rule, path=path):
                original = (self.folder / name).read_bytes()
                document = json.loads(original)
                change(document, path, value)
                self.write(name, document)
                found = [finding["rule"] for finding in self.findings()]
                self.write(name, original)
                self.assertEqual(found, [rule])

    def test_dnd5e(self):
        self.assert_each_is_reported("dnd5e", DND5E)

    def test_psdk(self):
        self.assert_each_is_reported("psdk", PSDK)

    def test_wfrp(self):
        for table, row in MORE_WFRP.items():
            self.write(f"{table}.json", [row])
        self.assert_each_is_reported("wfrp", WFRP)

    def test_each_preset_builds_from_its_required_tables(self):
        for preset in "wfrp", "psdk", "dnd5e":
            with self.subTest(preset):
                self.rulec("init", "--preset", preset, preset)
                self.assertEqual(self.findings(preset), [])
                self.rulec("build", preset, "-o", f"out-{preset}")


if __name__ == "__main__":
    unittest.main()
