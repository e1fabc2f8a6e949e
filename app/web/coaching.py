"""Hints, the tutor, and reviews whose mistakes can be tried again."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field

from dominolab.analyses.coaching import live
from dominolab.analyses.coaching.coach import AdviceOptions, Coach, open_coach
from dominolab.analyses.coaching.decision import Decision, MistakeSize
from dominolab.analyses.coaching.ranking import RankedMove
from dominolab.analyses.coaching.review import Review, review, size_of_loss
from dominolab.api.coaching import advice_options
from dominolab.api.options import Options
from dominolab.reports.boards import panel
from dominolab.reports.boards.panel import Note
from dominolab.reports.boards.scene import Target
from dominolab.reports.boards.tabletop import Suggestion
from dominolab.reports.boards.turns import with_minus_signs
from dominolab.reports.coaching import notes as words
from dominolab.reports.coaching.common import cautions, standing, who_plays_on
from dominolab.reports.coaching.page import note_on, notes_of
from dominolab.reports.coaching.review import seat_sentence
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.errors import InputError
from dominolab.web.errors import NotFound, Stale
from dominolab.web.jobs import JobProgress, Jobs
from dominolab.web.library import OpenGame
from dominolab.web.offer import Offer
from dominolab.web.session import Awaits, Session
from dominolab.web.views import DrawnMoment, Json, can_be_coached, can_be_reviewed, seen_turns

EFFORT = 1.0


@dataclass
class _Adviser:
    options: AdviceOptions
    coach: Coach
    open_for: ExitStack  # keeps the coach's threads alive


@dataclass
class _Thinking:
    """The hints for one position, of which each request takes the next."""

    hints: Iterator[live.Hint]
    stop: threading.Event
    latest: live.Hint | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class GameCoaching:
    def __init__(self, offer: Offer) -> None:
        self._offer = offer
        self._advisers: Jobs[_Adviser] = Jobs(kept=4)
        self._reviews: Jobs[Review] = Jobs(kept=8)
        self._thinking: dict[tuple[str, int], _Thinking] = {}  # about one position at most

    def _adviser(self, session: Session) -> _Adviser:
        configured = session.configured
        if not can_be_coached(session):
            raise InputError(f"{configured.game.title} has no way to guess the hidden tiles, which advice needs.")

        def prepare(progress: JobProgress) -> _Adviser:
            options = advice_options(configured, EFFORT, None, self._offer.options | Options(terminal=progress))
            stack = ExitStack()
            coach = stack.enter_context(open_coach(configured, options))
            # The first hint compiles what is left.
            known = (moment for moment in session.moments if moment.is_known and not moment.position.is_over)
            if moment := next(known, None):
                next(live.hints(coach, moment))
            return _Adviser(options, coach, stack)

        return self._advisers.result(configured, prepare)

    # Hints

    def stop_thinking(self) -> None:
        thinking, self._thinking = self._thinking, {}
        for each in thinking.values():
            each.stop.set()

    def hint(self, game: OpenGame) -> Json:
        """Each call gives a sharper hint than the last, until one is final."""
        session = game.session
        if session.awaits != Awaits.MOVE or not session.last.is_known:
            raise InputError("A hint needs a person to move, whose tiles are all known.")
        adviser = self._adviser(session)
        key = game.id, game.revision
        thinking = self._thinking.get(key)
        if thinking is None:
            self.stop_thinking()
            stop = threading.Event()
            thinking = _Thinking(live.hints(adviser.coach, session.last, stop), stop)
            self._thinking = {key: thinking}
        with thinking.lock:
            thinking.latest = next(thinking.hints, thinking.latest)
        if thinking.latest is None:
            raise Stale("The game has moved on since then.")
        return _hint_view(session, thinking.latest, adviser.options)

    # The tutor

    def objection(self, session: Session, move: int) -> Json | None:
        """None unless `move` is a clear mistake."""
        if len(session.legal_moves()) == 1 or not session.last.is_known:
            return None
        self.stop_thinking()
        decision = live.judge(self._adviser(session).coach, session.last, move)
        if not decision.is_clear_mistake:
            return None
        verdict = with_minus_signs(words.verdict(decision))
        return {"verdict": verdict, "answer": _answer(session, _note(decision, session))}

    # Reviews

    def review(self, game: OpenGame) -> Review:
        session = game.session
        if not can_be_reviewed(session):
            raise InputError("A review shows every hand, so it has to wait until the game is over.")
        options = self._adviser(session).options

        def grade(progress: JobProgress) -> Review:
            played = session.played(f"{session.configured.game.title}, {' v '.join(session.who)}")
            return review(played, options, lambda done, total: progress.progress("Grading the moves", done, total))

        return self._reviews.result((game.id, game.revision), grade)

    def review_view(self, game: OpenGame) -> Json:
        """It names no better move, so that each mistake can be tried again."""
        session = game.session
        graded = self.review(game)
        turns = seen_turns(session)
        by_turn = panel.largest_by_turn([note for note in notes_of(graded) if note.size], turns, session.moments)
        mistakes = self._mistakes(game)
        worst = max(mistakes, key=size_of_loss, default=None)
        totals = [seat_sentence(graded, seat) for seat in range(session.configured.seats)]
        return {
            "totals": [*totals, *cautions(session.configured, graded.advice_options)],
            "chart": panel.chart_html(graded.chances(), session.who, by_turn),
            "turnItems": panel.turn_items_html(turns, session.who, by_turn),
            "mistakes": [_listed(each, session, each is worst) for each in mistakes],
        }

    def _mistakes(self, game: OpenGame) -> list[Decision]:
        """Those of the people at the table, or everyone's if there are none."""
        people = game.session.people
        return [each for each in self.review(game).mistakes() if each.seat in people or not people]

    def _mistake(self, game: OpenGame, number: int) -> Decision:
        mistakes = self._mistakes(game)
        if not 0 <= number < len(mistakes):
            raise NotFound("The review has no such mistake.")
        return mistakes[number]

    def retry_view(self, game: OpenGame, number: int) -> Json:
        mistake = self._mistake(game, number)
        picture = DrawnMoment(
            game.session, mistake.moment.seen_by(mistake.seat), mistake.position.moves(), mistake.seat
        )
        return {"tabletop": picture.html(), "moves": picture.moves()}

    def answer_view(self, game: OpenGame, number: int) -> Json:
        return _answer(game.session, _note(self._mistake(game, number), game.session))

    def attempt(self, game: OpenGame, number: int, move: int) -> Json:
        """A move solves the mistake if it is not clearly a mistake itself, and seems to lose under half as much."""
        mistake = self._mistake(game, number)
        if move == mistake.better:
            return {"isSolved": True, "verdict": "Yes: that is the move that the review found."}
        if move == mistake.made:
            return {"isSolved": False, "verdict": "That is the move that was played. Look for another."}
        tried = live.judge(self._adviser(game.session).coach, mistake.moment, move)
        wins, points = size_of_loss(tried)
        wins_before, points_before = size_of_loss(mistake)
        loses_less = wins < wins_before / 2 if mistake.size != MistakeSize.POINTS_ONLY else points < points_before / 2
        if loses_less and not tried.is_clear_mistake:
            name = with_minus_signs(mistake.position.name(move))
            return {"isSolved": True, "verdict": f"Good: no move was found to be clearly better than “{name}”."}
        return {"isSolved": False, "verdict": with_minus_signs(words.verdict(tried)) or "That does no better."}


