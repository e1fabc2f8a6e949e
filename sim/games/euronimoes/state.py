"""The state of a game of Euronimoes, split into what the seat to move may know and what it may not."""

from dominolab.sim.core.dominoes import TILES, number_of, set_size
from dominolab.sim.core.hidden import Hidden
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.games.euronimoes.board import NO_LEVEL_LIMIT, Layout
from dominolab.sim.games.euronimoes.rules import ENDINGS, MAX_PLAYERS, MAX_SLOTS, EuronimoesRules
from dominolab.sim.native.record import Record, array

FINISH_ROUND, AT_ONCE, PLAY_OUT = range(len(ENDINGS))
MAX_HAND = 8
KINDS = len(TILES)
MAX_PIPS = sum(TILES[-1])
MAX_TURNS = 2 * KINDS  # each lays a tile
NO_BUYING, NO_BLIND_DRAWS, NO_STACKING = 1, 2, 4  # the bits of a view's `banned`, in the order of the game's `bans`


class RuleValues(Record):
    slots: int
    max_chips: int
    pile_chips: int
    chip_points: int
    hand_size: int
    hand_points: int
    kinds: int  # every tile's number is below this
    tiles: int  # in all
    in_set: int  # a mask of the tiles
    max_level: int
    ending: int
    market_rotates: bool
    heaviest_starts: bool
    last_mover_wins: bool
    prices: list[int] = array("i8", MAX_SLOTS)
    start_chips: list[int] = array("i8", MAX_PLAYERS)


class StarterClues(Record):
    """What the view knows about the tiles as first dealt, which sampling under the starter rule needs."""

    own_heaviest: int  # the pips of the heaviest tile dealt to the seat to move
    drew_blind: list[int] = array("i1", MAX_TURNS)  # by turn
    pips_shown: list[int] = array("i1", MAX_TURNS)  # by turn: of the tile played, or -1 if it had been bought


class StarterOdds(Record):
    """Scratch space for starter.py."""

    are_used: bool
    equal_share: float  # among the hidden tiles no heavier than the starter's heaviest, the share that equal it
    # [seat][limit][dealt tiles still hidden]: see `_weigh_histories`
    all_lighter: list[list[list[float]]] = array("f8", MAX_PLAYERS, MAX_PIPS + 2, MAX_HAND)
    heaviest: list[float] = array("f8", MAX_PIPS + 1)  # by pips: how likely the starter's heaviest tile is to have them
    # [seat][dealt tiles that the seats before it hide]: how likely the rest of the deal is to agree with the rule
    from_seat: list[list[float]] = array("f8", MAX_PLAYERS + 1, MAX_PLAYERS * MAX_HAND)
    options: list[float] = array("f8", MAX_HAND)
    kept: list[int] = array("i8", MAX_PLAYERS)  # by seat: the dealt tiles that it still hides


class View(BaseView):
    rules: RuleValues
    taking: bool  # whether the seat is to take a tile; otherwise it is to place one
    pile_size: int
    market_size: int
    playable: int  # a mask of the slots of the hand that may be played; of two copies, only one
    all_shown: int  # a mask of the tiles of which every copy has been face up
    market: list[int] = array("i1", MAX_SLOTS)
    hand: list[int] = array("i1", MAX_HAND)
    held: list[int] = array("i8", MAX_PLAYERS)
    chips: list[int] = array("i8", MAX_PLAYERS)
    unshown: list[int] = array("i1", KINDS)  # by tile: the copies that have never been face up
    bought: list[list[int]] = array("i1", MAX_PLAYERS, KINDS)  # the copies seen to enter a hand, and not yet played
    layouts: list[Layout] = array(Layout, MAX_PLAYERS)
    starter_clues: StarterClues


class State(BaseState):
    box: list[int] = array("i1", 2 * KINDS)  # every tile, before the shuffle
    copies: list[int] = array("i1", KINDS)  # in the box, by tile
    hands: list[list[int]] = array("i1", MAX_PLAYERS, MAX_HAND)
    deck: list[int] = array("i1", 2 * KINDS)  # as shuffled: the hands, the Market, then the pile
    heaviest_dealt: list[int] = array("i1", MAX_PLAYERS)  # by seat: pips
    starter_odds: StarterOdds
    hidden: Hidden
    seat_view: View


def configure(state: State, rules: EuronimoesRules) -> None:
    view = state.seat_view
    settings = state.seat_view.rules
    assert rules.sets and rules.bomb_length
    box = [number_of(tile) for tile in rules.distinct_tiles()] * rules.sets
    state.box[: len(box)] = box
    settings.tiles = len(box)
    settings.in_set = sum({1 << tile for tile in box})
    state.copies[:] = [box.count(tile) for tile in range(KINDS)]
    settings.slots = len(rules.market_prices)
    settings.prices[: settings.slots] = rules.market_prices
    settings.start_chips[: view.players] = rules.by_seat("start_chips", view.players)
    settings.max_chips = rules.max_chips
    settings.pile_chips = rules.pile_chips
    settings.chip_points = rules.chip_points
    settings.hand_size = rules.hand_size
    settings.kinds = set_size(rules.max_pip)
    settings.hand_points = rules.hand_points
    settings.market_rotates = rules.market_rotates
    settings.max_level = rules.max_level or NO_LEVEL_LIMIT
    settings.ending = ENDINGS.index(rules.ending)
    settings.heaviest_starts = rules.starter == "heaviest_tile"
    settings.last_mover_wins = rules.tie_break == "last_mover"
    for layout in view.layouts:
        layout.scoring.max_pip = rules.max_pip
        layout.scoring.bomb_length = rules.bomb_length
        layout.scoring.bomb_points = rules.bomb_points
        layout.scoring.level_points = rules.level_points
