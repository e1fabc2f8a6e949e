"""Hypothesis strategies for every setting of every game, and for custom rules to go with them."""

from hypothesis import strategies as st
from support import EXAMPLES, ROOT

SEEDS = st.integers(0, 2**64 - 1)
_POINTS = st.just(0) | st.integers(-99, 99) | st.lists(st.integers(-20, 20), min_size=6, max_size=6)
_WITHOUT = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=8)


@st.composite
def _own_sets(draw):
    """Few faces make crowded junctions and duplicates; many make passes."""
    faces = st.sampled_from(draw(st.lists(st.sampled_from(["W", *range(10)]), min_size=2, max_size=11)))
    pieces = draw(st.lists(st.lists(faces, min_size=3, max_size=3), min_size=8, max_size=30))
    return pieces * draw(st.integers(1, 3))


SETTINGS = {
    "euronimoes": {
        "market_prices": st.lists(st.integers(-2, 4) | st.integers(-9, 9), min_size=1, max_size=8),
        "start_chips": st.integers(0, 20) | st.lists(st.integers(0, 20), min_size=4, max_size=4),
        "max_chips": st.integers(0, 5) | st.integers(0, 20),
        "pile_chips": st.integers(0, 4),
        "chip_points": st.integers(0, 5),
        "bomb_points": st.integers(0, 20),
        "level_points": st.integers(0, 5),
        "hand_size": st.integers(1, 6),
        "max_pip": st.integers(3, 5) | st.integers(3, 9),
        "sets": st.sampled_from([None, 1, 2]),
        "starter": st.sampled_from(["heaviest_tile", "lot"]),
        "ending": st.sampled_from(["finish_round", "at_once", "play_out"]),
        "tie_break": st.sampled_from(["last_mover", "shared"]),
        "start_points": _POINTS,
        "hand_points": st.integers(0, 5),
        "bomb_length": st.none() | st.integers(3, 4) | st.integers(3, 10),
        "max_level": st.none() | st.integers(1, 3) | st.integers(1, 15),
        "market_rotates": st.booleans(),
        "without": _WITHOUT,
    },
    "all-fives": {
        "hand_size": st.none() | st.integers(1, 7) | st.integers(1, 27),
        "max_pip": st.integers(3, 9),
        "opening": st.sampled_from(["highest_double", "any_tile", "first_double"]),
        "spinner": st.booleans(),
        "drawing": st.sampled_from(["optional", "until_playable", "free", "none"]),
        "multiple": st.integers(0, 10),
        "rounding": st.integers(1, 10),
        "teams": st.booleans(),
        "target": st.just(0) | st.integers(1, 100),
        "reserve": st.integers(0, 2),
        "spinner_counts": st.sampled_from(["until_flanked", "until_covered"]),
        "rounding_way": st.sampled_from(["nearest", "up", "down"]),
        "closing": st.sampled_from(["opponents", "difference"]),
        "block_tie": st.sampled_from(["nobody", "split"]),
        "start_points": _POINTS,
        "without": _WITHOUT,
    },
    "trominii": {
        "rack_size": st.integers(1, 8),
        "table": st.integers(3, 5) | st.integers(3, 15),
        "max_number": st.integers(1, 7),
        "wilds": st.integers(0, 12),
        "pieces": st.none() | _own_sets(),
        "start_points": _POINTS,
    },
}

_HOUSE = ROOT / "tests/house_rules.py"
_SMALL = st.integers(0, 6)
# By game: each rule, with its parameters.
RULES = {
    "euronimoes": {
        f"{EXAMPLES}/custom/euronimoes.py:long_runs": {"length": st.integers(1, 5), "points": st.integers(-3, 6)},
        f"{EXAMPLES}/custom/euronimoes.py:high_runs": {},
        f"{EXAMPLES}/custom/euronimoes.py:across_only": {},
        f"{_HOUSE}:double_trouble": {"points": st.integers(-4, 4)},
        f"{_HOUSE}:no_bargains": {},
        f"{_HOUSE}:run_bonus": {"length": st.integers(1, 5), "points": st.integers(-3, 6)},
    },
    "all-fives": {
        f"{EXAMPLES}/custom/all_fives.py:threes": {},
        f"{_HOUSE}:paid_to_wait": {"points": _SMALL},
        f"{_HOUSE}:doubles_first": {},
        f"{_HOUSE}:caught_with_doubles": {"points": st.integers(-6, 1)},
        f"{_HOUSE}:from_the_next_hand": {},
    },
    "trominii": {
        f"{EXAMPLES}/custom/trominii.py:full_circle": {"points": st.integers(-30, 30)},
        f"{_HOUSE}:edge_to_edge": {},
        f"{_HOUSE}:left_in_rack": {},
    },
}


@st.composite
def settings_for(draw, game, players):
    """Settings are made to suit each other, so that few are refused."""
    drawn = draw(st.fixed_dictionaries(SETTINGS[game]))
    if drawn.get("pieces"):
        del drawn["max_number"], drawn["wilds"]
    if "without" in drawn:
        tiles = {tuple(sorted(number % (drawn["max_pip"] + 1) for number in tile)) for tile in drawn["without"]}
        drawn["without"] = [f"{low}-{high}" for low, high in sorted(tiles)] or None
    points = drawn["start_points"] if isinstance(drawn["start_points"], list) else [drawn["start_points"]] * players
    if game == "all-fives":
        drawn["teams"] &= players == 4
        points = [min(each, (drawn["target"] or 100) - 1) for each in (points[:2] * 2 if drawn["teams"] else points)]
    if game == "euronimoes":
        chips, limit = drawn["start_chips"], drawn["max_chips"] + 1
        drawn["start_chips"] = chips % limit if isinstance(chips, int) else [each % limit for each in chips[:players]]
        drawn["bomb_length"] = drawn["bomb_length"] and min(drawn["bomb_length"], drawn["max_pip"] + 1)
    return drawn | {"start_points": points[:players]}


@st.composite
def rules_for(draw, game, including):
    """Some custom rules, and values for their parameters."""
    names = [name for name in RULES[game] if name == including or draw(st.integers(0, 2)) == 2]
    parameters = {
        f"{name.rpartition(':')[2]}.{key}": values for name in names for key, values in RULES[game][name].items()
    }
    return names, draw(st.fixed_dictionaries(parameters))
