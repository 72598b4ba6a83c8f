"""Seeded runs of each game's compiled C, against the exact distribution, by a chi-square test."""

import json
from collections import Counter
from fractions import Fraction

from support import ROOT, Case

DRAWS = 100000
# For each game: the expression, the same in C, and a near miss that the test must be able to reject.
GAMES = {
    "dnd5e": [
        ("attack(5, 13, 18, advantage, 1d6, 3)", "dnd5e_attack(&rng, 5, 13, 18, DND5E_ROLL_MODE_ADVANTAGE, &d6, 3)",
         "attack(5, 13, 19, advantage, 1d6, 3)"),
        ("sneak_round(5, 13, advantage, 1d6, 5, 4d6kh3)",
         "dnd5e_sneak_round(&rng, 5, 13, DND5E_ROLL_MODE_ADVANTAGE, &d6, 5, &best_three)",
         "sneak_round(5, 14, advantage, 1d6, 5, 4d6kh3)"),
    ],
    "psdk": [
        ("damage(50, 70, 120, 80, 1.5, damage_roll(), true, 2, 0.5)",
         "psdk_damage(50, 70, 120, 80, 150, psdk_damage_roll(&rng), true, 200, 50)",
         "damage(50, 70, 120, 80, 1.5, roll(85..101), true, 2, 0.5)"),
    ],
    "wfrp": [
        ('mecaniques["En flammes"].degats(2, 3, 1)',
         "wfrp_mecaniques_eval_degats(&rng, WFRP_MECANIQUES_EN_FLAMMES, 2, 3, 1)",
         "max(1, roll(1d10) - 3 + int(roll(1d10) == 1))"),
    ],
    "zombi": [
        ("enemy_hits(31)", "zombi_enemy_hits(&rng, 31)", "enemy_hits(35)"),
        ("enemy_loss()", "zombi_enemy_loss(&rng)", "(roll(0..8) % 8 + 6) / 2"),
    ],
}
MAIN = """#include <stdio.h>
#include "{game}.h"
const rulec_dice d6 = {{1, 6, 0, 0}}, best_three = {{4, 6, 3, 0}};
int main(void) {{
    rulec_rng rng;
    rulec_rng_seed(&rng, 2026);
    for (long i = 0; i < {draws}; i++) {{
        {prints}
    }}
    return 0;
}}
"""


def fits(counts, chances):
    """Pearson's test at the 0.1% level. Rare values are pooled with their neighbours."""
    if not set(counts) <= set(chances):
        return False
    cells = [[0, 0]]
    for value, chance in sorted(chances.items()):
        if cells[-1][1] >= 10:
            cells.append([0, 0])
        cells[-1] = [cells[-1][0] + counts[value], cells[-1][1] + float(chance * DRAWS)]
    if cells[-1][1] < 10:
        cells[-2:] = [[sum(part) for part in zip(*cells[-2:])]]
    freedom = len(cells) - 1
    critical = freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom))**0.5)**3  # Wilson and Hilferty
    return sum((seen - expected)**2 / expected for seen, expected in cells) < critical


class CompiledC(Case):
    def chances(self, game, expression):
        odds = json.loads(self.rulec("eval", "--rules", ROOT / "data" / game, "--format", "json", expression).stdout)
        return {outcome["value"]: Fraction(outcome["p"]) for outcome in odds["outcomes"]}

    def test_each_game_rolls_as_its_odds_say(self):
        for game, formulas in GAMES.items():
            self.rulec("build", ROOT / "data" / game, "-o", game)
            prints = " ".join(f'printf("%ld\\n", (long){call});' for _, call, _ in formulas)
            draws = self.run_c(MAIN.format(game=game, draws=DRAWS, prints=prints), out=game).split()
            for index, (expression, _, near_miss) in enumerate(formulas):
                counts = Counter(map(int, draws[index::len(formulas)]))
                self.assertTrue(fits(counts, self.chances(game, expression)), expression)
                self.assertFalse(fits(counts, self.chances(game, near_miss)), near_miss)
