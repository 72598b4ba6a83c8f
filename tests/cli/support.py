"""What the command-line tests share: a temporary folder, and ways to run rulec and a C compiler in it."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RULEC = Path(os.environ.get("RULEC", ROOT / "build/rulec"))
SHARED = ROOT.parent / "shared"
STRICT = ["-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Wconversion", "-Werror"]


def environment(**more):
    """The same surroundings on every machine. A sanitizer's report gets an exit status of its own."""
    kept = {name: value for name, value in os.environ.items()
            if name not in ("COLUMNS", "NO_COLOR", "MAKEFLAGS", "MAKELEVEL", "MFLAGS", "GITHUB_WORKSPACE", "CI_PROJECT_DIR")}
    return {**kept, "PATH": f"{RULEC.parent}{os.pathsep}{os.environ['PATH']}", "RULEC_ROOT": str(ROOT),
            "ASAN_OPTIONS": "exitcode=70", "UBSAN_OPTIONS": "exitcode=70:print_stacktrace=1", **more}


def is_sanitized():
    binary = RULEC.read_bytes()
    return b"__asan_init" in binary or b"__tsan_init" in binary


def not_sanitized(test):
    """For a slow test of other programs, or of sheer size, which CI has no time to run twice."""
    return unittest.skipIf(RULEC.exists() and is_sanitized(), "the plain build's run covers it")(test)


def needs_shared(name):
    return unittest.skipUnless((SHARED / name).exists(), f"../shared/{name} is absent")


class Case(unittest.TestCase):
    """Each test starts in an empty folder, `self.folder`."""

    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="rulec-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)

    def write(self, name, content):
        """Writes bytes or text as they are, and anything else as JSON."""
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, ensure_ascii=False, indent=1)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def copy(self, source, name="."):
        """Copies a folder, and leaves the copy writable."""
        for path in Path(source).rglob("*"):
            if path.is_file():
                self.write(Path(name) / path.relative_to(source), path.read_bytes())

    def run_program(self, *command, status=0, env=None, cwd=".", **options):
        """Fails the test unless the exit status is `status`; None takes 0, 1 or 2."""
        done = subprocess.run([str(word) for word in command], cwd=self.folder / cwd, capture_output=True,
                              encoding="utf-8", errors="backslashreplace", env=environment(**(env or {})),
                              timeout=options.pop("timeout", 300), check=False, **options)
        self.assertIn(done.returncode, (0, 1, 2) if status is None else (status,),
                      f"{command}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}")
        return done

    def rulec(self, *args, **options):
        return self.run_program(RULEC, *args, **options)

    def findings(self, *args, **options):
        return json.loads(self.rulec("check", "--format", "json", *args, status=None, **options).stdout)["findings"]

    def run_c(self, main, out="out", compiler="cc", flags=()):
        """Compiles the text of a program with the C in `out`, runs it, and returns what it prints."""
        sources = sorted((self.folder / out).glob("*.c"))
        self.run_program(compiler, *STRICT, *flags, "-I", out, self.write("main.c", main), *sources, "-o", "main")
        return self.run_program(self.folder / "main").stdout
