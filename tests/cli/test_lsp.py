"""`rulec lsp`, as an editor sees it."""

import random
import shutil
import time
import unittest
from pathlib import Path
from typing import Any

from lsp_client import Editor
from support import ROOT, RULEC, Case, environment

RULES = '''const top = 250
enum kind { physical, "two words" }

# What a fighter can do.
table moves from "moves.json" {
  key name: text
  # How hard it *hits*.
  power: int 0..top
  kind: kind default physical
  damage: dice optional
  bonus: formula(level: 1..10) optional
  combo: ref moves optional
  desc: text optional
  check unknown-move: for move in mentions(desc, /See /, moves): move in moves
}

table heroes from "heroes.csv" {
  key name: text
  opener: ref moves
  moves: list of ref moves split ";"
}

# One blow.
fn hit(move: moves, armour: 0..50) = max(1, move.power / 10 + roll(4d6kh3) - armour)
expect moves["slash"].power < top
'''
MOVES = '''[
  {"name": "slash", "power": 70, "damage": "2d6+1", "bonus": "level * 3"},
  {"name": "𝄞 Épée", "power": 40, "combo": "slash", "kind": "two words", "desc": "See slash, or a slash."},
  {"name": "a, b", "power": 1}
]
'''
HEROES = "\ufeffname,opener,moves\r\nAnn,slash,𝄞 Épée;slash\r\nBob,𝄞 Épée,\r\n"


class Served(Case):
    def setUp(self) -> None:
        super().setUp()
        self.folder /= "my game é"
        for name, text in ("game.rules", RULES), ("moves.json", MOVES), ("heroes.csv", HEROES):
            self.write(name, text)

    def start(self, *flags: str, env: dict[str, str] | None = None, **params: Any) -> Editor:
        editor = Editor([RULEC, "lsp", *flags], self.folder, environment(**env or {}), **params)
        self.addCleanup(lambda: self.assertEqual(editor.quit(), 0))
        return editor


class Findings(Served):
    def test_an_unsaved_edit_is_judged_in_every_file_that_it_affects(self) -> None:
        for units in "utf-16", "utf-8", "utf-32":
            editor = self.start(units=units)
            self.assertEqual(editor.offered["positionEncoding"], units)
            editor.open("moves.json")
            editor.replace("moves.json", "40", "400")
            editor.replace("moves.json", '"slash"', '"cut"')
            self.assertEqual(editor.findings("moves.json"), [("out-of-range", "400"), ("unknown-ref", "slash"), ("unknown-move", "slash")])
            self.assertEqual(editor.findings("heroes.csv"), [("unknown-ref", "slash")] * 2)
            self.assertEqual(len(editor.findings("game.rules")), 1)
            editor.close("moves.json")
            editor.wait(lambda _: not any(editor.diagnostics.values()))

    def test_an_edit_of_the_rules_is_judged_in_the_tables(self) -> None:
        editor = self.start()
        editor.open("game.rules")
        editor.replace("game.rules", "250", "69")
        self.assertEqual(editor.findings("moves.json"), [("out-of-range", "70")])
        editor.replace("game.rules", "move.power", "move.pwoer")
        self.assertEqual(editor.findings("game.rules"), [("unknown-name", "pwoer")])

    def test_the_language_is_the_flags_then_the_environments_then_the_editors_then_the_rules(self) -> None:
        self.write("game.rules", RULES + 'language "fr"\n')
        for flags, env, locale, is_french in [([], {}, None, True), ([], {}, "de", True), ([], {}, "en-US", False),
                                              ([], {"RULEC_LANG": "fr"}, "en", True), (["--lang=en"], {"RULEC_LANG": "fr"}, "fr", False)]:
            editor = self.start(*flags, env=env, locale=locale)
            editor.open("heroes.csv", HEROES.replace("Ann,slash", "Ann,stab"))
            self.assertEqual("«" in editor.diagnostics[editor.uri("heroes.csv")][0]["message"], is_french, (flags, env, locale))

    def test_a_second_place_is_related_information(self) -> None:
        editor = self.start()
        editor.open("heroes.csv")
        editor.replace("heroes.csv", "Bob", "Ann")
        [note] = editor.diagnostics[editor.uri("heroes.csv")][0]["relatedInformation"]
        self.assertEqual((note["message"], note["location"]["range"]["start"]), ("first here", {"line": 1, "character": 0}))

    def test_a_new_game_is_noticed_while_no_other_changes(self) -> None:
        editor = self.start()
        editor.open("game.rules")
        self.write("new/other.rules", "fn f() = nothing\n")
        editor.wait(lambda _: editor.diagnostics.get(editor.uri("new/other.rules")))
        self.assertEqual(editor.findings("new/other.rules"), [("unknown-name", "nothing")])

    def test_it_follows_the_disk_and_outlives_the_folder(self) -> None:
        editor = self.start()
        editor.open("game.rules")
        self.write("draft", HEROES.replace("Ann,slash", "Ann,stab")).rename(self.folder / "heroes.csv")
        editor.wait(lambda _: editor.findings("heroes.csv") == [("unknown-ref", "stab")])
        editor.close("game.rules")
        shutil.rmtree(self.folder)
        editor.wait(lambda _: not any(editor.diagnostics.values()))
        self.write("new/other.rules", "fn f() = nothing\n")
        editor.wait(lambda _: editor.diagnostics.get(editor.uri("new/other.rules")))

    def test_a_file_that_is_not_yet_saved_joins_its_table(self) -> None:
        self.write("game.rules", 'table moves from "moves/*.json" { key name: text }\n')
        self.write("moves/a.json", {"name": "a"})
        editor = self.start()
        editor.open("moves/b.json", '{"name": "a"}')
        self.assertEqual(editor.findings("moves/b.json"), [("duplicate-key", "a")])

    def test_a_file_finds_its_game_without_a_workspace(self) -> None:
        editor = self.start(rootUri=None)
        editor.open("heroes.csv", HEROES.replace("Ann,slash", "Ann,stab"))
        self.assertEqual(editor.findings("heroes.csv"), [("unknown-ref", "stab")])


