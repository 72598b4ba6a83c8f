"""`rulec check` on 100 MB, beside cJSON's parse alone and Sourcemeta's validator."""

import json
import platform
import statistics

import tables
from harness import HERE, PEERS, RULEC, Row, peak_memory, race, run, wall_time

COUNT = 100_000


def sourcemeta():
    """Its native binary, without the Node script that npm puts in front of it."""
    machine = platform.machine().replace("aarch64", "arm64")
    return PEERS / f"@sourcemeta/jsonschema/build/github-releases/jsonschema-{platform.system().lower()}-{machine}"


def rows(folder):
    ours, theirs = [RULEC, "check"], [sourcemeta(), "validate", "--fast", "schema.json", "etats.json"]
    tables.write_game(folder)
    tables.write(folder / "schema.json", tables.SCHEMA)
    states = tables.states(COUNT)
    for fault in {"desc": "<i>cut <"}, {"book": "none"}, {"page": 1}:  # both sides really check
        tables.write(folder / "etats.json", [*states[:9], {**states[9], **fault}])
        run(*ours, cwd=folder, status=1)
        run(*theirs, cwd=folder, status=2)
    size = tables.write(folder / "etats.json", states).stat().st_size
    del states

    flags = run("pkg-config", "--cflags", "--libs", "libcjson").split()
    run("cc", "-O2", HERE / "cjson_parse.c", "-o", folder / "parse", *flags)
    turns = [(wall_time(ours, folder), *run(folder / "parse", folder / "etats.json").split()) for _ in range(7)]
    assert all(int(count) == COUNT for _, count, _ in turns)
    beside_parse = [statistics.median(float(turn[side]) for turn in turns) for side in (0, 2)]

    work = f"check {COUNT:,} rows, {size / 1e6:.0f} MB"
    threads, one_thread, peer = race(ours, [*ours, "--jobs", 1], theirs, cwd=folder)
    yield Row(work, "Sourcemeta's jsonschema", threads, peer, 0.3)
    yield Row("the same with --jobs 1", "Sourcemeta's jsonschema", one_thread, peer)
    yield Row(work, "cJSON's parse alone", *beside_parse, 1)
    yield Row("its peak memory", "the input", peak_memory(ours, folder), size, 1.5, "B")

    states = tables.states(COUNT)
    size = tables.write(folder / "etats.json", json.dumps(states)).stat().st_size
    del states
    yield Row("the same rows, each accent a \\u escape", "Sourcemeta's jsonschema", *race(ours, theirs, cwd=folder), 0.4)
    yield Row("its peak memory", "the input", peak_memory(ours, folder), size, 1.6, "B")
