"""Depfiles under the tools that read them: an edit runs rulec again, and nothing else does."""

import os
import shutil
import time

from support import RULEC, Case, not_sanitized

MAKEFILE = """out/game.c: out/stamp ;
out/stamp:
\t@echo Compiling the rules; rulec build game.rules -o out --depfile out/game.d --stamp $@
-include out/game.d
"""
NINJA = """rule rulec
  command = rulec build game.rules -o out --depfile out/game.d
  description = Compiling the rules
  depfile = out/game.d
  restat = 1
build out/game.c | out/game.h: rulec
"""
CMAKE = """cmake_minimum_required(VERSION 3.20)
project(game NONE)
find_package(rulec REQUIRED)
add_custom_target(game ALL)
macro(target_include_directories) # nothing is compiled
endmacro()
rulec_add_rules(game game.rules)
"""
CHARACTERS = [chr(code) for code in range(32, 127) if chr(code) != "/"] + ["\t", "\n", "é", "e\u0301", "火", "\u00a0", "🎲"]
PUNCTUATION = [each for each in CHARACTERS if not (each.isascii() and each.isalnum())]
# Letters and digits go together. Each other character has a file and a folder of its own, at three places in the name.
NAMES = ["".join(each for each in CHARACTERS if each not in PUNCTUATION), "a[1]", "a1", "a\\ b", "a  b", "$(a)", "a(b)", "a (b) c",
         *(f"x{each}y{each}" if each == "." else f"{each}x{each}y{each}" for each in PUNCTUATION)]


class EachTool:
    """`command` builds in `self.folder / self.home`."""

    home = "."

    def configure(self):
        pass

    def runs(self):
        """Whether the tool ran rulec."""
        done = self.run_program(*self.command, cwd=self.home)
        self.assertNotIn("warning", done.stdout + done.stderr)
        return "Compiling the rules" in done.stdout

    def start(self, pattern):
        if not shutil.which(self.command[0]):
            self.skipTest(f"{self.command[0]} is absent")
        for name, text in ("Makefile", MAKEFILE), ("build.ninja", NINJA), ("CMakeLists.txt", CMAKE):
            self.write(f"{self.home}/{name}", text)
        self.write(f"{self.home}/game.rules", f'table t from "{pattern}" {{ n: int }}')
        self.configure()
        self.assertEqual([self.runs(), self.runs()], [True, False])

    def is_noticed(self, path):
        """Dates one input ahead, which only its own entry in the depfile can show to the tool."""
        before = path.stat()
        os.utime(path, (time.time() + 0.001,) * 2)
        noticed = self.runs()
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return noticed

    @not_sanitized
    def test_every_character(self):
        files = [self.write(f"t/{name}/{name}.json", {"n": 1}) for name in NAMES]
        self.start("t/*/*.json")
        # A name that the tool misread would be a missing file, and so a second run. Hence a few edits will do, unless
        # one name is read as another's.
        chosen = files if os.environ.get("EVERY_EDIT") else files[:4] + [files[NAMES.index(f"{c}x{c}y{c}")] for c in "%'*"]
        chosen += [path.parent for path in chosen[1:4]]
        self.assertEqual([path.name for path in chosen if not self.is_noticed(path)], [])
        self.assertFalse(self.runs())

    def follows_edits(self):
        first = self.write(f"{self.home}/t/king's 50%.json", {"n": 1})
        self.start("t/*.json")
        for edit in [lambda: first.write_text('{"n": 2}'), lambda: self.write(f"{self.home}/t/b c.json", {"n": 3})]:
            time.sleep(0.02)
            edit()
            self.assertEqual([self.runs(), self.runs()], [True, False])
        time.sleep(0.02)
        first.unlink()
        self.assertTrue(self.runs())

    @not_sanitized
    def test_files_change_join_and_leave_in_an_awkward_folder(self):
        self.home = "feature%2Fx (o'clock)"
        self.follows_edits()


