"""Each report format, read as its consumer reads it."""

import html.parser
import json
import os
import pty
import re
import subprocess
import unicodedata
import xml.etree.ElementTree as ElementTree
import zipfile

from support import RULEC, Case, environment

FORMATS = ["human", "json", "short", "github", "sarif", "gitlab", "junit", "html"]
RULES = 'table moves from "moves.json" { key name: text, power: int 0..250 default 0, combo: ref moves optional, ... }\n'
HOSTILE = '<script>x</script>]]>&amp;%0A\n::notice::a\x1b[31m\x9b\u202e\uffff"'
SPELT_OUT = '<script>x</script>]]>&amp;%0A\\n::notice::a\\u001B[31m\\u009B\\u202E\uffff"'


def cells(text):
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class Reports(Case):
    def setUp(self):
        super().setUp()
        self.write("game.rules", RULES)

    def report(self, name, *args, status=1, **options):
        return self.rulec("check", "--format", name, *args, status=status, **options).stdout


class Page(html.parser.HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, [name for name, _ in attrs]))

    def handle_data(self, data):
        self.text += data


class TextStaysText(Reports):
    """The same value is a row's key, the text at fault, part of a message, of its help and of a note."""

    def setUp(self):
        super().setUp()
        self.plant(HOSTILE)

    def plant(self, value):
        self.write("game.rules", 'on control-character ignore\ntable moves from "*.json" {\n  key name: text\n'
                   '  check echo at name: false else "{name}" help "{name}" note name "{name}"\n}\n')
        self.write("moves.json", json.dumps([{"name": value}], ensure_ascii=False))

    def test_nothing_steers_a_terminal_or_starts_a_command(self):
        for name in FORMATS:
            with self.subTest(name):
                report = self.report(name)
                self.assertIn("::notice::a", report)
                self.assertNotRegex(report, "[\x1b\x9b\u202e]|(?m:^\\s*::notice)")

    def test_json(self):
        [finding] = json.loads(self.report("json"))["findings"]
        self.assertEqual([finding["message"], finding["row"], finding["help"], finding["notes"][0]["message"]], [HOSTILE] * 4)

    def test_short(self):
        self.assertEqual(self.report("short"), f"moves.json:1:12: error: {SPELT_OUT} ({SPELT_OUT}) [echo]\n")

    def test_github(self):
        command, _summary = self.report("github").splitlines()
        message = command.split("::", 2)[2].replace("%0A", "\n").replace("%25", "%")
        self.assertEqual(message.split("\n"), [f"moves.json:1:12: {SPELT_OUT}", f"help: {SPELT_OUT}",
                                               f"note: {SPELT_OUT}: moves.json:1:12"])

    def test_sarif_and_gitlab(self):
        [result] = json.loads(self.report("sarif"))["runs"][0]["results"]
        self.assertEqual(result["message"]["text"].split("\n")[0], SPELT_OUT)
        [issue] = json.loads(self.report("gitlab"))
        self.assertTrue(issue["description"].startswith(SPELT_OUT + "; help: "))

    def test_sarif_makes_no_link_or_placeholder(self):
        self.plant("[a](b) {0}")
        [result] = json.loads(self.report("sarif"))["runs"][0]["results"]
        self.assertEqual(result["message"]["text"].split("\n")[0], r"\[a\](b) {{0}}")

    def test_junit(self):
        [failure] = ElementTree.fromstring(self.report("junit")).iter("failure")
        self.assertEqual(list(failure), [])
        self.assertEqual(failure.text.split("\n")[0], SPELT_OUT.replace("\uffff", "\\uFFFF"))

    def test_html(self):
        hostile = Page(self.report("html"))
        self.assertIn(SPELT_OUT, hostile.text)
        self.plant("plain")
        self.assertEqual(hostile.tags, Page(self.report("html")).tags)

    def test_a_file_name(self):
        os.rename(self.folder / "moves.json", os.fsencode(self.folder) + b"/a,b: c%\n\x1b\xff<i>.json")
        self.assertIn("file=a%2Cb%3A c%25\\n\\u001B\\xFF<i>.json,line=1,", self.report("github"))
        self.assertIn('"a%2Cb%3A%20c%25%0A%1B%FF%3Ci%3E.json"', self.report("sarif"))
        self.assertEqual(self.findings()[0]["file"], "a,b: c%\n\x1b\ufffd<i>.json")
        self.assertEqual(ElementTree.fromstring(self.report("junit"))[0].get("name"), "a,b: c%\n\\u001B\\xFF<i>.json")
        self.assertNotIn(("i", []), Page(self.report("html")).tags)


