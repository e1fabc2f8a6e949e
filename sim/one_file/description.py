"""A game in one file as the layers above see it."""

import hashlib
from functools import cache
from typing import cast

from dominolab.sim.core.compiled_game import CompiledGame
from dominolab.sim.core.game import Ban, Chips, Game, Usage
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.core.state import BaseState
from dominolab.sim.one_file import notation
from dominolab.sim.one_file.compiler.translating import translation_of
from dominolab.sim.one_file.declarations import Number
from dominolab.sim.one_file.definition import Definition, names_a_tile
from dominolab.sim.one_file.domino import Domino
from dominolab.sim.one_file.engine import mechanics, sampling, tracing
from dominolab.sim.one_file.engine.counts import CHOSEN, MADE, OPTIONAL, REPORTED, WON
from dominolab.sim.one_file.rules import OneFileRules, rules_class
from dominolab.sim.one_file.storage.state import State, View
from dominolab.sim.one_file.tile_sets import faces_in, standard_tiles

_CHIPS: Chips[OneFileRules] = Chips("start_chips", "max_chips", "chip_points", offers=lambda rules: [])


@cache
def compiled_game() -> CompiledGame:
    compiled = CompiledGame(OneFileRules, State, View, mechanics, sampling, tracer=tracing, record_notation=notation)
    return compiled.for_any_game()


def describe(definition: Definition) -> Game:
    """It has no capabilities yet, and the usual number of deals does not allow for its speed."""
    game = Game(
        name=definition.name,
        title=definition.title,
        summary=" ".join((definition.game.__doc__ or "").split()),
        credit=definition.game.credit,
        rules=rules_class(definition),
        load_compiled=compiled_game,
        skip_clues=_skip_clues,
        seats=definition.seats,
        version=_as_version(translation_of(definition).rules_hash),
        tiles_version=lambda rules, players: _as_version(repr(rules.inventory(players).tile_set)),
        best_score_wins=not definition.replaces("has_won"),
        direction=-1 if definition.game.lowest_wins else 1,
        tiles=lambda rules: [faces_in(tile) for tile in rules.inventory().tiles],
        copies=lambda rules: list(rules.inventory().tile_set.copies.values()),
        counts=lambda rules, players: _counts(definition),
        usages=lambda rules: _usages(definition),
        interventions=_interventions(definition),
        bans=tuple(Ban(_spoken(definition, name), f"{name}_by_choice") for name in definition.moves),
        chips=_CHIPS if _has_chips(definition) else None,
    )
    return game.for_any_rules()


def _skip_clues(state: BaseState) -> None:
    cast(State, state).skips_clues = True


def _as_version(text: str) -> int:
    """Small enough that the sum of two is exact in any reader of JSON."""
    return int(hashlib.sha256(text.encode()).hexdigest()[:12], 16)


def _spoken(definition: Definition, move: str) -> str:
    """What to call a kind of move: its own words if it has no arguments, and else the name of its method."""
    declared = definition.moves[move]
    return move.replace("_", " ").strip() if declared.arguments else declared.words


def _counts(definition: Definition) -> dict[str, int]:
    counts = {f"final_{field.name}": REPORTED + number for number, field in enumerate(definition.reported)}
    if _is_played_alone(definition):
        counts["won"] = WON
    for kind, name in enumerate(definition.moves):
        counts |= {f"{name}_moves": MADE + kind, f"{name}_chosen": CHOSEN + kind, f"{name}_optional": OPTIONAL + kind}
    return counts


def _usages(definition: Definition) -> list[Usage]:
    usages = []
    if _is_played_alone(definition):
        usages.append(Usage("won", "Games won by the first seat", "won", at_most_once=True, is_a_players_own=False))
    for name in definition.moves:
        usages.append(Usage(f"{name}_moves", f"Moves to {_spoken(definition, name)} in a game", f"{name}_moves"))
        label = f"Choices to {_spoken(definition, name)}, where another kind of move is legal"
        usages.append(Usage(f"{name}_by_choice", label, f"{name}_chosen", f"{name}_optional"))
    for field in definition.reported:
        number = cast(Number, field.item)
        is_flag = (number.low, number.high) == (0, 1)
        usages.append(
            Usage(
                f"final_{field.name}",
                number.report,
                f"final_{field.name}",
                at_most_once=is_flag,
                is_a_players_own=False,
            )
        )
    return usages


def _is_played_alone(definition: Definition) -> bool:
    """Then the wins are no matter of fairness, but show how hard the game is."""
    return definition.sides(definition.seats[0]) == 1


def _has_chips(definition: Definition) -> bool:
    chips = definition.fields.get("chips")
    has_numbers = chips is not None and chips.is_per_seat and chips.count is None and isinstance(chips.item, Number)
    has_settings = all(type(definition.defaults.get(name)) is int for name in (_CHIPS.start, _CHIPS.cap, _CHIPS.points))
    return has_numbers and has_settings and definition.replaces("add_chips")


def _interventions(definition: Definition) -> frozenset[InterventionKind]:
    kinds = {InterventionKind.BAN}
    if definition.hands:
        kinds |= {InterventionKind.DEAL_TILE, InterventionKind.RESHUFFLE}
    if standard_tiles(definition).shape[0] is Domino and any(map(names_a_tile, definition.moves.values())):
        kinds |= {InterventionKind.OPEN_BLANK, InterventionKind.OPEN_NUMBERED}
    if _has_chips(definition):
        kinds |= {InterventionKind.GIVE_CHIPS, InterventionKind.WATCH_CAP}
    return frozenset(kinds)
