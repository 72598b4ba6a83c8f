"""Suggestions among more keys than can be compared one by one."""

import random

from support import Case


class ManyMisses(Case):
    def test_every_one_gets_its_suggestion(self):
        """With this many names the speller's table is nearly two thirds full."""
        chance = random.Random(1)
        names = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=12)) for _ in range(6700)]
        self.write("game.rules", 'table items from "items.json" { key name: text }\n'
                                 'table drops from "drops.json" { item: ref items }\n')
        self.write("items.json", [{"name": name} for name in names])
        self.write("drops.json", [{"item": name[:-1]} for name in names])
        self.assertTrue([finding.get("help") for finding in self.findings()] == [f'did you mean "{name}"?' for name in names])
