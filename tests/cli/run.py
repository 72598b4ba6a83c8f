"""Runs the command-line tests on every processor: all of them, or those of the named files or FILE.Class.
With --list, names the classes instead."""

import concurrent.futures
import os
import sys
import time
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent


def classes_in(suite):
    for item in suite:
        if isinstance(item, unittest.TestSuite):
            yield from classes_in(item)
        else:
            yield type(item)


def classes_named(name):
    file, _, only = name.partition(".")
    found = classes_in(unittest.defaultTestLoader.loadTestsFromModule(__import__(file)))
    return [test_class for test_class in found if only in ("", test_class.__name__)]


def run_class(test_class):
    """A class stays in one process, so that what it sets up is made once."""
    result, start = unittest.TestResult(), time.monotonic()
    unittest.defaultTestLoader.loadTestsFromTestCase(test_class).run(result)
    failures = [f"FAIL {test}\n{trace}" for test, trace in result.failures + result.errors]
    skips = [f"skipped {test}: {reason}" for test, reason in result.skipped]
    return result.testsRun, failures, skips, time.monotonic() - start


def main():
    names = [name for name in sys.argv[1:] if name != "--list"] or sorted(path.stem for path in HERE.glob("test_*.py"))
    classes = list(dict.fromkeys(test_class for name in names for test_class in classes_named(name)))
    if "--list" in sys.argv:
        print(*(f"{test_class.__module__}.{test_class.__name__}" for test_class in classes), sep="\n")
        return 0
    passed = failed = skipped = 0
    with concurrent.futures.ProcessPoolExecutor(os.cpu_count()) as pool:
        for test_class, (count, failures, skips, seconds) in zip(classes, pool.map(run_class, classes)):
            print(f"{test_class.__module__}.{test_class.__name__}: {count} in {seconds:.1f} s", *skips, *failures,
                  sep="\n", flush=True)
            passed += max(0, count - len(failures) - len(skips))
            failed += len(failures)
            skipped += len(skips)
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    # A run that skips everything has shown nothing. It gets the status that unittest gives it.
    return 1 if failed else 0 if passed else 5


if __name__ == "__main__":
    sys.exit(main())