class Features(Served):
    def completed(self, editor: Editor, name: str, old: str, typed: str, label: str) -> str:
        """Types in place of `old`, takes an offer, and returns the line as it then is."""
        before = editor.text(name)
        editor.replace(name, old, typed.replace("|", ""))
        offers = {item["label"]: item for item in editor.at("completion", name, typed)["items"]}
        self.assertIn(label, offers)
        after = editor.edited(name, [offers[label]["textEdit"], *offers[label].get("additionalTextEdits", [])])
        editor.replace(name, editor.text(name), before)
        return after.splitlines()[before[:before.index(old)].count("\n")].strip()

    def test_completion(self) -> None:
        editor = self.start()
        for name in "game.rules", "moves.json", "heroes.csv":
            editor.open(name)
        for name, old, typed, label, line in [
            ("moves.json", ": 1}", ': 1, "combo": "sl|"}', "slash", '{"name": "a, b", "power": 1, "combo": "slash"}'),
            ("moves.json", ": 1}", ': 1, "combo": |}', "slash", '{"name": "a, b", "power": 1, "combo": "slash"}'),
            ("moves.json", ": 1}", ': 1, "kind": "t|', "two words", '{"name": "a, b", "power": 1, "kind": "two words'),
            ("moves.json", ": 1}", ': 1, "da|"}', "damage", '{"name": "a, b", "power": 1, "damage"}'),
            ("heroes.csv", "Bob,𝄞 Épée,", "Bob,|,", "a, b", 'Bob,"a, b",'),
            ("heroes.csv", "Bob,𝄞 Épée,", "Bob,slash,slash;|", "a, b", 'Bob,slash,"slash;a, b"'),
            ("heroes.csv", "Bob,𝄞 Épée,", "Bob,slash,É|p;slash", "𝄞 Épée", "Bob,slash,𝄞 Épée;slash"),
            ("heroes.csv", "Bob,𝄞 Épée,", 'Bob,"s|,slash', "slash", 'Bob,"slash",slash'),
            ("heroes.csv", "opener", "op|", "opener", "name,opener,moves"),
            ("game.rules", '["slash"].power < top', '["|', "slash", 'expect moves["slash'),
            ("game.rules", "opener: ref moves", "opener: ref |", "heroes", "opener: ref heroes"),
            ("game.rules", '["slash"].power < top', '["slash"].combo.|', "kind", 'expect moves["slash"].combo.kind'),
            ("game.rules", '["slash"]', '["s|"]', "a, b", 'expect moves["a, b"].power < top'),
            ("game.rules", ".power < top", ".kind == kind.|", "physical", 'expect moves["slash"].kind == kind.physical'),
            ("game.rules", "max(1, move.power / 10 + roll(4d6kh3) - armour)", "move.p|", "power", "fn hit(move: moves, armour: 0..50) = move.power"),
        ]:
            with self.subTest(typed):
                self.assertEqual(self.completed(editor, name, old, typed, label), line)

    def test_completion_and_names_in_yaml_and_xml(self) -> None:
        self.write("more.rules", '''type fields = { key id: text, needs: list of ref tools optional, sounds: list of { event: enum { hit } } optional }
table others from "all.yaml" under "others" { n: int }
table tools from "all.yaml" under "tools" { include fields }
table beasts from "all.xml" under "all.beast" { include fields }
''')
        self.write("all.yaml", "others: []\ntools:\n  - id: axe\n    needs:\n      - axe\n      - 'axe' # end\n")
        self.write("all.xml", '<all>\n<beast id="a">\n<needs>axe</needs>\n<sounds event="hit"/>\n</beast></all>\n')
        editor = self.start()
        editor.open("all.yaml")
        editor.open("all.xml")
        for name, old, typed, label, line in [
            ("all.yaml", "- 'axe' #", "- a|z #", "axe", "- axe # end"), ("all.yaml", "- 'axe' # end", "- |\n#", "axe", "- axe"),
            ("all.yaml", "  - 'axe' # end", "sou|", "sounds", "sounds"), ("all.yaml", "  - 'axe' # end", "sounds:\n      - ev|", "event", "sounds:"),
            ("all.xml", ">axe<", ">a|<", "axe", "<needs>axe</needs>"), ("all.xml", '"hit"', '"|"', "hit", '<sounds event="hit"/>'),
            ("all.xml", ">axe</needs>", ">a|\n", "axe", "<needs>axe"), ("all.xml", "<needs>axe</needs>", "<ne|\n", "needs", "<needs"),
            ("all.xml", 'event="hit"', "ev| ", "event", "<sounds event />"),
        ]:
            with self.subTest(typed):
                self.assertEqual(self.completed(editor, name, old, typed, label), line)
        self.assertIn("sounds: list", editor.at("hover", "all.xml", "<sou|nds")["contents"]["value"])
        self.assertEqual(editor.outcome(editor.at("rename", "all.xml", "<ne|eds", newName="wants")),
                         {name: editor.text(name).replace("needs", "wants") for name in ("more.rules", "all.yaml", "all.xml")})

    def places(self, editor: Editor, locations: list[Any]) -> list[tuple[str, int, str]]:
        names = [editor.name_of(location["uri"]) for location in locations]
        return [(name, each["range"]["start"]["line"] + 1, editor.marked(name, each["range"])) for name, each in zip(names, locations)]

    def test_definitions_and_references(self) -> None:
        editor = self.start()
        for name, place, found in [
            ("heroes.csv", "Ann,slash,𝄞 É|pée", ("moves.json", 3, "𝄞 Épée")), ("heroes.csv", "op|ener", ("game.rules", 19, "opener")),
            ("moves.json", "See sl|ash", ("moves.json", 2, "slash")), ("moves.json", "two w|ords", ("game.rules", 2, "two words")),
            ("moves.json", '"pow|er"', ("game.rules", 8, "power")), ("game.rules", "move.po|wer", ("game.rules", 8, "power")),
            ("game.rules", "0..t|op", ("game.rules", 1, "top")), ("game.rules", "opener: ref m|oves", ("game.rules", 5, "moves")),
            ("game.rules", "- arm|our", ("game.rules", 24, "armour")), ("game.rules", '["sl|ash"]', ("moves.json", 2, "slash")),
        ]:
            with self.subTest(place):
                self.assertEqual(self.places(editor, editor.at("definition", name, place)), [found])
        uses = editor.at("references", "moves.json", '"sl|ash"', context={"includeDeclaration": False})
        self.assertEqual([place[:2] for place in self.places(editor, uses)],
                         [("game.rules", 25), ("heroes.csv", 2), ("heroes.csv", 2), ("moves.json", 3), ("moves.json", 3)])

    def test_hover(self) -> None:
        editor = self.start()
        for name, place, words in [
            ("game.rules", "move.po|wer", ["power: int 0..250", r"How hard it \*hits\*."]),
            ("heroes.csv", "Ann,sl|ash", ["slash, in moves", "power: 70"]),
            ("moves.json", "2d|6+1", ["Range 3..13, mean 8\n"]), ("game.rules", "4d|6kh3", ["Range 3..18, mean 12.24"]),
            ("game.rules", "fn h|it", ["Proved range: 1..25", "One blow."]), ("moves.json", "level *| 3", ["Proved range: 3..30"]),
        ]:
            for word in words:
                self.assertIn(word, editor.at("hover", name, place)["contents"]["value"])

    def test_quick_fixes(self) -> None:
        editor = self.start()
        editor.open("moves.json")
        for old, typed, title in [('"combo": "slash"', '"combo": "Sl|ash"', 'Write "slash"'), ("See slash", "See sl|sh", 'Write "slash"'),
                                  (": 1}", ": 1|,}", 'Remove ","'), ('"power": 1', '"po|wre": 1', 'Write "power"')]:
            editor.replace("moves.json", old, typed.replace("|", ""))
            [action] = editor.at("codeAction", "moves.json", typed, context={"diagnostics": []})
            self.assertEqual((action["title"], editor.outcome(action["edit"])), (title, {"moves.json": MOVES}))
            editor.replace("moves.json", editor.text("moves.json"), MOVES)
        editor.replace("moves.json", MOVES, MOVES.replace("70", '"70"').replace("40", '"40"'))
        [action] = editor.at("codeAction", "moves.json", "|[", context={"only": ["source.fixAll"]})
        self.assertEqual(editor.outcome(action["edit"]), {"moves.json": MOVES})

    def test_rename(self) -> None:
        editor = self.start()
        editor.open("heroes.csv", HEROES[1:] + "Cy,slash,\r\n")
        self.assertEqual(editor.at("prepareRename", "heroes.csv", "Cy,sl|ash")["placeholder"], "slash")
        self.assertEqual(editor.outcome(editor.at("rename", "heroes.csv", "Cy,sl|ash", newName="cut")), {
            "game.rules": RULES.replace("slash", "cut"), "moves.json": MOVES.replace("slash", "cut", 3),
            "heroes.csv": editor.text("heroes.csv").replace("slash", "cut")})
        self.assertRegex(editor.shown[0], r'"slash" is left in 1 place.*moves.json:3:\d+$')
        self.assertEqual(editor.outcome(editor.at("rename", "game.rules", "move.po|wer", newName="might")),
                         {"game.rules": RULES.replace("power", "might"), "moves.json": MOVES.replace("power", "might")})
        self.assertEqual(editor.outcome(editor.at("rename", "game.rules", "const t|op", newName="most")),
                         {"game.rules": RULES.replace("top", "most")})
        self.assertIn("already has the key", editor.at("rename", "heroes.csv", "Cy,sl|ash", newName="a, b")["error"]["message"])
        self.assertIn("would cause faults", editor.at("rename", "game.rules", "const t|op", newName="hit")["error"]["message"])

    def test_loose_headers_elements_and_members_of_two_words(self) -> None:
        self.write("more.rules", 'table bugs from "bugs.csv" { max_hp: int, home: enum { meadow } optional }\n'
                                 'table ills from "ills.xml" under "all.ill" { harm: int }\n')
        self.write("bugs.csv", "Max HP (pts),Home\n1,meadow\n2,\n")
        self.write("ills.xml", "<all><ill><harm>2</harm></ill></all>")
        editor = self.start()
        self.assertEqual([item["label"] for item in editor.at("completion", "bugs.csv", "2,|")["items"]], ["meadow"])
        for name, place, new, old, in_rules in [("bugs.csv", "Max| HP", "life", "Max HP", ("max_hp", "life")),
                                                ("ills.xml", "<ha|rm", "hurt", "harm", ("harm", "hurt")),
                                                ("bugs.csv", "mea|dow", "wet land", "meadow", ("meadow", '"wet land"'))]:
            self.assertEqual(editor.outcome(editor.at("rename", name, place, newName=new)),
                             {name: editor.text(name).replace(old, new), "more.rules": editor.text("more.rules").replace(*in_rules)})

    def test_outline_and_search(self) -> None:
        editor = self.start()
        rules, rows = (editor.ask("textDocument/documentSymbol", textDocument={"uri": editor.uri(name)}) for name in ("game.rules", "heroes.csv"))
        self.assertEqual([entry["name"] for entry in rules], ["top", "kind", "moves", "heroes", "hit"])
        self.assertEqual([entry["name"] for entry in rules[3]["children"]], ["name", "opener", "moves"])
        self.assertEqual([editor.marked("heroes.csv", entry["selectionRange"]) for entry in rows], ["Ann", "Bob"])
        self.assertEqual([(entry["name"], entry["containerName"]) for entry in editor.ask("workspace/symbol", query="epee")], [("𝄞 Épée", "moves")])


