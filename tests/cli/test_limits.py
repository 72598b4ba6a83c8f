"""Past each limit of docs/limits.md, rulec refuses quickly and names the limit."""

import os
import re
import resource
import unittest
import zipfile

from support import ROOT, Case, is_sanitized

TABLE = 'table t from "t.json" { ... }\n'

slow = unittest.skipIf(is_sanitized(), "too large to run under a sanitizer")


def capped(megabytes):
    """Caps a child as `ulimit -v` and `ulimit -t` would. A sanitizer needs the whole address space."""
    sanitized = is_sanitized()

    def apply():
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120) if sanitized else (20, 20))
        if not sanitized:
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))
    return apply


class Capped(Case):
    def refused(self, rules, words, rule="limit-exceeded", megabytes=400):
        self.write("g.rules", rules)
        findings = self.findings("g.rules", "--jobs", "2", preexec_fn=capped(megabytes))
        self.assertEqual({finding["rule"] for finding in findings}, {rule}, findings[:3])
        self.assertRegex(findings[0]["message"], rf"(?<![\d,]){re.escape(words)}(?!,?\d)")
        self.assertLess(len(findings), 10)


class Data(Capped):
    def test_file_size(self):
        with open(self.folder / "t.json", "wb") as file:
            file.truncate((1 << 30) + 1)
        self.refused(TABLE, "1024 MiB")

    def test_nesting(self):
        self.write("t.json", '[{"a":' + "[" * 1_000_000)
        self.refused(TABLE, "200")

    def test_nesting_of_html(self):
        self.write("t.json", [{"a": "<span>" * 100_000}])
        self.refused('table t from "t.json" { a: html }', "200")

    @slow
    def test_rows(self):
        self.write("t.json", "[" + "{}," * 5_000_000 + "{}]")
        self.refused(TABLE, "5000000", megabytes=900)

    def test_cells(self):
        self.write("t.csv", ",".join(f"c{n}" for n in range(10_000)) + "\n" + "1,2\n" * 2000)
        self.refused('table t from "t.csv" { c0: int, ... }', "20000000")

    def test_syntax_errors(self):
        self.write("t.csv", "a,b\n" + '1,x"y\n' * 5000)
        self.write("g.rules", 'table t from "t.csv" { a: int, b: text }')
        *errors, last = self.findings("g.rules")
        self.assertEqual((len(errors), last["rule"]), (1000, "limit-exceeded"))

    @slow
    def test_files(self):
        for n in range(1000):
            self.write(f"real/{n}.json", "[]")
            (self.folder / f"link{n}").symlink_to("real")
        self.refused('table t from "*/*.json" { ... }', "1000000", megabytes=900)

    def test_unpacked_workbook(self):
        with zipfile.ZipFile(ROOT / "tests/workbooks/armoury.xlsx") as small, \
                zipfile.ZipFile(self.folder / "t.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
            for name in small.namelist():
                with bomb.open(name, "w") as part:
                    part.write(small.read(name))
                    for _ in range(257 if name == "xl/workbook.xml" else 0):
                        part.write(b" " * (1 << 20))
        self.refused('table t from "t.xlsx" { ... }', "256 MiB")

    def test_pattern_work(self):
        self.write("t.json", [{"a": "a" * 60 + "!b"}] * 100_000)
        self.refused('table t from "t.json" { a: text matches /^(a+)+b/ }', "10000000")
        self.refused('table t from "t.json" { a: text, check c: a matches /^(a+)+b/ }', "10000000")

    def test_a_fifo_as_a_table(self):
        self.write("g.rules", TABLE)
        os.mkfifo(self.folder / "t.json")
        self.assertIn("t.json: it is not a regular file", self.rulec("check", status=2, timeout=20).stderr)

    def test_symbolic_link_loops(self):
        self.write("g.rules", TABLE)
        (self.folder / "t.json").symlink_to("t.json")
        (self.folder / "again").symlink_to(".")
        self.assertIn("t.json: Too many levels of symbolic links", self.rulec("check", status=2, timeout=20).stderr)

    @slow
    def test_exhausted_memory(self):
        self.write("g.rules", TABLE)
        self.write("t.json", "[" + '{"a":[1,2,3,4,5,6,7,8]},' * 1_000_000 + "{}]")
        done = self.rulec("build", "-o", "out", status=2, preexec_fn=capped(150))
        self.assertEqual(done.stderr, "rulec: out of memory\n")
        self.assertFalse((self.folder / "out").exists())


class Rules(Capped):
    def test_file_size(self):
        self.refused("#" * (16 << 20) + "\n", "16 MiB")

    def test_import_depth(self):
        for depth in range(70):
            self.write(f"{depth}.rules", f'import "{depth + 1}.rules"')
        self.refused('import "0.rules"', "64")

    def test_import_cycle(self):
        self.refused('import "g.rules"', "cycle", rule="bad-declaration")

    def test_nesting(self):
        for deep in ("(" * 100_000, "[" * 100_000, "-" * 100_000, "not " * 100_000, "1" + " + 1" * 100_000,
                     "a" + ".b" * 100_000, '"{' * 100_000, "if true then " * 100_000):
            self.refused(f"const c = {deep}", "200")
        for deep in ("list of " * 100_000, "{ a: " * 100_000, "(" * 100_000, "int " + "-" * 100_000):
            self.refused(f"type t = {deep}", "200")

    def test_formula_size(self):
        self.refused("const c = [" + "1, " * 100_000 + "]", "10000")

    def test_named_types_written_out(self):
        doubling = "".join(f"type t{n} = {{ a: t{n + 1}, b: t{n + 1} }}\n" for n in range(60))
        self.refused(doubling + "type t60 = int\n", "100000")

    def test_call_depth(self):
        chain = [f"fn f{n}(x: 0..9) = f{n + 1}(x)\n" for n in range(5000)] + ["fn f5000(x: 0..9) = x\n"]
        self.refused("".join(reversed(chain)), "64")
        self.refused("".join(chain), "the limit is")

    def test_nesting_through_calls(self):
        self.refused("fn f0(x: 0..9) = x\n" + "".join(f"fn f{n + 1}(x: 0..9) = {'-' * 100}f{n}(x)\n" for n in range(10)), "1000")

    @slow
    def test_steps(self):
        doubling = "".join(f'fn f{n}(x: text) = f{n + 1}(x) + f{n + 1}(x)\n' for n in range(60))
        self.refused(doubling + 'fn f60(x: text) = 0\nexpect f0("") == 0', "50000000")

    def test_list_items(self):
        self.refused("expect sum(for i in 0..9223372036854775807: i) > 0", "5000000")
        doubling = "".join(f"let a{n + 1} = [a{n}, a{n}]; " for n in range(60))
        self.refused(f"expect let a0 = [1]; {doubling} a60 == a60", "5000000")

    def test_text_that_doubles(self):
        doubling = "".join(f'let a{n + 1} = "{{a{n}}}{{a{n}}}"; ' for n in range(60))
        self.refused(f'expect let a0 = "x"; {doubling} len(a60) > 0', "50000000")


class Edges(Capped):
    """The last input that each limit lets through, and the first that it does not."""

    def edge(self, make, most, words):
        self.write("g.rules", make(most))
        self.assertEqual(self.findings("g.rules"), [])
        self.refused(make(most + 1), words)

    def test_nesting_of_data(self):
        def make(depth):
            self.write("t.json", '[{"a":' + "[" * (depth - 2) + "]" * (depth - 2) + "}]")
            return TABLE
        self.edge(make, 200, "200")

    def test_nesting_of_html(self):
        def make(depth):
            self.write("t.json", [{"a": "<span>" * depth + "</span>" * depth}])
            return 'table t from "t.json" { a: html }'
        self.edge(make, 200, "200")

    def test_import_depth(self):
        def make(depth):
            for n in range(1, depth + 1):
                self.write(f"{n}.rules", f'import "{n + 1}.rules"' if n < depth else "")
            return 'import "1.rules"'
        self.edge(make, 64, "64")

    def test_call_depth(self):
        def make(depth):
            return "fn f0(x: 0..9) = x\n" + "".join(f"fn f{n + 1}(x: 0..9) = f{n}(x)\n" for n in range(depth))
        self.edge(make, 64, "64")

    def test_size_of_a_rules_file(self):
        self.edge(lambda size: "#" * size, 16 << 20, "16 MiB")

    def test_languages(self):
        def make(count):
            self.write("t.csv", "k,lang,name\n" + "".join(f"a,l{n},A\n" for n in range(count)))
            return 'table t from "t.csv" { key k: text, lang: text, name: text, translate name by lang from "l0" }'
        self.edge(make, 256, "256")

    def test_fields_of_a_key(self):
        def make(count):
            self.write("t.json", [])
            names = [f"k{n}" for n in range(count)]
            return f'table t from "t.json" {{ {": int, ".join(names)}: int, key {", ".join(names)} }}'
        self.write("g.rules", make(8))
        self.assertEqual(self.findings("g.rules"), [])
        self.refused(make(9), "8", rule="bad-declaration")

    def test_parts_of_a_formula(self):
        self.edge(lambda parts: "expect len([" + "1, " * (parts - 5) + "]) > 0", 10_000, "10000")


class Memory(Capped):
    """Ordinary rows, or a finding kept for each, would need several times these caps."""

    RULES = 'table t from "t.*" { key id: int, a: int 0..9, b: int, c: int, d: enum { x } }'

    def summary(self, *flags, megabytes):
        self.write("g.rules", self.RULES)
        return self.rulec("check", "--jobs", "1", *flags, status=None, preexec_fn=capped(megabytes)).stdout

    @slow
    def test_rows_are_cheap(self):
        path = self.write("t.csv", "id,a,b,c,d\n" + "".join(f"{n},1,2,3,x\n" for n in range(500_000)))
        self.assertIn("No findings in 1 table (500,000 rows)", self.summary(megabytes=100))
        path.unlink()
        self.write("t.jsonl", "".join(f'{{"id":{n},"a":1,"b":2,"c":3,"d":"x"}}\n' for n in range(500_000)))
        self.assertIn("No findings in 1 table (500,000 rows)", self.summary(megabytes=100))

    @slow
    def test_findings_past_the_cap_are_only_counted(self):
        self.write("t.csv", "id,a,b,c,d\n" + "".join(f"{n},10,2,3,x\n" for n in range(300_000)))
        self.assertIn("300,000 errors", self.summary("--max-findings", "5", megabytes=100))
