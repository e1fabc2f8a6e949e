"""The moves of one position, best first."""

from dataclasses import dataclass

from dominolab.analyses.coaching.coach import ADVICE_WORLDS, AdviceOptions, Coach, open_coach
from dominolab.analyses.coaching.comparing import MoveStanding, exact_standings
from dominolab.analyses.coaching.ranking import FINALISTS, Rated, rank
from dominolab.analyses.stats.estimates import Estimate, around
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import Moment, PlayedGame
from dominolab.sim.position import Position

SECONDS = 1.0  # of playouts, on two cores
NODES = 4_000_000  # the most positions that the solver may visit, at the usual effort
MAX_WORLDS = 10_000  # for a finalist; they give a win share to within 1 in 100


@dataclass(frozen=True)
class Advice:
    game: PlayedGame
    moment: Moment
    moves: list[Rated]  # best first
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
    def contenders(self) -> list[Rated]:
        """The best move, and those that are as good, or too close to it to call."""
        return [rated for rated in self.moves if rated.is_contender]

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
        solved = coach.solve(deals, int(NODES * max(options.effort, 1)))
        favourites = coach.favourites(seen)
        if solved:
            moves = _exactly(favourites, exact_standings(seen, solved))
        else:
            moves = _by_playouts(coach, seen, favourites, options.effort)
    has_one_deal = not solved and len(deals) == 1 and not position.configured.rules.is_match()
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


def _by_playouts(coach: Coach, position: Position, moves: list[int], effort: float) -> list[Rated]:
    samples = coach.samples(position, ADVICE_WORLDS)
    playouts = min(coach.playouts_in(SECONDS, samples, moves[0]), MAX_WORLDS * min(len(moves), 2 * FINALISTS))
    return rank(samples, moves, int(playouts * effort), coach.win_points)


def _exactly(moves: list[int], solved: dict[int, MoveStanding]) -> list[Rated]:
    """The solved moves, best first. Equal ones keep their order in `moves`, which is the adviser's."""
    best = max(solved.values())
    return [
        Rated(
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
