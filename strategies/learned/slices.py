"""The network's weights during training: floats, split into *slices* that learn side by side.

A slice owns a few of the first layer's units, with their weights in and out, and has its own copy of the heads' last
rows. During a round it cannot see what the others learn, so it takes each of them to change the hidden units just as it
does. It thus corrects its own share of each error, and no more.
"""

from dominolab.sim.native import lanes
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.shape import HEAD_ROWS, HEADS, HIDDEN, MAX_INPUTS, UNITS

SLICES = 8
WIDTH = UNITS // SLICES  # the units of a slice
OWN_HEAD_ROWS = WIDTH + HEAD_ROWS - UNITS  # a row for each of those, and then the last rows
SKIPPED_ROWS = UNITS - WIDTH  # a last row's number in a whole head, less its number in a slice

load_units = lanes.loader("f4", WIDTH)
load_hidden = lanes.loader("f4", HIDDEN)


class Slice(Record):
    rows: list[list[float]] = array("f4", MAX_INPUTS, WIDTH)  # as they were when the round began
    row_changes: list[list[float]] = array("f4", MAX_INPUTS, WIDTH)  # since then
    row_rate: list[float] = array("f4", MAX_INPUTS)
    uses: list[float] = array("f4", MAX_INPUTS)  # of each row, in recent rounds
    heads: list[list[list[float]]] = array("f4", HEADS, OWN_HEAD_ROWS, HIDDEN)
    first_heads: list[list[list[float]]] = array("f4", HEADS, OWN_HEAD_ROWS, HIDDEN)  # as they were when it began
    gradient: list[list[list[float]]] = array("f4", HEADS, OWN_HEAD_ROWS, HIDDEN)
    first_moment: list[list[list[float]]] = array("f4", HEADS, OWN_HEAD_ROWS, HIDDEN)
    second_moment: list[list[list[float]]] = array("f4", HEADS, OWN_HEAD_ROWS, HIDDEN)
    unit_squares: list[float] = array("f4", WIDTH)  # each unit's squared gradients, summed over the present batch
    unit_second_moment: list[float] = array("f4", WIDTH)  # their running mean: a second moment for each unit
    unit_scale: list[float] = array("f4", WIDTH)
    first_unit: int
    bias_correction: float  # Adam's bias correction for the second moments, which start at zero
    win_weight: float  # of the error in the chance of winning, relative to the error in the lead
    own_weight: float  # of the error in the mover's own points, likewise
