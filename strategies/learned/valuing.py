"""The evaluator that shows each candidate move to the network.

A move's value is the lead that the mover can expect at the end of the hand, plus `win_points` times its chance of
then having won. A match that goes on counts as an even chance.
"""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.moves import MoveList, bare
from dominolab.sim.core.state import BaseView, margin, margin_without_custom_points, share_of_win
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int, finder, place_of
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.network import FirstLayer, Network, custom_weight, forward, reset
from dominolab.strategies.learned.shape import CUSTOM_LEAD, CUSTOM_POINTS
from dominolab.strategies.parts.inputs import SLOTS, Inputs, drop_repeats

MAX_CANDIDATES = 64
CUSTOM_SLACK = 2  # a move with custom points joins the candidates if it scores within so much of the best


class Sample(Record):
    """A position after a move, with what the network made of it or, for learning, what it should have."""

    slots: list[int] = array("i2", SLOTS)
    head: int
    lead: int
    points: int  # the mover's score, signed so that more is better
    custom_lead: int  # the part of `lead` that custom rules gave in this hand
    custom_points: int  # the same part of `points`
    final_lead: float
    final_points: float
    win_chance: float


class Valuer(Record):
    layers: list[FirstLayer] = array(FirstLayer, 2)  # the look-ahead goes back and forth between two seats' views
    network: int
    memo: int  # the address of the game's own record
    rate: int  # the address of the game's kernel
    amend: int  # see `amending_code`
    breadth: int
    point_scale: float  # points to one unit of the network's output
    win_points: float
    enough: float  # no more moves are valued once one is worth this
    samples: list[Sample] = array(Sample, MAX_CANDIDATES)


_network_at = finder(Network)


def use_network(own: Valuer, network: Network) -> None:
    own.network = place_of(network)
    for layer in own.layers:
        reset(layer, network)


@kernel
def value_moves(view: BaseView, own: Valuer, stream: Stream, listed: MoveList) -> int:
    return call_for_int(own.rate, (view, own, own.memo, stream, listed))


@cache
def compile_rating(game: Mechanics, inputs: Inputs) -> Callable[[BaseView, Valuer, Record, Stream, MoveList], int]:
    @kernel
    def rate(view: BaseView, own: Valuer, memo: Record, stream: Stream, listed: MoveList) -> int:
        inputs.propose(view, memo, own.breadth, stream, listed)
        if own.amend:
            call_for_int(own.amend, (view, listed, CUSTOM_SLACK))
        drop_repeats(inputs, view, listed, own.amend != 0)
        proposed, listed.count, worst_penalty = min(listed.count, MAX_CANDIDATES), 0, 0
        network, layer, lead_before = _network_at(own.network), own.layers[view.seat & 1], margin(view, view.seat)
        for index in range(proposed):
            move, sample = bare(listed.moves[index]), own.samples[listed.count]
            custom_points = int(listed.values[index]) if own.amend else 0
            worst_penalty = min(worst_penalty, custom_points)  # a move that is spared it may yet catch up
            if custom_points == worst_penalty and inputs.is_hopeless(listed, listed.count, move, own.breadth):
                continue
            points = game.points_of(view, move) + custom_points
            sample.lead, sample.points = lead_before + points, points_of_seat(view, view.seat) + points
            sample.head = inputs.describe(view, memo, move, sample.lead, sample.slots)
            gain, sample.win_chance, own_gain = forward(network, layer, sample.slots, sample.head)
            sample.final_lead = sample.lead + gain * own.point_scale
            sample.final_points = sample.points + own_gain * own.point_scale
            if own.amend:
                _weigh_custom_points(view, network, custom_points, sample)
            listed.moves[listed.count] = listed.moves[index]
            listed.values[listed.count] = sample.final_lead + sample.win_chance * own.win_points
            listed.count += 1
            if listed.values[listed.count - 1] >= own.enough:
                break
        return 0

    return rate


@inline
def _weigh_custom_points(view: BaseView, network: Network, points_of_move: int, sample: Sample) -> None:
    """Correct a sample's forecasts for the share of the custom points that will not last."""
    seat = view.seat
    sample.custom_lead = margin(view, seat) - margin_without_custom_points(view, seat) + points_of_move
    sample.custom_points = view.direction * view.custom_scores[seat] + points_of_move
    sample.final_lead += sample.custom_lead * custom_weight(network, sample.head, CUSTOM_LEAD)
    sample.final_points += sample.custom_points * custom_weight(network, sample.head, CUSTOM_POINTS)


@inline
def share_after_hand(view: BaseView, seat: int, winners: int) -> float:
    if not view.over:
        return 1 / view.sides
    return share_of_win(view, seat, winners)


@inline
def points_of_seat(view: BaseView, seat: int) -> int:
    return view.direction * view.scores[seat]