class Make(EachTool, Case):
    command = ["make"]

    def test_a_percent_sign_in_the_target(self):
        table = self.write("t.json", [{"n": 1}])
        self.write("game.rules", 'table t from "t.json" { n: int }')
        self.write("Makefile", MAKEFILE.replace("out/stamp:", "out/st\\%mp:").replace("out/stamp", "out/st%mp"))
        self.assertEqual([self.runs(), self.runs(), self.is_noticed(table)], [True, False, True])

    def test_the_warning_where_no_link_can_stand_in(self):
        self.write("t/a;b.json", {"n": 1})
        self.write("game.rules", 'table t from "t/*.json" { n: int }')
        self.write("Makefile", MAKEFILE)
        self.write("out/.game.d.links", "in the way")
        for _ in range(2):
            self.assertIn("cannot spell the path t/a;b.json, so every build will run rulec", self.run_program("make").stderr)


class Ninja(EachTool, Case):
    command = ["ninja"]


class CMakeWithMake(EachTool, Case):
    command = ["cmake", "--build", "build"]
    generator = "Unix Makefiles"

    def configure(self):
        self.run_program("cmake", "-B", "build", "-G", self.generator, f"-Drulec_DIR={RULEC.parent}/package", cwd=self.home)


class CMakeWithNinja(CMakeWithMake):
    generator = "Ninja"


class Contents(Case):
    def setUp(self):
        super().setUp()
        self.write("game.rules", 'table t from "t.json" { n: int }')
        self.write("t.json", [{"n": 1}])

    def inputs(self, *flags):
        self.rulec("build", "game.rules", "-o", "out", "--depfile", "deps/game.d", *flags)
        rule, _, phony = (self.folder / "deps/game.d").read_text().replace("\\\n", "").partition("\n")
        target, *inputs = rule.split()
        self.assertEqual((target, phony.split()), ("out/game.c:", [f"{name}:" for name in inputs]))
        return inputs

    def test_every_input_is_listed(self):
        self.write("game.rules", 'import "more/more.rules"\ntable t from "t.json" { n: int }')
        self.write("more/more.rules", 'optional table u from "u.json" { n: int }')
        self.rulec("check", "--baseline", "known.json", "--update-baseline")
        self.assertCountEqual(self.inputs("--baseline", "known.json"),
                              ["game.rules", "more/more.rules", "t.json", "known.json", "more"])

    def test_overlays_deep_patterns_and_assets(self):
        self.write("game.rules", 'table t from "t/**/*.json" { key n: int, check icon: exists("gfx/{n}.png") }')
        for name, row in ("t/a/b/1.json", 1), ("mod/t/2.json", 2):
            self.write(name, {"n": row})
            self.write(f"gfx/{row}.png", "")
        (self.folder / "empty").mkdir()
        inputs = self.inputs("--overlay", "mod", "--overlay", "empty", "-j", "4")
        self.assertLessEqual({"t/a/b/1.json", "mod/t/2.json", "t", "t/a", "t/a/b", "mod/t", "empty", "gfx"}, set(inputs))
        self.assertEqual(self.inputs("--overlay", "mod", "--overlay", "empty", "-j", "1"), inputs)

    def test_a_makefile_is_not_taken_for_a_depfile(self):
        for text in ["all: \\\n  game\n", "all: \\\n  game.rules\n\techo\n", "all: \\\n  game\ngame:\n",
                     "all: \\\n  game.rules\ngame.rules:\nCC = gcc\n"]:
            makefile = self.write("Makefile", text)
            self.assertIn("did not generate", self.rulec("build", "-o", "out", "--depfile", "Makefile", status=2).stderr)
            self.assertEqual(makefile.read_text(), text)

    def test_links_go_with_their_files(self):
        self.write("game.rules", 'table t from "t/*.json" { n: int }')
        self.write("t/a.json", {"n": 1})
        awkward = self.write("t/50%.json", {"n": 1})
        links = [self.folder / name for name in self.inputs() if ".links/" in name]
        self.assertEqual([link.resolve() for link in links], [awkward])
        awkward.unlink()
        self.inputs()
        self.assertEqual(os.listdir(links[0].parent), [])
