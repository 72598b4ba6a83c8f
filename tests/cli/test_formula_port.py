"""A port's combat on DevilutionX's own tables: generated functions beside plain C, over 100,000 seeded cases."""

import csv
from fractions import Fraction

from support import SHARED, Case, needs_shared

RESISTANCES = ["RESIST_MAGIC", "RESIST_FIRE", "RESIST_LIGHTNING", "IMMUNE_MAGIC", "IMMUNE_FIRE", "IMMUNE_LIGHTNING", "IMMUNE_ACID"]
ITEM_TYPES = ["Misc", "Bow", "Staff", "Weapon", "Shield", "Armor"]

RULES = f"""\
enum resistance {{ {", ".join(RESISTANCES)} }}
enum item_type {{ {", ".join(ITEM_TYPES)} }}
table levels from "Experience.tsv" {{ key Level: int 1..99, Experience: int 0..2000000000 }}
table classes from "classes/{{name}}/attributes.tsv" transposed {{
  key name: text
  baseVit: int 0..255, adjLife: decimal 0.0..99.0, lvlLife: decimal 0.0..9.0, chrLife: decimal 0.0..9.0
  ...
}}
table monsters from "monsters/monstdat.tsv" {{
  key _monster_id: text
  ai: extern "ai_fn" from "ai.h"
  toHit: int 0..255, armorClass: int 0..255, minDamage: int 0..255, maxDamage: int 0..255, level: int 0..99
  resistance: flags of resistance split ","
  resistanceHell: flags of resistance split ","
  ...
}}
table prefixes from "items/item_prefixes.tsv" {{
  minLevel: int 1..99, itemTypes: flags of item_type split ",", chance: int 0..9
  ...
}}
type actor = {{ level: int 0..99, to_hit: int 0..255, armour: int 0..255, damage: {{ low: int 0..255, high: int 0..255 }} }}

fn level_of(xp: 0..2000000000) = first(for r in levels if r.Experience > xp: r.Level) ?? 50
fn life(c: classes, level: 1..50) = floor(c.adjLife + c.lvlLife * level + c.chrLife * c.baseVit)
fn fighter(m: monsters): actor =
  {{ level: m.level, to_hit: m.toHit, armour: m.armorClass, damage: {{ low: m.minDamage, high: m.maxDamage }} }}
fn blow(a: actor, foe: actor) =
  if roll(0..99) >= clamp(30 + a.to_hit + 2 * (a.level - foe.level) - foe.armour, 15, 95) then 0
  else roll(a.damage.low..max(a.damage.low, a.damage.high))
fn resistances(m: monsters, hell: bool) = if hell then m.resistanceHell else m.resistance
fn prefix(level: 1..60, type: item_type) =
  let chosen = pick p in prefixes if p.minLevel in level / 2..level and type in p.itemTypes: p.chance
  {{ found: has(chosen), row: chosen ?? prefixes[0] }}
"""

