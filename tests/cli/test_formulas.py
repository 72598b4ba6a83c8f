"""Random formulas agree in the evaluator, their proved ranges, their exact odds and the compiled C under UBSan.

`make formulas` sets FORMULAS, which tries that many and also compiles them with clang, as C++ and with a 16-bit int.
FIRST_SEED chooses other games.
"""

import itertools
import os
import re
import shutil
import sys
import unittest
from collections import Counter

from random_formulas import DECLARATIONS, FOCUSES, HELPERS, Maker
from support import RULEC, STRICT, Case

ORACLE = RULEC.parent / "formula_oracle"
IS_LONG = "FORMULAS" in os.environ
FORMULAS, FIRST_SEED = int(os.environ.get("FORMULAS", "1")), int(os.environ.get("FIRST_SEED", "1"))
# The first round gives each template a formula.
ROUNDS, TRIALS = [len(FOCUSES), *[200] * (4 if IS_LONG else 1)], 30
UBSAN = ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]
# C has no form for these: they are worked out at build time, or spelt as other operations.
NEVER_COMPUTED = set("CONST MEAN CHANCE PROJECT KEY MAP_GET EXACT DICE TEXT TEMPLATE LOWER CONTAINS MATCHES FIND MENTIONS "
                     "CLOSEST EXISTS".split())
# No compiled formula can hold this one. test_state_odds.py holds its odds against the engine's C.
ONLY_ODDS = {"PLAY"}

MAIN = """\
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include "game.h"
#include "rulec_dice.h"

typedef union { int64_t bytes; rulec_dice dice; } Word;

static void call(int number, rulec_rng *rng, const Word *in, Word *out) {
    switch (number) {
CASES
    }
}

static size_t read_words(Word *words) {
    size_t count = 0;
    for (size_t i = 0; i < count || (!i && scanf("%zu", &count) == 1 && count); i++)
        if (scanf("%" SCNd64, &words[i].bytes) != 1)
            return 0;
    return count;
}

int main(void) {
    int number, trials = 0;
    for (; scanf(" f%d", &number) == 1; trials++) {
        static Word wanted[99], args[99], words[999999];
        static int32_t rolls[999999];
        Word got[99] = {{0}};
        size_t results = read_words(wanted);
        read_words(args);
        size_t count = read_words(words);
        for (size_t i = 0; i < count; i++)
            rolls[i] = (int32_t)words[i].bytes;
        rulec_rng rng;
        rulec_script script;
        rulec_rng_script(&rng, &script, rolls, count);
        call(number, &rng, args, got);
        if (memcmp(got, wanted, results * sizeof *got) || script.status != RULEC_SCRIPT_DONE) {
            printf("f%d in trial %d: %" PRId64 ", not %" PRId64 "; script %d\\n", number, trials + 1, got->bytes, wanted->bytes, (int)script.status);
            return 1;
        }
    }
    printf("%d\\n", trials);
    return 0;
}
"""


def calls(header):
    """A `case` that calls each random formula."""
    structs = {name: re.findall(r"(?m)^    (\w+) (\w+);", members)
               for name, members in re.findall(r"(?s)typedef struct (\w+) \{(.*?)\}", header)}

    def parts(type_, name):
        return [part for inner, member in structs[type_] for part in parts(inner, f"{name}.{member}")] \
            if type_ in structs else [(type_, name)]

    for number, parameters in re.findall(r" game_f(\d+)\((.*)\);", header):
        before, args, after, words = [], [], [], itertools.count()
        for i, (const, type_, star) in enumerate(re.findall(r"(const )?(\w+) (\*?)\w+", parameters)):
            args.append("rng" if type_ == "rulec_rng" else f"{'&' * len(star)}v{i}")
            if type_ == "rulec_rng":
                continue
            before.append(f"static {type_} zero{i}; {type_} v{i} = zero{i};")
            flag = "1"
            for k, (inner, name) in enumerate(parts(type_, f"v{i}")):
                word = "dice" if inner == "rulec_dice" else "bytes"
                if star and not const:
                    after.append(f"if ({flag}) out[{k}].{word} = {name};")
                    flag = name if ".has_" in name else "1"
                else:
                    before.append(f"{name} = {f'({inner})' * (word == 'bytes')}in[{next(words)}].{word};")
        call = f"{'(void)' if after else 'out->bytes = '}game_f{number}({', '.join(args)});"
        yield f"    case {number}: {{ {chr(10).join([*before, call, *after])}\nbreak; }}"


def with_16_bit_int(source):
    """Rewrites the formulas so that `int` and small constants have a 16-bit type that C does not promote."""
    def narrowed(function):
        text = re.sub(r"\bint\b", "int16", function[0])
        return re.sub(r"(?<![\w.])\d+\b", lambda n: f"(int16){n[0]}" if int(n[0]) < 32768 else n[0], text)

    formula = r"(?m)^(static inline |static )?\w+ game_(f\d+_?|made_?|(min|max|clamp|abs|divide|modulo|shift|root|highest|lowest)\w*_)\(.*\{\n(.+\n)*?\}"
    return "typedef _BitInt(16) int16;\n" + re.sub(formula, narrowed, source)