class Consumers(Reports):
    ROWS = [{"name": "slash", "power": 999}, {"name": "growl", "combo": "slsh"}]

    def test_paths_start_at_the_repository(self):
        self.write("data/game.rules", RULES)
        self.write("data/moves.json", self.ROWS)
        root = {"GITHUB_WORKSPACE": str(self.folder), "CI_PROJECT_DIR": str(self.folder)}
        for name, expected in [("github", "file=data/moves.json,"), ("sarif", '"data/moves.json"'),
                               ("gitlab", '"path":"data/moves.json"'), ("junit", 'file="data/moves.json"')]:
            with self.subTest(name):
                self.assertIn(expected, self.report(name, cwd="data", env=root))
                self.assertIn(expected, self.report(name, self.folder / "data"))

    def test_fingerprints_differ_and_outlast_an_insertion(self):
        self.write("game.rules", 'table moves from "moves.json" { powers: list of int 0..9 }\n')

        def fingerprints(rows):
            self.write("moves.json", rows)
            return [issue["fingerprint"] for issue in json.loads(self.report("gitlab"))]
        before = fingerprints([{"powers": [10, 10]}, {"powers": [10]}])
        self.assertEqual(len(set(before)), 3)
        self.assertEqual(fingerprints([{"powers": []}, {"powers": [1, 10, 10]}, {"powers": [10]}]), before)

    def test_junit_fails_on_errors_alone(self):
        self.write("moves.json", self.ROWS)
        suites = ElementTree.fromstring(self.report("junit", "--severity", "unknown-ref=warning"))
        self.assertEqual([suites.get(name) for name in ("tests", "failures", "skipped")], ["2", "1", "1"])
        self.assertEqual([case[0].tag for case in suites.iter("testcase")], ["failure", "skipped"])

    def test_a_clean_run_is_a_whole_document(self):
        self.write("moves.json", [{"name": "slash"}])
        self.assertEqual(json.loads(self.report("json", status=0)), {"version": 1, "findings": []})
        self.assertEqual(json.loads(self.report("gitlab", status=0)), [])
        self.assertEqual(json.loads(self.report("sarif", status=0))["runs"][0]["results"], [])
        self.assertEqual([list(case) for case in ElementTree.fromstring(self.report("junit", status=0)).iter("testcase")], [[]])
        self.assertIn("No findings", Page(self.report("html", status=0)).text)
        self.assertEqual(self.report("short", status=0), "")

    def test_output_holds_what_would_be_printed(self):
        self.write("moves.json", self.ROWS)
        for name in FORMATS:
            with self.subTest(name):
                done = self.rulec("check", "--format", name, "--output", "new/report", status=1)
                self.assertEqual((done.stdout, done.stderr), ("", "2 errors in 1 table (2 rows).\n"))
                self.assertEqual((self.folder / "new/report").read_text("utf-8"), self.report(name))

    def test_a_workbook_names_its_sheet_and_cell(self):
        self.write("game.rules", RULES.replace(".json", ".xlsx"))
        main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        links = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">' \
                f'<Relationship Id="r1" Type="{kinds}/%s" Target="%s"/></Relationships>'
        rows = [{"A": "name", "AB": "combo"}, {"A": "slash", "AB": "Slash"}]
        grid = "".join(f'<row r="{n}">' + "".join(f'<c r="{column}{n}" t="inlineStr"><is><t>{text}</t></is></c>'
                                                  for column, text in row.items()) + "</row>" for n, row in enumerate(rows, 1))
        with zipfile.ZipFile(self.folder / "moves.xlsx", "w") as book:
            book.writestr("_rels/.rels", links % ("officeDocument", "xl/workbook.xml"))
            book.writestr("xl/_rels/workbook.xml.rels", links % ("worksheet", "worksheets/sheet1.xml"))
            book.writestr("xl/workbook.xml", f'<workbook {main} xmlns:r="{kinds}"><sheets>'
                                             '<sheet name="Moves" sheetId="1" r:id="r1"/></sheets></workbook>')
            book.writestr("xl/worksheets/sheet1.xml", f"<worksheet {main}><sheetData>{grid}</sheetData></worksheet>")
        saved = (self.folder / "moves.xlsx").read_bytes()
        [finding] = self.findings("--fix")
        self.assertEqual((finding["sheet"], finding["line"], finding["column"]), ("Moves", 2, 28))
        self.assertEqual((self.folder / "moves.xlsx").read_bytes(), saved)
        for name in set(FORMATS) - {"json"}:
            self.assertIn("cell AB2", self.report(name), name)


