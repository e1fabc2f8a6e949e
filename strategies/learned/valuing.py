"""The evaluator that shows each candidate move to the network.

A move's value is the lead that the mover can expect at the end of the hand, plus `win_points` times its chance of
then having won. A match that goes on counts as an even chance.
"""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.moves import MoveList, without_score
from dominolab.sim.core.state import BaseView, margin, margin_without_custom_points, share_of_win
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int, record_address, record_at_address
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.network import FirstLayer, Network, custom_weight, forward, reset
from dominolab.strategies.learned.shape import CUSTOM_LEAD, CUSTOM_POINTS
from dominolab.strategies.parts.inputs import SLOTS, Inputs, drop_repeats

MAX_CANDIDATES = 64
CUSTOM_SLACK = 2  # a move with custom points joins the candidates if it is within this many points of the best


class Sample(Record):
    """A position after a move, with the network's predictions for it. For training, targets replace those."""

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
    memo: int  # the address of the game's `Memo`
    rate: int  # the address of the game's kernel
    amend: int  # see `amending_code`
    breadth: int
    point_scale: float  # points to one unit of the network's output
    win_points: float
    samples: list[Sample] = array(Sample, MAX_CANDIDATES)


_network_at = record_at_address(Network)


def use_network(valuer: Valuer, network: Network) -> None:
    valuer.network = record_address(network)
    for layer in valuer.layers:
        reset(layer, network)


@kernel
def value_moves(view: BaseView, valuer: Valuer, stream: Stream, listed: MoveList) -> int:
    return call_for_int(valuer.rate, (view, valuer, valuer.memo, stream, listed))


@cache
def compile_rating(game: Mechanics, inputs: Inputs) -> Callable[[BaseView, Valuer, Record, Stream, MoveList], int]:
    @kernel
    def rate(view: BaseView, valuer: Valuer, memo: Record, stream: Stream, listed: MoveList) -> int:
        inputs.propose(view, memo, valuer.breadth, stream, listed)
        if valuer.amend:
            call_for_int(valuer.amend, (view, listed, CUSTOM_SLACK))
        drop_repeats(inputs, view, listed, valuer.amend != 0)
        proposed = min(listed.count, MAX_CANDIDATES)
        listed.count = 0
        worst_penalty = 0
        network = _network_at(valuer.network)
        layer = valuer.layers[view.seat & 1]
        lead_before = margin(view, view.seat)
        for index in range(proposed):
            move = without_score(listed.moves[index])
            sample = valuer.samples[listed.count]
            custom_points = int(listed.values[index]) if valuer.amend else 0
            worst_penalty = min(worst_penalty, custom_points)  # only a move with this penalty may be pruned
            if custom_points == worst_penalty and inputs.is_hopeless(listed, listed.count, move, valuer.breadth):
                continue
            points = game.points_of(view, move) + custom_points
            sample.lead = lead_before + points
            sample.points = points_of_seat(view, view.seat) + points
            sample.head = inputs.describe(view, memo, move, sample.lead, sample.slots)
            gain, sample.win_chance, own_gain = forward(network, layer, sample.slots, sample.head)
            sample.final_lead = sample.lead + gain * valuer.point_scale
            sample.final_points = sample.points + own_gain * valuer.point_scale
            if valuer.amend:
                _weigh_custom_points(view, network, custom_points, sample)
            listed.moves[listed.count] = listed.moves[index]
            listed.values[listed.count] = sample.final_lead + sample.win_chance * valuer.win_points
            listed.count += 1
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
