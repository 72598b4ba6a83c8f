"""The functions that the manual shows for the runtime and the engines have those parameters, in that order."""

import re

from support import ROOT, Case

PAGES = ["engines.md", "states.md", "runtime.md"]
# Every function of a list, and the codes of saved_ids.
EVERYTHING = """
enum word { phase }
table t from "t.json" {
  key name: text
  engine states { capacity: 1, clock: phase, real_time: false, tests: phase, eased_by: phase }
  engine state_modifier { quantity: phase, amount: 1 }
}
table u from "t.json" { key name: text, engine saved_ids { meaning: name } }
"""


def is_shown(shown, declared):
    names = [name.strip().lstrip("&") for name in shown.split(",")]
    return declared[:len(names) - 1] == names[:-1] if names[-1] == "..." else declared == names


class Signatures(Case):
    def test_each_is_that_of_a_header(self):
        self.write("game.rules", EVERYTHING)
        self.write("t.json", [{"name": "a"}])
        self.rulec("build", ".", ROOT / "data/wfrp", ROOT / "data/psdk", "-o", "out")
        code = re.sub(r"/\*.*?\*/", "", "".join(path.read_text("utf-8") for path in self.folder.glob("out/*.h")), flags=re.S)
        declared = [(name, re.findall(r"(\w+)\s*(?:,|$)", parameters))
                    for name, parameters in re.findall(r"^\w[\w *]*?(\w+)\(([^()]*)\);", code, re.M)]
        manual = "".join((ROOT / "docs" / page).read_text("utf-8") for page in PAGES)
        shown = re.findall(r"`((?:rulec)?_\w+)\(([^`]+)\)`", manual)
        self.assertGreater(len(shown), 35)
        self.assertEqual([(name, parameters) for name, parameters in shown
                          if not any(full.endswith(name) and is_shown(parameters, names) for full, names in declared)], [])
