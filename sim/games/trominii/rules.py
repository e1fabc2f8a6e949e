"""The settings of Trominii."""

from typing import Self

from dominolab.sim.errors import InputError
from dominolab.sim.games.trominii.pieces import MAX_PIECES, Piece, generated_set, parse_pieces
from dominolab.sim.inputs.allowed import SettingType, whole
from dominolab.sim.inputs.settings import Rules, setting, start_points_setting

MAX_PLAYERS = 6
MAX_RACK = 8


class TrominiiRules(Rules):
    last_always_stored = "pieces"

    rack_size: int = setting(5, "Hidden pieces that each player holds", whole(1, MAX_RACK))
    max_number: int = setting(5, "The highest number in the generated set", whole(1, 7))
    wilds: int = setting(4, "All-wild pieces in the generated set", whole(0, 12))
    table: int = setting(15, "Squares along each side of the table", whole(3, 15))
    pieces: tuple[Piece, ...] | None = setting(
        None,
        "A set of pieces in place of the generated one",
        SettingType(f"a CSV file or a list, of up to {MAX_PIECES} pieces", parse_pieces, is_file=True),
    )
    start_points: int | tuple[int, ...] = start_points_setting(MAX_PLAYERS)

    def for_seats(self, players: int) -> Self:
        for name in ("max_number", "wilds"):
            if self.pieces and getattr(self, name) != TrominiiRules.model_fields[name].default:
                raise InputError(f"{name} shapes the generated set, so it cannot be combined with pieces.")
        size, needed = len(self.piece_set()), players * self.rack_size
        if size < needed:
            raise InputError(
                f"The set has {size} pieces, but {players} racks of rack_size={self.rack_size} need {needed}."
            )
        return self

    def piece_set(self) -> tuple[Piece, ...]:
        """Every piece, with copies side by side."""
        return self.pieces or generated_set(self.max_number, self.wilds)

    def distinct_pieces(self) -> list[Piece]:
        return list(dict.fromkeys(self.piece_set()))
