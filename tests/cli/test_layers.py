"""The shape of the source: includes go one way, and one folder speaks to the system."""

import re
import unittest

from support import ROOT

# A folder includes only those before it.
ORDER = ["runtime", "validators/base", "validators/notation", "validators/read", "validators/rules", "validators/checks",
         "validators/engines", "validators/report", "validators", "compiler/prove", "compiler/odds", "compiler/lower",
         "compiler/emit", "compiler/session", "compiler/query", "compiler/infer", "compiler/assist", "compiler/compare",
         "compiler/lsp", "compiler/cli", "compiler/package"]
STANDARD = {"assert", "ctype", "errno", "float", "inttypes", "limits", "math", "setjmp", "stdalign", "stdarg", "stdatomic",
            "stdbool", "stddef", "stdint", "stdio", "stdlib", "string"}
LIBRARIES = re.compile(r"(cJSON|gmp|pcre2|utf8proc|yaml|zip|libxml/\w+|sanitizer/\w+|\w+intrin|arm_neon)\.h")
# What standard C can do to the system, or does differently from one system or locale to the next.
SYSTEM = "fopen freopen tmpfile getenv system exit _Exit quick_exit time clock setlocale strdup strndup qsort_r".split()
PRINTING = "printf vprintf puts putchar perror stdout stderr stdin".split()
LITERALS = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])+\'', re.S)


def sources():
    for top in "validators", "compiler":
        for path in sorted((ROOT / top).rglob("*")):
            if path.suffix in (".c", ".h", ".re", ".def"):
                yield path.relative_to(ROOT).as_posix(), path.read_text()


def folder_of(name):
    return "/".join(name.split("/")[:-1][:2])


def uses(text, names):
    words = set(re.findall(r"(?<![.>])\b(\w+)\(|\b(std(?:in|out|err))\b", LITERALS.sub(" ", text)))
    return [name for name in names if (name, "") in words or ("", name) in words]


class Layers(unittest.TestCase):
    maxDiff = None

    def test_includes_go_one_way(self):
        self.assertEqual([f"{name} includes {other}" for name, text in sources()
                          for other in re.findall(r'^#include "(\w+/[^"]+)"', text, re.M)
                          if ORDER.index(folder_of(other)) > ORDER.index(folder_of(name))], [])

    def test_only_os_speaks_to_the_system(self):
        found = []
        for name, text in sources():
            if name.startswith("validators/base/os/"):
                continue
            found += [f"{name} includes {header}" for header in re.findall(r"^#\s*include <([^>]+)>", text, re.M)
                      if header.removesuffix(".h") not in STANDARD and not LIBRARIES.fullmatch(header)]
            found += [f"{name} calls {function}" for function in uses(text, SYSTEM)]
        self.assertEqual(found, [])

    def test_only_the_command_line_prints(self):
        self.assertEqual([f"{name} uses {word}" for name, text in sources()
                          if not name.startswith(("compiler/cli/", "compiler/package/", "validators/base/os/"))
                          for word in uses(text, PRINTING)], [])
