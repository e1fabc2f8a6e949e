"""One run's per-game results on disk: Parquet parts named part-START-STOP-CHECKSUM.parquet."""

import json
import logging
import re
import time
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.storage.writing import write_atomically
from dominolab.sim.core.results import WHOLE_WIN, Results
from dominolab.sim.errors import StorageError

PART_SECONDS = 2.0  # the most play that a kill can lose
PART_VALUES = 1 << 22
_PART_NAME = re.compile(r"part-(\d{13})-(\d{13})-([0-9a-f]{8})\.parquet")


def as_columns(results: Results) -> dict[str, NDArray[np.generic]]:
    """Results as users see them: numbered, and with win shares as fractions."""
    columns: dict[str, NDArray[np.generic]] = {"index": np.arange(results.start, results.stop)}
    for name in results.names:
        columns[name] = results[name] / WHOLE_WIN if name.startswith("win_share_") else results[name]
    return columns


@dataclass(frozen=True, order=True)
class Part:
    start: int
    stop: int
    checksum: int
    path: Path


class StoredRun:
    def __init__(self, folder: Path, identity: Mapping[str, object]) -> None:
        self.folder = folder
        # The checksum starts from the run's identity, so a part copied in from another run fails it too.
        self._identity_checksum = zlib.crc32(json.dumps(identity, sort_keys=True).encode())
        self._buffer: list[Results] = []
        self._buffered_since = 0.0

    def parts(self) -> list[Part]:
        """The files of this run, in the order of their games. They are not checked until they are read."""
        named = ((_PART_NAME.fullmatch(path.name), path) for path in self.folder.glob("part-*.parquet"))
        return sorted(Part(int(name[1]), int(name[2]), int(name[3], 16), path) for name, path in named if name)

    def read(self, part: Part) -> Results | None:
        """A part's results, or None if it is damaged."""
        import pyarrow
        import pyarrow.parquet

        try:
            content = part.path.read_bytes()
        except OSError as error:
            raise StorageError(f"Cannot read {part.path}: {error.strerror}.") from None
        if zlib.crc32(content, self._identity_checksum) != part.checksum:
            return None
        table = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(content)).read(use_threads=False)
        if table["index"][0].as_py() != part.start or len(table) != part.stop - part.start:
            return None
        names = tuple(name for name in table.column_names if name != "index")
        values = np.empty((len(names), len(table)), np.int32)
        for row, name in enumerate(names):
            column = table[name].to_numpy()
            values[row] = np.rint(column * WHOLE_WIN) if name.startswith("win_share_") else column
        return Results(part.start, names, values)

    def undamaged_results(self, start: int, stop: int) -> Iterator[Results]:
        """The stored games from `start` up to `stop`, in order. A damaged part is logged and deleted."""
        reached = 0
        for part in self.parts():
            if part.start >= stop or part.stop <= start:
                continue
            results = self.read(part) if part.start >= reached else None
            if results is None:
                logging.getLogger("dominolab").warning("%s is damaged, so its games are played again.", part.path)
                part.path.unlink()
            else:
                reached = part.stop
                yield results.between(start, stop)

    def add(self, results: Results) -> None:
        if self._buffer and self._buffer[-1].stop != results.start:
            self.flush()
        if not self._buffer:
            self._buffered_since = time.monotonic()
        self._buffer.append(results)
        full = sum(piece.values.size for piece in self._buffer) >= PART_VALUES
        if full or time.monotonic() - self._buffered_since >= PART_SECONDS:
            self.flush()

    def flush(self) -> None:
        import pyarrow
        import pyarrow.parquet

        if not self._buffer:
            return
        pieces = self._buffer
        self._buffer = []
        table = pyarrow.concat_tables(pyarrow.table(as_columns(results)) for results in pieces)
        sink = pyarrow.BufferOutputStream()
        # Of Parquet's compact encodings this is the quickest, by half: it matters at a million games a second.
        pyarrow.parquet.write_table(
            table.cast(pyarrow.schema(column.with_nullable(False) for column in table.schema)),
            sink,
            column_encoding="BYTE_STREAM_SPLIT",
            compression="lz4",
            use_dictionary=False,
            write_batch_size=1 << 14,
            write_statistics=False,
        )
        content = memoryview(sink.getvalue())
        checksum = zlib.crc32(content, self._identity_checksum)
        name = f"part-{pieces[0].start:013}-{pieces[-1].stop:013}-{checksum:08x}.parquet"
        write_atomically(self.folder / name, content)
