"""Random small formulas: `rulec eval` against following every sequence of rolls to its end."""

import itertools
import json
import operator
import random
from collections import Counter
from fractions import Fraction

from support import Case

RULES = """
table loot from "loot.json" { key id: int, worth: int optional }
fn twice(x: -3..4) = x + x * roll(0..1)
fn gap(a: 0..5, b: -9..9) = if a > b then a - b else b
"""
LOOT = {1: 7, 2: None, 3: -2}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "&": operator.and_}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq,
               "!=": operator.ne}
MOST_PATHS = 600


class TooManyPaths(Exception):
    pass


def brute_force(run, names):
    """Runs a formula once for each sequence of rolls. Nothing is merged until the end."""
    chances, script = Counter(), []
    for _ in range(MOST_PATHS):
        used = 0

        def roll(low, high):
            nonlocal used
            if used == len(script):
                script.append([0, high - low + 1])
            used += 1
            return low + script[used - 1][0]

        value, ways = int(run(roll, names)), 1
        for _, faces in script:
            ways *= faces
        chances[value] += Fraction(1, ways)
        while script and script[-1][0] == script[-1][1] - 1:
            script.pop()
        if not script:
            return chances
        script[-1][0] += 1
    raise TooManyPaths


def clamp(value, low, high):
    return max(low, min(value, high))


def gap(a, b):
    a, b = clamp(a, 0, 5), clamp(b, -9, 9)
    return a - b if a > b else b