MAIN = """\
#include <stdio.h>
#include "game.h"

AI_FUNCTIONS
static const long long thresholds[] = {LEVELS};
static const struct { int vitality, base, per_level, per_vitality; } classes[] = {CLASSES}; /* in 64ths */
static const struct { int level, to_hit, armour, low, high; unsigned resistance[2]; ai_fn ai; } monsters[] = {MONSTERS};
static const struct { int level; unsigned types; int chance; } prefixes[] = {PREFIXES};
#define COUNT(array) (int)(sizeof array / sizeof *array)
static rulec_rng cases, ours, theirs;

static int level_of(long long xp) {
    int level = 1;
    while (level < 50 && xp >= thresholds[level - 1])
        level++;
    return level;
}

static int blow(int a, int foe) {
    int chance = 30 + monsters[a].to_hit + 2 * (monsters[a].level - monsters[foe].level) - monsters[foe].armour;
    if (rulec_rng_range(&theirs, 0, 99) >= (chance < 15 ? 15 : chance > 95 ? 95 : chance))
        return 0;
    return rulec_rng_range(&theirs, monsters[a].low, monsters[a].high > monsters[a].low ? monsters[a].high : monsters[a].low);
}

/* From a bag that holds each prefix as often as its chance. */
static int prefix(int level, int type) {
    int bag[999], count = 0;
    for (int i = 0; i < COUNT(prefixes); i++)
        if (prefixes[i].level >= level / 2 && prefixes[i].level <= level && prefixes[i].types >> type & 1)
            for (int n = 0; n < prefixes[i].chance; n++)
                bag[count++] = i;
    return count ? bag[rulec_rng_range(&theirs, 1, count) - 1] : -1;
}

static int pick(int low, int high) {
    return rulec_rng_range(&cases, low, high);
}

#define SAME(a, b) if ((long long)(a) != (long long)(b)) return printf("case %d: %s\\n", n, #a), 0

int main(void) {
    int n, hits = 0, found = 0;
    rulec_rng_seed(&cases, 1);
    rulec_rng_seed(&ours, 2);
    rulec_rng_seed(&theirs, 2);
    for (n = 0; n < 100000; n++) {
        int xp = n % 2 ? pick(0, 2000000000) : (int)thresholds[pick(0, 49)] + pick(-1, 1);
        int c = pick(0, COUNT(classes) - 1), level = pick(1, 50), hell = pick(0, 1), type = pick(0, 5), depth = pick(1, 60);
        game_monsters_id a = (game_monsters_id)pick(0, COUNT(monsters) - 1), foe = (game_monsters_id)pick(0, COUNT(monsters) - 1);
        game_actor attacker, defender;
        game_prefix_result chosen;
        SAME(game_level_of(xp), level_of(xp));
        SAME(game_life((game_classes_id)c, level),
             (classes[c].base + classes[c].per_level * level + classes[c].per_vitality * classes[c].vitality) >> 6);
        SAME(game_fighter(a, &attacker) && game_fighter(foe, &defender), 1);
        int damage = game_blow(&ours, &attacker, &defender);
        SAME(damage, blow(a, foe));
        SAME(game_resistances(a, hell), monsters[a].resistance[hell]);
        SAME(game_monsters_get_ai(a)(), monsters[a].ai());
        SAME(game_prefix(&ours, depth, (game_item_type)type, &chosen), 1);
        SAME(chosen.found ? chosen.row : -1, prefix(depth, type));
        hits += damage > 0;
        found += chosen.found;
    }
    printf("%d %d %d\\n", n, hits, found);
    return 0;
}
"""


def mask(cell, members):
    return sum(1 << members.index(member) for member in cell.split(",") if member)


def initialisers(rows):
    return ",\n".join("{" + ", ".join(map(str, row)) + "}" for row in rows)


@needs_shared("real/devilutionx")
class Port(Case):
    def read(self, name):
        with open(self.folder / name, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    def test_generated_functions_agree_with_plain_c(self):
        self.copy(SHARED / "real/devilutionx/base")
        self.write("game.rules", RULES)
        self.assertEqual(self.rulec("build", "-o", "out").stderr, "")
        monsters = self.read("monsters/monstdat.tsv")
        classes = [{row["Attribute"]: row["Value"] for row in self.read(path)}
                   for path in sorted(self.folder.glob("classes/*/attributes.tsv"))]
        routines = sorted({monster["ai"] for monster in monsters})
        self.write("out/ai.h", "typedef int (*ai_fn)(void);\n" + "".join(f"int {name}(void);\n" for name in routines))
        main = MAIN
        for name, text in {
            "AI_FUNCTIONS": "".join(f"int {name}(void) {{ return {n}; }}\n" for n, name in enumerate(routines)),
            "LEVELS": ", ".join(row["Experience"] for row in self.read("Experience.tsv")),
            "CLASSES": initialisers([c["baseVit"], *(Fraction(c[field]) * 64 for field in ("adjLife", "lvlLife", "chrLife"))]
                                    for c in classes),
            "MONSTERS": initialisers([*(m[field] for field in ("level", "toHit", "armorClass", "minDamage", "maxDamage")),
                                      initialisers([[mask(m["resistance"], RESISTANCES), mask(m["resistanceHell"], RESISTANCES)]]),
                                      m["ai"]] for m in monsters),
            "PREFIXES": initialisers([p["minLevel"], mask(p["itemTypes"], ITEM_TYPES), p["chance"]]
                                     for p in self.read("items/item_prefixes.tsv")),
        }.items():
            main = main.replace(name, text)
        printed = self.run_c(main)
        self.assertRegex(printed, r"^100000 [1-8]\d{4} [1-9]\d{4}\n$")
