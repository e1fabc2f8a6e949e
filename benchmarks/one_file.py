"""The games that `dominolab new` writes: their speed, and how strong an `expert` they teach themselves."""

from collections.abc import Iterator
from pathlib import Path

from measuring import Row, rate_of, side_by_side

import dominolab

FOLDER = Path(__file__).parent.parent / "examples/games"
BLOCK, MEXICAN_TRAIN, EURONIMOES = (str(FOLDER / f"{name}.py") for name in ("block", "mexican_train", "euronimoes"))
UNSEEN_SEED = 2024


def speed() -> Iterator[Row]:
    own = rate_of(BLOCK, "random", 100_000)
    built_in = rate_of("all-fives", "random", 400_000, rules="block")
    yield side_by_side("block.py random / built in", own, built_in, 0.2)


def strength() -> Iterator[Row]:
    own = _wins_of_expert(BLOCK, "greedy", 2, 10_000)
    built_in = _wins_of_expert("all-fives", "greedy", 2, 10_000, rules="block")
    yield Row.at_least(
        "block.py expert / greedy", own.mean, built_in.mean - 0.03, "{:.1%}", f"built in {built_in.mean:.1%}"
    )
    for seats in (2, 4):
        wins = _wins_of_expert(MEXICAN_TRAIN, "heaviest", seats, 2000)
        what = f"mexican_train.py expert / heaviest, {seats} players"
        yield Row(what, f"{wins.mean:.1%}", f"> {1 / seats:.0%}", wins.low > 1 / seats, _interval(wins))
    wins = _wins_of_expert(EURONIMOES, "greedy", 2, 1000)
    yield Row.at_least("euronimoes.py expert / greedy", wins.mean, 0.85, "{:.1%}", _interval(wins))


def _wins_of_expert(game: str, field: str, seats: int, deals: int, rules: str = "standard") -> dominolab.Estimate:
    """From each seat in turn, on the same deals, after its usual practice."""
    shares = []
    for seat in range(seats):
        players = ["expert" if each == seat else field for each in range(seats)]
        games = dominolab.simulate(game, players=players, games=deals, seed=UNSEEN_SEED, rules=rules)
        shares.append(games[f"win_share_{seat}"])
    by_deal = sum(shares[1:], shares[0]) / seats
    reach = 1.96 * by_deal.sem()
    return dominolab.Estimate(by_deal.mean(), by_deal.mean() - reach, by_deal.mean() + reach)


def _interval(wins: dominolab.Estimate) -> str:
    return f"{wins.low:.1%} to {wins.high:.1%}"
