"""The recipes of docs/builds.md, in a project outside the checkout whose paths have spaces."""

import json
import os
import re
import shlex
import shutil
import time
import unittest

from support import ROOT, RULEC, Case, not_sanitized
from test_cases import FENCE

PACKAGE = RULEC.parent / "package"


def needs(*programs):
    return unittest.skipUnless(all(map(shutil.which, programs)), f"needs {' and '.join(programs)}")


@not_sanitized
class Project(Case):
    def setUp(self):
        super().setUp()
        self.folder /= "my game"
        for fence in FENCE.finditer((ROOT / "docs/builds.md").read_text(encoding="utf-8")):
            if fence["file"]:
                self.write(fence["file"], fence["body"])

    def edit(self, name, row):
        time.sleep(0.02)  # past the tick of the file system's clock
        if row is None:
            (self.folder / "data/moves" / name).unlink()
        else:
            self.write(f"data/moves/{name}", row)

    def times(self):
        return {path: path.stat().st_mtime_ns for path in self.folder.rglob("*")
                if path.suffix in (".o", ".c", ".h") or path.name in ("game", "stamp")}

    def assert_builds(self, build, program, expected, settles=True):
        """Builds, and then has nothing left to do."""
        self.run_program(*build)
        self.assertEqual(self.run_program(self.folder / program).stdout, expected + "\n")
        if not settles:
            return
        before = self.times()
        self.assertNotRegex(self.run_program(*build).stdout, "rulec build|Compiling the rules")
        self.assertEqual(self.times(), before)

    def assert_follows_data(self, *build, program="game", forgets_files=True):
        self.assert_builds(build, program, "1 moves, slash 70")
        self.edit("slash.json", {"name": "slash", "power": 75})
        self.assert_builds(build, program, "1 moves, slash 75")
        self.edit("slash.json", '{"name":"slash","power":75}')  # the same C
        self.assert_builds(build, program, "1 moves, slash 75")
        self.edit("fire bolt.json", {"name": "fire bolt", "power": 1})
        self.assert_builds(build, program, "2 moves, slash 75")
        self.edit("fire bolt.json", {"name": "fire bolt", "power": 999})
        for _ in range(2):
            failed = self.run_program(*build, status=None)
            self.assertNotEqual(failed.returncode, 0)
            self.assertRegex(failed.stdout + failed.stderr, r"error\[out-of-range\].*\n.*moves/fire bolt.json:3:")
        self.edit("fire bolt.json", None)
        self.assert_builds(build, program, "1 moves, slash 75", settles=forgets_files)


class Plain(Project):
    def test_make(self):
        self.assert_follows_data("make", "-j2")

    @needs("ninja")
    def test_ninja(self):
        self.assert_follows_data("ninja")

    def test_commands_of_the_ci_recipes(self):
        self.rulec("build", "data", "-o", "gen")
        recipes = (self.folder / ".github/workflows/data.yml").read_text() + (self.folder / ".gitlab-ci.yml").read_text()
        commands = [shlex.split(line) for line in re.findall(r"(?:tools/rulec/build/|run: )rulec (.*)", recipes)]
        self.assertEqual(len(commands), 3)
        for command in commands:
            self.rulec(*command)
        self.edit("slash.json", {"name": "slash", "power": 999})
        for command in commands:
            self.rulec(*command, status=1)
        self.assertEqual(json.loads((self.folder / "quality.json").read_text())[0]["check_name"], "out-of-range")


@needs("cmake", "ninja")
class CMake(Project):
    def configure(self, generator, status=0):
        return self.run_program("cmake", "-G", generator, "-B", "out", f"-Drulec_DIR={PACKAGE}", status=status)

    def test_ninja(self):
        self.configure("Ninja")
        self.assert_follows_data("cmake", "--build", "out", program="out/game")

    def test_make_with_a_library(self):
        lists = self.folder / "CMakeLists.txt"
        lists.write_text(lists.read_text().replace("rulec_add_rules(game data/game.rules)", "add_subdirectory(data)")
                         + "target_link_libraries(game rules)\n")
        self.write("data/CMakeLists.txt", "add_library(rules)\nrulec_add_rules(rules game.rules OPTIONS --jobs 1)\n")
        self.configure("Unix Makefiles")
        self.assert_follows_data("cmake", "--build", "out", program="out/game", forgets_files=False)

    def test_a_folder_is_refused(self):
        lists = self.folder / "CMakeLists.txt"
        lists.write_text(lists.read_text().replace("data/game.rules", "data"))
        self.assertIn("takes each game's .rules file", self.configure("Ninja", status=1).stderr)


