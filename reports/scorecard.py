"""The cards at the top of a page, with their small pictures laid out."""

import math
from dataclasses import dataclass

from dominolab.analyses.stats.units import WIN_SHARE, rounded
from dominolab.analyses.stats.verdicts import Judged
from dominolab.reports.content import Card, Picture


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
class Segment:
    """One side's part of a divided bar."""

    figure: str
    width: float  # in per cent
    direction: int  # of its verdict


@dataclass(frozen=True)
class ShownCard:
    card: Card
    anchor: str
    bars: list[Bar]
    splits: list[tuple[str, list[Segment]]]


def _bars(picture: Picture) -> list[Bar]:
    known = [(label, value) for label, value in picture.bars if math.isfinite(value)]
    ends = [-picture.least_reach, picture.least_reach, *(value for _, value in known)]
    low, span = min(ends), (max(ends) - min(ends)) or 1
    line = 0 if low < 0 else None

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


def _segment(wins: Judged) -> Segment:
    return Segment(rounded(wins.value, WIN_SHARE).removesuffix("%"), round(100 * wins.value, 1), wins.verdict.direction)


def shown_card(card: Card, anchor: str) -> ShownCard:
    splits = [(split.label, [_segment(wins) for wins in split.shares]) for split in card.splits]
    return ShownCard(card, anchor, _bars(card.picture) if card.picture else [], splits)
