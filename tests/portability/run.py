"""Plays each example fight on each platform and compares the traces, then loads one's save on the others."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RULEC = Path(os.environ.get("RULEC", ROOT / "build/rulec"))
EXAMPLES = ROOT / "tests/examples"
GAMES = sorted(path.stem for path in EXAMPLES.glob("*.txt"))
PAGES = {"crawl": ROOT / "docs/combat.md", "crypt": HERE / "flash.md"}
STRICT = ["-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Wconversion", "-Werror"]


def run(*command: object, typed: str = "") -> str:
    done = subprocess.run([str(word) for word in command], input=typed, capture_output=True,
                          encoding="utf-8", timeout=300, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(done.args)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Platform(ABC):
    name: str
    compiler: Sequence[object]
    suffix = ".o"
    support: Sequence[Path] = ()

    @abstractmethod
    def play(self, objects: list[Path], program: Path) -> str:
        """Links and runs them, and returns what they print."""


class Native(Platform):
    def __init__(self, compiler: str) -> None:
        self.name, self.compiler = compiler, [compiler, *STRICT, "-O2"]

    def play(self, objects: list[Path], program: Path) -> str:
        run(self.compiler[0], *objects, "-o", program)
        return run(program)


class Wasm(Platform):
    name = "wasm32"
    compiler = ["clang", "--target=wasm32", "-ffreestanding", *STRICT, "-O2", "-I", HERE / "wasm"]

    def play(self, objects: list[Path], program: Path) -> str:
        run("wasm-ld", "--no-entry", "--export=main", "--allow-undefined", *objects, "-o", program)
        return run("node", HERE / "wasm/run.js", program)


class Z80(Platform):
    name, suffix, support = "z80", ".rel", [HERE / "z80/putchar.c"]
    # A short search for registers: the default takes minutes on the generated files.
    compiler = ["sdcc", "-mz80", "--std-c99", "--max-allocs-per-node", "200"]

    def play(self, objects: list[Path], program: Path) -> str:
        image, output = program.with_suffix(".ihx"), program.with_suffix(".txt")
        run("sdcc", "-mz80", "--data-loc", "0xE000", *objects, "-o", image)
        # `run` would not wait for the program to halt.
        run("sz80", "-I", f"if=rom[0xefff],out={output}", image, typed="step 200000000\nquit\n")
        return output.read_text(encoding="utf-8")


class Avr(Platform):
    """Numbers stay in flash. Text is copied to RAM, unless the flags say otherwise."""

    support = [HERE / "avr/console.c"]

    def __init__(self, name: str, chip: str, *flags: str) -> None:
        self.name, self.chip = name, chip
        self.compiler = ["avr-gcc", f"-mmcu={chip}", "-std=gnu99", "-Os", "-Wall", "-Wextra", "-Waddr-space-convert",
                         "-Werror", "-ffunction-sections", "-fdata-sections", *flags]

    def play(self, objects: list[Path], program: Path) -> str:
        run(*self.compiler, "-Wl,--gc-sections", *objects, "-o", program)
        shown = subprocess.run(["simavr", "-m", self.chip, "-f", "16000000", program], capture_output=True,
                               encoding="utf-8", timeout=300, check=True)
        return bytes.fromhex("".join(re.findall(r"<(\w\w)", shown.stdout + shown.stderr))).decode()


def compile_c(platform: Platform, source: Path, folder: Path, name: str, *flags: str) -> Path:
    target = folder / f"{platform.name}-{name}{platform.suffix}"
    run(*platform.compiler, *flags, "-I", folder, "-c", source, "-o", target)
    assembly = target.with_suffix(".asm")
    if assembly.exists() and "mulsint2slong" in assembly.read_text(errors="replace"):
        sys.exit(f"{source.name} calls __mulsint2slong, which sdcc 4.2's library gets wrong for some operands")
    return target


def unpack_page(page: Path, folder: Path) -> str:
    """Writes the files that a page shows, and returns what it says that the game's program prints."""
    text = page.read_text(encoding="utf-8")
    folder.mkdir()
    for name, body in re.findall(r"^```\w+ (\S+)\n(.*?)^```$", text, re.M | re.S):
        (folder / name).write_text(body, encoding="utf-8")
    for header in folder.glob("*.h"):
        shutil.copy(header, folder.parent)
    return re.findall(rf"\./{folder.name}\n(.*?)^```$", text, re.M | re.S)[0]


def check_ram(program: Path) -> None:
    """Generated tables have names that end with an underscore, and an AVR's RAM starts at 0x800000."""
    tables = re.findall(r"^(\w+) \w (crypt_\w+_)$", run("avr-nm", program), re.M)
    in_ram = [name for address, name in tables if int(address, 16) >= 0x800000]
    if in_ram or len(tables) < 10:
        sys.exit(f"of {len(tables)} tables, these take RAM: {in_ram}")
    print(f"crypt: all {len(tables)} of its tables stay in flash")


def main(folder: Path, pool: ThreadPoolExecutor) -> None:
    platforms: list[Platform] = [Native("gcc"), Native("clang"), Wasm(), Avr("avr", "atmega1284p"), Z80()]
    small = Avr("avr-flash", "atmega328p", "-DRULEC_TEXT_IN_FLASH")
    printed = {game: unpack_page(page, folder / game) for game, page in PAGES.items()}
    run(RULEC, "build", HERE / "rules", ROOT / "data/zombi", *EXAMPLES.glob("*/*.rules"), *folder.glob("*/*.rules"), "-o", folder)
    runtime = sorted(folder.glob("rulec_*.c"))
    objects = {(platform, source): pool.submit(compile_c, platform, source, folder, source.stem)
               for platform in [*reversed(platforms), small]
               for source in [*(folder / f"{game}.c" for game in (["crypt"] if platform is small else [*GAMES, *PAGES])),
                              *runtime, *platform.support]}

    def trace(platform: Platform, source: Path, game: str, name: str, *flags: str) -> str:
        program = compile_c(platform, source, folder, f"main-{name}", *flags)
        parts = [objects[platform, part].result() for part in [folder / f"{game}.c", *runtime, *platform.support]]
        return platform.play([program, *parts], program.with_suffix(".program"))

    def same_everywhere(name: str, source: Path, game: str, *flags: str, expected: str = "") -> str:
        places = [*platforms, small] if game == "crypt" else platforms
        traces = list(pool.map(lambda platform: trace(platform, source, game, name, *flags), places))
        expected = expected or traces[0]
        for platform, actual in zip(places, traces):
            if actual != expected or not actual:
                sys.exit(f"{name} differs on {platform.name}:\n{actual}\nexpected:\n{expected}")
        print(f"{name}: the same {len(expected.splitlines())} lines on {', '.join(p.name for p in places)}")
        return expected

    for game in PAGES:
        same_everywhere(game, folder / game / "main.c", game, expected=printed[game])
    check_ram(folder / "avr-flash-main-crypt.program")
    for game in GAMES:
        same_everywhere(game, EXAMPLES / f"{game}.c", game, expected=(EXAMPLES / f"{game}.txt").read_text(encoding="utf-8"))
    # Every platform writes the same bytes, so each that loads them loads every other's.
    _, save, sequel = same_everywhere("saving", HERE / "saves.c", "wfrp").split("\n", 2)
    same_everywhere("loading", HERE / "saves.c", "wfrp", f"-DSAVED={save}", expected=sequel)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="rulec-portability-") as path, ThreadPoolExecutor(os.cpu_count()) as threads:
        main(Path(path), threads)
