"""What `build` does to its folder: when it writes, what it leaves alone, and what remains after a fault."""

import fcntl
import os
import resource
import shutil
import signal
import subprocess
import time
import unittest

from support import RULEC, Case, environment

NOBODY = 65534


class Build(Case):
    def setUp(self):
        super().setUp()
        self.write("game.rules", 'table t from "t.json" { key name: text, n: int 0..9 }')
        self.rows(2)
        self.out = self.folder / "out"

    def rows(self, count, n=1):
        self.write("t.json", [{"name": f"row {i}", "n": n} for i in range(count)])

    def build(self, *args, **options):
        return self.rulec("build", "game.rules", "-o", "out", *args, **options)

    def contents(self, name="out"):
        return {path.name: path.read_bytes() for path in (self.folder / name).iterdir() if path.is_file()}

    def identities(self):
        return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in self.out.iterdir()}


class Writing(Build):
    def test_only_what_changed(self):
        self.build()
        before = self.identities()
        self.build()
        self.assertEqual(self.identities(), before)
        self.rows(2, n=5)
        self.build()
        self.assertEqual([name for name, now in self.identities().items() if now != before[name]], ["game.c"])

    def test_check_writes_nothing(self):
        self.build("--check", "--depfile", "game.d", "--stamp", "stamp", status=1)
        self.assertEqual(sorted(os.listdir(self.folder)), ["game.rules", "t.json"])
        self.build()
        self.build("--check")
        self.rows(2, n=5)
        (self.out / "rulec_rng.c").unlink()
        before = self.contents()
        said = self.build("--check", status=1).stderr
        self.assertIn("out/game.c is out of date", said)
        self.assertIn("out/rulec_rng.c is missing", said)
        self.assertEqual(self.contents(), before)

    def test_an_error_leaves_the_old_output(self):
        self.build()
        before = self.contents()
        self.rows(3, n=10)
        self.assertIn("out-of-range", self.build(status=1).stderr)
        self.assertEqual(self.contents(), before)

    def test_games_share_a_folder(self):
        self.write("other.rules", 'table t from "t.json" { key name: text, ... }')
        self.build()
        self.rulec("build", "other.rules", "-o", "out")
        self.rulec("build", "-o", "out", "--check")
        self.build("--check")
        self.assertEqual(self.run_c("""#include "game.h"
#include "other.h"
#include <stdio.h>
int main(void) { printf("%s, %s", game_t_get_name(0), other_t_get_name(1)); return 0; }
"""), "row 0, row 1")

    def test_files_of_others_are_never_replaced(self):
        for name in "game.h", "game.c", "rulec_dice.c":
            mine = self.write(f"out/{name}", "int mine;\n")
            self.assertIn(f"out/{name}: rulec did not generate it", self.build(status=2).stderr)
            self.assertEqual(self.contents(), {name: b"int mine;\n"})
            mine.unlink()
        (self.out / "game.c").symlink_to("nowhere")
        self.build(status=2)
        self.assertEqual(os.listdir(self.out), ["game.c"])
        before = self.contents(".")
        self.assertIn("did not generate", self.build("--depfile", "t.json", status=2).stderr)
        self.assertEqual(self.contents("."), before)

    def test_only_an_older_runtime_is_removed(self):
        self.build()
        copy = (self.out / "rulec_rng.h").read_text()
        for name, text in ("rulec_copy.h", copy), ("rulec_empty.h", ""), ("notes.txt", "mine"):
            self.write(f"out/{name}", text)
        before = self.contents()
        self.write("out/rulec_gone.h", copy.replace("rulec_rng.h", "rulec_gone.h", 1))
        self.assertIn("rulec_gone.h", self.build("--check", status=1).stderr)
        self.build()
        self.assertEqual(self.contents(), before)

    def test_a_respelt_game_replaces_its_old_files(self):
        for name in "my-game", "my_game":
            self.write(f"{name}.rules", (self.folder / "game.rules").read_text())
            self.rulec("build", f"{name}.rules", "-o", "out")
        self.assertEqual(sorted(name for name in self.contents() if "game" in name), ["my_game.c", "my_game.h"])

    def test_links_permissions_and_line_endings(self):
        self.build()
        good = (self.out / "game.c").read_bytes()
        (self.out / "game.c").unlink()
        kept = self.write("kept.c", good.replace(b"\n", b"\r\n"))
        kept.chmod(0o640)
        (self.out / "game.c").symlink_to(kept)
        self.build()
        self.assertEqual((kept.read_bytes(), kept.stat().st_mode & 0o777), (good, 0o640))


