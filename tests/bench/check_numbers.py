"""`rulec check` on tables of small numbers and references, beside DuckDB making the same checks in SQL."""

import json
import os
import random
import re
import shutil

from harness import PEERS, RULEC, SHARED, Row, peak_memory, race, run

COUNT = 2_000_000
DUCKDB = PEERS.parent / "duckdb/bin/duckdb"
KINDS = ["melee", "ranged", "magic", "siege"]
RULES = """enum kind { melee, ranged, magic, siege }
table zones from "zones.csv" { key id: int }
table spawns from "spawns.%s" {
  id: int 1.. unique
  level: int 1..99
  power: int 0..250
  weight: int 0..1000
  kind: kind
  zone: ref zones
}
"""
COLUMNS = "{id: 'BIGINT', level: 'INTEGER', power: 'INTEGER', weight: 'INTEGER', kind: 'VARCHAR', zone: 'INTEGER'}"
# One pass over the file, with no table made of it. An empty cell fails each test, as it does for rulec.
SQL = """SET threads = %d;
SELECT CASE WHEN count(DISTINCT s.id) = count(*) AND count(*) = count(*) FILTER (
    s.id >= 1 AND level BETWEEN 1 AND 99 AND power BETWEEN 0 AND 250 AND weight BETWEEN 0 AND 1000
    AND kind IN ('melee', 'ranged', 'magic', 'siege') AND z.id IS NOT NULL) THEN 'ok' ELSE error('faulty') END
FROM %s AS s LEFT JOIN read_csv('zones.csv', header = true, columns = {id: 'INTEGER'}) AS z ON s.zone = z.id;
"""
READERS = {"csv": f"read_csv('spawns.csv', header = true, auto_detect = false, columns = {COLUMNS})",
           "jsonl": f"read_json('spawns.jsonl', format = 'newline_delimited', columns = {COLUMNS})"}
FAULTS = [{"id": 1}, {"level": 100}, {"power": -1}, {"weight": 1001}, {"kind": "mellee"}, {"zone": 5000}]


def spawns(count):
    chance = random.Random(1)
    return ({"id": n + 1, "level": chance.randint(1, 99), "power": chance.randint(0, 250), "weight": chance.randint(0, 1000),
             "kind": chance.choice(KINDS), "zone": chance.randint(1, 1000)} for n in range(count))


def write(folder, extension, table):
    with open(folder / f"spawns.{extension}", "w", encoding="utf-8") as file:
        if extension == "csv":
            file.write("id,level,power,weight,kind,zone\n")
        file.writelines(",".join(map(str, row.values())) + "\n" if extension == "csv" else json.dumps(row) + "\n"
                        for row in table)
        return file.tell()


def relations_in_sql(rules):
    """Loads each table of a draft, then tests its key and its references."""
    tables = re.findall(r'^table (\w+) from "(.*?)".*?\{(.*?)^\}', re.sub(r"#.*", "", rules), re.M | re.S)
    keys = {name: key[1] for name, _, body in tables if (key := re.search(r"^ *key (\w+(?:, \w+)*)", body, re.M))}
    loads = [f"CREATE TABLE \"{name}\" AS FROM read_csv('{path}', header = true, delim = ',', quote = '\"');" for name, path, _ in tables]
    tests = [f'FROM "{name}" GROUP BY {key} HAVING count(*) > 1' for name, key in keys.items()]
    tests += [f'FROM "{name}" AS a ANTI JOIN "{target}" AS b ON a."{field}" = b.{keys[target]} WHERE a."{field}" IS NOT NULL'
              for name, _, body in tables for field, target in re.findall(r"(\w+): ref (\w+)(?: optional)?$", body, re.M)
              if "," not in keys[target]]
    return "\n".join([".bail on", *loads, *(f"SELECT error('faulty') {test};" for test in tests)])


def pokeapi(folder):
    shutil.copytree(SHARED / "real/pokeapi", folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    run(RULEC, "init", cwd=folder)
    (folder / "check.sql").write_text(relations_in_sql((folder / "game.rules").read_text()))
    ours, theirs = [RULEC, "check"], [DUCKDB, "-f", "check.sql"]
    yield Row("check PokeAPI, with its keys and references", "DuckDB", *race(ours, theirs, cwd=folder, runs=3), 1)
    with open(folder / "abilities.csv", "a", encoding="utf-8") as file:
        file.write("9999,none,99,1\n")
    run(*ours, cwd=folder, status=1)
    run(*theirs, cwd=folder, status=1)
    shutil.rmtree(folder)


def rows(folder):
    if (SHARED / "real/pokeapi").exists():
        yield from pokeapi(folder / "pokeapi")
    (folder / "zones.csv").write_text("id\n" + "".join(f"{n}\n" for n in range(1, 1001)))
    for extension, name, target in ("csv", "CSV", 0.7), ("jsonl", "JSON Lines", 1):
        (folder / "game.rules").write_text(RULES % extension)
        ours, theirs = [RULEC, "check"], [DUCKDB, "-c", SQL % (os.cpu_count(), READERS[extension])]
        *sound, last = spawns(5000)
        for fault in FAULTS:  # both sides really check
            write(folder, extension, [*sound, {**last, **fault}])
            run(*ours, cwd=folder, status=1)
            run(*theirs, cwd=folder, status=1)
        size = write(folder, extension, spawns(COUNT))
        yield Row(f"check {COUNT:,} rows of {name}, {size / 1e6:.0f} MB", "DuckDB", *race(ours, theirs, cwd=folder), target)
        yield Row("its peak memory", "DuckDB", peak_memory(ours, folder), peak_memory(theirs, folder),
                  2 if extension == "csv" else None, "B")
