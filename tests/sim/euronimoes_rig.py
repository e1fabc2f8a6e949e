"""Starting, rigging and checking a game of Euronimoes, for the tests of its rules."""

from reference.euronimoes import Game, placement, tile_of
from rigging import Core


def name_move(turn):
    return placement(turn["tile"], turn["cells"]) if "tile" in turn else turn["take"]


def start(players=2, seed=0, **changes):
    return Core("euronimoes", name_move, players, seed, **changes)


def reference_for(core):
    game = Game(core.rules.as_json(), core.describe_deal())
    game.check_deal()
    return game


def check_moves(core, game):
    legal = core.legal()
    assert legal.keys() == set(game.takes() or game.placements())
    return legal


def check_best(core, game, tiles):
    """Gives the best placements of all the tiles together."""
    found = [game.layouts[game.seat].best([tile]) for tile in tiles]
    assert [core.euronimoes_best(tile) for tile in tiles] == found
    lowest = min(change for change, _ in found)
    return sorted({halves for change, placements in found if change == lowest for halves in placements})


def make_in_both(core, game, legal, move):
    assert not core.view.over and core.view.seat == game.seat
    assert core.apply(legal[move])
    if isinstance(move, tuple):
        game.place(move)
    else:
        game.take(move)
    game.check_supply()
    assert (core.scores(), core.view.over, core.view.turn) == (game.scores(), game.over, len(game.movers))


def play_on(core, take="pile"):
    """One turn, in which only the take matters."""
    legal = core.legal()
    if any(not isinstance(move, tuple) for move in legal):
        core.make(take if take in legal else 0)
    assert core.apply(core.moves()[0])


def across(a, b, x, y):
    return placement([a, b], [(x, y), (x + 1, y)])


def down(a, b, x, y):
    return placement([a, b], [(x, y), (x, y + 1)])


def dealt_for(plan, players=2, core=None, **changes):
    """A game without chips in which seat 0, by drawing blind, has each tile of a plan in time."""
    plain = {"hand_size": 1, "market_prices": [0], "start_chips": 0, "max_chips": 0, "starter": "lot", "sets": 2}
    first, *later = map(tile_of, plan)
    pile = [each for tile in later for each in (tile, *[None] * (players - 1))][: 1 - players]
    return (core or start(players, **plain | changes)).rig([[first]], pile=pile)


def score_after(*plan, **changes):
    """Seat 0's score after these placements, or None if the last is illegal."""
    core = dealt_for(plan, **changes)
    for halves in plan[:-1]:
        core.make("pile", halves)
        while core.view.seat:
            play_on(core)
    core.make("pile")
    if plan[-1] not in core.legal():
        return None
    core.make(plan[-1])
    return core.scores()[0]
