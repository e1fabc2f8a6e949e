"""A real game, entered by clicking or opened as a transcript. Each action adds a line to its transcript."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from dominolab.sim.core.game import Game
from dominolab.sim.core.observations import Faces
from dominolab.sim.core.spelling import all_spelled, spelled
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.sim.played.from_transcript import from_transcript
from dominolab.sim.played.game import Moment
from dominolab.sim.played.players import Players
from dominolab.sim.played.to_transcript import heading_lines, phrase_for
from dominolab.web.offer import Offer
from dominolab.web.requests import NewEntry
from dominolab.web.session import Awaits, Session

SOURCE = "The game"  # in messages


@dataclass(frozen=True, kw_only=True)
class EnteredGame(Session):
    offer: Offer
    entries: Sequence[str]  # the transcript: first what was opened or dealt, then the lines of each action
    held: Faces | None = None  # the unseen tile that the player to move is said to be about to play

    @classmethod
    def read(cls, entries: Sequence[str], offer: Offer, source: str = SOURCE) -> "EnteredGame":
        text = "\n".join(entries)
        custom = [rule for rule in offer.custom if plain_name(rule.name) in plain_name(text)]
        played = from_transcript(text, offer.games, source, folder=None, custom=custom)
        return cls(moments=tuple(played.moments()), names=played.names, offer=offer, entries=tuple(entries))

    def _with(self, *lines: str) -> "EnteredGame":
        return self.read([*self.entries, "\n".join(lines)], self.offer)

    @property
    def awaits(self) -> Awaits:
        last = self.last
        if not last.position.is_over:
            return Awaits.MOVE
        if not last.scores_are_known:
            return Awaits.TILES_LEFT
        return Awaits.NOTHING if last.position.is_finished() else Awaits.DEAL

    @property
    def can_undo(self) -> bool:
        return len(self.entries) > 1 or self.held is not None

    def undone(self) -> "EnteredGame":
        return replace(self, held=None) if self.held else self.read(self.entries[:-1], self.offer)

    def unseen_tiles(self) -> list[Faces]:
        """The tiles that nobody has entered yet, with their copies, in the order of the set."""
        last = self.last
        pile = (tuple(tile) for tile in last.position.describe_deal()["pile"])
        unseen = Counter([*pile, *(tile for tiles in last.stand_ins.values() for tile in tiles)])
        return [tile for tile in self.configured.game.tiles(self.configured.rules) for _ in range(unseen[tile])]

    @cached_property
    def present(self) -> Moment:
        """The last moment, with stand-ins for the mover that fit nowhere if possible, and with any tile `held`.

        Its legal moves are then those that the real player can have made, unless they played another unseen tile.
        """
        last = self.last
        seat = last.position.seat
        if last.position.is_over or last.is_known:
            return last
        hand = last.off_board().hands[seat]
        known = [*filter(None, hand), *filter(None, [self.held])]
        fitting = self.configured.game.notation.fitting(last.position.view)
        spare = self.unseen_tiles()
        if self.held:
            spare.remove(self.held)
        stand_ins = sorted(spare, key=fitting.__contains__)[: len(hand) - len(known)]
        position = last.position.with_hand(seat, [*known, *stand_ins])
        return replace(last, position=position, stand_ins={**last.stand_ins, seat: stand_ins})

    def legal_moves(self) -> list[int]:
        position = self.present.position
        known = self.present.off_board().hands[position.seat]
        return [move for move in position.moves() if position.flow(move).played in (None, *known)]

    def tiles_to_hold(self) -> list[Faces]:
        """The unseen tiles that the player to move may be about to play."""
        position = self.last.position
        if self.last.is_known or position.is_over or position.is_taking():
            return []
        fitting = self.configured.game.notation.fitting(position.view)
        unseen = list(dict.fromkeys(self.unseen_tiles()))
        # Which tiles may open can depend on the deal, so the stand-ins are no guide to that.
        return [tile for tile in unseen if tile in fitting] if fitting and position.history else unseen

    def holding(self, text: str) -> "EnteredGame":
        tile = _one_tile(self.configured.game, text)
        if tile not in self.tiles_to_hold():
            raise InputError(f"{spelled(tile)} is not an unseen tile that can be played now.")
        held = replace(self, held=tile)
        if any(held.present.position.flow(move).played == tile for move in held.legal_moves()):
            return held
        if self.last.position.history:
            raise InputError(f"{spelled(tile)} fits nowhere.")
        return self._with(f"{self.names[self.last.position.seat]}: play {spelled(tile)}")

    def question_after(self, move: int) -> tuple[str, bool] | None:
        """What to ask about the tile that `move` takes from the pile, if anything, and whether it may be unseen."""
        position = self.present.position
        flow = position.flow(move)
        if flow.drawn and flow.taken:
            return f"Which tile then came into the {next(iter(position.off_board().rows)).capitalize()}?", False
        if flow.drawn and self.last.is_known:
            return f"Which {self.configured.game.tile_noun} did {self.who[position.seat]} draw?", True
        return None

    def moved(self, move: int, drawn: str) -> "EnteredGame":
        position = self.present.position
        tile = None if drawn.strip() in ("", "?") else _one_tile(self.configured.game, drawn)
        return self._with(f"{self.names[position.seat]}: {phrase_for(position.name(move), position.flow(move), tile)}")

    def shown(self, hands: Sequence[str]) -> "EnteredGame":
        if not (lines := _hand_lines(self.configured.game, self.names, "shows", hands)):
            raise InputError("Give the tiles that are left in the unseen hands.")
        return self._with(*lines)

    def with_next_hand(self, hands: Sequence[str], leader: int) -> "EnteredGame":
        if leader >= len(self.names):
            raise InputError(f"There is no seat {leader}.")
        dealt = _hand_lines(self.configured.game, self.names, "holds", hands)
        return self._with("next hand", *dealt, f"{self.names[leader]} leads")


def new_entry(request: NewEntry, offer: Offer) -> EnteredGame:
    configured = offer.configured(request.rules)
    game = configured.game
    usual = Players.unnamed(configured.seats).names
    names = [" ".join(name.split()) or fallback for name, fallback in zip(request.names, usual, strict=False)]
    if Players.listed_in(", ".join(names)).names != names or len(names) != configured.seats:
        raise InputError(f"Give {configured.seats} names, each without commas or the word 'and'.")
    rows = game.notation.deal_sizes(configured.rules)[1]
    lines = [*heading_lines(configured, names), *_hand_lines(game, names, "holds", request.hands)]
    lines += [f"{key}: {all_spelled(game.notation.read_tiles(request.rows.get(key, '')))}" for key in rows]
    return EnteredGame.read(["\n".join(lines)], offer)


def _hand_lines(game: Game, names: Sequence[str], verb: str, hands: Sequence[str]) -> list[str]:
    given = zip(names, map(game.notation.read_tiles, hands), strict=False)
    return [f"{name} {verb} {all_spelled(tiles)}" for name, tiles in given if tiles]


def _one_tile(game: Game, text: str) -> Faces:
    tiles = game.notation.read_tiles(text)
    if len(tiles) != 1 or tiles[0] is None:
        raise InputError(f"{quoted(text)} is not one tile.")
    return tiles[0]
