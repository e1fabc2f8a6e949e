"""Drawing the charts that tables declare."""

from dominolab.reports.charts.drawing import Drawing, drawings

__all__ = ["Drawing", "drawings"]
