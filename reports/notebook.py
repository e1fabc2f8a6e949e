"""A finding in a notebook."""

from uuid import uuid4

from matplotlib.figure import Figure

from dominolab.analyses.findings import Finding
from dominolab.reports.charts import Drawing, drawings
from dominolab.reports.templating import render


def _drawings(finding: Finding) -> list[Drawing]:
    return [drawing for table in finding.declared for drawing in drawings(table)]


def figures_of(finding: Finding) -> dict[str, Figure]:
    figures: dict[str, Figure] = {}
    for number, drawing in enumerate(_drawings(finding), 1):
        figures[drawing.caption + f" ({number})" * (drawing.caption in figures)] = drawing.figure()
    return figures


def finding_html(finding: Finding) -> str:
    charts = [(each.caption, each.inline_svg(uuid4().hex)) for each in _drawings(finding) if not each.chart.folded]
    return render("notebook.html", finding=finding, charts=charts)
