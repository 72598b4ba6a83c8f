"""Runs the parts of the benchmark, or those whose names start with an argument, and prints one table of ratios."""

import importlib
import os
import platform
import re
import sys
import tempfile
import time
from pathlib import Path

from harness import HERE, run

SCALES = {"s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")], "B": [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")]}


def quantity(value, unit):
    scales = SCALES.get(unit, [(1, unit)])
    size, name = next((scale for scale in scales if value >= scale[0]), scales[-1])
    return f"{float(f'{value / size:.3g}'):g} {name}".strip()


def cells(row):
    ratio = row.ours / row.theirs if row.theirs else float("inf") if row.ours else 0
    verdict = "" if row.target is None else f"{row.target:g}" + (" MISSED" if ratio > row.target else "")
    return [row.work, quantity(row.ours, row.unit), row.peer, quantity(row.theirs, row.unit), f"{ratio:.3g}", verdict]


def machine():
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores; "
            f"{run('cc', '--version').splitlines()[0]}; Node {run('node', '--version').strip()}")


def main(prefixes):
    table = [["work", "rulec", "beside", "which takes", "ratio", "at most"]]
    for path in sorted(HERE.glob("*.py")):
        if path.stem == "run" or not path.stem.startswith(tuple(prefixes) or ""):
            continue
        part = importlib.import_module(path.stem)
        if hasattr(part, "rows"):
            start = time.monotonic()
            with tempfile.TemporaryDirectory(prefix="rulec-bench-") as folder:
                table += [cells(row) for row in part.rows(Path(folder))]
            print(f"{path.stem}: {time.monotonic() - start:.0f} s", file=sys.stderr)
    widths = [max(map(len, column)) for column in zip(*table)]
    table.insert(1, ["-" * width for width in widths])
    for line in table:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(line, widths)), "|")
    print(f"\n{machine()}")


if __name__ == "__main__":
    main(sys.argv[1:])
