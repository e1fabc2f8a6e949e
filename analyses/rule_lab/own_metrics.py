"""A designer's own metrics: functions of the table of games."""

import inspect
import math
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.rule_lab.metrics import Metric, MetricKind
from dominolab.analyses.stats.estimates import Mean, mean_of
from dominolab.analyses.stats.verdicts import Scale
from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.sim.user_code.files import read_modules, run_modules

if TYPE_CHECKING:
    import pandas as pd

MAX_DEALS = 1_000_000  # a function gets the whole table at once
RESAMPLES = 200
SMALL_SAMPLE = 1 / 10  # of the deals, in each sample for a largest or smallest value
SHARE_SCALE = Scale(0.01, 0.05)  # as for the use of a mechanism
NUMBER_SCALE = Scale(0.05, 0.18)  # in standard deviations from game to game, as for the gap in points
WHOLE_TABLE_SCALE = Scale(0.05, 0.2)  # as a part of the number itself, as for the spread of scores
TINY = 1e-9  # a metric's unit is the designer's choice, so no change is too small in itself

MetricFunction = Callable[["pd.DataFrame"], object]
GivenMetric = str | MetricFunction
GivenMetrics = GivenMetric | Sequence[GivenMetric] | Mapping[str, GivenMetric]


@dataclass(frozen=True)
class OwnMetric:
    name: str
    function: MetricFunction

    @property
    def description(self) -> str:
        """The first line of the function's docstring, if it has one."""
        docstring = inspect.getdoc(self.function) if inspect.isfunction(self.function) else None
        return (docstring or "").partition("\n")[0].removesuffix(".")

    def measure(self, games: "pd.DataFrame") -> Metric:
        """The mean of a value for each game, or else the function's one number for the whole table."""
        answer = self._call(games)
        if np.isscalar(answer) or answer is None:
            kind = MetricKind(False, WHOLE_TABLE_SCALE, least_yardstick=TINY, own=self.description)
            return Metric(kind, [self._bootstrapped(self._one_number(answer), games)], len(games))
        values, is_share = self._one_for_each_game(answer, games)
        scale = SHARE_SCALE if is_share else NUMBER_SCALE
        kind = MetricKind(is_share, scale, least_yardstick=TINY, own=self.description)
        return Metric(kind, [mean_of(values)], int(np.isfinite(values).sum()), yardstick=float(np.nanstd(values)))

    def _call(self, games: "pd.DataFrame") -> object:
        try:
            with redirect_stdout(sys.stderr):  # a stray print must not spoil the JSON
                return self.function(games.copy())
        except (Exception, SystemExit) as error:
            raise InputError(self._failure(error, games)) from None

    def _failure(self, error: BaseException, games: "pd.DataFrame") -> str:
        own_file = getattr(getattr(self.function, "__code__", None), "co_filename", None)
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == own_file]
        where = f" at {own_file}, line {lines[-1]}" if lines else ""
        message = f"The metric {self.name} failed{where}: {type(error).__name__}: {str(error)[:300].rstrip('.')}."
        if isinstance(error, KeyError | AttributeError):
            message += f" The columns of the table of games are {', '.join(games.columns)}."
        return message

    def _nonsense(self, what: str) -> InputError:
        return InputError(
            f"The metric {self.name} gave {what}. It must return a number, or True or False, for each row of the "
            "table of games, as in `return (games.score_0 - games.score_1).abs()`; or one number for the whole table."
        )

    def _one_number(self, answer: object) -> float:
        is_number = isinstance(answer, int | float | np.integer | np.floating) and not isinstance(answer, bool)
        if not is_number or not math.isfinite(number := float(answer)):  # type: ignore[arg-type]
            raise self._nonsense(quoted(answer.item() if isinstance(answer, np.generic) else answer))
        return number

    def _one_for_each_game(self, answer: object, games: "pd.DataFrame") -> tuple[NDArray[np.float64], bool]:
        """The values in the order of the games, with NaN for a game to leave out; and whether they are yes or no."""
        import pandas as pd

        if not isinstance(answer, pd.Series | np.ndarray | list) or getattr(answer, "ndim", 1) != 1:
            raise self._nonsense(f"a {type(answer).__name__}")
        series = pd.Series(answer)
        if len(series) != len(games):
            raise InputError(
                f"The metric {self.name} gave {len(series):,} values for {len(games):,} games. To leave some games "
                "out, keep their rows and make their values NaN, as `.where(condition)` does."
            )
        if isinstance(answer, pd.Series) and pd.api.types.is_integer_dtype(series.index):
            series = series.sort_index()  # a function that sorts would otherwise pair different deals
        known = series.dropna()
        if known.empty:
            raise self._nonsense(f"no number for any of {len(games):,} games")
        kind = pd.api.types.infer_dtype(known)
        if kind not in ("boolean", "integer", "floating", "mixed-integer-float"):
            raise self._nonsense(f"values such as {quoted(known.iloc[0])}")
        values = np.asarray(series.astype("Float64").to_numpy(float, na_value=np.nan), np.float64)
        if np.isinf(values).any():
            raise self._nonsense(f"infinity for game {np.isinf(values).argmax()}, perhaps from a division by zero")
        return values, kind == "boolean"

    def _bootstrapped(self, value: float, games: "pd.DataFrame") -> Mean:
        """Every set of rules is resampled with the same deals, so that a difference stays paired.

        No resample can pass a largest or smallest value, so they understate its error. That error hardly shrinks with
        more deals, so it is taken from small samples, unless most of those reach the same value.
        """
        values = np.array([self._one_number(self._call(sample)) for sample in _samples(games, len(games))])
        if not values.min() < value < values.max():
            small = self._in_small_samples(games, value)
            if np.median(small) != value and small.std() > values.std():
                values = small
        return Mean(value, (values - values.mean()) / math.sqrt(RESAMPLES))

    def _in_small_samples(self, games: "pd.DataFrame", value: float) -> NDArray[np.float64]:
        values = np.full(RESAMPLES, math.nan)
        for number, sample in enumerate(_samples(games, math.ceil(len(games) * SMALL_SAMPLE))):
            with suppress(InputError):  # it may have none of the games that the function picks out
                values[number] = self._one_number(self._call(sample))
        is_known = ~np.isnan(values)
        return np.where(is_known, values, values[is_known].mean() if is_known.any() else value)


