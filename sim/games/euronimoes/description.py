"""Euronimoes as the layers above see it."""

from typing import TYPE_CHECKING

from dominolab.sim.core.game import Ban, Chips, Game, Reading, ScorePart, Usage
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.core.spelling import SHORT_ORDINALS
from dominolab.sim.games.euronimoes.counts import (
    AFFORDABLE,
    BLIND_DRAWS,
    BOMB_POINTS,
    BOMBS,
    CHIP_POINTS,
    CHIPS_LOST,
    HAND_POINTS,
    LEVEL_POINTS,
    PURCHASES,
    RUN_POINTS,
    STACKED,
    TAKEN,
    TAKES,
)
from dominolab.sim.games.euronimoes.rules import MAX_PLAYERS, EuronimoesRules

if TYPE_CHECKING:
    from dominolab.sim.core.compiled_game import CompiledGame


def _load_compiled() -> "CompiledGame":
    from dominolab.sim.core.compiled_game import CompiledGame
    from dominolab.sim.games.euronimoes import notation, play, sampling, tracing
    from dominolab.sim.games.euronimoes.state import State, View

    return CompiledGame(EuronimoesRules, State, View, play, sampling, notation, tracing).for_any_game()


def _score_parts(rules: EuronimoesRules) -> list[ScorePart]:
    parts = [
        ScorePart("runs", "runs", RUN_POINTS),
        ScorePart("bombs", "bombs", BOMB_POINTS),
        ScorePart("levels", "stacking", LEVEL_POINTS),
        ScorePart("chips", "chips", CHIP_POINTS),
    ]
    if rules.hand_points:
        parts.append(ScorePart("left_over", "tiles left in hand", HAND_POINTS))
    return parts


def _counts(rules: EuronimoesRules, players: int) -> dict[str, int]:
    counts = {"takes": TAKES, "blind_draws": BLIND_DRAWS, "purchases": PURCHASES, "stacked": STACKED, "bombs": BOMBS}
    for slot in range(len(rules.market_prices)):
        counts |= {f"slot_{slot}_taken": TAKEN + slot, f"slot_{slot}_affordable": AFFORDABLE + slot}
    for part in _score_parts(rules):
        counts |= part.columns(players)
    return counts | {f"chips_lost_{seat}": CHIPS_LOST + seat for seat in range(players)}


def _slots(rules: EuronimoesRules) -> list[tuple[str, str]]:
    """Each slot's place and price, as people write them."""
    return [(SHORT_ORDINALS[slot], str(price).replace("-", "−")) for slot, price in enumerate(rules.market_prices)]


def _usages(rules: EuronimoesRules) -> list[Usage]:
    return [
        *(
            Usage(
                f"slot_{slot}",
                f"Takes from the {place} slot (price {price})",
                f"slot_{slot}_taken",
                "takes",
                plain_label=f"Takes from the {place} slot",
                family="Takes from each slot",
            )
            for slot, (place, price) in enumerate(_slots(rules))
        ),
        Usage("market", "Takes from the Market", "purchases", "takes"),
        Usage("blind_draws", "Takes from the pile", "blind_draws", "takes"),
        Usage("stacking", "Tiles played on top", "stacked", "turns"),
        Usage("bombs", "Bombs per game", "bombs"),
    ]


def _offers(rules: EuronimoesRules) -> list[Usage]:
    return [
        Usage(f"slot_{slot}", f"{place} slot, price {price}", f"slot_{slot}_taken", f"slot_{slot}_affordable")
        for slot, (place, price) in enumerate(_slots(rules))
    ]


EURONIMOES = Game(
    name="euronimoes",
    title="Euronimoes",
    credit="Euronimoes is a game by Dave Ross.",
    version=1,
    rules=EuronimoesRules,
    load_compiled=_load_compiled,
    seats=range(2, MAX_PLAYERS + 1),
    direction=-1,
    usual_deals=40_000,
    tiles=EuronimoesRules.distinct_tiles,
    copies=lambda rules: [rules.sets or 1] * len(rules.distinct_tiles()),
    counts=_counts,
    usages=_usages,
    score_parts=_score_parts,
    interventions=frozenset(
        {
            InterventionKind.OPEN_BLANK,
            InterventionKind.OPEN_NUMBERED,
            InterventionKind.GIVE_CHIPS,
            InterventionKind.DEAL_TILE,
            InterventionKind.BAN,
            InterventionKind.RESHUFFLE,
            InterventionKind.WATCH_CAP,
        }
    ),
    readings=(
        Reading("the game ends at once", {"ending": "at_once"}),
        Reading("the game goes on until a hand is empty", {"ending": "play_out"}),
    ),
    bans=(Ban("buy from the Market", "market"), Ban("draw blind", "blind_draws"), Ban("stack", "stacking")),
    chips=Chips(start="start_chips", cap="max_chips", points="chip_points", offers=_offers),
    seat_rules=(
        ("the tie-break", {"tie_break": "shared"}),
        ("the rule that picks the starter", {"starter": "lot"}),
        ("the rule that finishes the round", {"ending": "at_once"}),
    ),
    default_goals={
        "space": {"market_prices": {"length": 5, "from": -2, "to": 3, "order": "rising"}},
        "goals": {"lead_gap": "<= 1", "slot_*": ">= 5%", "skill_rating": ">= base - 30"},
    },
)
