"""What the example rules cost the quickest sensible player."""

from collections.abc import Iterator
from pathlib import Path

from measuring import Row, rate_of, side_by_side

from dominolab.register import GAMES

FOLDER = Path(__file__).parent.parent / "examples/custom"
EXAMPLES = {
    "euronimoes": ("long_runs", "high_runs", "across_only"),
    "trominii": ("full_circle",),
    "all-fives": ("threes",),
}


def greedy_under_the_examples() -> Iterator[Row]:
    for game, names in EXAMPLES.items():
        deals, path = GAMES[game].usual_deals, FOLDER / f"{game.replace('-', '_')}.py"
        for name in names:
            ruled, plain = rate_of(game, "greedy", deals // 2, custom=f"{path}:{name}"), rate_of(game, "greedy", deals)
            yield side_by_side(f"{game} greedy, with {name} / without", ruled, plain, 0.2)
