"""The size of PokeAPI's C, and of its object file, beside the CSV files that it comes from."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import RULEC, SHARED, Row, run


def rows(folder: Path) -> Iterator[Row]:
    real = SHARED / "real/pokeapi"
    if not real.exists():
        return
    for path in real.glob("*.csv"):
        shutil.copyfile(path, folder / path.name)
    tables = sum(path.stat().st_size for path in folder.glob("*.csv"))
    run(RULEC, "init", ".", cwd=folder)
    run(RULEC, "build", "-o", "out", cwd=folder)
    written = sum(path.stat().st_size for path in (folder / "out").glob("game.*"))
    yield Row("`build` of PokeAPI, as C", "its CSV files", written, tables, 2, "B")
    run("cc", "-O2", "-c", "out/game.c", cwd=folder)
    compiled = int(run("size", "game.o", cwd=folder).splitlines()[1].split()[3])
    yield Row("the same, compiled, with every look-up", "its CSV files", compiled, tables, 0.66, "B")
