"""Training samples in the form in which they are learned, with what the playing network made of each."""

from dominolab.sim.native import lanes
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.network import FirstLayer, Network, hidden_sums
from dominolab.strategies.learned.shape import CUSTOM_SCALE, HIDDEN, SCALE_BITS, UNITS
from dominolab.strategies.learned.valuing import Sample, Valuer
from dominolab.strategies.parts.inputs import BIAS, EMPTY, SLOTS

_row = lanes.loader("i2", UNITS)


class Targets(Record):
    """Points are in units of `point_scale`."""

    head: int
    input_count: int
    gain: float
    win_chance: float
    own_gain: float
    custom_lead: float
    custom_points: float


class Lesson(Record):
    hidden: list[float] = array("f4", HIDDEN)  # the second layer's sums
    targets: Targets
    inputs: list[int] = array("i2", SLOTS + 4)  # those that are on, with room for BIAS and to end on a word
    sums: list[int] = array("i2", UNITS)  # the first layer's. They come last: see descent.py


@kernel
def prepare_lessons(
    network: Network, valuer: Valuer, samples: list[Sample], lessons: list[Lesson], uses: list[int]
) -> None:
    """Write a lesson for each sample, and add to `uses` how often each input is on."""

    for index in range(len(samples)):
        sample = samples[index]
        lesson = lessons[index]
        _set_targets(sample, valuer.point_scale, lesson.targets)
        _list_inputs(sample, lesson)
        for place in range(lesson.targets.input_count):
            uses[lesson.inputs[place]] += 1
        _note_sums(network, valuer.layers[index & 1], sample, lesson)  # seats mostly alternate


@inline
def _set_targets(sample: Sample, point_scale: float, targets: Targets) -> None:
    targets.head = sample.head
    targets.gain = (sample.final_lead - sample.lead) / point_scale
    targets.win_chance = sample.win_chance
    targets.own_gain = (sample.final_points - sample.points) / point_scale
    targets.custom_lead = sample.custom_lead * CUSTOM_SCALE / point_scale
    targets.custom_points = sample.custom_points * CUSTOM_SCALE / point_scale


@inline
def _list_inputs(sample: Sample, lesson: Lesson) -> None:
    count = 1
    lesson.inputs[0] = BIAS
    for slot in range(SLOTS):
        lesson.inputs[count] = sample.slots[slot]
        count += sample.slots[slot] != EMPTY
    lesson.targets.input_count = count


@inline
def _note_sums(network: Network, layer: FirstLayer, sample: Sample, lesson: Lesson) -> None:
    hidden = hidden_sums(network, layer, sample.slots, sample.head)
    lanes.store(lesson.hidden, lanes.times(lanes.as_floats(hidden), 4.0**-SCALE_BITS))
    lanes.store(lesson.sums, _row(layer.sums))
