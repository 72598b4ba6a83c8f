"""The readers' limits, and repairs as YAML and XML must spell them."""

import json

from support import Case, not_sanitized


class Limits(Case):
    def messages(self, name, text):
        self.write(name, text)
        self.write("game.rules", f'table t from "{name}" {{ a: text optional, ... }}')
        return [finding["message"] for finding in self.findings()]

    def test_aliases_and_entities(self):
        for copies, refused in (127, False), (129, True):
            yaml = f"b: &b {'x' * 2**20}\nc: [{'*b, ' * copies}]"
            xml = f"<!DOCTYPE r [<!ENTITY b '{'x' * 2**20}'>]><r a='1'><c>{'&b;' * copies}</c></r>"
            self.assertEqual(self.messages("t.yaml", yaml), ["the file's aliases expand to more than the limit of 128 MiB"] * refused)
            if refused:
                self.assertEqual(self.messages("t.xml", xml), ["the file's entities expand to more than the limit of 128 MiB"])

    def test_nested_aliases_and_entities(self):
        yaml = "l0: &l0 x\n" + "".join(f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 10}]\n" for n in range(30))
        entities = "".join(f"<!ENTITY l{n + 1} '{f'&l{n};' * 10}'>" for n in range(30))
        self.assertEqual(self.messages("t.yaml", yaml), ["the file's aliases expand to more than the limit of 128 MiB"])
        self.assertEqual(self.messages("t.xml", f"<!DOCTYPE r [<!ENTITY l0 ''>{entities}]><r a='&l30;'/>"),
                         ["the file's entities expand to more than the limit of 128 MiB"])

    def test_nesting(self):
        for depth, messages in (200, []), (201, ["nested deeper than the limit of 200 levels"]):
            self.assertEqual(self.messages("t.yaml", "b: " + "[" * (depth - 1) + "]" * (depth - 1)), messages)
            self.assertEqual(self.messages("t.xml", "<b>" * depth + "</b>" * depth), messages)

    def test_cells_in_a_row(self):
        self.assertEqual(self.messages("t.csv", "a" + "," * 99_999), [])
        self.assertEqual(self.messages("t.csv", "a" + "," * 100_000), ["a row has more than the limit of 100000 cells"])

    @not_sanitized
    def test_a_list_is_refused_as_it_is_read(self):
        self.assertEqual(self.messages("t.json", "[" + "{}," * 5_000_001 + "oops"), ["this list has too many rows: the limit is 5000000"])


class Repairs(Case):
    def repaired(self, name, text):
        """The file after `--fix`, and after its key Ice has been given a name that needs care."""
        self.write("keys.json", ["Fire", "Ice"])
        self.write("game.rules", f'table keys from "keys.json" {{ key k: text unnamed }}\ntable t from "{name}" {{ to: list of ref keys }}')
        path = self.write(name, text)
        self.rulec("check", "--fix")
        self.rulec("rename", "keys", "Ice", 'R&D: <"1">')
        self.rulec("export", "-o", "out")
        self.assertEqual(json.loads((self.folder / "out/t.json").read_text()), [{"to": ["Fire", 'R&D: <"1">', 'R&D: <"1">']}])
        return path.read_text()

    def test_yaml(self):
        self.assertEqual(self.repaired("t.yml", "# mine\nTo: [fire, Ice, 'ice']\n"),
                         '# mine\nto: [Fire, "R&D: <\\"1\\">", \'R&D: <"1">\']\n')

    def test_xml(self):
        self.assertEqual(self.repaired("t.xml", "<r><to>fire</to><to>Ice</to><to><![CDATA[Ice]]></to></r>"),
                         '<r><to>Fire</to><to>R&amp;D: &lt;"1"&gt;</to><to>R&amp;D: &lt;"1"&gt;</to></r>')