class Maker:
    """Each method gives a formula's text, and a function of (roll, names) that runs it."""

    def __init__(self, seed):
        self.random, self.counter = random.Random(seed), itertools.count()

    def leaf(self, scope):
        pick = self.random.random()
        if scope and pick < 0.7:
            name = self.random.choice(scope)
            return name, lambda roll, names: names[name]
        if pick > 0.9:
            number = self.random.randint(0, 5)
            return str(number), lambda roll, names: number
        count, faces = self.random.choice([1, 1, 2, 3]), self.random.randint(2, 3)
        keep, highest = self.random.randint(1, count), self.random.random() < 0.5
        return (f"roll({count}d{faces}k{'h' if highest else 'l'}{keep})",
                lambda roll, names: sum(sorted((roll(1, faces) for _ in range(count)), reverse=highest)[:keep]))

    def condition(self, depth, scope):
        if depth > 0 and self.random.random() < 0.3:
            (a, left), (b, right) = self.condition(depth - 1, scope), self.condition(depth - 1, scope)
            if self.random.random() < 0.5:
                return f"({a} and {b})", lambda *at: left(*at) and right(*at)
            return f"({a} or not {b})", lambda *at: left(*at) or not right(*at)
        (a, left), (b, right) = self.number(depth - 1, scope), self.number(depth - 1, scope)
        sign, compare = self.random.choice(list(COMPARISONS.items()))
        return f"({a} {sign} {b})", lambda *at: compare(left(*at), right(*at))

    def number(self, depth, scope):
        if depth <= 0:
            return self.leaf(scope)
        forms = [self.let, self.let, self.arithmetic, self.arithmetic, self.arithmetic, self.choice, self.extreme,
                 self.call, self.loop, self.look_up, self.guarded, self.ranged, self.average, self.pool]
        return self.random.choice(forms)(depth - 1, scope)

    def let(self, depth, scope, more=0):
        name = f"v{next(self.counter)}"
        a, value = self.number(self.random.randint(0, min(depth, 1)), scope)
        b, body = self.let(depth, [*scope, name], more - 1) if more else self.number(depth, [*scope, name])
        return f"(let {name} = {a}; {b})", lambda roll, names: body(roll, {**names, name: value(roll, names)})

    def arithmetic(self, depth, scope):
        (a, left), (b, right) = self.number(depth, scope), self.number(depth, scope)
        sign = self.random.choice("+++--*&")
        return f"({a} {sign} {b})", lambda *at: OPERATORS[sign](left(*at), right(*at))

    def choice(self, depth, scope):
        (c, test), (a, yes), (b, no) = self.condition(depth, scope), *(self.number(depth, scope) for _ in "ab")
        return f"(if {c} then {a} else {b})", lambda *at: yes(*at) if test(*at) else no(*at)

    def extreme(self, depth, scope):
        texts, parts = zip(*(self.number(depth - 1, scope) for _ in range(self.random.randint(2, 4))))
        form, reduce = self.random.choice([("min({})", min), ("max({})", max), ("sum([{}])", sum), ("min([{}])", min)])
        return form.format(", ".join(texts)), lambda *at: reduce([part(*at) for part in parts])

    def call(self, depth, scope):
        (a, left), (b, right) = self.number(depth, scope), self.number(depth, scope)
        if self.random.random() < 0.5:
            return f"twice({a})", lambda roll, names: clamp(left(roll, names), -3, 4) * (1 + roll(0, 1))
        return f"gap({a}, {b})", lambda *at: gap(left(*at), right(*at))

    def loop(self, depth, scope):
        name = f"v{next(self.counter)}"
        (n, turns), (c, test) = self.leaf(scope), self.condition(0, [*scope, name])
        b, body = self.number(depth - 1, [*scope, name])
        reduce = self.random.choice([sum, len])

        def run(roll, names):
            inner = [{**names, name: i} for i in range(1, turns(roll, names) % 3 + 1)]
            return reduce([body(roll, each) for each in inner if test(roll, each)])
        return f"{reduce.__name__}(for {name} in 1..({n} % 3) if {c}: {b})", run

    def pool(self, depth, scope):
        name, item = f"v{next(self.counter)}", f"v{next(self.counter)}"
        (a, first), (b, second) = self.leaf(scope), self.leaf(scope)
        use, read = self.random.choice([
            (f"sum({name}) - min({name})", lambda dice: sum(dice) - min(dice)),
            (f"sum({name}) + {name}[0]", lambda dice: sum(dice) + dice[0]),
            (f"(for {item} in {name}: {item} * 2)[1] + max({name})", lambda dice: dice[1] * 2 + max(dice)),
            (f"len(for {item} in {name} if {item} == max({name}): 1)", lambda dice: dice.count(max(dice))),
        ])
        return (f"(let {name} = [roll(1d3), {a}, {b}]; {use})",
                lambda roll, names: read([roll(1, 3), first(roll, names), second(roll, names)]))

    def look_up(self, depth, scope):
        (a, key), (b, otherwise) = self.number(depth, scope), self.leaf(scope)
        return f"(loot[{a}].worth ?? {b})", lambda *at: LOOT.get(key(*at)) or otherwise(*at)

    def guarded(self, depth, scope):
        (a, above), (b, below) = self.number(depth, scope), self.leaf(scope)
        name = f"v{next(self.counter)}"
        return (f"(let {name} = {b} - 2; if {name} == 0 then 0 else {a} + 7 / {name})",
                lambda *at: above(*at) + 7 // divisor if (divisor := below(*at) - 2) else 0)

    def ranged(self, depth, scope):
        a, high = self.number(depth, scope)
        return f"roll(0..({a} % 4))", lambda roll, names: roll(0, high(roll, names) % 4)

    def average(self, depth, scope):
        a, inner = self.number(min(depth, 1), scope)
        return (f"floor(3 * mean({a} + roll(0..1)))",
                lambda roll, names: (3 * sum(value * p for value, p in brute_force(inner, names).items())
                                     + Fraction(3, 2)).__floor__())


class RandomFormulas(Case):
    def distributions(self, *expressions):
        results = json.loads(self.rulec("eval", "--format", "json", *expressions).stdout)["results"]
        return [{outcome["value"]: Fraction(outcome["p"]) for outcome in result["outcomes"]} for result in results]

    def write_game(self):
        self.write("game.rules", RULES)
        self.write("loot.json", [{"id": key, "worth": worth} for key, worth in LOOT.items()])

    def test_formulas_match_brute_force(self):
        self.write_game()
        expected = {}
        for seed in range(400):
            text, run = Maker(seed).let(2 + seed % 2, [], more=seed % 4)
            try:
                expected[text] = brute_force(run, {})
            except TooManyPaths:
                continue
        self.assertGreater(sum(len(chances) > 2 for chances in expected.values()), 150)
        for (text, chances), found in zip(expected.items(), self.distributions(*expected), strict=True):
            self.assertEqual(found, chances, text)

    def test_every_small_pool_matches_brute_force(self):
        expected = {}
        for count, faces in itertools.product(range(1, 6), (1, 2, 3, 6)):
            rolls = [sorted(dice) for dice in itertools.product(range(1, faces + 1), repeat=count)]
            for keep, end in itertools.product(range(1, count + 1), "hl"):
                sums = Counter(sum(dice[-keep:] if end == "h" else dice[:keep]) - 2 for dice in rolls)
                expected[f"{count}d{faces}k{end}{keep}-2"] = {sum_: Fraction(n, len(rolls)) for sum_, n in sums.items()}
        self.assertEqual(dict(zip(expected, self.distributions(*expected))), expected)

    def test_shortcuts_on_wide_distributions_match_every_pair(self):
        left, right = "(roll(9d20) / 3 * 2)", "(if roll(1d3) == 1 then 7 else roll(30d6kh14))"
        self.write_game()
        a, b = self.distributions(left, right)
        forms = {**{f"{left} {sign} {right}": run for sign, run in {**OPERATORS, **COMPARISONS}.items()},
                 f"min({left}, {right})": min, f"max({left}, {right})": max,
                 f"gap({left} - 60, {right} - 70)": lambda x, y: gap(x - 60, y - 70)}
        pairs = [(x, y, p * q) for x, p in a.items() for y, q in b.items()]
        for (text, run), found in zip(forms.items(), self.distributions(*forms)):
            expected = Counter()
            for x, y, p in pairs:
                expected[int(run(x, y))] += p
            self.assertEqual(found, expected, text)
