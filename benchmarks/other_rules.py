"""`expert` against `greedy` and `tuned` under rules picked at random.

Whole practice under all of them would take hours. So `expert` first plays after one stage of it, and gets the whole
only where it is not then clearly ahead of both. Later stages keep a network only if it beats the one before.
"""

import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from unittest.mock import patch

from custom_rules import EXAMPLES, FOLDER
from measuring import Row

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.training import practice
from dominolab.analyses.training.duels import duel
from dominolab.analyses.training.experts import Experts
from dominolab.register import GAMES
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_settings
from dominolab.sim.running.runner import Runner
from dominolab.strategies.custom.rules import find_rules

SETS_OF_RULES = 40  # for each game
GAMES_IN_A_DUEL = 600
CHANCE_OF_A_CHANGE = 0.3  # for each setting, and for adding a custom rule
RIVALS = ("greedy", "tuned")
VALUES = {
    "euronimoes": {
        "market_prices": [[0], [0, 0, 0], [-2, 0, 2, 4], [3, 2, 1, 0, -1], [-3, -1, 0, 0, 1, 1, 2, 2]],
        "start_chips": range(9),
        "max_chips": range(13),
        "pile_chips": range(5),
        "chip_points": range(6),
        "bomb_points": range(21),
        "level_points": range(6),
        "hand_size": range(1, 7),
        "max_pip": range(3, 10),
        "ending": ["at_once", "play_out"],
        "hand_points": range(6),
        "bomb_length": range(3, 8),
        "max_level": range(1, 4),
        "market_rotates": [False],
    },
    "trominii": {"rack_size": range(1, 9), "max_number": range(1, 8), "wilds": range(13), "table": range(3, 16)},
    "all-fives": {
        "hand_size": range(1, 11),
        "max_pip": range(3, 10),
        "opening": ["any_tile", "first_double"],
        "spinner": [False],
        "drawing": ["until_playable", "free", "none"],
        "multiple": range(11),
        "rounding": range(1, 11),
        "teams": [True],
        "target": range(20, 301),
        "reserve": [1, 2],
        "spinner_counts": ["until_covered"],
        "rounding_way": ["up", "down"],
        "closing": ["difference"],
        "block_tie": ["split"],
    },
}


def random_questions(game: str) -> Iterator[tuple[str, Question]]:
    """Legal rules without end, each with its description. They are the same on every run."""
    chance = random.Random(game)
    while True:
        names = [name for name in VALUES[game] if chance.random() < CHANCE_OF_A_CHANGE]
        settings = {name: chance.choice(VALUES[game][name]) for name in names}
        added = [chance.choice(EXAMPLES[game])] if chance.random() < CHANCE_OF_A_CHANGE else []
        custom = find_rules([f"{FOLDER / game.replace('-', '_')}.py:{name}" for name in added])
        seats = chance.choice([2, *GAMES[game].seats])
        with suppress(InputError):
            question = Question.of(GAMES[game], ["expert"] * seats, "standard", settings, 1, 0, custom=custom)
            question.setup()
            if settings or added:
                yield "; ".join([f"{seats} players", show_settings(settings), *added]), question


def margins(question: Question, schedule: practice.Schedule) -> dict[str, Estimate]:
    """How far the wins of `expert` lie above level, against each rival."""
    lab = Lab(Runner(None))
    lab.experts = Experts(may_practise=True, jobs=None, progress=lab.progress)
    deals = GAMES_IN_A_DUEL // question.setup().sides
    with patch.object(practice, "SCHEDULE", schedule):
        shares = [duel(lab, question, question.players[0], question.player(name), "bench", deals) for name in RIVALS]
    return {name: (share - question.fair_share).estimate() for name, share in zip(RIVALS, shares, strict=True)}


def expert_against_simpler_players() -> Iterator[Row]:
    for game in GAMES:
        results, practised_whole = [], 0
        for description, question in islice(random_questions(game), SETS_OF_RULES):
            found = margins(question, replace(practice.SCHEDULE, stages=1))
            if any(margin.low <= 0 for margin in found.values()):
                found = margins(question, practice.SCHEDULE)
                practised_whole += 1
            for rival, margin in found.items():
                results.append((margin, f"against {rival}, with {description}"))
                print(f"    {game}: {margin.mean:+.1%} {results[-1][1]}", file=sys.stderr)
        least, where = min(results)
        what = f"{game}: clear losses of expert under {SETS_OF_RULES} random rules"
        detail = f"{practised_whole} needed the whole practice; at worst {least.mean:+.1%} from level, {where}"
        yield Row.at_most(what, sum(margin.high < 0 for margin, _ in results), 0, "{}", detail)
