"""What an analysis gives back: sentences, tables that declare their units and charts, and cards for the scorecard."""

from dominolab.analyses.findings.cards import Card, Check, Holds, Picture
from dominolab.analyses.findings.charts import Bars, Chart, Curves, Dots, HeatMap, Scatter, Tiles
from dominolab.analyses.findings.finding import Finding, about, as_json
from dominolab.analyses.findings.tables import Column, Row, Table
from dominolab.analyses.findings.units import (
    CHANGE,
    IN_HUNDREDTHS,
    NUMBER,
    PERCENT,
    SHARE,
    SHARE_CHANGE,
    rounded,
    show,
    usage_unit,
)

__all__ = [
    "CHANGE",
    "IN_HUNDREDTHS",
    "NUMBER",
    "PERCENT",
    "SHARE",
    "SHARE_CHANGE",
    "Bars",
    "Card",
    "Chart",
    "Check",
    "Column",
    "Curves",
    "Dots",
    "Finding",
    "HeatMap",
    "Holds",
    "Picture",
    "Row",
    "Scatter",
    "Table",
    "Tiles",
    "about",
    "as_json",
    "rounded",
    "show",
    "usage_unit",
]
