"""Generated C for look-ups by several keys and by index, enums, flags, externs, languages and codes."""

import random

from test_generated import CPLUSPLUS, SANITIZE, STRICT, Generated, literal


class Lookups(Generated):
    def test_keys_of_several_fields_and_indexes_agree_with_a_scan(self) -> None:
        """Between them, the tables take an array, a search in place and a search through an order."""
        rng = random.Random(1)
        words = ["", "a", "ab", "b", "é", "zz"]
        shapes = {"grid": [(hero, level, "a") for hero in "xyz" for level in range(1, 5)],
                  "ordered": [(hero, level * 10**10, "a") for hero in "xyz" for level in range(-3, 4)],
                  "mixed": rng.sample([(hero, level * 999, word) for hero in "xyz" for level in range(9) for word in words], 70),
                  "one": [("y", 0, "é")], "none": []}
        rules = ['table heroes from "heroes.json" { key name: text }']
        tables = {"heroes": [{"name": name} for name in "xyz"]}
        claims = []
        for name, rows in shapes.items():
            key = "word, level, hero" if name == "mixed" else "hero, level"
            rules.append(f'table {name} from "{name}.json" {{\n  hero: ref heroes indexed, level: int indexed\n'
                         f"  word: text indexed, odd: bool indexed, code: int 0..9999 unique optional indexed\n"
                         f"  tag: text unique indexed\n  key {key}\n}}")
            tables[name] = [{"hero": hero, "level": level, "word": word, "odd": n % 2 == 1, "tag": f"t{n}",
                             "code": n * 37 if n % 3 else None} for n, (hero, level, word) in enumerate(rows)]
            tried = rows + [(rng.choice("xyz"), rng.choice([0, 1, 5, 999, 2**32 + 1]), rng.choice([*words, "aa"]))
                            for _ in range(12)]
            for n, (hero, level, word) in enumerate(tried):
                args = {"hero": f"GAME_HEROES_{hero.upper()}", "level": str(level), "word": f"{literal(word)}, {len(word.encode())}",
                        "odd": str(n % 2)}
                values = {"hero": hero, "level": level, "word": word, "odd": n % 2 == 1}
                parts = key.split(", ")
                ids = [id for id, row in enumerate(tables[name]) if all(row[part] == values[part] for part in parts)]
                claims.append(f"FOUND(game_{name}_find({', '.join(args[part] for part in parts)}, &id), {(ids + [-1])[0]});")
                claims.append(f"FOUND(game_{name}_find_by_code({n * 37}, &id), {n if n % 3 and n < len(rows) else -1});")
                claims.append(f'FOUND(game_{name}_find_by_tag("t{n}", {len(str(n)) + 1}, &id), {n if n < len(rows) else -1});')
                for field in values if n % 5 == 0 else []:
                    ids = [id for id, row in enumerate(tables[name]) if row[field] == values[field]]
                    claims.append(f"IS(game_{name}_count_by_{field}({args[field]}) == {len(ids)});")
                    claims += [f"IS(game_{name}_by_{field}({args[field]}, {i}) == {id});"
                               for i, id in list(enumerate([*ids, len(rows)]))[-3:]]
        self.build("\n".join(rules), **tables)
        self.assertIn("game_grid_find(game_heroes_id hero, int64_t level, game_grid_id *out);",
                      (self.folder / "out/game.h").read_text())
        self.holds("uint8_t id = 0;\n#define FOUND(call, row) IS((call ? id : -1) == row)\n" + "\n".join(claims) +
                   "IS(!game_mixed_find(NULL, 1, 0, 0, NULL) && !game_mixed_count_by_word(NULL, 0));"
                   "IS(game_grid_by_hero(0, SIZE_MAX) == game_grid_count && !game_grid_find(200, 1, NULL));",
                   compilers=[("gcc", [*STRICT, SANITIZE[1], "-fsanitize=undefined"]), ("clang", STRICT)])


