"""rulec diff: random edits, real data saved anew, git, and text that must stay text. SEEDS=N tries more edits."""

import copy
import csv
import io
import json
import os
import random
import re
import shutil
import unittest
from html.parser import HTMLParser
from typing import Any

from support import ROOT, SHARED, Case, needs_shared

Change = dict[str, Any]
Game = dict[str, Any]
ROW_KINDS = {"added", "removed", "renamed", "changed", "id-moved"}
RULES = """enum side { %(sides)s }
table heroes from "heroes.%(format)s" {
  key name: text
  hp: int 0..%(most_hp)d, luck: int 0..999, motto: text, side: side, damage: dice
  friend: ref heroes optional, tags: list of text split ";" optional
  engine saved_ids { meaning: name }
}
table loot from "loot.%(format)s" { owner: ref heroes, gold: int 0..999999, weight: decimal 0.0..9999.9, note: text }
fn blow(hero: heroes%(more)s) = roll(hero.damage) + hero.luck
"""


class Diff(Case):
    def changes(self, *args: str, **options: Any) -> list[Change]:
        return json.loads(self.rulec("diff", "--format", "json", *args, **options).stdout)["changes"]

    def versions(self, rules: str, old: Any, new: Any) -> None:
        for name, rows in ("old", old), ("new", new):
            self.write(f"{name}/game.rules", rules)
            self.write(f"{name}/t.json", rows)


def parts(changes: list[Change], *names: str) -> list[tuple[Any, ...]]:
    return [tuple(change.get(name) for name in names) for change in changes]


