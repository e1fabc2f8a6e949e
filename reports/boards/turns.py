"""What happened in a game, in words: the names of the seats, a sentence for each turn, and the result."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from dominolab.reports.boards.plain import renderer_of
from dominolab.reports.words.basics import listing
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Scored, Step
from dominolab.sim.core.spelling import ORDINALS, spelled
from dominolab.sim.played.game import Moment

LONGEST_NAME_IN_A_SENTENCE = 16


class ToldTurn(NamedTuple):
    seat: int
    sentence: str  # with no subject: "draws 1-1 and plays 4-1 at 0,1 across: lone 4 +4."
    working: str  # of the points for ending the hand, if this turn ends it
    first: int  # the places, among the moments of the game, of those before and after it
    last: int


def seat_label(seat: int) -> str:
    return f"{ORDINALS[seat].capitalize()} player"


def called(names: Sequence[str], seats: int) -> list[str]:
    """What sentences call the seats: by name, if that is short and tells them apart."""
    if len(set(names)) == seats and max(map(len, names)) <= LONGEST_NAME_IN_A_SENTENCE:
        return list(names)
    return [seat_label(seat) for seat in range(seats)]


def in_full(names: Sequence[str], seats: int) -> list[str]:
    """The same, with any name that it leaves out: "First player (greedy)"."""
    who = called(names, seats)
    return [
        f"{who[seat]} ({names[seat]})" if names and who[seat] != names[seat] else who[seat] for seat in range(seats)
    ]


def with_minus_signs(text: str) -> str:
    """For pages: a hyphen that stands for a minus becomes one. That in a tile's name stays."""
    return text.replace(" -", " −").replace(",-", ",−").replace("(-", "(−")


def turns_of(moments: Sequence[Moment], who: Sequence[str]) -> list[ToldTurn]:
    """The turns between `moments`, which are all those of a game so far. Each is told as its viewers saw it."""
    renderer = renderer_of(moments[0].position.configured.game)
    turns = []
    start_of_hand = first = 0
    for place, (before, after) in enumerate(pairwise(moments), 1):
        position = after.position
        if before.position.is_over:
            start_of_hand = first = place
        elif position.turn > before.position.turn or position.is_over or place == len(moments) - 1:
            steps = position.history[first - place :]
            sentence = _sentence(after, steps, who)
            working = ""
            if position.is_over:
                sentence = f"{sentence} {renderer.ending(moments[start_of_hand], after)}".rstrip()
                working = renderer.closing_working(after, who)
            turns.append(ToldTurn(steps[0].seat, sentence, working, first, place))
            first = place
    return turns


def _sentence(after: Moment, steps: Sequence[Step], who: Sequence[str]) -> str:
    actions = " and ".join(_with_repeats_counted(action for step in steps for action in _actions(after, step)))
    sides = after.position.configured.sides
    scored = [each for step in steps for each in step.scored if each.seat < sides]  # partners score alike
    known = [each for each in scored if (each.seat, each.part) not in after.unknown_parts]
    reasons = [
        _reason(each, steps[0].seat, who, sides) for each in _with_plain_points_summed(known, after.position.configured)
    ]
    reasons += [f"{label} unknown" for label in after.unknown_labels()]
    return f"{actions}: {', '.join(reasons)}." if reasons else f"{actions}."


def _with_plain_points_summed(scored: Sequence[Scored], configured: ConfiguredGame) -> list[Scored]:
    """Where a game's score has one part, points with no reason of their own make one total for each seat."""
    parts = configured.game.score_parts(configured.rules)
    plain = (parts[0].key, parts[0].label) if len(parts) == 1 else None
    totals: Counter[Scored] = Counter()
    named = []
    for each in scored:
        if (each.part, each.label) == plain:
            totals[each._replace(points=0)] += each.points
        else:
            named.append(each)
    return [*(each._replace(points=total) for each, total in totals.items() if total), *named]


def _actions(after: Moment, step: Step) -> Iterator[str]:
    verb, space, rest = step.name_for(after.viewers).partition(" ")
    draws = step.flow.drawn and not step.flow.taken
    if not (draws and verb == "draw"):
        yield f"{verb}{'es' if verb.endswith(('s', 'x', 'sh', 'ch', 'o')) else 's'}{space}{rest}"
    if draws:
        yield f"draws {spelled(drawn)}" if (drawn := after.seen_drawn(step)) else "draws"


def _with_repeats_counted(actions: Iterable[str]) -> Iterator[str]:
    for action, repeats in groupby(actions):
        times = len(list(repeats))
        yield action if times == 1 else f"{action} ({times} times)"


def _reason(scored: Scored, mover: int, who: Sequence[str], sides: int) -> str:
    others = "" if scored.seat == mover % sides else f" for {listing(who[scored.seat :: sides])}"
    label = scored.label
    if scored.part == "chips":  # a bare "chips +2" would read as two chips more
        label = f"points for {label} {'spent' if scored.points > 0 else 'gained'}"
    if label[-1:].isdigit():  # "level 2 -2" would read as a tile
        return f"{label} ({scored.points:+}){others}"
    return f"{label} {scored.points:+}{others}"


def scores_of(moment: Moment) -> list[str]:
    """Each seat's score, as "10+?" if part of it is not known."""
    unsure = {seat for seat, _ in moment.unknown_parts}
    return [f"{score}+?" if seat in unsure else str(score) for seat, score in enumerate(moment.known_scores())]


def winners_of(moment: Moment) -> list[int]:
    """Empty unless the game is over and its scores are known."""
    return moment.position.winners() if moment.scores_are_known and moment.position.is_finished() else []


def result_of(moment: Moment, names: Sequence[str]) -> str:
    """A sentence on who has won, or else on what comes next."""
    position = moment.position
    seats = position.configured.seats
    if not moment.scores_are_known:
        unknown = listing(moment.unknown_labels())
        return f"The hand is over. The points for the {unknown} are unknown, since not every hand was shown."
    winners = winners_of(moment)
    if position.is_finished() and seats == 1:
        return f"The game is over, with a score of {position.scores()[0]}{'' if winners else ', and is not won'}."
    if position.is_finished() and not winners:
        return "The game is over, and nobody wins."
    if winners:
        best = position.scores()[winners[0]]
        who_won = listing(in_full(names, seats)[seat] for seat in winners)
        verb = "wins" if len(winners) == 1 else "win"
        if len({position.scores()[seat] for seat in winners}) > 1:
            return f"{who_won} {verb}."
        tie_break = ", on the tie-break" if position.scores().count(best) > len(winners) else ""
        return f"{who_won} {verb} with {best}{tie_break}."
    if position.is_over:
        return "The next hand is to be dealt."
    who = called(names, seats)
    hands = position.off_board().hands
    if any(hands) and not hands[position.seat] and [*map(position.name, position.moves())] == ["pass"]:
        holders = [who[seat] for seat in range(seats) if hands[seat]]
        verb = "has" if len(holders) == 1 else "have"
        return f"{who[position.seat]} is out. The game is not over, since {listing(holders)} {verb} not finished."
    return f"{who[position.seat]} is to move."
