"""Tiles drawn as themselves, each tinted by its value."""

import math
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Polygon

from dominolab.analyses.findings import NO_DIFFERENCE
from dominolab.reports.plotting import INK, LOW_TO_HIGH, MUTED, WIDTH, ink_on, panels

_PAIRS = ((1, 1), (1, -1), (1, 0), (0, 1))  # each pair of pips lies on opposite sides of the centre
_PER_ROW = 10


def tile_chart(frame: pd.DataFrame) -> Figure:
    faces = [name.split("-") for name in frame["tile"]]
    is_domino = len(faces[0]) == 2
    if not is_domino:
        frame = frame.sort_values("lead_change", ascending=False)
        faces = [name.split("-") for name in frame["tile"]]
    places = [(int(each[0]), int(each[1])) if is_domino else divmod(n, _PER_ROW)[::-1] for n, each in enumerate(faces)]
    columns, rows = (max(place[axis] for place in places) + 1 for axis in (0, 1))
    step_x, step_y = (2.3, 1.8) if is_domino else (2.5, 2.2)
    figure, (axes,) = panels(WIDTH * rows * step_y / (max(columns, 4) * step_x) + 0.6)
    reach = frame["lead_change"].abs().max() + 1e-12
    for corners, (column, row), cell in zip(faces, places, frame.to_dict("records"), strict=True):
        x, y, colour = column * step_x, row * step_y, LOW_TO_HIGH(Normalize(-reach, reach)(cell["lead_change"]))
        (_domino if is_domino else _triangle)(axes, x, y, corners, colour)
        ink, weight = (MUTED, "normal") if cell["verdict"] == NO_DIFFERENCE else (INK, "bold")
        text = f"{cell['lead_change']:+z.{1 if reach > 3 else 2}f}".replace("-", "−")
        axes.text(x + 1, y + 1.42, text, ha="center", va="center", size=9, color=ink, weight=weight)
    axes.set(xlim=(-0.2, max(columns, 4) * step_x), ylim=(rows * step_y, -0.2), aspect="equal")
    axes.set_axis_off()
    margin = (frame["lead_change_high"] - frame["lead_change"]).median()
    within = "" if math.isnan(margin) else f", each ± about {margin:.2g}"
    axes.set_title(
        f"Points of lead from being dealt the tile{within}\nBold values are clearly not zero", weight="normal"
    )
    return figure


def _domino(axes: Axes, x: float, y: float, halves: list[str], colour: Any) -> None:
    axes.add_patch(FancyBboxPatch((x + 0.1, y + 0.1), 1.8, 0.8, boxstyle="round,pad=0.1", fc=colour, ec=INK, lw=0.8))
    axes.plot([x + 1, x + 1], [y + 0.12, y + 0.88], color=ink_on(colour), lw=0.7)
    pips = []
    for half, number in enumerate(map(int, halves)):
        offsets = [(0, 0)] * (number % 2) + [
            (side * dy, side * dx) for dx, dy in _PAIRS[: number // 2] for side in (1, -1)
        ]
        pips += [(x + half + 0.5 + 0.26 * dx, y + 0.5 + 0.26 * dy) for dx, dy in offsets]
    axes.scatter([pip[0] for pip in pips], [pip[1] for pip in pips], s=13, color=ink_on(colour), lw=0, zorder=3)


def _triangle(axes: Axes, x: float, y: float, corners: list[str], colour: Any) -> None:
    axes.add_patch(Polygon([(x + 1, y - 0.15), (x + 2.2, y + 1.05), (x - 0.2, y + 1.05)], fc=colour, ec=INK, lw=0.8))
    for face, (dx, dy) in zip(corners, ((1, 0.32), (1.52, 0.83), (0.48, 0.83)), strict=True):
        axes.text(x + dx, y + dy, "" if face == "0" else face, ha="center", va="center", size=7.5, color=ink_on(colour))