class Faults(Build):
    def test_a_full_disk(self):
        self.build()
        before = self.contents()
        self.rows(1000)
        limit = 30000  # the header fits, and the source does not
        said = self.build(status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))).stderr
        self.assertIn("cannot write out/game.c: File too large", said)
        self.assertEqual(self.contents(), before)

    def test_a_read_only_folder(self):
        self.build()
        before = self.contents()
        self.rows(3)
        program = shutil.copy(RULEC, self.folder)
        self.folder.chmod(0o755)
        self.out.chmod(0o555)
        self.addCleanup(self.out.chmod, 0o755)
        user = {"user": NOBODY} if os.getuid() == 0 else {}  # root may write anywhere
        said = self.run_program(program, "build", "-o", "out", status=2, **user).stderr
        self.assertIn("cannot write out/game.h: Permission denied", said)
        self.assertEqual(self.contents(), before)

    def test_a_file_in_the_way(self):
        self.write("out", "mine")
        self.assertIn("cannot create out: Not a directory", self.build(status=2).stderr)

    def kill_while_writing(self, how):
        """Returns the old output and the new, after a build that got the signal with a draft on disk."""
        self.rows(4000)
        self.rulec("build", "-o", "new")
        old = {name: text + b"/* old */\n" for name, text in self.contents("new").items()}
        for _ in range(20):
            for name, text in old.items():
                self.write(f"out/{name}", text)
            with subprocess.Popen([RULEC, "build", "-o", "out"], cwd=self.folder, env=environment()) as build:
                while build.poll() is None and len(os.listdir(self.out)) == len(old):
                    pass
                build.send_signal(how)
            if build.returncode == -how:
                return old, self.contents("new")
        self.fail("every build ended before the signal")

    def test_a_kill_leaves_whole_files(self):
        old, new = self.kill_while_writing(signal.SIGKILL)
        left = self.contents()
        self.assertEqual([name for name in old if left[name] not in (old[name], new[name])], [])
        self.build()
        self.assertEqual(self.contents(), new)

    def test_an_interrupt_waits_for_the_whole_folder(self):
        _, new = self.kill_while_writing(signal.SIGTERM)
        self.assertEqual(self.contents(), new)

    def test_two_builds_take_turns(self):
        for n in range(2):
            self.rows(50 + n)
            self.write(f"v{n}/game.rules", (self.folder / "game.rules").read_bytes())
            self.write(f"v{n}/t.json", (self.folder / "t.json").read_bytes())
            self.rulec("build", f"v{n}", "-o", f"alone{n}")
        self.out.mkdir()
        lock = os.open(self.out, os.O_RDONLY)
        fcntl.flock(lock, fcntl.LOCK_EX)
        builds = [subprocess.Popen([RULEC, "build", f"v{n % 2}", "-o", "out"], cwd=self.folder, env=environment())
                  for n in range(6)]
        time.sleep(0.3)
        written_early = os.listdir(self.out)
        os.close(lock)
        self.assertEqual([build.wait() for build in builds], [0] * 6)
        self.assertEqual(written_early, [])
        self.assertIn(self.contents(), [self.contents("alone0"), self.contents("alone1")])


MAKEFILE = """out/game.c: out/stamp ;
out/stamp:
\t@echo ran; rulec build game.rules -o out --depfile out/game.d --stamp $@
-include out/game.d
"""
NINJA = """rule rulec
  command = echo ran; rulec build game.rules -o out --depfile out/game.d
  description = rulec
  depfile = out/game.d
  restat = 1
build out/game.c | out/game.h: rulec
"""


class Depfile(Build):
    def runs(self, tool):
        """Whether the tool ran rulec. The clock then moves on, so that the next edit is newer."""
        ran = "ran\n" in self.run_program(tool).stdout
        time.sleep(0.02)
        return ran

    def follows_edits(self, tool):
        data = "my data/$5 #1 (é): x"
        self.write("Makefile", MAKEFILE)
        self.write("build.ninja", NINJA)
        rules = f'table t from "{data}/*.json" {{ key name: text }}\n'
        for edit in [
            lambda: (self.write("game.rules", rules), self.write(f"{data}/a.json", {"name": "a"})),
            lambda: self.write(f"{data}/a.json", {"name": "edited"}),
            lambda: self.write(f"{data}/b c.json", {"name": "joined"}),
            lambda: self.write("game.rules", rules + "# no change to the output\n"),
            (self.folder / data / "a.json").unlink,
        ]:
            edit()
            self.assertEqual([self.runs(tool), self.runs(tool)], [True, False])
            self.build("--check")

    def test_make(self):
        self.follows_edits("make")

    @unittest.skipUnless(shutil.which("ninja"), "ninja is absent")
    def test_ninja(self):
        self.follows_edits("ninja")

    def test_a_path_that_make_cannot_spell(self):
        self.write("Makefile", MAKEFILE)
        self.write("game.rules", 'table t from "t/*.json" { key name: text }')
        self.write("t/a;b=c\nd.json", {"name": "a"})
        self.assertIn("every build will run rulec", self.run_program("make").stderr)
        self.assertTrue(self.runs("make"))

    def test_every_input_is_listed(self):
        self.write("game.rules", 'import "more/more.rules"\ntable t from "t.json" { key name: text, ... }')
        self.write("more/more.rules", 'optional table u from "u.json" { n: int }')
        self.rulec("check", "--baseline", "known.json", "--update-baseline")
        self.rulec("build", "-o", "out", "--depfile", "deps/game.d", "--baseline", "known.json")
        rule, _, phony = (self.folder / "deps/game.d").read_text().replace("\\\n", "").partition("\n")
        target, *inputs = rule.split()
        self.assertEqual(target, "out/game.c:")
        self.assertCountEqual(inputs, ["game.rules", "more/more.rules", "t.json", "known.json", "more"])
        self.assertEqual(phony.split(), [f"{name}:" for name in inputs])
