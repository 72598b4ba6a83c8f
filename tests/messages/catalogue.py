"""Keeps the .po files in step with the English of messages/*.h and docs/rules.md.

catalogue.py merge [CODE...]   adds new entries to each .po file, and starts one for each new CODE
catalogue.py transcripts       fills in the examples of `rulec explain` with what build/rulec prints
catalogue.py check             fails on an entry that is missing, fuzzy or stale, or has other placeholders
"""

import ast
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from support import ROOT  # noqa: E402
from test_cases import FENCE, replay, sections  # noqa: E402

FOLDER = ROOT / "validators/base/messages"
MANUAL = ROOT / "docs/rules.md"
STRING = r'"(?:[^"\\\n]|\\.)*"'
PHRASE = re.compile(rf"^(?:/\* ([^\n]*) \*/\n)?(?:MESSAGE|PLURAL)\(\s*(\w+),\s*(\d+),((?:\s*{STRING})+)(?:,((?:\s*{STRING})+))?\);", re.M)
HEADER = ("Project-Id-Version: rulec\nLanguage: {}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
          "Content-Transfer-Encoding: 8bit\nPlural-Forms: nplurals=2; plural=(n != 1);\n")


@dataclass
class Entry:
    context: str
    text: str
    plural: str = ""
    forms: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    arity: int | None = None  # of a phrase

    @property
    def key(self) -> tuple[str, str]:
        return self.context, self.text

    @property
    def fuzzy(self) -> bool:
        return any(line.startswith("#,") and "fuzzy" in line for line in self.comments)


def unquote(strings: str) -> str:
    return "".join(ast.literal_eval(each.replace("\\?", "?")) for each in re.findall(STRING, strings))


def quote(text: str) -> str:
    lines = [line.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\t", "\\t")
             for line in re.split(r"(?<=\n)(?=.)", text, flags=re.S)]
    return "\n".join(f'"{line}"' for line in ([""] + lines if len(lines) > 1 else lines))


def transcripts_of(section: str) -> list[str]:
    return [fence["body"].removesuffix("\n") for fence in FENCE.finditer(section) if fence["kind"] == "console"]


def english() -> list[Entry]:
    entries = []
    for header in sorted(FOLDER.glob("*.h")):
        for comment, name, arity, text, plural in PHRASE.findall(header.read_text(encoding="utf-8")):
            entries.append(Entry(name, unquote(text), unquote(plural), [], [f"#. {comment}"] if comment else [], int(arity)))
    for section in sections(MANUAL)[1:]:
        for paragraph in re.split(r"\n\n+", FENCE.sub("", section).strip())[1:]:
            line = " ".join(re.sub(r"\[([^[\n]*?)\]\([^)\n]*\)", r"\1", part.strip()) for part in paragraph.splitlines())
            entries.append(Entry("explain", line))
        entries += [Entry("transcript", text, comments=["#. Written by `make messages`."]) for text in transcripts_of(section)]
    return list({entry.key: entry for entry in entries}.values())


def read(path: Path) -> list[Entry]:
    """The first is the header."""
    entries = []
    for block in re.split(r"\n\s*\n", path.read_text(encoding="utf-8")):
        parts = {name: unquote(text) for name, text in re.findall(rf"^(msg\S+) ((?:\s*{STRING})+)", block, re.M)}
        if "msgid" in parts:
            forms = [text for name, text in parts.items() if name.startswith("msgstr")]
            entries.append(Entry(parts.get("msgctxt", ""), parts["msgid"], parts.get("msgid_plural", ""), forms,
                                 re.findall(r"^#.*", block, re.M)))
    return entries


def write(path: Path, entries: list[Entry]) -> None:
    blocks = []
    for entry in entries:
        lines = entry.comments + [f"msgctxt {quote(entry.context)}"] * bool(entry.context) + [f"msgid {quote(entry.text)}"]
        if entry.plural:
            lines.append(f"msgid_plural {quote(entry.plural)}")
            lines += [f"msgstr[{n}] {quote(form)}" for n, form in enumerate(entry.forms or ["", ""])]
        else:
            lines.append(f"msgstr {quote(''.join(entry.forms))}")
        blocks.append("\n".join(lines) + "\n")
    path.write_text("\n".join(blocks), encoding="utf-8")


