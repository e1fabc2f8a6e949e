"""The moves of one position, best first."""

from dataclasses import dataclass

from dominolab.analyses.coaching.coach import ADVICE_SAMPLES, AdviceOptions, Coach, open_coach
from dominolab.analyses.coaching.comparing import exact_standings
from dominolab.analyses.coaching.move_playouts import MovePlayouts
from dominolab.analyses.coaching.ranking import FINALISTS, RankedMove, rank
from dominolab.analyses.stats.estimates import Estimate, around
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import Moment, PlayedGame
from dominolab.sim.position import Position
from dominolab.strategies.search.solver import Result

SECONDS = 1.0  # of playouts, on two cores
NODES = 4_000_000  # the most positions that the solver may visit, at the usual effort
MAX_SAMPLES = 10_000  # for a finalist; they give a win share to within 1 in 100


@dataclass(frozen=True)
class Advice:
    game: PlayedGame
    moment: Moment
    moves: list[RankedMove]  # best first
    favourite: int  # the adviser's own choice, without playouts
    is_exact: bool
    has_one_deal: bool  # the deal is known but too long to solve, so the playouts all go one way
    advice_options: AdviceOptions

    @property
    def position(self) -> Position:
        return self.moment.position

    @property
    def as_seen(self) -> Moment:
        """The moment for drawing, with the tiles that the seat to move cannot see turned face down."""
        return self.moment.seen_by(self.position.seat)

    @property
    def contenders(self) -> list[RankedMove]:
        """The best move, and those that are as good, or too close to it to call."""
        return [ranked for ranked in self.moves if ranked.is_contender]

    @property
    def is_too_close(self) -> bool:
        return len(self.contenders) > 1 and not self.is_exact


def advise(game: PlayedGame, moment: Moment, options: AdviceOptions) -> Advice:
    position = moment.position
    if position.is_over:
        ended = "game" if moment.scores_are_known and position.is_finished() else "hand"
        raise InputError(f"The {ended} is over, so there is no move to advise on.{_turns_nearby(game, position.turn)}")
    if not moment.is_known:
        who = game.names[position.seat]
        add = f" Add the move that {who} made." if moment.move is None else ""
        turns = "1 turn" if position.turn == 1 else f"{position.turn} turns"
        raise InputError(
            f"After {turns} it is the turn of {who}, whose tiles the file does not give.{add}"
            f"{_turns_nearby(game, position.turn)}"
        )
    with open_coach(position.configured, options) as coach:
        seen = coach.as_seen(moment)
        deals = coach.deals(seen)
        solved = coach.solve(deals, NODES)
        favourites = coach.favourites(seen)
        playouts = coach.playouts(seen, ADVICE_SAMPLES)
        moves = rank_solved(seen, favourites, solved) if solved else rank_by_playouts(coach, playouts, favourites)
    has_one_deal = not solved and len(deals) == 1 and not playouts.is_match and not playouts.used_chance()
    return Advice(game, moment, moves, favourites[0], bool(solved), has_one_deal, options)


def _turns_nearby(game: PlayedGame, asked: int) -> str:
    """A sentence that suggests the nearest turns before and after `asked` that can be advised on, if any."""
    seats = {
        each.position.turn: each.position.seat
        for each in game.moments_in_place()
        if each.is_known and not each.position.is_over
    }
    nearby = [turn for turn in seats if turn < asked][-1:] + [turn for turn in seats if turn > asked][:1]
    offers = [
        game.with_line(f"--turn {turn}" + (f" for {game.names[seats[turn]]}" if game.names else ""), turn)
        for turn in nearby
    ]
    return f" Try {' or '.join(offers)}. {game.numbering_note()}".rstrip() if offers else ""


def rank_by_playouts(coach: Coach, playouts: MovePlayouts, moves: list[int], share: float = 1) -> list[RankedMove]:
    """Rank `moves`, which come in the adviser's order, with a `share` of the work that the coach's effort allows."""
    in_time = coach.playouts_in(SECONDS, playouts.pilot(moves[0]))
    budget = min(in_time, MAX_SAMPLES * min(len(moves), 2 * FINALISTS))
    return rank(playouts, moves, int(budget * coach.effort * share), coach.win_points)


def rank_solved(position: Position, moves: list[int], results: dict[int, Result]) -> list[RankedMove]:
    """The solved moves, best first. Equal ones keep their order in `moves`, which is the adviser's."""
    solved = exact_standings(position, results)
    best = max(solved.values())
    return [
        RankedMove(
            move,
            _exact_estimate(solved[move].win_share),
            _exact_estimate(solved[move].lead),
            _exact_estimate(best.win_share - solved[move].win_share),
            _exact_estimate(best.lead - solved[move].lead),
            playouts=0,
            is_contender=solved[move] == best or solved[move].wins_at_once,
            wins_at_once=solved[move].wins_at_once,
        )
        for move in sorted(moves, key=solved.__getitem__, reverse=True)
    ]


def _exact_estimate(number: float) -> Estimate:
    return around(number, 0)
