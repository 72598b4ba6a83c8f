"""A whole `rulec check` of the sample and of each real set, beside a script that checks 12 rows with ajv."""

import os
import sys

import tables
from harness import HERE, PEERS, RULEC, SHARED, Row, race, run


def rows(folder):
    os.environ["NODE_PATH"] = str(PEERS)
    script = ["node", HERE / "ajv_check.js", tables.write(folder / "schema.json", tables.SCHEMA),
              tables.write(folder / "twelve.json", tables.states(12))]
    peer = "an ajv script on 12 rows"
    run(RULEC, "init", "--preset", "wfrp", folder / "sample")
    yield Row("check the wfrp sample, all its rules", peer, *race([RULEC, "check", folder / "sample"], script, runs=15), 0.05)

    for preset in "wfrp", "psdk", "dnd5e":
        if not (SHARED / "real" / preset).is_dir():
            print(f"skipped: ../shared/real/{preset} is absent", file=sys.stderr)
            continue
        for path in (SHARED / "real" / preset).rglob("*.json"):
            tables.write(folder / path.relative_to(SHARED / "real"), path.read_text(encoding="utf-8"))
        run(RULEC, "init", "--preset", preset, folder / preset)
        # Each set has real faults, which are found and printed.
        ours, theirs = race([RULEC, "check", folder / preset], script, runs=9, status=(1, 0))
        yield Row(f"check the real {preset} set", peer, ours, theirs, 0.5)
