"""Random tables of random types: every value must read back through the accessors. SEEDS=N tries more of them."""

import os
import random

from test_generated import Generated, literal

TEXTS = ["", "a", "é7", "??!", "*/", 'say "hi"\\', "two\nlines"]
ENDS = [-2**63 + 1, -2**31 - 1, -2**31, -32769, -129, -128, -1, 0, 1, 127, 255, 256, 65536, 2**31, 2**32, 2**63 - 1]
DICE = {"3": (0, 3), "d20": (1, 0), "2d4-3": (2, -3)}


class Shapes:
    """A shape is its text in the rules, and a function that makes a value and notes what C must say of it."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.claims = []

    def scalar(self):
        rng = self.rng
        low, high = sorted(rng.sample(ENDS, 2))
        text, values, claim = rng.choice([
            (f"int {low}..{high}", [low, high, (low + high) // 2], lambda get, v: f"{get} == {v}"),
            ("decimal -9.99..9.99", [-9.99, 0, 1.5], lambda get, v: f"{get} == {round(v * 100)}"),
            ("bool", [True, False], lambda get, v: f"{get} == {str(v).lower()}"),
            ("text", TEXTS, lambda get, v: f"!strcmp({get}, {literal(v)})"),
            ("enum { a, b, c }", "abc", lambda get, v: f"{get} == {'abc'.index(v)}"),
            ("ref keys", "xy", lambda get, v: f"{get} == GAME_KEYS_{v.upper()}"),
            ("dice", list(DICE), lambda get, v: f"{get}->count == {DICE[v][0]} && {get}->modifier == {DICE[v][1]}"),
        ])
        values = rng.sample(values, rng.randint(1, len(values)))

        def make(table, path, at, _):
            value = rng.choice(values)
            self.claims.append(claim(f"game_{table}_get{path}({at})", value))
            return value
        return text, make

    def list(self, depth):
        text, make_item = self.any(depth)
        most = self.rng.choice([0, 2, 3])

        def make(table, path, at, nested):
            count = self.rng.randint(0, most)
            self.claims.append(f"game_{table}_len{path}{'_item' * nested}({at}) == {count}")
            return [make_item(table, path, f"{at}, {i}", nested + 1) for i in range(count)]
        return f"list of ({text})", make

    def record(self, depth):
        fields = [(f"f{n}", *self.any(depth), self.rng.choice([1, 1, 0.5, 0])) for n in range(self.rng.randint(0, 4))]

        def make(table, path, at, _):
            value = {}
            for name, _, make_field, chance in fields:
                if self.rng.random() < chance:
                    value[name] = make_field(table, f"{path}_{name}", at, 0)
                if chance < 1:
                    self.claims.append(f"{'' if name in value else '!'}game_{table}_has{path}_{name}({at})")
            return value
        items = [f"{name}: {text}{' optional' * (chance < 1)}" for name, text, _, chance in fields]
        return f"{{ {', '.join([*items, '...'])} }}", make

    def any(self, depth):
        pick = self.rng.choice([None, None, self.list, self.record]) if depth else None
        return pick(depth - 1) if pick else self.scalar()


class RandomTables(Generated):
    def test_values_read_back(self):
        for seed in range(int(os.environ.get("SEEDS", 1))):
            with self.subTest(seed=seed):
                shapes = Shapes(seed)
                rules, tables = ['table keys from "keys.json" { key name: text }'], {"keys": [{"name": "x"}, {"name": "y"}]}
                for n, count in enumerate([0, 0, 1, 1, 2, 3, 3, 12]):
                    text, make = shapes.record(4)
                    rules.append(f'table t{n} from "t{n}.json" {text}')
                    tables[f"t{n}"] = [make(f"t{n}", "", str(id), 0) for id in range(count)]
                self.build("\n".join(rules), **tables)
                self.holds_everywhere("\n".join(f"IS({claim});" for claim in shapes.claims))
