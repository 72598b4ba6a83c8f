"""--watch, and the manual's recipe for reloading tables."""

import os
import queue
import subprocess
import threading
import time

from support import ROOT, RULEC, Case, environment, not_sanitized
from test_cases import FENCE


class Running(Case):
    def start(self, *command):
        self.process = self.enterContext(subprocess.Popen(
            command, cwd=self.folder, env=environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT, encoding="utf-8"))
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [self.lines.put(line) for line in self.process.stdout], daemon=True)
        reader.start()
        self.addCleanup(reader.join, 5)
        self.addCleanup(self.process.terminate)

    def until(self, start):
        """What is printed up to the line that starts so."""
        text = ""
        while not (line := self.lines.get(timeout=30)).startswith(start):
            text += line
        return text + line


class Watching(Running):
    def setUp(self):
        super().setUp()
        self.write("game.rules", 'table t from "t/*.csv" { key name: text, n: int 0..9 }')
        self.table = self.write("t/a.csv", "name,n\na,1\n")

    def watch(self, *args):
        self.start(RULEC, *args, "--watch")
        return self.next_run()

    def next_run(self):
        return self.until("Watching for changes.")

    def save_by_rename(self, name, text):
        os.replace(self.write(".swap", text), self.folder / name)

    def test_check_follows_every_kind_of_save(self):
        self.assertIn("No findings in 1 table (1 row)", self.watch("check"))
        for text, said in ("name,n\na,10\n", "out-of-range"), ("name,n\na,2\n", "No findings"):
            self.save_by_rename("t/a.csv", text)
            self.assertIn(said, self.next_run())
        self.write("t/b é.csv", "name,n\nb,1\n")
        self.assertIn("(2 rows)", self.next_run())
        self.table.unlink()
        self.assertIn("(1 row)", self.next_run())
        self.write("game.rules", 'import "later.rules"')
        self.assertIn("missing-file", self.next_run())
        self.write("later.rules", 'table t from "t/*.csv" { key name: text, n: int 5..9 }')
        self.assertIn("out-of-range", self.next_run())

    def test_it_outlives_the_loss_of_its_rules(self):
        self.watch("check", "game.rules")
        os.rename(self.folder / "game.rules", self.folder / "away")
        self.assertIn("cannot read game.rules", self.next_run())
        os.rename(self.folder / "away", self.folder / "game.rules")
        self.assertIn("No findings", self.next_run())

    def test_build_does_not_wake_itself(self):
        self.watch("build", "-o", "out", "--depfile", "out/game.d")
        self.save_by_rename("t/a.csv", "name,n\nrenamed,1\n")
        self.next_run()
        self.assertIn("GAME_T_RENAMED", (self.folder / "out/game.h").read_text())
        self.write("t/.a.csv.swp", "an editor's")
        time.sleep(0.5)
        self.assertTrue(self.lines.empty())

    def test_trouble_at_the_start_ends_it(self):
        self.assertIn("cannot read nowhere", self.rulec("check", "--watch", "nowhere", status=2).stderr)
        self.assertIn("--watch cannot go with --fix", self.rulec("check", "--watch", "--fix", status=2).stderr)


class Reloading(Running):
    def turn_after(self, rows):
        time.sleep(0.02)
        self.write("data/moves.csv", "name,power\n" + rows)
        self.run_program("make", "rules.so")
        print(file=self.process.stdin, flush=True)
        return self.until("slash deals")

    @not_sanitized
    def test_a_running_game_takes_new_values_and_refuses_new_ids(self):
        for fence in FENCE.finditer((ROOT / "docs/watching.md").read_text()):
            if fence["file"]:
                self.write(fence["file"], fence["body"])
        self.run_program("make")
        self.start("./game")
        self.assertEqual(self.until("slash deals"), "slash deals 60\n")
        self.assertEqual(self.turn_after("slash,90\n"), "slash deals 80\n")
        self.assertEqual(self.turn_after("bite,20\nslash,30\n"), "refused: the header has changed, so restart\nslash deals 80\n")
        self.assertEqual(self.turn_after("slash,15\n"), "slash deals 5\n")
