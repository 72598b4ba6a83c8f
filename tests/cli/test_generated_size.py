"""What generated C costs a program, where its tables go, and the limits that it keeps to."""

import random
import re

from test_generated import STRICT, Generated

SPLIT = ["-Os", "-ffunction-sections", "-fdata-sections"]
NAMES = """#include "game.h"
#include <stdio.h>
int main(void) {
    for (game_t_id id = 0; id < game_t_count; id++)
        puts(game_t_get_name(id));
}
"""


class Size(Generated):
    def setUp(self) -> None:
        super().setUp()
        rng = random.Random(1)
        self.build('enum e { a, b }\ntable t from "t.json" { key name: text, story: text, n: int, die: dice, e: e }',
                   t=[{"name": f"thing {n}", "story": "".join(rng.choices("abcdé ", k=550)), "n": n * n, "e": "ab"[n % 2],
                       "die": f"d{n % 9 + 1}"} for n in range(500)])

    def sections(self, file: str) -> dict[str, int]:
        lines = self.run_program("size", "-A", file).stdout
        return {name: int(size) for name, size in re.findall(r"^(\S+) +(\d+) +\d+$", lines, re.M)}

    def test_a_program_pays_only_for_what_it_calls(self) -> None:
        for place in [], ['-DRULEC_SECTION_PREFIX=".tables."']:
            self.assertEqual(len(self.run_c(NAMES, flags=[*SPLIT, *place, "-Wl,--gc-sections"]).splitlines()), 500)
            self.assertLess(sum(self.sections("main").values()), 10000)

    def test_every_table_goes_to_the_chosen_section(self) -> None:
        for compiler in "gcc", "clang":
            self.run_program(compiler, *STRICT, "-O1", '-DRULEC_SECTION=".tables"', "-c", "out/game.c")
            sections = self.sections("game.o")
            self.assertGreater(sections[".tables"], 275000)
            self.assertEqual(sum(size for name, size in sections.items() if name.startswith((".rodata", ".data"))), 0)


class Limits(Generated):
    def test_literals_keep_to_what_msvc_and_c99_allow(self) -> None:
        texts = ["é" * 2000, "\n" * 4000, 'a"' * 2000, "x" * 4090, "y" * 70000, *(f"{n}" for n in range(2000))]
        self.build('table t from "t.json" { text: text, n: int }',
                   t=[{"text": text, "n": n**3 % 2**32} for n, text in enumerate(texts)])
        source = re.sub(rb"/\*.*?\*/", b"", (self.folder / "out/game.c").read_bytes(), flags=re.S)
        self.assertLessEqual(max(map(len, re.findall(rb'"(?:[^"\\\n]|\\.)*"', source))), 2048)
        self.assertLessEqual(max(map(len, source.splitlines())), 4095)
        self.holds(f"IS(strlen(game_t_get_text(1)) == 4000 && strlen(game_t_get_text(4)) == 70000);"
                   f"IS(game_t_get_n(1999) == {1999**3 % 2**32} && game_t_get_text(2)[3999] == '\"');")
