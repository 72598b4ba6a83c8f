"""French, and what keeps the catalogues whole."""

import json
import re
import sys

from support import ROOT, RULEC, SHARED, Case, needs_shared, not_sanitized

sys.path.insert(0, str(ROOT / "tests/messages"))
import catalogue  # noqa: E402

FORMATS = ["human", "json", "short", "github", "sarif", "gitlab", "junit", "html"]
ENGLISH = re.compile(r"\b(the|is|are|must|and|of|has|with|this|did|you|not|there|write|row|rows|help|findings?|errors|"
                     r"warnings|line|column|field|search|shown|rules mean)\b", re.I)


def prose_of(report, kind):
    """Without the markup, keys, code and the data's own text, which are the same in every language."""
    if kind in ("json", "sarif", "gitlab"):
        return "\n".join(re.findall(r'"(?:message|help|text|description)":\s*"((?:[^"\\]|\\.)*)"', report))
    if kind == "github":
        report = re.sub(r"^::.*?::", "", report, flags=re.M)
    if kind in ("html", "junit"):
        report = re.sub(r"<(style|script|pre|h3)>.*?</\1>", "", report, flags=re.S)
        report = re.sub(r"<[^>]*>", lambda tag: " ".join(["", *re.findall(r'(?:words|label|holder|message)="([^"]*)"', tag[0]), ""]), report)
    return re.sub(r"^ *\d* \|.*$|\b[a-z]+(-[a-z]+)+\b", "", report, flags=re.M)


class French(Case):
    def setUp(self):
        super().setUp()
        self.write("game.rules", 'table t from "t.json" { n: int 0..9 }\n')
        self.write("t.json", [{"n": 10}] * 2)

    def last_line(self, *args, **env):
        return self.rulec("check", *args, status=1, env=env).stdout.splitlines()[-1]

    def test_the_flag_then_the_variable_then_the_rules_choose(self):
        english, french = "2 errors in 1 table (2 rows).", "2 erreurs dans 1 table (2 entrées)."
        self.assertEqual(self.last_line(LANG="fr_FR.UTF-8", LC_ALL="fr_FR.UTF-8", LANGUAGE="fr"), english)
        self.assertEqual(self.last_line(RULEC_LANG="fr_CA.UTF-8"), french)
        self.assertEqual(self.last_line("--lang", "en", RULEC_LANG="fr"), english)
        self.write("game.rules", 'language "fr"\ntable t from "t.json" { n: int 0..9 }\n')
        self.assertEqual(self.last_line(), french)
        self.assertEqual(self.last_line(RULEC_LANG="en"), english)

    def test_plurals_and_numbers(self):
        for rows, words in [(0, "0 entrée"), (1, "1 entrée"), (1200, "1\u00a0200 entrées")]:
            self.write("t.json", [{"n": 1}] * rows)
            self.assertEqual(self.rulec("check", "--lang", "fr").stdout, f"Aucune anomalie dans 1 table ({words}).\n")
        self.assertIn("vrai       62,50\u00a0%", self.rulec("eval", "--lang", "fr", "1d8 > 3").stdout)
        for kind in ("csv", "json"):
            self.assertEqual(*(self.rulec("eval", "--lang", code, "--format", kind, "1d8 * 0.5").stdout for code in ("en", "fr")))

    def test_help_and_explain_hold_no_english(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.rulec("--help").stdout, re.M)
        self.assertIn("check", commands)
        for args in [["--help"], ["explain"], *([command, "--help"] for command in commands)]:
            printed = self.rulec(*args, "--lang", "fr").stdout
            self.assertEqual(ENGLISH.findall(re.sub(r"--\S+|\b[a-z]+(-[a-z]+)+\b|`[^`]*`", "", printed)), [], printed)
        self.assertIn("ce qui change `é` en `Ã©`", " ".join(self.rulec("explain", "double-encoding", "--lang", "fr").stdout.split()))

    def test_double_punctuation_has_a_no_break_space(self):
        for entry in catalogue.read(catalogue.FOLDER / "fr.po")[1:]:
            for form in entry.forms if entry.context != "transcript" else []:
                self.assertNotRegex(re.sub(r'`[^`]*`|"[^"]*"', "", form), r" [:;?!»]( |$)|« |\w'\w", entry.context)

    @needs_shared("real/wfrp")
    @not_sanitized
    def test_the_real_wfrp_set(self):
        for name in ("game.rules", "t.json"):
            (self.folder / name).unlink()
        self.copy(SHARED / "real/wfrp")
        self.rulec("init", "--preset", "wfrp", ".")
        for kind in FORMATS:
            prose = prose_of(self.rulec("check", "--lang", "fr", "--format", kind, status=1).stdout, kind)
            self.assertIn("n’existe pas" if kind != "short" else "conversion", prose)
            self.assertEqual([line for line in prose.splitlines() if ENGLISH.search(line)], [], kind)
        self.assert_identities_agree()

    def test_findings_outside_any_row_keep_their_identity(self):
        self.write("game.rules", 'table t from "t.json" { n: int 0..9 }\nexpect 1 > 2\nexpect 1 / len([]) > 2\n'
                                 'check few: len(t) < 1\non out-of-range "{cause}!"\n')
        self.assert_identities_agree()

    def assert_identities_agree(self):
        def identities(code):
            self.rulec("check", "--lang", code, "--baseline", f"{code}.baseline", "--update-baseline", status=None)
            sarif, gitlab = (json.loads(self.rulec("check", "--lang", code, "--format", kind, status=1).stdout)
                             for kind in ("sarif", "gitlab"))
            return ((self.folder / f"{code}.baseline").read_bytes(), [issue["fingerprint"] for issue in gitlab],
                    [result["partialFingerprints"] for result in sarif["runs"][0]["results"]])
        french = identities("fr")
        self.assertGreater(len(french[1]), 4)
        self.assertEqual(french, identities("en"))


