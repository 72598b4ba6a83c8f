"""What the runtime and the engines promise of their compiled form."""

import re
import shutil
import unittest

from support import ROOT, STRICT, Case, not_sanitized

RUNTIME = sorted([*ROOT.glob("runtime/*.c"), *ROOT.glob("runtime/*_engine.h")])
GAMES = ["dnd5e", "psdk", "wfrp", "zombi"]
CORTEX_M0 = ["clang", "--target=thumbv6m-none-eabi", "-Os", "-ffreestanding"]
INTEGER_HELPERS = r"__aeabi_(u?idiv(mod)?|u?ldivmod|lmul|llsl|llsr|lasr|u?lcmp|unwind_cpp_pr[01])"
needs_clang = unittest.skipUnless(shutil.which("clang"), "clang is absent")


@not_sanitized
class Objects(Case):
    def compile(self, compiler, sources):
        self.run_program(*compiler, *STRICT, "-c", *sources)
        return [source.with_suffix(".o").name for source in sources]

    def assert_self_contained(self, compiler, helpers=""):
        """Optimises the games' combat rules only: their whole tables take too long."""
        self.rulec("build", ROOT / "tests/portability/rules", ROOT / "data/zombi", ROOT / "tests/examples/deck", "-o", "out")
        self.assert_symbols(self.compile(compiler, sorted(self.folder.glob("out/*.c"))), helpers)

    def assert_symbols(self, objects, helpers="", known="wfrp_mecaniques_end_round"):
        symbols = [line.split()[1:3] for line in self.run_program("nm", "-PA", *objects).stdout.splitlines()]
        defined = {name for name, kind in symbols if kind != "U"}
        self.assertLessEqual({"rulec_rng_range", known}, defined)
        # Code and read-only data. Const data with relocations would show as "d".
        self.assertEqual([symbol for symbol in symbols if symbol[1] not in "TtRrUnN"], [])
        needed = {name for name, kind in symbols if kind == "U"} - defined
        self.assertEqual([name for name in needed if not re.fullmatch(helpers, name)], [])

    def test_no_library_and_no_writable_data(self):
        self.assert_self_contained(["cc", "-O2", "-fPIE", "-fno-stack-protector"])

    @needs_clang
    def test_only_the_compilers_helpers_on_a_cortex_m0(self):
        self.assert_self_contained(CORTEX_M0, helpers=INTEGER_HELPERS)

    @needs_clang
    def test_a_float_would_not_pass_for_a_helper(self):
        source = self.write("half.c", "int half(int n);\nint half(int n) { return (int)((float)n / 2.5F); }\n")
        needed = self.run_program("nm", "-Pu", *self.compile(CORTEX_M0, [source])).stdout.split()[::2]
        self.assertIn("__aeabi_fdiv", needed)
        self.assertEqual([name for name in needed if re.fullmatch(INTEGER_HELPERS, name)], [])

    def size_of(self, *objects):
        """Code and constants, without the compiler's helpers or its unwind index."""
        sections = self.run_program("size", "-A", *objects).stdout.splitlines()
        return sum(int(line.split()[1]) for line in sections if line.startswith((".text", ".rodata")))

    @needs_clang
    def test_each_part_of_the_runtime_has_the_size_that_the_manual_gives(self):
        manual = (ROOT / "docs/runtime.md").read_text("utf-8")
        stated = {name: int(size.replace(",", "")) for name, size in re.findall(r"^\| `(rulec_\w+\.[ch])` \|.*\| ([\d,]+) \|$", manual, re.M)}
        self.assertEqual(set(stated), {source.name for source in RUNTIME})
        objects = self.compile([*CORTEX_M0, "-DRULEC_ENGINE=", "-xc"], RUNTIME)
        self.assert_symbols(objects, INTEGER_HELPERS, "rulec_states_apply")
        sizes = {source.name: self.size_of(name) for source, name in zip(RUNTIME, objects)}
        for name, size in sizes.items():
            self.assertAlmostEqual(size / stated[name], 1, delta=0.1, msg=sizes)

    def linked_size(self, roles, calls):
        self.write("game.rules", f"""table states from "states.json" {{
            key name: text, harm: formula(stacks: 1..9), engine states {{ {roles} max_stacks: 9, damage: harm }} }}""")
        self.write("states.json", [{"name": "poison", "harm": "stacks"}, {"name": "burn", "harm": "2"}])
        self.rulec("build", "-o", "out")
        start = self.write("start.c", f"""#include "game.h"
            bool start(game_states_held *states, game_states_id id, void *holder, rulec_log *log) {{ (void)log; {calls} }}\n""")
        sources = [start, *(self.folder / "out" / name for name in ("game.c", "rulec_save.c"))]
        objects = self.compile([*CORTEX_M0, "-ffunction-sections", "-fdata-sections", "-Iout"], sources)
        self.run_program("ld.lld", "--gc-sections", "-e", "start", *objects, "-o", "linked")
        return self.size_of("linked")

    @needs_clang
    @unittest.skipUnless(shutil.which("ld.lld"), "ld.lld is absent")
    def test_two_plain_states_link_little(self):
        places = "game_states_add(states, id, 2, log); return game_states_end_round(NULL, states, holder, log);"
        self.assertIn(self.linked_size("", places), range(200, 701))
        listed = "game_states_add(states, holder, id, 2); return game_states_end_round(states, holder);"
        self.assertIn(self.linked_size("capacity: 2,", listed), range(200, 1401))

    def test_each_example_plays_its_recorded_fight_on_the_committed_tables(self):
        objects = self.compile(["cc", "-fno-stack-protector"], sorted((ROOT / "generated").glob("*.c")))
        self.assert_symbols(objects)
        for game in GAMES:
            with self.subTest(game):
                example = ROOT / f"tests/examples/{game}.c"
                self.run_program("cc", *STRICT, "-I", ROOT / "generated", example, *objects, "-o", game)
                self.assertEqual(self.run_program(self.folder / game).stdout,
                                 example.with_suffix(".txt").read_text(encoding="utf-8"))


