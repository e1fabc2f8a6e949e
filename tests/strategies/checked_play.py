"""`expert`, its learning and its advice, at the extremes of each game. test_bounds.py runs this with checks on."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support import GAME_NAMES, question
from test_contract import UNUSUAL_RULES

import dominolab
from dominolab.strategies.learned.trainer import Trainer

TABLES = [(game, seats, settings) for game in GAME_NAMES for seats, settings in [(2, {}), *UNUSUAL_RULES[game]]]
QUICKLY = {"effort": 0.01, "jobs": 1}


@pytest.mark.parametrize(("game", "seats", "settings"), TABLES)
def test_expert_plays_and_learns(game, seats, settings):
    asked = question(game, ["expert"] * seats, **settings)
    configured = asked.setup().configured
    trainer = Trainer(configured, asked.players[0].weights_for(configured), games=4, seed=0)
    before = trainer.snapshot()[0]
    with ThreadPoolExecutor(1) as threads:
        while trainer.games_played < trainer.games:
            trainer.play_round(threads, 1)
    assert (trainer.snapshot()[0] != before).any()


@pytest.mark.parametrize(("game", "seats", "settings"), TABLES)
def test_expert_advises(game, seats, settings):
    """Checked code is slow, so the playouts start late in the game. The last turn is there for the solver."""
    (record,) = dominolab.replay(game, players=["expert"] * seats, settings=settings)
    turns = len(record["turns"])
    for turn in (max(turns - 8, 0), turns - 1):
        assert dominolab.advise(game, record=record, turn=turn, **QUICKLY)["moves"]
