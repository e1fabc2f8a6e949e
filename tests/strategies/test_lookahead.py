"""The search that `expert` makes once no tile is hidden."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from support import GAME_NAMES, question

from dominolab.analyses.training.duels import duel
from dominolab.sim.native.jit import kernel
from dominolab.sim.position import Position
from dominolab.sim.running.engine import Engine
from dominolab.strategies.games.all_fives import inputs as all_fives
from dominolab.strategies.games.euronimoes import inputs as euronimoes


@pytest.mark.parametrize("game", GAME_NAMES)
def test_looking_ahead_wins_more(lab, game):
    asked = question(game, "expert,expert")
    expert = asked.player("expert")
    share = duel(lab, asked, expert, replace(expert, foresight="none"), "test", 400)
    assert share.value - 0.5 > 3 * share.standard_error


@pytest.mark.parametrize(
    ("game", "settings"),
    [("euronimoes", {}), ("euronimoes", {"max_pip": 3, "hand_size": 2, "market_prices": [0] * 6}), ("all-fives", {})],
)
def test_what_it_valued_in_one_game_has_no_bearing_on_another(game, settings):
    """With so small a set, nothing is hidden from the first move, and the same positions keep coming back."""
    setup = question(game, "expert,expert", **settings).setup()
    engine = Engine(setup, seed=1)
    in_order = engine.play(0, 60).values
    backward = [engine.play(index, index + 1).values for index in reversed(range(60))]
    assert (np.hstack(backward[::-1]) == in_order).all()
    assert (engine.play(0, 1).values == in_order[:, :1]).all()


@kernel
def _euronimoes_key(view):
    return euronimoes.position_key(view)


@kernel
def _all_fives_key(view):
    return all_fives.position_key(view)


@pytest.mark.parametrize(
    ("game", "key_of", "plies"), [("euronimoes", _euronimoes_key, 8), ("all-fives", _all_fives_key, 6)]
)
def test_positions_share_a_key_only_if_they_have_the_same_moves_and_score(game, key_of, plies):
    asked = question(game, "expert,expert")
    configured = asked.setup().configured
    expert = asked.players[0].decider(configured)
    random = np.random.default_rng(0)
    by_key = defaultdict(list)
    for deal in range(3):
        start = Position.dealt(configured, 1, deal)
        while not (start.is_over or start.nothing_hidden()):
            start.advance(expert.choose(start.view))
        for _ in range(150):
            position, line = start.copy(), ()
            while not position.is_over and len(line) < plies:
                moves = sorted(position.moves())
                by_key[key_of(position.view)].append((line, (tuple(moves), position.view.scores[position.seat])))
                line += (moves[random.integers(min(len(moves), 3))],)
                position.advance(line[-1])
    assert all(len({facts for _, facts in found}) == 1 for found in by_key.values())
    assert sum(len({line for line, _ in found}) > 1 for found in by_key.values()) > 10
