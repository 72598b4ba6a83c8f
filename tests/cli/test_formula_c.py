"""What a programmer sees of compiled formulas: their signatures, their results, and the C itself."""

import json
import re

from support import Case, not_sanitized

UBSAN = ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]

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

    def assert_results(self, results, rolls=(), globals_=""):
        """`results` maps C expressions to their values. They run in order, and must use every roll."""
        prints = "".join(f'    printf("%lld\\n", (long long)({code}));\n' for code in results)
        printed = self.run_c(f"""\
#include <stdio.h>
#include "game.h"
#include "rulec_dice.h"
rulec_dice dice;
{globals_}
int main(void) {{
    const int32_t rolls[] = {{{"".join(f"{roll}, " for roll in rolls)}0}};
    rulec_rng rng;
    rulec_script script;
    rulec_rng_script(&rng, &script, rolls, {len(rolls)});
{prints}    return script.status != RULEC_SCRIPT_DONE;
}}
""", flags=UBSAN)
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
fn picked() = ((pick r in missing: r.size).size ?? 1) + ((let r = pick r in missing: 1; r.size) ?? 2) + ((pick r in none: 1).id ?? 4)
""")
        self.assert_results({"game_cost(0)": 0, "game_size(0)": 0, "game_known(1)": 5, "game_none_eval_cost(0, 1)": 0,
                             "GAME_NONE_COST_N_SCALE": 10, "game_picked(&rng)": 7})

    def test_a_missing_row_is_no_absent_item(self):
        self.write("t.json", [{"k": 1, "p": 9}, {"k": 2, "p": 7}])
        self.build("""
table t from "t.json" { key k: int, p: int }
fn f(k: 1..100) = sum([t[k].p, 5]) ?? 0
fn d(k: 1..100) = 100 / (f(k) - 5)
fn wide(k: int) = len([t[k].p, 5]) ?? 0
fn gap(k: 0..9) = sum([weapons[k].bonus, 5]) ?? -1
fn rolled() = sum([t[roll(1d3)].p, 5]) ?? 0
fn among(w: weapons, n: 0..3) = let m = w.bonus; let found = n in [1, m]; found ?? true
""")
        self.assert_results({"game_f(3)": 0, "game_f(2)": 12, "game_d(3)": -20, "game_wide(1)": 2, "game_wide(INT64_MIN)": 0,
                             "game_gap(3)": 7, "game_gap(0)": 5, "game_gap(1)": -1, "game_rolled(&rng)": 14,
                             "game_rolled(&rng) + 0": 0, "game_among(0, 2)": 0, "game_among(1, 2)": 1}, rolls=[1, 3])

    def test_a_roll_between_an_item_s_fields_is_proved_for_any_number_of_rows(self):
        rules = """
const w = [20, 20, 10, 10, 10, 10, 5, 5, 4, 4, 1, 1]
table t from "t.json" { key k: int, s: list of { lo: int 1..99, hi: int 1..99 } }
fn slot(r: 0..99) = len(for i in 0..11 if sum(for j in 0..i: w[j]) <= r: i)
fn level(a: t) = let i = slot(roll(0..99)); roll(a.s[i].lo..a.s[i].hi)
"""
        self.write("weapons.json", WEAPONS)
        self.write("game.rules", TABLE + rules)
        for count in (200, 5500):
            rows = [{"k": k, "s": [{"lo": 1 + (k + i) % 90, "hi": 2 + (k + i) % 90} for i in range(12)]} for k in range(count)]
            self.write("t.json", json.dumps(rows))
            self.assertEqual(self.findings(), [])
        rows[4000]["s"][7]["hi"] = 1
        self.write("t.json", json.dumps(rows))
        self.assertEqual([finding["rule"] for finding in self.findings()], ["unsafe-formula"])

    def test_cells_of_a_large_table_are_proved_as_closely_as_they_need(self):
        cells = {0: "if r.p > 0 then r.q else 1", 1: "if r.p < 2 then r.p * 2000000000 + 1 else 1"}
        rows = [{"p": p, "q": p or None, "f": cells.get(p, f"if r.p == {p} then r.s else 1"), "s": p} for p in range(300)]
        self.write("t.json", rows)
        header, _ = self.build("""
table t from "t.json" { p: int, q: int optional, s: int, f: formula(r: t) }
fn part(a: t, b: t, x: int 0..) = x / a.f(b)
""")
        self.assertIn("int32_t game_t_eval_f(", header)
        self.assert_results({"game_part(7, 7, 70)": 10, "game_part(7, 0, 70)": 70, "game_t_eval_f(0, 9)": 9})

    def test_nested_loops_and_calls(self):
        item = call = "x"
        for _ in range(30):
            item, call = f"[x, 1, 2][{item} % 3]", f"added({{ a: {call}, b: x }})"
        lets = "".join(f"  let l{i + 1} = [sum(l{i}) % 99991, max(l{i})]\n" for i in range(20))
        self.build(f"""
