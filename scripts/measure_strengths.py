"""Measure the play page's opponents under every preset, and write app/web/strengths.json."""

import json
from pathlib import Path

from dominolab.api.options import Options
from dominolab.register import GAMES
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.strategies.names import find_player
from dominolab.web import strengths
from dominolab.web.offer import levels_of

FILE = Path(__file__).parent.parent / "app" / "web" / "strengths.json"
# Those that `expert` has learned already.
TABLES = {
    "euronimoes": {"standard": (2, 3, 4)},
    "trominii": {"standard": (2, 4)},
    "all-fives": {"standard": (2, 3, 4), "classic": (2, 3), "muggins": (2,), "block": (2, 3, 4)},
}


def main() -> None:
    rows = []
    for name, presets in TABLES.items():
        game = GAMES[name]
        for preset, sizes in presets.items():
            for seats in sizes:
                configured = ConfiguredGame.of(game, game.load_rules(preset), seats)
                for level in levels_of(game):
                    player = find_player(game, level)
                    wins = [round(each, 4) for each in strengths.measure(player, configured, Options())]
                    about = {"game": name, "rules": preset, "seats": seats, "player": level}
                    rows.append(json.dumps(about | {"wins": wins, "key": strengths.key_of(player, configured)}))
    FILE.write_text('{"format": 1, "rows": [\n' + ",\n".join(rows) + "\n]}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
