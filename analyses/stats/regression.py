"""Least squares over deals, in flat memory, with errors that are carried by group as for any other `Mean`."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.stats.estimates import GROUPS, Mean

Numbers = NDArray[np.float64]
Block = tuple[int, Numbers]  # the number of its first deal; and its figures by deal, then by row, then by column


def regress(designs: Callable[[], Iterable[Block]], targets: Iterable[Block], deals: int) -> list[list[Mean]]:
    """For each column of the targets, the coefficient of each column of the design.

    A deal may have several rows, and is still one observation. `designs` is called twice, and gives the same blocks
    of deals as `targets`. Where the design cannot tell columns apart, the smallest coefficients are chosen.
    """
    groups = min(deals, GROUPS)
    squares: Numbers = np.zeros(())
    scores: Numbers = np.zeros(())  # by group, design column and target
    for (start, design), (_, target) in zip(designs(), targets, strict=True):
        rows = design.reshape(-1, design.shape[2])
        squares = squares + rows.T @ rows
        scores = scores + _by_group(start, design.transpose(0, 2, 1) @ target, groups)
    inverse = np.linalg.pinv(squares, rcond=1e-10, hermitian=True)
    coefficients = inverse @ scores.sum(axis=0)
    for start, design in designs():
        scores -= _by_group(start, design.transpose(0, 2, 1) @ (design @ coefficients), groups)
    columns = len(squares)
    # Residuals understate the noise when there are few deals for each coefficient, and with very few say nothing.
    widening = math.sqrt(deals / (deals - columns)) if deals > 2 * columns else math.nan
    errors = inverse @ scores * widening
    return [
        [Mean(float(coefficients[column, target]), errors[:, column, target]) for column in range(columns)]
        for target in range(coefficients.shape[1])
    ]


def _by_group(start: int, by_deal: Numbers, groups: int) -> Numbers:
    sums = np.zeros((groups, *by_deal.shape[1:]))
    np.add.at(sums, (start + np.arange(len(by_deal))) % groups, by_deal)
    return sums
