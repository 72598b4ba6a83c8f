"""Random games for the property test of the formula compiler. Many of their formulas are unsafe, on purpose."""

import random

DECLARATIONS = """\
enum kind { red, green, blue, grey }
enum mark { keen = 4, heavy = 1, cursed = 31, holy = 9 }
const primes = [2, 3, 5, 7, -11]
const squares = [0, 1, 4, 9, 16, 25, 36, 49, 49, 81]
const tiers = [{ lo: 1, hi: 3 }, { lo: 2, hi: 9 }, { lo: -4, hi: -4 }]
const strongest = max(things.power)
type pair = { low: int -50..50, high: int 0..100000 }
type actor = { hp: int 0..999, big: int, speed: decimal 0.0..9.9, alert: bool, item: ref things, mark: mark,
  marks: flags of mark, hit: dice, spare: int 1..70000 optional, span: pair }
table things from "things.json" {
  key code: int -1000..100000
  name: text
  power: int -100..250
  big: int
  weight: decimal -9.9..99.9
  kind: kind
  mark: mark
  marks: flags of mark
  sharp: bool
  bonus: int -5..70000 optional
  damage: dice
  extra: dice optional
  next: ref things optional
  rank: ref ranks
  effect: { turns: int 0..9, chance: int 0..100 optional } optional
  span: pair
  page: int or text
  tags: list of int 0..9
  spares: list of int optional
  drops: list of { item: ref things, lo: int 0..9, hi: int 0..99, odds: int 0..50 optional, cost: formula(n: 0..9),
    note: text, grid: list of list of int 0..9 }
  prices: map kind to int 0..999
  secret: int -3..3 omit
  hurt: formula(a: -20..20, b: 0..1000) rolls optional
}
table ranks from "ranks.json" {
  key level: int 1..9
  place: int 0.. dense
  pay: int 0..4000000000
}
table steps from "steps.json" { up: int, down: int, bonus: int 0..9 optional }
table grid from "grid.json" { thing: ref things, level: int -5..100000, gain: int 0..99, key thing, level }
fn longest(word: text, least: 0..9) = max(len(word), least)
fn nth(word: text, n: int) = things[n].power + len(word)
"""

EDGES = [127, 128, 255, 256, 32767, 32768, 65535, 65536, 2**31 - 1, 2**31, 2**32]
RANGES = ["0..1", "0..9", "1..6", "-5..5", "-9..-1", "0..70", "0..255", "-300..300", "7..7", "0..32767", "-32768..32767",
          "1..65535", "-2147483648..2147483647", "-2147483648..0", "0..4000000000", "-5000000000..5000000000", "int"]
DECIMALS = ["decimal 0.0..9.9", "decimal -2.50..2.50", "decimal 0.001..400.000", "decimal -0.3..0.3"]
DICE = ["1d6", "2d4", "1d20", "2d20kh1", "3d6kl1", "4d6kh3", "5d2", "(1d8+3)", "(2d6-7)", "(1d2!)", "(2dF)", "(d%)",
        "3d3dl1", "(3d4!kh2)"]
MARKS = ["keen", "heavy", "cursed", "holy"]
PARAMETER_TYPES = {"int": RANGES, "dec": DECIMALS, "bool": ["bool"], "row": ["things"], "enum": ["kind"], "dice": ["dice"],
                   "mark": ["mark"], "flags": ["flags of mark"], "pair": ["pair"], "actor": ["actor"]}
NAMES = ["a", "b", "c", "rng", "out", "int32_t", "part", "die", "a_in", "NULL", "class", "i", "total", "count"]

