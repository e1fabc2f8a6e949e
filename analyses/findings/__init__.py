"""What an analysis gives back: sentences, tables that declare their units and charts, and cards for the scorecard."""

from dominolab.analyses.findings.cards import Card, Check, Picture, Split
from dominolab.analyses.findings.charts import Bars, Chart, Curves, Dots, HeatMap, Scatter, Tiles
from dominolab.analyses.findings.finding import Finding, about, as_json
from dominolab.analyses.findings.tables import Column, Row, Table
from dominolab.analyses.findings.units import (
    CHANGE,
    FINE_NUMBER,
    IN_HUNDREDTHS,
    NUMBER,
    PERCENT,
    SHARE,
    SHARE_CHANGE,
    WIN_CHANGE,
    WIN_SHARE,
    rounded,
    show,
    usage_unit,
)

__all__ = [
    "CHANGE",
    "FINE_NUMBER",
    "IN_HUNDREDTHS",
    "NUMBER",
    "PERCENT",
    "SHARE",
    "SHARE_CHANGE",
    "WIN_CHANGE",
    "WIN_SHARE",
    "Bars",
    "Card",
    "Chart",
    "Check",
    "Column",
    "Curves",
    "Dots",
    "Finding",
    "HeatMap",
    "Picture",
    "Row",
    "Scatter",
    "Split",
    "Table",
    "Tiles",
    "about",
    "as_json",
    "rounded",
    "show",
    "usage_unit",
]
