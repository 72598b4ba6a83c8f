"""Usage: run.py FOLDER COUNT SEED SECONDS. Plants seeded faults, one at a time, in a copy of the project for each
processor, and lists those that neither `make test` nor `make sanitize` notices.

A test that never runs a line cannot notice a fault in it. So one pass learns which tests run the chosen lines, and each
fault then meets only those, the quickest first, for about SECONDS in each build. Too few SECONDS make false survivors."""

import concurrent.futures
import json
import os
import queue
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from faults import faults_in

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ["validators/**/*.c", "validators/**/*.re", "compiler/**/*.c", "runtime/*.[ch]"]
GENERATED = ["rulec", "build", "data", "-o", "generated", "--check"]
BUILDS = {"plain": ["OPT=-O0"], "covered": ["OPT=-O0 --coverage"],
          "sanitized": ["OPT=-O0", "CC=clang", "SANITIZE=$(SANITIZERS)"]}
SLOWNESS = {"plain": 1, "sanitized": 4}
ALL_SKIPPED = 5


class Copy:
    def __init__(self, folder):
        self.root = folder.resolve() / "project"
        shutil.rmtree(self.root, ignore_errors=True)
        shutil.copytree(ROOT, self.root, ignore=shutil.ignore_patterns("build", ".git", "node_modules", "__pycache__"))

    def passes(self, *command, build="plain", timeout=900, **more):
        folder = self.root / "build" / build
        env = {**os.environ, "RULEC": str(folder / "rulec"), "PATH": f"{folder}:{os.environ['PATH']}", "MAKEFLAGS": "", **more}
        with subprocess.Popen(command, cwd=self.root, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                              stdin=subprocess.DEVNULL, start_new_session=True) as child:
            try:
                return child.wait(timeout) in (0, ALL_SKIPPED)
            except subprocess.TimeoutExpired:
                os.killpg(child.pid, signal.SIGKILL)
                return False

    def make(self, build, *targets):
        targets = targets or ("all", f"build/{build}/unit", f"build/{build}/formula_oracle")
        return self.passes("make", f"-j{os.cpu_count()}", f"BUILD=build/{build}", *BUILDS[build], *targets)

    def tests(self):
        names = subprocess.check_output([sys.executable, "tests/cli/run.py", "--list"], cwd=self.root, text=True,
                                        env={**os.environ, "RULEC": "build/covered/rulec"}).split()
        return [["unit"], GENERATED, *([sys.executable, "tests/cli/run.py", name] for name in names)]

    def lines_run(self, paths):
        """The (path, line) pairs that ran since the last call."""
        covered = self.root / "build/covered"
        counts = [file for path in paths for file in (covered / Path(path).with_suffix(".gcda"),
                                                      covered / "scanners" / Path(path).with_suffix(".gcda")) if file.exists()]
        output = subprocess.run(["gcov", "--json-format", "--stdout", *counts], cwd=self.root, capture_output=True,
                                text=True, check=False).stdout
        for file in covered.rglob("*.gcda"):
            file.unlink()
        return {(file["file"].removeprefix("./"), line["line_number"]) for unit in output.splitlines()
                for file in json.loads(unit)["files"] for line in file["lines"] if line["count"]}


class Copies:
    """Runs jobs on every processor, each with a copy to itself."""

    def __init__(self, folder):
        self.all = [Copy(folder / str(number)) for number in range(os.cpu_count())]
        self.idle = queue.SimpleQueue()
        for copy in self.all:
            self.idle.put(copy)
        self.pool = concurrent.futures.ThreadPoolExecutor(len(self.all))

    def map(self, job, items):
        def run(item):
            copy = self.idle.get()
            try:
                return job(copy, item)
            finally:
                self.idle.put(copy)
        return self.pool.map(run, items)


def survey(copies, faults):
    """Each test with its time and the lines that it runs: the unit tests, which notice most for their time, then the quickest."""
    def measure(copy, test):
        start = time.monotonic()
        passed = copy.passes(*test, build="covered")
        measured = time.monotonic() - start, test, copy.lines_run({fault.path for fault in faults})
        # The counters' own files upset a few tests.
        if passed or copy.passes(*test):
            return measured
        print(f"left out, since it fails without a fault: {test[-1]}", flush=True)
        return None

    if not all(copies.pool.map(lambda copy: copy.make("covered") and copy.make("plain"), copies.all)):
        sys.exit("the project does not build")
    return sorted(filter(None, copies.map(measure, copies.all[0].tests())),
                  key=lambda each: (each[1] != ["unit"], each[0]))


def may_notice(fault, lines):
    """The runtime runs inside the tests' own programs, which have no counters. A statement is counted on any of its lines."""
    return fault.path.startswith("runtime/") or any((fault.path, fault.line + near) in lines for near in range(-2, 2))


def first_to_fail(copy, build, tests, allowance):
    if not copy.make(build):
        return "building"
    for seconds, test in tests:
        seconds *= SLOWNESS[build]
        if allowance > 0 and not copy.passes(*test, build=build, timeout=20 + 4 * seconds):
            return test[-1]
        allowance -= seconds
    return ""


def fate(copy, fault, surveyed, allowance):
    """The test that notices the fault, "" for none, or None when it does not compile."""
    if not copy.make("plain", "build/plain/rulec"):
        return None
    # A stale copy of the runtime would give the fault away without running it.
    if fault.path.startswith("runtime/") and not copy.passes(*GENERATED[:-1]):
        return "generating"
    tests = [(seconds, test) for seconds, test, lines in surveyed if may_notice(fault, lines)]
    for build in SLOWNESS:
        if killer := first_to_fail(copy, build, tests, allowance):
            return f"{killer} ({build})"
    return ""


def try_fault(copy, fault, surveyed, allowance):
    path = copy.root / fault.path
    text = path.read_text(encoding="utf-8")
    path.write_text(fault.planted(text), encoding="utf-8")
    result = fate(copy, fault, surveyed, allowance)
    path.write_text(text, encoding="utf-8")
    if fault.path.startswith("runtime/"):
        shutil.copytree(ROOT / "generated", copy.root / "generated", dirs_exist_ok=True, copy_function=shutil.copy)
    return result


def main(folder, count, seed, allowance):
    copies = Copies(Path(folder))
    paths = sorted(str(path.relative_to(ROOT)) for pattern in SOURCES for path in ROOT.glob(pattern))
    faults = [fault for path in paths if "/package/" not in path and "win32" not in path
              for fault in faults_in(path, (ROOT / path).read_text(encoding="utf-8"))]
    faults = random.Random(seed).sample(faults, count)
    surveyed, tried, survivors = survey(copies, faults), 0, 0
    for fault, killer in zip(faults, copies.map(lambda copy, each: try_fault(copy, each, surveyed, allowance), faults)):
        if killer is not None:
            tried, survivors = tried + 1, survivors + (not killer)
            print(f"caught by {killer}: {fault.path}:{fault.line}" if killer else f"SURVIVED {fault}", flush=True)
    print(f"The tests caught {tried - survivors} of the {tried} that compile. A survivor needs a test, unless it changes nothing.")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