def _samples(games: "pd.DataFrame", size: int) -> Iterator["pd.DataFrame"]:
    random = np.random.default_rng(0)
    for _ in range(RESAMPLES):
        yield games.take(random.integers(len(games), size=size)).reset_index(drop=True)


def find_metrics(given: GivenMetrics | None, taken: Sequence[str]) -> tuple[OwnMetric, ...]:
    """From "FILE.py:NAME" or a function, a list of those, or a mapping from names to them. No name may be `taken`."""
    if isinstance(given, Mapping):
        found = [OwnMetric(plain_name(str(name)), _named(each)[1]) for name, each in given.items()]
    else:
        listed = given if isinstance(given, list | tuple) else [] if given is None else [given]
        found = [OwnMetric(plain_name(name), function) for name, function in map(_named, listed)]
    names = [metric.name for metric in found]
    for name in names:
        if not name.isidentifier():
            raise InputError(
                f"A metric cannot be called {quoted(name)}. Write it with `def`, or name it, as in "
                'metrics={"margin": function}.'
            )
        if name in taken:
            raise InputError(f"{name} is already the name of a figure or a column. Give your metric another name.")
        if names.count(name) > 1:
            raise InputError(f"The metric {name} is given twice. Two metrics need two names.")
    return tuple(found)


def _named(given: object) -> tuple[str, MetricFunction]:
    if callable(given):
        return getattr(given, "__name__", repr(given)), given
    parts = re.fullmatch(r"\s*(.+\.py)\s*:\s*(\w+)\s*", given, re.IGNORECASE) if isinstance(given, str) else None
    if not parts:
        raise InputError(f"Name one file and one function, as in --metric mine.py:margin, not {quoted(given)}.")
    path, name = parts.groups()
    functions = dict(inspect.getmembers(run_modules(read_modules(user_path(path))), inspect.isfunction))
    if not functions:
        raise InputError(f"{path} has no plain function. A metric is written as `def {name}(games):`.")
    if name not in functions:
        raise unknown(f"function in {path}:", name, functions)
    return name, functions[name]
