"""Usage: report.py BUILD_FOLDER. Prints the lines of the tool that no test ran, and fails under the floor."""

import collections
import itertools
import json
import subprocess
import sys
from pathlib import Path

FLOOR = 90


def lines_run(build):
    """For each source file, whether each of its lines ran."""
    files = collections.defaultdict(dict)
    output = subprocess.run(["gcov", "--json-format", "--stdout", *sorted(Path(build).rglob("*.gcno"))],
                            capture_output=True, text=True, check=True).stdout
    for unit in output.splitlines():
        for file in json.loads(unit)["files"]:
            lines = files[file["file"].removeprefix("./")]
            for line in file["lines"]:
                lines[line["line_number"]] = lines.get(line["line_number"]) or line["count"] > 0
    return {path: lines for path, lines in files.items() if path.startswith(("validators/", "compiler/"))}


def gaps(lines):
    for ran, group in itertools.groupby(sorted(lines), lines.get):
        first, *rest = group
        if not ran:
            yield f"{first}-{rest[-1]}" if rest else str(first)


def main(build):
    files = lines_run(build)
    for path, lines in sorted(files.items()):
        if not all(lines.values()):
            print(f"{100 * sum(lines.values()) / len(lines):5.1f}% {path}: {' '.join(gaps(lines))}")
    ran, total = sum(sum(lines.values()) for lines in files.values()), sum(map(len, files.values()))
    print(f"The tests ran {ran} of the tool's {total} lines: {100 * ran / total:.1f}%, against a floor of {FLOOR}%.")
    return 100 * ran < FLOOR * total


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
