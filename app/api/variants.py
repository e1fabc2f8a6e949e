"""Comparing one game in one file with another, such as the one that it extends."""

from dataclasses import replace

from dominolab.analyses.question import Question
from dominolab.api.options import Options
from dominolab.api.studies import study, tournament
from dominolab.register import GAMES, GivenGame, file_and_name, find_game
from dominolab.reports.finding import Finding
from dominolab.reports.words.rule_lab.notes import nothing_to_compare_with
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError


def base_game(variant: Game, base: GivenGame, options: Options) -> Game | None:
    """The game to compare `variant` with, or None if the base is only other rules for the same game."""
    if isinstance(base, type | Game) or file_and_name(base) or (base in GAMES and variant.is_in_one_file):
        other = find_game(base)
        if not (other.is_in_one_file and variant.is_in_one_file):
            raise InputError(
                "A game in one file deals differently from a built-in one, so the two cannot be compared on the same "
                "deals. `dominolab new` writes our games as files to compare with."
            )
        return other
    is_changed = base != "standard" or options.get("rules") or options.get("settings")
    return variant.variant_of() if variant.variant_of and not is_changed else None


def asked_of(game: Game, question: Question) -> Question:
    """The same question, with the same players by name, of the standard rules of another game."""
    names = [player.name for player in question.players]
    return Question.of(game, names, "standard", None, question.deals, question.seed)


def at_a_new_table(variant: Question, base: Game, precision: float | str | None, options: Options) -> Finding:
    """For a variant with a number of players that its base has not got. It is judged by itself."""
    if variant.setup().sides > 1:
        finding = study("first-player", variant.game, precision=precision, **options)
    else:
        finding = tournament(variant.game, precision=precision, **options | {"players": None})
    answer, *rest = finding.sentences
    return replace(finding, sentences=[answer, nothing_to_compare_with(base, len(variant.players)), *rest])
