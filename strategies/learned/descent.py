"""Gradient descent on the network's weights, which are floats while they learn.

The heads follow Adam. A row of the first layer is moved at once for each sample that uses it, since gathering a
gradient for thousands of rows would cost more than the rest together. Its step is scaled as Adam's would be on average:
by how often the row is used, and by the usual size of each unit's gradient.
"""

import math
from collections.abc import Callable
from typing import cast

import numpy as np

from dominolab.sim.native import lanes
from dominolab.sim.native.bits import lowest_bit, without_lowest
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.sim.native.pointers import clear, scratch_maker
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.network import as_chance
from dominolab.strategies.learned.shape import (
    CUSTOM_LEAD,
    CUSTOM_POINTS,
    CUSTOM_SCALE,
    GAIN,
    HEAD_ROWS,
    HEADS,
    HIDDEN,
    HIDDEN_BIAS,
    MAX_INPUTS,
    OUTPUT_BIAS,
    OWN_GAIN,
    UNITS,
    WIN,
)
from dominolab.strategies.learned.valuing import Sample
from dominolab.strategies.parts.inputs import BIAS, EMPTY, SLOTS

BATCH = 512  # samples to one step of the heads
MOMENTUM, MEMORY = 0.9, 0.995  # Adam's two decays
USE_MEMORY = 0.98  # the same for how often a row is used, by the call
RAREST_USE = 0.5  # a row's step is no larger than if it were used so often in a batch
SUM_LIMIT = 24.0  # in play, a unit's 16-bit sum wraps round at 32
_AT_ONCE = 64
_single = cast(Callable[[float], float], np.float32)  # or Numba would work in doubles

_row, _hidden, _some_units = lanes.loader("f4", UNITS), lanes.loader("f4", HIDDEN), lanes.loader("f4", _AT_ONCE)


class Learner(Record):
    rows: list[list[float]] = array("f4", MAX_INPUTS, UNITS)
    heads: list[list[list[float]]] = array("f4", HEADS, HEAD_ROWS, HIDDEN)
    gradient: list[list[list[float]]] = array("f4", HEADS, HEAD_ROWS, HIDDEN)
    first_moment: list[list[list[float]]] = array("f4", HEADS, HEAD_ROWS, HIDDEN)
    second_moment: list[list[list[float]]] = array("f4", HEADS, HEAD_ROWS, HIDDEN)
    unit_squares: list[float] = array("f4", UNITS)  # of the present batch
    unit_spread: list[float] = array("f4", UNITS)
    unit_scale: list[float] = array("f4", UNITS)
    uses: list[float] = array("f4", MAX_INPUTS)
    row_rate: list[float] = array("f4", MAX_INPUTS)
    samples_counted: float  # with the same decay as `uses`
    memory_filled: float  # corrects the spreads while they are young
    point_scale: float
    win_weight: float  # of the second output's error, against the first's
    own_weight: float  # the same for the third's


class _Pass(Record):
    sums: list[float] = array("f4", UNITS)
    back: list[float] = array("f4", UNITS)
    inputs: list[int] = array("i8", SLOTS + 1)
    active: list[int] = array("i8", UNITS)


_new_pass = scratch_maker(_Pass)


@kernel
def descend(own: Learner, samples: list[Sample], order: list[int], rate: float) -> None:
    _set_row_rates(own, samples, rate)
    for done in range(len(order)):
        _learn_from(own, samples[order[done]])
        if (done + 1) % BATCH == 0 or done + 1 == len(order):
            _step_heads(own, rate, done % BATCH + 1)


@step
def _set_row_rates(own: Learner, samples: list[Sample], rate: float) -> None:
    own.samples_counted = own.samples_counted * USE_MEMORY + len(samples)
    for row in range(MAX_INPUTS):
        own.uses[row] *= USE_MEMORY
    for index in range(len(samples)):
        for slot in range(SLOTS):
            row = samples[index].slots[slot]
            if row != EMPTY:
                own.uses[row] += 1
    own.uses[BIAS] = own.samples_counted
    for row in range(MAX_INPUTS):
        own.row_rate[row] = rate / math.sqrt(BATCH * own.uses[row] / own.samples_counted + RAREST_USE)


@inline
def _list_inputs(sample: Sample, inputs: list[int]) -> int:
    count, inputs[0] = 1, BIAS
    for slot in range(SLOTS):
        inputs[count] = sample.slots[slot]
        count += sample.slots[slot] != EMPTY
    return count


@inline
def _list_active(sums: list[float], active: list[int]) -> int:
    count = 0
    for first in range(0, UNITS, _AT_ONCE):
        positive = lanes.positive_lanes(_some_units(sums[first:]))
        while positive:
            active[count] = first + lowest_bit(positive)
            positive, count = without_lowest(positive), count + 1
    return count


@inline
def _add_to(row: list[float], amount: lanes.Lanes) -> None:
    lanes.store(row, _hidden(row) + amount)


@inline
def _bounded(error: float) -> float:
    return min(max(error, -3.0), 3.0)


