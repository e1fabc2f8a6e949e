"""A game taken one decision at a time from Python, for records and tests."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from dominolab.sim.core import streams
from dominolab.sim.core.game import Game
from dominolab.sim.core.table import MAX_MOVES
from dominolab.sim.inputs.settings import Rules
from dominolab.sim.native.jit import kernel
from dominolab.sim.running.engine import Engine, new_state, signed

RECORD_FORMAT = 1


@cache
def _entries(game: Any) -> tuple[Callable[..., None], Callable[..., int], Callable[..., bool], Callable[..., int]]:
    @kernel
    def deal(state: Any, seed: int, index: int) -> None:
        streams.start(state.stream, streams.game_key(seed, index), streams.DEAL, 0)
        game.deal(state)

    @kernel
    def list_moves(state: Any, moves: Any) -> Any:
        return game.list_moves(state.seen, moves)

    @kernel
    def apply(state: Any, move: int) -> Any:
        return game.apply(state, move)

    @kernel
    def winners(state: Any) -> Any:
        return game.winners(state.seen)

    return deal, list_moves, apply, winners


class Stepper:
    def __init__(self, game: Game, rules: Rules, players: int, seed: int, index: int) -> None:
        self.rules = game.resolve(rules, players)
        self.state = new_state(game, self.rules, players)
        self.view = self.state.seen
        self._notation = game.module("notation")
        self._moves = np.empty(MAX_MOVES, np.int64)
        deal, self._list_moves, self._apply, self._winners = _entries(game.module("play"))
        deal(self.state, signed(seed), index)

    def moves(self) -> list[int]:
        """The distinct legal moves."""
        return [int(move) for move in self._moves[: self._list_moves(self.state, self._moves)]]

    def describe(self, move: int) -> dict[str, Any]:
        """A move of the present position, in the words of a game record."""
        described: dict[str, Any] = self._notation.describe_move(self.view, move)
        return described

    def describe_deal(self) -> dict[str, Any]:
        """The hands and the pile, in the words of a game record."""
        described: dict[str, Any] = self._notation.describe_deal(self.state)
        return described

    def apply(self, move: int) -> bool:
        """Make a move if it is legal, and say whether it was."""
        return self._apply(self.state, move)

    def scores(self) -> list[int]:
        return [int(score) for score in self.view.scores[: self.view.players]]

    def winners(self) -> list[int]:
        mask = self._winners(self.state)
        return [seat for seat in range(self.view.players) if mask >> seat & 1]

    def follow(self, moves: list[int]) -> dict[str, Any]:
        """Make all the moves of a game, and give its deal and turns."""
        hands: list[dict[str, Any]] = [self.describe_deal() | {"turns": []}]
        turn: dict[str, Any] = {}
        for move in moves:
            seat, turns_before = int(self.view.seat), self.view.turn
            choices = sum(map(self._notation.is_placement, self.moves()))
            turn |= self.describe(move)
            self.apply(move)
            if self.view.turn > turns_before:
                whole_turn = {"seat": seat} | self._notation.EMPTY_TURN | turn
                hands[-1]["turns"].append(whole_turn | {"choices": choices, "scores": self.scores()})
                turn = {}
            if self.view.hands_dealt > len(hands):
                hands.append(self.describe_deal() | {"turns": []})
        if not self.rules.is_match():
            return hands[0]
        # A match keeps the keys of a single hand as well: the first deal, and all the turns.
        return hands[0] | {"turns": [turn for hand in hands for turn in hand["turns"]], "rounds": hands}


def record_games(engine: Engine, seed: int, indices: range) -> list[dict[str, Any]]:
    """The records of some games of a run."""
    setup, records = engine.setup, []
    about = {"format": RECORD_FORMAT, "game": setup.game_name, "rules": setup.resolved.as_json()}
    for index in indices:
        stepper = Stepper(setup.game, setup.rules, setup.seats, seed, index)
        played = stepper.follow(engine.moves_of(index))
        ending = {"scores": stepper.scores(), "winners": stepper.winners()}
        records.append(about | {"players": setup.names, "seed": seed, "index": index} | played | ending)
    return records
