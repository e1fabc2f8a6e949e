"""What the seats of a game in one file know, and that no player or picture uses more."""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np
import pytest
from own_games import BLOCK
from support import question

import dominolab
from dominolab.analyses.training.network import learned
from dominolab.one_file import (
    ALL,
    NOBODY,
    OWNER,
    TILE,
    Grid,
    Number,
    PerSeat,
    Several,
    TileGame,
    Tiles,
    heuristic,
    move,
)
from dominolab.reports.boards.one_file import RENDERER
from dominolab.sim.native.faults import blaming_users_code
from dominolab.sim.native.pointers import bytes_of
from dominolab.sim.one_file.contents import contents
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position
from dominolab.sim.running.engine import Engine
from dominolab.sim.seat_views import SeatViews
from dominolab.strategies.learned.trainer import Trainer


class Card(NamedTuple):
    suit: int
    rank: int


class Bazaar(TileGame):
    """It has a little of everything: teams, cards, a grid, a die, secret numbers and discards, and two rounds."""

    players = (4, 6)
    teams = 2

    deck = Tiles([Card(suit, rank) for suit in range(3) for rank in range(1, 9)], seen_by=NOBODY)
    hands = PerSeat(Tiles(seen_by=OWNER))
    stalls = Several(2, Tiles(seen_by=ALL))
    discards = Tiles(seen_by=NOBODY)
    board = Grid(2, 2)
    wagers = PerSeat(Several(2, Number(high=5, seen_by=OWNER)))
    laid = Number(high=99, lasts=True, report="Cards laid")

    def set_up(self):
        self.deck.shuffle()
        for hand in self.hands:
            self.deck.deal(hand, 3)
        for stall in self.stalls:
            self.deck.deal(stall, 2)

    def moves(self):
        for stall in range(2):
            if self.stalls[stall]:
                self.offer(self.take, stall)
        for card in self.hands[self.seat]:
            self.offer(self.discard, card)
            self.offer(self.lay, card, x=card.suit % 2, y=card.rank % 2)
        self.offer(self.wager, 1 + self.turn % 5)

    @move("take from the {stall} stall", stall=("first", "second"))
    def take(self, stall):
        self.stalls[stall].deal(self.hands[self.seat])

    @move("discard {card}", card=TILE)
    def discard(self, card):
        self.hands[self.seat].move(card, self.discards)

    @move("lay {card} at {x},{y}", card=TILE, x=range(2), y=range(2))
    def lay(self, card, x, y):
        self.board.lay(card, self.hands[self.seat], (x, y))
        self.scores[self.seat] += self.board.tile_at((x, y)).rank * self.board.height((x, y))
        self.laid += 1

    @move("wager {amount}", amount=range(1, 6))
    def wager(self, amount):
        self.wagers[self.seat][0] = amount
        self.scores[self.seat] += self.roll(2)

    def end_turn(self):
        if self.turn == 4 * self.players:
            self.end_game()
        elif self.turn == 2 * self.players:
            self.next_round()
        else:
            super().end_turn()

    @heuristic
    def spy(self, seat):
        return sum(card.rank for card in self.hands[(seat + 1) % self.players]) + self.wagers[seat - 1][0] + self.laid


def configured(game, seats):
    return question(game, ["random"] * seats).setup().configured


def seen(position, *seats):
    return {field.label(part): content for field, part, content in contents(position.view, seats)}


def play(position, start):
    return position.push_in_hand(next(move for move in position.moves() if position.name(move).startswith(start)))


def positions(game, seats, games):
    chooser = random.Random(0)
    for index in range(games):
        position = Position.dealt(configured(game, seats), 0, index)
        while not position.is_over:
            yield position
            position.push(chooser.choice(position.moves()))


def test_a_tile_that_was_seen_stays_known_until_it_may_have_gone_face_down():
    position = Position.dealt(configured(Bazaar, 4), 0)
    taken = seen(position, 1)["stalls[0]"][-1]
    play(position, "take from the first")
    assert seen(position, 1)["hands[0]"] == [None, None, None, taken]
    assert all(seen(position.sampled(seed))["hands[0]"][-1] == taken for seed in range(5))
    for _ in range(3):
        play(position, "lay")
    step = play(position, "discard")
    assert seen(position, 1)["hands[0]"] == [None] * 3 and seen(position, 1)["discards"] == [None]
    assert seen(position, 0)["discards"] == seen(position)["discards"]
    assert (step.name_for([2]), step.name_for([0])) == ("discard a tile", step.name)
    assert play(position, "wager").name_for([0]) == "wager (secret)"


@pytest.mark.parametrize(("game", "seats"), [(Bazaar, 6), (BLOCK, 2)])
def test_a_guess_keeps_what_the_seat_knows_and_nothing_else(game, seats):
    views = SeatViews(configured(game, seats))
    changed = 0
    for number, position in enumerate(positions(game, seats, 3)):
        other = position.sampled(number)
        assert seen(other, position.seat) == seen(position, position.seat)
        assert all_tiles(other) == all_tiles(position)
        assert np.array_equal(bytes_of(views.of_mover(other).state), bytes_of(views.of_mover(position).state))
        changed += seen(other) != seen(position)
    assert changed > number * 0.9


def all_tiles(position):
    return Counter(tile for name, zone in seen(position).items() if isinstance(zone, list) for tile in zone)


