"""Which tiles are good to be dealt?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean, total
from dominolab.analyses.stats.outcomes import opponents, scaled_leads, seats_per_side
from dominolab.analyses.stats.regression import Block, regress
from dominolab.analyses.stats.verdicts import UNKNOWN, Judged, Size, Verdict
from dominolab.analyses.studies.branching import Effect, Gain, branch
from dominolab.analyses.studies.checks import Checked, check
from dominolab.analyses.studies.plan import StudyPlan, with_free_opening
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.core.results import WHOLE_WIN

BLOCK = 4096  # deals held in memory at once
FRESH_SHARE = 1 / 4  # of the deals
DEALS_TO_SEE_EVERY_TILE = 1500  # with 200 tiles and one in each hand, a tile is missed once in 3 million
NO_TILE = -1


class TileMap(NamedTuple):
    gains: Mapping[str, Gain]  # from being dealt a tile in place of a random one, by names such as "0-6"
    best: Sequence[str]  # by points: the top tile, and then those that are not clearly below it
    worst: Sequence[str]


@dataclass(frozen=True)
class TileStudy:
    question: Question  # of the map
    is_opening_replaced: bool
    tiles: TileMap
    gap: Checked  # in wins, between the map's best tile and its worst, on fresh deals

    @property
    def verdict(self) -> Verdict:
        """A rough map may have missed the true extremes, so a small gap between its picks then says nothing."""
        verdict = self.gap.main.verdict
        is_map_fine = all(gain.wins.is_known for gain in self.tiles.gains.values())
        return verdict if verdict.direction > 0 or (verdict.size == Size.NEGLIGIBLE and is_map_fine) else UNKNOWN


class _Tile(NamedTuple):
    place: int  # in the game's list of tiles
    number: int  # as the kernels know it
    copies: int


@lru_cache(8)
def _tiles(configured: ConfiguredGame) -> dict[str, _Tile]:
    """The tiles that can be dealt to a hand, by name."""
    from dominolab.sim.core.dealing import first_hands, tile_numbers, whole_set  # late, since it loads Numba

    numbers = tile_numbers(configured)
    dealt = set(first_hands(configured, seed=0, indices=range(DEALS_TO_SEE_EVERY_TILE)).flat)
    return {
        "-".join(map(str, faces)): _Tile(place, numbers[faces], copies)
        for place, (faces, copies) in enumerate(whole_set(configured).items())
        if numbers[faces] in dealt
    }


def _designs(question: Question) -> Iterator[Block]:
    """A row for each side: its copies of each tile, less its opponents' mean; and then which side it is."""
    from dominolab.sim.core.dealing import first_hands  # late, since it loads Numba

    setup, numbers = question.setup(), [tile.number for tile in _tiles(question.setup().configured).values()]
    sides = setup.sides
    for start in range(0, question.deals, BLOCK):
        hands = first_hands(setup.configured, question.seed, range(start, min(start + BLOCK, question.deals)))
        by_seat = (hands[..., None] == numbers).sum(axis=2)
        by_side = by_seat.reshape(len(hands), -1, sides, len(numbers)).sum(axis=1)
        of_opponents = (by_side.sum(axis=1, keepdims=True) - by_side) / (sides - 1)
        which_side = np.broadcast_to(np.eye(sides), (len(hands), sides, sides))
        yield start, np.concatenate([by_side - of_opponents, which_side], axis=2)


def _targets(lab: Lab, question: Question) -> Iterator[Block]:
    """A row for each side: its lead and its wins."""
    setup = question.setup()
    stop = 0
    while stop < question.deals:
        start, stop = stop, min(stop + 16 * BLOCK, question.deals)
        (results,) = lab.per_game([setup], question.seed, stop, start)
        leads = [scaled_leads(setup, results, side) / len(opponents(setup, side)) for side in range(setup.sides)]
        wins = [results[f"win_share_{side}"] * seats_per_side(setup) / WHOLE_WIN for side in range(setup.sides)]
        figures = np.array([leads, wins]).T
        for first in range(0, len(figures), BLOCK):
            yield start + first, figures[first : first + BLOCK]


def _map(lab: Lab, question: Question) -> TileMap:
    """Every tile at once, by regressing each side's result on the tiles dealt. The seat's own edge is held apart."""
    tiles = _tiles(question.setup().configured)
    copies = [tile.copies for tile in tiles.values()]

    def against_a_random_tile(coefficients: list[Mean]) -> list[Mean]:
        of_tiles = coefficients[: len(tiles)]
        whole_set = total(value * count for value, count in zip(of_tiles, copies, strict=True))
        return [value - (whole_set - value) / (sum(copies) - 1) for value in of_tiles]

    fits = regress(partial(_designs, question), _targets(lab, question), question.deals)
    points, wins = (dict(zip(tiles, against_a_random_tile(fit), strict=True)) for fit in fits)
    gains = {
        name: Gain(Judged.of_change(wins[name], question.deals, comparisons=len(tiles)), points[name].estimate())
        for name in tiles
    }
    ranked = sorted(tiles, key=lambda name: -points[name].value)

    def level_with_the_first(names: list[str]) -> list[str]:
        return [name for name in names if not (points[name] - points[names[0]]).sign()]

    return TileMap(gains, level_with_the_first(ranked), level_with_the_first(ranked[::-1]))


def _planted(lab: Lab, names: tuple[str, str], question: Question) -> list[Effect]:
    """Each of two tiles, swapped into a random seat's hand."""
    without, tiles = (
        question.intervening(InterventionKind.DEAL_TILE, amount=NO_TILE),
        _tiles(question.setup().configured),
    )
    return branch(
        lab,
        question,
        [(question.intervening(InterventionKind.DEAL_TILE, amount=tiles[it].place), without) for it in names],
    )


def _gap(effects: list[Effect]) -> Judged:
    best, worst = (effect.for_picked_seat(Effect.wins) for effect in effects)
    return Judged.of_change(best - worst, effects[0].without.deals)


def why_not(question: Question) -> str | None:
    if InterventionKind.DEAL_TILE not in question.game.interventions:
        return f"{question.game.title} has no way to put a chosen tile in a hand."
    if len(_tiles(question.setup().configured)) < 2:
        return f"{question.game.title} deals no choice of tiles to the hands."
    return None


def measure(lab: Lab, plan: StudyPlan) -> TileStudy:
    is_replaced = with_free_opening(plan.question).rules != plan.question.rules
    plan = plan.asking(with_free_opening(plan.question))
    if plan.is_brief:
        rough = _from_map(lab, plan, _map(lab, plan.question), is_replaced)
        if rough.verdict != UNKNOWN:
            return rough
    tiles = plan.run(partial(_map, lab), lambda tiles: [gain.wins for gain in tiles.gains.values()])
    return _from_map(lab, plan, tiles, is_replaced)


def _from_map(lab: Lab, plan: StudyPlan, tiles: TileMap, is_replaced: bool) -> TileStudy:
    names = tiles.best[0], tiles.worst[0]
    fresh = plan.asking(plan.question.reseeded("tiles"))
    planted = partial(_planted, lab, names)
    effects = fresh.starting_at(FRESH_SHARE).run(planted, lambda effects: [_gap(effects)])
    checked = check(fresh, {names: _gap(effects)}, lambda other: {names: _gap(planted(other))}, with_readings=False)
    mapped = plan.question.sized(tiles.gains[names[0]].wins.deals)
    return TileStudy(mapped, is_replaced, tiles, checked[names])