def merge(path: Path) -> None:
    if not path.exists():
        write(path, [Entry("", "", forms=[HEADER.format(path.stem)])])
    with tempfile.TemporaryDirectory() as folder:
        template, merged = Path(folder, "rulec.pot"), Path(folder, "merged.po")
        write(template, [Entry("", "", forms=[HEADER.format("")]), *english()])
        subprocess.run(["msgmerge", "--quiet", "--no-wrap", "--previous", "-o", merged, path, template], check=True)
        write(path, read(merged))


def printed_in(code: str) -> dict[str, str]:
    """For each transcript of the manual, what the same commands print in a language."""
    found = {}
    for section in sections(MANUAL)[1:]:
        exporting = re.sub(r"^\$ ", f"$ export RULEC_LANG={code}; ", section, flags=re.M)
        printed = replay(exporting).replace(f"export RULEC_LANG={code}; ", "")
        found.update(zip(transcripts_of(section), transcripts_of(printed)))
    return found


def fill_transcripts(path: Path) -> None:
    entries, printed = read(path), printed_in(path.stem)
    for entry in entries:
        if entry.context == "transcript":
            entry.forms = [printed[entry.text]]
            entry.comments = [line for line in entry.comments if line.startswith("#.")]
    write(path, entries)


def placeholders(text: str) -> set[str]:
    """A brace that is neither doubled nor part of a placeholder counts as one, so that it is noticed."""
    return {found for found in re.findall(r"\{\{|\}\}|\{[^{}]*\}|[{}]", text) if found not in ("{{", "}}")}


def fault_of(wanted: Entry, given: Entry | None, form_count: int) -> str | None:
    names = placeholders(wanted.plural or wanted.text)
    if wanted.arity is not None and len(names) != wanted.arity:
        return f"its English names {len(names)} arguments, but takes {wanted.arity}"
    if not given or not all(given.forms) or given.fuzzy or given.plural != wanted.plural:
        return "not translated"
    if len(given.forms) != (form_count if wanted.plural else 1):
        return "the wrong number of plural forms"
    # A plural form may spell its number out.
    spared = {"{count}"} if wanted.plural else set()
    if wanted.arity is not None and any(placeholders(form) | spared != names | spared for form in given.forms):
        return f"its placeholders must be {' '.join(sorted(names)) or 'none'}"
    return None


def faults(path: Path, with_transcripts: bool = True) -> list[str]:
    header, *entries = read(path)
    given, wanted = {entry.key: entry for entry in entries}, english()
    form_count = re.search(r"nplurals=(\d+)", header.forms[0])
    if not form_count:
        return ["the header gives no Plural-Forms"]
    found = [f"{entry.context} {entry.text[:50]!r}: {fault}" for entry in wanted
             if (fault := fault_of(entry, given.pop(entry.key, None), int(form_count[1])))]
    found += [f"{context} {text[:50]!r}: no longer used" for context, text in given]
    if with_transcripts and not found:
        printed = printed_in(path.stem)
        found = [f"transcript {entry.text[:50]!r}: out of date" for entry in entries
                 if entry.context == "transcript" and entry.forms != [printed[entry.text]]]
    return found


def main(command: str, *codes: str) -> int:
    status = 0
    for path in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in codes)}):
        if command == "merge":
            merge(path)
        elif command == "transcripts":
            fill_transcripts(path)
        else:
            status |= subprocess.run(["msgfmt", "--check-format", "-o", os.devnull, path], check=False).returncode
            for fault in faults(path):
                print(f"{path.relative_to(ROOT)}: {fault}")
                status = 1
    if status:
        print("Run `make messages`, translate what is empty or fuzzy, and run it again.")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
