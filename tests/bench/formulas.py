"""Formulas with records, a fold, a pick and a search, beside careful C that checks the same arguments."""

import json
import random

from harness import RULEC, Row, run

RULES = """\
enum gear { blade, bow, staff, shield, armour, ring }
table weapons from "weapons.json" { key id: int, power: int 0..99, pierce: int 0..20 }
table charms from "charms.json" { level: int 1..60, fits: flags of gear, weight: int 0..9 }
table levels from "levels.json" { key level: int, xp: int 0..2000000000 }
type actor = { attack: int 0..999, armour: int 0..99, aim: int 0..100, weapon: ref weapons }
fn blow(a: actor, foe: actor) =
  if roll(1d100) > clamp(a.aim - foe.armour + a.weapon.pierce, 5, 95) then 0
  else max(1, a.attack + a.weapon.power - foe.armour)
fn scaled(base: 0..9999, n: 0..30) = fold x = base for i in 1..n: x + x / 8
fn charm(level: 1..60, gear: gear) = (pick c in charms if c.level <= level and gear in c.fits: c.weight) ?? charms[0]
fn level_of(xp: 0..2000000000) = first(for r in levels if r.xp > xp: r.level) ?? 50
"""

BY_HAND = """\
#include "game.h"

static const struct { uint8_t power, pierce; } weapons[] = {WEAPONS};
static const struct { uint8_t level, fits, weight; } charms[] = {CHARMS};
static const int32_t thresholds[] = {LEVELS};
enum { WEAPON_COUNT = sizeof weapons / sizeof *weapons, CHARM_COUNT = sizeof charms / sizeof *charms };

static int32_t clamp(int32_t x, int32_t low, int32_t high) {
    return x < low ? low : x > high ? high : x;
}

int32_t hand_blow(rulec_rng *rng, const game_actor *a, const game_actor *foe) {
    if (!a || !foe || a->weapon >= WEAPON_COUNT || foe->weapon >= WEAPON_COUNT)
        return 0;
    int32_t armour = clamp(foe->armour, 0, 99);
    if (rulec_rng_range(rng, 1, 100) > clamp(clamp(a->aim, 0, 100) - armour + weapons[a->weapon].pierce, 5, 95))
        return 0;
    int32_t damage = clamp(a->attack, 0, 999) + weapons[a->weapon].power - armour;
    return damage < 1 ? 1 : damage;
}

int32_t hand_scaled(int32_t base, int32_t n) {
    uint32_t x = (uint32_t)clamp(base, 0, 9999);
    for (n = clamp(n, 0, 30); n > 0; n--)
        x += x / 8;
    return (int32_t)x;
}

game_charms_id hand_charm(rulec_rng *rng, int32_t level, game_gear gear) {
    if ((unsigned)gear > GAME_GEAR_RING)
        return 0;
    level = clamp(level, 1, 60);
    int32_t total = 0;
    for (int i = 0; i < CHARM_COUNT; i++)
        if (charms[i].level <= level && charms[i].fits >> gear & 1)
            total += charms[i].weight;
    if (!total)
        return 0;
    int32_t left = rulec_rng_range(rng, 1, total);
    for (int i = 0;; i++)
        if (charms[i].level <= level && charms[i].fits >> gear & 1 && (left -= charms[i].weight) <= 0)
            return (game_charms_id)i;
}

int32_t hand_level_of(int32_t xp) {
    int low = 0, high = 50;
    while (low < high) {
        int middle = (low + high) / 2;
        if (thresholds[middle] > xp)
            high = middle;
        else
            low = middle + 1;
    }
    return low < 50 ? low + 1 : 50;
}
"""

