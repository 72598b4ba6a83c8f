"""rulec eval: known figures, formulas that must stay cheap, limits, and the machine formats."""

import csv
import io
import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from support import ROOT, Case

DND = ROOT / "data/dnd5e"


def die(*faces):
    return {face: Fraction(count, len(faces)) for face, count in Counter(faces).items()}


def exploding(faces):
    """From the rule: again on the top face, at most 9 more times."""
    chances = die(*range(1, faces + 1))
    for _ in range(9):
        chances = {**die(*range(1, faces + 1)), **{faces + more: p / faces for more, p in chances.items()}}
        del chances[faces]
    return chances


def every_combination(result, *dice):
    chances = Counter()
    for rolls in product(*(each.items() for each in dice)):
        chances[result([face for face, _ in rolls])] += prod(p for _, p in rolls)
    return dict(chances)


class Odds(Case):
    def odds(self, *args):
        return json.loads(self.rulec("eval", "--format", "json", *args).stdout)

    def test_the_json_contract(self):
        self.assertEqual(self.rulec("eval", "--format", "json", "roll(1d3) > 1").stdout,
                         '{"mean":"2/3","min":0,"max":1,"outcomes":[{"value":0,"p":"1/3"},{"value":1,"p":"2/3"}]}\n')
        self.assertEqual(self.odds("9007199254740993"), {
            "mean": "9007199254740993", "min": 9007199254740993, "max": 9007199254740993,
            "outcomes": [{"value": 9007199254740993, "p": "1"}]})
        attack = self.odds("--rules", DND, "attack(5, 13, 20, normal, 1d6, 3)")
        self.assertEqual([attack["mean"], attack["min"], attack["max"], attack["outcomes"][0]],
                         ["22/5", 0, 15, {"value": 0, "p": "7/20"}])

    def test_known_means(self):
        self.assertEqual(self.odds("4d6kh3")["mean"], "15869/1296")
        self.assertEqual(f"{float(Fraction(self.odds('100d20kh50')['mean'])):.6f}", "772.108086")
        many = self.odds("1000d6")
        self.assertEqual((many["mean"], len(many["outcomes"])), ("3500", 5001))
        self.assertEqual(many["outcomes"][1], {"value": 1001, "p": str(Fraction(1000, 6**1000))})
        self.assertEqual(self.odds("roll(1d4) * 0.5")["mean"], "5/4")

    def test_loops_and_kept_dice_agree_with_every_combination(self):
        d2, d3, d4, fudge, burst = die(1, 2), die(1, 2, 3), die(1, 2, 3, 4), die(-1, 0, 1), exploding(2)
        cases = {
            "roll(2d3! + 1)": (lambda r: sum(r) + 1, [exploding(3)] * 2),
            "roll(3d2!kh2)": (lambda r: sum(sorted(r)[1:]), [burst] * 3),
            "roll(3d2!dh1 - 2)": (lambda r: sum(sorted(r)[:2]) - 2, [burst] * 3),
            "roll(4dF)": (sum, [fudge] * 4),
            "roll(4dFdl1 + 1)": (lambda r: sum(sorted(r)[1:]) + 1, [fudge] * 4),
            "sum(highest(for i in 1..4: roll(1..i), 2))": (lambda r: sum(sorted(r)[2:]), [die(1), d2, d3, d4]),
            "sum(lowest([roll(1d2!), roll(1d4) * 3, roll(dF), 2, roll(1d4) * 3], 3))":
                (lambda r: sum(sorted([r[0], r[1] * 3, r[2], 2, r[3] * 3])[:3]), [burst, d4, fudge, d4]),
            "sum(highest(for i in 1..3 if roll(1d2) == 1: roll(1d3) - 4, 2))":
                (lambda r: sum(sorted((x - 4 for x, kept in zip(r, r[3:]) if kept == 1), reverse=True)[:2]), [d3] * 3 + [d2] * 3),
            "sum(lowest(for i in 1..3 if roll(1d2) == 1: roll(1d3), 2))":
                (lambda r: sum(sorted(x for x, kept in zip(r, r[3:]) if kept == 1)[:2]), [d3] * 3 + [d2] * 3),
            "sum(highest(for i in 1..roll(1d3): roll(1d4), roll(1d4) - 1))":
                (lambda r: sum(sorted(r[2:2 + r[0]], reverse=True)[:r[1] - 1]), [d3] + [d4] * 4),
            "sum(highest([roll(1d2) * 9000000000, roll(1d3), 2], 2))":
                (lambda r: r[0] * 9000000000 + max(r[1], 2), [d2, d3]),
            "highest(for i in 1..4: roll(1d4), 3)[2]": (lambda r: sorted(r)[1], [d4] * 4),
            "fold x = roll(1d2) for i in 1..3 if x < 6: x * roll(1d3)":
                (lambda r: next((prod(r[:n]) for n in (1, 2, 3) if prod(r[:n]) >= 6), prod(r)), [d2] + [d3] * 3),
            "first(for i in 1..3 if roll(1d3) == 3: i * 10 + roll(1d2)) ?? 0":
                (lambda r: next((10 * i + r[3] for i in (1, 2, 3) if r[i - 1] == 3), 0), [d3] * 3 + [d2]),
            "let low = roll(1d4); (pick n in 1..3 if n >= low: n - 1) ?? 0":
                (lambda r: [r[1], r[1], 3, 0][r[0] - 1], [d4, die(2, 3, 3)]),
        }
        for result, (text, (rule, dice)) in zip(self.odds(*cases)["results"], cases.items(), strict=True):
            self.assertEqual({each["value"]: Fraction(each["p"]) for each in result["outcomes"]},
                             every_combination(rule, *dice), text)

    def test_roll_and_keep_is_within_the_limits(self):
        listed, written = self.odds("sum(highest(for i in 1..10: roll(1d10!), 5))", "10d10!kh5")["results"]
        self.assertEqual(listed["outcomes"], written["outcomes"])
        self.assertEqual(listed["outcomes"][0], {"value": 5, "p": f"1/{10**10}"})
        # The five highest and the five lowest make the whole.
        whole = 10 * sum(face * p for face, p in exploding(10).items())
        self.assertEqual(Fraction(listed["mean"]) + Fraction(self.odds("10d10!kl5")["mean"]), whole)

    def test_the_deviation_has_the_values_scale(self):
        rows = csv.DictReader(io.StringIO(self.rulec("eval", "--format", "csv", "roll(1d4)", "roll(1d4) * 0.5", "roll(1d4) * 0.01").stdout))
        self.assertEqual([row["deviation"] for row in rows], ["1.11803398875", "0.559016994375", "0.011180339887"])

    def test_a_range_reaches_both_its_ends(self):
        results = self.odds("chance(roll(1..100000) == 100000)", "chance(roll(1..100000) == 1)", "chance(roll(1..100000) > 100000)")
        self.assertEqual([result["mean"] for result in results["results"]], ["1/100000", "1/100000", "0"])

    def test_a_record_shows_its_fields(self):
        self.assertEqual(self.odds("{ a: 1, b: { c: 0.5 } }")["outcomes"], [{"value": {"a": 1, "b": {"c": 0.5}}, "p": "1"}])

    def test_csv_never_starts_a_formula(self):
        self.write("game.rules", 'table foes from "foes.json" { key name: text }')
        starts = ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "\r=1"]
        self.write("foes.json", [{"name": name} for name in starts])
        rows = list(csv.reader(io.StringIO(self.rulec("eval", "--over", "foe=foes", "foe", "--format", "csv").stdout)))
        self.assertEqual([row[0] for row in rows[1:5]], ["'" + name for name in starts[:4]])
        self.assertEqual([cell for row in rows[1:] for cell in row if cell.lstrip().startswith(tuple("=+-@"))], [])

    def test_work_follows_the_values_that_matter(self):
        """Each has over 10^14 combinations, so none could pass the limit on steps by trying them."""
        names = [f"d{letter}" for letter in "abcdefghijkl"]
        lets, total = "".join(f"let {name} = roll(1d20); " for name in names), " + ".join(names)
        crits = " + ".join(f"int({name} == 20)" for name in reversed(names))
        self.write("game.rules", f"fn total({', '.join(f'{name}: 1..10' for name in names)}) = {total}")
        chain = "".join(f"let h{i + 1} = if h{i} > 0 then h{i} + roll(1d3) - 2 else 0; " for i in range(60))
        duel = "".join(f"let a{i + 1} = max(0, a{i} - (if b{i} > 0 then roll(1d4) else 0)); "
                       f"let b{i + 1} = max(0, b{i} - (if a{i} > 0 then roll(1d4) else 0)); " for i in range(20))
        means = {
            lets + total: 126,
            lets + f"{total} + 100 * ({crits})": 186,
            lets + f"{total} + {crits}": Fraction(633, 5),
            lets + f"if da > 10 then {total} else 0": Fraction(131, 2),
            lets + f"max({', '.join(names)}) - min({', '.join(names)})":
                19 - 2 * sum(Fraction(n, 20)**12 for n in range(20)),
            f"total({', '.join(['roll(1d20)'] * 12)})": 93,
            lets + f"total({', '.join(names)})": 93,
            lets + f"sum([{', '.join(names)}]) - max([{', '.join(names)}, 20])": 106,
            "sum(for i in 1..20: roll(1d20))": 210,
            "let pool = (for i in 1..30: roll(1d3)); sum(pool) - len(for die in pool if die == 3: die)": 50,
            "len(for i in 1..40 if roll(1d20) > 15: i)": 10,
            "let h0 = 5; " + chain + "h60": 5,
            "let a0 = 20; let b0 = 20; " + duel + "a20 - b20": 0,
            "int(roll(600d6) > roll(600d6)) - int(roll(600d6) < roll(600d6))": 0,
            "roll(300d6) - roll(300d8)": -300,
        }
        for text, mean in means.items():
            self.assertEqual(self.rulec("eval", f"mean({text}) == {mean}").stdout, "true\n", text)

    def test_too_much_is_refused_with_the_limit(self):
        squares = "".join(f"let x{i + 1} = x{i} * x{i}; " for i in range(20))
        for args, words in [
            (["1000d1000"], "MiB, and the limit is 64"),
            (["roll(0..4000000000)"], "4000000001 outcomes matter here, and the limit is 1000000"),
            (["roll(1..100000) * roll(1..100000)"], "steps, and the limit is 50000000"),
            (["sum(for i in 1..9000000000000000000: roll(1d6))"], "steps, and the limit is 50000000"),
            (["let x0 = mean(1d6); " + squares + "x20"], "bits, and the limit is 262144"),
            (["a + b", "--over", "a=1..1000", "--over", "b=1..1000"], "1000000 answers, and the limit is 100000"),
        ]:
            done = self.rulec("eval", *args, status=1)
            self.assertIn("limit-exceeded", done.stderr)
            self.assertIn(words, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_sweeps_agree_across_formats(self):
        args = ["--rules", DND, "--over", "ac=13..15", "--over", "mode=roll_mode",
                "attack(5, ac, 20, mode, 1d6, 3)", "attack(5, ac, 18, mode, 1d6, 3)"]
        results = self.odds(*args)["results"]
        self.assertEqual((results[3]["over"], results[3]["mean"]), ({"ac": 13, "mode": "advantage"}, "267/40"))
        rows = list(csv.DictReader(io.StringIO(self.rulec("eval", "--format", "csv", *args).stdout)))
        self.assertEqual(len(rows), 18)
        self.assertEqual([(row["ac"], row["mode"], row["expression"], row["mean_fraction"]) for row in rows],
                         [(str(r["over"]["ac"]), r["over"]["mode"], r["expression"], r["mean"]) for r in results])

    def test_authors_text_stays_text(self):
        self.write("game.rules", 'table foes from "foes.json" { key name: text, ac: int }')
        self.write("foes.json", [{"name": '=1+1,"x"', "ac": 3}, {"name": "a\u202eb", "ac": 4}])
        args = ["eval", "--over", "foe=foes", "foe.ac"]
        rows = list(csv.reader(io.StringIO(self.rulec(*args, "--format", "csv").stdout)))
        self.assertEqual(rows[1][:3], ['\'=1+1,"x"', "foe.ac", "3"])
        self.assertNotIn("\u202e", self.rulec(*args).stdout)
        self.assertEqual(self.odds(*args[1:])["results"][1]["over"], {"foe": "a\u202eb"})

    def test_a_balance_rule_says_by_how_much(self):
        self.copy(DND)
        path = self.folder / "5e-SRD-Equipment.json"
        rows = json.loads(path.read_text(encoding="utf-8"))
        weapon = next(row for row in rows if row.get("weapon_category") == "Simple")
        weapon["damage"]["damage_dice"] = "3d6"
        self.write(path.name, rows)
        self.assertEqual([finding["message"] for finding in self.findings()],
                         [f"{weapon['name']} averages 159/20 (7.95) against armour class 15, "
                          "which is 39/20 (1.95) over the limit of 6"])

    def test_checks_on_many_threads_agree(self):
        self.write("game.rules", 'table spells from "spells.json" {\n  key id: int, damage: dice\n'
                                 '  check strong: mean(max(roll(damage), roll(damage))) < 30\n}')
        self.write("spells.json", [{"id": i, "damage": f"{i % 9 + 1}d6"} for i in range(2700)])
        alone = self.findings("--jobs", "1")
        self.assertEqual(len(alone), 600)
        self.assertEqual(self.findings("--jobs", "4"), alone)