STATES = """
table states from "states.json" {
  key name: text
  harm: formula(stacks: 1..255, log: 0..9, int: 0..9)
  engine states { max_stacks: 9, damage: harm }
}
"""
SAVE = """
#include <stdio.h>
#include "game.h"
int main(void) {
    uint8_t save[GAME_STATES_SAVE_SIZE];
    game_states_held states = {{{3, 0}, {0, 0}}};
    FILE *file = fopen("save", "wb");
    fwrite(save, 1, game_states_save(NULL, &states, save, sizeof save), file);
    return fclose(file);
}
"""
LOAD = """
#include <stdio.h>
#include "game.h"
int main(void) {
    uint8_t save[64];
    game_states_held states = {{{1, 0}, {0, 0}}};
    rulec_round round = {1000, 0, NULL, NULL};
    size_t size = fread(save, 1, sizeof save, fopen("save", "rb"));
    rulec_load_status status = game_states_load(NULL, &states, save, size);
    game_states_end_round(NULL, &states, &round, NULL, 2, 5);
    printf("%s, lost %d", status == RULEC_LOAD_OK ? "loaded" : "refused", (int)(1000 - round.health));
    return 0;
}
"""


class Engines(Case):
    def build_states(self, *rows):
        self.write("game.rules", STATES)
        self.write("states.json", [{"name": name, "harm": harm} for name, harm in rows])
        self.rulec("build", "-o", "out")

    def test_a_save_outlives_new_numbers_and_a_new_order_but_not_its_state(self):
        self.build_states(("ab", "stacks"), ("c", "0"))
        self.run_c(SAVE)
        self.build_states(("ab", "stacks * 100 + log * 10 + int"), ("c", "0"))
        self.assertEqual(self.run_c(LOAD), "loaded, lost 325")
        self.build_states(("new", "1000"), ("ab", "stacks"))
        self.assertEqual(self.run_c(LOAD), "loaded, lost 3")
        self.build_states(("a", "stacks"), ("bc", "0"))
        self.assertEqual(self.run_c(LOAD), "refused, lost 1")

    def test_damage_beyond_32_bits_does_not_wrap(self):
        self.write("save", b"")
        self.build_states(("a", "stacks * 4294967296"), ("b", "-9000000000"))
        self.assertEqual(self.run_c(LOAD), "refused, lost 1000")

    def test_32_states_run_and_33_are_refused(self):
        self.build_states(*((f"s{n}", str(n)) for n in range(32)))
        self.assertEqual(self.run_c("""
            #include <stdio.h>
            #include "game.h"
            int main(void) {
                static game_states_held states;
                rulec_round round = {100, 0, NULL, NULL};
                game_states_add(&states, GAME_STATES_S31, 1, NULL);
                game_states_end_round(NULL, &states, &round, NULL, 0, 0);
                printf("%d", (int)round.health);
                return 0;
            }""", flags=["-O1", "-fsanitize=undefined", "-fno-sanitize-recover=all"]), "69")
        self.write("states.json", [{"name": f"s{n}", "harm": "0"} for n in range(33)])
        self.assertEqual([finding["rule"] for finding in self.findings()], ["limit-exceeded"])

    def test_absent_tables_and_bare_bindings_compile(self):
        self.write("game.rules", """
optional table rates from "none.json" { n: int, engine crit_rates { count: n, chance: 1, multiplier: 2 } }
optional table effects from "none.json" { n: int, engine crit_effects { modifier: n } }
optional table loot from "none.json" { n: int, engine roll_table { dice: 1d6, low: n, high: n } }
optional table types from "none.json" { key n: int, engine type_chart { against: this, factor: 2 }, engine saved_ids { meaning: n } }
table states from "states.json" { key name: text, curb: enum { slow, mute } omit, engine states { limits: curb, penalty: 1, penalty_on: curb, penalty_except: curb } }
""")
        self.write("states.json", [{"name": "$id @view */", "curb": "mute"}])
        self.rulec("build", "-o", "out")
        self.assertEqual(self.run_c("""
            #include <stdio.h>
            #include "game.h"
            int main(void) {
                static const rulec_crit crit;
                game_states_held states = {{{1, 0}}};
                printf("%d %d %d %d", game_effects_roll(NULL, &crit, NULL), game_loot_roll(NULL, 0) == game_loot_count,
                       (int)game_types_scale(7, 0, 0), (int)game_states_limits(&states, 1));
                return 0;
            }"""), "0 1 7 2")

    def test_a_build_for_size_finds_and_ticks_like_one_for_speed(self):
        """Both the look-up and the engines take other paths under -Os."""
        self.build_states(*((f"long {chr(97 + n) * (1 + 6 * (n % 4))} name", f"{n}") for n in range(16)))
        for level in ("-Os", "-O2"):
            self.assertEqual(self.run_c("""
                #include <stdio.h>
                #include <string.h>
                #include "game.h"
                int main(void) {
                    static game_states_held states;
                    rulec_round round = {200, 0, NULL, NULL};
                    game_states_id id;
                    for (game_states_id row = 0; row < game_states_count; row++)
                        if (game_states_find(game_states_get_name(row), strlen(game_states_get_name(row)), &id))
                            game_states_add(&states, id, 1, NULL);
                    game_states_end_round(NULL, &states, &round, NULL, 0, 0);
                    printf("%d %d", (int)round.health, game_states_find("long y name", 11, &id));
                    return 0;
                }""", flags=[level]), "80 0")

    def test_every_way_to_hash_and_compare_agrees(self):
        """A table is laid out by one build of these functions, and searched by any other."""
        self.write("main.c", """
            #include <stdio.h>
            #include "rulec_find.c"
            int main(void) {
                static const char one[] = "a quiet mole digs under nine walls at dusk", other[] = "a quiet mole digs under five walls";
                size_t len;
                for (len = 0; len < sizeof other; len++)
                    printf("%lu %d\\n", (unsigned long)(rulec_find_hash_text(one, len, RULEC_FIND_ODD) >> 32),
                           rulec_find_equal(one, other, len));
                return 0;
            }""")
        printed = set()
        for flags in (["-O2"], ["-Os"], ["-D__SDCC"]):
            self.run_program("cc", *flags, "-I", ROOT / "runtime", "main.c", "-o", "main")
            printed.add(self.run_program("./main").stdout)
        self.assertEqual(len(printed), 1)
        self.assertEqual("".join(printed.pop().split()[1::2]), "1" * 25 + "0" * 10)

    def test_a_chance_need_not_be_a_percentage(self):
        self.write("game.rules", """
table rates from "rates.json" { n: int, of: int, engine crit_rates { count: n, chance: 1, out_of: of, multiplier: 2 } }
""")
        self.write("rates.json", [{"n": 6, "of": 8}, {"n": 5, "of": 24}])
        self.rulec("build", "-o", "out")
        self.assertEqual(self.run_c("""
            #include <stdio.h>
            #include "game.h"
            static int32_t show_die(void *context, int32_t low, int32_t high) {
                (void)context;
                printf("d%d ", (int)high);
                return low;
            }
            int main(void) {
                static rulec_rng rng;
                static rulec_crit crit;
                rng.roll = show_die;
                for (crit.count = 4; crit.count < 8; crit.count++)
                    game_rates_roll(&rng, &crit, NULL);
                return 0;
            }"""), "d24 d24 d8 d8 ")