class Endurance(Served):
    def test_bad_messages_are_answered_or_passed_over(self) -> None:
        editor = self.start()
        editor.open("moves.json")
        editor.write(b"noise\r\n\r\nContent-Length: -1\r\n\r\nContent-Length: 99999999999999999999\r\n\r\n")
        for body, code in [(b"{", -32700), (b"[]", -32600), (b"", -32700), (b"[" * 5000, -32700), (b'{"id":[],"method":7}', -32600)]:
            editor.send(body)
            self.assertEqual(editor.wait(lambda message: "error" in message)["error"]["code"], code)
        for method in "didOpen", "didChange", "didClose":
            editor.tell(f"textDocument/{method}", textDocument=7, contentChanges="x")
        self.assertEqual([editor.ask(method)["error"]["code"] for method in ("nothing", "textDocument/hover", "initialize")], [-32601, -32602, -32600])
        far = {"line": 10**30, "character": 10**9}
        for uri in editor.uri("moves.json"), editor.uri("absent.json"), "untitled:1":
            self.assertIsNone(editor.ask("textDocument/hover", textDocument={"uri": uri}, position=far))
        editor.replace("moves.json", "a, b", "\0\ud800")
        editor.replace("moves.json", "\0\ud800", "a, b")
        editor.replace("moves.json", ": 1}", ": -1}")
        self.assertEqual(editor.findings("moves.json"), [("out-of-range", "-1")])

    @unittest.skipUnless(Path("/proc/self/stat").exists(), "the system does not show whether a program runs")
    def test_an_idle_server_sleeps(self) -> None:
        editor = self.start()
        editor.open("moves.json")
        self.assertEqual(editor.findings("moves.json"), [])
        states = []
        while len(states) < 2000 and states[-10:] != ["S"] * 10:
            states.append(Path(f"/proc/{editor.process.pid}/stat").read_text().split()[2])
            time.sleep(0.002)
        self.assertEqual(states[-10:], ["S"] * 10)

    def test_exit_without_shutdown_is_a_failure(self) -> None:
        editor = Editor([RULEC, "lsp"], self.folder, environment())
        editor.tell("exit")
        editor.process.wait()
        self.assertEqual(editor.quit(), 1)

    def test_every_request_on_half_typed_files(self) -> None:
        chance = random.Random(16)
        self.copy(ROOT / "data/zombi", "zombi")
        editor = self.start()
        for name in "game.rules", "moves.json", "heroes.csv", "zombi/zombi.rules":
            editor.open(name)
            whole = editor.text(name)
            for _ in range(25):
                start = chance.randrange(len(whole))
                end = chance.choice([len(whole), min(len(whole), start + chance.randrange(9))])
                editor.splice(name, 0, len(editor.text(name)), whole[:start] + chance.choice(["", "", *'".,{[(']) + whole[end:])
                position = editor.position(name, chance.choice([start, start + 1, chance.randrange(start + 1)]))
                for method in "completion", "hover", "definition", "references", "codeAction", "documentSymbol", "rename":
                    reply = editor.ask(f"textDocument/{method}", textDocument={"uri": editor.uri(name)}, position=position,
                                       range={"start": position, "end": position}, newName="x")
                    if isinstance(reply, dict) and "error" in reply:
                        self.assertEqual((method, reply["error"]["code"]), ("rename", -32803))
            editor.replace(name, editor.text(name), whole)
        self.assertFalse(any(editor.diagnostics.values()))
