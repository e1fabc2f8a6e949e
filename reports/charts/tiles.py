"""Tiles drawn as themselves, each tinted by its value."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Polygon

from dominolab.reports.charts.style import INK, MUTED, WIDTH, Data, NotebookFigure, tint
from dominolab.reports.content import TileChart

_PAIRS = ((1, 1), (1, -1), (1, 0), (0, 1))  # each pair of pips lies on opposite sides of the centre
_PER_ROW = 7


def tile_chart(chart: TileChart, data: Data) -> Figure:
    """Dominoes lie in their usual triangle, and other pieces go from best to worst."""
    cells = [
        (str(row[chart.tile]).split("-"), value, bool(row[chart.stressed]))
        for row, value in zip(data.rows, data.values(chart.value), strict=True)
    ]
    is_domino = len(cells[0][0]) == 2
    if not is_domino:
        cells.sort(key=lambda cell: -cell[1])
    places = [(int(c[0][0]), int(c[0][1])) if is_domino else divmod(n, _PER_ROW)[::-1] for n, c in enumerate(cells)]
    step_x, step_y = (2.3, 1.95) if is_domino else (2.5, 2.55)
    width = max(_PER_ROW, *(column + 1 for column, _ in places)) * step_x
    height = max(row + 1 for _, row in places) * step_y
    figure = NotebookFigure(figsize=(WIDTH, WIDTH * (height + 0.5) / (width + 0.1)))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(-0.25, width - 0.15), ylim=(height, -0.5))
    reach = max(abs(value) for _, value, _ in cells) + 1e-12
    for (faces, value, is_clear), (column, row) in zip(cells, places, strict=True):
        x, y = column * step_x, row * step_y
        (_domino if is_domino else _triangle)(axes, x, y, faces, tint(value / reach))
        text = f"{value:+z.{0 if reach >= 20 else 1}f}".replace("-", "−")
        ink, weight = (INK, "bold") if is_clear else (MUTED, "normal")
        axes.text(
            x + 1, y + (1.42 if is_domino else 1.7), text, ha="center", va="center", size=9.5, color=ink, weight=weight
        )
    axes.set_axis_off()
    return figure


def _domino(axes: Axes, x: float, y: float, halves: list[str], colour: tuple[str, float]) -> None:
    axes.add_patch(FancyBboxPatch((x + 0.1, y + 0.1), 1.8, 0.8, boxstyle="round,pad=0.1", fc=colour, ec=INK, lw=0.7))
    axes.plot([x + 1, x + 1], [y + 0.12, y + 0.88], color=INK, lw=0.6)
    pips = []
    for half, number in enumerate(map(int, halves)):
        offsets = [(0, 0)] * (number % 2)
        offsets += [(side * dy, side * dx) for dx, dy in _PAIRS[: number // 2] for side in (1, -1)]
        pips += [(x + half + 0.5 + 0.26 * dx, y + 0.5 + 0.26 * dy) for dx, dy in offsets]
    axes.plot([pip[0] for pip in pips], [pip[1] for pip in pips], "o", ms=3, mew=0, color=INK)


def _triangle(axes: Axes, x: float, y: float, corners: list[str], colour: tuple[str, float]) -> None:
    axes.add_patch(Polygon([(x + 1, y - 0.4), (x + 2.2, y + 1.25), (x - 0.2, y + 1.25)], fc=colour, ec=INK, lw=0.7))
    for face, (dx, dy) in zip(corners, ((1, 0.34), (1.52, 0.97), (0.48, 0.97)), strict=True):
        axes.text(x + dx, y + dy, "" if face == "0" else face, ha="center", va="center", size=9)
