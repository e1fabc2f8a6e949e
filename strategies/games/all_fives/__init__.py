"""The players of All Fives."""

from dominolab.strategies.ladder import Ladder, Style

LADDER = Ladder(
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
    search_slack=99,
    scales=dict.fromkeys(("goes_out_wins", "draw", "draw_late", "answerable", "answerable_late"), 8.0)
    | dict.fromkeys(("double", "shunned", "stuck"), 4.0)
    | dict.fromkeys(("pips", "total", "follow_up"), 0.3),
    budget=400,
    breadth=8,
    horizon=100,
    trust=40,
    doubt=0.6,
    win_points=20,
)
