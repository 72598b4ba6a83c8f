"""--fix changes the bytes at fault and no others, and --diff shows the same change."""

import os
import random
import shutil
import subprocess
import unittest

from support import RULEC, Case, environment

NOBODY = 65534
RULES = 'table moves from "%s" { key name: text, power: int default 0, combo: ref moves optional, ... }\n'


class Fix(Case):
    def assert_fixes(self, name, before, after, status=0):
        self.write("game.rules", RULES % name)
        path = self.write(name, before)
        self.rulec("check", "--fix", status=status)
        self.assertEqual(path.read_bytes(), after)
        file = path.stat().st_ino
        self.assertEqual(self.rulec("check", "--fix", status=status).stderr, "")
        self.assertEqual((path.read_bytes(), path.stat().st_ino), (after, file))

    def test_layout_escapes_and_line_endings_stay(self):
        text = '\ufeff[ {"name":"Épée", "note":"\\u00e9\\/", "x": 1.50e0},\r\n\t{"name" : "b","power":%s, "combo":"%s"%s}%s]'
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            with self.subTest(encoding):
                self.assert_fixes("moves.json", (text % ('"7"', "epee", ",", ",")).encode(encoding),
                                  (text % ("7", "Épée", "", "")).encode(encoding))

    def test_a_repair_that_would_need_escapes_is_declined(self):
        text = b'[{"name": "a\\"b"}, {"name": "b", "combo": "A\\"B"}]'
        self.assert_fixes("moves.json", text, text, status=1)
        text = b'name,combo\n"a,""b""",\nb,"A,""B"""\n'
        self.assert_fixes("moves.csv", text, text, status=1)

    def test_a_csv_keeps_its_encoding(self):
        text = "name;combo\r\nÉpée €;\r\nb;%s\r\n"
        self.assert_fixes("moves.csv", (text % "epee €").encode("cp1252"), (text % "Épée €").encode("cp1252"))

    def test_a_repair_that_the_encoding_cannot_spell_is_declined(self):
        self.write("game.rules", 'table a from "a.json" { key name: text }\ntable b from "b.csv" { name: text, to: ref a }\n')
        self.write("a.json", [{"name": "Ōkami"}, {"name": "Loup"}])
        path = self.write("b.csv", "name,to\né,okami\nè,loup\n".encode("cp1252"))
        self.assertEqual([finding["line"] for finding in self.findings("--fix")], [2])
        self.assertEqual(path.read_bytes(), "name,to\né,okami\nè,Loup\n".encode("cp1252"))

    def test_a_guess_is_not_a_repair(self):
        text = b'[{"name": "slash"}, {"name": "Cut"}, {"name": "cut", "combo": "slsh"}, {"name": "b", "combo": "CUT"}]'
        self.assert_fixes("moves.json", text, text, status=1)

    def test_a_repair_that_would_cut_a_cell_or_an_item_is_declined(self):
        text = 'name,combo,note\n"剣,長",,\nb,剣，長\nc,B,\n'
        self.write("game.rules", RULES % "moves.csv")
        path = self.write("moves.csv", text)
        self.rulec("check", "--fix", status=None)
        self.assertIn(path.read_text(), (text.replace("c,B", "c,b"), text.replace("c,B", "c,b").replace("剣，長", '"剣,長"')))

        self.write("game.rules", 'table moves from "moves.json" { key name: text, combos: list of ref moves split "," }\n')
        text = '[{"name": "剣,長", "combos": ""}, {"name": "b", "combos": "剣，長"}, {"name": "c", "combos": "B"}]'
        path = self.write("moves.json", text)
        self.assertEqual(self.rulec("check", "--diff", status=1).stdout.count("剣，長"), 2)
        said = self.rulec("check", "--fix", status=1).stderr
        self.assertEqual(path.read_text(), text.replace('"B"', '"b"'))
        self.assertRegex(said, r"^moves.json:1:58: not repaired, .*\nMade 1 repair in 1 file.\n$")

    def test_a_string_in_curly_quotes_is_never_cut_in_two(self):
        self.write("game.rules", 'table t from "t.json" { words: list of text }\n')
        text = '{"words": [“say ‘yes’, ‘no’ or ‘maybe’”]}'
        path = self.write("t.json", text)
        self.rulec("check", "--fix", status=None)
        self.assertIn(path.read_text(), (text, text.replace("“", '"').replace("”", '"')))

    def test_a_key_never_becomes_a_banned_one(self):
        self.write("game.rules", 'table t from "t.csv" { key name: text, power: int\n  check ok: name not in ["Fire"] and power < 100 }\n')
        path = self.write("t.csv", "name,power\nfire,200\n")
        self.assertNotIn("--fix", self.rulec("check", "--fix", status=1).stdout)
        self.assertEqual(path.read_text(), "name,power\nfire,200\n")

    def test_the_owner_and_every_hard_link_stay(self):
        self.write("game.rules", RULES % "moves.json")
        path = self.write("moves.json", '[{"name": "a", "power": "7"}]')
        if os.getuid() == 0:
            os.chown(path, NOBODY, NOBODY)
        owner = path.stat().st_uid
        self.rulec("check", "--fix")
        os.link(self.write("moves.json", '[{"name": "a", "power": "8"}]'), self.folder / "link")
        self.rulec("check", "--fix")
        self.assertEqual(((self.folder / "link").read_text(), path.stat().st_uid), ('[{"name": "a", "power": 8}]', owner))

    def test_a_repair_that_would_orphan_a_reference_is_declined(self):
        self.write("game.rules", 'table moves from "moves.json" { key name: text, combo: ref moves optional\n'
                                 '  check known: name in ["Fire", "b"] }\n')
        text = '[{"name": "fire"}, {"name": "b", "combo": "fire"}]'
        path = self.write("moves.json", text)
        self.assertIn("not repaired", self.rulec("check", "--fix", status=1).stderr)
        self.assertEqual(path.read_text(), text)

    def test_the_advice_of_build_works_with_a_baseline(self):
        self.write("game.rules", RULES % "moves.json")
        path = self.write("moves.json", '[{"name": "a", "combo": "A"}]')
        self.rulec("check", "--baseline", "known", "--update-baseline")
        self.assertIn("--fix` can repair 1", self.rulec("build", "-o", "out", "--baseline", "known", status=1).stderr)
        self.rulec("check", "--fix", "--baseline", "known")
        self.assertEqual(path.read_text(), '[{"name": "a", "combo": "a"}]')
        self.rulec("build", "-o", "out", "--baseline", "known")

    def test_two_tables_in_one_file_behind_a_link(self):
        self.write("game.rules", "".join(f'table {name} from "all.json" under "{name}" {{ n: int }}\n' for name in "ab"))
        path = self.write("real/all.json", '{"a": [{"n": "1"}], "b": [{"n": "2"}],}')
        path.chmod(0o640)
        os.symlink(path, self.folder / "all.json")
        self.assertEqual(self.rulec("check", "--fix").stderr, "Made 3 repairs in 1 file.\n")
        self.assertEqual(path.read_text(), '{"a": [{"n": 1}], "b": [{"n": 2}]}')
        self.assertEqual(((self.folder / "all.json").is_symlink(), path.stat().st_mode & 0o777), (True, 0o640))

    def test_a_failed_write_leaves_the_file_whole(self):
        self.write("game.rules", RULES % "moves.json")
        text = '[{"name": "%s", "power": "7"}]' % ("a" * 5000)
        path = self.write("moves.json", text)
        done = self.run_program("sh", "-c", "ulimit -f 1; rulec check --fix", status=2)
        self.assertIn("cannot repair moves.json", done.stderr)
        self.assertEqual((path.read_text(), sorted(os.listdir(self.folder))), (text, ["game.rules", "moves.json"]))

    def test_a_read_only_folder_or_file(self):
        self.write("game.rules", RULES % "data/moves.json")
        text = '[{"name": "slash", "power": "7"}]'
        path = self.write("data/moves.json", text)
        self.folder.chmod(0o755)
        self.addCleanup(path.parent.chmod, 0o755)
        program = shutil.copy(RULEC, self.folder)  # within the other user's reach
        user = {"user": NOBODY} if os.getuid() == 0 else {}  # root may write anywhere
        for folder_mode, file_mode in ((0o555, 0o666), (0o777, 0o444)):
            path.parent.chmod(folder_mode)
            path.chmod(file_mode)
            done = self.run_program(program, "check", "--fix", status=2, **user)
            said = [line for line in done.stderr.splitlines() if not line.startswith("profiling:")]  # gcov's
            self.assertEqual(said, ["rulec: cannot repair data/moves.json: Permission denied"])
            self.assertEqual((path.read_text(), os.listdir(path.parent)), (text, ["moves.json"]))

    def test_a_kill_leaves_each_file_old_or_new_and_the_next_run_ends_the_job(self):
        self.write("game.rules", 'table moves from "moves/*" { n: int, ... }\n')
        old, new = ('{"n": %s, "more": "%s"}' % (number, "x" * 20000) for number in ('"1"', "1"))
        for _attempt in range(20):  # until the kill lands while a draft exists
            paths = [self.write(f"moves/{number}.json", old) for number in range(50)]
            with subprocess.Popen([RULEC, "check", "--fix"], cwd=self.folder, env=environment(),
                                  stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                while process.poll() is None and len(os.listdir(self.folder / "moves")) == len(paths):
                    pass
                process.kill()
            self.assertLessEqual({path.read_text() for path in paths}, {old, new})
            if list(self.folder.glob("moves/.rulec-*.tmp")):
                break
        else:
            self.skipTest("every run ended before it could be killed")
        self.assertEqual(self.rulec("check", "--fix").stdout, "No findings in 1 table (50 rows).\n")
        self.assertEqual({path.read_text() for path in paths}, {new})

    @unittest.skipUnless(shutil.which("patch"), "patch is absent")
    def test_patch_makes_of_the_diff_what_fix_makes(self):
        chance = random.Random(6)
        self.write("game.rules", 'table moves from "my moves/*.json" { n: int }\n')
        texts, wanted = {}, {}
        for number in range(40):
            gaps = [chance.choice(["", "\n", "\r\n", "\n" * chance.randrange(10)]) for _ in range(chance.randrange(1, 20))]
            quoted = [chance.random() < 0.4 for _ in gaps]
            name, end = f"my moves/{number}.json", chance.choice(["]", "]\n", "\n]"])
            texts[name] = "[" + ",".join(gap + ('{"n": "1"}' if bad else '{"n": 1}') for gap, bad in zip(gaps, quoted)) + "," + end
            wanted[name] = "[" + ",".join(gap + '{"n": 1}' for gap in gaps) + end

        def contents():
            return {name: (self.folder / name).read_bytes().decode() for name in texts}
        for command in ("rulec check --diff | patch -p0 --binary --fuzz=0 | grep -c Hunk", "rulec check --fix --max-findings 0 | grep -c error"):
            for name, text in texts.items():
                self.write(name, text)
            self.rulec("check", "--diff", status=1)
            self.assertEqual(contents(), texts)
            self.assertEqual(self.run_program("sh", "-c", command, status=1).stdout, "0\n")
            self.assertEqual(contents(), wanted)
