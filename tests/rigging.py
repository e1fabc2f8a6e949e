"""What the rule tests share, and all that they know of the kernels' insides."""

import numpy as np
from hypothesis import HealthCheck, settings

from dominolab.register import GAMES
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.dominoes import TILES
from dominolab.sim.core.loop import MAX_STEPS
from dominolab.sim.core.moves import MAX_MOVES, without_score
from dominolab.sim.core.streams import signed
from dominolab.sim.errors import InputError
from dominolab.sim.games.all_fives import dealing
from dominolab.sim.games.all_fives import play as all_fives
from dominolab.sim.games.euronimoes import fits
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.games.trominii import play as trominii
from dominolab.sim.native.jit import kernel
from dominolab.sim.position import Position
from dominolab.strategies.games.trominii.simple import list_best

LONGEST_GAME = MAX_STEPS

# The moves that place nothing, so that they can be tried where they are not listed.
_PLAIN_MOVES = {
    "euronimoes": list(range(MAX_SLOTS + 1)),
    "trominii": [trominii.PASS],
    "all-fives": [all_fives.DRAW, all_fives.PASS],
}


def examples(count):
    return settings(
        max_examples=count, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )


class Core(Position):
    """A game on the compiled core, with moves named as `name_move` names those of a record."""

    def __init__(self, name, name_move, players=2, seed=0, preset="standard", custom=(), **changes):
        self.game, self.name_move = GAMES[name], name_move
        super().__init__(ConfiguredGame.of(self.game, self.game.load_rules(preset, changes, custom), players))
        self._kernels.deal(self.state, signed(seed), 0)
        self.rules, self._met = self.configured.rules, {}

    def apply(self, move):
        return tried(self, move)

    def named(self, moves):
        """Moves by their names, which must be distinct."""
        named = {self.name_move(self.describe(move)): move for move in map(without_score.py_func, map(int, moves))}
        assert len(named) == len(moves), "a move is listed twice"
        return named

    def legal(self):
        return self.named(self.moves())

    def make(self, *names):
        for name in names:
            assert self.apply(self.legal()[name])

    def check_refusals(self, legal, chance):
        """Try the plain moves, and some that were legal earlier, wherever they are not legal now."""
        earlier = chance.sample(list(self._met), min(len(self._met), 6))
        for move in _PLAIN_MOVES[self.game.name] + earlier:
            name = self.name_move(self.describe(move))
            assert name in legal or not self.apply(move), f"{name} was accepted"
        self._met |= dict.fromkeys(chance.choices(self.moves(), k=4))

    def rig(self, hands, market=(), pile=(), first_to_draw=0):
        """Start again from this deal. Tiles left out, or given as None, come from the rest of the set in its order."""
        rules, players = self.rules.as_json(), self.view.players
        kinds = list(self.game.tiles(self.rules))
        if self.game.name == "trominii":
            rest, hand_size = list(self.rules.piece_set()), rules["rack_size"]
        else:
            rest, hand_size = kinds * rules.get("sets", 1), rules["hand_size"]
        deck = [tile for hand in _padded(hands, players) for tile in _padded(hand or (), hand_size)]
        deck = _padded([*deck, *_padded(market, len(rules.get("market_prices", ()))), *pile], len(rest))
        for tile in filter(None, deck):
            rest.remove(tile)
        notation = self.game.notation
        self.state.deck[: len(deck)] = [notation.tile_number(self.rules, tile or rest.pop(0)) for tile in deck]
        lay_out_again(self.game.name, self, first_to_draw)
        return self

    def euronimoes_best(self, tile):
        """From the cache that greedy uses: a tile's lowest score change for the mover, and its placements."""
        change, count = _euronimoes_best(self.state, TILES.index(tile), _BUFFER)
        return change, set(self.named(_BUFFER[:count]))

    def trominii_best(self):
        """From the search that greedy uses: the top score, and the plays that reach it if it is above 0."""
        count, best = _trominii_best(self.state, _BUFFER)
        return best, set(self.named(_BUFFER[:count]))


def tried(position, move):
    """Make a move if it is legal, and say whether it was."""
    try:
        position.push(move)
    except InputError:
        return False
    return True


def dealt(name, players=2, seed=0, index=0, preset="standard", custom=(), **changes):
    rules = GAMES[name].load_rules(preset, changes, custom)
    return Position.dealt(ConfiguredGame.of(GAMES[name], rules, players), seed, index)


def lay_out_again(name, position, first_to_draw=0):
    """Restart a game whose deck has been reordered."""
    if name == "all-fives":
        _lay_out_all_fives(position.state, first_to_draw)
    else:
        position._kernels.lay_out(position.state)


def _padded(tiles, length):
    assert len(tiles) <= length
    return [*tiles, *[None] * (length - len(tiles))]


@kernel
def _lay_out_all_fives(state, first_to_draw):
    state.seat_view.seat = 0
    dealing.lay_out(state)
    if dealing.double_opens(state.seat_view):
        dealing.find_opening_double(state, first_to_draw)
    for seat in range(state.seat_view.players):
        state.seat_view.dealt[seat] = state.seat_view.held[seat]


@kernel
def _euronimoes_best(state, tile, moves):
    layout = state.seat_view.layouts[state.seat_view.seat]
    fits.update_fits(layout)
    change = fits.best_change(layout, tile)
    return change, fits.list_cheapest(layout, tile, change, moves, 0)


@kernel
def _trominii_best(state, moves):
    return list_best(state.seat_view, 0, moves)


_BUFFER = np.empty(MAX_MOVES, np.int64)
