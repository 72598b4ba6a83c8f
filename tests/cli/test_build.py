"""What `build` does to its folder: when it writes, what it leaves alone, and what remains after a fault."""

import fcntl
import os
import resource
import shutil
import signal
import subprocess
import time

from support import RULEC, Case, environment, not_sanitized

NOBODY = 65534
# Raises a signal just before a chosen call, so that no test has to race the build.
TRAP = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *enter(const char *name) {
    static int calls;
    char wanted[20];
    int call, how;
    if (sscanf(getenv("TRAP"), "%19s %d %d", wanted, &call, &how) == 3 && !strcmp(name, wanted) && ++calls == call)
        kill(getpid(), how);
    return dlsym(RTLD_NEXT, name);
}
int rename(const char *from, const char *to) { return ((__typeof__(&rename))enter("rename"))(from, to); }
ssize_t write(int file, const void *bytes, size_t size) { return ((__typeof__(&write))enter("write"))(file, bytes, size); }
"""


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

    def signal_at(self, how, function, call):
        """Returns the old output and the new, after a build that got the signal at that call of that function."""
        self.rulec("build", "-o", "new")
        old = {name: text + b"/* old */\n" for name, text in self.contents("new").items()}
        for name, text in old.items():
            self.write(f"out/{name}", text)
        if not (self.folder / "trap.so").exists():
            self.run_program("cc", "-shared", "-fPIC", self.write("trap.c", TRAP), "-o", "trap.so")
        self.build(status=-how, preexec_fn=lambda: how == signal.SIGKILL or signal.signal(how, signal.SIG_DFL),
                   env={"LD_PRELOAD": str(self.folder / "trap.so"), "TRAP": f"{function} {call} {how:d}"})
        return old, self.contents("new")

    @not_sanitized
    def test_a_kill_leaves_whole_files(self):
        for function, call, replaced in ("write", 1, 0), ("write", 5, 0), ("rename", 3, 2):
            old, new = self.signal_at(signal.SIGKILL, function, call)
            left = self.contents()
            self.assertEqual([name for name in old if left[name] not in (old[name], new[name])], [])
            self.assertEqual(sum(left[name] == new[name] for name in old), replaced)
            self.build()
            self.assertEqual(self.contents(), new)

    @not_sanitized
    def test_an_interrupt_waits_for_the_whole_folder(self):
        for how in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            _, new = self.signal_at(how, "rename", 3)
            self.assertEqual(self.contents(), new)

    def test_a_reader_of_the_old_file_keeps_all_of_it(self):
        self.build()
        before = self.contents()["game.c"]
        os.link(self.out / "game.c", self.folder / "snapshot.c")
        with open(self.out / "game.c", "rb") as reader:
            self.rows(3)
            self.build()
            self.assertEqual([reader.read(), (self.folder / "snapshot.c").read_bytes()], [before, before])
        self.assertNotEqual(self.contents()["game.c"], before)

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


class Repairs(Case):
    """What --fix keeps of a file, besides its text."""

    def setUp(self):
        super().setUp()
        self.write("game.rules", 'table t from "t.csv" { key name: text, next: ref t }')
        self.table = self.write("t.csv", "name,next\nslash,Slash\n")
        self.repaired = "name,next\nslash,slash\n"

    def test_every_hard_link_gets_the_repair(self):
        os.link(self.table, self.folder / "other.txt")
        self.rulec("check", "--fix")
        self.assertEqual([self.table.read_text(), (self.folder / "other.txt").read_text()], [self.repaired] * 2)
        self.assertEqual(sorted(os.listdir(self.folder)), ["game.rules", "other.txt", "t.csv"])

    def keeps_owner(self, owner, **user):
        if os.getuid() != 0:
            self.skipTest("only root can give a file away")
        os.chown(self.table, owner, owner)
        self.table.chmod(0o666)
        self.folder.chmod(0o777)
        self.run_program(shutil.copy(RULEC, self.folder), "check", "--fix", **user)
        status = self.table.stat()
        self.assertEqual((status.st_uid, status.st_gid, status.st_mode & 0o777), (owner, owner, 0o666))
        self.assertEqual(self.table.read_text(), self.repaired)

    def test_root_leaves_the_owner(self):
        self.keeps_owner(NOBODY)

    def test_a_colleague_leaves_the_owner(self):
        self.keeps_owner(0, user=NOBODY)
