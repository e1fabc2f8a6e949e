"""The value network, in whole numbers so that every processor plays the same games.

    the inputs that are on -> 128 units -> 32 units -> the lead still to come, and the chance of winning

A third output, the mover's own points to come, only helps it to learn: that target is free of the others' luck.
Both layers are rectified. A weight is a 16-bit number in units of 2**-SCALE_BITS.
"""

import math

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.native import lanes
from dominolab.sim.native.bits import lowest_bit, without_lowest
from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.shape import (
    CUSTOM_SCALE,
    GAIN,
    HEAD_ROWS,
    HEADS,
    HIDDEN,
    HIDDEN_BIAS,
    MAX_INPUTS,
    OUTPUT_BIAS,
    OWN_GAIN,
    SCALE_BITS,
    UNITS,
    WIN,
)
from dominolab.strategies.parts.inputs import BIAS, SLOTS

_PAIRS = UNITS // 2
_AT_ONCE = 64  # slots that one comparison covers
_OUTPUT_UNIT = 2.0 ** (-2 * SCALE_BITS)

_row, _slots = lanes.loader("i2", UNITS), lanes.loader("i2", _AT_ONCE)
_pairs = lanes.loader("i4", _PAIRS)
_pair_weights = lanes.loader("i2", 2 * HIDDEN)
_hidden = lanes.loader("i4", HIDDEN)


class Network(Record):
    rows: list[list[int]] = array("i2", MAX_INPUTS, UNITS)
    # [head][pair of units]: for each hidden unit, the weights of the two side by side
    pair_weights: list[list[list[int]]] = array("i2", HEADS, _PAIRS, 2 * HIDDEN)
    last_rows: list[list[list[int]]] = array("i4", HEADS, HEAD_ROWS - UNITS, HIDDEN)


class FirstLayer(Record):
    """The first layer's sums for the position last evaluated, which are updated only where inputs change.

    Integer sums wrap round exactly, so the order in which positions are evaluated cannot change a value.
    """

    sums: list[int] = array("i2", UNITS)
    slots: list[int] = array("i2", SLOTS)
    active: list[int] = array("i4", _PAIRS)  # the rectified sums, two to a word


def fill(network: Network, rows: NDArray[np.int16], heads: NDArray[np.int16]) -> None:
    """Copy stored weights into `network`, in the layout that `forward` reads fastest."""
    np.asarray(network.rows)[: len(rows)] = rows
    fill_heads(network, heads)


def fill_heads(network: Network, heads: NDArray[np.int16]) -> None:
    by_pair = heads[:, :UNITS].reshape(HEADS, _PAIRS, 2, HIDDEN).swapaxes(2, 3)
    np.asarray(network.pair_weights)[:] = by_pair.reshape(HEADS, _PAIRS, 2 * HIDDEN)
    last_rows = np.asarray(network.last_rows)
    last_rows[:] = heads[:, UNITS:]
    last_rows[:, [HIDDEN_BIAS - UNITS, OUTPUT_BIAS - UNITS]] <<= SCALE_BITS  # they are added to products


def reset(layer: FirstLayer, network: Network) -> None:
    np.asarray(layer.slots)[:] = 0
    np.asarray(layer.sums)[:] = network.rows[BIAS]


@inline
def _update(network: Network, layer: FirstLayer, slots: list[int]) -> lanes.Lanes:
    sums = _row(layer.sums)
    for first in range(0, SLOTS, _AT_ONCE):
        changed = lanes.differing_lanes(_slots(slots[first:]), _slots(layer.slots[first:]))
        while changed:
            slot, changed = first + lowest_bit(changed), without_lowest(changed)
            sums = sums + _row(network.rows[slots[slot]]) - _row(network.rows[layer.slots[slot]])
        lanes.store(layer.slots[first:], _slots(slots[first:]))
    lanes.store(layer.sums, sums)
    return sums


@inline
def hidden_sums(network: Network, layer: FirstLayer, slots: list[int], head: int) -> lanes.Lanes:
    sums = _update(network, layer, slots)
    lanes.store(layer.active, lanes.where_positive(sums, sums))
    busy = lanes.positive_lanes(_pairs(layer.active))
    hidden = _hidden(network.last_rows[head][HIDDEN_BIAS - UNITS])
    while busy:  # most units are idle
        pair, busy = lowest_bit(busy), without_lowest(busy)
        hidden = hidden + lanes.pair_products(_pair_weights(network.pair_weights[head][pair]), layer.active[pair])
    return hidden


@inline
def forward(network: Network, layer: FirstLayer, slots: list[int], head: int) -> tuple[float, float, float]:
    """The network's outputs: the lead still to come, the chance of winning, and the mover's own points to come.

    The lead and the points are in units of `point_scale`.
    """
    last_rows = network.last_rows[head]
    hidden = hidden_sums(network, layer, slots, head)
    hidden = lanes.shifted_down(lanes.where_positive(hidden, hidden), SCALE_BITS)
    gain = lanes.total(hidden * _hidden(last_rows[GAIN - UNITS])) + last_rows[OUTPUT_BIAS - UNITS][0]
    win = lanes.total(hidden * _hidden(last_rows[WIN - UNITS])) + last_rows[OUTPUT_BIAS - UNITS][1]
    own_gain = lanes.total(hidden * _hidden(last_rows[OWN_GAIN - UNITS])) + last_rows[OUTPUT_BIAS - UNITS][2]
    return gain * _OUTPUT_UNIT, as_chance(win * _OUTPUT_UNIT), own_gain * _OUTPUT_UNIT


@inline
def custom_weight(network: Network, head: int, column: int) -> float:
    """The points still to come for each point that custom rules have given. See shape.py."""
    return network.last_rows[head][OUTPUT_BIAS - UNITS][column] * _OUTPUT_UNIT * CUSTOM_SCALE


@inline
def as_chance(output: float) -> float:
    """An S-curve from 0 to 1. A square root is exact on every processor, where an exponential is not."""
    return 0.5 + 0.5 * output / math.sqrt(4 + output * output)
