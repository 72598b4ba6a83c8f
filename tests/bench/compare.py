"""rulec diff after a one-cell edit, beside a check of the new version."""

import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from harness import RULEC, SHARED, Row, race, run

EDITS = {"wfrp": ("etats.json", r'("page": *)167'), "psdk": ("moves/ember.json", r'("power": *)40'),
         "dnd5e": ("5e-SRD-Monsters.json", r'("attack_bonus": *)9')}
RULES = """enum element { fire, ice, air }
table kinds from "kinds.csv" { key name: text }
table units from "units.csv" {
  key id: int, name: text, hp: int 1..999, power: int 0..250, element: element, kind: ref kinds
}
fn strike(unit: units, armour: 0..20) = max(0, roll(2d6) + unit.power - armour)
"""


def one_cell(folder: Path, what: str, name: str, pattern: str) -> Row:
    shutil.copytree(folder / "old", folder / "new")
    path = folder / "new" / name
    path.write_text(re.sub(pattern, r"\g<1>12", path.read_text(encoding="utf-8"), count=1), encoding="utf-8")
    if run(RULEC, "diff", "old", "new", "--format", "json", cwd=folder).count('"kind":"changed"') != 1:
        raise RuntimeError(f"the diff of {what} does not show the one cell")
    status = subprocess.run([RULEC, "check", "new"], cwd=folder, capture_output=True, check=False).returncode
    diff, check = race([RULEC, "diff", "old", "new"], [RULEC, "check", "new"], cwd=folder, status=(0, status))
    return Row(f"a one-cell `diff` of {what}", "`check`", diff, check, 3)


def rows(folder: Path) -> Iterator[Row]:
    for preset, (name, pattern) in EDITS.items():
        if (SHARED / "real" / preset).exists():
            shutil.copytree(SHARED / "real" / preset, folder / preset / "old", copy_function=shutil.copyfile)
            run("chmod", "-R", "u+w", folder / preset)
            run(RULEC, "init", "--preset", preset, folder / preset / "old")
            yield one_cell(folder / preset, f"the real {preset} set", name, pattern)
    rng, old = random.Random(1), folder / "large/old"
    old.mkdir(parents=True)
    (old / "game.rules").write_text(RULES)
    (old / "kinds.csv").write_text("name\n" + "".join(f"kind {n}\n" for n in range(100)))
    (old / "units.csv").write_text("id,name,hp,power,element,kind\n" + "".join(
        f"{n},unit {n},{rng.randint(1, 999)},{rng.randint(20, 250)},{rng.choice(['fire', 'ice', 'air'])},kind {n % 100}\n"
        for n in range(100000)))
    yield one_cell(old.parent, "100,000 rows", "units.csv", r"(unit 50000,\d+,)\d+")
