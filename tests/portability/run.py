"""Plays each example fight on four platforms and compares the traces, then loads one's save on the others."""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RULEC = Path(os.environ.get("RULEC", ROOT / "build/rulec"))
GAMES = ["wfrp", "psdk", "dnd5e", "zombi"]
STRICT = ["-std=c99", "-pedantic-errors", "-Wall", "-Wextra", "-Wconversion", "-Werror"]


def run(*command, typed=""):
    done = subprocess.run([str(word) for word in command], input=typed, capture_output=True,
                          encoding="utf-8", timeout=300, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(done.args)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


class Native:
    suffix, support = ".o", []

    def __init__(self, compiler):
        self.name, self.compiler = compiler, [compiler, *STRICT, "-O2"]

    def play(self, objects, program):
        run(self.compiler[0], *objects, "-o", program)
        return run(program)


class Wasm:
    name, suffix, support = "wasm32", ".o", []
    compiler = ["clang", "--target=wasm32", "-ffreestanding", *STRICT, "-O2", "-I", HERE / "wasm"]

    def play(self, objects, program):
        run("wasm-ld", "--no-entry", "--export=main", "--allow-undefined", *objects, "-o", program)
        return run("node", HERE / "wasm/run.js", program)


class Z80:
    name, suffix, support = "z80", ".rel", [HERE / "z80/putchar.c"]
    # A short search for registers: the default takes minutes on the generated files.
    compiler = ["sdcc", "-mz80", "--std-c99", "--max-allocs-per-node", "200"]

    def play(self, objects, program):
        image, output = program.with_suffix(".ihx"), program.with_suffix(".txt")
        run("sdcc", "-mz80", "--data-loc", "0xE000", *objects, "-o", image)
        # `run` would not wait for the program to halt.
        run("sz80", "-I", f"if=rom[0xefff],out={output}", image, typed="step 200000000\nquit\n")
        return output.read_text(encoding="utf-8")


class Avr:
    """Numbers stay in flash. Text is copied to RAM, unless the flags say otherwise."""

    suffix, support = ".o", [HERE / "avr/console.c"]

    def __init__(self, name, chip, *flags):
        self.name, self.chip = name, chip
        self.compiler = ["avr-gcc", f"-mmcu={chip}", "-std=gnu99", "-Os", "-Wall", "-Wextra", "-Waddr-space-convert",
                         "-Werror", "-ffunction-sections", "-fdata-sections", *flags]

    def play(self, objects, program):
        run(*self.compiler, "-Wl,--gc-sections", *objects, "-o", program)
        shown = subprocess.run(["simavr", "-m", self.chip, "-f", "16000000", program], capture_output=True,
                               encoding="utf-8", timeout=300, check=True)
        return bytes.fromhex("".join(re.findall(r"<(\w\w)", shown.stdout + shown.stderr))).decode()


def compile_c(platform, source, folder, name, *flags):
    target = folder / f"{platform.name}-{name}{platform.suffix}"
    run(*platform.compiler, *flags, "-I", folder, "-c", source, "-o", target)
    assembly = target.with_suffix(".asm")
    if assembly.exists() and "mulsint2slong" in assembly.read_text(errors="replace"):
        sys.exit(f"{source.name} calls __mulsint2slong, which sdcc 4.2's library gets wrong for some operands")
    return target


def main(folder, pool):
    platforms = [Native("gcc"), Native("clang"), Wasm(), Avr("avr", "atmega1284p"), Z80()]
    run(RULEC, "build", HERE / "rules", ROOT / "data/zombi", "-o", folder)
    runtime = sorted(folder.glob("rulec_*.c"))
    objects = {(platform, source): pool.submit(compile_c, platform, source, folder, source.stem)
               for platform in reversed(platforms)
               for source in [*(folder / f"{game}.c" for game in GAMES), *runtime, *platform.support]}

    def trace(platform, source, game, name, *flags):
        program = compile_c(platform, source, folder, f"main-{name}", *flags)
        parts = [objects[platform, part].result() for part in [folder / f"{game}.c", *runtime, *platform.support]]
        return platform.play([program, *parts], program.with_suffix(".program"))

    def same_everywhere(name, source, game, *flags, expected=None):
        traces = list(pool.map(lambda platform: trace(platform, source, game, name, *flags), platforms))
        expected = expected or traces[0]
        for platform, actual in zip(platforms, traces):
            if actual != expected or not actual:
                sys.exit(f"{name} differs on {platform.name}:\n{actual}\nexpected:\n{expected}")
        print(f"{name}: the same {len(expected.splitlines())} lines on {', '.join(p.name for p in platforms)}")
        return expected

    for game in GAMES:
        example = ROOT / f"tests/examples/{game}.c"
        same_everywhere(game, example, game, expected=example.with_suffix(".txt").read_text(encoding="utf-8"))
    # Every platform writes the same bytes, so each that loads them loads every other's.
    _, save, sequel = same_everywhere("saving", HERE / "saves.c", "wfrp").split("\n", 2)
    same_everywhere("loading", HERE / "saves.c", "wfrp", f"-DSAVED={save}", expected=sequel)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="rulec-portability-") as path, ThreadPoolExecutor(os.cpu_count()) as threads:
        main(Path(path), threads)
