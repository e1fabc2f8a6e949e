"""A game in one file, compiled, checked, and joined to what the layers above `sim` derive for it."""

from dataclasses import replace
from functools import cache, partial
from inspect import getdoc

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.one_file import checking
from dominolab.sim.one_file.compiler.program import program_of
from dominolab.sim.one_file.compiler.translating import translation_of
from dominolab.sim.one_file.definition import Definition
from dominolab.sim.one_file.description import describe
from dominolab.sim.one_file.loading import define, definition_of_class, read_definition, run_and_define
from dominolab.sim.one_file.pilot import pilot_for
from dominolab.sim.one_file.rules import rules_class
from dominolab.sim.user_code.files import Module
from dominolab.strategies.one_file import sizing
from dominolab.strategies.one_file.players import Heuristic, OneFilePlayers

_ON_THE_DEAL = frozenset({InterventionKind.DEAL_TILE, InterventionKind.RESHUFFLE})  # these need hands dealt by chance


def game_in_file(path: str, name: str) -> Game:
    return _game_of(read_definition(path, name))


def game_of_class(kind: type) -> Game:
    return _game_of(definition_of_class(kind))


@cache
def _game_of(definition: Definition) -> Game:
    bare = describe(definition)
    program = program_of(definition)
    if not program.was_cached:  # only code that has passed the check is kept
        checking.refuse_if_broken(bare)
        program.save()

    standard = ConfiguredGame.of(bare, bare.load_rules(), definition.seats[0])
    players = OneFilePlayers(_heuristics(definition), sizing.search_settings(standard))
    expert_support = sizing.expert_support(standard)
    source = definition.source
    parent = definition.parent
    game = replace(
        bare,
        interventions=bare.interventions - (frozenset() if pilot_for(standard).hands_vary else _ON_THE_DEAL),
        usual_deals=sizing.usual_deals(standard),
        capabilities={
            "OneFilePlayers": lambda: players,
            "ExpertSupport": lambda: expert_support,
            "BoardRenderer": _renderer,
            "Coaching": partial(_coaching, standard),
        },
        found_again=partial(_found_again, source.modules, definition.game._written_at) if source.modules else None,
        variant_of=(lambda: _game_of(define(parent, source))) if parent else None,
    )
    rules_class(definition).game = game
    return game


def _found_again(modules: tuple[Module, ...], written_at: tuple[str, int]) -> Game:
    return _game_of(run_and_define(modules, written_at))


def _heuristics(definition: Definition) -> dict[str, Heuristic]:
    hash_of = translation_of(definition).heuristic_hash
    return {
        name: Heuristic(
            number, " ".join((getdoc(method) or "One of the game's own heuristics.").split()), hash_of(name)
        )
        for number, (name, method) in enumerate(definition.heuristics.items())
    }


def _renderer() -> object:
    from dominolab.reports.boards.one_file import RENDERER

    return RENDERER


def _coaching(standard: ConfiguredGame) -> object:
    from dominolab.analyses.coaching.games.coaching import Coaching, PlayoutCosts

    move = sizing.microseconds_for_a_move(standard)
    return Coaching(
        PlayoutCosts(start=5, move_with_hidden=move, move_with_none_hidden=4 * move, move_in_later_hand=move)
    )
