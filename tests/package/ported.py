"""Usage: ported.py [LAUNCHER...] PROGRAM

Runs the command-line cases and test_port.py on a release's program: directly, or through `wine` or an emulator. With
REFERENCE naming the ordinary build, also compares the two. ONLY picks test files."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def run_tests(program, **settings):
    environment = {**os.environ, "RULEC": str(program), "PYTHONPATH": str(HERE), **settings}
    names = os.environ.get("ONLY", "test_port test_cases test_watch").split()
    return subprocess.call([sys.executable, HERE.parent / "cli/run.py", *names], env=environment)


def main(*command):
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that Wine is stopped too
    *launcher, program = command
    program = Path(shutil.which(program) or program).resolve(strict=True)
    system = "windows" if program.suffix == ".exe" else "macos" if sys.platform == "darwin" else "linux"
    if not launcher:
        return run_tests(program, RULEC_SYSTEM=system)
    with tempfile.TemporaryDirectory(prefix="rulec-ported-") as folder:
        wrapper = Path(folder, "rulec")
        wrapper.write_text(f'#!/bin/sh\nexec {shlex.join([*launcher, str(program)])} "$@"\n')
        wrapper.chmod(0o755)
        if launcher != ["wine"]:
            return run_tests(wrapper, RULEC_SYSTEM=system)
        # Wine reads file names in the locale's encoding. It is spared its search for .NET, a browser and a desktop.
        os.environ.update(WINEPREFIX=os.environ.get("WINEPREFIX", f"{folder}/wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8",
                          WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=")
        os.environ.pop("DISPLAY", None)
        os.makedirs(os.environ["WINEPREFIX"], exist_ok=True)
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # Its services start now, or they would hold the first test's pipes open.
        subprocess.run(["wineserver", "--persistent"], check=False, **quiet)
        try:
            subprocess.run(["wine", "wineboot"], check=True, **quiet)
            return run_tests(wrapper, RULEC_SYSTEM=system, RULEC_UNDER_WINE="1")
        finally:
            subprocess.run(["wineserver", "--kill"], check=False)  # that of this prefix alone
            subprocess.run(["wineserver", "--wait"], check=False)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
