"""Generated C, compiled and run: the values that come back, the names, and the compilers that accept it."""

import json
import random
import re
import shutil
import unittest

from support import ROOT, STRICT, Case

PRELUDE = """#include "%s.h"
#include <stdio.h>
#include <string.h>
#define IS(claim) if (!(claim)) printf("line %%d: %%s\\n", __LINE__, #claim)
#define TEXT_IS(a, b) IS(strcmp(a, b) == 0)
"""
CPLUSPLUS = ["-x", "c++", "-std=c++11", *STRICT[1:]]
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

EVERY_TYPE = """
const last_page = 352
const lowest = -9223372036854775807 - 1
const bonus = -1.25
enum category { physical, "two words" }
optional table items from "items.json" { key name: text }
table moves from "moves.json" {
  key name: text
  id: int 0.. dense
  category: category
  grade: enum { a, b } optional
  power: int -5..250
  big: int default 0
  weight: decimal 0.1..99.9 default 1.0
  contact: bool default false
  damage: dice optional
  next: ref moves optional
  held: ref items optional
  inflicts: { state: text, chance: int 0..100, cure: ref moves } optional
  grid: list of list of int 0..9 optional
  steps: list of { tags: list of text, to: ref moves } optional
  page: int 1..999 or text optional
  costs: map text to int 0..9 optional
  never: list of { x: list of dice, y: text } optional
  secret: text optional omit
}
"""
EVERY_VALUE = [
    {"name": "À Terre", "id": 1, "category": "physical", "power": 250, "page": "ix", "big": -2**63},
    {"name": "slash", "id": 0, "category": "two words", "grade": "b", "power": -5, "big": 2**53 + 1, "weight": 99.9,
     "contact": True, "damage": "4d6kh3-2", "next": "À Terre", "held": "rope", "secret": "hidden treasure",
     "inflicts": {"state": "bleed", "chance": 30, "cure": "slash"}, "grid": [[1, 2], [], [3]], "page": 12,
     "steps": [{"tags": [], "to": "slash"}, {"tags": ["x", "y"], "to": "À Terre"}], "costs": {"mp": 3, "hp": 1}},
]


def literal(text):
    return '"' + "".join(f"\\{byte:03o}" for byte in text.encode()) + '"'


class Generated(Case):
    def build(self, rules, name="game", **tables):
        self.write(f"{name}.rules", rules)
        for table, rows in tables.items():
            self.write(f"{table}.json", json.dumps(rows, ensure_ascii=False).replace("}, {", "},\n{"))
        self.rulec("build", f"{name}.rules", "-o", "out")

    def holds(self, claims, name="game", compilers=(("gcc", STRICT),)):
        self.write("main.c", PRELUDE % name + "int main(void) {\n" + claims + '\nputs("ran");\nreturn 0;\n}\n')
        for compiler, flags in compilers:
            self.run_program(compiler, *flags, "-I", "out", "main.c", f"out/{name}.c", "out/rulec_find.c", "-o", "main")
            self.assertEqual(self.run_program("./main").stdout, "ran\n", compiler)

    def holds_everywhere(self, claims, name="game"):
        self.holds(claims, name, [("gcc", [*STRICT, "-O2"]), ("clang", STRICT), ("g++", CPLUSPLUS)])

    def collisions(self, rules, name="game", **tables):
        self.write(f"{name}.rules", rules)
        for table, rows in tables.items():
            self.write(f"{table}.json", rows)
        self.rulec("build", f"{name}.rules", "-o", "refused", status=1)
        self.assertFalse((self.folder / "refused").exists())
        found = self.findings(f"{name}.rules")
        self.assertEqual({finding["rule"] for finding in found}, {"name-collision"})
        return [finding["message"] for finding in found]


