"""The cards at the top of a page, with their small pictures laid out."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from dominolab.analyses.findings import Card, Picture, rounded


@dataclass(frozen=True)
class Bar:
    """Places are in per cent of the picture's width."""

    label: str
    figure: str
    left: float
    width: float
    is_negative: bool
    line: float | None


@dataclass(frozen=True)
class ShownCard:
    card: Card
    anchor: str
    bars: list[Bar]


def _bars(picture: Picture) -> list[Bar]:
    known = [(label, value) for label, value in picture.bars if math.isfinite(value)]
    ends = [0, picture.line or 0, *(value for _, value in known)]
    low, span = min(ends), (max(ends) - min(ends)) or 1
    line = picture.line if picture.line is not None else 0 if low < 0 else None

    def place(value: float) -> float:
        return round(100 * (value - low) / span, 1)

    return [
        Bar(
            label,
            rounded(value, picture.unit),
            place(min(value, 0)),
            place(low + abs(value)),
            value < 0,
            None if line is None else place(line),
        )
        for label, value in known
    ]


def scorecard(cards: Iterable[tuple[Card, str]]) -> list[ShownCard]:
    """From cards with the anchors of their sections. What is large comes first."""
    shown = [ShownCard(card, anchor, _bars(card.picture)) for card, anchor in cards]
    return sorted(shown, key=lambda each: -each.card.size)
