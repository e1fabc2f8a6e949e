"""From a table's declared charts to figures, and from those to SVG and PNG."""

import io
import math
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from xml.etree import ElementTree

import matplotlib
from matplotlib.figure import Figure

from dominolab.reports.charts import planes, rows, tiles
from dominolab.reports.charts.style import MUTED, THEMED, Data, styled, wrapped
from dominolab.reports.content import Bars, Chart, Curves, Dots, HeatMap, Scatter, Table, TileChart


@dataclass(frozen=True)
class Drawing:
    caption: str
    chart: Chart
    data: Data

    @cached_property
    def _figure(self) -> Figure:
        match self.chart:
            case Bars() | Dots():
                return rows.row_chart(self.chart, self.data)
            case Curves():
                return planes.curves(self.chart, self.data)
            case HeatMap():
                return planes.heat_map(self.chart, self.data)
            case Scatter():
                return planes.scatter(self.chart, self.data)
            case TileChart():
                return tiles.tile_chart(self.chart, self.data)
        raise TypeError(f"Nothing draws a {type(self.chart).__name__}.")

    def figure(self) -> Figure:
        with _drawing():
            return self._figure

    def inline_svg(self, salt: str) -> str:
        """For a page, whose fonts and theme it takes. `salt` keeps its ids apart from those of other charts."""
        text = io.StringIO()
        with _drawing(), matplotlib.rc_context({"svg.hashsalt": salt}):
            self._figure.savefig(text, format="svg", transparent=True, metadata=dict.fromkeys(_METADATA))
        return _for_a_page(text.getvalue(), self.caption)

    def file(self, footnote: str) -> tuple[str, bytes]:
        """A suffix and an image with its caption: a PNG, unless no font here has its letters."""
        with _drawing() as caught:
            figure = self._figure
            figure.draw_without_rendering()
            figure.set_layout_engine("none")
            notes = [
                figure.text(0.03, 1.02, wrapped(self.caption, 44, 4), va="bottom", weight="bold", size=10),
                figure.text(0.03, -0.02, textwrap.fill(footnote, 70), va="top", color=MUTED, size=7.5),
            ]
            for suffix in ("png", "svg"):
                image = io.BytesIO()
                figure.savefig(image, format=suffix, dpi=200, facecolor="white", bbox_inches="tight")
                if not any("missing from" in str(warning.message) for warning in caught):
                    break
            for note in notes:
                note.remove()
        return suffix, image.getvalue()


_METADATA = ("Creator", "Date", "Format", "Type")


@contextmanager
def _drawing() -> Iterator[list[warnings.WarningMessage]]:
    with styled(), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield caught


def drawings(table: Table) -> Iterator[Drawing]:
    """Each of a table's charts that has something to show."""
    for chart in table.charts:
        chosen = table.select(chart.where)
        known = zip(chosen, Data(table, chosen).values(chart.value), strict=True)
        chosen = [row for row, value in known if math.isfinite(value)]
        for part in dict.fromkeys(row[chart.split] if chart.split else None for row in chosen):
            own = [row for row in chosen if not chart.split or row[chart.split] == part]
            caption = chart.caption.replace("{}", str(part)) if chart.split else chart.caption
            yield Drawing(caption, chart, Data(table, own))


def _for_a_page(svg: str, caption: str) -> str:
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: " ".join(value.split()) for name, value in element.items()}
        element.tail, element.text = None, element.text if element.tag in ("text", "tspan") else None
        if element.tag == "g":
            element.attrib.pop("id", None)
        if style := element.get("style"):
            style = re.sub(
                r"font-family:[^;]*;?", "", re.sub(r"font: ((?:\d+ )?[\d.]+px)[^;]*", r"font: \1 sans-serif", style)
            )
            element.set("style", re.sub("#[0-9a-f]{6}", lambda colour: THEMED.get(colour[0], colour[0]), style))
        if outline := element.get("d"):
            element.set("d", re.sub(r"(\.\d\d)\d+", r"\1", outline))
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": caption}
    return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)
