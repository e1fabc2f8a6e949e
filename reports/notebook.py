"""A finding in a notebook."""

import base64
from uuid import uuid4

from matplotlib.figure import Figure

from dominolab.analyses.findings import Finding
from dominolab.reports.charts import Drawing, drawings
from dominolab.reports.charts.style import png_of
from dominolab.reports.templating import render


def _drawings(finding: Finding) -> list[Drawing]:
    return [drawing for table in finding.declared for drawing in drawings(table)]


class Figures(dict[str, Figure]):
    """Figures by caption. A notebook shows them as pictures, where it would show a plain dict as text."""

    def _repr_html_(self) -> str:
        images = {caption: base64.b64encode(png_of(figure)).decode() for caption, figure in self.items()}
        return render("figures.html", images=images)


def figures_of(finding: Finding) -> Figures:
    figures = Figures()
    for number, drawing in enumerate(_drawings(finding), 1):
        caption = f"{drawing.caption} ({number})" if drawing.caption in figures else drawing.caption
        figures[caption] = drawing.figure()
    return figures


def finding_html(finding: Finding) -> str:
    charts = [(each.caption, each.inline_svg(uuid4().hex)) for each in _drawings(finding) if not each.chart.folded]
    return render("notebook.html", finding=finding, charts=charts)
