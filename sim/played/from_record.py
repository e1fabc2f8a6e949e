"""A game record as a played game. It is replayed from its own deals and turns; from its seed only if it must be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NotRequired, TypeVar, cast

from pydantic import ConfigDict, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Games, game_named
from dominolab.sim.core.record_format import RECORD_FORMAT, Deal, MoveWords, Tile, deal_of, row_in
from dominolab.sim.errors import InputError, check_format, quoted
from dominolab.sim.inputs.custom import CUSTOM, CustomRule
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.sim.inputs.values import items
from dominolab.sim.played.game import PlayedGame, PlayedHand, PlayedTurn, located

Checked = TypeVar("Checked")
Place = tuple[str | int, ...]  # the keys that lead to a value in a record


class _Turn(TypedDict, total=False):
    """The keys that a turn has in every game. The game's notation declares the others."""

    __pydantic_config__ = ConfigDict(extra="allow")  # type: ignore[misc]
    seat: int
    scores: list[int]


class _Hand(Deal):
    __pydantic_config__ = ConfigDict(extra="allow")  # type: ignore[misc]
    turns: NotRequired[list[_Turn]]
    leader: NotRequired[int]


class _Record(_Hand):
    """The keys that a record is checked for. Few are required, since a user may have written it."""

    game: str
    rules: NotRequired[dict[str, object]]
    players: NotRequired[list[str]]
    rounds: NotRequired[list[_Hand]]


def from_record(
    record: Mapping[str, object], games: Games, custom: Sequence[CustomRule] = (), source: str = ""
) -> PlayedGame:
    """Read a record of one of `games`. `custom` must hold the rules that it names. `source` names it in messages."""
    if not source:
        source = f"seed {record['seed']}, game {record['index']}" if {"seed", "index"} <= set(record) else "the record"
    with located(source):
        check_format("It", record.get("format", RECORD_FORMAT), RECORD_FORMAT)
        checked = _checked(_Record, record)
        game = game_named(checked["game"], games)
        stored = checked.get("rules", {})
        check_named(custom, stored.get(CUSTOM, []))
        configured = ConfiguredGame.of(game, game.load_rules("standard", stored, custom), len(checked["hands"]))
        names = checked.get("players", [])
        if names and len(names) != configured.seats:
            raise InputError(f"There are {configured.seats} hands for {len(names)} players.")
        hands = [_played(configured, hand, place) for place, hand in _hands(checked).items()]
        if "turns" in checked:
            hands = _cut_to(hands, len(checked["turns"]))
        dealt_by = None
        if game.compiled.notation is None and not (dealt_by := seed_and_index(record)):
            raise InputError('A record of this game lists no tiles, so it needs the "seed" and "index" of its run.')
        return PlayedGame(configured, names, hands, source, dealt_by=dealt_by)


def seed_and_index(record: Mapping[str, object]) -> tuple[int, int] | None:
    seed, index = record.get("seed"), record.get("index")
    if not (isinstance(seed, int) and isinstance(index, int) and 0 <= seed < 2**64 and 0 <= index < 2**63):
        return None
    return seed, index


def check_named(custom: Sequence[CustomRule], labels: object) -> None:
    named = {plain_name(str(label).partition(":")[0]) for label in items(labels)}
    for rule in custom:
        if plain_name(rule.name) not in named:
            raise InputError(f"It does not name the custom rule {rule.name}, so it was played without it.")


@cache
def _checker(kind: type) -> TypeAdapter[object]:
    return TypeAdapter(kind)


def _checked(kind: type[Checked], value: object, place: Place = ()) -> Checked:
    try:
        return cast(Checked, _checker(cast(type, kind)).validate_python(value))
    except ValidationError as error:
        first = error.errors()[0]
        path = (key for key in (*place, *first["loc"]) if key not in ("int", "str"))
        keys = (f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)
        problem = "is missing" if first["type"] == "missing" else f"cannot be {quoted(first['input'])}"
        raise InputError(f"It is not a game record: {''.join(keys).lstrip('.')} {problem}.") from None


def _hands(record: _Record) -> dict[Place, _Hand]:
    """The hands of `record`. A match has its first deal and its turns both at the top level and in "rounds".

    The two must agree, though either list of turns may have been cut short.
    """
    rounds = record.get("rounds")
    if not rounds:
        return {(): record}
    in_rounds = [turn for hand in rounds for turn in hand.get("turns", [])]
    if (record["hands"], record["pile"]) != (rounds[0]["hands"], rounds[0]["pile"]):
        raise InputError('Its "hands" and "pile" differ from those of the first of its "rounds".')
    if any(one != other for one, other in zip(record.get("turns", []), in_rounds, strict=False)):
        raise InputError('Its "turns" differ from those in its "rounds".')
    return {("rounds", number): hand for number, hand in enumerate(rounds)}


def _played(configured: ConfiguredGame, hand: _Hand, place: Place) -> PlayedHand:
    game = configured.game
    turns = []
    for number, turn in enumerate(hand.get("turns", [])):
        words: MoveWords = _checked(game.record_notation.move_keys, turn, (*place, "turns", number))
        turns.append(PlayedTurn(game.record_notation.moves_in(words), turn.get("seat"), turn.get("scores")))
    row_keys = game.notation.deal_sizes(configured.rules)[1] if game.compiled.notation else ()
    rows = {key: _checked(list[Tile], row_in(hand, key), (*place, key)) for key in row_keys}
    leader = turns[0].seat if turns else hand.get("leader")
    if leader is not None and not 0 <= leader < configured.seats:
        raise InputError(f"There is no seat {leader}.")
    return PlayedHand(deal_of(hand["hands"], rows, hand["pile"]), leader, turns)


def _cut_to(hands: Sequence[PlayedHand], turns: int) -> list[PlayedHand]:
    kept = []
    for hand in hands:
        if turns >= 0:
            kept.append(replace(hand, turns=hand.turns[:turns]))
        turns -= len(hand.turns)
    return kept
