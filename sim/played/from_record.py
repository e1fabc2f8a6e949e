"""A game record as a played game. It is replayed from its own deals and turns; from its seed only if it must be."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NotRequired

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypedDict

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Games, game_named
from dominolab.sim.core.record_format import RECORD_FORMAT, Deal, MoveWords, Tile
from dominolab.sim.errors import InputError, check_format, quoted
from dominolab.sim.inputs.custom import CUSTOM, CustomRule
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.sim.inputs.values import items
from dominolab.sim.played.game import PlayedGame, PlayedHand, PlayedTurn, located


class _Turn(MoveWords, total=False):
    seat: int
    scores: list[int]


class _Hand(Deal):
    turns: NotRequired[list[_Turn]]


class _Record(TypedDict):
    """The keys that a record is checked for. Few are required, since a user may have written it."""

    game: str
    rules: NotRequired[dict[str, object]]
    players: NotRequired[list[str]]
    hands: list[list[Tile]]
    market: NotRequired[list[Tile]]
    pile: list[Tile]
    turns: NotRequired[list[_Turn]]
    rounds: NotRequired[list[_Hand]]


@cache
def _checker() -> TypeAdapter[_Record]:
    return TypeAdapter(_Record)


def from_record(
    record: Mapping[str, object], games: Games, custom: Sequence[CustomRule] = (), source: str = ""
) -> PlayedGame:
    """Read a record of one of `games`. `custom` must hold the rules that it names. `source` names it in messages."""
    if not source:
        source = f"seed {record['seed']}, game {record['index']}" if {"seed", "index"} <= set(record) else "the record"
    with located(source):
        checked = _checked(record)
        game = game_named(checked["game"], games)
        stored = checked.get("rules", {})
        check_named(custom, stored.get(CUSTOM, []))
        configured = ConfiguredGame.of(game, game.load_rules("standard", stored, custom), len(checked["hands"]))
        names = checked.get("players", [])
        if names and len(names) != configured.seats:
            raise InputError(f"There are {configured.seats} hands for {len(names)} players.")
        hands = [_played(configured, hand) for hand in _hands(checked)]
        if "turns" in checked:
            hands = _cut_to(hands, len(checked["turns"]))
        dealt_by = None if game.compiled.notation else _seed_and_index(record)
        return PlayedGame(configured, names, hands, source, dealt_by=dealt_by)


def _seed_and_index(record: Mapping[str, object]) -> tuple[int, int]:
    seed, index = record.get("seed"), record.get("index")
    if not (isinstance(seed, int) and isinstance(index, int) and 0 <= seed < 2**64 and 0 <= index < 2**63):
        raise InputError('A record of this game lists no tiles, so it needs the "seed" and "index" of its run.')
    return seed, index


def check_named(custom: Sequence[CustomRule], labels: object) -> None:
    named = {plain_name(str(label).partition(":")[0]) for label in items(labels)}
    for rule in custom:
        if plain_name(rule.name) not in named:
            raise InputError(f"It does not name the custom rule {rule.name}, so it was played without it.")


def _checked(record: Mapping[str, object]) -> _Record:
    check_format("It", record.get("format", RECORD_FORMAT), RECORD_FORMAT)
    try:
        return _checker().validate_python(record)
    except ValidationError as error:
        first = error.errors()[0]
        keys = (f"[{key}]" if isinstance(key, int) else f".{key}" for key in first["loc"] if key not in ("int", "str"))
        problem = "is missing" if first["type"] == "missing" else f"cannot be {quoted(first['input'])}"
        raise InputError(f"It is not a game record: {''.join(keys).lstrip('.')} {problem}.") from None


def _hands(record: _Record) -> list[_Hand]:
    """The hands of `record`. A match has its first deal and its turns both at the top level and in "rounds".

    The two must agree, though either list of turns may have been cut short.
    """
    rounds = record.get("rounds")
    if not rounds:
        only: _Hand = {"hands": record["hands"], "market": record.get("market", []), "pile": record["pile"]}
        return [only | {"turns": record.get("turns", [])}]
    in_rounds = [turn for hand in rounds for turn in hand.get("turns", [])]
    if (record["hands"], record["pile"]) != (rounds[0]["hands"], rounds[0]["pile"]):
        raise InputError('Its "hands" and "pile" differ from those of the first of its "rounds".')
    if any(one != other for one, other in zip(record.get("turns", []), in_rounds, strict=False)):
        raise InputError('Its "turns" differ from those in its "rounds".')
    return rounds


def _played(configured: ConfiguredGame, hand: _Hand) -> PlayedHand:
    moves_in = configured.game.record_notation.moves_in
    turns = [PlayedTurn(moves_in(turn), turn.get("seat"), turn.get("scores")) for turn in hand.get("turns", [])]
    leader = turns[0].seat if turns else None
    if leader is not None and not 0 <= leader < configured.seats:
        raise InputError(f"There is no seat {leader}.")
    return PlayedHand(hand, leader, turns)


def _cut_to(hands: Sequence[PlayedHand], turns: int) -> list[PlayedHand]:
    kept = []
    for hand in hands:
        if turns >= 0:
            kept.append(replace(hand, turns=hand.turns[:turns]))
        turns -= len(hand.turns)
    return kept
