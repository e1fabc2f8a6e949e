"""The games that `new` writes agree with independent engines, and with the built-in game."""

import inspect
import random
from pathlib import Path

import numpy as np
import pytest
from own_games import BLOCK, EURONIMOES, IDEAS, MEXICAN_TRAIN
from support import invoke, refusal

import dominolab
from dominolab.register import find_game
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.one_file.contents import contents
from dominolab.sim.one_file.description import describe
from dominolab.sim.one_file.loading import games_in, read_definition
from dominolab.sim.one_file.notation import name_move, offers_in
from dominolab.sim.one_file.plain_python import in_plain_python
from dominolab.sim.one_file.storage import turns
from dominolab.sim.one_file.storage.state import State
from dominolab.sim.position import Position
from dominolab.sim.user_code.files import read_modules


def assert_agrees(values, mean, error):
    assert abs(values.mean() - mean) < 4 * np.hypot(error, values.sem())


def test_block_has_the_figures_of_openspiel():
    games = dominolab.simulate(BLOCK, players="random,random", games=100_000)
    assert_agrees(games.win_share_0, 0.5805, 0.0016)
    assert_agrees(games.score_0 - games.score_1, 3.06, 0.05)
    assert_agrees(games.final_blocked, 0.7039, 0.0014)
    assert_agrees(games.lay_moves, 10.363, 0.007)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "wins", "first", "last", "played"),
    [
        (2, (0.5012, 0.0016), (29.75, 0.11), (29.94, 0.11), (69.04, 0.06)),
        (4, (0.2594, 0.0014), (24.89, 0.07), (26.17, 0.07), (72.13, 0.03)),
    ],
)
def test_mexican_train_has_the_figures_of_a_plain_engine(seats, wins, first, last, played):
    games = dominolab.simulate(MEXICAN_TRAIN, players=["random"] * seats, games=30_000)
    assert_agrees(games.win_share_0, *wins)
    assert_agrees(games.score_0, *first)
    assert_agrees(games[f"score_{seats - 1}"], *last)
    assert_agrees(games.play_moves, *played)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("player", "deals", "wins", "scores"),
    [("random", 4000, 0.3878, (51.51, 47.87)), ("greedy", 1000, 0.4547, (6.53, 6.06))],
)
def test_euronimoes_has_the_figures_of_the_c(player, deals, wins, scores):
    games = dominolab.simulate(EURONIMOES, players=[player] * 2, games=deals)
    assert_agrees(games.win_share_0, wins, 0.0005)
    assert_agrees(games.score_0, scores[0], 0.01)
    assert_agrees(games.score_1, scores[1], 0.01)


STEPS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}


def meaning_in_one_file(name):
    match name.replace(",", " ").split():
        case ["draw", "blind"]:
            return "pile"
        case ["buy", "slot", slot]:
            return int(slot) - 1
        case ["play", tile, "at", x, y, "pointing", direction]:
            low, high = map(int, tile.split("-"))
            x, y = int(x), int(y)
            return frozenset({(x, y, low), (x + STEPS[direction][0], y + STEPS[direction][1], high)})


def meaning_in_built_in(words):
    if "tile" not in words:
        return words["take"]
    return frozenset((*cell, number) for cell, number in zip(words["cells"], words["tile"], strict=True))


@pytest.mark.parametrize(
    ("seats", "settings"),
    [
        (2, {}),
        (3, {"market_prices": (1, 2, 4), "pile_chips": 0, "hand_size": 2}),
        (4, {"max_pip": 4, "bomb_points": 9, "level_points": 2, "chip_points": 3, "max_chips": 2}),
    ],
)
def test_euronimoes_agrees_with_the_built_in_game_turn_by_turn(seats, settings):
    own, built_in = (
        ConfiguredGame.of(game, game.load_rules(changes=settings), seats)
        for game in map(find_game, (EURONIMOES, "euronimoes"))
    )
    chooser = random.Random(1)
    for index in range(6):
        position = Position.dealt(own, seed=0, index=index)
        market = next(tiles for field, _, tiles in contents(position.view) if field.name == "market")
        other = Position.dealt(built_in, seed=0)
        other.redeal(position.describe_deal() | {"market": [list(tile) for tile in market]})  # it checks the starter
        while not other.is_over:
            ours = {meaning_in_one_file(position.name(move)): move for move in position.moves()}
            theirs = {meaning_in_built_in(other.describe(move)): move for move in other.moves()}
            assert len(ours) == len(position.moves()) and ours.keys() == theirs.keys()
            # The best of a few, so that runs grow and tiles are stacked.
            tried = chooser.choices(sorted(ours, key=str), k=20)
            chosen = min(tried, key=lambda meaning: score_after(other, theirs[meaning]))
            position.advance(ours[chosen])
            other.advance(theirs[chosen])
            assert (position.scores(), position.turn, position.is_over) == (other.scores(), other.turn, other.is_over)
        assert position.winners() == other.winners()


