"""The compiled Trominii against the reference engine, and against examples worked out from the rules."""

from collections import Counter
from random import Random

import pytest
from drawing import SEEDS, SETTINGS, settings_for
from hypothesis import given, reject
from hypothesis import strategies as st
from reference.trominii import PASS, Game, move_of
from rigging import Core, examples

from dominolab.register import GAMES
from dominolab.sim.errors import InputError

W = "W"


def start(players=2, seed=0, **changes):
    return Core("trominii", move_of, players, seed, **changes)


def compare(core, pick):
    game, chance = Game(core.rules.as_json(), core.describe_deal()), Random(0)
    game.check_deal()
    while not game.over:
        assert not core.view.over and core.view.seat == game.seat
        legal, points = core.legal(), game.moves()
        assert legal.keys() == points.keys()
        core.check_refusals(legal, chance)
        top = max(points.values())
        best = [move for move in legal if points[move] == top]
        assert core.trominii_best() == (top, set(best) if top else set())
        move = pick(list(legal), best)
        assert core.apply(legal[move])
        game.apply(move, points[move])
        assert core.scores() == game.scores()
    game.check_supply()
    assert core.view.over
    assert core.winners() == game.winners()
    return game


def test_every_setting_is_varied():
    assert SETTINGS["trominii"].keys() == GAMES["trominii"].rules.model_fields.keys()


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
@examples(16)
@given(data=st.data(), seed=SEEDS, care=st.sampled_from([1, 0.5, 0]))
def test_every_decision_agrees_with_the_reference(players, data, seed, care):
    changes, chance = data.draw(settings_for("trominii", players)), Random(seed)
    try:
        core = start(players, seed, **changes)
    except InputError:
        reject()
    if changes["pieces"]:
        assert Counter(map(tuple, core.rules.as_json()["pieces"])) == Counter(map(tuple, changes["pieces"]))
    compare(core, lambda legal, best: chance.choice(best if chance.random() < care else legal))


@pytest.mark.parametrize("corner", [(0, 0), (0, 14), (14, 0), (14, 14)])
def test_the_corners_of_the_largest_table(corner):
    def distance(move):
        return abs(move[1][0] - corner[0]) + abs(move[1][1] - corner[1])

    core = start(pieces=[[9, 9, 9], [9, W, 9]] * 16, rack_size=8)
    game = compare(core, lambda legal, best: min(legal, key=distance))
    assert all((*corner, side) in game.table for side in "NESW")


def test_the_largest_set():
    chance, faces = Random(1), [W, W, 0, 7, 8, 9]
    core = start(pieces=[[a, b, c] for a in faces for b in faces for c in faces][:200], rack_size=2, table=8)
    assert len(compare(core, lambda legal, best: chance.choice(best)).table) > 124


@pytest.mark.parametrize(
    ("players", "changes"),
    [
        (2, {"max_number": 1, "wilds": 0}),
        (2, {"pieces": [[1, 2, 3]] * 9}),
        (2, {"pieces": [[1, 2, 3]] * 201}),
        (2, {"pieces": [[1, 2, 3]] * 10, "wilds": 2}),
        (2, {"pieces": [[1, 2, 3]] * 10, "max_number": 3}),
        (7, {}),
    ],
)
def test_impossible_settings_are_refused(players, changes):
    with pytest.raises(InputError):
        start(players, **changes)


def test_the_generated_set():
    deal = start().describe_deal()
    pieces = Counter(tuple(piece) for pieces in (*deal["hands"], deal["pile"]) for piece in pieces)
    assert (pieces.total(), len(pieces), pieces[W, W, W]) == (60, 57, 4)
    assert {(0, 0, 0), (0, 1, 0), (2, 0, 0), (1, 2, 3), (2, 4, 1), (5, 1, 2), (5, 5, 5)} <= pieces.keys()
    assert [len(rack) for rack in deal["hands"]] == [5, 5]


def dealt(*racks, bag=(), **changes):
    pieces = [piece for pieces in (*racks, bag) for piece in pieces]
    return start(len(racks), pieces=pieces, rack_size=len(racks[0]), **changes).rig(racks, pile=bag)


def points_for(*plays):
    """What each play scores when two seats make them in turn; None for an illegal last play."""
    pieces = [piece for piece, *_ in plays] + [(0, 0, 0)] * (len(plays) % 2)
    core, points = dealt(pieces[::2], pieces[1::2]), []
    for piece, *cell in plays:
        if (piece, tuple(cell)) not in core.legal():
            return [*points, None]
        seat, before = core.view.seat, core.scores()
        core.make((piece, tuple(cell)))
        points.append(core.scores()[seat] - before[seat])
    return points