class RandomFormulas(Case):
    def refused_lines(self):
        findings = [finding for finding in self.findings() if finding["severity"] == "error"]
        self.assertEqual([each for each in findings if each["rule"] not in ("unsafe-formula", "not-compilable")
                          and "18 digits" not in each["message"]], [])
        return findings

    def write_game(self, seed):
        """Keeps the formulas that are proved safe, and lets later ones call them."""
        maker = Maker(seed)
        files = {**maker.tables(), "axe.png": "", "game.rules": DECLARATIONS + HELPERS}
        for name, content in files.items():
            self.write(name, content)
        unsafe = {finding["row"] for finding in self.refused_lines()}
        self.write("things.json", [{**row, "hurt": "a * roll(1d4)"} if str(row["code"]) in unsafe else row
                                   for row in files["things.json"]])
        lines = files["game.rules"].splitlines()
        for turn, count in enumerate(ROUNDS):
            kept = [maker.function(f"f{sum(ROUNDS[:turn]) + i}", not turn) for i in range(count)]
            findings = None
            # A mistake of type keeps the others from being proved.
            while findings is None or any(finding["rule"] == "type-mismatch" for finding in findings):
                self.write("game.rules", "\n".join(lines + [text for text, _ in kept]) + "\n")
                findings = self.refused_lines()
                refused = {finding["line"] - len(lines) - 1 for finding in findings}
                kept = [each for i, each in enumerate(kept) if i not in refused]
            lines += [text for text, _ in kept]
            maker.callees += [callee for _, callee in kept]
        self.write("game.rules", "\n".join(lines) + "\n")

    def compare(self, trials, game, compiler, *flags):
        sources = [game, "out/rulec_rng.c", "out/rulec_dice.c", "out/rulec_find.c"]
        self.run_program(compiler, *flags, *UBSAN, "-Iout", "main.c", *sources, "-o", "main")
        self.assertEqual(int(self.run_program("./main", input=trials).stdout), trials.count("\n"))

    def has_bit_int(self):
        self.write("probe.c", "_BitInt(16) probe;\n")
        return self.run_program("clang", "-fsyntax-only", "probe.c", status=None).returncode == 0

    def play(self, seed):
        """Returns how many formulas were compiled, and the oracle's other counts."""
        self.write_game(seed)
        self.rulec("build", "-o", "out")
        oracle = self.run_program(ORACLE, "game.rules", TRIALS, status=None)
        self.assertEqual((oracle.returncode, oracle.stderr), (0, ""))
        trials = "".join(re.findall(r"(?m)^f\d.*\n", oracle.stdout))
        cases = list(calls((self.folder / "out/game.h").read_text()))
        self.assertGreater(len(cases), sum(ROUNDS) // 2)
        self.assertEqual(trials.count("\n"), len(cases) * TRIALS)
        self.write("main.c", MAIN.replace("CASES", "\n".join(cases)))
        self.compare(trials, "out/game.c", "cc", *STRICT)
        if IS_LONG and shutil.which("c++"):
            self.run_program("c++", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-xc++", "out/game.c")
        if IS_LONG and shutil.which("clang") and self.has_bit_int():
            self.run_program("clang", *STRICT, "-fsyntax-only", "out/game.c")
            self.write("narrow.c", with_16_bit_int((self.folder / "out/game.c").read_text()))
            self.compare(trials, "narrow.c", "clang", "-w")
        return len(cases), re.findall(r"(?m)^# (\w+) (\d+) ?(\d*)", oracle.stdout)

    @unittest.skipUnless(ORACLE.exists(), "formula_oracle is not built; run make cli")
    def test_evaluator_ranges_odds_and_c_agree(self):
        total, written, computed = 0, Counter(), Counter()
        for seed in itertools.count(FIRST_SEED):
            try:
                count, operations = self.play(seed)
            except AssertionError as error:
                raise AssertionError(f"with FIRST_SEED={seed}") from error
            total += count
            for name, times, in_c in (each for each in operations if each[0] not in ONLY_ODDS):
                written[name] += int(times)
                computed[name] += int(in_c or times)
            if total >= FORMULAS:
                break
        if IS_LONG:
            print(f"{total} formulas, {total * TRIALS} trials, {written['odds']} distributions", file=sys.stderr)
        self.assertGreater(written["odds"], total // 10)
        self.assertEqual([name for name, times in written.items() if not times], [], "random_formulas.py never writes these")
        self.assertEqual({name for name, times in computed.items() if not times}, NEVER_COMPUTED)
