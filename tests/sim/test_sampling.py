"""Sampled games under unusual settings, against a count of every deal that could have led to the same view."""

import random
from collections import Counter
from itertools import permutations
from operator import eq

import pytest
from rigging import dealt, lay_out_again, tried
from scipy.stats import chisquare

from dominolab.register import GAMES

SAMPLES = 1000
POSITIONS = 3
# Sets of eight tiles, which leave 720 orders for the six that seat 0 is not dealt.
EIGHT_TILES = {"max_pip": 3, "hand_size": 2, "without": "1-2,0-3"}
FREE_LEAD = EIGHT_TILES | {"opening": "any_tile"}


def hands_of(position):
    return str([sorted(hand) for hand in position.describe_deal()["hands"]])


def moves_until(real, word, chance):
    """Play at random until seat 0 has a real move, after seat 1 has made a move with this word. Else None."""
    moves, is_said = [], False
    while not real.is_over:
        if is_said and real.seat == 0 and real.describe(real.moves()[0]).get("action") not in ("draw", "pass"):
            return moves
        moves.append(chance.choice(real.moves()))
        is_said |= real.seat == 1 and word in real.describe(moves[-1]).values()
        real.push(moves[-1])
    return None


def sights(name, position, moves):
    """What seat 0 sees at the start and after each move, with None for a move that is illegal."""
    lay_out_again(name, position)
    yield position.seen_by(0)
    for move in moves:
        yield (position.seen_by(0), position.is_over) if tried(position, move) else None


def deals_by_hands(name, position, moves):
    """Of the orders of the deck that look the same to seat 0, how many give each set of hands."""
    notation, rules, deck = GAMES[name].notation, position.configured.rules, position.state.deck
    own = [notation.tile_number(rules, tuple(tile)) for tile in position.describe_deal()["hands"][0]]
    places = [place for place in range(len(GAMES[name].tiles(rules))) if deck[place] not in own]
    deals, real = Counter(), list(sights(name, position, moves))
    for order in permutations(deck[places]):
        deck[places] = order
        if all(map(eq, sights(name, position, moves), real)):
            deals[hands_of(position)] += 1
    return deals


@pytest.mark.parametrize(
    ("name", "settings", "word"),
    [
        ("all-fives", FREE_LEAD | {"drawing": "free", "reserve": 2}, "pass"),
        ("all-fives", FREE_LEAD | {"drawing": "free"}, "draw"),
        ("all-fives", FREE_LEAD | {"drawing": "until_playable", "reserve": 2}, "pass"),
        ("all-fives", EIGHT_TILES | {"opening": "first_double", "reserve": 1}, "draw"),
        ("euronimoes", EIGHT_TILES | {"market_prices": [0], "market_rotates": False, "starter": "lot"}, "pile"),
    ],
)
def test_hands_come_as_often_as_the_deals_that_give_them(name, settings, word):
    checked = 0
    for index in range(1000):
        start = dealt(name, index=index, **settings)
        lay_out_again(name, start)
        real = start.copy()
        if (moves := moves_until(real, word, random.Random(index))) is None:
            continue
        if len({hands_of(real.sampled(seed)) for seed in range(20)}) == 1:
            continue
        deals = deals_by_hands(name, start, moves)
        drawn = Counter(hands_of(real.sampled(seed)) for seed in range(SAMPLES))
        assert set(drawn) == set(deals)
        expected = [SAMPLES * deals[hands] / deals.total() for hands in drawn]
        assert chisquare(list(drawn.values()), expected).pvalue > 1e-4
        if (checked := checked + 1) == POSITIONS:
            break
    assert checked == POSITIONS
