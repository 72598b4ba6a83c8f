"""Random formulas give the same results in the evaluator and in the compiled C.

FORMULA_SEEDS=100 tries that many games in place of the usual few.
"""

import os
import re
import shutil
import unittest

from random_formulas import DECLARATIONS, Maker
from support import RULEC, STRICT, Case

ORACLE = RULEC.parent / "formula_oracle"
SEEDS = range(1, 1 + int(os.environ.get("FORMULA_SEEDS", "2")))
FORMULAS_PER_ROUND, ROUNDS, TRIALS = 100, 3, 60
UBSAN = ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]

MAIN = """\
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include "game.h"
#include "rulec_dice.h"

typedef union { int64_t bytes; rulec_dice dice; } Word;

static int64_t call(int number, rulec_rng *rng, const Word *args) {
    Word result = {0};
    switch (number) {
CASES
    }
    return result.bytes;
}

int main(void) {
    int number, trials = 0;
    int64_t wanted;
    size_t count;
    for (; scanf(" f%d %" SCNd64 " %zu", &number, &wanted, &count) == 3; trials++) {
        static int32_t rolls[10000];
        Word args[4] = {{0}};
        for (size_t i = 0; i < count; i++)
            if (scanf("%" SCNd64, &args[i].bytes) != 1)
                return 1;
        if (scanf("%zu", &count) != 1)
            return 1;
        for (size_t i = 0; i < count; i++)
            if (scanf("%" SCNd32, &rolls[i]) != 1)
                return 1;
        rulec_rng rng;
        rulec_script script;
        rulec_rng_script(&rng, &script, rolls, count);
        int64_t got = call(number, &rng, args);
        if (got != wanted || script.status != RULEC_SCRIPT_DONE) {
            printf("f%d in trial %d: %" PRId64 ", not %" PRId64 "; script %d\\n", number, trials + 1, got, wanted, (int)script.status);
            return 1;
        }
    }
    printf("%d\\n", trials);
    return 0;
}
"""


def calls(header):
    """A `case` that calls each random formula."""
    for number, parameters in re.findall(r" game_f(\d+)\((.*)\);", header):
        args, index = [], 0
        for type_ in (re.sub(r"\w+$", "", parameter).strip() for parameter in parameters.split(", ")):
            if type_ in ("rulec_rng *", "rulec_dice *"):
                args.append("rng" if "rng" in type_ else "&result.dice")
            else:
                args.append(f"&args[{index}].dice" if "*" in type_ else f"({type_})args[{index}].bytes")
                index += 1
        target = "(void)" if "&result.dice" in args else "result.bytes = "
        yield f"    case {number}: {target}game_f{number}({', '.join(args)}); break;"


def with_16_bit_int(source):
    """Rewrites the formulas so that `int` and small constants have a 16-bit type that C does not promote."""
    def narrowed(function):
        text = re.sub(r"\bint\b", "int16", function[0])
        return re.sub(r"(?<![\w.])\d+\b", lambda n: f"(int16){n[0]}" if int(n[0]) < 32768 else n[0], text)

    formula = r"(?m)^(static inline )?\w+ game_(f\d+_?|(min|max|clamp|abs|divide|modulo|shift)\w*_)\(.*\{\n(.+\n)*?\}"
    return "typedef _BitInt(16) int16;\n" + re.sub(formula, narrowed, source)


class RandomFormulas(Case):
    def refused_lines(self):
        findings = [finding for finding in self.findings() if finding["severity"] == "error"]
        self.assertLessEqual({finding["rule"] for finding in findings}, {"unsafe-formula", "not-compilable"},
                             [(each["line"], each["message"]) for each in findings if "formula" not in each["rule"]])
        return findings

    def write_game(self, seed):
        """Keeps the formulas that are proved safe, and lets later ones call them. Returns how many there are."""
        maker = Maker(seed)
        things, ranks = maker.tables()
        self.write("ranks.json", ranks)
        self.write("things.json", things)
        self.write("game.rules", DECLARATIONS)
        unsafe = {finding["row"] for finding in self.refused_lines()}
        self.write("things.json", [{**row, "hurt": "a * roll(1d4)"} if str(row["code"]) in unsafe else row for row in things])
        lines = DECLARATIONS.splitlines()
        for turn in range(ROUNDS):
            made = [maker.function(f"f{turn * FORMULAS_PER_ROUND + i}") for i in range(FORMULAS_PER_ROUND)]
            self.write("game.rules", "\n".join(lines + [text for text, _ in made]) + "\n")
            refused = {finding["line"] - len(lines) - 1 for finding in self.refused_lines()}
            kept = [each for i, each in enumerate(made) if i not in refused]
            lines += [text for text, _ in kept]
            maker.callees += [callee for _, callee in kept]
        self.write("game.rules", "\n".join(lines) + "\n")
        return len(maker.callees)

    def compare(self, trials, game, compiler, *flags):
        sources = [game, "out/rulec_rng.c", "out/rulec_dice.c"]
        self.run_program(compiler, *flags, *UBSAN, "-Iout", "main.c", *sources, "-o", "main")
        self.assertEqual(int(self.run_program("./main", input=trials).stdout), trials.count("\n"))

    def has_bit_int(self):
        self.write("probe.c", "_BitInt(16) probe;\n")
        return self.run_program("clang", "-fsyntax-only", "probe.c", status=None).returncode == 0

    @unittest.skipUnless(ORACLE.exists(), "formula_oracle is not built; run make cli")
    def test_evaluator_and_c_agree(self):
        for seed in SEEDS:
            with self.subTest(seed=seed):
                count = self.write_game(seed)
                self.assertGreater(count, ROUNDS * FORMULAS_PER_ROUND // 2)
                self.rulec("build", "-o", "out")
                oracle = self.run_program(ORACLE, "game.rules", TRIALS, status=None)
                self.assertEqual((oracle.returncode, oracle.stderr), (0, ""))
                trials = oracle.stdout
                self.assertEqual(trials.count("\n"), count * TRIALS)
                self.write("main.c", MAIN.replace("CASES", "\n".join(calls((self.folder / "out/game.h").read_text()))))
                self.compare(trials, "out/game.c", "cc", *STRICT)
                if shutil.which("c++"):
                    self.run_program("c++", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-xc++", "out/game.c")
                if shutil.which("clang") and self.has_bit_int():
                    self.run_program("clang", *STRICT, "-fsyntax-only", "out/game.c")
                    self.write("narrow.c", with_16_bit_int((self.folder / "out/game.c").read_text()))
                    self.compare(trials, "narrow.c", "clang", "-w")
