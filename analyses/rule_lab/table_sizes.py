"""One question, asked at several sizes of table."""

import re
from collections.abc import Iterable, Sequence

from dominolab.analyses.question import Question
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.textfiles import plain, plain_name
from dominolab.sim.inputs.values import items, whole_number

GivenSizes = int | str | Sequence[int | str]


def parse_sizes(question: Question, given: GivenSizes) -> list[int]:
    """The numbers of players in a list, or in text such as "2,3,4", "2..4" or "all"; the smallest first."""
    if isinstance(given, str) and plain_name(given) == "all":
        return question.game.seat_counts(question.rules)
    sizes: set[int] = set()
    for item in items(list(given) if isinstance(given, range) else given):
        span = re.fullmatch(r"(\d\d?)\s*(?:\.\.|-)\s*(\d\d?)", plain(item)) if isinstance(item, str) else None
        try:
            ends = sorted(map(whole_number, span.groups() if span else [item]))
        except ValueError:
            raise InputError(f"seats takes numbers of players, as in 2,3,4 or all, not {quoted(given)}.") from None
        sizes.update(range(ends[0], ends[-1] + 1))
    if not sizes:
        raise InputError("seats takes at least one number of players, as in 2,3,4.")
    return sorted(sizes)


def at_sizes(question: Question, sizes: Iterable[int]) -> list[Question]:
    """The question at each size of table. Its player fills every seat."""
    seats = question.game.seats
    questions = []
    for size in sizes:
        if size not in seats:
            raise InputError(f"{question.game.title} takes {question.game.seats_in_words}, not {size}.")
        if size != len(question.players) and not question.are_alike:
            raise InputError(
                f"{len(question.players)} different players cannot fill {size} seats. With --seats, name one strategy "
                "for every seat, as in --players greedy."
            )
        questions.append(question if size == len(question.players) else question.all_playing(question.players[0], size))
    return questions


def check_playable(questions: Sequence[Question]) -> None:
    """Refuse rules that contradict themselves at any of the sizes, before a game is played."""
    for question in questions:
        try:
            question.setup()
        except InputError as error:
            if len(questions) == 1:
                raise
            raise InputError(
                f"With {len(question.players)} players: {error} To give a setting to one size of table only, name it "
                "like seats.3.start_points, or put it under [seats.3] in a rule file."
            ) from None
