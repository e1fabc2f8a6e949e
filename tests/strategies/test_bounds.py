"""Numba checks no array bounds unless asked, so the tests that reach the extremes are run again with checks on."""

import sys

import pytest
from support import GAME_NAMES, ROOT, finish, start


@pytest.mark.slow
@pytest.mark.parametrize("game", GAME_NAMES)
def test_no_kernel_leaves_its_arrays(game):
    """Checked code runs only briefly, so it is optimised lightly. With no optimising it compiles 2.5 times slower."""
    rules_tests = f"test_rules_{game.replace('-', '_')}"
    files = [
        *sorted((ROOT / "tests/sim").glob(f"{rules_tests}*.py")),
        ROOT / "tests/strategies/test_contract.py",
        ROOT / "tests/strategies/checked_play.py",
    ]
    wanted = f"{rules_tests} or ({game} and (checked_play or (follow_the_rules and (random or search))))"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    process = start("-k", wanted, *files, command=command, NUMBA_BOUNDSCHECK=1, NUMBA_OPT=1)
    assert " passed" in finish(process)[0]
