"""How soon `rulec lsp` answers an edit, beside a whole `rulec check`; and its memory over 10,000 edits."""

import re
import statistics
import sys
import time
from pathlib import Path
from typing import Iterator

import tables
from harness import ROOT, RULEC, SHARED, Row, run, wall_time

sys.path.append(str(ROOT / "tests/cli"))
from lsp_client import Editor  # noqa: E402

# A file, what is edited, and the text after which letters are typed.
EDITS = {
    "wfrp": [("etats.json", "a state's text", '"desc": "'), ("careerLevels.json", "a reference", '"skills": "'), ("skills.json", "a key", '"label": "')],
    "psdk": [("moves/slash.json", "a move's reference", '"type": "'), ("pokemon/pikachu.json", "a creature's reference", '"type1": "'),
             ("moves/slash.json", "a key", '"dbSymbol": "')],
    "dnd5e": [("5e-SRD-Spells.json", "a spell's text", '"range": "'), ("5e-SRD-Monsters.json", "a monster's text", '"desc": "'),
              ("5e-SRD-Spells.json", "a key", '"index": "')],
}


def toggle(editor: Editor, name: str, offset: int, turn: int) -> float:
    """The seconds until the findings of every file have arrived."""
    editor.splice(name, offset, offset + turn % 2, "" if turn % 2 else "x")
    start = editor.last_sent
    editor.await_version(name)
    return time.perf_counter() - start


def resident(editor: Editor) -> int:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{editor.process.pid}/status").read_text())[0]) * 1024


def latency(game: Path, name: str, after: str) -> tuple[float, float]:
    editor = Editor([RULEC, "lsp"], game)
    editor.open(name)
    offset = editor.text(name).index(after) + len(after)
    saved, turns = (game / name).read_bytes(), []
    for _ in range(15):
        ours = toggle(editor, name, offset, 0)
        (game / name).write_text(editor.text(name), encoding="utf-8")  # so that both have the same faults to report
        turns.append((ours, wall_time([RULEC, "check", game], status=1)))
    editor.quit()
    (game / name).write_bytes(saved)
    return statistics.median(ours for ours, _ in turns), statistics.median(theirs for _, theirs in turns)


def rows(folder: Path) -> Iterator[Row]:
    for preset, edits in EDITS.items():
        if not (SHARED / "real" / preset).is_dir():
            print(f"skipped: ../shared/real/{preset} is absent", file=sys.stderr)
            continue
        for path in (SHARED / "real" / preset).rglob("*.json"):
            tables.write(folder / path.relative_to(SHARED / "real"), path.read_text(encoding="utf-8"))
        run(RULEC, "init", "--preset", preset, folder / preset)
        for name, what, after in edits:
            yield Row(f"findings for an edit of {what}, real {preset} set", "a whole `rulec check`", *latency(folder / preset, name, after), 1)

    run(RULEC, "init", "--preset", "wfrp", folder / "sample")
    editor = Editor([RULEC, "lsp"], folder / "sample")
    places = []
    for name, _, after in EDITS["wfrp"][::2]:
        editor.open(name)
        places.append((name, editor.text(name).index(after) + len(after)))
    peaks = [0, 0]
    for turn in range(10000):
        toggle(editor, *places[turn // 50 % 2], turn)
        if turn < 1000 or turn >= 9000:
            peaks[turn >= 9000] = max(peaks[turn >= 9000], resident(editor))
    editor.quit()
    yield Row("the server's memory in the last 1,000 of 10,000 edits", "in the first 1,000", peaks[1], peaks[0], 1.1, "B")