class Values(Generated):
    def test_every_type_reads_back(self):
        self.build(EVERY_TYPE, moves=EVERY_VALUE)
        self.assertNotIn("hidden treasure", (self.folder / "out/game.c").read_text())
        self.assertNotIn("secret", (self.folder / "out/game.h").read_text())
        self.holds_everywhere("""
            const game_moves_id s = GAME_MOVES_SLASH, t = GAME_MOVES_A_TERRE;
            char sized[game_moves_count];
            IS(s == 0 && t == 1 && sizeof sized == 2);
            IS(GAME_LAST_PAGE == 352 && GAME_LOWEST == INT64_MIN && GAME_BONUS == -125 && GAME_BONUS_SCALE == 100);
            TEXT_IS(game_moves_get_name(t), "\\303\\200 Terre");
            IS(game_moves_get_category(s) == GAME_CATEGORY_TWO_WORDS);
            IS(game_moves_get_grade(s) == GAME_MOVES_GRADE_B && !game_moves_has_grade(t));
            IS(game_moves_get_power(s) == -5 && game_moves_get_power(t) == 250);
            IS(game_moves_get_big(s) == 9007199254740993 && game_moves_get_big(t) == INT64_MIN);
            IS(game_moves_get_weight(s) == 999 && game_moves_get_weight(t) == GAME_MOVES_WEIGHT_SCALE);
            IS(game_moves_get_contact(s) && !game_moves_get_contact(t));
            const rulec_dice *dice = game_moves_get_damage(s);
            IS(dice->count == 4 && dice->faces == 6 && dice->keep == 3 && dice->modifier == -2);
            IS(!game_moves_has_damage(t) && game_moves_get_damage(t)->count == 0);
            IS(game_moves_get_next(s) == t && game_moves_get_next(t) == game_moves_count);
            IS(game_moves_has_held(s) && game_moves_get_held(s) == game_items_count);
            IS(game_moves_has_inflicts(s) && game_moves_get_inflicts_chance(s) == 30);
            IS(!game_moves_has_inflicts(t) && game_moves_get_inflicts_cure(t) == game_moves_count);
            TEXT_IS(game_moves_get_inflicts_state(t), "");
            IS(game_moves_len_grid(s) == 3 && game_moves_len_grid(t) == 0 && !game_moves_has_grid(t));
            IS(game_moves_len_grid_item(s, 0) == 2 && game_moves_len_grid_item(s, 1) == 0);
            IS(game_moves_get_grid(s, 0, 1) == 2 && game_moves_get_grid(s, 2, 0) == 3);
            IS(game_moves_len_steps_tags(s, 1) == 2 && game_moves_get_steps_to(s, 1) == t);
            TEXT_IS(game_moves_get_steps_tags(s, 1, 1), "y");
            IS(game_moves_has_page_int(s) && !game_moves_has_page_text(s) && game_moves_get_page_int(s) == 12);
            TEXT_IS(game_moves_get_page_text(t), "ix");
            IS(game_moves_len_costs(s) == 2 && game_moves_get_costs_value(s, 0) == 3);
            TEXT_IS(game_moves_get_costs_key(s, 1), "hp");
        """)

    def test_no_argument_is_unsafe(self):
        self.build(EVERY_TYPE, moves=EVERY_VALUE)
        claims = ["static const size_t at[] = {0, 1, 2, 3, 255, 256, SIZE_MAX / 2, SIZE_MAX};",
                  "for (int n = 0; n < 256 * 64; n++) {",
                  "uint8_t id = (uint8_t)(n / 64); size_t i = at[n % 8], j = at[n / 8 % 8];"]
        header = (self.folder / "out/game.h").read_text()
        accessors = re.findall(r"^(.*?)(game_(\w+?)_(?:get|has|len)_\w+)\((.*)\);", header, re.M)
        self.assertGreater(len(accessors), 40)
        for kind, name, table, parameters in accessors:
            indexes = ["i", "j"][:parameters.count(",")]
            call = f"{name}({', '.join(['id', *indexes])})"
            zero = f"!*{call}" if "char" in kind else f"!{call}->count" if "dice" in kind else f"!{call}"
            bad = " || ".join([f"id >= game_{table}_count", *(f"{index} > 2" for index in indexes)])
            claims.append(f"IS({zero} || !({bad}));")
        claims.append('} IS(!game_moves_find(NULL, 5, NULL) && game_moves_find("slash", 5, NULL));')
        self.holds("\n".join(claims), compilers=[("gcc", [*STRICT, *SANITIZE])])

    def test_formula_cells_in_lists(self):
        self.build('table t from "t.json" { steps: list of { f: formula(x: 0..9), g: formula(x: 0..9) optional } }',
                   t=[{"steps": []}, {"steps": [{"f": "x + 1"}, {"f": "x * 3"}]}])
        self.holds("IS(game_t_eval_steps_f(1, 1, 2) == 6 && !game_t_eval_steps_f(0, 0, 2) && !game_t_eval_steps_g(1, 0, 2));")

    def test_text_keeps_its_bytes(self):
        texts = ["What??!", "???/", "éa", "*/", "/*", "%s", "\\", 'a "b"\n\t7', "", "é7", "\u202e", "x" * 4094,
                 "y" * 4095, "z" * 4096, "é'\\ " * 1000, "0123456 é" * 7000, "word?? " * 500, "v" * 3000]
        self.build('table t from "t.json" { key n: int, text: text }',
                   t=[{"n": n, "text": text} for n, text in enumerate(texts)])
        self.write("main.c", PRELUDE % "game" + """int main(void) {
            for (game_t_id id = 0; id < game_t_count; id++) printf("%s|", game_t_get_text(id));
            return 0; }\n""")
        for compiler, flags in ("gcc", STRICT), ("clang", STRICT), ("g++", CPLUSPLUS):
            self.run_program(compiler, *flags, "-I", "out", "main.c", "out/game.c", "-o", "main")
            self.assertEqual(self.run_program("./main").stdout.split("|")[:-1], texts)

    def test_comments_stay_comments(self):
        keys = ["a */ #error", "b /* c", "d??/", "e\\", "f\n#error", "g\u202e"]
        self.write("a*/*b.json", [{"name": key} for key in keys])
        self.build('# */ #error ??/\n# ends with \\\ntable t from "a*/*.json" {\n  # /* x *\\\n  # / y\n  key name: text\n}')
        self.holds_everywhere("IS(game_t_count == 6);")

    def test_equal_texts_of_a_column_are_stored_once_without_relocations(self):
        self.build('table t from "t.json" { key a: text, b: list of text, c: dice }',
                   t=[{"a": "y", "b": ["only once", "x"], "c": "d4"}, {"a": "x", "b": ["only once"], "c": "d6"}])
        self.run_program("gcc", "-fPIC", "-c", "out/game.c")
        self.assertEqual((self.folder / "game.o").read_bytes().count(b"only once"), 1)
        self.assertNotRegex(self.run_program("nm", "game.o").stdout, r"(?m) [bBdD] |^ +U (?!_GLOBAL|rulec_)")

    def test_ids_widen_and_loops_end(self):
        for count, size in (0, 1), (255, 1), (256, 2), (65536, 4):
            with self.subTest(count):
                self.build('table t from "t.json" { key name: text, n: int 0.., all: list of bool optional }',
                           t=[{"name": f"row {n}", "n": n} for n in range(count)])
                (self.holds_everywhere if count < 1000 else self.holds)(f"""
                    long found = 0;
                    for (game_t_id id = 0; id < game_t_count; id++) {{
                        const char *name = game_t_get_name(id);
                        game_t_id other;
                        found += game_t_find(name, strlen(name), &other) && other == id && game_t_get_n(id) == id;
                    }}
                    IS(found == {count} && sizeof(game_t_id) == {size} && !game_t_find("row", 3, NULL));
                    {f"IS(GAME_T_ROW_{count - 1} == {count - 1});" if count else ""}""")

    def test_long_columns(self):
        """They are written in another form, which must hold each width and sign."""
        columns = {"byte": (0, 255), "small": (-128, 255), "medium": (0, 65536), "wide": (-2**31, 2**32 - 1),
                   "full": (0, 2**32 - 1), "huge": (-2**40, 2**41)}
        fields = ", ".join(f"{name}: int {low}..{low + span}" for name, (low, span) in columns.items())
        self.build(f'table t from "t.json" {{ key n: int, {fields}, odd: bool optional, die: dice, e: enum {{ a, b }} }}',
                   t=[{"n": 9 * n, "odd": n % 2 == 1 or None, "die": f"d{n % 300 + 1}", "e": "ab"[n % 2],
                       **{name: low + span * n // 4140 for name, (low, span) in columns.items()}} for n in range(4141)])
        claims = "".join(f"IS(game_t_get_{name}(id) == {low} + INT64_C({span}) * id / 4140);\n"
                         for name, (low, span) in columns.items())
        self.holds_everywhere(f"""for (game_t_id id = 0, found = 0; id < game_t_count; id++) {{ {claims}
            IS(game_t_has_odd(id) == id % 2 && game_t_get_die(id)->faces == id % 300 + 1);
            IS((int)game_t_get_e(id) == id % 2 && game_t_find(9 * id, &found) && found == id); }}""")

    def test_a_data_edit_leaves_the_header_alone(self):
        rules = 'table t from "t.json" { key name: text, n: int 0..100000 }'
        self.build(rules, t=[{"name": "a", "n": 1}, {"name": "b", "n": 1}])
        before = (self.folder / "out/game.h").read_bytes()
        self.build(rules, t=[{"name": "a", "n": 1}, {"name": "b", "n": 100000}])
        self.assertEqual((self.folder / "out/game.h").read_bytes(), before)
        self.holds("IS(game_t_get_n(GAME_T_B) == 100000);")

    @unittest.skipUnless(shutil.which("sdcc") and shutil.which("sz80"), "sdcc or its simulator is absent")
    def test_a_z80_finds_the_same_rows(self):
        """Its int has 16 bits, and its compiler takes the runtime's portable way of reading words."""
        self.build('table few from "few.json" { key name: text }\ntable many from "many.json" { key name: text }\n'
                   'table far from "far.json" { key n: int }\ntable long from "long.json" { all: list of int -9..999 }',
                   few=[{"name": name} for name in ("Brisé", "En flammes")],
                   many=[{"name": f"{'é' * n}{digit}{'x' * n}"} for n in range(0, 14, 2) for digit in range(4)],
                   far=[{"n": n * 10**11} for n in range(-15, 15)], long=[{"all": [n % 1000 - 9 for n in range(4200)]}])
        self.write("main.c", """#include "game.h"
            #include <stdio.h>
            #include <string.h>
            #define FINDS(t) for (n = 0; n < game_##t##_count; n++) { \\
                const char *key = game_##t##_get_name(n); \\
                putchar(game_##t##_find(key, strlen(key), &id) && id == n && !game_##t##_find("Brise", 5, &id) ? '.' : '!'); }
            int main(void) {
                uint8_t n, id;
                FINDS(few) FINDS(many)
                for (n = 0; n < game_far_count; n++) putchar(game_far_find(game_far_get_n(n), &id) && id == n ? '.' : '!');
                putchar(game_long_get_all(0, 3999) == 990 && game_long_get_all(0, 4000) == -9 ? '.' : '!');
                return 0;
            }\n""")
        for source in "main.c", "out/game.c", "out/rulec_find.c", ROOT / "tests/portability/z80/putchar.c":
            self.run_program("sdcc", "-mz80", "--std-c99", "--max-allocs-per-node", "50", "-Iout", "-c", source)
        self.run_program("sdcc", "-mz80", "--data-loc", "0xE000", "main.rel", "game.rel", "rulec_find.rel", "putchar.rel")
        self.run_program("sz80", "-I", "if=rom[0xefff],out=printed", "main.ihx", input="step 50000000\nquit\n")
        self.assertEqual((self.folder / "printed").read_text(), "." * 61)


class Find(Generated):
    def test_text_keys_and_near_misses(self):
        rng = random.Random(1)
        keys = sorted({"".join(rng.choices("abé", k=length)) for length in range(40) for _ in range(8)})
        near = {miss for key in keys for miss in (key + "a", key[1:], key[:len(key) // 2] + "c" + key[len(key) // 2 + 1:])}
        near |= {"ab\0", "\0", "a" * 500}
        keys = list({key.replace("é", "e"): key for key in keys}.values())
        self.build('table t from "t.json" { key name: text }', t=[{"name": key} for key in keys])
        cases = [(key, n) for n, key in enumerate(keys)] + [(key, 9999) for key in sorted(near - set(keys))]
        rows = ",\n".join(f"{{{literal(key)}, {len(key.encode())}, {n}}}" for key, n in cases)
        self.holds(f"""
            static const struct {{ const char *key; size_t len; int id; }} cases[] = {{{rows}}};
            for (size_t n = 0; n < {len(cases)}; n++) {{
                game_t_id id = 0;
                IS((game_t_find(cases[n].key, cases[n].len, &id) ? id : 9999) == cases[n].id);
            }}""", compilers=[("gcc", [*STRICT, "-O2", *SANITIZE])])

    def test_a_few_short_keys_differ_from_every_slip(self):
        keys = ["".join(chr(97 + (length + at) % 26) for at in range(length)) for length in range(4, 17)] + ["a" * 8]
        self.build('table t from "t.json" { key name: text }', t=[{"name": key} for key in keys])
        self.holds("""for (game_t_id id = 0, found = 0; id < game_t_count; id++) {
            char key[18] = {0};
            size_t len = strlen(strcpy(key, game_t_get_name(id)));
            IS(game_t_find(key, len, &found) && found == id && !game_t_find(key, len - 1, NULL));
            for (size_t at = 0; at < len; key[at++] ^= 32) {
                key[at] ^= 32;
                IS(!game_t_find(key, len, NULL));
            }
        } IS(!game_t_find("aaaaaaaaa", 9, NULL));""")

    def test_keys_of_other_types(self):
        self.build("""enum size { small, large, huge }
table near from "near.json" { key n: int -100..100 }
table far from "far.json" { key n: int }
table top from "top.json" { key n: int }
table sizes from "sizes.json" { key id: size }
table kinds from "kinds.json" { key id: enum { x, y } }
table extra from "extra.json" { key of: ref near }
""", near=[{"n": n} for n in (3, -1, 1)], far=[{"n": n} for n in [-2**63, 2**63 - 1, *range(0, 90000, 1000)]],
                   top=[{"n": 2**63 - 1}, {"n": 2**63 - 3}], sizes=[{"id": "huge"}, {"id": "small"}],
                   kinds=[{"id": "y"}], extra=[{"of": -1}])
        self.holds_everywhere("""
            uint8_t id = 99;
            IS(!game_near_find(0, &id) && !game_near_find(257, &id) && !game_near_find(INT32_MIN, &id) && id == 99);
            IS(game_near_find(-1, &id) && id == GAME_NEAR_MINUS_1 && id == 1);
            IS(game_far_find(INT64_MIN, &id) && id == 0 && game_far_find(INT64_MAX, &id) && id == 1);
            for (int n = -5; n < 91000; n++)
                IS(game_far_find(n, &id) ? id == n / 1000 + 2 && n % 1000 == 0 : n % 1000 || n == 90000);
            IS(game_top_find(INT64_MAX - 2, &id) && id == 1 && !game_top_find(-1, &id));
            IS(game_sizes_find(GAME_SIZE_SMALL, &id) && id == GAME_SIZES_SMALL && !game_sizes_find(GAME_SIZE_LARGE, &id));
            IS(game_kinds_find(GAME_KINDS_ID_ENUM_Y, &id) && id == 0 && !game_kinds_find(GAME_KINDS_ID_ENUM_X, &id));
            IS(game_extra_find(GAME_NEAR_MINUS_1, &id) && id == GAME_EXTRA_MINUS_1 && !game_extra_find(GAME_NEAR_3, &id));
        """)


class Names(Generated):
    def test_awkward_keys_and_fields(self):
        self.build('table t from "t.json" { key name: text, default: int, class: int, int: int, "dégâts max": int }',
                   t=[{"name": key, "default": 1, "class": 2, "int": 3, "dégâts max": 4}
                      for key in ("count", "id", "2h", "火球")])
        self.holds_everywhere("""
            IS(GAME_T_COUNT == 0 && GAME_T_ID == 1 && GAME_T_2H == 2 && GAME_T_U706B_U7403 == 3 && game_t_count == 4);
            IS(game_t_get_default(0) == 1 && game_t_get_class(0) == 2 && game_t_get_int(0) == 3);
            IS(game_t_get_degats_max(3) == 4);""")

    def test_enums_in_named_types(self):
        self.build("""type side = enum { left, right }
type cost = { unit: enum { gold, silver }, more: list of { kind: enum { tax } } optional }
table t from "t.json" { hands: list of side, buy: cost, sell: cost }
fn is_left(of: side) = of == left
""", t=[{"hands": ["right"], "buy": {"unit": "gold"}, "sell": {"unit": "silver"}}])
        self.holds("IS(game_t_get_hands(0, 0) == GAME_SIDE_RIGHT && game_is_left(GAME_SIDE_LEFT));"
                   "IS(game_t_get_sell_unit(0) == GAME_COST_UNIT_SILVER && GAME_COST_MORE_KIND_TAX == 0);")

    def test_awkward_file_names(self):
        for name, prefix in ("5e", "rules_5e"), ("dice", "dice"), ("my game", "my_game"), ("épée", "epee"):
            self.build('table t from "t.json" { key name: text }', name, t=[{"name": "a"}])
            self.holds(f"IS({prefix}_t_count == 1);", name)

    def test_file_names_that_must_change(self):
        for name in "stdint", "time", "rulec_dice", "rulec", 'a"b':
            self.collisions("const x = 1", name)
            self.assertIn(f"rename {name}.rules", self.findings(f"{name}.rules")[0]["help"])

    def test_two_keys_show_both_places(self):
        messages = self.collisions('table t from "t.json" { key name: text }',
                                   t='[{"name": "fire-bolt"},\n{"name": "fire_bolt"}]')
        self.assertEqual(messages, ['the row "fire-bolt" of t and the row "fire_bolt" of t would both be GAME_T_FIRE_BOLT in C'])
        shown = self.rulec("check", status=1)
        self.assertEqual(re.findall(r"t\.json:\d+:\d+", shown.stdout + shown.stderr), ["t.json:2:11", "t.json:1:12"])

    def test_each_kind_of_collision(self):
        table = 'table t from "t.json" { key name: text, %s }\n'
        for rules, name in [
            (table % "a_b: int optional, a: { b: int optional } optional", "game_t_has_a_b"),
            (table % "..." + "const t_u_v = 1", "GAME_T_U_V"),
            (table % "..." + "enum t_u { v }", "GAME_T_U_V"),
            (table % "..." + 'table t_u from "u.json" { key name: text }', "GAME_T_U_V"),
            (table % "..." + "fn t_count() = 1", "game_t_count"),
            (table % "w: decimal 0.0..1.0 optional" + "const t_w_scale = 1", "GAME_T_W_SCALE"),
            ('enum e { "a b", a_b }', "GAME_E_A_B"),
            ("const max = 1\nconst Max = 2", "GAME_MAX"),
        ]:
            with self.subTest(rules):
                (message,) = self.collisions(rules, t=[{"name": "u v"}], u=[{"name": "v"}])
                self.assertIn(f"would both be {name} in C", message)

    def test_reserved_names(self):
        self.assertIn("SIZE_MAX", self.collisions("const max = 1", "size")[0])
        self.assertIn("static_cast", self.collisions("enum cast { a }", "static")[0])

    def test_a_repeated_key_is_one_fault(self):
        self.write("game.rules", 'table t from "t.json" { key name: text }')
        self.write("t.json", [{"name": "a"}, {"name": "a"}])
        self.assertEqual([finding["rule"] for finding in self.findings()], ["duplicate-key"])

    def test_far_apart_in_a_large_table(self):
        rows = [{"name": f"k{n}"} for n in range(40000)] + [{"name": "K7"}]
        (message,) = self.collisions('table t from "t.json" { key name: text }', t=json.dumps(rows))
        self.assertIn("GAME_T_K7 ", message)

    def test_many_numbers_meet_another_name(self):
        self.write("t_u.csv", "n\n" + "".join(f"{n}\n" for n in range(-5, 17000)))
        for other in "const t_u_minus_3 = 1", 'table t from "t.json" { key name: text }':
            (message,) = self.collisions(f'table t_u from "t_u.csv" {{ key n: int }}\n{other}', t=[{"name": "u 7"}])
            self.assertRegex(message, "GAME_T_U_(7|MINUS_3) in C")

    def test_games_that_share_a_folder(self):
        for first, second in ("a/game", "b/game"), ("a", "a_b"):
            self.write(f"{first}.rules", "const b_c = 1")
            self.write(f"{second}.rules", "const c = 1")
            paths = f"{first}.rules", f"{second}.rules"
            self.assertEqual([finding["rule"] for finding in self.findings(*paths)], ["name-collision"])
            self.rulec("build", *paths, "-o", "out", status=1)


class Guards(Generated):
    def refused(self, message):
        done = self.run_program("cc", "-c", "out/game.c", status=1)
        self.assertIn(message, done.stderr)

    def test_a_header_from_another_build(self):
        rules = 'table t from "t.json" { key name: text }'
        self.build(rules, t=[{"name": "a"}, {"name": "b"}])
        old = (self.folder / "out/game.h").read_bytes()
        self.build(rules, t=[{"name": "b"}, {"name": "a"}])
        self.write("out/game.h", old)
        self.refused("the header comes from another build")

    def test_another_runtime(self):
        self.build("const x = 1")
        self.write("out/rulec_version.h", "#define RULEC_RUNTIME_VERSION 0\n")
        self.refused("another version of the runtime")

    def test_the_same_bytes_from_anywhere(self):
        def output(name):
            return {path.name: path.read_bytes() for path in (self.folder / name).iterdir()}

        for copy, order in ("one", "abc"), ("two", "cba"):
            self.write(f"{copy}/rules/game.rules", 'import "../more.rules"\ntable t from "t/*.json" { key name: text }')
            self.write(f"{copy}/more.rules", 'table u from "u.json" { n: int }')
            self.write(f"{copy}/u.json", '[\n{"n": 1}]')
            for name in order:
                self.write(f"{copy}/rules/t/{name}.json", {"name": name})
        self.rulec("build", "one/rules/game.rules", "-o", "first")
        source = output("first")["game.c"].decode()
        self.assertIn("/* 1 b  (t/b.json:2) */", source)
        self.assertIn("(../u.json:2)", source)
        for n, (cwd, path) in enumerate([("two/rules", "."), ("two/rules/t", "../game.rules"), ("one", "../two//rules/"),
                                         (".", self.folder / "two/rules/game.rules")]):
            self.rulec("build", path, "-o", self.folder / f"out{n}", "--jobs", n + 1, cwd=cwd, env={"LC_ALL": "C"})
            self.assertEqual(output(f"out{n}"), output("first"))
