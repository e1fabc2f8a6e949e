"""Euronimoes as the layers above see it."""

from dominolab.sim.core.dominoes import TILES, set_size
from dominolab.sim.core.game import Ban, Chips, Game, Usage
from dominolab.sim.games.euronimoes.rules import MAX_PLAYERS, MAX_SLOTS, EuronimoesRules

# Places in the view's `counts`: single counts, then one for each slot, then one for each seat.
TAKES, BLIND_DRAWS, PURCHASES, STACKED, BOMBS = range(5)
TAKEN, AFFORDABLE = 8, 8 + MAX_SLOTS
RUN_POINTS, BOMB_POINTS, LEVEL_POINTS, CHIP_POINTS, CHIPS_LOST = (24 + MAX_PLAYERS * row for row in range(5))

NO_BUYING, NO_BLIND_DRAWS, NO_STACKING = 1, 2, 4

_SCORE_PARTS = {"runs": RUN_POINTS, "bombs": BOMB_POINTS, "levels": LEVEL_POINTS, "chips": CHIP_POINTS}


def _counts(rules: EuronimoesRules, players: int) -> dict[str, int]:
    counts = {"takes": TAKES, "blind_draws": BLIND_DRAWS, "purchases": PURCHASES, "stacked": STACKED, "bombs": BOMBS}
    for slot in range(len(rules.market_prices)):
        counts |= {f"slot_{slot}_taken": TAKEN + slot, f"slot_{slot}_affordable": AFFORDABLE + slot}
    for name, first in (_SCORE_PARTS | {"chips_lost": CHIPS_LOST}).items():
        counts |= {f"{name}_{seat}": first + seat for seat in range(players)}
    return counts


def _usages(rules: EuronimoesRules) -> list[Usage]:
    slots = range(len(rules.market_prices))
    return [
        *(Usage(f"slot_{slot}", f"Takes from slot {slot}", f"slot_{slot}_taken", "takes") for slot in slots),
        Usage("market", "Takes from the Market", "purchases", "takes"),
        Usage("blind_draws", "Takes from the pile", "blind_draws", "takes"),
        Usage("stacking", "Tiles played on top", "stacked", "turns"),
        Usage("bombs", "Bombs per game", "bombs"),
    ]


def _offers(rules: EuronimoesRules) -> list[Usage]:
    return [
        Usage(f"slot_{slot}", f"Slot {slot}, price {price}", f"slot_{slot}_taken", f"slot_{slot}_affordable")
        for slot, price in enumerate(rules.market_prices)
    ]


EURONIMOES = Game(
    name="euronimoes",
    title="Euronimoes",
    credit="Euronimoes is a game by Dave Ross.",
    version=1,
    rules=EuronimoesRules,
    seats=range(2, MAX_PLAYERS + 1),
    direction=-1,
    usual_deals=40_000,
    tiles=lambda rules: TILES[: set_size(rules.max_pip)],
    counts=_counts,
    usages=_usages,
    score_parts=tuple(_SCORE_PARTS),
    bans=(Ban("buy from the Market", "market"), Ban("draw blind", "blind_draws"), Ban("stack", "stacking")),
    chips=Chips(start="start_chips", cap="max_chips", points="chip_points", lost="chips_lost", offers=_offers),
    seat_rules=(("the tie-break", {"tie_break": "shared"}), ("the rule that picks the starter", {"starter": "lot"})),
    default_goals={
        "space": {"market_prices": {"length": 5, "from": -2, "to": 3, "order": "rising"}},
        "goals": {"lead_gap": "<= 1", "slot_*": ">= 5%", "skill_depth": ">= base - 1%"},
    },
)
