"""Random games for the property test of the formula compiler. Many of their formulas are unsafe, on purpose."""

import random

DECLARATIONS = """\
enum kind { red, green, blue, grey }
const primes = [2, 3, 5, 7, -11]
table things from "things.json" {
  key code: int -1000..100000
  name: text
  power: int -100..250
  big: int
  weight: decimal -9.9..99.9
  kind: kind
  sharp: bool
  bonus: int -5..70000 optional
  damage: dice
  extra: dice optional
  next: ref things optional
  rank: ref ranks
  effect: { turns: int 0..9, chance: int 0..100 optional } optional
  page: int or text
  tags: list of int 0..9
  secret: int -3..3 omit
  hurt: formula(a: -20..20, b: 0..1000) rolls optional
}
table ranks from "ranks.json" {
  key level: int 1..9
  place: int 0.. dense
  pay: int 0..4000000000
}
fn longest(word: text, least: 0..9) = max(len(word), least)
"""

EDGES = [127, 128, 255, 256, 32767, 32768, 65535, 65536, 2**31 - 1, 2**31, 2**32]
RANGES = ["0..1", "0..9", "1..6", "-5..5", "-9..-1", "0..70", "0..255", "-300..300", "7..7", "0..32767", "-32768..32767",
          "1..65535", "-2147483648..2147483647", "-2147483648..0", "0..4000000000", "-5000000000..5000000000", "int"]
DECIMALS = ["decimal 0.0..9.9", "decimal -2.50..2.50", "decimal 0.001..400.000", "decimal -0.3..0.3"]
DICE = ["1d6", "2d4", "1d20", "2d20kh1", "3d6kl1", "4d6kh3", "5d2", "(1d8+3)", "(2d6-7)"]
PARAMETER_TYPES = {"int": RANGES, "dec": DECIMALS, "bool": ["bool"], "row": ["things"], "enum": ["kind"], "dice": ["dice"]}
NAMES = ["a", "b", "c", "rng", "out", "int32_t", "part", "die", "a_in", "NULL", "class"]


