"""YAML, XML and xlsx beside their libraries' bare pass; `init` beside `check`; and how reading grows with the input."""

import json
import random
import shutil
import zipfile

from harness import HERE, RULEC, SHARED, Row, peak_memory, race, run, wall_time

COUNT = 100_000
KINDS = ["blade", "blunt", "bow", "staff"]
FIELDS = ("key id: int, name: text, kind: enum { blade, blunt, bow, staff }, power: int 0..250, mass: decimal 0.0..99.9, "
          "next: ref t, note: text")


def weapons(bad):
    rng = random.Random(1)
    return [{"id": n, "name": f"weapon {n}", "kind": rng.choice(KINDS), "power": 251 if bad and n == 7 else rng.randrange(251),
             "mass": rng.randrange(1000) / 10, "next": rng.randrange(COUNT), "note": f"Forged in year {rng.randrange(2000)} by the guild"}
            for n in range(10 if bad else COUNT)]


def write_yaml(path, table):
    path.write_text("".join("- " + "\n  ".join(f"{name}: {value}" for name, value in row.items()) + "\n" for row in table))


def write_xml(path, table):
    item = '  <item id="{id}" name="{name}" kind="{kind}" power="{power}" mass="{mass}">\n    <next>{next}</next>\n    <note>{note}</note>\n  </item>\n'
    path.write_text("<items>\n" + "".join(item.format(**row) for row in table) + "</items>\n")


def write_xlsx(path, table):
    strings = {}

    def cell(column, row, value):
        if isinstance(value, str):
            return f'<c r="{column}{row}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
        return f'<c r="{column}{row}"><v>{value}</v></c>'

    lines = "".join(f'<row r="{y}">' + "".join(cell(x, y, value) for x, value in zip("ABCDEFG", values)) + "</row>"
                    for y, values in enumerate([table[0].keys(), *(row.values() for row in table)], 1))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", '<r Type="/officeDocument" Target="xl/book.xml"/>')
        book.writestr("xl/_rels/book.xml.rels", '<a><r Id="1" Type="/worksheet" Target="s.xml"/><r Type="/sharedStrings" Target="t.xml"/></a>')
        book.writestr("xl/book.xml", '<sheet name="One" id="1"/>')
        book.writestr("xl/s.xml", f"<worksheet><sheetData>{lines}</sheetData></worksheet>")
        book.writestr("xl/t.xml", "<sst>" + "".join(f"<si><t>{text}</t></si>" for text in strings) + "</sst>")


def formats(folder):
    flags = run("pkg-config", "--cflags", "--libs", "yaml-0.1", "libxml-2.0", "libzip").split()
    run("cc", "-O2", HERE / "bare_pass.c", "-o", folder / "bare", *flags)
    table = weapons(bad=False)
    for kind, write, library in ("yaml", write_yaml, "libyaml"), ("xml", write_xml, "libxml2"), ("xlsx", write_xlsx, "libzip and libxml2"):
        (folder / f"{kind}.rules").write_text(f'table t from "t.{kind}" {{ {FIELDS} }}\n')
        ours = [RULEC, "check", f"{kind}.rules"]
        write(folder / f"t.{kind}", weapons(bad=True))
        assert "`power` is 251" in run(*ours, cwd=folder, status=1)
        write(folder / f"t.{kind}", table)
        yield Row(f"check {COUNT:,} rows of {kind}", f"a bare pass of {library}", *race(ours, [folder / "bare", f"t.{kind}"], cwd=folder), 1.5)


def drafting(folder):
    """The median time and the peak memory of `init`."""
    times = []
    for _ in range(5):
        (folder / "game.rules").unlink(missing_ok=True)
        times.append(wall_time([RULEC, "init"], folder))
    (folder / "game.rules").unlink()
    return sorted(times)[2], peak_memory([RULEC, "init"], folder)


def checking(folder, status=0):
    return race([RULEC, "check"], cwd=folder, runs=5, status=status)[0], peak_memory([RULEC, "check"], folder)


def many_tables(folder, tenths):
    for table in range(120 * tenths):
        (folder / f"t{table}.csv").write_text("name,size,friend\n" + "".join(f"n{table}x{n},{n},n{table // 2}x{n // 2}\n" for n in range(30)))
    return drafting(folder)


def tables_in_one_file(folder, tenths):
    names = [f"t{n}" for n in range(16 * tenths)]
    (folder / "all.json").write_text(json.dumps({name: [{"id": n, "power": n % 250} for n in range(1200)] for name in names}))
    (folder / "game.rules").write_text("".join(f'table {name} from "all.json" under "{name}" {{ key id: int, power: int }}\n' for name in names))
    return checking(folder)


def refused(name, text):
    def measure(folder, tenths):
        (folder / name).write_text(text(tenths))
        (folder / "game.rules").write_text(f'table t from "{name}" {{ a: int optional }}\n')
        assert "limit-exceeded" in run(RULEC, "check", cwd=folder, status=1)
        return checking(folder, status=1)
    return measure


GROWTH = {
    "init on 1,200 tables": many_tables,
    "check 160 tables in one JSON file": tables_in_one_file,
    "refuse a 21 MB header of commas": refused("t.csv", lambda tenths: "a" + "," * 2_100_000 * tenths),
    "refuse 60 million empty rows": refused("t.json", lambda tenths: "[" + "{}," * 6_000_000 * tenths + "{}]"),
}


def rows(folder):
    yield from formats(folder)
    if (SHARED / "real/pokeapi").exists():
        game = folder / "pokeapi"
        game.mkdir()
        for path in (SHARED / "real/pokeapi").iterdir():
            shutil.copyfile(path, game / path.name)
        (time, memory), (check_time, check_memory) = drafting(game), checking(game)
        yield Row("init on PokeAPI", "check with its draft", time, check_time, 3)
        yield Row("its peak memory", "check with its draft", memory, check_memory, 2, "B")
    for number, (work, measure) in enumerate(GROWTH.items()):
        results = []
        for tenths in 10, 1:
            (folder / f"{number}-{tenths}").mkdir()
            results.append(measure(folder / f"{number}-{tenths}", tenths))
        yield Row(work, "a tenth of the size", results[0][0], results[1][0], 12)
        yield Row("its peak memory", "a tenth of the size", results[0][1], results[1][1], 12, "B")