class Catalogues(Case):
    def test_the_check_notices_each_kind_of_fault(self):
        entries = catalogue.read(catalogue.FOLDER / "fr.po")
        by_id = {entry.context: entry for entry in entries}
        entries.remove(by_id["did_you_mean"])
        by_id["place_line"].forms = ["ligne {line}, colonne {colonne}"]
        by_id["summary_rows"].forms.pop()
        by_id["page_search"].comments.append("#, fuzzy")
        catalogue.write(self.folder / "fr.po", entries)
        faults = "\n".join(catalogue.faults(self.folder / "fr.po", with_transcripts=False))
        for fault in ["did_you_mean .*: not translated", "place_line .*: its placeholders must be {column} {line}",
                      "summary_rows .*: the wrong number", "page_search .*: not translated"]:
            self.assertRegex(faults, fault)

    @not_sanitized
    def test_a_third_language_is_one_file(self):
        self.write("pl.po", 'msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && "\n'
                            '"(n%100<10 || n%100>=20) ? 1 : 2);\\n"\n\n'
                            '#, fuzzy\nmsgctxt "label_help"\nmsgid "help"\nmsgstr "pomoc"\n\n'
                            'msgctxt "label_note"\nmsgid "note"\nmsgstr ""\n"uwa"\n"ga??)"\n\n'
                            'msgctxt "summary_rows"\nmsgid "{count} row"\nmsgid_plural "{count} rows"\n'
                            'msgstr[0] "{count} wiersz"\nmsgstr[1] "{count} wiersze"\nmsgstr[2] "{count} wierszy"\n')
        self.write("pl.c", self.run_program("sh", catalogue.FOLDER / "compile.sh", "pl.po").stdout)
        self.write("main.c", """#include <stdio.h>
            #include "validators/base/language.h"
            #include "validators/base/messages/report.h"
            int main(void) {
                Arena arena = {0};
                const Language *polish = language_choose((Str[]){STR("de"), STR("pl-PL")}, 2);
                Message said[] = {SAY(summary_rows, 1), SAY(summary_rows, 22), SAY(summary_rows, 12), SAY(label_help), SAY(label_note)};
                for (size_t i = 0; i < COUNT_OF(said); i++)
                    puts(message_words(&arena, polish, &said[i]));
            }""")
        self.run_program("cc", "-std=c11", "-Wall", "-Werror", "-pthread", "-I", ROOT, "main.c", "pl.c", RULEC.parent / "librulec.a",
                         *self.run_program("pkg-config", "--libs", "libutf8proc").stdout.split(), "-o", "main")
        self.assertEqual(self.run_program("./main").stdout.splitlines(), ["1 wiersz", "22 wiersze", "12 wierszy", "help", "uwaga??)"])
