"""The one-line faults that can be planted in C source."""

import re
from dataclasses import dataclass

SWAPS = [(" < ", " <= "), (" <= ", " < "), (" > ", " >= "), (" >= ", " > "), (" == ", " != "), (" != ", " == "),
         (" && ", " || "), (" || ", " && "), (" + ", " - "), (" - ", " + "), (" += ", " -= "), (" |= ", " &= "),
         ("return true", "return false"), ("return false", "return true"), ("= true;", "= false;"),
         ("MIN(", "MAX("), ("MAX(", "MIN("), ("if (!", "if ("), ("continue;", "break;")]
NOT_CODE = re.compile(r'''/\*.*?\*/|//[^\n]*|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|^#(?:[^\n\\]|\\.)*''', re.S | re.M)
CALL = re.compile(r"^( +)\w+\(.*\);$")


@dataclass(frozen=True)
class Fault:
    path: str
    line: int  # from 1
    old: str
    new: str

    def planted(self, text):
        lines = text.split("\n")
        lines[self.line - 1] = self.new
        return "\n".join(lines)

    def __str__(self):
        return f"{self.path}:{self.line}\n  - {self.old.strip()}\n  + {self.new.strip()}"


def faults_in(path, text):
    code = NOT_CODE.sub(lambda found: re.sub(r"[^\n]", "_", found[0]), text).split("\n")
    for number, (line, masked) in enumerate(zip(text.split("\n"), code), 1):
        for old, new in SWAPS:
            for found in re.finditer(re.escape(old), masked):
                yield Fault(path, number, line, line[:found.start()] + new + line[found.end():])
        if (call := CALL.match(masked)) and masked.count("(") == masked.count(")"):
            yield Fault(path, number, line, call[1] + ";")