def _note(mistake: Decision, session: Session) -> Note:
    note = note_on(mistake, session.who)
    assert note  # a clear mistake always has a better move
    return note


def _listed(mistake: Decision, session: Session, is_worst: bool) -> Json:
    assert mistake.loss and mistake.grade
    note = _note(mistake, session)
    lost = f"{'exactly' if mistake.grade.is_exact else 'about'} {words.cost(mistake.loss)}"
    return {
        "turn": mistake.turn + 1,
        "seat": mistake.seat,
        "title": note.title,
        "size": note.size,
        "isWorst": is_worst,
        "text": with_minus_signs(f"“{mistake.position.name(mistake.made)}” lost {lost}."),
    }


def _answer(session: Session, note: Note) -> Json:
    picture = DrawnMoment(session, note.moment, [], note.moment.position.seat)
    return {
        "tabletop": picture.html(panel.suggestions_of(note, picture.scene)),
        "note": panel.note_html(note, picture.scene, session.who),
    }


def _hint_view(session: Session, hint: live.Hint, options: AdviceOptions) -> Json:
    configured = session.configured
    picture = DrawnMoment(session, session.present, session.legal_moves(), session.own_seat)
    suggestions = [
        Suggestion(picture.targets.get(each.move, Target()), _figure(each, configured), "hint") for each in hint.moves
    ]
    basis = "This is exact, with best play." if hint.is_exact else f"If {who_plays_on(configured, options)}."
    is_close = not hint.is_exact and sum(each.is_contender for each in hint.moves) > 1
    remarks = [basis, *(["The top moves are too close to call."] if is_close else []), *cautions(configured, options)]
    return {
        "tabletop": picture.html(suggestions),
        "moves": [_hinted(each, session, hint.is_exact) for each in hint.moves],
        "remarks": " ".join(remarks),
        "isFinal": hint.is_final,
    }


def _figure(ranked: RankedMove, configured: ConfiguredGame) -> str:
    if configured.sides == 1:
        return f"{ranked.lead.mean * configured.game.direction:.1f}"
    return f"{ranked.win_share.mean:.0%}"


def _hinted(ranked: RankedMove, session: Session, is_exact: bool) -> Json:
    configured = session.configured
    half_width = 100 * ranked.win_share.half_width
    has_a_margin = not is_exact and configured.sides > 1
    return {
        "id": ranked.move,
        "name": with_minus_signs(session.last.position.name(ranked.move)),
        "figure": _figure(ranked, configured),
        "margin": f"± {max(half_width, 1):.0f}" if has_a_margin else "",
        "outlook": f"ends {standing(configured, ranked.lead.mean)}",
    }
