"""Numba checks no array bounds unless asked, so the tests that reach the extremes are run again with checks on."""

import sys

from support import ROOT, finish, start

EXTREMES = ["test_rules_euronimoes.py", "test_rules_trominii.py", "test_rules_all_fives.py", "test_contract.py"]
WANTED = "test_rules or (follow_the_rules and (random or search))"


def test_no_kernel_leaves_its_arrays():
    files = [ROOT / "tests" / name for name in EXTREMES]
    process = start(
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "-k",
        WANTED,
        *files,
        command=[sys.executable],
        NUMBA_BOUNDSCHECK=1,
    )
    assert " passed" in finish(process)[0]
