"""Seeds fuzz targets from the project's data, docs and cases, and runs them: run.py FUZZER SECONDS TARGET...

What a target learns stays beside the fuzzer, with any input that failed. Once the fault is fixed,
copy that input to tests/fuzz/corpus/TARGET, where the unit tests replay it.
"""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LONGEST = {"dice": 64, "save": 256, "html": 1024, "json": 2048, "csv": 1024, "yaml": 1024, "xml": 1024}
FENCE = re.compile(rb"^```\w+ (\S+)\n(.*?)^```", re.M | re.S)


def examples():
    """The files of each example in the docs and the cases, by name."""
    for page in [*ROOT.glob("docs/*.md"), *ROOT.glob("tests/cases/**/*.md")]:
        text = page.read_bytes()
        for section in text.split(b"\n## ") if page.parent.name != "docs" else [text]:
            files = {}
            for name, content in FENCE.findall(section):
                files[name.decode()] = content
                yield dict(files)
    for game in ROOT.glob("data/*"):
        yield {path.name: path.read_bytes() for path in game.glob("*.*")}


def games(with_tables):
    for files in examples():
        for name, rules in files.items():
            if name.endswith(".rules"):
                named = [other for other in files if with_tables and f'"{other}"'.encode() in rules]
                yield rules + b"".join(b"\n=== %s\n%s" % (other.encode(), files[other]) for other in named)


def tables(*extensions):
    return (content for files in examples() for name, content in files.items() if name.endswith(extensions))


def workbooks():
    for path in ROOT.glob("tests/workbooks/*.xlsx"):
        yield path.read_bytes()
        with zipfile.ZipFile(path) as book:
            shared = [book.read("xl/sharedStrings.xml"), book.read("xl/styles.xml")]
            for name in book.namelist():
                if name.startswith("xl/worksheets/sheet"):
                    yield b"\f".join([book.read(name), *shared])


def strings(pattern):
    return (found for table in tables(".json") for found in re.findall(pattern, table))


SEEDS = {
    "json": lambda: tables(".json", ".jsonc", ".jsonl"),
    "csv": lambda: tables(".csv", ".tsv"),
    "yaml": lambda: tables(".yaml", ".yml", ".rul", ".json"),
    "xml": lambda: tables(".xml", ".dat"),
    "sheet": workbooks,
    "ods": lambda: (zipfile.ZipFile(path).read("content.xml") for path in ROOT.glob("tests/workbooks/*.ods")),
    "html": lambda: strings(rb'"([^"\n]*<[^"\n]*)"'),
    "dice": lambda: strings(rb'"(\d*d\d[^"\n]*)"'),
    "save": lambda: [],
    "rules": lambda: games(with_tables=False),
    "game": lambda: games(with_tables=True),
    "protocol": lambda: [],
}


def run(fuzzer, seconds, target):
    corpus = fuzzer.parent / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    kept = [path.read_bytes() for path in ROOT.glob(f"tests/fuzz/corpus/{target}/*")]
    for seed in {*SEEDS[target](), *kept}:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    words = "rules" if target in ("rules", "game") else "data"
    options = [
        f"-max_total_time={seconds}", f"-max_len={LONGEST.get(target, 12000)}", "-timeout=60", "-verbosity=0",
        "-print_final_stats=1", "-print_funcs=0",
        f"-dict={ROOT}/tests/fuzz/{words}.dict", f"-artifact_prefix={fuzzer.parent}/{target}-",
    ]
    print(f"Fuzzing {target} for {seconds} s", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        environment = {**os.environ, "FUZZ_TARGET": target, "TMPDIR": scratch}
        return subprocess.run([fuzzer, *options, corpus], env=environment, check=False).returncode == 0


if __name__ == "__main__":
    if unknown := set(sys.argv[3:]) - set(SEEDS):
        sys.exit(f"no such target: {', '.join(sorted(unknown))}; there are {', '.join(SEEDS)}")
    failed = [target for target in sys.argv[3:] if not run(Path(sys.argv[1]), sys.argv[2], target)]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
