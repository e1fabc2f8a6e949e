"""The table of turns as the content of a file."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.sim.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".parquet"):
        raise InputError(f"Turns go in a file such as turns.csv or turns.parquet, not in {path}.")


def content_for(path: Path, turns: "pd.DataFrame") -> bytes:
    if path.suffix.lower() == ".parquet":
        return turns.to_parquet(index=False)
    import pyarrow as pa
    from pyarrow import csv

    # A spreadsheet would read the tile 4-6 as a date.
    barred = {
        str(name): turns[name].cat.rename_categories(lambda label: label.replace("-", "|"))
        for name in turns.select_dtypes("category")
    }
    file = io.BytesIO()
    csv.write_csv(pa.Table.from_pandas(turns.assign(**barred), preserve_index=False), file)
    return file.getvalue()