# In a template, {KIND} stands for another expression of that kind. After {for_KIND}, which writes `NAME in LIST`, and
# after {fold_KIND}, which writes `NAME = START`, the rest of the template may use that name; {it} is the last such.
# A `maybe` may be absent or missing, and a `few` is a small number that may roll.
TEMPLATES = {
    "int": ["({int} + {int})", "({int} - {int})", "({int} * {int})", "{guarded}", "{rolled}", "{looped}", "{looped}",
            "({maybe} ?? {int})", "{read}", "{worked_out}"] * 4 + [
        "({int} / {int})", "({int} % {int})", "({int} / {small})", "({int} % {small})", "({int} / max(1, {int}))",
        "({int} * {small} / {small})", "floor({int} * 1.5)", "(abs({int}) * u16({int}) / {small} + u8({int}))",
        "({int} % min(-1, {int}))", "({int} << {count})", "({int} >> {count})", "({int} & {int})", "({int} | {int})",
        "({int} ^ {int})", "(-{int})", "abs({int})", "min({int}, {int})", "max({int}, {int}, {int})",
        "clamp({int}, {int}, {int})", "u8({int})", "u16({int})", "floor({dec})", "floor({dec} / {small})",
        "floor({int} / {dec})", "int({bool})", "int({enum})", "int({mark})", "quot({int}, {small})", "rem({int}, {small})",
        "quot({int}, {int})", "rem({int}, min(-1, {int}))", "sqrt({int})", "sqrt(max(0, {int}))"],
    "read": ["{row}.power", "{row}.big", "{row}.rank.pay", "{dice}.count", "{dice}.faces", "{dice}.modifier", "min({dice})",
             "max({dice})", "{pair}.low", "{pair}.high", "{actor}.hp", "{actor}.big", "{actor}.span.low", "len({flags})"],
    "worked_out": [
        "{row}.secret", "len({text})", "sum({row}.tags)", "longest({text}, {int} % 4)", "primes[{int} % 5]", "strongest",
        "(let both = [{int} % 3, 6 / ({int} % 7)]; both[{int} % 2])", "((let e = {row}.effect; e.turns) ?? 1)",
        "floor(10 * mean({few} * roll(1d3)))", "floor(100 * chance(roll(1d6) > {row}.power))",
        "floor(mean(roll(1d4)) + {row}.secret)", "int(\"{{{few}}}1\")",
        "len(find({text}, /[aeiou]/))", "len(mentions(\"a {{{row}.name}}\", /a /, things.name))",
        "len(closest({text}, [\"axes\", \"bows\"]) ?? \"\")", "{row}.rank.level", "len(\"{{{row}}}\")"],
    "few": ["({int} % 5)", "clamp({int}, -1, 6)", "({int} & 3)", "roll(1d3)", "2"],
    "rolled": ["roll({dice})", "roll(0..9)", "roll(1d3)", "roll((-3)..abs({int}) % 50)", "roll(({int})..({int}))",
               "({row}.hurt({int}, {int}) ?? 0)", "(roll({row}.extra) ?? {int})", "primes[roll(0..4)]",
               "(for n in 1..3: roll(1d3))[{int} % 3]"],
    "looped": ["sum({list})", "sum({list})", "len({list})", "sum(highest({list}, {few}))",
               "len(for n in 1..3 if roll(1d2) == 1: n)",
               "(fold {fold_int} for {for_any}: {int})", "(fold {fold_int} for {for_any} if {bool}: ({carried} + {int}))",
               "(fold {fold_int} for {for_long}: ({carried} - {few} + {it}))",
               "(fold {fold_int} for {for_long}: min({small}, {carried} + {carried} / 8 + 1))",
               "(fold t = {int} for {for_long}: fold u = t for n in 1..({few}): u + n - {few})",
               "(fold {fold_int} for {for_long}: ({carried} * 31 + {it}) % 1009)", "(fold {fold_int} for {for_any}: {maybe})",
               "(let l = {list}; sum(l) - (min(l) ?? 0) + len(l))", "sum(for {for_drop}: roll({it}.lo..{it}.hi))",
               "sum(for {for_drop}: {it}.cost({int}))",
               "sum(for drop in {row}.drops if drop.note == \"rare\": roll(1d3) * len(drop.note))",
               "sum(for drop in {row}.drops: for line in drop.grid: for n in line: n * roll(1d2))",
               "sum(for t in tiers: roll(t.lo..t.hi) * {int})",
               "len(for {for_step} if {searched}: {int})",
               "(let l = {row}.tags; sum(for n in 0..len(l) - 1: l[n] * {int}))"],
    "count": ["3", "15", "31", "({int} % 9)", "clamp({int}, 0, 62)", "({int} & 31)", "{int}"],
    "maybe": ["{row}.bonus", "{row}.next.power", "{row}.effect.turns", "{row}.effect.chance", "things[{int}].power",
              "things[{few}].power", "ranks[{int}].pay", "({maybe} + {int})", "({int} * {maybe})", "({maybe} ?? {maybe})",
              "{row}.page.int", "(if {bool} then {maybe} else {int})", "{row}.tags[{int} % 4]", "{row}.tags[{int}]",
              "min({maybe}, {maybe}, {int})", "({row}.extra + {int} % 9).modifier", "things[{maybe}].bonus",
              "(100 / {maybe})", "sum({gaps})", "len({gaps})", "max({gaps})", "{gaps}[{few}]", "nth(\"a\", {few})",
              "{row}.prices[{enum}]", "{row}.drops[{int}].odds", "{actor}.spare", "grid[{row}, {int}].gain",
              "min({list})", "max({list})", "max(for {for_row}: roll(1d2))", "min(for {for_row}: roll(1d2))",
              "{list}[{int}]", "sum(for {for_spare}: {it} % 7 + {int})", "first({list})",
              "first(for {for_any} if {bool}: {maybe})", "first(for {for_int}: for {for_any} if {bool}: {int})",
              "first(for {for_step} if {searched}: {it}.bonus)", "first(for {for_step} if {searched} and {bool}: {it}.up)",
              "first(for n in squares if n {compare} {int}: n)", "(pick {for_int} if {steady_bool}: {weight})",
              "(pick {for_drop}: {it}.odds).hi", "(pick {for_step} if {steady_searched}: {weight}).up"],
    "gaps": ["[{maybe}, {few}]", "[{few}, {maybe}, {maybe}]"],
    "searched": ["{it}.up {compare} {outer_int}", "{it}.down {compare} {outer_int}", "{outer_int} {compare} {it}.up"],
    "weight": ["({steady_int} % 4)", "max(0, {steady_int} % 9 - 2)", "1"],
    "list": ["{row}.tags", "(for {for_any}: {int})", "(for {for_any} if {bool}: {int})", "(for {for_int}: {few})",
             "(for {for_any}: {maybe})", "(for {for_int}: {list})", "[{int}, {int}, {int}]", "highest({list}, {few})",
             "lowest({list}, {int})", "highest(for n in 1..3: roll(1d3), {int})", "lowest(for n in 1..3: roll(1d3), 2)",
             "things.power", "{row}.drops.lo", "things.drops.odds", "primes",
             "(if {bool} then {list} else {list})", "({row}.spares ?? {list})"],
    "text": ["{row}.name", "lower({row}.name)", "\"n{{{few}}}\"", "\"axe\"", "lower({row}.kind)"],
    "dec": ["({dec} + {dec})", "({dec} - {int})", "({int} * {dec})", "({dec} * {dec})", "({dec} / 8)", "({dec} % 0.7)",
            "min({dec}, {int})", "abs({dec})", "(-{dec})", "{row}.weight", "clamp({dec}, -1, 2.25)", "{actor}.speed",
            "sum(for {for_any}: {dec})"],
    "bool": ["({int} {compare} {int})"] * 5 + [
        "({dec} {compare} {int})", "({bool} and {bool})", "({bool} or {bool})", "({bool} and {bool})", "(not {bool})",
        "({bool} == {bool})", "({int} in ({int})..({int}))", "({int} in -3..40)", "({int} in things)", "({int} in ranks)",
        "({int} in primes)", "({int} not in [0, 1, 255])", "has({maybe})", "has({row}.effect)", "{row}.sharp",
        "({row} == {row})", "({enum} {compare} {enum})", "({row}.kind != {enum})", "({row}.kind in [red, grey])",
        "({text} contains \"e\")", "({text} matches /^[ab]/)", "({text} == {text})", "exists(\"{{{text}}}.png\")",
        "({row} in ranks)", "(({maybe} > {int}) ?? {bool})", "({int} % 10 in {row}.tags)", "({int} in {list})",
        "(let m = {maybe}; let found = {few} in [1, m]; found ?? true)", "({mark} in {flags})", "({flags} == {flags})",
        "({mark} {compare} {mark})", "any(for {for_any}: {bool})", "any(for {for_row}: roll(0..9) < {int})",
        "all(for {for_row}: roll(0..9) < {int})", "all(for {for_any} if {bool}: {bool})", "{actor}.alert"],
    "row": ["({row}.next ?? {row})", "(things[{int}] ?? {row})", "{actor}.item",
            "((pick {for_row} if {steady_bool}: {weight}) ?? {outer_row})",
            "(first(for {for_row} if {bool}: {it}) ?? {outer_row})"],
    "enum": ["{row}.kind"],
    "mark": ["{row}.mark", "{actor}.mark", "((pick {for_mark}: {weight}) ?? mark.holy)"],
    "flags": ["{row}.marks", "{actor}.marks"],
    "dice": ["{row}.damage", "({row}.extra ?? {dice})", "({row}.damage + {int} % 100)", "dice({int} % 20)", "{actor}.hit",
             "dice(\"{{{int} % 3 + 1}}d4\")",
             "(fold {fold_dice} for {for_int}: (if {bool} then {carried} else {row}.damage + 1))"],
    "pair": ["{{ low: {int}, high: {int} }}", "{{ low: {few}, high: u16({int}) }}", "{row}.span", "{actor}.span",
             "(fold s = {{ low: {few}, high: {int} }} for {for_any}: {{ low: s.high % 50, high: s.low + {few} }})",
             "(first(for {for_any} if {bool}: {{ low: {few}, high: {int} }}) ?? {{ low: 1, high: 2 }})"],
    "actor": ["made({few}, {row}, {dice}, {flags})", "made({int}, {row}, 1d4, [{mark}, {mark}])"],
    "guarded": ["(if {x} == 0 then {int} else {int} / {x})", "(if {x} > {y} then {int} % ({x} - {y}) else {int})",
                "(if {x} in 0..20 then {int} << {x} else {int})", "(if {x} in things then things[{x}].power else {int})",
                "(if has({m}) then {m} else {int})", "(if {x} < -2 or {x} > {y} * {y} then {int} / {x} else {x})",
                "(if {x} != {y} and {bool} then {int} / ({y} - {x}) else {y})", "(if abs({x}) < 9 then {x} * {int} else {x})",
                "(if {x} + {y} {compare} {int} then {x} else {y})", "(if not ({x} {compare} {y} or {bool}) then {x} else {y})",
                "(if {x} <= {y} then {x} % 7 + {y} else {x} - {y})"],
}
# What a loop can go through, by the kind of its items.
SEQUENCES = {"int": ["1..({few})", "({few})..({few})", "{list}", "{row}.tags"], "long": ["1..(u8({int}))", "0..99"],
             "row": ["things"], "step": ["steps"], "drop": ["{row}.drops", "things.drops"], "mark": ["{flags}"],
             "spare": ["{row}.spares"]}
