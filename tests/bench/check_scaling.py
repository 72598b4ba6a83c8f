"""Ten times the input costs at most twelve times the time and the memory."""

import json
import random
import shutil

import tables
from harness import RULEC, Row, peak_memory, race, run

REFERENCES = """table items from "items.json" { key name: text }
table drops from "drops.json" { item: ref items }
"""


def many_rows(folder, count):
    tables.write_game(folder)
    tables.write(folder / "etats.json", tables.states(count))


def many_files(folder, count):
    tables.write_game(folder, "etats/*.json")
    for row in tables.states(count):
        tables.write(folder / f"etats/{row['index']}.json", row)


def many_findings(folder, count, separator=",\n"):
    tables.write_game(folder)
    tables.write(folder / "etats.json", tables.states(count, desc="Un État <b>bref</b>.", page=1), separator)


def one_line(folder, count):
    many_findings(folder, count, ",")


def bad_references(folder, count):
    """As many keys as references, each of which lacks one letter."""
    chance = random.Random(count)
    names = sorted({"".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=12)) for _ in range(count)})
    tables.write(folder / "game.rules", REFERENCES)
    tables.write(folder / "items.json", [{"name": name} for name in names])
    cuts = [(name, chance.randrange(12)) for name in chance.sample(names, count)]
    tables.write(folder / "drops.json", [{"item": name[:cut] + name[cut + 1:]} for name, cut in cuts])
    findings = json.loads(run(RULEC, "check", folder, "--format", "json", status=1))["findings"]
    assert len(findings) == count and all("did you mean" in finding["help"] for finding in findings)


def bad_rows(folder, count):
    tables.write(folder / "game.rules", 'table t from "t.csv" { a: int 0..9, b: int }\n')
    tables.write(folder / "t.csv", "a,b\n" + "10,1\n" * count)


def deep_alternatives(folder, count):
    """Each level has two alternatives that share the next."""
    types = "".join(f"type t{n} = {{ a: t{n + 1}, x: int }} or {{ a: t{n + 1}, y: int }}\n" for n in range(10))
    tables.write(folder / "game.rules", types + 'type t10 = int\ntable t from "t.json" { v: t0 }\n')
    value = "bad"
    for _ in range(10):
        value = {"a": value, "y": 1}
    tables.write(folder / "t.json", [{"v": value}] * count)


CASES = [  # the larger size, and the exit status
    ("rows", many_rows, 100_000, 0),
    ("files", many_files, 20_000, 0),
    ("findings, all printed", many_findings, 100_000, 1),
    ("findings on one line", one_line, 100_000, 1),
    ("bad references, with suggestions", bad_references, 100_000, 1),
    ("bad rows of either-or types 10 deep", deep_alternatives, 200, 1),
    ("bad rows, five shown", bad_rows, 4_900_000, 1),
]


def rows(folder):
    for name, make, count, status in CASES:
        make(folder / "large", count)
        make(folder / "small", count // 10)
        commands = [[RULEC, "check", "--max-findings", 5 if make is bad_rows else count, folder / size] for size in ("large", "small")]
        yield Row(f"{count:,} {name}", "a tenth as many", *race(*commands, runs=3 if make is bad_rows else 5, status=status), 12)
        yield Row("their peak memory", "a tenth as many", *map(peak_memory, commands), 12, "B")
        for size in "large", "small":
            shutil.rmtree(folder / size)
