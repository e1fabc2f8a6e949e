"""Gradient descent on one slice of the network, over the lessons of one round.

The heads (the layers after the first) are updated by Adam, once a batch. The first layer has a row of weights for each
input. A row is updated at once by each lesson that uses it, which learns much more from the same games than a step for
each batch would. Its step is scaled as Adam's would be on average: by how often the row is used, and by the usual size
of each unit's gradient.
"""

import math
from collections.abc import Callable
from typing import cast

import numpy as np

from dominolab.sim.native import lanes
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.sim.native.pointers import clear, copy_array, record_at_address
from dominolab.sim.native.record import CACHE_LINE
from dominolab.strategies.learned.backpropagation import learn_from
from dominolab.strategies.learned.lessons import Lesson
from dominolab.strategies.learned.network import Network
from dominolab.strategies.learned.shape import HEADS, HIDDEN, SCALE_BITS
from dominolab.strategies.learned.slices import OWN_HEAD_ROWS, WIDTH, Slice, load_units
from dominolab.strategies.parts.inputs import BIAS

BATCH = 512  # lessons to one step of the heads
BETA_1, BETA_2 = 0.9, 0.995  # the decays of Adam's first and second moments
USE_DECAY = 0.98  # the decay of the counts of each row's uses, at each round
RAREST_USE = 0.5  # added to a row's uses in a batch, which caps the step of a row that is hardly ever used
GOLDEN_RATIO = 0.618
_SUMS_OFFSET = Lesson.dtype.itemsize - Lesson.dtype["sums"].itemsize
_single = cast(Callable[[float], float], np.float32)  # or Numba would work in doubles

_lesson_at = record_at_address(Lesson)


@kernel
def descend(
    own: Slice,
    network: Network,
    lessons: list[int],
    uses: list[int],
    neighbours: list[list[int]],
    rate: float,
    smoothing: float,
) -> None:
    """Learn the lessons at some addresses, and write the slice's new rows to `network`. `uses` is by input."""
    _set_row_rates(own, uses, rate)
    copy_array(own.first_heads, own.heads)
    count = len(lessons)
    stride = _mixing_stride(count)
    place = 0
    for done in range(count):
        following = place + stride - count * (place + stride >= count)
        _prefetch(own, lessons[following])
        learn_from(own, _lesson_at(lessons[place]))
        place = following
        if (done + 1) % BATCH == 0 or done + 1 == count:
            _step_heads(own, rate, done % BATCH + 1)
    _update_rows(own, network, len(uses), neighbours, smoothing)


@inline
def _prefetch(own: Slice, lesson: int) -> None:
    """Start to load the parts of a lesson that the slice reads: all before its sums, and its own of those."""
    for offset in range(0, _SUMS_OFFSET, CACHE_LINE):
        lanes.prefetch(lesson + offset)
    lanes.prefetch(lesson + _SUMS_OFFSET + 2 * own.first_unit)


@step
def _mixing_stride(count: int) -> int:
    """Going round a list in such strides visits every place once, and keeps the moves of one game far apart."""
    stride = int(count * GOLDEN_RATIO)
    while math.gcd(stride, count) > 1:
        stride += 1
    return stride


@step
def _set_row_rates(own: Slice, uses: list[int], rate: float) -> None:
    for row in range(len(uses)):
        own.uses[row] = own.uses[row] * USE_DECAY + uses[row] + 1e-6  # never so small that floats are slow
    for row in range(len(uses)):
        own.row_rate[row] = rate / math.sqrt(BATCH * own.uses[row] / own.uses[BIAS] + RAREST_USE)


@step
def _step_heads(own: Slice, rate: float, lessons: int) -> None:
    own.bias_correction = BETA_2 * own.bias_correction + (1 - BETA_2)
    size = _single(rate * math.sqrt(own.bias_correction))
    floor = _single(1e-3)
    beta_1, beta_2, one = _single(BETA_1), _single(BETA_2), _single(1)
    for head in range(HEADS):
        for row in range(OWN_HEAD_ROWS):
            weights, gradient = own.heads[head][row], own.gradient[head][row]
            first_moment, second_moment = own.first_moment[head][row], own.second_moment[head][row]
            for lane in range(HIDDEN):
                # The tiny constant keeps an idle weight's averages out of the range where floats are slow.
                slope = gradient[lane] + _single(1e-12)
                first_moment[lane] = beta_1 * first_moment[lane] + (one - beta_1) * slope
                second_moment[lane] = beta_2 * second_moment[lane] + (one - beta_2) * slope * slope
                weights[lane] -= size * first_moment[lane] / (np.sqrt(second_moment[lane]) + floor)
    clear(own.gradient)

    mean = 1e-20
    for unit in range(WIDTH):
        square = own.unit_squares[unit] / lessons
        own.unit_second_moment[unit] = BETA_2 * own.unit_second_moment[unit] + (1 - BETA_2) * square
        mean += own.unit_second_moment[unit] / WIDTH
    for unit in range(WIDTH):
        own.unit_scale[unit] = math.sqrt(own.bias_correction / (own.unit_second_moment[unit] + mean / 10))
    clear(own.unit_squares)


@step
def _update_rows(own: Slice, network: Network, inputs: int, neighbours: list[list[int]], smoothing: float) -> None:
    for row in range(inputs):
        change = load_units(own.row_changes[row])
        lanes.store(own.rows[row], load_units(own.rows[row]) + change)
        lanes.store(own.row_changes[row], lanes.filled(change, 0.0))
    for pair in range(len(neighbours)):
        _draw_together(own, neighbours[pair][0], neighbours[pair][1], smoothing)
    for row in range(inputs):
        whole_numbers = lanes.rounded(lanes.times(load_units(own.rows[row]), 2**SCALE_BITS))
        lanes.store(network.rows[row][own.first_unit :], whole_numbers)


@step
def _draw_together(own: Slice, row: int, other: int, smoothing: float) -> None:
    """Move the rows of two neighbouring inputs toward each other, the rarer the more, so that they share lessons."""
    share = own.uses[other] / (own.uses[row] + own.uses[other])
    gap = lanes.times(load_units(own.rows[other]) - load_units(own.rows[row]), smoothing)
    lanes.store(own.rows[row], load_units(own.rows[row]) + lanes.times(gap, share))
    lanes.store(own.rows[other], load_units(own.rows[other]) - lanes.times(gap, 1 - share))