@needs("pre-commit", "git")
class PreCommit(Project):
    def test_hooks(self):
        hooks = self.write("../hooks/.pre-commit-hooks.yaml", (ROOT / ".pre-commit-hooks.yaml").read_bytes()).parent
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
        for words in ["init"], ["add", "."], ["commit", "-m", "Hooks"]:
            self.run_program(*git, *words, cwd=hooks)
        commit = self.run_program("git", "rev-parse", "HEAD", cwd=hooks).stdout.strip()
        config = self.folder / ".pre-commit-config.yaml"
        config.write_text(config.read_text().replace("/path/or/url/of/rulec", os.fspath(hooks)).replace("COMMIT", commit))
        self.run_program("git", "init")

        def run_hooks(status):
            self.run_program("git", "add", ".")
            return self.run_program("pre-commit", "run", status=status, env={"PRE_COMMIT_HOME": f"{hooks}-cache"}).stdout

        self.rulec("build", "data", "-o", "gen")
        run_hooks(0)
        self.edit("slash.json", {"name": "slash", "power": 75})
        self.assertIn("gen/game.c is out of date", run_hooks(1))
        self.edit("slash.json", {"name": "slash", "power": 999})
        self.assertIn("error[out-of-range]", run_hooks(1))


class Manual(Case):
    def flags(self):
        for command in re.findall(r"^  (\w+) ", self.rulec("--help").stdout, re.M):
            yield command, re.findall(r"^  (?:-\w,|   ) (--[a-z-]+)", self.rulec(command, "--help").stdout, re.M)

    def bash_offers(self, *words):
        script = 'source "$0"; COMP_WORDS=(rulec "$@"); COMP_CWORD=$#; _rulec; printf "%s\\n" "${COMPREPLY[@]}"'
        return self.run_program("bash", "-c", script, PACKAGE / "rulec.bash", *words).stdout.strip().splitlines()

    @needs("mandoc")
    def test_man_page(self):
        self.run_program("mandoc", "-T", "lint", "-W", "error", PACKAGE / "rulec.1")
        page = re.sub(".\b", "", self.run_program("mandoc", "-T", "ascii", PACKAGE / "rulec.1").stdout)
        sections = dict(re.findall(r"^   (\w+)\n((?:(?:    .*)?\n)+)", page, re.M))
        for command, flags in self.flags():
            for flag in flags:
                self.assertIn(flag, sections[command])

    def test_bash(self):
        self.write("my data/game.rules", "")
        self.write("main.c", "")
        for command, flags in self.flags():
            self.assertIn(command, self.bash_offers(command[:2]))
            self.assertEqual(self.bash_offers(command, "-"), flags)
        self.assertEqual(self.bash_offers("check", "--format", "gi"), ["github", "gitlab"])
        self.assertEqual(self.bash_offers("check", "--format", "=", "sa"), ["sarif"])
        self.assertEqual(self.bash_offers("init", "--preset", "z"), ["zombi"])
        self.assertEqual(self.bash_offers("build", "-o", "m"), ["my data"])
        self.assertEqual(self.bash_offers("check", "my data/"), ["my data/game.rules"])
        self.assertEqual(self.bash_offers("check", "--jobs", ""), [])

    @needs("fish")
    def test_fish(self):
        script = "source $argv[1]; complete -C 'rulec check --format gi'; complete -C 'rulec build --dep'"
        offers = self.run_program("fish", "-N", "-c", script, PACKAGE / "rulec.fish", env={"HOME": str(self.folder)})
        self.assertEqual(re.findall(r"^\S+", offers.stdout, re.M), ["github", "gitlab", "--depfile"])

    @needs("zsh")
    def test_zsh(self):
        script = '_arguments() { print -l -- "$@" }; words=(rulec $1 -); CURRENT=3; source $0'
        for command, flags in self.flags():
            specs = self.run_program("zsh", "-f", "-o", "nofunctionargzero", "-c", script, PACKAGE / "_rulec", command)
            self.assertEqual(re.findall(r"^\*(--[a-z-]+)", specs.stdout, re.M), flags)
