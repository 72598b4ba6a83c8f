"""Generated C: _find and the making of its hash beside gperf, and compile time beside structs of pointers."""

import json
import random

from harness import HERE, ROOT, RULEC, SHARED, Row, race, run

SYLLABLES = "ba ce dra fen gor hi jas ka lum mo nix or pa quel ri sun ta ul ve wyr".split()
BUILD = [RULEC, "build", "game.rules", "-o", "out"]


def word(rng):
    return "".join(rng.choices(SYLLABLES, k=rng.randint(1, 3)))


def invented_keys(count):
    rng, keys = random.Random(count), {}
    while len(keys) < count:
        keys["_".join(word(rng) for _ in range(rng.choice((1, 2, 2))))] = None
    return list(keys)


def key_sets():
    states = json.loads((ROOT / "data/wfrp/etats.json").read_text())
    moves = sorted(path.stem for path in (SHARED / "real/psdk/moves").glob("*.json"))
    return [state["label"] for state in states], moves or invented_keys(728)


def write_game(folder, fields, rows):
    folder.mkdir()
    (folder / "game.rules").write_text(f'table t from "t.json" {{ {fields} }}\n')
    (folder / "t.json").write_text(json.dumps(rows, ensure_ascii=False))
    run(*BUILD, cwd=folder)
    return folder


def write_keys(folder, keys):
    write_game(folder, "key name: text", [{"name": key} for key in keys])
    (folder / "keys.gperf").write_text("%{\n#include <string.h>\n%}\nstruct entry { const char *name; int id; };\n%%\n"
                                       + "".join(f'"{key}", {n}\n' for n, key in enumerate(keys)))
    return folder


def gperf(name, *options):
    return ["gperf", "-t", "-C", "-N", name, *options, f"--output-file={name}.c", "keys.gperf"]


def misses(rng, keys):
    """Half are slips of one letter, and half are other words."""
    slips = [key[:at] + rng.choice("aeioustr") + key[at + 1:] for key in keys for at in range(len(key))]
    others = invented_keys(1000)
    return [miss for miss in rng.choices(slips, k=1000) + others if miss not in keys]


def find_rows(folder, keys):
    run(*gperf("by_strcmp"), cwd=folder)
    run(*gperf("by_memcmp", "-l"), cwd=folder)
    run("cc", "-O2", f"-DID_TYPE=unsigned {'char' if len(keys) < 256 else 'short'}", HERE / "generated_find.c",
        "out/game.c", "out/rulec_find.c", "by_strcmp.c", "by_memcmp.c", "-o", "find", cwd=folder)
    rng = random.Random(1)
    absent = misses(rng, keys)
    for what, pools in ("hits", [keys]), ("misses", [absent]), ("hits and misses", [keys, absent]):
        queries = "".join(rng.choice(rng.choice(pools)) + "\n" for _ in range(1 << 17))
        ours, *theirs = map(float, run(folder / "find", input=queries).split())
        yield Row(f"`_find`, {len(keys)} keys, {what}", "gperf", ours, min(theirs), 1.0)


def hash_rows(folder, keys):
    """gperf's time is that of its whole process, nearly all of it spent searching."""
    run("cc", "-O2", "-I.", "-pthread", HERE / "generated_hash.c", RULEC.parent / "librulec.a", "-ldl", "-o", folder / "hash", cwd=ROOT)

    def making(keys):
        lines = "".join(key + "\n" for key in keys)
        return min(float(run(folder / "hash", input=lines)) for _ in range(7))

    whole, theirs = race(BUILD, gperf("by_strcmp"), cwd=folder, runs=5)
    yield Row(f"making the hash, {len(keys)} keys", "gperf", making(keys), theirs, 0.05)
    yield Row("the whole `build` of that table", "gperf", whole, theirs)
    yield Row("making the hash, 100,000 keys", "itself, 10,000 keys", making(invented_keys(100000)),
              making(invented_keys(10000)), 12)
    games = [write_keys(folder / str(count), invented_keys(count)) for count in (100000, 10000)]
    large, small = race(*([RULEC, "build", game, "-o", game / "out"] for game in games), runs=5)
    yield Row("the whole `build` of that table", "itself, 10,000 keys", large, small, 12)


def compile_row(folder, what, fields, members, make_row):
    rng = random.Random(1)
    table = [{"name": key, **make_row(rng, n)} for n, key in enumerate(invented_keys(10000))]
    write_game(folder, "key name: text, " + fields, table)
    lines = ("{" + ", ".join(json.dumps(value, ensure_ascii=False) for value in row.values()) + "},\n" for row in table)
    (folder / "structs.c").write_text(f"#include <stdbool.h>\nconst struct row {{ const char *name; {members} }} "
                                      "rows[] = {\n" + "".join(lines) + "};\n")
    ours, theirs = race(*(["cc", "-O2", "-fPIC", "-c", name] for name in ("out/game.c", "structs.c")), cwd=folder, runs=5)
    if ".rela.data" in run("readelf", "-S", "-W", folder / "game.o"):
        raise RuntimeError("the generated data needs relocations")
    return Row(f"compiling 10,000 rows of {what}", "structs of pointers", ours, theirs, 0.6)


def state(rng, n):
    return {"index": n, "book": rng.choice(SYLLABLES), "page": rng.randint(1, 352),
            "desc": " ".join(word(rng) + rng.choice(("", "", "", "é")) for _ in range(rng.randint(20, 200)))}


def move(rng, n):
    return {"id": n, "kind": rng.choice(SYLLABLES), "power": rng.randint(0, 250), "accuracy": rng.randint(0, 100),
            "uses": rng.randint(1, 40), "contact": rng.random() < 0.5, "desc": " ".join(word(rng) for _ in range(8))}


def rows(folder):
    for keys in key_sets():
        keys_folder = write_keys(folder / f"find{len(keys)}", keys)
        yield from find_rows(keys_folder, keys)
    yield from hash_rows(keys_folder, keys)
    yield compile_row(folder / "prose", "prose", "index: int 0.. dense, book: text, page: int 1..352, desc: html",
                      "int index; const char *book; int page; const char *desc;", state)
    yield compile_row(folder / "numbers", "numbers and short text",
                      "id: int 0.. dense, kind: text, power: int 0..250, accuracy: int 0..100, uses: int 1..40, "
                      "contact: bool, desc: text",
                      "int id; const char *kind; int power, accuracy, uses; bool contact; const char *desc;", move)
