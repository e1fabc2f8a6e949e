"""Fitting players to a user's rules: weights for `tuned`, and networks for `expert`."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from dominolab.analyses.question import Question
from dominolab.analyses.storage.locking import locked_file
from dominolab.analyses.storage.ownership import encoded
from dominolab.analyses.training import network, weights
from dominolab.analyses.training.checkpoint import Checkpoint
from dominolab.analyses.training.experts import best_shipped_network
from dominolab.analyses.training.replacing import TrainedFile, network_file, weights_file
from dominolab.api.options import Options, ask, guard_for, lab_for, out_path, with_seats
from dominolab.api.pages import PageRequest, python_call, reserved_page
from dominolab.register import GivenGame, find_game
from dominolab.reports.chapter import Chapter
from dominolab.reports.finding import Finding
from dominolab.reports.seals import WEIGHTS
from dominolab.reports.words.training import describe_network, describe_weights
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.paths import user_path
from dominolab.strategies.learned.files import NetworkWeights, read_network
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.learned.shape import TRAINER_VERSION
from dominolab.strategies.learned.shipped import has_networks
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.parts.player_support import PlayerSupport
from dominolab.strategies.weighted.weights import weights_text

LONGER_PRACTICE = 4  # times what `expert` does by itself in a game that comes with no network
TRAINING_GAMES = 25  # for each deal of a usual study


def _ask(game: GivenGame, options: Options, seats: int | str | None, games: int) -> Question:
    question = ask(game, options, "greedy", games)
    if options.get("players") is None or seats is not None:
        question = with_seats(question, seats)
    question.setup()
    return question


def train(
    game: GivenGame, *, seats: int | str | None = None, from_scratch: bool = False, **options: Unpack[Options]
) -> Finding:
    """Fit tuned's weights to some rules with `games` games, and save them in the TOML file `out`."""
    found = find_game(game)
    if lack := found.lacks(PlayerSupport):
        raise InputError(f"{lack}, so it has no player to train.")
    question = _ask(found, options, seats, TRAINING_GAMES * found.usual_deals)
    out = out_path(options)
    if out and out.suffix.lower() != ".toml":
        raise InputError(f"Weights go in a TOML file, such as weights.toml, not in {out}.")
    guard = guard_for(options)
    file = weights_file(out, guard, question, WEIGHTS) if out else None
    with _reserved(file), lab_for(options, identity=None) as lab:
        trained = weights.train(lab, question, from_scratch)
        finding = describe_weights(question, trained, from_scratch)
        if file:
            text = weights_text(question.game, trained.weights, weights.record_of(question, from_scratch))
            finding = _saved(finding, file, encoded(WEIGHTS.apply(text)), trained.improved)
        return finding


def learn(
    game: GivenGame,
    *,
    seats: int | str | None = None,
    from_scratch: bool = False,
    start: str | Path | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Teach a network some rules in `games` games of practice, and save it in the .npz file `out`.

    It starts from the shipped network, unless `from_scratch` is set or `start` names another.
    """
    support = find_game(game).capability(ExpertSupport)
    question = _ask(game, options, seats, support.learning.usual_games)
    if options.get("games") is None and not has_networks(question.game):
        question = question.sized(LONGER_PRACTICE * support.practice_games(question.setup().configured))
    question = question.all_playing(question.player("expert"))
    first, first_name = _first_network(question, from_scratch, start)
    out = out_path(options)
    if out and out.suffix.lower() != ".npz":
        raise InputError(f"A network goes in a .npz file, such as mine.npz, not in {out}.")
    guard = guard_for(options, start)
    file = network_file(out, guard, question, first) if out else None
    call = python_call("learn", game, seats=seats, from_scratch=from_scratch, start=start, **options)
    wanted = PageRequest(f"learn-{question.game.name}", [f"{question.game.name}-learn"], guard, call)
    with _reserved(file):
        checkpoint = Checkpoint(out, guard, _checkpoint_request(question, first)) if out else None
        # The new network is measured against the shipped one, so that one must not practise.
        lab_options = options | {"retrain": False}
        with reserved_page(wanted, options | {"out": None}) as page, lab_for(lab_options, identity=None) as lab:
            if checkpoint and (terminal := options.get("terminal")):
                terminal.if_stopped = "Run the same command to resume."
            learning = network.learn(lab, question, first, checkpoint)
            finding = describe_network(question, learning, first_name)
            if file and checkpoint:
                finding = _saved(finding, file, learning.weights.as_bytes(), learning.improved)
                checkpoint.remove()
            return replace(finding, page=page.publish([Chapter([finding], [])], lab.games + question.deals))


@contextmanager
def _reserved(file: TrainedFile | None) -> Iterator[None]:
    """Refuse now if the file may not be written, and keep other processes from it during the training."""
    if file is None:
        yield
        return
    with locked_file(file.path):
        file.check()
        yield


def _saved(finding: Finding, file: TrainedFile, content: bytes, improved: bool) -> Finding:
    """Save a training's result, and add to its finding whether that happened."""
    is_saved = file.save(content, improved)
    sentences = finding.sentences if is_saved else [*finding.sentences, f"{file.path} is left as it was."]
    return replace(finding, sentences=sentences, details=finding.details | {"saved": is_saved})


def _checkpoint_request(question: Question, first: NetworkWeights | None) -> dict[str, object]:
    """All that must be the same for a stopped run to go on."""
    return question.seated([]).identity() | {
        "games": question.deals,
        "start": first and first.checksum,
        "version": [Learned.version, TRAINER_VERSION],
        "seats": len(question.players),
    }


def _first_network(
    question: Question, from_scratch: bool, start: str | Path | None
) -> tuple[NetworkWeights | None, str | None]:
    """The network to start from, and what to call it."""
    if from_scratch and start:
        raise InputError("Start from scratch or from a file, not both.")
    if start:
        return read_network(question.game, user_path(start)), str(start)
    if from_scratch or not has_networks(question.game):
        return None, None
    return best_shipped_network(question.setup().configured), "the shipped network"
