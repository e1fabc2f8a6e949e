"""Where a Euronimoes tile may lie and what it scores, up to the largest layouts."""

from random import Random

import pytest
from euronimoes_rig import (
    across,
    check_best,
    check_moves,
    dealt_for,
    down,
    make_in_both,
    reference_for,
    score_after,
    start,
)
from reference.euronimoes import placement

GAP = [across(2, 3, 0, 0), down(4, 5, 1, 1)]  # a 2 at (0, 0), beside a run that reaches two rows further down
SQUARE = [down(1, 2, 0, 0), down(5, 6, 1, 0)]
SECOND_LEVEL = [*SQUARE, across(1, 5, 0, 0), across(2, 6, 0, 1)]
THIRD_LEVEL = [*SECOND_LEVEL, down(1, 2, 0, 0), down(5, 6, 1, 0)]
ALMOST_A_BOMB = [down(0, 1, 0, 0), down(2, 3, 0, 2), down(4, 5, 0, 4)]

PLACEMENTS = {
    "lone cells score their numbers": ([across(6, 4, 0, 0)], 10),
    "a run scores its lowest number": ([down(6, 5, 0, 0)], 5),
    "the first tile covers the origin": ([across(6, 4, -1, 0)], None),
    "a vertical tile needs consecutive pips": ([down(6, 4, 0, 0)], None),
    "a double cannot stand": ([down(3, 3, 0, 0)], None),
    "rows are free": ([across(6, 4, 0, 0), across(1, 1, 2, 0)], 12),
    "a corner is not an edge": ([across(6, 4, 0, 0), across(1, 1, 2, 1)], None),
    "6-5-4": ([down(6, 5, 0, 0), across(4, 1, 0, 2)], 5),
    "6-5-5": ([down(6, 5, 0, 0), across(5, 1, 0, 2)], None),
    "4-5-4": ([down(4, 5, 0, 0), across(4, 1, 0, 2)], None),
    "4-5-6-5": ([down(4, 5, 0, 0), down(6, 5, 0, 2)], None),
    "a run grows upward too": ([down(4, 5, 0, 0), down(2, 3, 0, -2)], 2),
    "one tile continues two runs": ([across(6, 2, 0, 0), across(5, 3, 0, 1)], 7),
    "both halves must fit": ([across(6, 2, 0, 0), across(5, 4, 0, 1)], None),
    "a gap separates two runs": ([*GAP, across(0, 6, -1, 2)], 11),
    "a gap is filled to make one run": ([*GAP, across(6, 4, -1, 2), across(5, 3, -1, 1)], 10),
    "a filled gap cannot turn": ([*GAP, across(6, 2, -1, 2), across(5, 3, -1, 1)], None),
    "a filled gap cannot jump": ([*GAP, across(6, 5, -1, 2), across(5, 3, -1, 1)], None),
    "six cells are no bomb": (ALMOST_A_BOMB, 0),
    "a bomb": ([*ALMOST_A_BOMB, across(6, 1, 0, 6)], -2),
    "a bomb upside down": ([down(6, 5, 0, 0), down(4, 3, 0, 2), down(2, 1, 0, 4), across(0, 0, 0, 6)], -3),
    "level 2": ([*SQUARE, across(1, 5, 0, 0)], 4),
    "a vertical tile on top": ([across(1, 5, 0, 0), across(2, 6, 0, 1), down(1, 2, 0, 0)], 4),
    "on top of two copies": ([down(1, 2, 0, 0), down(1, 2, 1, 0), across(1, 1, 0, 0)], 0),
    "each half must match": ([*SQUARE, across(5, 1, 0, 0)], None),
    "not on one tile": ([*SQUARE, down(1, 2, 0, 0)], None),
    "not across two heights": ([*SQUARE, across(1, 5, 0, 0), down(1, 2, 0, 0)], None),
    "not half on the ground": ([*SQUARE, across(5, 3, 1, 0)], None),
    "level 3, and covered tiles still count": ([*SECOND_LEVEL, down(1, 2, 0, 0)], -1),
    "level 4": ([*THIRD_LEVEL, across(1, 5, 0, 0)], -8),
    "a run goes on beside a stack": ([*SECOND_LEVEL, across(0, 4, 0, -1)], 0),
}


@pytest.mark.parametrize(("plan", "score"), PLACEMENTS.values(), ids=PLACEMENTS)
def test_placement(plan, score):
    assert score_after(*plan) == score


