"""What the parts of the benchmark share. A part is a file in this folder with a generator `rows(folder)`."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RULEC = Path(os.environ.get("RULEC", ROOT / "build/rulec"))
PEERS = Path(os.environ.get("PEERS", ROOT / "build/peers")) / "node_modules"
SHARED = Path(os.environ.get("RULEC_SHARED", ROOT.parent / "shared"))


@dataclass
class Row:
    """One line of the table. Its ratio is ours / theirs, and holds when it is at most `target`."""

    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "s"  # "s", "B", or the name of any other


def run(*command, cwd=None, status=0, **options):
    """Returns what the command prints, and raises unless it exits with `status`."""
    done = subprocess.run([str(word) for word in command], cwd=cwd, capture_output=True, text=True, check=False,
                          **options)
    if done.returncode != status:
        raise RuntimeError(f"{command} exited with {done.returncode}\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def wall_time(command, cwd=None, status=0):
    start = time.perf_counter()
    code = subprocess.call([str(word) for word in command], cwd=cwd, stdout=subprocess.DEVNULL,
                           stderr=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    if code != status:
        raise RuntimeError(f"{command} exited with {code}")
    return seconds


def race(*commands, cwd=None, runs=7, status=0):
    """The median wall time of each whole process. They take turns, so that a change of load falls on all.

    `status` is the exit status of all, or a tuple with that of each."""
    statuses = status if isinstance(status, tuple) else [status] * len(commands)
    rounds = [[wall_time(command, cwd, code) for command, code in zip(commands, statuses)] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def peak_memory(command, cwd=None):
    """In bytes. Through GNU time, since a child of this process would inherit its high-water mark."""
    done = subprocess.run(["time", "-f", "%M", *map(str, command)], cwd=cwd, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, check=False)
    return int(done.stderr.splitlines()[-1]) * 1024
