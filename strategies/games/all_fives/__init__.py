"""The players of All Fives."""

from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.strategies.parts.roster import Roster, SearchHabits, Style

if TYPE_CHECKING:
    from dominolab.strategies.parts.kit import Kit


def _load_kit() -> "Kit":
    from dominolab.sim.games.all_fives.state import View
    from dominolab.strategies.games.all_fives import features, simple
    from dominolab.strategies.parts.kit import Kit

    return Kit(View, simple.Scratch, simple, features.Move, features).for_any_game()


ROSTER = Roster(
    folder=Path(__file__).parent,
    load_kit=_load_kit,
    styles={
        "blocker": Style(
            "Leaves ends that the next player can hardly answer.",
            {"points": 1, "answerable": -12, "risk": -1, "draw": -30},
            shortlist=False,
        ),
        "heavy_first": Style(
            "Sheds its heaviest tiles first.", {"points": 0.5, "pips": 1, "draw": -30}, shortlist=False
        ),
        "eager_drawer": Style(
            "Draws rather than play for nothing, until it holds nine tiles.",
            {"points": 1, "goes_out": 1, "draw": 4.25, "draw_held": -0.5},
            shortlist=False,
        ),
    },
    slack=0,
    scales=dict.fromkeys(("goes_out_wins", "draw", "draw_late", "answerable", "answerable_late"), 8.0)
    | dict.fromkeys(("double", "shunned", "stuck"), 4.0)
    | dict.fromkeys(("pips", "total", "follow_up"), 0.3),
    search=SearchHabits(budget=400, slack=99, breadth=8, horizon=100, trust=40, doubt=0.6, win_points=20),
)
