"""In every format and encoding, --fix leaves each value as it was or as it was meant, and a second run changes nothing."""

import random
import unicodedata

import formats
from support import Case


def slip(chance: random.Random, text: str) -> str:
    bare = "".join(letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
    return chance.choice([text, text.swapcase(), bare, text.replace(",", "，") if "剣" in text else text])


class RandomFixes(Case):
    def test_each_value_ends_as_it_was_or_as_it_was_meant(self) -> None:
        for seed, (name, encoding) in enumerate(formats.LAYOUTS):
            with self.subTest(name=name, encoding=encoding):
                self.try_layout(name, encoding, seed)

    def try_layout(self, name: str, encoding: str, seed: int) -> None:
        chance = random.Random(seed)
        meant = formats.sound_rows(chance, formats.keys_for(encoding))
        typed = [{**row, "kind": slip(chance, row["kind"]), "combo": slip(chance, row["combo"]),
                  "combos": "+".join(slip(chance, item) for item in row["combos"].split("+"))} for row in meant]
        self.write("game.rules", formats.rules(name))
        path = self.write(name, formats.encoded(name, encoding, typed, seed))
        left = self.findings("--fix")
        fixed = path.read_bytes()

        # What is still reported must be as it was typed, and all else as it was meant.
        expected = [dict(row) for row in meant]
        for finding in left:
            self.assertEqual(finding["rule"], "unknown-ref", finding)
            at = [row["name"] for row in meant].index(finding["row"])
            field, _, position = finding["field"].rstrip("]").partition("[")
            items, number = expected[at][field].split("+"), int(position or 0)
            self.assertNotIn(items[number], formats.LATIN, finding)
            items[number] = typed[at][field].split("+")[number]
            expected[at][field] = "+".join(items)
        self.assertNotEqual(expected, typed)
        if not name.endswith(("sv", ".yaml")):  # there, a repair may change which values need quotes
            self.assertEqual(fixed, formats.encoded(name, encoding, expected, seed))
        self.assertEqual(self.findings("--fix"), left)
        self.assertEqual(path.read_bytes(), fixed)
        formats.assert_holds(self, name, expected)
