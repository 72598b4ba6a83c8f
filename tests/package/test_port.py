"""What a port must get right, beyond the command-line cases. ported.py runs it."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import threading
import unicodedata
import unittest

from support import ROOT, RULEC, SHARED, Case, environment

SYSTEM = os.environ.get("RULEC_SYSTEM")
WINE = ["wine"] if os.environ.get("RULEC_UNDER_WINE") else []
REFERENCE = os.environ.get("REFERENCE")
HOME = "données 火"
on_windows = unittest.skipUnless(SYSTEM == "windows", "it is about Windows")


@unittest.skipUnless(REFERENCE, "there is no ordinary build to compare with")
class SameBytes(Case):
    def outcome(self, program, side, source, *commands):
        """All that the commands print and write, in a copy of the source."""
        home = self.folder / side / HOME
        shutil.copytree(source, home, copy_function=shutil.copyfile)
        for folder in [home, *home.rglob("*/")]:
            folder.chmod(0o755)
        before, printed = set(home.rglob("*")), {}
        for command in commands:
            done = subprocess.run([program, *command], cwd=home.parent, capture_output=True, env=environment(), check=False)
            self.assertIn(done.returncode, (0, 1), done.stderr)
            printed[" ".join(command)] = done.returncode, done.stdout, done.stderr
        written = {str(path.relative_to(home)): path.read_bytes() for path in set(home.rglob("*")) - before if path.is_file()}
        return {**printed, **written}

    def compare(self, source, *first):
        commands = [*first, ["check", HOME], ["check", HOME, "--format", "sarif", "--lang", "fr"],
                    ["build", HOME, "-o", f"{HOME}/out"]]
        ours, theirs = self.outcome(RULEC, "ours", source, *commands), self.outcome(REFERENCE, "theirs", source, *commands)
        self.assertEqual([name for name in sorted({*ours, *theirs}) if ours.get(name) != theirs.get(name)], [])
        return ours

    def real(self, name):
        if WINE and not os.environ.get("REAL_SETS"):
            self.skipTest("Wine takes minutes over thousands of files: ask with REAL_SETS=1")
        if not (SHARED / "real" / name).exists():
            self.skipTest("../shared/real is absent")
        return SHARED / "real" / name

    def test_the_samples(self):
        odds = ["eval", "--format", "json", "20d10", "roll(30d20kh7) * 4000000000", "mean(roll(40d12) * 3000000007)"]
        self.assertIn("out/wfrp.c", self.compare(ROOT / "data", odds))

    def test_workbooks(self):
        self.compare(ROOT / "tests/workbooks", ["init", HOME])


def add_real_set(name, *flags):
    """A preset's rules find faults, which stop `build`; a draft's rules build."""
    def test(self):
        written = self.compare(self.real(name), ["init", *flags, HOME])
        self.assertTrue(flags or "out/rulec_rng.c" in written)
    setattr(SameBytes, "test_real_" + "_".join([name.split("/")[0], *flags[:1]]).replace("--", ""), test)


for preset in "wfrp", "psdk", "dnd5e":
    add_real_set(preset, "--preset", preset)
for drafted in "wfrp", "psdk", "dnd5e", "devilutionx/base", "openxcom/xcom1", "manaworld", "pokeapi":
    add_real_set(drafted)


class Game(Case):
    def setUp(self):
        super().setUp()
        self.write("game.rules", 'table t from "rows/*.csv" { key name: text, next: ref t }')
        self.write("rows/a.csv", "name,next\nété,Été\n")

    def places(self, *args, **options):
        return [(each["rule"], each["file"]) for each in self.findings(*args, **options)]


class Anywhere(Game):
    def test_case_must_match(self):
        for path in "Rows/a.csv", "rows/A.csv", "rows/*.CSV":
            self.write("game.rules", f'table t from "{path}" {{ ... }}')
            self.assertEqual(self.places(), [("missing-file", "game.rules")], path)
        self.write("other.rules", "const x = 1")
        self.write("game.rules", 'import "Other.rules"')
        self.assertEqual(self.places("game.rules"), [("missing-file", "game.rules")])

    def test_games_that_differ_only_by_case_are_refused(self):
        for name in "a/Game", "b/game":
            self.write(f"{name}.rules", "const x = 1")
        self.rulec("build", "a", "b", "-o", "out", status=1)

    @unittest.skipUnless(SYSTEM == "macos", "it is about macOS")
    def test_a_decomposed_name_changes_no_id(self):
        self.write("game.rules", 'table t from "names/{name}.json" { key name: text }')
        for name in "f", unicodedata.normalize("NFD", "é"):
            self.write(f"names/{name}.json", {})
        self.assertEqual(self.rulec("eval", "t.name").stdout, '["f", "é"]\n')

    def test_a_long_path(self):
        deep = "/".join(["a folder with a long name 火"] * 14)
        self.rulec("init", "--preset", "zombi", deep)
        self.rulec("build", deep, "-o", f"{deep}/out", "--depfile", f"{deep}/out/d")
        self.rulec("build", deep, "-o", f"{deep}/out", "--check")

    def test_threads_change_nothing(self):
        self.write("rows/b.csv", "name,next\n" + "".join(f"r{n},r{n + 1 + n // 9999}\n" for n in range(200000)))
        self.assertEqual(*(self.rulec("check", "-j", jobs, status=1).stdout for jobs in (1, 4)))

    def test_the_language_server(self):
        text = (self.folder / "rows/a.csv").read_text().replace("Été", "hiver")
        root = self.folder.as_uri().replace("file:///", "file:///z%3A/" if WINE else "file:///")
        with subprocess.Popen([RULEC, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment()) as server:
            deadline = threading.Timer(30, server.kill)
            deadline.start()
            self.addCleanup(deadline.cancel)

            def send(**message):
                body = json.dumps({"jsonrpc": "2.0", **message}).encode()
                server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
                server.stdin.flush()

            def receive():
                size = int(server.stdout.readline().split(b":")[1])
                self.assertEqual(server.stdout.readline(), b"\r\n")
                return json.loads(server.stdout.read(size))

            send(id=1, method="initialize", params={"rootUri": root, "capabilities": {}})
            send(method="initialized", params={})
            send(method="textDocument/didOpen",
                 params={"textDocument": {"uri": f"{root}/rows/a.csv", "languageId": "csv", "version": 1, "text": text}})
            while "hiver" not in json.dumps(message := receive()):
                pass
            self.assertEqual(message["params"]["uri"], f"{root}/rows/a.csv")
            send(id=2, method="shutdown")
            send(method="exit")
            self.assertEqual(server.wait(30), 0)

    def relay_git(self):
        """Returns the settings under which Wine finds a git.exe that leads to the real git."""
        self.write("tools/.keep", "")
        self.run_program("x86_64-w64-mingw32-gcc", "-municode", ROOT / "tests/package/relay.c", "-o", "tools/git.exe", "-lws2_32")
        server = self.enterContext(socket.create_server(("127.0.0.1", 0)))

        def run_git(control, streams):
            with control, streams:
                words = control.makefile("rb").read().decode("utf-16-le").split("\0")[:-1]
                folder, *words = [word[2:].replace("\\", "/") if word.startswith("Z:") else word for word in words]
                done = subprocess.run(["git", *words], cwd=folder, stdin=streams, stdout=streams, stderr=subprocess.PIPE, check=False)
                control.sendall(bytes([done.returncode & 255]) + done.stderr)

        def serve():
            with contextlib.suppress(OSError):  # until the test closes the server
                while True:
                    threading.Thread(target=run_git, args=(server.accept()[0], server.accept()[0]), daemon=True).start()

        threading.Thread(target=serve, daemon=True).start()
        return {"WINEPATH": f"Z:{self.folder}/tools".replace("/", "\\"), "RELAY_PORT": str(server.getsockname()[1])}

    def test_a_revision_from_git(self):
        self.write(f"{HOME}/game.rules", 'table t from "t/*.csv" { key name: text, n: int }')
        self.write(f"{HOME}/t/é.csv", "name,n\na,1\n")
        for words in ["init"], ["add", "."], ["-c", "user.name=x", "-c", "user.email=x@example.invalid", "commit", "-m", "x"]:
            self.run_program("git", *words)
        self.write(f"{HOME}/t/é.csv", "name,n\na,2\n")
        settings = self.relay_git() if WINE else {}
        changes = json.loads(self.rulec("diff", "--base", "HEAD", "--format", "json", HOME, env=settings, timeout=30).stdout)["changes"]
        self.assertEqual([(each["row"], each["old"], each["new"]) for each in changes], [("a", "1", "2")])


@on_windows
class Windows(Game):
    def test_drives_and_both_slashes(self):
        home = ("Z:" if WINE else "") + self.folder.as_posix()
        self.assertEqual(self.places(".\\rows\\a.csv"), [("unknown-ref", "rows/a.csv")])
        self.assertEqual(self.places(home.replace("/", "\\") + "\\"), [("unknown-ref", f"{home}/rows/a.csv")])
        self.assertEqual(self.places("GAME.rules", "game.rules"), [("unknown-ref", "rows/a.csv")])
        self.rulec("check", "--fix")
        self.rulec("build", home, "-o", f"{home}\\gen\\c", "--depfile", "gen\\game.d")
        self.assertTrue((self.folder / "gen/game.d").read_text().startswith(f"{home}/gen/c/game.c: \\\n  {home}/game.rules"))

    def hold(self, name):
        compiler = "x86_64-w64-mingw32-gcc" if WINE else "gcc"
        if not shutil.which(compiler):
            self.skipTest(f"{compiler} is absent")
        self.run_program(compiler, ROOT / "tests/package/hold.c", "-o", "hold.exe")
        holder = self.enterContext(subprocess.Popen([*WINE, self.folder / "hold.exe", name], cwd=self.folder,
                                                    stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.assertEqual(holder.stdout.readline().strip(), b"held")

    def test_a_workbook_that_excel_has_open(self):
        self.write("game.rules", 'table t from "books/*.xlsx" { ... }')
        self.write("books/armoury.xlsx", (ROOT / "tests/workbooks/armoury.xlsx").read_bytes())
        alone = self.rulec("check", status=None).stdout
        self.write("books/~$armoury.xlsx", b"\x05owner")
        self.hold("books/armoury.xlsx")
        self.assertEqual(self.rulec("check", status=None).stdout, alone)
        self.assertNotIn("(0 rows)", alone)

    def test_a_file_that_cannot_be_replaced(self):
        self.hold("rows/a.csv")
        self.assertIn("rows/a.csv: another program has it open", self.rulec("check", "--fix", status=2).stderr)
        self.assertEqual(os.listdir(self.folder / "rows"), ["a.csv"])
        self.assertIn("Été", (self.folder / "rows/a.csv").read_text())

    @unittest.skipUnless(WINE, "it needs Wine's console, which is a terminal")
    def test_the_console_shows_accents(self):
        shown = self.run_program("script", "-qec", "stty cols 100 rows 40; rulec check", "/dev/null", status=1,
                                 env={"TERM": "xterm"}, stdin=subprocess.DEVNULL).stdout
        self.assertIn('"Été"', shown)
