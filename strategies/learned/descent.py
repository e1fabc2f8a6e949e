"""Gradient descent on the network's weights, which are floats during training.

The heads (the layers after the first) are updated by Adam, once a batch. The first layer has a row of weights for each
input. A row is updated at once by each sample that uses it, since gathering a gradient for thousands of rows would cost
more than everything else together. Its step is scaled as Adam's would be on average: by how often the row is used, and
by the usual size of each unit's gradient.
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
BETA_1, BETA_2 = 0.9, 0.995  # the decays of Adam's first and second moments
USE_DECAY = 0.98  # the decay of the counts of each row's uses, at each call of `descend`
RAREST_USE = 0.5  # added to a row's uses in a batch, which caps the step of a row that is hardly ever used
SUM_LIMIT = 24.0  # in play, a unit's 16-bit sum wraps round at 32
_AT_ONCE = 64
_single = cast(Callable[[float], float], np.float32)  # or Numba would work in doubles

_row = lanes.loader("f4", UNITS)
_hidden = lanes.loader("f4", HIDDEN)
_some_units = lanes.loader("f4", _AT_ONCE)


class Learner(Record):
    rows: list[list[float]] = array("f4", MAX_INPUTS, UNITS)
    heads: list[list[list[float]]] = array("f4", HEADS, HEAD_ROWS, HIDDEN)
    gradient: list[list[list[float]]] = array("f4", HEADS, HEAD_ROWS, HIDDEN)
    first_moment: list[list[list[float]]] = array("f4", HEADS, HEAD_ROWS, HIDDEN)
    second_moment: list[list[list[float]]] = array("f4", HEADS, HEAD_ROWS, HIDDEN)
    unit_squares: list[float] = array("f4", UNITS)  # each unit's squared gradients, summed over the present batch
    unit_second_moment: list[float] = array("f4", UNITS)  # their running mean: a second moment for each unit
    unit_scale: list[float] = array("f4", UNITS)
    uses: list[float] = array("f4", MAX_INPUTS)
    row_rate: list[float] = array("f4", MAX_INPUTS)
    samples_counted: float  # with the same decay as `uses`
    bias_correction: float  # Adam's bias correction for the second moments, which start at zero
    point_scale: float
    win_weight: float  # of the error in the chance of winning, relative to the error in the lead
    own_weight: float  # of the error in the mover's own points, likewise


class _Pass(Record):
    sums: list[float] = array("f4", UNITS)
    unit_gradient: list[float] = array("f4", UNITS)
    inputs: list[int] = array("i8", SLOTS + 1)
    active: list[int] = array("i8", UNITS)


_new_pass = scratch_maker(_Pass)


@kernel
def descend(learner: Learner, samples: list[Sample], order: list[int], rate: float) -> None:
    _set_row_rates(learner, samples, rate)
    for done in range(len(order)):
        _learn_from(learner, samples[order[done]])
        if (done + 1) % BATCH == 0 or done + 1 == len(order):
            _step_heads(learner, rate, done % BATCH + 1)


@step
def _set_row_rates(learner: Learner, samples: list[Sample], rate: float) -> None:
    learner.samples_counted = learner.samples_counted * USE_DECAY + len(samples)
    for row in range(MAX_INPUTS):
        learner.uses[row] *= USE_DECAY
    for index in range(len(samples)):
        for slot in range(SLOTS):
            row = samples[index].slots[slot]
            if row != EMPTY:
                learner.uses[row] += 1
    learner.uses[BIAS] = learner.samples_counted
    for row in range(MAX_INPUTS):
        learner.row_rate[row] = rate / math.sqrt(BATCH * learner.uses[row] / learner.samples_counted + RAREST_USE)


@inline
def _list_inputs(sample: Sample, inputs: list[int]) -> int:
    count = 1
    inputs[0] = BIAS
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
            positive = without_lowest(positive)
            count += 1
    return count


@inline
def _add_to(row: list[float], amount: lanes.Lanes) -> None:
    lanes.store(row, _hidden(row) + amount)


@inline
def _bounded(error: float) -> float:
    return min(max(error, -3.0), 3.0)


@inline
def _beyond_limit(sums: lanes.Lanes) -> lanes.Lanes:
    """How far each sum lies outside ±SUM_LIMIT.

    Adding this to the gradient pulls back weights that would otherwise keep growing until the sums overflowed.
    """
    above = sums - lanes.filled(sums, SUM_LIMIT)
    below = lanes.filled(sums, -SUM_LIMIT) - sums
    return lanes.where_positive(above, above) - lanes.where_positive(below, below)


@inline
def _learn_from(learner: Learner, sample: Sample) -> None:
    work = _new_pass()
    head = learner.heads[sample.head]
    gradient = learner.gradient[sample.head]
    inputs = _list_inputs(sample, work.inputs)
    sums = _row(learner.rows[BIAS])
    for place in range(1, inputs):
        sums = sums + _row(learner.rows[work.inputs[place]])
    lanes.store(work.sums, sums)
    active = _list_active(work.sums, work.active)
    hidden = _hidden(head[HIDDEN_BIAS])
    for place in range(active):
        unit = work.active[place]
        hidden = hidden + lanes.times(_hidden(head[unit]), work.sums[unit])
    hidden = lanes.where_positive(hidden, hidden)

    gain = lanes.total(hidden * _hidden(head[GAIN])) + head[OUTPUT_BIAS][0]
    win_chance = as_chance(lanes.total(hidden * _hidden(head[WIN])) + head[OUTPUT_BIAS][1])
    own_gain = lanes.total(hidden * _hidden(head[OWN_GAIN])) + head[OUTPUT_BIAS][2]
    custom_lead = sample.custom_lead * CUSTOM_SCALE / learner.point_scale
    custom_points = sample.custom_points * CUSTOM_SCALE / learner.point_scale
    gain += custom_lead * head[OUTPUT_BIAS][CUSTOM_LEAD]
    own_gain += custom_points * head[OUTPUT_BIAS][CUSTOM_POINTS]
    gain_error = _bounded(gain - (sample.final_lead - sample.lead) / learner.point_scale)
    win_error = (win_chance - sample.win_chance) * learner.win_weight
    own_error = _bounded(own_gain - (sample.final_points - sample.points) / learner.point_scale) * learner.own_weight

    gradient[OUTPUT_BIAS][CUSTOM_LEAD] += gain_error * custom_lead
    gradient[OUTPUT_BIAS][CUSTOM_POINTS] += own_error * custom_points
    hidden_gradient = lanes.times(hidden, 0.0)
    for output, error in ((GAIN, gain_error), (WIN, win_error), (OWN_GAIN, own_error)):
        gradient[OUTPUT_BIAS][output - GAIN] += error
        _add_to(gradient[output], lanes.times(hidden, error))
        hidden_gradient = hidden_gradient + lanes.times(_hidden(head[output]), error)
    hidden_gradient = lanes.where_positive(hidden, hidden_gradient)
    _add_to(gradient[HIDDEN_BIAS], hidden_gradient)
    clear(work.unit_gradient)
    for place in range(active):
        unit = work.active[place]
        work.unit_gradient[unit] = lanes.total(hidden_gradient * _hidden(head[unit]))
        _add_to(gradient[unit], lanes.times(hidden_gradient, work.sums[unit]))
    unit_gradient = _row(work.unit_gradient)
    lanes.store(learner.unit_squares, _row(learner.unit_squares) + unit_gradient * unit_gradient)
    unit_gradient = unit_gradient * _row(learner.unit_scale) + _beyond_limit(sums)
    for place in range(inputs):
        row = work.inputs[place]
        lanes.store(learner.rows[row], _row(learner.rows[row]) - lanes.times(unit_gradient, learner.row_rate[row]))


@step
def _step_heads(learner: Learner, rate: float, samples: int) -> None:
    learner.bias_correction = BETA_2 * learner.bias_correction + (1 - BETA_2)
    size = _single(rate * math.sqrt(learner.bias_correction))
    floor = _single(1e-3)
    beta_1, beta_2, one = _single(BETA_1), _single(BETA_2), _single(1)
    for head in range(HEADS):
        for row in range(HEAD_ROWS):
            weights, gradient = learner.heads[head][row], learner.gradient[head][row]
            first_moment, second_moment = learner.first_moment[head][row], learner.second_moment[head][row]
            for lane in range(HIDDEN):
                # The tiny constant keeps an idle weight's averages out of the range where floats are slow.
                slope = gradient[lane] + _single(1e-12)
                first_moment[lane] = beta_1 * first_moment[lane] + (one - beta_1) * slope
                second_moment[lane] = beta_2 * second_moment[lane] + (one - beta_2) * slope * slope
                weights[lane] -= size * first_moment[lane] / (np.sqrt(second_moment[lane]) + floor)
    clear(learner.gradient)

    mean = 1e-20
    for unit in range(UNITS):
        learner.unit_second_moment[unit] = (
            BETA_2 * learner.unit_second_moment[unit] + (1 - BETA_2) * learner.unit_squares[unit] / samples
        )
        mean += learner.unit_second_moment[unit] / UNITS
    for unit in range(UNITS):
        learner.unit_scale[unit] = math.sqrt(learner.bias_correction / (learner.unit_second_moment[unit] + mean / 10))
    clear(learner.unit_squares)