HELPERS = """\
fn made(n: 0..999, item: things, hit: dice, marks: flags of mark): actor =
  { hp: n, big: item.big, speed: 1.5, alert: n > 2, item: item, mark: item.mark, marks: marks, hit: hit,
    spare: item.effect.turns + 1, span: item.span }
"""
# How a value of each kind becomes a whole number.
USES = {"int": "{}", "read": "{}", "worked_out": "{}", "rolled": "{}", "looped": "{}", "maybe": "({} ?? -1)", "bool": "int({})",
        "list": "sum({})", "text": "len({})", "dec": "floor({})", "row": "{}.power", "mark": "int({})", "dice": "max({})",
        "pair": "{}.high"}
FOCUSES = [(kind, template) for kind in USES for template in sorted(set(TEMPLATES[kind]))]
NOT_IN_CELLS = (".hurt", ".cost", "{fold_dice}")
ROLLS = ("roll(", "pick ", ".hurt", "{rolled}")


class Maker:
    """Writes expressions from the templates."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.scope = []
        self.callees = []
        self.codes = []
        self.decks = {}
        self.in_cell = self.steady = False

    def deal(self, kind, choices):
        """Goes through all the choices before any comes again, so that a short run meets each."""
        if not self.decks.get(kind):
            self.decks[kind] = self.random.sample(choices, len(choices))
        return self.decks[kind].pop()

    def leaf(self, kind):
        pick = self.random.choice
        named = [name for name, held in self.scope if held == kind]
        named += [name + field for name, held in self.scope for field in FIELDS.get((held, kind), [])]
        if named and self.random.random() < 0.8:
            return pick(named)
        if kind in ("int", "looped", "guarded", "read", "worked_out") or (kind == "rolled" and self.steady):
            value = pick([pick(EDGES) * pick([1, -1])] + [self.random.randint(-4, 12)] * 5)
            return f"({value})" if value < 0 else str(value)
        if kind == "maybe" and self.random.random() < 0.5:
            return pick(["things[{} % 9].power", "things[{}].bonus", "primes[{} % 7]"]).format(self.leaf("int"))
        if kind in ROW_FIELDS:
            return self.leaf("row") + pick(ROW_FIELDS[kind])
        if kind == "actor":
            return f"made(3, {self.leaf('row')}, 1d6, [keen])"
        return pick({"dec": ["0.5", "1.25", "(-0.1)", "3.0"], "bool": ["true", "false"], "count": ["0", "1", "8"],
                     "row": [f"things[{code}]" for code in self.codes], "dice": DICE, "rolled": ["roll(1d4)"]}[kind])

    def bind(self, kind):
        self.scope.append((f"v{len(self.scope)}", kind))
        return self.scope[-1][0]

    def fill(self, template, depth, **fixed):
        maker, outer, waiting = self, list(self.scope), []

        class Parts(dict):
            def __missing__(self, word):
                how, _, kind = word.partition("_")
                if how == "fold":
                    start = maker.make(kind, depth - 1)
                    self["carried"] = f"c{len(maker.scope)}_{depth}".replace("-", "_")
                    waiting.append((self["carried"], kind))
                    return f"{self['carried']} = {start}"
                if how == "for":
                    kind = maker.deal("any", ["int", "int", "row", "drop", "step", "mark"]) if kind == "any" else kind
                    sequence = maker.fill(maker.deal(word + kind, SEQUENCES[kind]), depth - 1)
                    maker.scope += waiting
                    self["it"] = maker.bind("int" if kind in ("long", "spare") else kind)
                    return f"{self['it']} in {sequence}"
                if how in ("outer", "steady"):
                    scope, steady = maker.scope, maker.steady
                    maker.scope, maker.steady = list(outer if how == "outer" else scope), steady or how == "steady"
                    text = self[kind]
                    maker.scope, maker.steady = scope, steady
                    return text
                if word == "searched":
                    return maker.deal(word, TEMPLATES[word]).format_map(self)
                return maker.make(word, depth - 1)

        text = template.format_map(Parts(fixed))
        self.scope = outer
        return text

    def make(self, kind, depth):
        pick, chance = self.random.choice, self.random.random()
        if kind == "compare":
            return self.deal(kind, ["<", "<=", ">", ">=", "==", "!="])
        if kind == "small":
            return pick(["2", "3", "8", "10", "(-1)", "(-4)", "40000"])
        if kind in ("few", "gaps", "weight", "text", "guarded", "read", "worked_out", "looped", "rolled"):
            depth += 1
        elif depth <= 0 or chance < {"row": 0.7, "dice": 0.6, "actor": 0.7, "flags": 0.5}.get(kind, 0.1):
            return self.leaf(kind)
        if kind in PARAMETER_TYPES or kind == "maybe":
            if chance > 0.94:
                return self.fill("(if {bool} then {KIND} else {KIND})".replace("KIND", kind), depth)
            if chance > 0.88:
                return self.let(kind, depth)
            callees = [callee for callee in self.callees if callee[2] == kind and not (self.steady and callee[3])]
            if chance > 0.82 and callees:
                name, kinds, *_ = pick(callees)
                return f"{name}({', '.join(self.make('int' if each == 'dec' else each, depth - 1) for each in kinds)})"
        template = self.deal(kind, TEMPLATES[kind])
        if any(word in template for word in NOT_IN_CELLS * self.in_cell + ROLLS * self.steady):
            return self.leaf("int" if kind == "few" else kind)
        if kind == "guarded":
            return self.fill(template, depth, x=self.make("int", depth - 2), y=self.make("int", depth - 3),
                             m=self.make("maybe", depth - 1))
        return self.fill(template, depth)

    def let(self, kind, depth):
        held = self.random.choice(["int", "int", "bool", "maybe", "row", "dec", "dice", "list", "pair", "actor", "flags"])
        value = self.make(held, depth - 1)
        name = self.bind(held)
        body = self.make(kind, depth - 1)
        self.scope = self.scope[:-1]
        return f"(let {name} = {value}; {body})"

    def function(self, name, is_focused):
        """Returns its declaration; then its name, the kinds of its parameters and result, and whether it may roll.

        A focused one shows off a single template on simple operands, so that it is seldom refused."""
        pick = self.random.choice
        kinds = [pick(["int"] * 8 + ["row"] * 3 + list(PARAMETER_TYPES)) for _ in range(self.random.randint(1, 4))]
        self.scope = list(zip(self.random.sample(NAMES, len(kinds)), kinds))
        result = pick(["int"] * 16 + ["bool"] + list(PARAMETER_TYPES))
        params = ", ".join(f"{param}: {pick(PARAMETER_TYPES[kind])}" for param, kind in self.scope)
        declared = f": {pick(PARAMETER_TYPES[result])}" if result != "dec" and self.random.random() < 0.1 else ""
        body = self.make(result, self.random.randint(2, 4))
        if is_focused:
            kind, template = self.deal("focus", FOCUSES)
            result, declared, body = "int", "", USES[kind].format(self.fill(template, 1))
        elif not declared and self.random.random() < 0.05:
            body, result = f"{{ whole: {body}, first: {self.scope[0][0]} }}", "other"
        rolls = any(word in body for word in ROLLS + tuple(f"{callee[0]}(" for callee in self.callees if callee[3]))
        return f"fn {name}({params}){declared} = {body}", (name, kinds, result, rolls)

    def thing(self, code):
        pick, number = self.random.choice, self.random.randint

        def sometimes(value):
            return value if self.random.random() < 0.6 else None

        return {"code": code, "name": pick(["axe", "bow", "épée", "Halberd"]), "power": pick([0, number(-100, 250)]),
                "big": pick(EDGES + [2**62]) * pick([1, -1]), "weight": number(-99, 999) / 10,
                "kind": pick(["red", "green", "blue"]), "mark": pick(MARKS), "marks": self.random.sample(MARKS, number(0, 4)),
                "sharp": pick([True, False]), "bonus": sometimes(pick([-5, 0, 3, 70000])), "damage": pick(DICE).strip("()"),
                "extra": sometimes(pick(DICE).strip("()")), "next": sometimes(pick(self.codes)), "rank": number(2, 5),
                "effect": sometimes({"turns": number(0, 9), "chance": sometimes(number(0, 100))}),
                "span": {"low": number(-50, 50), "high": pick([0, 7, 100000])}, "page": pick([12, 0, "cover"]),
                "tags": [number(0, 9) for _ in range(number(0, 4))],
                "spares": sometimes([pick(EDGES) for _ in range(number(0, 2))]),
                "drops": [{"item": pick(self.codes), "lo": low, "hi": low + number(0, 2), "odds": sometimes(number(0, 3)),
                           "cost": pick(["n", "n * n + 1"]), "note": pick(["rare", "odd"]),
                           "grid": [[number(0, 9)] * number(0, 2) for _ in range(number(0, 2))]}
                          for low in self.random.sample(range(10), number(0, 3))],
                "prices": {kind: number(0, 999) for kind in self.random.sample(["red", "green", "grey"], number(0, 3))},
                "secret": number(-3, 3), "hurt": sometimes(pick(["a + b", self.make("int", 2)]))}

    def tables(self):
        """The rows of each file."""
        pick, number = self.random.choice, self.random.randint
        self.codes = [0, 1, 3, 4, 7, -2, pick([9, 70000])]
        self.random.shuffle(self.codes)
        self.scope, self.in_cell = [("a", "int"), ("b", "int")], True
        things = [self.thing(code) for code in self.codes]
        self.in_cell = False
        ups, downs = (sorted(pick([number(-3, 12)] * 3 + EDGES) for _ in range(11)) for _ in "ab")
        return {"things.json": things,
                "ranks.json": [{"level": level, "place": place, "pay": pick([0, 10, 4000000000])}
                               for level, place in zip(range(2, 6), pick([(0, 1, 2, 3), (2, 0, 3, 1)]))],
                "steps.json": [{"up": up, "down": down, "bonus": pick([None, number(0, 9)])}
                               for up, down in zip(ups, reversed(downs))],
                "grid.json": [{"thing": code, "level": level, "gain": number(0, 99)} for code in self.codes[:5]
                              for level in self.random.sample([-3, 0, 1, 2, 3, 65535], 3)]}


# What a name of one kind offers as a leaf of another, and what any row does.
FIELDS = {("drop", "int"): [".lo", ".hi"], ("drop", "row"): [".item"], ("drop", "maybe"): [".odds"],
          ("step", "int"): [".up", ".down"], ("step", "maybe"): [".bonus"], ("actor", "int"): [".hp", ".span.high"],
          ("pair", "int"): [".low", ".high"]}
ROW_FIELDS = {"maybe": [".bonus", ".effect.chance"], "enum": [".kind"], "mark": [".mark"], "flags": [".marks"],
              "pair": [".span"], "list": [".tags"]}
