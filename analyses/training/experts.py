"""Giving `expert` the right network for each set of rules: one that is shipped, stored, cached or newly practised."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import cast

from dominolab.analyses.lab import AnyPlayer, Lab, Ladder, Progress
from dominolab.analyses.question import Question
from dominolab.analyses.storage.networks import NetworkFolder, Practised
from dominolab.analyses.storage.store import NETWORKS, Store, read_manifest
from dominolab.analyses.training import from_scratch, practice
from dominolab.analyses.training.network import learned
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, StorageError
from dominolab.sim.native.cache import cache_root
from dominolab.sim.running.runner import Runner
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.learned.shape import TRAINER_VERSION
from dominolab.strategies.learned.shipped import general_networks, has_networks, shipped_weights_for
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.player import Player, short_hash
from dominolab.strategies.search.player import Searching


class Experts:
    """The lab's `ExpertSource`. Practice runs on this machine's cores, even when the games go to a cluster."""

    def __init__(self, may_practise: bool, jobs: int | None, progress: Progress, store: Store | None = None) -> None:
        self.may_practise = may_practise
        self.has_skipped_practice = False  # so that an answer can say so
        self._jobs = jobs
        self._progress = progress
        self._store = store
        self._found: dict[ConfiguredGame, Practised | None] = {}

    def prepared(self, player: AnyPlayer, configured: ConfiguredGame) -> AnyPlayer:
        if not is_expert(player):
            return player
        practised = self.practice_for(configured)
        # Stored runs know an expert that plays its nearest general network by the hash of all those networks.
        if practised is None or (
            has_networks(configured.game) and practised.network == shipped_weights_for(configured)
        ):
            return player
        return cast(AnyPlayer, _with_network(player, practised.network))

    def practice_for(self, configured: ConfiguredGame) -> Practised | None:
        """None if the nearest general network plays, because it learned these rules or because practice is skipped."""
        configured = as_practised(configured)
        if configured in self._found:
            return self._found[configured]
        if not has_networks(configured.game):
            self._found[configured] = self._self_taught(configured)
        elif has_learned(shipped_weights_for(configured), configured):
            self._found[configured] = None
        else:
            self._found[configured] = self._find(configured)
        return self._found[configured]

    @property
    def ladders(self) -> list[Ladder]:
        found = self._found.items()
        return [
            Ladder(configured, practised.ladder) for configured, practised in found if practised and practised.ladder
        ]

    def _self_taught(self, configured: ConfiguredGame) -> Practised:
        table = table_of(configured)
        in_store = NetworkFolder(self._store.networks_folder, configured.game) if self._store else None
        found = (in_store and in_store.find(table)) or self._cached_or_practised(configured)
        practised = from_scratch.with_present_ladder(self._own_lab(), _question_for(configured), found)
        if practised is not found:
            _keep_in_cache(configured, practised)
        if in_store:
            in_store.save(table, practised)
        return practised

    def _own_lab(self) -> Lab:
        return Lab(Runner(self._jobs), progress=self._progress)

    def _find(self, configured: ConfiguredGame) -> Practised | None:
        table = table_of(configured)
        in_store = NetworkFolder(self._store.networks_folder, configured.game) if self._store else None
        if self.may_practise and in_store and (stored := in_store.find(table)):
            return stored
        practised = shipped_folder(configured.game).find(table)
        if self._store and self._store.has_games_of_general_networks():
            is_same = practised is not None and practised.network == shipped_weights_for(configured)
            self.has_skipped_practice |= not is_same
            return None
        if practised is None and self.may_practise:
            practised = self._cached_or_practised(configured)
        if practised is None:
            self.has_skipped_practice = True
        elif in_store and self.may_practise:
            in_store.save(table, practised)
        return practised

    def _cached_or_practised(self, configured: ConfiguredGame) -> Practised:
        table = table_of(configured)
        folder = _cache_folder(configured.game)
        with suppress(InputError):  # a damaged entry is made again
            if folder and (cached := folder.find(table)):
                return cached
        lab = self._own_lab()
        if has_networks(configured.game):
            practised = practise(lab, configured, _starting_networks(configured))
        elif self.may_practise:
            standard = from_scratch.standard_of(configured)
            usual = self._cached_or_practised(as_practised(standard)) if standard else None
            practised = from_scratch.teach(lab, _question_for(configured), usual)
        else:
            raise InputError(
                f"Expert cannot play {configured.game.title} under these rules until it has practised them. Leave out "
                "--no-retrain, or name other players, such as greedy."
            )
        _keep_in_cache(configured, practised)
        return practised


def _keep_in_cache(configured: ConfiguredGame, practised: Practised) -> None:
    try:
        if folder := _cache_folder(configured.game):
            folder.save(table_of(configured), practised)
    except StorageError as error:
        logging.getLogger("dominolab").warning("Expert will have to practise again next time. %s", error)


def is_expert(player: Player) -> bool:
    """Whether it is `expert`, with or without a budget, and has been given no network yet."""
    adviser = player.adviser if isinstance(player, Searching) else player
    return isinstance(adviser, Learned) and adviser.weights is None


def _with_network(player: Player, network: NetworkWeights) -> Player:
    if isinstance(player, Searching):
        assert isinstance(player.adviser, Learned) and isinstance(player.stand_in, Learned)
        adviser = replace(player.adviser, weights=network)
        return replace(player, adviser=adviser, stand_in=replace(player.stand_in, weights=network))
    assert isinstance(player, Learned)
    return replace(player, weights=network)


def as_practised(configured: ConfiguredGame) -> ConfiguredGame:
    """The same table without the settings that change nobody's way of playing, such as a handicap."""
    neutral = {
        "start_points": 0,
        **configured.game.capability(ExpertSupport).learning.neutral_settings(configured.rules),
    }
    return replace(configured, rules=configured.rules.changed(neutral))