class Types(Generated):
    def test_enum_values_names_and_flags(self) -> None:
        self.build("""enum element { fire = 4, "deep ice" = -2, air }
enum trait { keen, heavy = 31 }
table t from "t.json" {
  key element: element
  traits: flags of trait split "," optional
  marks: list of (flags of enum { red, blue })
  other: element optional indexed
}
""", t=[{"element": "air", "traits": "heavy,keen", "marks": [["blue"], []], "other": "deep ice"},
        {"element": "fire", "marks": []}])
        self.holds_everywhere("""
            uint8_t id = 9;
            IS(GAME_ELEMENT_FIRE == 4 && GAME_ELEMENT_DEEP_ICE == -2 && GAME_ELEMENT_AIR == -1);
            IS(game_t_get_element(0) == GAME_ELEMENT_AIR && game_t_get_other(1) == GAME_ELEMENT_FIRE);
            IS(game_t_find(GAME_ELEMENT_FIRE, &id) && id == 1 && !game_t_find(GAME_ELEMENT_DEEP_ICE, &id));
            IS(game_t_count_by_other(GAME_ELEMENT_DEEP_ICE) == 1 && game_t_count_by_other(GAME_ELEMENT_FIRE) == 0);
            TEXT_IS(game_element_name(GAME_ELEMENT_DEEP_ICE), "deep ice");
            TEXT_IS(game_element_name((game_element)0), "");
            TEXT_IS(game_t_marks_name(GAME_T_MARKS_BLUE), "blue");
            IS(game_t_get_traits(0) == (RULEC_FLAG(GAME_TRAIT_KEEN) | RULEC_FLAG(GAME_TRAIT_HEAVY)));
            IS(game_t_get_traits(0) == 0x80000001 && game_t_get_traits(1) == 0 && !game_t_has_traits(1));
            IS(game_t_len_marks(0) == 2 && game_t_get_marks(0, 0) == 2 && game_t_get_marks(0, 1) == 0);""")

    def test_a_new_name_gives_way_to_a_neighbour(self) -> None:
        self.write("a.rules", "enum b { x }")
        self.write("a_b.rules", "fn name() = 7")
        self.rulec("build", "a.rules", "a_b.rules", "-o", "out")
        self.assertEqual(self.run_c('#include "a.h"\n#include "a_b.h"\nint main(void) { return a_b_name() - 7; }\n'), "")

    def test_externs_name_functions_constants_and_macros(self) -> None:
        self.write("out/effects.h", """typedef int (*hit_fn)(game_t_id);
typedef struct { int x, y; } spot;
static inline int burn(game_t_id row) { return row + 10; }
static inline int id(game_t_id row) { return row + 20; }
static const spot home = {3, 4};
#define LOUD (2 * 21)
""")
        self.build("""table t from "t.json" {
  on_hit: extern "hit_fn" from "effects.h" optional
  at: extern "spot" from "effects.h" optional
  sounds: list of extern "int" from "<errno.h>"
}""", t=[{"on_hit": "burn", "sounds": ["LOUD", "EDOM"]}, {"on_hit": "id", "at": "home", "sounds": []}, {"sounds": []}])
        self.holds("""IS(game_t_get_on_hit(0)(1) == 11 && game_t_get_on_hit(1)(1) == 21);
            IS(!game_t_get_on_hit(2) && !game_t_get_on_hit(3) && !game_t_has_on_hit(2));
            IS(game_t_get_at(1).y == 4 && game_t_get_at(0).y == 0);
            IS(game_t_get_sounds(0, 0) == 42 && game_t_get_sounds(0, 1) == EDOM && !game_t_get_sounds(0, 2));""",
                   compilers=[("gcc", STRICT), ("g++", CPLUSPLUS)])


class Languages(Generated):
    def test_a_text_falls_back_to_the_source_language(self) -> None:
        self.build("""table t from "t.json" {
  key id: text
  en: text, fr: text optional omit
  translate title { en, fr }
}
table lines from "lines.json" {
  key id: text, lang: text, text: text
  translate text by lang from "fr"
}""", t=[{"id": "a", "en": "Axe", "fr": "Hache"}, {"id": "b", "en": "Bow"}],
                   lines=[{"id": "hi", "lang": "fr", "text": "Salut"}, {"id": "hi", "lang": "pt-BR", "text": "Oi"}])
        self.holds_everywhere("""
            TEXT_IS(game_t_get_title_in(GAME_T_A, GAME_LANGUAGE_FR), "Hache");
            TEXT_IS(game_t_get_title_in(GAME_T_B, GAME_LANGUAGE_FR), "Bow");
            TEXT_IS(game_t_get_title_in(GAME_T_A, GAME_LANGUAGE_PT_BR), "Axe");
            TEXT_IS(game_t_get_title_in(game_t_count, GAME_LANGUAGE_EN), "");
            TEXT_IS(game_lines_get_text_in(GAME_LINES_HI, GAME_LANGUAGE_PT_BR), "Oi");
            TEXT_IS(game_lines_get_text_in(GAME_LINES_HI, GAME_LANGUAGE_EN), "Salut");
            TEXT_IS(game_lines_get_text_in(GAME_LINES_HI, (game_language)3), "Salut");
            TEXT_IS(game_language_name(GAME_LANGUAGE_PT_BR), "pt-BR");""")


class Codes(Generated):
    def test_a_code_outlasts_new_moved_and_renamed_rows(self) -> None:
        rules = """table t from "t.json" {
  key name: text, was: list of text optional
  engine saved_ids { meaning: name, formerly: was }
}"""
        self.build(rules, t=[{"name": name} for name in ("axe", "bow", "club")])
        saved = self.run_c('#include <stdio.h>\n#include "game.h"\nint main(void) {\n'
                           '    for (game_t_id id = 0; id < 3; id++) printf("%luU ", (unsigned long)game_t_code(id));\n}\n')
        axe, bow, club = saved.split()
        self.build(rules, t=[{"name": "dart"}, {"name": "longbow", "was": ["bow"]}, {"name": "axe"}])
        self.holds_everywhere(f"""
            game_t_id id = 0;
            IS(game_t_from_code({axe}, &id) && id == GAME_T_AXE && game_t_code(id) == {axe});
            IS(game_t_from_code({bow}, &id) && id == GAME_T_LONGBOW && game_t_code(id) != {bow});
            IS(!game_t_from_code({club}, &id) && id == GAME_T_LONGBOW);
            IS(game_t_from_code(game_t_code(GAME_T_DART), NULL) && !game_t_from_code(game_t_code(game_t_count), NULL));""")
        self.build(rules, t=[])
        self.holds("IS(!game_t_code(0) && !game_t_from_code(0, NULL));")
