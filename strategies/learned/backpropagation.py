"""What one slice of the network learns from one lesson."""

from dominolab.sim.native import lanes
from dominolab.sim.native.bits import lowest_bit, without_lowest
from dominolab.sim.native.jit import inline
from dominolab.sim.native.pointers import scratch_maker
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned import shape
from dominolab.strategies.learned.lessons import Lesson, Targets
from dominolab.strategies.learned.network import as_chance
from dominolab.strategies.learned.shape import CUSTOM_LEAD, CUSTOM_POINTS, SCALE_BITS
from dominolab.strategies.learned.slices import SKIPPED_ROWS, SLICES, WIDTH, Slice, load_hidden, load_units

SUM_LIMIT = 24.0  # in play, a unit's 16-bit sum wraps round at 32
LARGEST_ERROR = 3.0  # in units of `point_scale`
HIDDEN_BIAS, GAIN, WIN, OWN_GAIN, OUTPUT_BIAS = range(shape.HIDDEN_BIAS - SKIPPED_ROWS, shape.HEAD_ROWS - SKIPPED_ROWS)

_whole_units = lanes.loader("i2", WIDTH)


class _Pass(Record):
    first_outputs: list[float] = array("f4", WIDTH)  # of the units, when the round began
    outputs: list[float] = array("f4", WIDTH)
    unit_gradient: list[float] = array("f4", WIDTH)


_new_pass = scratch_maker(_Pass)


@inline
def learn_from(own: Slice, lesson: Lesson) -> None:
    """Change the rows of the lesson's inputs, and add to the gradient of its head."""
    work = _new_pass()
    targets = lesson.targets
    head = own.heads[targets.head]
    gradient = own.gradient[targets.head]
    sums = lanes.times(lanes.as_floats(_whole_units(lesson.sums[own.first_unit :])), 2.0**-SCALE_BITS)
    lanes.store(work.first_outputs, lanes.where_positive(sums, sums))
    sums = sums + _change_in_sums(own, lesson)
    lanes.store(work.outputs, lanes.where_positive(sums, sums))
    active = lanes.positive_lanes(load_units(work.outputs) + load_units(work.first_outputs))
    hidden = _hidden_outputs(own, lesson, work, active)

    hidden_gradient = _pass_through_outputs(own, targets, hidden)
    lanes.store(work.unit_gradient, lanes.filled(sums, 0.0))
    while active:
        unit, active = lowest_bit(active), without_lowest(active)
        work.unit_gradient[unit] = lanes.total(hidden_gradient * load_hidden(head[unit]))
        _add_to(gradient[unit], lanes.times(hidden_gradient, work.outputs[unit]))
    unit_gradient = lanes.where_positive(sums, load_units(work.unit_gradient))
    lanes.store(own.unit_squares, load_units(own.unit_squares) + unit_gradient * unit_gradient)
    unit_gradient = unit_gradient * load_units(own.unit_scale) + _beyond_limit(sums)
    for place in range(targets.input_count):
        row = lesson.inputs[place]
        change = own.row_changes[row]
        lanes.store(change, load_units(change) - lanes.times(unit_gradient, own.row_rate[row]))


@inline
def _change_in_sums(own: Slice, lesson: Lesson) -> lanes.Lanes:
    """Two totals are kept, so that an addition need not wait for the one before."""
    count = lesson.targets.input_count
    even = odd = lanes.filled(load_units(own.unit_scale), 0.0)
    for place in range(0, count - 1, 2):
        even = even + load_units(own.row_changes[lesson.inputs[place]])
        odd = odd + load_units(own.row_changes[lesson.inputs[place + 1]])
    return even + odd + lanes.times(load_units(own.row_changes[lesson.inputs[count - 1]]), count & 1)


@inline
def _hidden_outputs(own: Slice, lesson: Lesson, work: _Pass, active: int) -> lanes.Lanes:
    head = own.heads[lesson.targets.head]
    first_head = own.first_heads[lesson.targets.head]
    hidden = load_hidden(lesson.hidden) + load_hidden(head[HIDDEN_BIAS]) - load_hidden(first_head[HIDDEN_BIAS])
    change = lanes.filled(hidden, 0.0)
    while active:
        unit, active = lowest_bit(active), without_lowest(active)
        now = lanes.times(load_hidden(head[unit]), work.outputs[unit])
        change = change + (now - lanes.times(load_hidden(first_head[unit]), work.first_outputs[unit]))
    hidden = hidden + lanes.times(change, SLICES)
    return lanes.where_positive(hidden, hidden)


@inline
def _pass_through_outputs(own: Slice, targets: Targets, hidden: lanes.Lanes) -> lanes.Lanes:
    """Add to the gradient of the head's last rows, and give that of the hidden units' sums."""
    head = own.heads[targets.head]
    gradient = own.gradient[targets.head]
    biases = head[OUTPUT_BIAS]
    gain = lanes.total(hidden * load_hidden(head[GAIN])) + biases[0] + targets.custom_lead * biases[CUSTOM_LEAD]
    win_chance = as_chance(lanes.total(hidden * load_hidden(head[WIN])) + biases[1])
    own_gain = lanes.total(hidden * load_hidden(head[OWN_GAIN])) + biases[2]
    own_gain += targets.custom_points * biases[CUSTOM_POINTS]
    gain_error = _bounded(gain - targets.gain)
    win_error = (win_chance - targets.win_chance) * own.win_weight
    own_error = _bounded(own_gain - targets.own_gain) * own.own_weight

    gradient[OUTPUT_BIAS][CUSTOM_LEAD] += gain_error * targets.custom_lead
    gradient[OUTPUT_BIAS][CUSTOM_POINTS] += own_error * targets.custom_points
    hidden_gradient = lanes.filled(hidden, 0.0)
    for output, error in ((GAIN, gain_error), (WIN, win_error), (OWN_GAIN, own_error)):
        gradient[OUTPUT_BIAS][output - GAIN] += error
        _add_to(gradient[output], lanes.times(hidden, error))
        hidden_gradient = hidden_gradient + lanes.times(load_hidden(head[output]), error)
    hidden_gradient = lanes.where_positive(hidden, hidden_gradient)
    _add_to(gradient[HIDDEN_BIAS], hidden_gradient)
    return hidden_gradient


@inline
def _add_to(row: list[float], amount: lanes.Lanes) -> None:
    lanes.store(row, load_hidden(row) + amount)


@inline
def _bounded(error: float) -> float:
    return min(max(error, -LARGEST_ERROR), LARGEST_ERROR)


@inline
def _beyond_limit(sums: lanes.Lanes) -> lanes.Lanes:
    """How far each sum lies outside ±SUM_LIMIT.

    Adding this to the gradient pulls back weights that would otherwise keep growing until the sums overflowed.
    """
    above = sums - lanes.filled(sums, SUM_LIMIT)
    below = lanes.filled(sums, -SUM_LIMIT) - sums
    return lanes.where_positive(above, above) - lanes.where_positive(below, below)