def table_of(configured: ConfiguredGame) -> dict[str, object]:
    """All that the result of practice depends on, besides the method and the shipped networks."""
    game = configured.game
    return {
        "game": game.name,
        "rules_version": configured.version,
        "rules": configured.rules.identity(),
        "seats": configured.seats,
    }


def practise(lab: Lab, configured: ConfiguredGame, starts: Sequence[NetworkWeights]) -> Practised:
    return practice.practise(lab, _question_for(configured), starts)


def _question_for(configured: ConfiguredGame) -> Question:
    question = Question(configured.game, configured.rules, (), seed=0, deals=1)
    return question.all_playing(learned(question, None), configured.seats)


def has_learned(network: NetworkWeights, configured: ConfiguredGame) -> bool:
    """Whether a network was last trained at this table."""
    about = network.about
    learned_at = ConfiguredGame.of(configured.game, configured.game.rules.as_stored(about.rules), about.seats)
    return table_of(as_practised(learned_at)) == table_of(as_practised(configured))


def was_unpractised(folder: Path, configured: ConfiguredGame) -> bool:
    """Whether a stored run was played by an `expert` that had not learned its rules."""
    if configured.game.lacks(ExpertSupport) or not has_networks(configured.game):
        return False
    general = Learned(name="expert", game=configured.game).identity()["network_hash"]
    has_general_network = any(each.get("network_hash") == general for each in read_manifest(folder)["strategies"])
    if not has_general_network or (folder / NETWORKS).exists():
        return False
    configured = as_practised(configured)
    nearest = shipped_weights_for(configured)
    shipped = shipped_folder(configured.game).find(table_of(configured))
    return not has_learned(nearest, configured) and (shipped is None or shipped.network != nearest)


def shipped_folder(game: Game) -> NetworkFolder:
    """The results of practice that come with a game, for its presets and for the rules that the report tries."""
    folder = game.capability(ExpertSupport).folder
    assert folder
    return NetworkFolder(folder / "practised", game)


def best_shipped_network(configured: ConfiguredGame) -> NetworkWeights:
    """The one for exactly this table if there is one, and otherwise the nearest general network."""
    practised = shipped_folder(configured.game).find(table_of(as_practised(configured)))
    return practised.network if practised else shipped_weights_for(configured)


@cache
def _shipped_for_particular_rules(game: Game) -> Sequence[NetworkWeights]:
    return shipped_folder(game).networks()


def _starting_networks(configured: ConfiguredGame) -> list[NetworkWeights]:
    particular = _shipped_for_particular_rules(configured.game)
    return [
        *general_networks(configured.game),
        *(network for network in particular if network.about.seats == configured.seats),
    ]


def _cache_folder(game: Game) -> NetworkFolder | None:
    """Its name covers the method of practice and the networks from which that may start."""
    root = cache_root()
    if has_networks(game):
        starts = [network.checksum for network in (*general_networks(game), *_shipped_for_particular_rules(game))]
        method = repr((practice.PRACTICE_VERSION, practice.SCHEDULE, TRAINER_VERSION, Learned.version, starts))
    else:
        method = repr((from_scratch.method_for(game), TRAINER_VERSION, Learned.version))
    return NetworkFolder(root / "networks" / f"{game.name}-{short_hash(method.encode())}", game) if root else None
