"""What a finding holds beside its sentences: tables that declare their units and charts, and a card."""

from dominolab.reports.content.cards import Card, Check, Picture, Split
from dominolab.reports.content.charts import Bars, Chart, Curves, Dots, HeatMap, Scatter, TileChart
from dominolab.reports.content.tables import Column, Row, Table

__all__ = [
    "Bars",
    "Card",
    "Chart",
    "Check",
    "Column",
    "Curves",
    "Dots",
    "HeatMap",
    "Picture",
    "Row",
    "Scatter",
    "Split",
    "Table",
    "TileChart",
]
