"""What a programmer sees of compiled formulas: their signatures, their results, and the C itself."""

import re

from support import Case, not_sanitized

WEAPONS = [{"item": 0, "name": "fists", "hurt": "level", "modes": []},
           {"item": 3, "name": "axe", "hurt": "level * roll(1d6)", "bonus": 2, "modes": [{"cost": "7"}, {"cost": "2 * n"}]},
           {"item": 900000, "name": "net", "modes": [{"cost": "7"}]},
           {"item": 7, "name": "club", "hurt": "level", "modes": []}]
TABLE = """\
enum stance { low, high }
table weapons from "weapons.json" {
  key item: int 0..1000000
  name: text
  bonus: int 0..9 optional
  hurt: formula(level: 1..9) rolls optional
  modes: list of { cost: formula(n: 0..9) }
}
"""


class CompiledFormulas(Case):
    def build(self, rules):
        self.write("weapons.json", WEAPONS)
        self.write("game.rules", TABLE + rules)
        self.rulec("build", "-o", "out")
        for path in (self.folder / "out").glob("rulec_*.c"):
            if path.stem not in ("rulec_rng", "rulec_dice"):
                path.unlink()
        return (self.folder / "out/game.h").read_text(), (self.folder / "out/game.c").read_text()

    def assert_results(self, results, rolls=()):
        """`results` maps C expressions to their values. They run in order, and must use every roll."""
        prints = "".join(f'    printf("%lld\\n", (long long)({code}));\n' for code in results)
        printed = self.run_c(f"""\
#include <stdio.h>
#include "game.h"
#include "rulec_dice.h"
rulec_dice dice;
int main(void) {{
    const int32_t rolls[] = {{{"".join(f"{roll}, " for roll in rolls)}0}};
    rulec_rng rng;
    rulec_script script;
    rulec_rng_script(&rng, &script, rolls, {len(rolls)});
{prints}    return script.status != RULEC_SCRIPT_DONE;
}}
""")
        self.assertEqual(dict(zip(results, map(int, printed.split()))), results)

    def body(self, source, name):
        return re.search(rf"(?s) game_{name}\([^\n]*\{{\n(.*?)\n\}}", source)[1]

    def test_rounding_and_width(self):
        header, source = self.build("""
fn over(a: -9..9, b: -9..9) = if b == 0 then 0 else a / b
fn rest(a: -9..9, b: -9..9) = if b == 0 then 0 else a % b
fn halved(a: -9..9) = a >> 1
fn doubled(a: 0..2000000000) = a * 2
fn steps(a: 0..99) = floor(floor(a * 1.5) * 0.5) * 10 + floor(floor(a * 0.5) * 1.5)
fn tenth(a: decimal 0.0..9.9) = a * 0.25
fn small(a: 0..99) = a * 300 / 7
fn medium(a: 0..200) = a * 300 / 7
expect over(-7, 2) == -4 and rest(-7, 2) == 1 and doubled(2000000000) == 4000000000
""")
        self.assert_results({"game_over(-7, 2)": -4, "game_rest(-7, 2)": 1, "game_over(7, -2)": -4, "game_rest(7, -2)": -1,
                             "game_halved(-7)": -4, "game_doubled(2000000000)": 4000000000, "game_doubled(INT32_MAX)": 4000000000,
                             "game_doubled(INT32_MIN)": 0, "game_steps(7)": 54, "game_tenth(15)": 375,
                             "GAME_TENTH_A_SCALE": 10, "GAME_TENTH_SCALE": 1000})
        self.assertIn("int64_t game_doubled(int32_t a);", header)
        self.assertIn("return a * 300 / 7;", self.body(source, "small"))
        self.assertIn("(uint32_t)a * 300 / 7", self.body(source, "medium"))

    def test_rolls_go_left_to_right_in_the_branch_taken(self):
        self.build("""
fn digits() = roll(1d6) * 100 + max(roll(0..9) * 10 - roll(0..9), 0)
fn branch(s: stance) = if s == high and roll(1d2) == 2 then roll(1d20) else 0
fn ignored() =
  let unused = roll(1d4)
  roll(1d6) < 7
""")
        self.assert_results({"game_digits(&rng)": 152, "game_branch(&rng, GAME_STANCE_LOW)": 0,
                             "game_branch(&rng, GAME_STANCE_HIGH)": 17, "game_branch(&rng, (game_stance)2)": 0,
                             "game_ignored(&rng)": 1}, rolls=[1, 6, 8, 2, 17, 4, 6])

    def test_columns(self):
        _, source = self.build("fn blow(w: weapons) = w.hurt(20) ?? -1\n")
        self.assert_results({"game_weapons_eval_hurt(&rng, 0, 4)": 4, "game_weapons_eval_hurt(&rng, 1, 99)": 45,
                             "game_weapons_eval_hurt(&rng, 2, 4)": 0, "game_weapons_eval_hurt(&rng, 4, 4)": 0,
                             "game_weapons_eval_modes_cost(1, 1, 4)": 8, "game_weapons_eval_modes_cost(2, 0, 4)": 7,
                             "game_weapons_eval_modes_cost(2, 1, 4)": 0, "game_blow(&rng, 3)": 9, "game_blow(&rng, 2)": -1,
                             "game_blow(&rng, 200)": 0}, rolls=[5])
        self.assertEqual(len(re.findall(r"static int32_t game_weapons_hurt", source)), 2)

    def test_look_ups_and_tabulated_text(self):
        header, source = self.build("""
fn initials(word: text) = len(word)
fn near(item: 0..9) = weapons[item].bonus ?? -1
fn far(item: int) = if item in weapons then len(weapons[item].name) else 0
fn expected(n: 1..3) = floor(mean(n * roll(1d6)))
fn axe_bonus() = weapons[3].bonus
""")
        self.assert_results({"game_near(3)": 2, "game_near(7)": -1, "game_near(4)": -1, "game_far(900000)": 3,
                             "game_far(4294967299)": 0, "game_expected(3)": 10})
        self.assertEqual(self.body(source, "axe_bonus"), "    return 2;")
        self.assertIn("/* fn initials serves checks only: it takes text. */", header)

    def test_dice(self):
        self.build("""
fn better(d: dice, w: weapons) = if d.modifier < 100 then d + (w.bonus ?? 0) else 1d4
fn faces(d: dice) = d.faces
""")
        self.assert_results({"game_better(&(rulec_dice){2, 6, 0, 1}, 1, &dice)": 1, "rulec_dice_max(&dice)": 15,
                             "game_better(&dice, 9, &dice)": 0, "game_better(NULL, 1, NULL)": 1,
                             "game_faces(&(rulec_dice){1, 65535, 0, 0})": 1000, "game_faces(NULL)": 1})

    def test_a_table_without_rows(self):
        self.write("none.json", [])
        self.build("""
table none from "none.json" { key id: int 0..9, cost: formula(n: decimal 0.0..9.0) }
optional table missing from "missing.json" { key id: int 0..9, size: int 0..9 }
fn cost(row: none) = 10 / row.cost(1)
fn size(row: missing) = row.size
fn known(id: 0..9) = none[id].id ?? 5
""")
        self.assert_results({"game_cost(0)": 0, "game_size(0)": 0, "game_known(1)": 5, "game_none_eval_cost(0, 1)": 0,
                             "GAME_NONE_COST_N_SCALE": 10})

    @not_sanitized
    def test_long_formulas(self):
        chain = "".join(f"  let v{i + 1} = if v{i} > {i} or v{i} < -{i} then v{i} - 1 else v{i} + 2\n" for i in range(90))
        _, source = self.build(f"fn chain(v0: -1000..1000) =\n{chain}  v90\n"
                               f"fn wide(a: 0..9) = max({', '.join(f'a * {i} % 1009' for i in range(1500))})\n")
        value = 50
        for i in range(90):
            value += -1 if abs(value) > i else 2
        self.assert_results({"game_chain(50)": value, "game_wide(7)": 1008})
        self.assertLess(max(map(len, self.body(source, "wide").splitlines())), 200)
