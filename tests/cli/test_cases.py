"""Runs the examples in the README, docs/ and tests/cases/.

A fence whose opening line names a file, such as "```json moves.json", writes that file. A "console" fence runs each
"$ " line in a shell and compares what it prints, followed by "[exit N]" when it fails. A page of the docs has one
folder; in tests/cases/, each "## " heading starts a new one.

`python3 tests/cli/test_cases.py [--update] PAGE...` runs some pages; with --update it rewrites their expected output.
"""

import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from support import ROOT, environment

FENCE = re.compile(r"^(?P<ticks>```+)(?P<kind>\S*)(?: (?P<file>[^\n]+))?\n(?P<body>.*?)^(?P=ticks)$", re.M | re.S)


def transcript(expected, folder):
    """A sanitizer reports to a file, or a pipe or a filter could hide it."""
    lines, env, log = [], environment(), Path(f"{folder}.sanitizer")
    for options in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
        env[options] += f":log_path={log}"
    for command in re.findall(r"^\$ (.*)$", expected, re.M):
        done = subprocess.run([shutil.which("sh"), "-c", command], cwd=folder, env=env, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300, check=False)
        output = done.stdout.decode(errors="backslashreplace")
        lines += [f"$ {command}\n", output, "\n" if output and not output.endswith("\n") else ""]
        if done.returncode:
            lines.append(f"[exit {done.returncode}]\n")
    for report in log.parent.glob(f"{log.name}.*"):
        lines.append(report.read_text(errors="replace"))
        report.unlink()
    return "".join(lines)


def replay(text):
    """The text, with what each command really prints."""
    with tempfile.TemporaryDirectory(prefix="rulec-case-") as folder:
        def run(fence):
            if fence["file"]:
                path = Path(folder, fence["file"])
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(fence["body"].encode())
            if fence["kind"] != "console":
                return fence[0]
            return f"{fence['ticks']}console\n{transcript(fence['body'], folder)}{fence['ticks']}"
        return FENCE.sub(run, text)


def sections(page):
    text = page.read_text(encoding="utf-8")
    separate = ROOT / "tests/cases" in page.resolve().parents or page.name == "rules.md"
    return re.split(r"^(?=## )", text, flags=re.M) if separate else [text]


def difference(expected, actual):
    return "".join(difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), "expected", "actual"))


def exception_for(name):
    """Why a case cannot apply to the system of the release that is being tested, if it cannot."""
    for line in (ROOT / "tests/package/exceptions.txt").read_text(encoding="utf-8").splitlines():
        system, case, reason = [part.strip() for part in line.split("|")] if line[:1].isalpha() else ("", "", "")
        if case == name and ("wine" if os.environ.get("RULEC_UNDER_WINE") else os.environ.get("RULEC_SYSTEM")) == system:
            return reason
    return None


def test_of(text, name):
    def test(self):
        if reason := exception_for(name):
            self.skipTest(reason)
        changes = difference(text, replay(text))
        self.assertFalse(bool(changes), "\n" + changes)
    return test


def add_page(page):
    name = re.sub(r"\W", "_", f"{page.parent.name}_{page.stem}" if page.parent != ROOT else page.stem)
    tests = {f"test_{number:02}_" + re.sub(r"\W+", "_", text.splitlines()[0]).strip("_"):
             test_of(text, f"{page.name}: {text.splitlines()[0].lstrip('# ')}")
             for number, text in enumerate(sections(page)) if "```console" in text}
    globals()[name] = type(name, (unittest.TestCase,), {**tests, "__module__": __name__})


def main(args):
    status = 0
    for page in (Path(arg) for arg in args if arg != "--update"):
        actual = "".join(replay(text) for text in sections(page))
        changes = difference(page.read_text(encoding="utf-8"), actual)
        print(changes, end="")
        if "--update" in args:
            page.write_text(actual, encoding="utf-8")
        elif changes:
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
# The pages in folders are many, and some need terminals, limits and file names that a release's system may lack.
CASES = "tests/cases/*.md" if os.environ.get("RULEC_SYSTEM") else "tests/cases/**/*.md"
for each_page in sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md"), *ROOT.glob(CASES)]):
    add_page(each_page)
