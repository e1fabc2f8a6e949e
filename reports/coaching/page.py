"""A review as a replay page, with each better move drawn beside the move made."""

from dominolab.analyses.coaching.decision import Decision, MistakeSize
from dominolab.analyses.coaching.review import Review
from dominolab.reports.boards.panel import Note
from dominolab.reports.boards.turns import called
from dominolab.reports.coaching.notes import note, size_word
from dominolab.reports.coaching.review import CHANCES_NOTE, method, sentences
from dominolab.reports.replay import Replay, replay_page

_MARK_SIZES = {None: 0, MistakeSize.POINTS_ONLY: 1, MistakeSize.SMALL: 1, MistakeSize.MEDIUM: 2, MistakeSize.LARGE: 3}


def note_on(decision: Decision, who: list[str], is_worst: bool = False) -> Note | None:
    """None if no better move was found."""
    text = note(decision, who)
    if decision.better is None or not text:
        return None
    title = size_word(decision) or "Doubtful"
    moment = decision.moment.seen_by(decision.seat)
    return Note(moment, decision.made, decision.better, _MARK_SIZES[decision.size], title, text, is_worst)


def notes_of(review: Review) -> list[Note]:
    who = called(review.game.names, review.game.configured.seats)
    worst = review.worst()[:1]
    notes = (note_on(each, who, any(each is one for one in worst)) for each in review.decisions)
    return [each for each in notes if each]


def page_of(review: Review) -> str:
    return replay_page([replay_of(review)], f"Review of {review.game.source}")


def replay_of(review: Review) -> Replay:
    """It opens at the worst mistake."""
    worst = review.worst()
    return Replay(
        review.game,
        opens_at=worst[0].turn + 1 if worst else 0,
        notes=notes_of(review),
        chances=review.chances(),
        summary=sentences(review),
        method=f"{method(review)} {CHANCES_NOTE}" if any(review.chances()) else method(review),
    )
