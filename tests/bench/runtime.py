"""The compiled rules and the runtime's engines, beside C written for one game."""

from harness import HERE, ROOT, RULEC, Row, run

WORK = {
    "damage": ("Pokémon's damage formula", 1.1),
    "attack-formula": ("a d20 attack, as a formula", 1.1),
    "attack-engine": ("a d20 attack, by the runtime", 1.5),
    "crit": ("a staged crit", 1.3),
    "tick": ("the end of a round of 12 states", 1.3),
    "arena": ("a 16 ms tick in an arena of 200 states", 1.3),
}


def rows(folder):
    run(RULEC, "build", ROOT / "data", ROOT / "tests/examples/arena", "-o", folder)
    sources = [*sorted((HERE / "runtime").glob("*.c")), *sorted(folder.glob("*.c"))]
    run("cc", "-O2", "-I", ROOT, "-I", folder, *sources, "-o", folder / "race")
    for line in run(folder / "race").splitlines():
        name, ours, theirs = line.split()
        title, target = WORK[name]
        yield Row(title, "C for that one game", float(ours), float(theirs), target=target)