def test_a_bomb_is_as_long_as_the_set_allows():
    assert score_after(*ALMOST_A_BOMB, max_pip=5, bomb_points=7) == -7
    assert score_after(*ALMOST_A_BOMB, across(6, 1, 0, 6), max_pip=7, sets=1) == 1


def test_level_points_scale_every_level():
    assert score_after(*THIRD_LEVEL, level_points=3) == 6 - 3 * (2 + 2 + 3 + 3)


def test_copies_count_once_and_a_double_has_one_way_round():
    core = start(sets=2).rig([[(1, 2), (1, 2), (3, 3)]], pile=[(0, 5)])
    core.make("pile")
    turned = {across(1, 2, 0, 0), across(2, 1, 0, 0), down(1, 2, 0, 0), down(2, 1, 0, 0)}
    assert core.legal().keys() == turned | {across(3, 3, 0, 0), across(0, 5, 0, 0), across(5, 0, 0, 0)}


# The largest layouts. The tall ones reach past the first or last row of a bitboard, so the core must shift them.

LONGEST = {"players": 3, "max_pip": 8, "ending": "play_out"}  # 30 plays each
TALLEST = {"players": 4, "max_pip": 9, "ending": "play_out"}  # the most tiles that can stand
EVERY_TILE = [(a, b) for b in range(10) for a in range(b + 1)]


def build(plan, core):
    """Play a whole game, comparing each of seat 0's decisions. Gives its layout."""
    game, chance, plan = reference_for(core), Random(0), list(plan)
    layout, tiles = game.layouts[0], [tile for tile in EVERY_TILE if tile[1] <= game.rules["max_pip"]]
    while not game.over:
        if game.takes():
            make_in_both(core, game, check_moves(core, game), "pile" if game.pile else 0)
        if game.seat:
            legal = core.named(core.moves()[:1])
            make_in_both(core, game, legal, *legal)
            continue
        legal = check_moves(core, game)
        core.check_refusals(legal, chance)
        best = check_best(core, game, game.hands[0])
        if len(plan) == 1 or len(game.hands[0]) == 1:
            check_best(core, game, tiles)  # the Market could offer any of them
        make_in_both(core, game, legal, plan.pop(0) if plan else chance.choice(best))
    assert not plan
    assert core.winners() == game.winners()
    return layout


def span(layout, axis):
    places = [cell[axis] for cell in layout.stacks]
    return min(places), max(places)


def staircase(way):
    """Four runs, each starting beside the end of the last, with a tile on top of each joint."""
    plan, y, last = [], 0 if way > 0 else 1, None
    for x, run in enumerate([range(10), range(10), range(1, 9), range(1, 9)]):
        for number in run[::2]:
            plan.append(placement([number, number + 1], [(x, y), (x, y + way)]))
            if x and number == run[0]:
                plan.append(across(last, number, x - 1, y))
            y += 2 * way
        y, last = y - way, run[-1]
    return plan


@pytest.mark.parametrize(("way", "columns"), [(1, (0, 59)), (-1, (-58, 1))])
def test_the_widest_layout(way, columns):
    plan = [across(*tile, 2 * way * turn, 0) for turn, tile in enumerate(EVERY_TILE[:30])]
    assert span(build(plan, dealt_for(plan, **LONGEST)), axis=0) == columns


@pytest.mark.parametrize("way", [1, -1])
def test_the_tallest_layout(way):
    plan = staircase(way)
    top, bottom = span(build(plan, dealt_for(plan, **TALLEST)), axis=1)
    assert bottom >= 32 if way > 0 else top <= -31


def tower():
    """Six levels on a base of two rows, from two copies of each tile."""
    top = [0, 2, 5, 1, 6, 3, 7, 4]
    standing = [down(number, number + 1, x, 0) for x, number in enumerate(top)]
    second = [across(top[x] + y, top[x + 1] + y, x, y) for x in (0, 2, 4, 6) for y in (0, 1)]
    return standing + second + standing[1:7] + [across(top[x], top[x + 1], x, 0) for x in (1, 3, 5, 2, 4, 3)]


def test_the_highest_layout():
    assert max(build(tower(), dealt_for(tower(), **LONGEST)).levels) == 6
    assert score_after(*tower(), **LONGEST) == 28 - 8 * 2 - 6 * 3 - 3 * 4 - 2 * 5 - 6


def test_a_game_leaves_nothing_behind_for_the_next():
    # A run plays all its games in one state, and clears only part of it between them.
    core = dealt_for(staircase(-1), **TALLEST)
    build(staircase(-1), core)
    assert max(build(tower()[:16], dealt_for(tower()[:16], 4, core)).levels) >= 2
