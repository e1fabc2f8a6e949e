"""Let `expert` practise the rules that most users meet, so that they need not wait for it.

The results go to strategies/games/GAME/practised/. A table that is there already is skipped, so a stopped run resumes.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import dominolab
from dominolab.analyses.lab import Lab
from dominolab.analyses.storage.networks import NetworkFolder, Practised
from dominolab.analyses.training.experts import as_practised, has_learned, practise, table_of
from dominolab.analyses.training.practice import PRACTICE_VERSION
from dominolab.register import find_game
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.running.runner import Runner
from dominolab.strategies.learned.files import read_network
from dominolab.strategies.learned.shipped import general_networks, shipped_weights_for

PLAYERS_FOLDER = Path(__file__).resolve().parent.parent / "strategies" / "games"
PARTNERSHIP_BLOCK_GAMES = 400_000

# Beside every preset at every table: partnerships, and the other rules that the report tries, with their tables.
OTHER_RULES = {
    "euronimoes": [
        ("standard", {"ending": "at_once"}, [2, 3]),
        ("standard", {"ending": "play_out"}, [2, 3]),
    ],
    "trominii": [
        ("standard", {"max_number": 4}, [2]),
        ("standard", {"max_number": 6}, [2]),
        ("standard", {"wilds": 0}, [2]),
    ],
    "all-fives": [
        ("muggins", {"teams": True}, [4]),
        ("standard", {"opening": "any_tile"}, [2, 4]),
        ("standard", {"rounding_way": "up"}, [2, 4]),
        ("standard", {"block_tie": "split"}, [2, 4]),
        ("standard", {"hand_size": 5}, [2]),
        ("standard", {"hand_size": 7}, [4]),
    ],
}


def tables(game: Game) -> Iterator[ConfiguredGame]:
    for preset in game.presets:
        rules = game.load_rules(preset, None)
        for seats in game.seat_counts(rules):
            yield as_practised(ConfiguredGame.of(game, rules, seats))
    for preset, settings, seat_counts in OTHER_RULES[game.name]:
        for seats in seat_counts:
            yield as_practised(ConfiguredGame.of(game, game.load_rules(preset, settings), seats))


def folder_for(game: Game) -> NetworkFolder:
    return NetworkFolder(PLAYERS_FOLDER / game.name.replace("-", "_") / "practised", game)


def ship_partnership_block() -> None:
    """Partners gain too slowly for a stage of practice to show it, so this table gets a long training."""
    game, settings = find_game("all-fives"), {"teams": True}
    table = table_of(as_practised(ConfiguredGame.of(game, game.load_rules("block", settings), 4)))
    if folder_for(game).find(table):
        return
    start = PLAYERS_FOLDER / "all_fives" / "expert-block-4.npz"
    with TemporaryDirectory() as scratch:
        out = Path(scratch, "network.npz")
        options = {"rules": "block", "settings": settings, "games": PARTNERSHIP_BLOCK_GAMES, "seed": 1, "out": out}
        dominolab.learn(game.name, seats=4, start=start, **options)
        network = read_network(game, out)
    practised = Practised(network, PARTNERSHIP_BLOCK_GAMES, read_network(game, start).checksum, PRACTICE_VERSION)
    folder_for(game).save(table, practised)


def main() -> None:
    ship_partnership_block()
    lab = Lab(Runner(None))
    for game in map(find_game, OTHER_RULES):
        folder = folder_for(game)
        standard = game.load_rules("standard", None)
        for configured in tables(game):
            if has_learned(shipped_weights_for(configured), configured) or folder.find(table_of(configured)):
                continue
            # Only the general networks are starts, so that no result depends on the order of this loop.
            practised = practise(lab, configured, general_networks(game))
            folder.save(table_of(configured), practised)
            changes = configured.rules.differences(game.resolve(standard, configured.seats))
            print(f"{game.name}, {configured.seats} players, {changes}: kept {practised.games:,} games", flush=True)


if __name__ == "__main__":
    main()
