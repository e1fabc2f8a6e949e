"""The settings of Euronimoes."""

from typing import Any, Self

from dominolab.sim.core.dominoes import set_size
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import Allowed, Rules, choice, list_of, setting, whole
from dominolab.sim.inputs.values import items

MAX_PLAYERS = 4
MAX_SLOTS = 8
MAX_TILES_EACH = 30
ENDINGS = ("finish_round", "at_once", "play_out")

_CHIPS = whole(0, 20)


def _chips_by_seat(value: Any) -> Any:
    values = items(value)
    return _CHIPS.parse(values[0]) if len(values) == 1 else list_of(_CHIPS, MAX_PLAYERS).parse(values)


class EuronimoesRules(Rules):
    market_prices: tuple[int, ...] = setting(
        (-1, 0, 1, 2, 3), "Price of each Market slot; the length is the Market's size", list_of(whole(-9, 9), MAX_SLOTS)
    )
    start_chips: int | tuple[int, ...] = setting(
        2, "Chips at the start", Allowed("0 to max_chips, or a list with one for each seat", _chips_by_seat)
    )
    max_chips: int = setting(4, "The most chips that a player may hold", _CHIPS)
    pile_chips: int = setting(1, "Chips gained for a blind draw", whole(0, 4))
    chip_points: int = setting(1, "Points off for each chip held", whole(0, 5))
    bomb_points: int = setting(3, "Points off for a run of max_pip + 1 cells", whole(0, 20))
    level_points: int = setting(1, "A tile on level n (2 or more) takes off n times this", whole(0, 5))
    hand_size: int = setting(3, "Hidden tiles dealt to each player", whole(1, 6))
    max_pip: int = setting(6, "The highest number in the set", whole(3, 9))
    sets: int | None = setting(None, "Sets shuffled together: 1 for two players, 2 for more", whole(1, 2))
    starter: str = setting("heaviest_tile", "Who moves first", choice("heaviest_tile", "lot"))
    ending: str = setting("finish_round", "When the game stops", choice(*ENDINGS))
    tie_break: str = setting("last_mover", "Who wins a tie", choice("last_mover", "shared"))

    def for_seats(self, players: int) -> Self:
        sets = self.sets or (1 if players == 2 else 2)
        tiles, needed = sets * set_size(self.max_pip), players * self.hand_size + len(self.market_prices)
        supply = f"max_pip={self.max_pip} and sets={sets} give {tiles} tiles"
        if tiles > MAX_TILES_EACH * players:
            raise InputError(f"{supply}: more than the limit of {MAX_TILES_EACH} for each of {players} players.")
        if tiles < needed:
            raise InputError(
                f"{supply}, but {players} hands of hand_size={self.hand_size} and the Market need {needed}."
            )
        chips = self.chips_by_seat(players)
        if len(chips) != players:
            raise InputError(f"start_chips lists {len(chips)} seats, but there are {players} players.")
        if max(chips) > self.max_chips:
            raise InputError(f"start_chips ({max(chips)}) cannot be more than max_chips ({self.max_chips}).")
        return self.model_copy(update={"sets": sets})

    def chips_by_seat(self, players: int) -> tuple[int, ...]:
        return (self.start_chips,) * players if isinstance(self.start_chips, int) else self.start_chips
