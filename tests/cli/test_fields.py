"""Field checks that need many inputs, a repair or a build to show."""

import json
import os
import resource
import time
import unittest
from typing import Any

from support import Case, not_sanitized


class Fields(Case):
    def table(self, body: str, rows: Any, more: str = "") -> None:
        self.write("g.rules", f'table t from "t.json" {{\n{body}\n}}\n{more}')
        self.write("t.json", rows)

    def rules_found(self, *args: str) -> list[str]:
        return [finding["rule"] for finding in self.findings(*args)]

    def test_both_sides_of_each_bound(self) -> None:
        kinds: dict[str, tuple[str, list[Any], list[Any]]] = {
            "int -1..40000": ("out-of-range", [-1, 40000], [-2, 40001]),
            "int 3..": ("out-of-range", [3, 2**63 - 1], [2, 2**63]),
            "int ..3": ("out-of-range", [-2**63 + 1, 3], [-2**63 - 1, 4]),
            "decimal -0.50..9.99": ("out-of-range", [-0.5, 9.99], [-0.51, 10]),
            "text length 2..3": ("bad-length", ["ab", "éé", "😀😀😀", "abc"], ["a", "😀", "abcd", "éééé"]),
            "list 0..2 of int": ("bad-length", [[], [1, 2]], [[1, 2, 3]]),
            "list 2.. of int": ("bad-length", [[1, 2]], [[1], []]),
            'list 2..3 of int split ","': ("bad-length", ["1,2", "1,2,3,"], ["1", "1,2,3,4"]),
            "flags of enum { a, b } split \",\"": ("unknown-value", ["", "b,a"], ["c"]),
        }
        for kind, (rule, inside, outside) in kinds.items():
            with self.subTest(kind):
                self.table(f"x: {kind}", [{"x": x} for x in inside + outside])
                found = [(each["rule"], int(each["row"])) for each in self.findings()]
                self.assertEqual(found, [(rule, len(inside) + i) for i in range(len(outside))])

    def test_both_sides_of_a_default_and_of_a_key(self) -> None:
        for default, found in ((0, ["bad-declaration"]), (1, []), (9, []), (10, ["bad-declaration"])):
            self.table(f"x: 1..9 default {default}", [])
            self.assertEqual(self.rules_found(), found)
        for count, found in ((8, []), (9, ["bad-declaration"])):
            names = [f"f{i}" for i in range(count)]
            self.table("\n".join(f"{name}: int" for name in names) + "\nkey " + ", ".join(names), [])
            self.assertEqual(self.rules_found(), found)

    def test_both_sides_of_the_limit_on_languages(self) -> None:
        for count, found in ((256, []), (257, ["limit-exceeded"])):
            self.table("key id: int, lang: int, text: text, translate text by lang from 0",
                       [{"id": 1, "lang": lang, "text": "a"} for lang in range(count)])
            self.assertEqual(self.rules_found(), found)

    def test_a_hidden_fault_that_the_c_relies_on_stops_the_build(self) -> None:
        pairs = 'table p from "p.json" { a: int, b: int, key a, b }'
        self.write("p.json", [{"a": 1, "b": 1}])
        faults: list[tuple[str, str, Any]] = [
            ("wrong-type", "x: int", [{"x": "many"}]),
            ("wrong-type", "x: int or bool", [{"x": "many"}]),
            ("wrong-type", 'x: extern "int"', [{"x": "a+b"}]),
            ("wrong-type", "key x: int omit, y: ref t", [{"x": "a", "y": 1}, {"x": 2, "y": 1}]),
            ("wrong-type", "a: int omit, b: int omit, x: ref p[a, b]", [{"a": 1, "b": "x"}]),
            ("missing-field", "x: int", [{}]),
            ("too-precise", "x: decimal 0.0..1.0", [{"x": 0.25}]),
            ("bad-length", "x: list 0..1 of int", [{"x": [1, 2]}]),
            ("unknown-value", "x: enum { a }", [{"x": "b"}]),
            ("bad-dice", "x: dice", [{"x": "2d"}]),
            ("duplicate-key", "key x: text", [{"x": "a"}, {"x": "a"}]),
            ("duplicate-key", "x: int, y: int, key x, y", [{"x": 1, "y": 2}] * 2),
            ("duplicate-value", "x: int unique indexed", [{"x": 1}] * 2),
            ("duplicate-value", "x: int dense", [{"x": 0}] * 2),
            ("index-gap", "x: int dense", [{"x": 1}]),
            ("unknown-ref", "x: ref p", [{"x": [1, 2]}]),
            ("ref-cycle", "key x: text, y: ref t optional inherit, z: int", [{"x": "a", "y": "a"}]),
        ]
        for rule, body, rows in faults:
            for setting, flags in ((f"on {rule} ignore", ()), ("", ("--severity", f"{rule}=ignore"))):
                with self.subTest(body, setting=setting):
                    self.table(body, rows, f"{pairs}\n{setting}")
                    self.rulec("check", *flags)
                    self.assertIn(f"error[{rule}]", self.rulec("build", "-o", "out", *flags, status=1).stderr)
                    self.assertFalse((self.folder / "out").exists())

    def test_a_repair_is_offered_only_where_the_miss_failed_the_check(self) -> None:
        more = 'const names = ["Fire"]\nfn known(x: text) = x in names\n'
        conditions = {
            "name not in names and power < 100": False,
            "not known(name) and power < 100": False,
            "if name in names then false else power < 100": False,
            "not any(for x in [name]: x in names) and power < 100": False,
            "(name in names) == (power > 100)": False,
            "name in names and power < 900": True,
            "known(name) or power < 100": True,
            "not (name not in names)": True,
        }
        for condition, repaired in conditions.items():
            with self.subTest(condition):
                self.table(f"name: text, power: int\ncheck ok at name: {condition}", [{"name": "fire", "power": 200}], more)
                self.assertEqual("did you mean" in self.rulec("check", status=1).stdout, repaired)
                self.rulec("check", "--fix", status=None)
                self.assertEqual('"Fire"' in (self.folder / "t.json").read_text(), repaired)

    def test_a_mark_that_makes_another_word_is_only_a_suggestion(self) -> None:
        for key, written, repaired in (("ガス", "カス", False), ("мой", "мои", False), ("ガカ", "カガ", False),
                                       ("ガス", "ｶﾞｽ", True), ("Épée", "epee", True), ("Меч", "меч", True)):
            with self.subTest(written):
                self.table("key name: text, next: ref t", [{"name": key, "next": written}])
                self.assertIn(f'did you mean "{key}"', self.rulec("check", status=1).stdout)
                self.rulec("check", "--fix", status=0 if repaired else 1)

    def test_a_full_stack_is_not_blamed_on_steps(self) -> None:
        self.table(r"x: text matches /^(\w|\s)*$/", [{"x": "word " * 400_000}])
        (finding,) = self.findings()
        self.assertIn("too much memory", finding["message"])
        self.table(r"x: text matches /^(?:\w|\s)*+$/", [{"x": "word " * 400_000}])
        self.assertEqual(self.findings(), [])

    def test_an_empty_item_is_a_warning(self) -> None:
        self.table('x: list of text split ";"', [{"x": text} for text in ("a;;b", ";a", "a; ;b", "a;b;", "")])
        self.assertEqual([(each["rule"], each["severity"], int(each["row"])) for each in self.findings()],
                         [("empty-item", "warning", row) for row in range(3)])

    def test_a_finding_about_a_record_shows_which(self) -> None:
        item = {"what": {"name": "rope"}, "count": 1}
        self.table("x: list of { what: { name: text }, count: int, check few at this.x[0]: false } distinct, y: int",
                   [{"x": [item, item]}])
        shown = self.rulec("check", status=1).stdout.split("error[")[1:]
        self.assertEqual({part.split("]")[0] for part in shown}, {"missing-field", "few", "duplicate-item"})
        for part in shown:
            self.assertRegex(part, r'\| +"name": "rope"')
        self.assertIn('`x` has "rope" twice', "".join(shown))

    def test_a_row_without_a_key_is_named_by_its_label(self) -> None:
        for key in ("", "key id: int dense,"):
            self.table(f'{key} label: text, tier: 1..4, ...\non out-of-range "{{row}}: {{cause}}"',
                       [{"id": 0, "label": "Pilot", "tier": 5}])
            (finding,) = self.findings()
            self.assertEqual((finding["message"], int(finding["row"])), ("Pilot: `tier` is 5, but must be 1..4", 0))

    @not_sanitized
    def test_nested_alternatives_are_each_tried_once(self) -> None:
        depth = 12
        types = "type t0 = int\n" + "".join(
            f"type t{i + 1} = {{ next: t{i}, a: int }} or {{ next: t{i}, b: int }}\n" for i in range(depth))
        rows = []
        for row in range(200):
            value: Any = "bad" if row % 2 else 1
            for _ in range(depth):
                value = {"next": value, "b": 1}
            rows.append({"x": value})
        self.table(f"x: t{depth}", json.dumps(rows), types)
        found = self.findings("--jobs", "1", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (300 << 20,) * 2))
        self.assertEqual([(each["rule"], int(each["row"])) for each in found], [("wrong-type", i) for i in range(1, 200, 2)])

    def test_long_chains_need_no_stack(self) -> None:
        count = 50_000
        self.write("g.rules", 'table t from "t.csv" { key id: int, base: ref t optional inherit, hp: int, next: ref t acyclic }\n'
                              "expect t[0].hp == 7")
        self.write("t.csv", "id,base,hp,next\n" + "".join(f"{i},{i + 1},,{i + 1}\n" for i in range(count)) + f"{count},,7,0\n")
        (finding,) = self.findings()
        self.assertRegex(finding["message"], r"^`next` makes a loop: 0 -> 1 -> 2 .* 12 -> … -> 0$")