@pytest.mark.parametrize(("game", "seats", "heuristic_name"), [(Bazaar, 4, "spy"), (BLOCK, 2, "heaviest")])
def test_no_player_or_picture_depends_on_what_is_hidden(game, seats, heuristic_name):
    asked = question(game, ["random"] * seats)
    table = asked.setup().configured
    network = Trainer(table, None, games=1, seed=0).weights()
    rows = np.random.default_rng(0).integers(-99, 99, network.rows.shape, np.int16)  # so that every input counts
    raters = [
        asked.player("greedy"),
        asked.player(heuristic_name),
        learned(asked, type(network)(rows, network.heads, network.about)),
    ]
    evaluators = [rater.evaluator(table) for rater in raters]
    for number, position in enumerate(positions(game, seats, 2)):
        other = position.sampled(number)
        for evaluator in evaluators:
            assert evaluator.values(other.view, number) == evaluator.values(position.view, number)
        pictures = [RENDERER.draw(Moment(each, None).seen_by(position.seat)) for each in (position, other)]
        assert (pictures[0].rows, pictures[0].counts) == (pictures[1].rows, pictures[1].counts)


def test_a_pass_shows_which_tiles_a_hand_lacks():
    tried = 0
    for position in positions(BLOCK, 2, 12):
        if position.history and position.history[-1].name == "pass":
            ends = seen(position)["ends[0]"], seen(position)["ends[1]"]
            for seed in range(10):
                hand = seen(position.sampled(seed))[f"hands[{1 - position.seat}]"]
                assert not any(end in tile for tile in hand for end in ends)
            tried += 1
    assert tried > 5


def test_three_partners_share_a_score_and_a_win():
    games = dominolab.simulate(
        Bazaar, players=["greedy", "random"] * 3, games=200, settings={"start_points": [1, 0] * 3}
    )
    for seat in (2, 4):
        assert games[f"score_{seat}"].equals(games.score_0) and games[f"win_share_{seat}"].equals(games.win_share_0)
    assert np.allclose(3 * (games.win_share_0 + games.win_share_1), 1)
    assert 3 * games.win_share_0.mean() > 0.9
    assert games.final_laid.equals(games.lay_moves) and (games.turns == 24).all()
    with pytest.raises(dominolab.InputError, match="takes 4 or 6 players, not 5"):
        dominolab.simulate(Bazaar, players=["random"] * 5)


class Fair(TileGame):
    """Two decks, a bag that is never shuffled, and a secret bid that a guess can put beyond the purse."""

    deck = Tiles(range(1, 11), seen_by=NOBODY)
    events = Tiles(range(101, 106), seen_by=NOBODY)
    bag = Tiles(range(201, 206), seen_by=NOBODY)
    hands = PerSeat(Tiles(seen_by=OWNER))
    prizes = PerSeat(Tiles(seen_by=OWNER))
    buried = Tiles(seen_by=NOBODY)
    table = Tiles(seen_by=ALL)
    bids = PerSeat(Number(high=9, seen_by=OWNER))
    purses = PerSeat(Number(high=2, start=2))

    def set_up(self):
        self.deck.shuffle()
        self.events.shuffle()
        for seat in range(2):
            self.deck.deal(self.hands[seat], 1)
            self.bag.move_at(self.roll(len(self.bag)) - 1, self.prizes[seat])

    def moves(self):
        hand = self.hands[self.seat]
        if self.turn < 2:
            for amount in range(3):
                self.offer(self.bid, amount)
        elif len(hand) < 3:
            self.offer(self.draw)
        else:
            self.offer(self.bury, hand[-1])
            for card in hand:
                if card % 2:
                    self.offer(self.lead, card)

    @move("bid {amount}", amount=range(3))
    def bid(self, amount):
        self.bids[self.seat] = amount

    @move("draw")
    def draw(self):
        self.deck.deal(self.hands[self.seat])

    @move("bury {card}", card=TILE)
    def bury(self, card):
        self.hands[self.seat].deal(self.buried)

    @move("lead {card}", card=TILE)
    def lead(self, card):
        self.hands[self.seat].move(card, self.table)
        for seat in range(2):
            self.purses[seat] -= self.bids[seat]
        self.scores[self.seat] += card
        self.end_game()

    def end_turn(self):
        if self.turn == 8:
            self.end_game()
        elif self.turn == 3:
            self.seat = 0
        super().end_turn()


def test_decks_stay_apart_and_a_bag_keeps_its_secret():
    position = Position.dealt(configured(Fair, 2), 0)
    assert seen(position, 0)["prizes[1]"] == [None]
    guesses = [seen(position.sampled(seed)) for seed in range(30)]
    assert {guess["prizes[1]"][0] // 100 for guess in guesses} == {2}
    assert len({guess["prizes[1]"][0] for guess in guesses}) == 4
    assert all(max(guess["deck"] + guess["hands[1]"]) <= 10 < min(guess["events"]) for guess in guesses)


def test_a_draw_that_any_hand_must_make_gives_no_clue_and_a_buried_tile_is_not_named():
    for index in range(8):
        position = Position.dealt(configured(Fair, 2), 0, index)
        seats = [play(position, "").seat for _ in range(5)]
        assert seats == [0, 1, 0, 0, 1]  # an assigned seat moves next
        assert position.view.seats_with_clues == 0
        assert play(position, "bury").name_for([1]) == "bury a tile"


def test_an_impossible_guess_does_not_stop_a_sound_game():
    games = dominolab.simulate(Fair, players="greedy,search:budget=20", games=50)
    assert games.lead_moves.sum() > 10


def test_a_later_error_is_not_blamed_on_the_line_where_a_guess_failed():
    Engine(question(Fair, "greedy,search:budget=20").setup(), 0).play(0, 50)
    with pytest.raises(KeyError), blaming_users_code(lambda: "later"):
        raise KeyError