MAIN = """\
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "game.h"

__typeof__(game_blow) hand_blow;
__typeof__(game_scaled) hand_scaled;
__typeof__(game_charm) hand_charm;
__typeof__(game_level_of) hand_level_of;

/* More cases than a processor can learn the branches of. */
enum { CASES = 1 << 15, RUNS = 51 };
static struct { game_actor a, foe; int32_t base, n, level, xp; game_gear gear; } cases[CASES], *c;
static rulec_rng rng;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

#define RACE(name, ...) do { \\
    __typeof__(game_##name) *volatile sides[] = {game_##name, hand_##name}; \\
    double times[2][RUNS]; \\
    uint64_t digests[2] = {0, 0}; \\
    for (int run = 0; run < 2 * RUNS; run++) { \\
        rulec_rng_seed(&rng, 2); \\
        double start = now(); \\
        for (c = cases; c < cases + CASES; c++) \\
            digests[run % 2] = digests[run % 2] * 31 + (uint64_t)sides[run % 2](__VA_ARGS__); \\
        times[run % 2][run / 2] = (now() - start) / CASES; \\
    } \\
    if (digests[0] != digests[1]) \\
        return fprintf(stderr, #name ": the two sides' results differ\\n"), 1; \\
    qsort(times[0], RUNS, sizeof **times, compare); \\
    qsort(times[1], RUNS, sizeof **times, compare); \\
    printf(#name " %.3e %.3e\\n", times[0][RUNS / 2], times[1][RUNS / 2]); \\
} while (0)

static int32_t pick(int32_t low, int32_t high) {
    return rulec_rng_range(&rng, low, high);
}

static game_actor actor(void) {
    return (game_actor){pick(0, 200), pick(0, 60), pick(30, 100), (game_weapons_id)pick(0, game_weapons_count - 1)};
}

int main(void) {
    rulec_rng_seed(&rng, 1);
    for (c = cases; c < cases + CASES; c++)
        *c = (__typeof__(*c)){actor(), actor(), pick(0, 9999), pick(0, 30), pick(1, 60),
                              pick(0, 2000000000) >> pick(0, 20), (game_gear)pick(0, 5)};
    RACE(blow, &rng, &c->a, &c->foe);
    RACE(scaled, c->base, c->n);
    RACE(charm, &rng, c->level, c->gear);
    RACE(level_of, c->xp);
    return 0;
}
"""

WORK = {"blow": ("a blow between two records", 1.1), "scaled": ("a fold of up to 30 turns", 1.1),
        "charm": ("a pick among 83 rows", 1.1), "level_of": ("a search of 50 sorted rows", None)}
GEAR = ["blade", "bow", "staff", "shield", "armour", "ring"]


def rows(folder):
    rng = random.Random(1)
    weapons = [(rng.randint(0, 99), rng.randint(0, 20)) for _ in range(60)]
    charms = [(rng.randint(1, 60), rng.randint(1, 63), rng.randint(1, 4)) for _ in range(83)]
    levels = [int(2000 * 1.32**n) for n in range(50)]
    tables = {"weapons": [{"id": n, "power": power, "pierce": pierce} for n, (power, pierce) in enumerate(weapons)],
              "charms": [{"level": level, "fits": [gear for bit, gear in enumerate(GEAR) if fits >> bit & 1], "weight": weight}
                         for level, fits, weight in charms],
              "levels": [{"level": n + 1, "xp": xp} for n, xp in enumerate(levels)]}
    for name, table in tables.items():
        (folder / f"{name}.json").write_text(json.dumps(table))
    by_hand = BY_HAND
    for name, table in ("WEAPONS", weapons), ("CHARMS", charms), ("LEVELS", levels):
        by_hand = by_hand.replace(name, str(table)[1:-1].replace("(", "{").replace(")", "}"))
    for name, text in ("game.rules", RULES), ("by_hand.c", by_hand), ("main.c", MAIN):
        (folder / name).write_text(text)
    run(RULEC, "build", "-o", "out", cwd=folder)
    run("cc", "-O2", "-Iout", "main.c", "by_hand.c", *sorted((folder / "out").glob("*.c")), "-o", "race", cwd=folder)
    for line in run(folder / "race").splitlines():
        name, ours, theirs = line.split()
        title, target = WORK[name]
        yield Row(title, "careful C", float(ours), float(theirs), target=target)