fn added(r: {{ a: 0..9999999, b: 0..9999999 }}) = r.a + r.b
fn item(x: 0..9999999) = {item}
fn call(x: 0..9999999) = {call}
fn folds(n: 0..60, x: 0..99999) = fold a = x for i in 1..n: fold b = a for j in 1..n: fold c = b for k in 1..n: c + 1
fn lets(x: 0..9999999) =
  let l0 = [x, 1]
{lets}  sum(l20)
""")
        pair = [5, 1]
        for _ in range(20):
            pair = [sum(pair) % 99991, max(pair)]
        self.assert_results({"game_item(5)": 2, "game_call(5)": 155, "game_folds(60, 1)": 216001, "game_lets(5)": sum(pair)})

    def test_the_edges_of_each_width(self):
        edges = [sign * (2**bits + step) for bits in (7, 8, 15, 16, 31, 32) for step in (-1, 0, 1) for sign in (1, -1)]
        header, _ = self.build("".join(f"fn e{i}(a: {min(edge, 0)}..{max(edge, 0)}) = -a + a / -1 + a % -1\n"
                                       f"fn same{i}(a: {min(edge, 0)}..{max(edge, 0)}) = a\n"
                                       f"fn kept{i}(a: 0..1) = [-1, {edge}][a]\n" for i, edge in enumerate(edges)) + """
fn modulo(a: int, b: -1..-1) = a % b
fn modulo_any(a: int, b: -9..-1) = a % b
fn negative(a: int ..0, b: -9..-1) = a % b
fn rest(a: int, b: -9..-1) = rem(a, b)
fn rest32(a: -2147483648..0, b: -9..-1) = rem(a, b) + quot(a, b)
fn root(a: int 0..) = sqrt(a)
""")
        results = {f"game_{name}(INT64_MIN, -1)": 0 for name in ("modulo", "modulo_any", "negative", "rest")}
        results |= {"game_rest(INT64_MIN, -9)": -8, "game_rest32(INT32_MIN, -1)": 2**31, "game_root(INT64_MAX)": 3037000499,
                    "game_root(15)": 3, "game_root(16)": 4}
        for i, edge in enumerate(edges):
            results |= {f"game_e{i}({edge})": -2 * edge, f"game_kept{i}(1)": edge, f"game_kept{i}(0)": -1}
            type_ = "int32_t" if -2**31 <= edge < 2**31 else "int64_t"
            self.assertIn(f"{type_} game_same{i}({type_} a);", header)
        self.assert_results(results)

    def test_records(self):
        header, _ = self.build("""
type actor = { attack: int 0..999, weapon: ref weapons, shield: int 0..9 optional, side: enum { left, right } }
fn hurt(a: actor, d: actor) = a.attack + (a.weapon.bonus ?? 0) - (d.shield ?? 0) + int(a.side)
fn swapped(a: actor): actor = { attack: a.shield ?? 0, weapon: a.weapon, shield: a.attack % 10, side: a.side }
fn span(w: weapons) = { low: w.item, high: 5000000000 }
fn wrapped(a: actor, b: { n: 0..9 }) = { who: a, what: b }
fn same(b: { n: 0..9 }) = b
fn stronger(n: int) = hurt({ attack: n, weapon: 3, side: left }, { attack: 0, weapon: 0, side: left })
""")
        self.assertIn("bool game_wrapped(const game_actor *a, const game_wrapped_b *b, game_wrapped_result *out);", header)
        self.assertIn("    game_actor who;\n    game_wrapped_result_what what;\n", header)
        self.assertIn("bool game_same(const game_same_b *b, game_same_result *out);", header)
        self.assertIn("bool game_span(game_weapons_id w, game_span_result *out);", header)
        self.assert_results({"game_hurt(&a, &b)": 999 + 2 - 9 + 1, "game_hurt(&b, &a)": 0, "game_hurt(NULL, &a)": 0,
                             "game_stronger(INT64_MAX)": 1001, "game_span(3, &span)": 1, "span.low + span.high": 5000000007,
                             "game_span(9, &span)": 0, "game_span(0, NULL)": 1, "game_swapped(&a, &a)": 1,
                             "a.attack * 100 + a.has_shield * 10 + a.shield": 19, "(a.weapon = 4, game_hurt(&b, &a))": 0,
                             "game_swapped(&a, &b)": 0},
                            globals_="game_actor a = {5000, 1, false, 7, GAME_ACTOR_SIDE_RIGHT}, b = {-5, 0, true, 99, 0};"
                                     "game_span_result span;")

    def test_loops(self):
        self.write("t.json", [{"up": n // 2 * 10, "mixed": n * 7 % 20, "weight": n % 3} for n in range(20)])
        _, source = self.build("""
table t from "t.json" { up: int, mixed: int, weight: int }
fn sorted(x: int) = first(for r in t if r.up > x: r.mixed) ?? -1
fn unsorted(x: int) = first(for r in t if r.mixed > x: r.up) ?? -1
fn chosen(x: int) = (pick r in t if r.up <= x: r.weight).mixed ?? -1
fn stops(n: 1..9) = first(for i in 1..n if roll(1d6) == 6: i) ?? 0
fn best(n: 1..9) = sum(highest(for i in 1..n: roll(1d6!), 2))
fn long(n: 0..1000000, x: 0..99999) = fold total = x for i in 1..n: total + i
""")
        self.assertIn("while (", self.body(source, "sorted"))
        self.assertNotIn("while (", self.body(source, "unsorted"))
        self.assert_results({"game_sorted(-1)": 0, "game_sorted(10)": 8, "game_sorted(90)": -1, "game_unsorted(14)": 20,
                             "game_chosen(&rng, -1)": -1, "game_chosen(&rng, 20)": 8, "game_stops(&rng, 9)": 2,
                             "game_best(&rng, 3)": 13, "game_long(1000000, 1)": 500000500001}, rolls=[4, 1, 6, 5, 6, 2, 3])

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
