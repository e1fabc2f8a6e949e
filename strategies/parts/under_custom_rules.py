"""How the built-in players keep to custom rules.

Where the rules change nothing about a decision, a player makes the move that it would make without them. So a deal
played with and without a rule differs only by what the rule did.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from dominolab.sim.core.compiled_game import Mechanics, OwnRules, OwnState, OwnView
from dominolab.sim.core.custom import keep_allowed, new_move_list, note_gains, remove_forbidden, rule_book
from dominolab.sim.core.moves import MoveList, without_score
from dominolab.sim.core.player_pointers import PlayerPointer, decide
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.record import Record
from dominolab.strategies.parts.choosing import best_listed

EVERY_MOVE = -1  # the slack of a player that has no shortlist
REPLACEMENTS = 4  # at most this many of the best allowed moves join a shortlist that has none of them


class RuleScratch(Record):
    plain: PlayerPointer  # the same player without custom rules
    listed: MoveList


@cache
def compile_random(game: Mechanics) -> Callable[[BaseView, RuleScratch, Stream], int]:
    @kernel
    def random_allowed(view: BaseView, scratch: RuleScratch, stream: Stream) -> int:
        """Choose as plain `random` does, and choose again among the allowed moves if the rules forbid that one.

        Every allowed move is still equally likely.
        """
        listed = scratch.listed
        listed.count = 1
        listed.moves[0] = without_score(decide(scratch.plain, view, stream))
        if not keep_allowed(view, listed):
            return listed.moves[0]
        list_allowed(game, view, listed)
        return listed.moves[below(stream, listed.count)]

    return random_allowed


@inline
def greedy_placement(
    game: Mechanics[OwnRules, OwnState, OwnView], view: OwnView, scratch: RuleScratch, stream: Stream
) -> int:
    """The allowed placement that scores the most, custom points included; or, if there is none, the other move."""
    listed = scratch.listed
    listed.count = game.list_moves(view, listed.moves)
    is_restricted = remove_forbidden(view, listed)
    if not (note_gains(view, listed) or is_restricted):
        return decide(scratch.plain, view, stream)
    for index in range(listed.count):
        move = listed.moves[index]
        listed.values[index] = listed.values[index] + game.points_of(view, move) if game.is_placement(move) else -inf
    return best_listed(listed, stream)


@cache
def compile_amending(game: Mechanics) -> Callable[[BaseView, MoveList, int], int]:
    @kernel
    def amend_shortlist(view: BaseView, listed: MoveList, slack: int) -> int:
        """Drop the forbidden moves from `listed`, and add those that the custom rules make promising.

        Each move's value becomes the points that the custom rules give it.
        """
        legal = new_move_list()
        legal.count = game.list_moves(view, legal.moves)
        is_restricted = rule_book(view).strikes_out and remove_forbidden(view, legal) != 0
        has_gains = note_gains(view, legal)
        if slack == EVERY_MOVE:
            listed.count = 0
            for index in range(legal.count):
                _append(game, view, listed, legal, index)
        elif is_restricted or has_gains:
            _merge(game, view, listed, legal, slack)
        else:
            for index in range(listed.count):
                listed.values[index] = 0
        return 0

    return amend_shortlist


@inline
def _append(game: Mechanics, view: BaseView, listed: MoveList, legal: MoveList, index: int) -> None:
    listed.moves[listed.count] = game.scored(view, legal.moves[index])
    listed.values[listed.count] = legal.values[index]
    listed.count += 1


@inline
def _place_in(listed: MoveList, move: int) -> int:
    for index in range(listed.count):
        if without_score(listed.moves[index]) == move:
            return index
    return -1


@inline
def _merge(game: Mechanics, view: BaseView, listed: MoveList, legal: MoveList, slack: int) -> None:
    best = best_kept = -inf
    for index in range(legal.count):
        best = max(best, legal.values[index] + game.points_of(view, legal.moves[index]))
    kept = 0
    for index in range(listed.count):
        move = listed.moves[index]
        place = _place_in(legal, without_score(move))
        if place >= 0:
            listed.moves[kept] = move
            listed.values[kept] = legal.values[place]
            kept += 1
            best_kept = max(best_kept, legal.values[place] + game.points_of(view, legal.moves[place]))
    listed.count = kept
    replacements = REPLACEMENTS * (best_kept < best)
    for index in range(legal.count):
        move, gain = legal.moves[index], legal.values[index]
        worth = gain + game.points_of(view, move)
        is_promising = (gain > 0 and worth >= best - slack) or (replacements > 0 and worth == best)
        if is_promising and _place_in(listed, move) < 0:
            replacements -= worth == best
            _append(game, view, listed, legal, index)