# The first piece has its right angle at the centre of square (7, 7), a 4 at its NW corner and a 2 at its NE.
FIRST = ((1, 4, 2), 7, 7, "N")
PLAYS = {
    "the first piece scores nothing": ([FIRST], [0]),
    "two 4s make 8": ([FIRST, ((0, 4, 0), 6, 6, "S")], [0, 8]),
    "three make 12": ([FIRST, ((0, 4, 0), 6, 6, "S"), ((0, 0, 4), 6, 6, "E")], [0, 8, 12]),
    "two junctions add up": ([FIRST, ((1, 2, 5), 7, 7, "E")], [0, 2 + 4]),
    "right angles meet without an edge": ([FIRST, ((1, 5, 5), 7, 7, "S")], [0, 2]),
    "a piece cannot be flipped": ([FIRST, ((0, 4, 2), 7, 6, "S")], [0, None]),
    "its mirror image fits": ([FIRST, ((0, 2, 4), 7, 6, "S")], [0, 4 + 8]),
    "every junction must match": ([FIRST, ((1, 3, 5), 7, 7, "E")], [0, None]),
    "a piece must touch another": ([FIRST, ((1, 4, 2), 6, 6, "N")], [0, None]),
    "a cell holds one piece": ([FIRST, FIRST], [0, None]),
    "blanks join and score nothing": ([((0, 0, 0), 7, 7, "N"), ((0, 0, 5), 7, 7, "E")], [0, 0]),
    "a blank is not wild": ([((0, 0, 0), 7, 7, "N"), ((1, 5, 5), 7, 7, "S")], [0, None]),
    "a wild joins anything and scores nothing": ([FIRST, ((W, W, W), 7, 7, "E")], [0, 0]),
    "anything joins a wild and scores nothing": ([((W, W, W), 7, 7, "N"), ((5, 5, 5), 7, 7, "E")], [0, 0]),
    "a wild does not swell a crowd": ([FIRST, ((W, W, W), 6, 6, "S"), ((3, 3, 4), 6, 6, "E")], [0, 0, 8]),
    "a wild does not hide a number": ([FIRST, ((W, W, W), 6, 6, "S"), ((3, 3, 5), 6, 6, "E")], [0, 0, None]),
    "the numbered corner of a partly wild piece scores": ([FIRST, ((W, 2, 5), 7, 7, "E")], [0, 4]),
    "four right angles": ([((5, 0, 0), 7, 7, side) for side in "NESW"], [0, 10, 15, 20]),
}


@pytest.mark.parametrize(("plays", "points"), PLAYS.values(), ids=PLAYS)
def test_play(plays, points):
    assert points_for(*plays) == points


def test_eight_tips_at_one_junction():
    leading = [((0, 4, 0), *cell) for cell in [(7, 7, "N"), (6, 7, "E"), (6, 6, "S"), (7, 6, "W")]]
    trailing = [((0, 0, 4), *cell) for cell in [(7, 7, "W"), (6, 7, "N"), (6, 6, "E"), (7, 6, "S")]]
    assert points_for(*leading, *trailing) == [0, 8, 12, 16, 20, 24, 28, 32]


@pytest.mark.parametrize(("table", "middle"), [(3, 1), (4, 2), (15, 7)])
def test_the_first_piece_has_one_cell_and_copies_count_once(table, middle):
    core = dealt([(1, 2, 3), (1, 2, 3), (1, 3, 2)], [(0, 0, 0)] * 3, table=table)
    assert core.legal().keys() == {((1, 2, 3), (middle, middle, "N")), ((1, 3, 2), (middle, middle, "N"))}


def test_a_wild_can_take_the_fifteen_cells_round_the_first_piece():
    core = dealt([FIRST[0]], [(W, W, W)])
    core.make((FIRST[0], FIRST[1:]))
    assert len(core.legal()) == 14


def test_a_play_draws_and_a_pass_does_not():
    core = dealt([(1, 1, 1)], [(2, 2, 2)], bag=[(1, 2, 2), (3, 3, 3)])
    core.make(((1, 1, 1), (7, 7, "N")))
    assert core.legal().keys() == {PASS}
    core.make(PASS)
    assert core.describe_deal() == {"hands": [[[1, 2, 2]], [[2, 2, 2]]], "pile": [[3, 3, 3]]}
    assert PASS not in core.legal()
    core.make(((1, 2, 2), (7, 7, "S")))
    assert PASS not in core.legal()


def test_the_game_ends_when_everyone_has_passed_and_a_tie_is_shared():
    core = dealt([(1, 1, 1)], [(2, 2, 2)], [(3, 3, 3)])
    core.make(((1, 1, 1), (7, 7, "N")), PASS, PASS)
    assert not core.view.over
    core.make(PASS)  # seat 0, whose rack is empty
    assert (core.view.over, core.winners()) == (True, [0, 1, 2])


def test_the_game_ends_when_the_racks_are_empty():
    core = dealt([(1, 1, 1)], [(1, 2, 2)])
    core.make(((1, 1, 1), (7, 7, "N")), ((1, 2, 2), (7, 7, "S")))
    assert (core.view.over, core.scores(), core.winners()) == (True, [0, 2], [1])
