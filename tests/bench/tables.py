"""Tables of the shape of the wfrp states, in any size, with their rules and a JSON Schema of the same field rules."""

import json
import random
import re

from harness import ROOT

RULES = """table books from "books.json" {
  key abr: text
}
table etats from "%s" {
  key label: text length 5..20
  index: int 0.. unique
  desc: html length 1..
  book: ref books
  page: int 167..169
}
"""
BOOKS = ["LDB", "ADE1", "ADE2", "EDO", "MSR"]
# A schema cannot say that keys are unique, or that tags nest: the peers get less to do.
SCHEMA = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "type": "array",
    "items": {
        "type": "object",
        "additionalProperties": False,
        "required": ["index", "label", "desc", "book", "page"],
        "properties": {
            "index": {"type": "integer", "minimum": 0},
            "label": {"type": "string", "minLength": 5, "maxLength": 20},
            "desc": {"type": "string", "minLength": 1, "pattern": "^[^<]*(</?(br|b|i)>[^<]*)*$"},
            "book": {"enum": BOOKS},
            "page": {"type": "integer", "minimum": 167, "maximum": 169},
        },
    },
}


def descriptions():
    """Paragraphs of the sample's French sentences, about 900 bytes long, with half a dozen tags."""
    sample = json.loads((ROOT / "data/wfrp/etats.json").read_text(encoding="utf-8"))
    prose = re.sub(r"<[^>]*>", " ", " ".join(row["desc"] for row in sample))
    sentences, chance, made = re.split(r"(?<=\.)\s+", prose), random.Random(1), []
    for _ in range(997):
        parts = [f"<i>{chance.choice(sentences)}</i>"]
        while len(" ".join(parts).encode()) < 870:
            parts.append(("<br><br>" if len(parts) % 4 == 0 else "") + chance.choice(sentences))
        made.append(" ".join(parts))
    return made


def states(count, **fixed):
    texts = descriptions()
    return [{"index": n, "label": f"État n° {n}", "desc": texts[n % len(texts)], "book": BOOKS[n % len(BOOKS)],
             "page": 167 + n % 3, **fixed} for n in range(count)]


def write(path, value, separator=",\n"):
    """A list gets one row a line, unless `separator` says otherwise."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(value, list):
        value = "[" + separator.join(json.dumps(row, ensure_ascii=False) for row in value) + "]"
    path.write_text(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), encoding="utf-8")
    return path


def write_game(folder, paths="etats.json"):
    write(folder / "books.json", [{"abr": book} for book in BOOKS])
    return write(folder / "game.rules", RULES % paths)