def score_after(position, move):
    after = position.copy()
    after.advance(move)
    return after.scores()[position.seat]


def test_new_writes_a_game_and_never_replaces_a_file():
    assert invoke("new", "Mexican Train", "games/mine.py").exit_code == 0
    assert Path("games/mine.py").read_bytes() == Path(MEXICAN_TRAIN).read_bytes()
    assert "exists already" in refusal("new", "block", "games/mine.py")
    assert Path("games/mine.py").read_bytes() == Path(MEXICAN_TRAIN).read_bytes()
    assert "Did you mean 'block'?" in refusal("new", "blok", "other.py")
    assert "Python file" in refusal("new", "block", "mine.txt")


class InPython:
    """One of the ideas as plain Python, with a small set. Compiling all ten would take minutes."""

    def __init__(self, name):
        definition = read_definition(IDEAS, name)
        game = describe(definition)
        players = definition.seats[0]
        self.view = view = State.new().seat_view
        view.players = view.sides = players
        view.direction = -1
        view.layout = game.load_rules(changes={"max_pip": 4, "hand_size": 1}).inventory(players).address
        self.game = in_plain_python(definition, view)
        self.game._run(turns.SET_UP, 0, 0)

    def offers(self):
        self.game._run(turns.LIST_MOVES, 0, 0)
        return {name_move(self.view, move): move for move in offers_in(self.view)}

    def play(self, start=""):
        move = next(move for name, move in self.offers().items() if name.startswith(start))
        self.game._run(turns.MAKE_MOVE, move, 0)

    def play_turn(self, take="draw"):
        seat = self.game.seat
        self.play(take)
        self.play("play")
        return seat

    def play_out(self):
        while not self.game.is_over:
            self.play()


def test_there_are_ten_ideas_and_each_is_short():
    text = Path(IDEAS).read_text()
    classes = text.split("\n\n\nclass ")[1:]
    assert len(classes) == len(games_in(read_modules(Path(IDEAS)))) - 1 == 10
    assert max(len(inspect.cleandoc(each).splitlines()) for each in classes) <= 25


def test_chips_are_paid_to_the_opponent():
    idea = InPython("PayTheOpponent")
    idea.play("buy slot 4")
    assert (list(idea.game.chips), list(idea.game.scores)) == ([0, 4], [0, -4])


def test_the_last_player_gets_a_chip():
    idea = InPython("CatchUpChip")
    idea.game.scores[1] += 50
    for _ in range(2):
        idea.play_turn("buy slot 2")
    assert list(idea.game.chips) == [2, 3]


def test_a_tile_can_be_discarded():
    idea = InPython("DiscardATile")
    idea.play("buy slot 2")
    idea.play("discard")
    assert (len(idea.game.discards), idea.game.chips[0], idea.game.seat) == (1, 0, 1)


def test_the_market_can_be_refreshed():
    idea = InPython("RefreshTheMarket")
    before = set(idea.game.market)
    idea.play("refresh")
    assert len(idea.game.market) == 5 and before.isdisjoint(idea.game.market)
    assert (idea.game.chips[0], idea.game.seat) == (1, 0)


def test_the_order_snakes():
    idea = InPython("SnakeOrder")
    assert [idea.play_turn() for _ in range(6)] == [0, 1, 1, 0, 0, 1]


def test_the_highest_bidder_pays_and_starts():
    idea = InPython("BidToGoFirst")
    idea.play("bid 1")
    assert [value for field, _, value in contents(idea.view, [1]) if field.name == "bids"] == [None, 0]
    idea.play("bid 2")
    assert (idea.game.seat, list(idea.game.chips)) == (1, [2, 0])


def test_open_hands_are_seen():
    hands = [tiles for field, _, tiles in contents(InPython("OpenHands").view, [0]) if field.name == "hands"]
    assert None not in hands[1]


def test_five_players_finish():
    idea = InPython("FivePlayers")
    idea.play_out()
    assert idea.game.turn == 5 * 5  # 30 tiles, less one that each may keep


def test_solo_is_won_only_at_par():
    for handicap, winners in ((0, 0), (-99, 1)):
        idea = InPython("Solo")
        idea.game.scores[0] += handicap
        idea.play_out()
        assert idea.view.winners == winners


def test_best_of_three_ends_at_two_wins():
    idea = InPython("BestOfThree")
    idea.play_out()
    won = list(idea.game.games_won)
    assert max(won) == 2 and idea.game.round == sum(won) and idea.view.winners == 1 << won.index(2)