@inline
def _beyond_limit(sums: lanes.Lanes) -> lanes.Lanes:
    """Weights grow as long as they learn, and would end by overflowing if nothing pulled them back."""
    above, below = sums - lanes.filled(sums, SUM_LIMIT), lanes.filled(sums, -SUM_LIMIT) - sums
    return lanes.where_positive(above, above) - lanes.where_positive(below, below)


@inline
def _learn_from(own: Learner, sample: Sample) -> None:
    work, head, gradient = _new_pass(), own.heads[sample.head], own.gradient[sample.head]
    inputs = _list_inputs(sample, work.inputs)
    sums = _row(own.rows[BIAS])
    for place in range(1, inputs):
        sums = sums + _row(own.rows[work.inputs[place]])
    lanes.store(work.sums, sums)
    active, hidden = _list_active(work.sums, work.active), _hidden(head[HIDDEN_BIAS])
    for place in range(active):
        unit = work.active[place]
        hidden = hidden + lanes.times(_hidden(head[unit]), work.sums[unit])
    hidden = lanes.where_positive(hidden, hidden)

    gain = lanes.total(hidden * _hidden(head[GAIN])) + head[OUTPUT_BIAS][0]
    win_chance = as_chance(lanes.total(hidden * _hidden(head[WIN])) + head[OUTPUT_BIAS][1])
    own_gain = lanes.total(hidden * _hidden(head[OWN_GAIN])) + head[OUTPUT_BIAS][2]
    custom_lead = sample.custom_lead * CUSTOM_SCALE / own.point_scale
    custom_points = sample.custom_points * CUSTOM_SCALE / own.point_scale
    gain += custom_lead * head[OUTPUT_BIAS][CUSTOM_LEAD]
    own_gain += custom_points * head[OUTPUT_BIAS][CUSTOM_POINTS]
    gain_error = _bounded(gain - (sample.final_lead - sample.lead) / own.point_scale)
    win_error = (win_chance - sample.win_chance) * own.win_weight
    own_error = _bounded(own_gain - (sample.final_points - sample.points) / own.point_scale) * own.own_weight

    gradient[OUTPUT_BIAS][CUSTOM_LEAD] += gain_error * custom_lead
    gradient[OUTPUT_BIAS][CUSTOM_POINTS] += own_error * custom_points
    hidden_gradient = lanes.times(hidden, 0.0)
    for output, error in ((GAIN, gain_error), (WIN, win_error), (OWN_GAIN, own_error)):
        gradient[OUTPUT_BIAS][output - GAIN] += error
        _add_to(gradient[output], lanes.times(hidden, error))
        hidden_gradient = hidden_gradient + lanes.times(_hidden(head[output]), error)
    hidden_gradient = lanes.where_positive(hidden, hidden_gradient)
    _add_to(gradient[HIDDEN_BIAS], hidden_gradient)
    clear(work.back)
    for place in range(active):
        unit = work.active[place]
        work.back[unit] = lanes.total(hidden_gradient * _hidden(head[unit]))
        _add_to(gradient[unit], lanes.times(hidden_gradient, work.sums[unit]))
    back = _row(work.back)
    lanes.store(own.unit_squares, _row(own.unit_squares) + back * back)
    back = back * _row(own.unit_scale) + _beyond_limit(sums)
    for place in range(inputs):
        row = work.inputs[place]
        lanes.store(own.rows[row], _row(own.rows[row]) - lanes.times(back, own.row_rate[row]))


@step
def _step_heads(own: Learner, rate: float, samples: int) -> None:
    own.memory_filled = MEMORY * own.memory_filled + (1 - MEMORY)
    size, floor = _single(rate * math.sqrt(own.memory_filled)), _single(1e-3)
    momentum, memory, one = _single(MOMENTUM), _single(MEMORY), _single(1)
    for head in range(HEADS):
        for row in range(HEAD_ROWS):
            weights, gradient = own.heads[head][row], own.gradient[head][row]
            first_moment, second_moment = own.first_moment[head][row], own.second_moment[head][row]
            for lane in range(HIDDEN):
                # The tiny constant keeps an idle weight's averages out of the range where floats are slow.
                slope = gradient[lane] + _single(1e-12)
                first_moment[lane] = momentum * first_moment[lane] + (one - momentum) * slope
                second_moment[lane] = memory * second_moment[lane] + (one - memory) * slope * slope
                weights[lane] -= size * first_moment[lane] / (np.sqrt(second_moment[lane]) + floor)
    clear(own.gradient)

    mean = 1e-20
    for unit in range(UNITS):
        own.unit_spread[unit] = MEMORY * own.unit_spread[unit] + (1 - MEMORY) * own.unit_squares[unit] / samples
        mean += own.unit_spread[unit] / UNITS
    for unit in range(UNITS):
        own.unit_scale[unit] = math.sqrt(own.memory_filled / (own.unit_spread[unit] + mean / 10))
    clear(own.unit_squares)