class LargeTables(Case):
    def test_relations_are_the_same_when_rows_are_packed(self) -> None:
        count = 6000
        self.write("game/pairs.csv", "a,b,kind,en,fr\n" + "".join(
            f"{i // 3 - (i == 900)},n{i % 3},{(4, 'fire', 2)[i % 2 + (i == 41)]},Take {{0}} from the pile,"
            f"{ {5: '', 77: 'Prenez {1}'}.get(i, 'Prenez {0} sur la pile') }\n" for i in range(count)))
        self.write("game/chain.csv", "id,next,hook,padding\n" + "".join(
            f"{i},{ {50: 48}.get(i, i + 1) if i < count - 1 else ''},{'f()' if i == 9 else 'f'},{'x' * 40}\n" for i in range(count)))
        self.write("game/uses.json", [{"pair": [7, "n1"]}, {"pair": [7, "n3"]}])
        self.write("mod/chain.csv", "id,hook,delete\n3,g(),\n,,200\n")
        runs = []
        for clause in ("", 'comments "##"'):  # which keeps a table from being packed
            self.write("game/g.rules", f"""
table pairs from "pairs.csv" {clause} {{
  a: int, b: text, key a, b
  kind: enum {{ fire = 1, ice = 4 }} indexed
  en: text, fr: text optional, translate text {{ en, fr }}
}}
table chain from "chain.csv" {clause} {{ key id: int, next: ref chain optional acyclic, hook: extern "fn", padding: text }}
table uses from "uses.json" {{ pair: ref pairs }}
""")
            runs.append([self.findings("game"), self.findings("game", "--overlay", "mod")])
        self.assertEqual(runs[0], runs[1])
        self.assertEqual(sorted(each["rule"] for each in runs[0][1]), [
            "duplicate-key", "missing-translation", "placeholder-mismatch", "ref-cycle", "unknown-ref", "unknown-ref",
            "unknown-value", "wrong-type", "wrong-type"])


