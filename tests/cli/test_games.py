"""Three real games, as they keep their data, under the rules in tests/games/."""

import collections
import json
import re
import unittest
from typing import Any

from support import ROOT, SHARED, Case, needs_shared

Finding = dict[str, Any]


class Game(Case):
    def take(self, game: str, home: str = ".") -> None:
        self.copy(SHARED / "real" / game)
        self.write(f"{home}/{game}.rules", (ROOT / f"tests/games/{game}.rules").read_bytes())

    def values(self, *args: str) -> list[str]:
        return self.rulec("eval", *args).stdout.strip().split(", ")


def tally(findings: list[Finding]) -> dict[tuple[str, str], int]:
    return dict(collections.Counter((each["table"], each["rule"]) for each in findings))


@needs_shared("real/devilutionx")
class DevilutionX(Game):
    MAIN = """#include <stdio.h>
#include "devilutionx.h"
int main(void) {
    devilutionx_class_sounds_id said = 0;
    bool found = devilutionx_class_sounds_find(DEVILUTIONX_CLASSES_ROGUE, "Aaaaargh", 8, &said);
    uint32_t immune = devilutionx_monsters_get_resistance(DEVILUTIONX_MONSTERS_MT_NZOMBIE);
    printf("%d %d %d %d\\n", devilutionx_monsters_count, DEVILUTIONX_MONSTERS_MT_NZOMBIE, found,
           immune == RULEC_FLAG(DEVILUTIONX_RESISTANCE_IMMUNE_MAGIC));
    return 0;
}
"""

    def setUp(self) -> None:
        super().setUp()
        self.take("devilutionx", "base")

    def test_every_file_is_read_and_built(self) -> None:
        self.rulec("build", "base", "-o", "out", "--depfile", "out/game.d")
        read = set(re.findall(r"base/(\S+\.tsv)", (self.folder / "out/game.d").read_text()))
        self.assertEqual(len(read), 49)
        self.assertEqual(self.run_c(self.MAIN), "112 0 1 1\n")
        self.assertEqual(tally(self.findings("base")), {
            ("class_loadouts", "dangling"): 2, ("class_sounds", "dangling"): 45, ("items", "dangling"): 2,
            ("unique_items", "has-base"): 1, ("unique_monsters", "dangling"): 3, ("texts", "dangling"): 44})

    def test_the_expansion_is_an_overlay(self) -> None:
        self.rulec("build", "base", "--overlay", "hellfire", "-o", "out")
        self.assertEqual(self.run_c(self.MAIN), "138 0 1 1\n")
        self.assertEqual([each["file"] for each in self.findings("base", "--overlay", "hellfire")],
                         ["base/classes/barbarian/starting_loadout.tsv"] + ["hellfire/towners/towners.tsv"] * 3)


@needs_shared("real/openxcom")
class OpenXcom(Game):
    def setUp(self) -> None:
        super().setUp()
        self.take("openxcom", "xcom1")
        self.write("mended/corpse.rul", "items:\n  - type: STR_ZOMBIE_CORPSE\n    recover: false\n")

    def with_mod(self, mod: str, expression: str) -> list[str]:
        return self.values("--rules", "xcom1", "--overlay", "mended", "--overlay", f"mods/{mod}", expression)

    def test_one_reference_dangles_and_the_rest_builds(self) -> None:
        self.assertEqual([each["message"] for each in self.findings("xcom1")], ['there is no "STR_ZOMBIE_CORPSE" in items'])
        self.rulec("build", "xcom1", "--overlay", "mended", "-o", "out")
        self.run_program("cc", "-std=c99", "-fsyntax-only", "-Werror", "out/openxcom.c")

    def test_each_mod_applies(self) -> None:
        for mod, expression, wanted in (
                ("XcomUtil_High_Explosive_Damage", '[items["STR_HIGH_EXPLOSIVE"].power]', ["200"]),
                ("XcomUtil_Improved_Heavy_Laser", '[items["STR_HEAVY_LASER"].power, items["STR_HEAVY_LASER"].weight]', ["120", "18"]),
                ("UFOextender_Gun_Melee", '[items["STR_RIFLE"].meleePower]', ["50"]),
                ("XcomUtil_No_Psionics", '["STR_PSI_AMP" in items, "STR_PSI_LAB" in research, "STR_RIFLE" in items]',
                 ["false", "false", "true"])):
            with self.subTest(mod):
                self.assertEqual(self.findings("xcom1", "--overlay", "mended", "--overlay", f"mods/{mod}"), [])
                self.assertEqual(self.with_mod(mod, expression), wanted)

    def test_what_a_mod_or_a_translator_breaks_is_found(self) -> None:
        self.write("careless/less.rul", "research:\n  - delete: STR_PSI_LAB\n")
        british = self.folder / "xcom1/Language/en-GB.yml"
        text = british.read_text("utf-8").replace('other: "{N} days"', 'other: "{0} days"')
        british.write_text(re.sub(r"  STR_RIFLE: .*\n", "", text), "utf-8")
        found = self.findings("xcom1", "--overlay", "mended", "--overlay", "careless")
        self.assertEqual({each["message"] for each in found}, {
            'there is no "STR_PSI_LAB" in research', "`{0}` is not in the text in en-US",
            '`text` of "STR_RIFLE" has no text in en-GB'})


@needs_shared("real/manaworld")
class ManaWorld(Game):
    def test_only_real_faults_are_reported(self) -> None:
        self.take("manaworld")
        assets = (self.folder / "assets.txt").read_text("utf-8").splitlines()
        for name in assets:
            self.write(name, "")
        found = self.findings()
        self.assertEqual(tally(found), {("items", "no-sprite"): 4, ("items", "no-sound"): 6, ("item_files", "unknown-field"): 2})
        for each in (each for each in found if each["table"] == "items"):
            line = (self.folder / each["file"]).read_text("utf-8").splitlines()[each["line"] - 1]
            name = re.split("[|<]", line[each["column"] - 1:])[0]
            self.assertRegex(name, r"^\w+/.*\.(xml|ogg)$")
            self.assertNotIn(("sfx/" if each["rule"] == "no-sound" else "graphics/sprites/") + name, assets)
        self.assertIn('did you mean "sfx/punch.ogg"', json.dumps(found).replace("\\", ""))
        self.rulec("build", "-o", "out", *(f"--severity={rule}=warning" for rule in ("no-sprite", "no-sound", "unknown-field")))
        header = (self.folder / "out/manaworld.h").read_text("utf-8")
        self.assertEqual(re.findall(r"#define manaworld_(?:items|monsters)_count (\d+)", header), ["1159", "233"])


if __name__ == "__main__":
    unittest.main()
