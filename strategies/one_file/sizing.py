"""How hard the players of a game in one file think, and how much `expert` practises, going by the game's pilot.

*Work* is counted in moves tried. On an ordinary core, a million of them take about half a second.
"""

from typing import cast

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.native.record import Record
from dominolab.sim.one_file.domino import Domino
from dominolab.sim.one_file.pilot import Pilot, pilot_for
from dominolab.sim.one_file.rules import OneFileRules
from dominolab.sim.one_file.storage.state import View
from dominolab.sim.one_file.tile_sets import faces_in
from dominolab.strategies.learned.valuing import MAX_CANDIDATES
from dominolab.strategies.one_file import inputs, numbering
from dominolab.strategies.one_file.memo import Memo
from dominolab.strategies.parts.expert_support import ExpertSupport, LearningSettings, LookaheadSettings, Trust
from dominolab.strategies.parts.inputs import InputEncoder
from dominolab.strategies.parts.player_support import SearchSettings

NETWORK_WORK = 12  # to describe a position and value it, apart from its prospects
WORK_FOR_A_DECISION = 500  # of expert's, unless that would leave it fewer moves than FEWEST_CANDIDATES
FEWEST_CANDIDATES = 5
FEW_OFFERS_PER_TILE = 2  # up to this, the opponent's prospects are cheap enough
PRACTICE_WORK = 200_000_000
MOST_PRACTICE_MOVES = 1_800_000  # in a small game, learning from them takes longer than playing them
STUDY_WORK = 40_000_000  # for expert's games on a study's usual deals
FEWEST_DEALS, MOST_DEALS = 1000, 20_000
SEARCH_WORK = 1_000_000  # for one game


def _prospects_work(pilot: Pilot) -> float:
    return pilot.offers_per_tile * pilot.tiles_in_reach * (1 if pilot.tiles_score else 0.3)


def _breadth(pilot: Pilot) -> int:
    affordable = int(WORK_FOR_A_DECISION / (NETWORK_WORK + _prospects_work(pilot)))
    return min(max(affordable, FEWEST_CANDIDATES), MAX_CANDIDATES)


def _expert_work(pilot: Pilot) -> float:
    """In one game."""
    valued = sum(min(offers, _breadth(pilot)) for offers in pilot.offers)
    return (sum(pilot.offers) + valued * (NETWORK_WORK + _prospects_work(pilot))) / pilot.games + NETWORK_WORK


def usual_deals(standard: ConfiguredGame) -> int:
    deals = STUDY_WORK / _expert_work(pilot_for(standard))
    return int(min(max(round(deals, -3), FEWEST_DEALS), MOST_DEALS))


def microseconds_for_a_move(standard: ConfiguredGame) -> float:
    """Roughly, for `expert`."""
    pilot = pilot_for(standard)
    return _expert_work(pilot) / max(pilot.moves, 1) / 2


def practice_games(configured: ConfiguredGame) -> int:
    pilot = pilot_for(configured)
    return int(min(PRACTICE_WORK / _expert_work(pilot), MOST_PRACTICE_MOVES / max(pilot.moves, 10)))


def _prepare(record: Record, configured: ConfiguredGame) -> None:
    memo = cast(Memo, record)
    pilot = pilot_for(configured)
    inventory = cast(OneFileRules, configured.rules).inventory(configured.seats)
    heaviest = max((sum(faces_in(tile)) for tile in inventory.tiles), default=0)
    memo.breadth = _breadth(pilot)
    memo.usual_moves = int(pilot.moves) + 1
    memo.point_step = max(pilot.usual_points / 4, 1)
    memo.lead_step = max(pilot.lead_spread / 6, 1)
    memo.pips_step = max(heaviest * pilot.tiles_in_reach / numbering.LEVELS, 1)
    memo.has_dominoes = inventory.tile_set.shape[0] is Domino
    memo.zones_drawn_from = pilot.zones_drawn_from
    memo.scores_prospects = pilot.tiles_score
    memo.asks_opponent = pilot.offers_per_tile <= FEW_OFFERS_PER_TILE and configured.sides > 1


def search_settings(standard: ConfiguredGame) -> SearchSettings:
    """Playouts run to the end of the game if there is time for enough of them, and else for one round of turns."""
    pilot = pilot_for(standard)
    greedy_work = (sum(pilot.offers) / pilot.games + pilot.follow_ups + 3 * pilot.moves) or 1
    playouts = SEARCH_WORK / max(pilot.moves, 1) / (greedy_work / 2)
    is_whole = playouts >= 40
    if not is_whole:
        playouts *= pilot.turns / 2 / (standard.seats + 1)
    return SearchSettings(
        budget=int(min(max(playouts, 16), 400)),
        slack=0,
        breadth=8 if is_whole else 4,
        horizon=10_000 if is_whole else 2,
        prior_playouts=1,
        greedy_opponent_chance=0,
        win_points=_scale(pilot),
    )


def _scale(pilot: Pilot) -> float:
    return round(max(pilot.lead_spread, 1), 1)


def expert_support(standard: ConfiguredGame) -> ExpertSupport:
    scale = _scale(pilot_for(standard))
    games = practice_games(standard)
    learning = LearningSettings(
        breadth=0,
        lookahead=LookaheadSettings(effort=15, margin=scale / 8, trust=Trust.ORDER),
        deep_lookahead=LookaheadSettings(effort=150, margin=scale / 6, trust=Trust.ORDER),
        search=SearchSettings(
            budget=200, slack=0, breadth=4, horizon=2, prior_playouts=20, greedy_opponent_chance=0, win_points=0
        ),
        point_scale=scale,
        win_points=scale,
        match_win_points=scale,
        own_weight=1,
        practice_breadth=0,
        noise=scale / 25,
        td_lambda=0.5,
        rate=2e-3,
        round_games=min(max(games // 300, 32), 1024),
        usual_games=max(games, FEWEST_DEALS),
        stage_turns=0,
        traits=lambda rules, seats: [],
    )
    encoder = InputEncoder(View, Memo, inputs, numbering.INPUTS, numbering.VERSION)
    return ExpertSupport(None, encoder.for_any_game, learning, _prepare, practice_games)
