"""A finding's charts in a notebook."""

import base64
from collections.abc import Sequence
from uuid import uuid4

from matplotlib.figure import Figure

from dominolab.reports.charts import Drawing, drawings
from dominolab.reports.charts.style import png_of
from dominolab.reports.content import Table
from dominolab.reports.templating import render


def _drawings(tables: Sequence[Table]) -> list[Drawing]:
    return [drawing for table in tables for drawing in drawings(table)]


class Figures(dict[str, Figure]):
    """Figures by caption. A notebook shows them as pictures, where it would show a plain dict as text."""

    def _repr_html_(self) -> str:
        images = {caption: base64.b64encode(png_of(figure)).decode() for caption, figure in self.items()}
        return render("figures.html", images=images)


def figures_of(tables: Sequence[Table]) -> Figures:
    figures = Figures()
    for number, drawing in enumerate(_drawings(tables), 1):
        caption = f"{drawing.caption} ({number})" if drawing.caption in figures else drawing.caption
        figures[caption] = drawing.figure()
    return figures


def inline_charts(tables: Sequence[Table]) -> list[tuple[str, str]]:
    """The caption and the SVG of each main chart. A `folded` one belongs with the method, and is left out."""
    # All of a notebook's outputs share one HTML page, so a random salt keeps the SVGs' ids apart.
    return [(each.caption, each.inline_svg(uuid4().hex)) for each in _drawings(tables) if not each.chart.folded]
