"""A learned network as a file: a NumPy .npz of two integer arrays and a JSON description. It holds no pickle."""

import hashlib
import io
import json
import tokenize
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, check_format, quoted
from dominolab.strategies.learned.shape import HEAD_ROWS, HEADS, HIDDEN, UNITS
from dominolab.strategies.parts.expert_support import ExpertSupport

NETWORK_FORMAT = 1
MAX_FILE_BYTES = 32 << 20  # also when unpacked
_SIGNS_OF_DAMAGE = (
    OSError,
    ValueError,
    TypeError,
    KeyError,
    EOFError,
    MemoryError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
    SyntaxError,
    tokenize.TokenError,
)


class Layers(BaseModel):
    """The sizes of a network's layers. The defaults are those of the files that do not state them."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    units: int = 128
    hidden: int = 32
    heads: int = 8

    def __str__(self) -> str:
        return f"{self.units} units, then {self.hidden} for each of {self.heads} stages"


class About(BaseModel):
    """What a network was learned for, and what its outputs mean."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    format: int = NETWORK_FORMAT
    game: str
    inputs_version: int  # goes up if an input changes its number or meaning, but not if inputs are appended
    layers: Layers = Field(default_factory=Layers)
    point_scale: float = Field(gt=0)  # points to one unit of its first output
    win_points: float = Field(ge=0)  # what a win is worth beside the lead
    seats: int
    rules: dict[str, object]
    games: int  # of self-play, in all
    checksum: str = ""  # of the weights and the two scales


@dataclass(frozen=True, eq=False)
class NetworkWeights:
    rows: NDArray[np.int16] = field(repr=False)
    heads: NDArray[np.int16] = field(repr=False)
    about: About

    @cached_property
    def checksum(self) -> str:
        scales = repr((self.about.point_scale, self.about.win_points)).encode()
        weights = (each.astype("<i2").tobytes() for each in (self.rows, self.heads))
        return hashlib.sha256(b"".join((*weights, scales))).hexdigest()[:16]

    def __hash__(self) -> int:
        return hash(self.checksum)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NetworkWeights) and self.checksum == other.checksum

    def as_bytes(self) -> bytes:
        about = self.about.model_copy(update={"checksum": self.checksum}).model_dump()
        return packed(about, {"rows": self.rows, "heads": self.heads}, compress=True)


def packed(about: Mapping[str, object], arrays: Mapping[str, NDArray[np.generic]], compress: bool) -> bytes:
    content = io.BytesIO()
    text = np.frombuffer(json.dumps(about).encode(), np.uint8)
    save: Callable[..., None] = np.savez_compressed if compress else np.savez
    save(content, about=text, **arrays)  # NumPy before 2.2 would store `allow_pickle=False` as one more array
    return content.getvalue()


def unpacked(
    source: Path | bytes, *names: str, version: int = NETWORK_FORMAT, limit: int = MAX_FILE_BYTES
) -> tuple[dict[str, object], list[NDArray[np.generic]]]:
    """The description in a file that `packed` made, and some of its arrays."""
    label = _label(source)
    try:
        with zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise InputError(f"{label} is larger than the limit of {limit >> 20} MB for a network.")
            about = dict(json.loads(_array(archive, "about").tobytes()))
            check_format(label, about.get("format"), version)  # first, since another format may have other arrays
            return about, [_array(archive, name) for name in names]
    except InputError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(f"Cannot read {quoted(label)}: {error.strerror}.") from None
    except _SIGNS_OF_DAMAGE:
        raise _damaged(source) from None


def _array(archive: zipfile.ZipFile, name: str) -> NDArray[np.generic]:
    return np.lib.format.read_array(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)


def _label(source: Path | bytes) -> str:
    return "A network in the stored run" if isinstance(source, bytes) else str(source)


def _damaged(source: Path | bytes) -> InputError:
    return InputError(f"{_label(source)} is damaged, or is not a network from `dominolab learn`.")


def _read(source: Path | bytes, *names: str) -> tuple[About, list[NDArray[np.generic]]]:
    described, arrays = unpacked(source, *names)
    try:
        return About.model_validate(described), arrays
    except ValueError:
        raise _damaged(source) from None


def read_about(source: Path) -> About:
    return _read(source)[0]


def playable_layers() -> Layers:
    return Layers(units=UNITS, hidden=HIDDEN, heads=HEADS)


def read_network(game: Game, source: Path | bytes) -> NetworkWeights:
    """A file may have fewer inputs than the game has now. Those appended since have no weight in it."""
    about, (rows, heads) = _read(source, "rows", "heads")
    encoder = game.capability(ExpertSupport).encoder
    label = _label(source)
    if about.game != game.name:
        raise InputError(f"{label} is a network for {quoted(about.game)}, not for {game.name}.")
    if about.layers != playable_layers():
        raise InputError(f"{label} has {about.layers}. This version of Dominolab plays {playable_layers()}.")
    has_layers = rows.shape[1:] == (UNITS,) and heads.shape == (HEADS, HEAD_ROWS, HIDDEN)
    if not has_layers or not rows.dtype == heads.dtype == "<i2":
        raise _damaged(source)
    weights = NetworkWeights(rows.astype(np.int16), heads.astype(np.int16), about)
    if weights.checksum != about.checksum:
        raise _damaged(source)
    if about.inputs_version != encoder.version or len(rows) > encoder.numbering.count:
        raise InputError(f"{label} is from a later version of Dominolab, whose networks have other inputs.")
    return weights
