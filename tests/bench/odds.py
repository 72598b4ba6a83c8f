"""Exact distributions beside Python's integers: the usual dynamic programmes, and rulec's own recurrences."""

import statistics
import time
from itertools import accumulate
from math import comb

from harness import HERE, ROOT, RULEC, Row, run


def sum_die_by_die(count, faces):
    weights = [1]
    for _ in range(count):
        after = [0] * (len(weights) + faces - 1)
        for total, weight in enumerate(weights):
            for face in range(faces):
                after[total + face] += weight
        weights = after
    return weights


def keep_face_by_face(count, faces, keep):
    """From the highest face down. A state is the dice placed and their sum; it ends once enough are kept."""
    weights, states = [0] * (keep * faces + 1), {0: {0: 1}}
    for face in range(faces, 0, -1):
        after = {}
        for placed, sums in states.items():
            left, wanted = count - placed, keep - placed
            for more in range(wanted):
                ways, into = comb(left, more), after.setdefault(placed + more, {})
                for total, weight in sums.items():
                    into[total + more * face] = into.get(total + more * face, 0) + weight * ways
            ways = sum(comb(left, more) * (face - 1) ** (left - more) for more in range(wanted, left + 1))
            for total, weight in sums.items():
                weights[total + wanted * face] += weight * ways
        states = after
    return weights[keep:]


def sum_by_recurrence(count, faces):
    """weigh_sums of compiler/odds/rolls.c."""
    last, weights = count * (faces - 1), [1]
    for k in range(1, last // 2 + 1):
        total = weights[k - 1] * (k - 1 + count)
        if k >= faces:
            total -= weights[k - faces] * (count * faces + faces - k)
        if k > faces:
            total += weights[k - faces - 1] * (last + faces + 1 - k)
        weights.append(total // k)
    return weights + weights[(last - 1) // 2::-1]


def keep_by_recurrence(count, faces, keep):
    """weigh_highest of compiler/odds/rolls.c."""
    dropped, weights = count - keep, [0] * (keep * (faces - 1) + 1)
    ways, below = [t**dropped for t in range(1, faces + 1)], [t**(dropped + 1) for t in range(faces)]
    for above in reversed(range(keep)):
        binomials = [(-1)**j * comb(above, j) for j in range(above + 1)]
        overfull, places = comb(count - above - 1, dropped), comb(count, above)
        for t in range(1, faces + 1):
            ways[t - 1] = ways[t - 1] * t - overfull * below[t - 1]
            placed = ways[t - 1] * places
            for j, binomial in enumerate(binomials):
                at = keep * (t - 1) + above + j * (faces - t)
                if at >= len(weights):
                    break
                weights[at] += placed * binomial
        if above:
            weights = list(accumulate(weights))
    return weights


def timed(programme, *args):
    times = []
    while len(times) < 3 or sum(times) < 0.3:
        start = time.process_time()
        weights = programme(*args)
        times.append(time.process_time() - start)
    return statistics.median(times), weights


def rows(folder):
    libraries = run("pkg-config", "--libs", "libcjson", "libxml-2.0", "yaml-0.1", "libpcre2-8", "libutf8proc", "gmp", "libzip")
    run("cc", "-O2", "-pthread", "-I", ROOT, HERE / "odds.c", RULEC.parent / "librulec.a", *libraries.split(), "-lm",
        "-o", folder / "odds")
    for dice, args, usual, same in [("100d6", (100, 6), sum_die_by_die, sum_by_recurrence),
                                    ("100d20kh50", (100, 20, 50), keep_face_by_face, keep_by_recurrence)]:
        ours, *weights = run(folder / "odds", dice).split()
        for peer, programme, target in [("Python, the usual dynamic programme", usual, 1 / 20),
                                        ("Python, rulec's own recurrence", same, None)]:
            theirs, their_weights = timed(programme, *args)
            if their_weights != [int(weight) for weight in weights]:
                raise RuntimeError(f"{programme.__name__} disagrees on {dice}")
            yield Row(f"exact odds of {dice}", peer, float(ours), theirs, target=target)
