"""The options that all the functions share, and the question, the guard and the lab that they lead to."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypedDict

from dominolab.analyses.default_players import scaled_to, strongest_player, usual_deals
from dominolab.analyses.lab import Lab, open_lab
from dominolab.analyses.question import MAX_JOBS, Question, checked
from dominolab.analyses.stats.precision import parse_precision
from dominolab.analyses.storage.ownership import Guard
from dominolab.analyses.storage.store import stored_players
from dominolab.analyses.training.experts import Experts
from dominolab.api.inputs import files_named
from dominolab.api.python_players import PYTHON_DEALS, PythonPlayer, with_python_players
from dominolab.api.terminal import Terminal
from dominolab.register import GivenGame, find_game
from dominolab.sim.core.game import Changes
from dominolab.sim.errors import InputError, unknown
from dominolab.sim.inputs.paths import user_path
from dominolab.strategies.custom.rules import GivenRules, find_rules
from dominolab.strategies.names import Players


class Options(TypedDict, total=False):
    players: Players | None
    games: int | str | None
    seed: int | str
    rules: str | Path | None
    settings: Changes | None
    custom: GivenRules | None
    jobs: int | str | None
    out: str | Path | None
    force: bool
    scheduler: str | None
    retrain: bool | None  # False: expert does not practise new rules. True: in the rule lab, tuned does too
    terminal: Terminal  # for the command line only


_NAMING_FILES = ("players", "rules", "settings", "custom")  # the options that can lead to files which a call reads


def ask(game: GivenGame, options: Options, player: str | None = None, games: int | None = None) -> Question:
    """The question that the options put, with defaults for the size and for the `player`: the game's strongest."""
    for name in options:
        if name not in Options.__annotations__:
            raise unknown("option", name, Options.__annotations__.keys() - {"terminal"})
    rules = options.get("rules")
    rules = "standard" if rules is None else preset_or_path(rules)
    custom = find_rules(options.get("custom") or ())
    found = find_game(game)
    size = options.get("games")
    if size is None and games is not None:
        size = scaled_to(found, games)
    player = player or strongest_player(found)
    question = Question.of(
        found,
        with_python_players(found, options.get("players")),
        rules,
        options.get("settings"),
        size,
        options.get("seed", 0),
        player,
        custom,
    )
    if options.get("games") is None and any(isinstance(each, PythonPlayer) for each in question.players):
        return question.sized(min(question.deals, PYTHON_DEALS))
    return question if size is not None else question.sized(usual_deals(question))


def precision_of(precision: float | str | None, options: Options) -> float | None:
    """Half the width of an interval, as a share of the wins."""
    if precision is None:
        return None
    if options.get("games") is not None:
        raise InputError("Give a precision or a number of games, not both.")
    return parse_precision(precision)


def with_seats(question: Question, seats: int | str | None) -> Question:
    count = question.game.seat_counts(question.rules)[0] if seats is None else checked("seats", seats, 0, 99)
    question.game.resolve(question.rules, count)
    return question.all_playing(question.players[0], count)


def preset_or_path(rules: str | Path) -> str | Path:
    path = user_path(rules)
    return rules if isinstance(rules, str) and str(path) == rules.strip() else path


def resuming(options: Options, command: str, game: GivenGame) -> Options:
    """Without `players`, a stored run goes on with those that it names, whatever the default has since become."""
    folder = kept_in(options)
    if options.get("players") is not None or folder is None:
        return options
    return options | {"players": stored_players(folder, command, find_game(game).name)}


def guard_for(options: Options, *other_inputs: object) -> Guard:
    """`other_inputs` are the call's own arguments that may name files."""
    arguments = [*(options.get(name) for name in _NAMING_FILES), *other_inputs]
    return Guard(list(files_named(arguments)), options.get("force", False))


def out_path(options: Options) -> Path | None:
    out = options.get("out")
    return user_path(out) if out else None


def kept_in(options: Options) -> Path | None:
    """The folder for the games, unless `out` is missing or names only a page."""
    out = out_path(options)
    return out if out and out.suffix.lower() not in (".html", ".htm") else None


@contextmanager
def lab_for(options: Options, identity: Mapping[str, object] | None) -> Iterator[Lab]:
    """`identity` is what must stay the same for stored games to be of use. Without one, no games are stored."""
    jobs, terminal = options.get("jobs"), options.get("terminal")
    workers = None if jobs is None else checked("jobs", jobs, 1, MAX_JOBS)
    folder = kept_in(options) if identity else None
    progress = terminal.progress if terminal else None
    if terminal and folder:
        terminal.if_stopped = "Run the same command to resume."
    elif terminal and identity:
        terminal.if_stopped = "No games were kept. To be able to resume, give --out a folder."
    elif terminal:
        terminal.if_stopped = "Nothing was kept."
    try:
        with open_lab(identity or {}, workers, folder, options.get("scheduler"), progress) as lab:
            lab.experts = Experts(options.get("retrain") is not False, workers, lab.progress, lab.store)
            yield lab
    finally:
        if terminal:
            terminal.clear()
