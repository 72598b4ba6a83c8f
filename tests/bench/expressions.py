"""Expressions whose cost must grow no faster than the game: each beside itself at a tenth of the size."""

from harness import RULEC, Row, peak_memory, race


def join(size):
    rows = "".join(f"{n // 8},m{n // 4 % 2},25\n" for n in range(size))
    return "area,method,rarity\n" + rows, """table t from "t.csv" {
  area: int, method: text, rarity: int
  check whole: sum(for e in t if e.area == area and e.method == method: e.rarity) == 100
}"""


def names(size):
    return "k\n" + "".join(f"k{n}\n" for n in range(size)), """fn listed(all: list of text, k: text) = k in all
table t from "t.csv" {
  key k: text
  check named: let names = t.k; k in names
  check passed: listed(t.k, k)
}"""


def cells(parameter, cell):
    return lambda size: ("k,p,f\n" + "".join(f"k{n},{n % 97},{cell} + {n}\n" for n in range(size)),
                         f'table t from "t.csv" {{ key k: text, p: int, f: formula({parameter}) }}')


def misspelt(size):
    return "", "".join(f"fn formula_{n}(x: 0..9) = formual_{n}(x)\n" for n in range(size))


def rows(folder):
    for work, make, size, status in [("rows joined on two fields", join, 120_000, 0),
                                     ("rows sought in a named list", names, 100_000, 0),
                                     ("formula cells that take a row", cells("o: t", "o.p"), 8000, 0),
                                     ("formula cells that sum their table", cells("x: 0..9", "sum(t.p) + x"), 8000, 0),
                                     ("misspelt calls", misspelt, 8000, 1)]:
        commands = []
        for count in (size, size // 10):
            game = folder / f"{work} {count}"
            game.mkdir()
            for name, text in zip(("t.csv", "game.rules"), make(count)):
                (game / name).write_text(text)
            commands.append([RULEC, "check", game])
        yield Row(f"check, {size:,} {work}", "a tenth of them", *race(*commands, runs=3, status=status), target=12)
        yield Row("the same: peak memory", "a tenth of them", *map(peak_memory, commands), target=12, unit="B")
