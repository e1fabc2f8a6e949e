"""`expert` against an outside engine at partnership Block: the package `dominoes`, as a player in plain Python."""

import os
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from measuring import Row

import dominolab

WHAT = "expert's wins against dominoes, partnership Block"
DEALS = 300  # each is played from both sides
TIMED_GAMES = 20_000
BLOCK: dict[str, Any] = {"rules": "block", "settings": {"teams": True}}
FIRST_MOVE_SEARCHED, SAMPLES = 8, 10


def dominoes_package(position: dominolab.Position) -> str:
    """Heaviest tile first; from the ninth move on, alpha-beta in each of ten guesses at the hidden hands."""
    import dominoes

    moves = position.moves()
    if len(moves) == 1:
        return moves[0]
    game = _as_their_game(position)
    dominoes.players.bota_gorda(game)
    dominoes.players.probabilistic_alphabeta(FIRST_MOVE_SEARCHED, SAMPLES)(game)
    tile, is_left = game.valid_moves[0]
    where = f" on arm {0 if is_left else 1}" if position.history else ""
    return f"play {min(tile)}-{max(tile)}{where}"


def _as_their_game(position: dominolab.Position) -> Any:
    """Arm 0 is their left. Their game needs whole hands, so it gets a guess; their players never look at the others."""
    import dominoes

    def tile(text: str) -> Any:
        return dominoes.Domino(*map(int, text.split("-")))

    plays = [(seat, move.split()) for seat, move in position.history if move != "pass"]
    hands = [dominoes.Hand(tile(str(each)) for each in hand) for hand in position.sampled().hands]
    for seat, words in plays:
        hands[seat].draw(tile(words[1]))
    leader = plays[0][0] if plays else position.seat
    openings = tuple((each, True) for each in hands[leader])
    game = dominoes.Game(dominoes.Board(), hands, [], leader, openings, leader, None)
    for _, words in plays:
        game.make_move(tile(words[1]), words[-1] != "1")  # it makes the passes itself
    assert game.turn == position.seat
    return game


def against_dominoes() -> Iterator[Row]:
    if find_spec("dominoes") is None:
        yield Row(WHAT, "skipped", detail="needs pip install dominoes")
        return
    ours, theirs = "expert", dominoes_package
    _self_play(1)  # compiles
    began = _cpu_seconds()
    _self_play(TIMED_GAMES)
    our_seconds = (_cpu_seconds() - began) / TIMED_GAMES / 2  # for one side
    began = _cpu_seconds()
    first = dominolab.simulate("all-fives", players=[ours, theirs] * 2, games=DEALS, **BLOCK)
    second = dominolab.simulate("all-fives", players=[theirs, ours] * 2, games=DEALS, **BLOCK)
    their_seconds = (_cpu_seconds() - began) / (2 * DEALS)
    by_deal = first["win_share_0"] + second["win_share_1"]  # a seat has half of its side's win
    wins, error = by_deal.mean(), by_deal.sem()
    yield Row(
        WHAT,
        f"{wins:.1%}",
        "> 50%",
        bool(wins - 1.96 * error > 0.5),
        f"+/- {1.96 * error:.1%} in {2 * DEALS:,} games; CPU time for a side's moves in a game: "
        f"{1000 * our_seconds:.2f} ms against {1000 * their_seconds:.0f} ms",
    )


def _self_play(games: int) -> None:
    dominolab.simulate("all-fives", players=["expert"] * 4, games=games, **BLOCK)


def _cpu_seconds() -> float:
    """Of this process, and of the workers that have ended."""
    times = os.times()
    return times.user + times.system + times.children_user + times.children_system