class Editor:
    """Every value that it makes is new, so that only one account of its edits is right."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.numbers = iter(self.rng.sample(range(1, 250), 249))
        self.game: Game = {"heroes": [], "loot": [], "sides": "left, right", "most_hp": 255, "more": ""}
        self.game["heroes"] = [self.hero() for _ in range(6)]
        self.game["loot"] = [self.loot() for _ in range(5)]
        for hero in self.game["heroes"][3:]:
            hero["friend"] = self.game["heroes"][0]

    def value(self, field: str) -> Any:
        n = next(self.numbers)
        return {"hp": n, "luck": n, "gold": n, "weight": n + 0.5, "damage": f"1d{n + 1}", "tags": f"a{n}"}.get(field, f"{field} é, {n}")

    def hero(self) -> Game:
        return {"self": next(self.numbers), "side": "left", "friend": None, "name": f"h{next(self.numbers)}",
                **{field: self.value(field) for field in ("hp", "luck", "motto", "damage", "tags")}}

    def loot(self) -> Game:
        return {"self": next(self.numbers), "owner": self.game["heroes"][0],
                **{field: self.value(field) for field in ("gold", "weight", "note")}}

    def edit(self, edited: set[int]) -> None:
        rng, table = self.rng, self.rng.choice(["heroes", "heroes", "loot"])
        rows = self.game[table]
        row = rng.choice([row for row in rows if row["self"] not in edited])
        kind = rng.choice(["cell", "cell", "cell", "add", "remove", "rename", "move", "rules"])
        edited.add(row["self"])
        if kind == "cell":
            field = rng.choice(["gold", "weight", "note"] if table == "loot" else ["hp", "luck", "motto", "damage", "tags"])
            row[field] = self.value(field)
        elif kind == "add":
            rows.insert(rng.randint(0, len(rows)), self.hero() if table == "heroes" else self.loot())
            edited.update(row["self"] for row in rows if row["self"] not in self.first)
        elif kind == "remove" and not any(other.get(ref) is row for other in self.game["heroes"] + self.game["loot"]
                                          for ref in ("friend", "owner")):
            rows.remove(row)
        elif kind == "rename" and table == "heroes":
            row["name"] = f"h{next(self.numbers)}"
        elif kind == "move" and table == "heroes":
            rows.remove(row)
            rows.insert(rng.randint(0, len(rows)), row)
        elif kind == "rules":
            self.game.update(rng.choice([{"most_hp": 256}, {"most_hp": 254}, {"sides": "left"}, {"more": ", n: 0..9"},
                                         {"sides": "left, right, up"}]))

    def run(self) -> tuple[Game, Game]:
        old, edited = copy.deepcopy(self.game), set[int]()
        self.first = {row["self"] for table in ("heroes", "loot") for row in old[table]}
        for _ in range(self.rng.randint(1, 4)):
            self.edit(edited)
        return old, self.game


def expected_changes(old: Game, new: Game) -> set[tuple[Any, ...]]:
    found: set[tuple[Any, ...]] = set()
    for table in "heroes", "loot":
        before, after = ({row["self"]: (id, row) for id, row in enumerate(game[table])} for game in (old, new))
        for kind, rows, others in ("removed", before, after), ("added", after, before):
            found |= {(kind, table, row.get("name", str(id)), None, None, None)
                      for key, (id, row) in rows.items() if key not in others}
        for key in before.keys() & after.keys():
            (old_id, was), (id, row) = before[key], after[key]
            name = row.get("name", str(id))
            if old_id != id:
                found.add(("id-moved", table, name, None, str(old_id), str(id)))
            for field in row.keys() - {"friend", "owner"}:
                if was[field] != row[field]:
                    kind, where = ("renamed", None) if field == "name" else ("changed", field)
                    found.add((kind, table, name, where, str(was[field]), str(row[field])))
    return found


def whole_program(header: str) -> str:
    """Uses every name, takes each function as its old type, and holds the fingerprint of its saves."""
    lines = ['#include "game.h"']
    for n, (result, name, parameters) in enumerate(re.findall(r"^(\w[\w *]*?)(\w+)\((.*)\);", header, re.M)):
        lines.append(f"{result}(*p{n})({parameters}) = {name};")
    lines += [f"int c{name} = {name};" for name in re.findall(r"^    (GAME_\w+)", header, re.M)]
    lines += [f"typedef char saves[{name} == {value} ? 1 : -1];" for name, value in re.findall(r"(\w+_FINGERPRINT) (.*)", header)]
    return "\n".join(lines) + "\n"


class RandomEdits(Diff):
    def save(self, name: str, game: Game, rng: random.Random) -> None:
        form = rng.choice(["json", "csv"])
        shutil.rmtree(self.folder / name, ignore_errors=True)
        self.write(f"{name}/game.rules", RULES % {**game, "format": form})
        for table in "heroes", "loot":
            fields = [field for field in game[table][0] if field != "self"]
            rng.shuffle(fields)
            rows = [{field: row[field]["name"] if isinstance(row[field], dict) else row[field] for field in fields}
                    for row in game[table]]
            text = io.StringIO()
            writer = csv.DictWriter(text, fields, delimiter=rng.choice(",\t"))
            writer.writeheader()
            writer.writerows(rows)
            self.write(f"{name}/{table}.{form}", rows if form == "json" else text.getvalue().encode(rng.choice(["utf-8", "utf-16"])))

    def test_the_diff_reports_just_the_edits_and_every_break(self) -> None:
        kinds, breaks = set(), 0
        for seed in range(int(os.environ.get("SEEDS", 16))):
            with self.subTest(seed=seed):
                editor = Editor(seed)
                old, new = editor.run()
                self.save("old", old, editor.rng)
                self.save("new", new, editor.rng)
                changes = self.changes("old", "new")
                rows = [change for change in changes if change["kind"] in ROW_KINDS]
                self.assertCountEqual(parts(rows, "kind", "table", "row", "field", "old", "new"), expected_changes(old, new))
                if old["more"] == new["more"]:
                    self.assertEqual({change["row"] for change in changes if change["kind"] == "result"},
                                     {change["row"] for change in rows if change.get("field") in ("luck", "damage")})
                kinds |= {change["kind"] for change in changes}
                for name in "old", "new":
                    self.rulec("build", name, "-o", f"{name}-out")
                program = self.write("all.c", whole_program((self.folder / "old-out/game.h").read_text()))
                broken = self.run_program("cc", "-Werror", "-fsyntax-only", "-I", "new-out", program, status=None).returncode
                moved = any(change["kind"] in ("id-moved", "removed") for change in rows)
                self.assertEqual(any(change["breaking"] for change in changes), bool(broken) or moved)
                breaks += broken
        self.assertLessEqual(ROW_KINDS | {"result", "fingerprint", "signature"}, kinds)
        self.assertGreater(breaks, 3)


class Text(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.text = ""
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        self.tags.add(tag)

    def handle_data(self, data: str) -> None:
        self.text += data


class Formats(Diff):
    HOSTILE = ["<script>x</script>", "`` @team #1 [a](b) **b**", "`", "a\n# b\u001b[2J", " | "]

    def test_users_text_stays_text(self) -> None:
        self.versions('table t from "t.json" { key name: text unnamed, text: text, die: dice }\nfn f(r: t) = roll(r.die)',
                      [{"name": text, "text": "a", "die": "1d4"} for text in self.HOSTILE],
                      [{"name": text, "text": text, "die": "2d4"} for text in self.HOSTILE])
        self.assertEqual([change["new"] for change in self.changes("old", "new") if change["kind"] == "changed"][::2], self.HOSTILE)
        self.assertNotIn("\x1b", self.rulec("diff", "old", "new").stdout)
        page = Text(self.rulec("diff", "old", "new", "--format", "html").stdout)
        self.assertIn("f(<script>x</script>)", page.text)
        self.assertEqual(page.tags & {"script", "rect"}, {"rect"})
        markdown = self.rulec("diff", "old", "new", "--format", "markdown").stdout
        self.assertIn("@team", markdown)
        self.assertNotRegex(re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", markdown), r"script|@|`|\[a\]|\n# ")

    def test_markdown_fits_a_comment_and_keeps_every_section(self) -> None:
        self.versions('table t from "t.json" { key n: int, text: text }\ntable u from "t.json" { key n: int, text: text }',
                      *([{"n": n, "text": f"{word} {n}"} for n in range(3000)] for word in ("old", "new")))
        markdown = self.rulec("diff", "old", "new", "--format", "markdown").stdout
        self.assertIn(len(markdown.encode()), range(55000, 65536))
        cut = [int(count) for count in re.findall(r"(\d+) more lines are left out", markdown)]
        self.assertEqual((len(cut), sum(cut) + markdown.count("- <b>")), (2, 12000))

    def test_work_is_bounded_and_the_rest_is_named(self) -> None:
        rules = 'const k = %d\ntable t from "t.json" { key n: int }\nfn f(r: t) = r.n * k'
        self.versions(rules % 1, *[[{"n": n} for n in range(1, 2101)]] * 2)
        self.write("new/game.rules", rules % 2)
        report = json.loads(self.rulec("diff", "old", "new", "--format", "json").stdout)
        self.assertEqual(sum(change["kind"] == "result" for change in report["changes"]), 2000)
        self.assertEqual(report["left_out"], ["f was not tried for 100 more rows, to bound the work"])


class Large(Diff):
    def test_a_table_that_is_packed(self) -> None:
        text = "id,name,n\n" + "".join(f"{n},thing {n:040},{n % 9}\n" for n in range(50000))
        for name in "old", "new":
            self.write(f"{name}/game.rules", 'table t from "t.csv" { key id: int, name: text, n: int }')
            self.write(f"{name}/t.csv", text)
            text = text.replace("\n7,thing", "\n7,thong").replace("049999,4", "049999,5")
        self.assertEqual(parts(self.changes("old", "new"), "row", "field"), [("7", "name"), ("49999", "n")])


@unittest.skipUnless(shutil.which("git"), "git is absent")
class Git(Diff):
    def git(self, *args: str, cwd: str = "repo") -> str:
        return self.run_program("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *args, cwd=cwd).stdout

    def commit(self) -> None:
        self.git("add", ".")
        self.git("commit", "-qm", "edit")

    def setUp(self) -> None:
        super().setUp()
        self.write("repo/readme", "before the game")
        self.git("init", "-q")
        self.commit()
        self.write("repo/jeu é/game.rules", 'table t from "../rows/*.json" { key name: text, n: int }')
        self.write("repo/rows/a.json", {"name": "a", "n": 1})
        self.write("repo/elsewhere.json", {"name": "b", "n": 1})
        (self.folder / "repo/rows/b.json").symlink_to("../elsewhere.json")
        self.commit()
        self.write("repo/elsewhere.json", {"name": "b", "n": 2})
        self.write("repo/rows/c.json", {"name": "c", "n": 3})

    def test_it_reads_a_revision_from_anywhere_and_writes_nothing(self) -> None:
        def files() -> dict[str, bytes]:
            return {str(path): path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

        before = files()
        for cwd, *path in ("repo/jeu é",), ("repo/rows", "../jeu é/game.rules"), (".", "repo/jeu é"):
            self.assertEqual(parts(self.changes("--base", "HEAD", *path, cwd=cwd), "kind", "row", "new"),
                             [("added", "c", None), ("changed", "b", "2")])
        self.assertEqual(files(), before)
        self.assertEqual(parts(self.changes("--base", "HEAD~1", "repo/jeu é"), "kind", "table"), [("declared", "t")])

    def test_a_worktree_and_a_shallow_clone(self) -> None:
        self.commit()
        self.git("worktree", "add", "-q", "../other")
        self.assertEqual(len(self.changes("--base", "HEAD~1", cwd="other/jeu é")), 2)
        self.git("clone", "-q", "--depth=1", (self.folder / "repo").as_uri(), "shallow", cwd=".")
        self.assertIn("git fetch --unshallow", self.rulec("diff", "--base", "HEAD~1", "shallow/jeu é", status=2).stderr)
        self.assertIn("knows no revision", self.rulec("diff", "--base=--all", "repo/jeu é", status=2).stderr)

    def test_a_submodule_at_its_own_revision(self) -> None:
        self.write("repo/more/d.json", {"name": "d", "n": 1})
        for args in ["init", "-q"], ["add", "."], ["commit", "-qm", "first"]:
            self.git(*args, cwd="repo/more")
        self.write("repo/jeu é/game.rules", 'table t from "../more/*.json" { key name: text, n: int }')
        self.commit()
        self.write("repo/more/d.json", {"name": "d", "n": 2})
        self.git("commit", "-qam", "second", cwd="repo/more")
        self.assertEqual(parts(self.changes("--base", "HEAD", "repo/jeu é"), "old", "new"), [("1", "2")])

    def test_a_pointer_of_git_lfs_goes_through_its_filter(self) -> None:
        self.write("repo/rows/a.json", "version https://git-lfs.example\n")
        self.commit()
        self.write("repo/.git/info/attributes", "a.json filter=lfs\n")
        self.write("stored.json", {"name": "a", "n": 7})
        self.git("config", "filter.lfs.smudge", f"cat '{self.folder}/stored.json'")
        self.write("repo/rows/a.json", {"name": "a", "n": 8})
        self.assertEqual(parts(self.changes("--base", "HEAD", "repo/jeu é"), "old", "new"), [("7", "8")])

    def test_the_recipe_for_workbooks(self) -> None:
        self.write("repo/.gitattributes", "*.xlsx diff=workbook\n")
        self.write("repo/a.xlsx", (ROOT / "tests/workbooks/armoury.xlsx").read_bytes())
        self.git("config", "diff.workbook.textconv", "rulec diff --as-text")
        self.commit()
        self.write("repo/a.xlsx", (ROOT / "tests/workbooks/mistakes.xlsx").read_bytes())
        self.assertRegex(self.git("diff"), r"\n- +\| Club \| blunt \| 1.234")


class RealSets(Diff):
    def check(self, preset: str, name: str, edit: tuple[str, str], expected: list[tuple[Any, ...]]) -> None:
        self.copy(SHARED / "real" / preset, "old")
        self.rulec("init", "--preset", preset, "old")
        shutil.copytree(self.folder / "old", self.folder / "new")
        for path in (self.folder / "new").rglob("*.json"):
            text = json.dumps(json.loads(path.read_bytes()), sort_keys=True, separators=(",", ":"))
            path.write_bytes(b"\xef\xbb\xbf" + text.encode() + b"\r\n")
        self.assertEqual(self.changes("old", "new"), [])
        self.write(f"new/{name}", (self.folder / "new" / name).read_bytes().replace(*map(str.encode, edit), 1))
        self.assertEqual(parts(self.changes("old", "new"), "kind", "row", "field", "fn"), expected)

    @needs_shared("real/wfrp")
    def test_wfrp(self) -> None:
        self.check("wfrp", "etats.json", ('"page":167', '"page":168'), [("changed", "Assourdi", "page", None)])

    @needs_shared("real/psdk")
    def test_psdk(self) -> None:
        self.check("psdk", "moves/ember.json", ('"power":40', '"power":80'), [("changed", "ember", "power", None)])

    @needs_shared("real/dnd5e")
    def test_dnd5e(self) -> None:
        self.check("dnd5e", "5e-SRD-Equipment.json", ('"damage_dice":"1d4"', '"damage_dice":"2d4"'),
                   [("changed", "club", "damage.damage_dice", None)])

    @needs_shared("real/devilutionx")
    def test_an_expansion(self) -> None:
        self.copy(SHARED / "real/devilutionx")
        self.write("base/game.rules", (ROOT / "tests/games/devilutionx.rules").read_bytes())
        changes = self.changes("base", "base", "--overlay", "hellfire")
        self.assertEqual(parts(changes, "kind", "table").count(("added", "monsters")), 138 - 112)
        self.assertEqual([change for change in changes if change["kind"] == "changed" and change.get("old") == change.get("new")], [])