class Maker:
    """Writes expressions from templates, in which {KIND} stands for another expression of that kind."""

    TEMPLATES = {
        "int": ["({int} + {int})", "({int} - {int})", "({int} * {int})"] * 3 + [
            "({int} / {int})", "({int} % {int})", "({int} / {small})", "({int} % {small})", "({int} / max(1, {int}))",
            "({int} * {small} / {small})", "floor({int} * 1.5)", "(abs({int}) * u16({int}) / {small} + u8({int}))",
            "({int} % min(-1, {int}))", "({int} << {count})", "({int} >> {count})", "({int} & {int})", "({int} | {int})",
            "({int} ^ {int})", "(-{int})", "abs({int})", "min({int}, {int})", "max({int}, {int}, {int})",
            "clamp({int}, {int}, {int})", "u8({int})", "u16({int})", "floor({dec})", "floor({dec} / {small})",
            "floor({int} / {dec})", "int({bool})", "int({enum})",
            "{guarded}", "{guarded}", "{guarded}", "({maybe} ?? {int})", "({maybe} ?? {int})", "{row}.power", "{row}.big",
            "{row}.rank.pay", "{row}.secret", "len({row}.name)", "sum({row}.tags)", "{dice}.count", "{dice}.faces",
            "{dice}.modifier", "min({dice})", "max({dice})", "longest({row}.name, {int} % 4)", "primes[{int} % 5]",
            "(let pair = [{int} % 3, 6 / ({int} % 7)]; pair[{int} % 2])", "((let e = {row}.effect; e.turns) ?? 1)",
            "sum(for n in 1..({int} % 5): n * n)", "{rolled}", "{rolled}", "{rolled}"],
        "rolled": ["roll({dice})", "roll(0..9)", "roll((-3)..abs({int}) % 50)", "roll(({int})..({int}))",
                   "({row}.hurt({int}, {int}) ?? 0)", "(roll({row}.extra) ?? {int})"],
        "count": ["3", "15", "31", "({int} % 9)", "clamp({int}, 0, 62)", "({int} & 31)", "{int}"],
        "maybe": ["{row}.bonus", "{row}.next.power", "{row}.effect.turns", "{row}.effect.chance", "things[{int}].power",
                  "ranks[{int}].pay", "({maybe} + {int})", "({int} * {maybe})", "({maybe} ?? {maybe})", "{row}.page.int",
                  "(if {bool} then {maybe} else {int})", "{row}.tags[{int} % 4]", "min({maybe}, {maybe}, {int})",
                  "({row}.extra + {int} % 9).modifier", "things[{maybe}].bonus", "(100 / {maybe})"],
        "dec": ["({dec} + {dec})", "({dec} - {int})", "({int} * {dec})", "({dec} * {dec})", "({dec} / 8)",
                "({dec} % 0.7)", "min({dec}, {int})", "abs({dec})", "(-{dec})", "{row}.weight", "clamp({dec}, -1, 2.25)"],
        "bool": ["({int} {compare} {int})"] * 5 + [
            "({dec} {compare} {int})", "({bool} and {bool})", "({bool} or {bool})", "({bool} and {bool})", "(not {bool})",
            "({bool} == {bool})", "({int} in ({int})..({int}))", "({int} in -3..40)", "({int} in things)", "({int} in ranks)",
            "({int} in primes)", "({int} not in [0, 1, 255])", "has({maybe})", "has({row}.effect)", "{row}.sharp",
            "({row} == {row})", "({enum} {compare} {enum})", "({row}.kind != {enum})", "({row}.kind in [red, grey])", "({row}.name contains \"e\")",
            "(({maybe} > {int}) ?? {bool})", "({int} % 10 in {row}.tags)"],
        "row": ["({row}.next ?? {row})", "(things[{int}] ?? {row})"],
        "enum": ["{row}.kind"],
        "dice": ["{row}.damage", "({row}.extra ?? {dice})", "({row}.damage + {int} % 100)", "dice({int} % 20)"],
    }
    GUARDS = ["(if {x} == 0 then {int} else {int} / {x})", "(if {x} > {y} then {int} % ({x} - {y}) else {int})",
              "(if {x} in 0..20 then {int} << {x} else {int})", "(if {x} in things then things[{x}].power else {int})",
              "(if has({m}) then {m} else {int})", "(if {x} < -2 or {x} > {y} * {y} then {int} / {x} else {x})",
              "(if {x} != {y} and {bool} then {int} / ({y} - {x}) else {y})", "(if abs({x}) < 9 then {x} * {int} else {x})",
              "(if {x} + {y} {compare} {int} then {x} else {y})", "(if not ({x} {compare} {y} or {bool}) then {x} else {y})",
              "(if {x} <= {y} then {x} % 7 + {y} else {x} - {y})"]

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.scope = []
        self.callees = []
        self.codes = []
        self.in_cell = False

    def leaf(self, kind):
        pick = self.random.choice
        named = [name for name, held in self.scope if held == kind]
        if named and self.random.random() < 0.8:
            return pick(named)
        if kind == "int":
            value = pick([pick(EDGES) * pick([1, -1])] + [self.random.randint(-4, 12)] * 5)
            return f"({value})" if value < 0 else str(value)
        if kind == "maybe":
            return self.leaf("row") + pick([".bonus", ".effect.chance"])
        return pick({"dec": ["0.5", "1.25", "(-0.1)", "3.0"], "bool": ["true", "false"], "count": ["0", "1", "8"],
                     "row": [f"things[{code}]" for code in self.codes], "dice": DICE, "rolled": ["roll(1d4)"],
                     "enum": [f"things[{code}].kind" for code in self.codes]}[kind])

    def fill(self, template, depth, **fixed):
        maker = self

        class Parts(dict):
            def __missing__(self, kind):
                return maker.make(kind, depth - 1)

        return template.format_map(Parts(fixed))

    def make(self, kind, depth):
        pick, chance = self.random.choice, self.random.random()
        if kind == "compare":
            return pick(["<", "<=", ">", ">=", "==", "!="])
        if kind == "small":
            return pick(["2", "3", "8", "10", "(-1)", "(-4)", "40000"])
        if kind == "guarded":
            return self.fill(pick(self.GUARDS), depth + 1, x=self.make("int", depth - 1), y=self.make("int", depth - 2),
                             m=self.make("maybe", depth))
        if depth <= 0 or chance < (0.6 if kind in ("row", "dice") else 0.12):
            return self.leaf(kind)
        if kind in PARAMETER_TYPES or kind == "maybe":
            if chance > 0.93:
                return self.fill("(if {bool} then {KIND} else {KIND})".replace("KIND", kind), depth)
            if chance > 0.86:
                return self.let(kind, depth)
            callees = [callee for callee in self.callees if callee[2] == kind]
            if chance > 0.80 and callees:
                name, kinds, _ = pick(callees)
                return f"{name}({', '.join(self.make('int' if each == 'dec' else each, depth - 1) for each in kinds)})"
        template = pick(self.TEMPLATES[kind])
        return self.leaf(kind) if self.in_cell and ".hurt" in template else self.fill(template, depth)

    def let(self, kind, depth):
        name, held = f"v{len(self.scope)}", self.random.choice(["int", "int", "bool", "maybe", "row", "dec", "dice"])
        value = self.make(held, depth - 1)
        self.scope.append((name, held))
        body = self.make(kind, depth - 1)
        self.scope.pop()
        return f"(let {name} = {value}; {body})"

    def function(self, name):
        """Returns its declaration, and its name with the kinds of its parameters and result."""
        pick = self.random.choice
        kinds = [pick(["int"] * 6 + ["row"] * 2 + list(PARAMETER_TYPES)) for _ in range(self.random.randint(1, 4))]
        self.scope = list(zip(self.random.sample(NAMES, len(kinds)), kinds))
        result = pick(["int"] * 12 + list(PARAMETER_TYPES))
        params = ", ".join(f"{param}: {pick(PARAMETER_TYPES[kind])}" for param, kind in self.scope)
        return f"fn {name}({params}) = {self.make(result, self.random.randint(2, 5))}", (name, kinds, result)

    def tables(self):
        pick, number = self.random.choice, self.random.randint
        self.codes = [0, 1, 3, 4, 7, -2, pick([9, 70000])]
        self.random.shuffle(self.codes)
        self.scope, self.in_cell = [("a", "int"), ("b", "int")], True

        def sometimes(value):
            return value if self.random.random() < 0.6 else None

        things = [{"code": code, "name": pick(["axe", "bow", "épée", "halberd"]), "power": pick([0, number(-100, 250)]),
                   "big": pick(EDGES + [2**62]) * pick([1, -1]), "weight": number(-99, 999) / 10,
                   "kind": pick(["red", "green", "blue"]), "sharp": pick([True, False]),
                   "bonus": sometimes(pick([-5, 0, 3, 70000])), "damage": pick(DICE).strip("()"),
                   "extra": sometimes(pick(DICE).strip("()")), "next": sometimes(pick(self.codes)), "rank": number(2, 5),
                   "effect": sometimes({"turns": number(0, 9), "chance": sometimes(number(0, 100))}),
                   "page": pick([12, 0, "cover"]), "tags": [number(0, 9) for _ in range(number(0, 4))],
                   "secret": number(-3, 3), "hurt": sometimes(pick(["a + b", self.make("int", 2)]))} for code in self.codes]
        self.in_cell = False
        return things, [{"level": level, "place": place, "pay": pick([0, 10, 4000000000])} 
                        for level, place in zip(range(2, 6), pick([(0, 1, 2, 3), (2, 0, 3, 1)]))]
