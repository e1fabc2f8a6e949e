"""A played game written as a transcript, in full or as one seat saw it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from string import ascii_uppercase

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Faces, TilesMoved
from dominolab.sim.core.phrases import tidied
from dominolab.sim.core.spelling import all_spelled, spelled
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_value
from dominolab.sim.inputs.textfiles import plain
from dominolab.sim.played.game import Moment, PlayedGame
from dominolab.sim.played.heading import TRANSCRIPT_FORMAT
from dominolab.sim.played.lines import MAX_LINES
from dominolab.sim.played.players import MAX_NAME_LENGTH, Players, is_name, is_name_character


def to_transcript(played: PlayedGame, seat: int | None = None) -> str:
    """Write `played` as a transcript. If `seat` is given, it shows only the tiles that this seat saw."""
    names = _names(played)
    seen_by = f", as {names[seat]} saw it" if seat is not None else ""
    lines = [f"# {' '.join(played.source.split())}{seen_by}", *heading_lines(played.configured, names)]
    for number, whole in enumerate(played.moments_by_hand()):
        moments = whole if seat is None else [moment.seen_by(seat) for moment in whole]
        lines += ["", "next hand"] if number else [""]
        lines += [*_deal(moments[0], names, number > 0), ""]
        lines += [*_turns(moments, names), *_ending(moments, names)]
    if sum(map(bool, lines)) > MAX_LINES:
        raise InputError(f"This game has {played.turns:,} turns, and a transcript holds up to {MAX_LINES:,} lines.")
    return "\n".join(lines).rstrip() + "\n"


def _names(played: PlayedGame) -> list[str]:
    """The players' names, made valid and distinct for a transcript, or else "First player" and so on."""
    names = list(map(_writable, played.names))
    if not names or not all(map(is_name, names)):
        return Players.unnamed(played.configured.seats).names
    counts = Counter(map(tidied, names))
    return [f"{name} {ascii_uppercase[seat]}" if counts[tidied(name)] > 1 else name for seat, name in enumerate(names)]


def _writable(name: str) -> str:
    """`name` with hyphens for what a 'players:' line cannot hold, cut short to leave room for a suffix like " A"."""
    marked = "".join(character if is_name_character(character) else "?" for character in plain(name))
    return re.sub(r"\?+| (?:and|vs?\.?|versus|against) ", "-", marked)[: MAX_NAME_LENGTH - 2].strip("-. ")


def heading_lines(configured: ConfiguredGame, names: Sequence[str]) -> Iterator[str]:
    yield f"format: {TRANSCRIPT_FORMAT}"
    yield f"game: {configured.game.name}"
    standard = configured.game.load_rules().for_seats(configured.seats)
    for key, value in configured.rules.differences(standard).items():
        text = all_spelled(value) if isinstance(value, list) and isinstance(value[0], list) else show_value(value)
        yield f"{key}: {text}"
    yield f"players: {', '.join(names)}"


def _deal(start: Moment, names: Sequence[str], names_leader: bool) -> Iterator[str]:
    configured = start.position.configured
    off_board = start.off_board()
    hand_size, _ = configured.game.notation.deal_sizes(configured.rules)
    for seat, hand in enumerate(off_board.hands):
        if any(hand) or len(hand) != hand_size:
            yield f"{names[seat]} holds {all_spelled(hand)}"
    for key, row in off_board.rows.items():
        yield f"{key}: {all_spelled(row.tiles)}"
    if names_leader and start.move is None:
        yield f"{names[start.position.seat]} leads"


def _turns(moments: Sequence[Moment], names: Sequence[str]) -> Iterator[str]:
    phrases = []
    for before, after in pairwise(moments):
        seat = before.position.seat
        step = after.position.history[-1]
        phrases.append(phrase_for(step.name, step.flow, after.seen_drawn(step)))
        if after.position.turn > step.turn or after.move is None:
            yield f"{names[seat]}: {', '.join(phrases)}"
            phrases = []


def phrase_for(name: str, flow: TilesMoved, drawn: Faces | None) -> str:
    """The move called `name`, with the tile that it took from the pile, if that was seen."""
    link = ", new " if flow.taken else ", draw " if flow.played else " "
    return name + (link + spelled(drawn) if drawn else "")


def _ending(moments: Sequence[Moment], names: Sequence[str]) -> Iterator[str]:
    """Yield the lines that end a finished hand: the hands that are now turned up, "blocked", and the scores."""
    position = moments[-1].position
    hands = replace(moments[-1], viewers=frozenset()).off_board().hands
    if not position.is_over:
        return
    for seat, hand in enumerate(hands):
        was_seen = all(seat in moment.known_seats for moment in moments)
        if hand and None not in hand and not was_seen:
            yield f"{names[seat]} shows {all_spelled(sorted(hand, key=spelled))}"
    if all(hands) and any(None in hand for hand in hands):
        yield "blocked"
    if moments[-1].scores_are_known:
        yield f"scores: {', '.join(map(str, position.scores()))}"