class Files(Case):
    def test_exists(self) -> None:
        self.write("game/g.rules", 'import "art/icons.rules"')
        self.write("game/art/icons.rules", 'table t from "t.json" { icon: text, check there: exists("gfx/{icon}") }')
        for name in ("game/art/gfx/sword.png", "game/art/gfx/ui/bag.png", "game/art/gfx/.dot", "mod/art/gfx/new.png"):
            self.write(name, "")
        (self.folder / "game/art/gfx/dead.png").symlink_to("nowhere")
        wanted = {"sword.png": True, "ui/bag.png": True, "ui/../sword.png": True, "ui": True, ".dot": True, "new.png": True,
                  "Sword.png": "gfx/sword.png", "sword.webp": "gfx/sword.png", "UI/bga.png": "gfx/ui/bag.png",
                  "ui\\bag.png": "gfx/ui/bag.png", "ui/sword.png": "gfx/sword.png", "tiles/bag.png": "gfx/ui/bag.png",
                  "dead.png": None, "": None,
                  "zzzzzzzzz.png": None}
        self.write("game/art/t.json", [{"icon": icon} for icon in wanted])
        helps = {int(each["row"]): each.get("help") for each in self.findings("game", "--overlay", "mod")
                 if each["rule"] == "there"}
        self.assertEqual(helps, {row: near and f'did you mean "{near}"?'
                                 for row, near in enumerate(wanted.values()) if near is not True})

    def test_the_answer_is_an_input_of_the_build(self) -> None:
        self.write("g.rules", 'table t from "t.json" { icon: text, check there: exists("gfx/ui/{icon}.png") }')
        self.write("t.json", [{"icon": "bag"}])
        self.write("gfx/ui/bag.png", "")
        self.write("Makefile", "game: out/g.c\n\ttouch game\n"
                               "out/g.c:\n\trulec build -o out --depfile out/g.d\n-include out/g.d\n")
        self.run_program("make")
        self.write("beside.txt", "")
        self.assertNotIn("rulec", self.run_program("make").stdout)
        past = time.time() - 10
        for path in (self.folder, *self.folder.rglob("*")):
            os.utime(path, (past, past))
        (self.folder / "gfx/ui/bag.png").unlink()
        self.assertIn("error[there]", self.run_program("make", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
