"""A played game, or one moment of it, as frames and boards, with a sentence for each turn."""

from collections.abc import Iterator, Sequence
from itertools import islice

from dominolab.reports.boards.plain import renderer_of
from dominolab.reports.boards.scene import BoardRenderer, Deal, Frame
from dominolab.reports.words.basics import listing
from dominolab.sim.core.observations import Scored, Step
from dominolab.sim.core.spelling import ORDINALS, spelled
from dominolab.sim.played.game import Moment, PlayedGame, PlayedHand
from dominolab.sim.position import Position

LONGEST_NAME_IN_A_SENTENCE = 16


def seat_label(seat: int) -> str:
    return f"{ORDINALS[seat].capitalize()} player"


def called(names: Sequence[str], seats: int) -> list[str]:
    """What sentences call the seats: by name, if that is short and tells them apart."""
    if len(set(names)) == seats and max(map(len, names)) <= LONGEST_NAME_IN_A_SENTENCE:
        return list(names)
    return [seat_label(seat) for seat in range(seats)]


def play_through(played: PlayedGame) -> tuple[list[Deal], Moment]:
    """The frames and boards of each hand of a game, and the game's last moment."""
    artist = renderer_of(played.configured.game)
    who = called(played.names, played.configured.seats)
    deals = []
    moments = played.moments_in_place()
    for hand in played.hands:
        moment = next(moments)
        start = _frame(artist, moment, moment.position.seat)
        counts = moment.position.counts()
        turns = []
        for turn in hand.turns:
            *_, moment = islice(moments, len(turn.moves))
            steps = moment.position.history[-len(turn.moves) :]
            event = _sentence(hand, moment, steps, who)
            if moment.position.is_over:
                event += artist.ending(moment.position, counts)
            turns.append(_frame(artist, moment, steps[0].seat, event))
        details = {number: frame.details for number, frame in enumerate(turns, 1)}
        deals.append(Deal(start, turns, artist.boards(_numbered(moment.position), details, played.configured)))
    for _ in moments:  # the last turn is checked on the way to the end
        pass
    return deals, moment


def snapshot(moment: Moment) -> tuple[Deal, int]:
    """A deal that starts at this moment and has no turns. Also gives the number of the last turn on its boards."""
    position = moment.position
    artist = renderer_of(moment.position.configured.game)
    frame = _frame(artist, moment, position.seat)
    steps = _numbered(position)
    latest = steps[-1].turn if steps else 0
    return Deal(frame, [], artist.boards(steps, {latest: frame.details}, position.configured)), latest


def _numbered(position: Position) -> list[Step]:
    """The moves of the hand, with their turns counted from 1."""
    return [step._replace(turn=step.turn - position.history[0].turn + 1) for step in position.history]


def _frame(artist: BoardRenderer, moment: Moment, seat: int, event: str = "") -> Frame:
    off_board = moment.off_board()
    hands = [[artist.loose(tile) for tile in hand] for hand in off_board.hands]
    market = [artist.loose(tile) for row in off_board.rows.values() for tile in row.tiles]
    unsure = {seat for seat, _ in moment.unknown_parts}
    scores = [f"{score}+?" if owner in unsure else score for owner, score in enumerate(moment.known_scores())]
    return Frame(
        hands,
        off_board.pile,
        scores,
        seat,
        event,
        off_board.counters.get("chips", ()),
        market,
        [price for row in off_board.rows.values() for price in row.prices],
        artist.details(moment.position),
        artist.in_words(moment.position),
    )


def _sentence(hand: PlayedHand, after: Moment, steps: Sequence[Step], who: Sequence[str]) -> str:
    """What a seat did on one turn, with no subject: "draws 1-1 and plays 4-1 at 0,1 across: lone 4 +4"."""
    actions = " and ".join(action for step in steps for action in _actions(hand, step))
    sides = after.position.configured.sides
    scored = [each for step in steps for each in step.scored if each.seat < sides]  # partners score alike
    known = [each for each in scored if (each.seat, each.part) not in after.unknown_parts]
    reasons = [_reason(each, steps[0].seat, who, sides) for each in known]
    reasons += [f"{label} unknown" for label in after.unknown_labels()]
    return f"{actions}: {', '.join(reasons)}." if reasons else f"{actions}."


def _actions(hand: PlayedHand, step: Step) -> Iterator[str]:
    verb, space, rest = step.name.partition(" ")
    if verb != "draw":
        yield f"{verb}{'es' if verb == 'pass' else 's'}{space}{rest}"
    if step.flow.drawn and not step.flow.taken:
        yield f"draws {spelled(drawn)}" if (drawn := hand.seen_drawn(step)) else "draws"


def _reason(scored: Scored, mover: int, who: Sequence[str], sides: int) -> str:
    others = "" if scored.seat == mover % sides else f" for {listing(who[scored.seat :: sides])}"
    # A bare "chips +2" would read as two chips more.
    way = (" spent" if scored.points > 0 else " gained") if scored.part == "chips" else ""
    return f"{scored.label}{way} {scored.points:+}{others}"
