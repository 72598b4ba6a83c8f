"""The static program of `make release` beside the ordinary build."""

import sys

import tables
from harness import RULEC, Row, race, run

STATIC = RULEC.parent / "cross/linux-x86_64/rulec"


def rows(folder):
    if not STATIC.exists():
        print("skipped: run `make program-linux-x86_64` first", file=sys.stderr)
        return
    tables.write_game(folder / "large")
    tables.write(folder / "large/etats.json", tables.states(20_000))
    run(RULEC, "init", "--preset", "dnd5e", folder / "sample")
    for work, words in [("check 20,000 rows", ["check", "large"]),
                        ("build the dnd5e sample", ["build", "sample", "-o", "out"]),
                        ("the odds of 300d100", ["eval", "roll(300d100) > 15000"]),
                        ("the odds of 60d20kh30", ["eval", "roll(60d20kh30) > 450"]),
                        ("the odds of a product", ["eval", "roll(10d100) * roll(5d100) % 7"])]:
        yield Row(f"the static program: {work}", "the ordinary build", *race([STATIC, *words], [RULEC, *words], cwd=folder), 1.2)
