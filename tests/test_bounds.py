"""Numba checks no array bounds unless asked, so the tests that reach the extremes are run again with checks on."""

import sys

from support import ROOT, finish, start

EXTREMES = [
    "test_rules_euronimoes.py",
    "test_rules_trominii.py",
    "test_rules_all_fives.py",
    "test_contract.py",
    "checked_play.py",
]
WANTED = "test_rules or checked_play or (follow_the_rules and (random or search))"


def test_no_kernel_leaves_its_arrays():
    """Checked code is compiled afresh and runs only briefly, so optimising it would cost more time than it saves."""
    files = [ROOT / "tests" / name for name in EXTREMES]
    pytest = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    process = start("-k", WANTED, *files, command=pytest, NUMBA_BOUNDSCHECK=1, NUMBA_OPT=0)
    assert " passed" in finish(process)[0]