class Terminal(Reports):
    def test_the_caret_stands_under_the_fault_at_every_width(self):
        fillers = ["", "x" * 300, "火" * 150, "e\u0301" * 200, "a火e\u0301 " * 7]
        self.write("moves.json", "[\n" + ",\n".join(
            f'\t{{"name": "{n}.{m}", "a": "{before}",\t"combo": "球e\u0301z", "b": "{after}"}}'
            for n, before in enumerate(fillers) for m, after in enumerate(fillers)) + "]")
        for width in (20, 21, 47, 80, 131):
            pairs = re.findall(r"^( *\d+ \|.*)\n( +\| *)(\^+)$", self.report("human", env={"COLUMNS": str(width)}), re.M)
            self.assertEqual(len(pairs), len(fillers) ** 2)
            for line, gap, carets in pairs:
                self.assertLessEqual(cells(line), width, line)
                self.assertEqual((len(gap), len(carets)), (cells(line[:line.index("球e\u0301z")]), 4), line)
                self.assertNotIn("…\u0301", line)

    def test_a_line_that_fits_is_whole(self):
        line = '[{"name": "slash", "power": 999}]'
        self.write("moves.json", line)
        self.assertIn(f"1 | {line}\n", self.report("human", env={"COLUMNS": str(len(line) + 4)}))
        self.assertIn("1 | …", self.report("human", env={"COLUMNS": str(len(line) + 3)}))

    def on_terminal(self, **env):
        ours, theirs = pty.openpty()
        with subprocess.Popen([RULEC, "check"], cwd=self.folder, stdout=theirs, stderr=theirs, env=environment(**env)):
            os.close(theirs)
            shown = b""
            try:
                while chunk := os.read(ours, 4096):
                    shown += chunk
            except OSError:  # how Linux says that the other end is closed
                pass
        os.close(ours)
        return shown.decode().replace("\r\n", "\n")

    def test_colour_is_for_terminals_that_want_it(self):
        self.write("moves.json", [{"name": "slash", "power": 999}])
        plain = self.report("human")
        coloured = self.on_terminal(TERM="xterm")
        self.assertIn("\x1b[1;31merror[out-of-range]", coloured)
        self.assertTrue(re.sub("\x1b\\[[0-9;]*m", "", coloured).endswith(plain))
        self.assertTrue(self.on_terminal(TERM="xterm", NO_COLOR="1").endswith(plain))
        self.assertEqual(self.on_terminal(TERM="dumb"), plain)
