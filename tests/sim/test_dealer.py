"""The dealer of hidden tiles, against a count of every way in which the hands can have come about."""

import random
from collections import Counter
from itertools import islice

import pytest
from rigging import dealt
from scipy.stats import chisquare

from dominolab.strategies.search.deals import possible_deals

SAMPLES = 1500
POSITIONS = 3
SMALL_MARKET = {"max_pip": 3, "market_prices": [0], "hand_size": 2}
FORCED_DRAWS = {"max_pip": 4, "hand_size": 3, "drawing": "until_playable"}


def hands_of(position):
    return tuple(tuple(sorted(hand)) for hand in position.off_board().hands)


class Observer:
    """Follows a game, and counts the orders of the deck that give each set of hands. Copies of a tile count apart."""

    def __init__(self, position):
        self.position, self.first_hands, self.events = position, hands_of(position), []

    def push(self, move):
        position, flow = self.position, self.position.flow(move)
        rules = position.configured.rules.as_json()
        is_forced_draw = flow.drawn and rules.get("drawing") == "until_playable"
        if is_forced_draw or not any(flow):
            self.events.append((position.seat, "lacks", position.configured.game.notation.fitting(position.view)))
        if flow.played:
            self.events.append((position.seat, "plays", flow.played))
        if flow.taken or flow.drawn:
            self.events.append((position.seat, "buys" if flow.taken else "draws", flow.taken or flow.drawn))
        position.push(move)

    def chances(self):
        """Of each set of hands, for the seat to move."""
        viewer, seats = self.position.seat, range(len(self.first_hands))
        others = [seat for seat in seats if seat != viewer]
        self.unseen = Counter(map(tuple, self.position.describe_deal()["pile"]))
        self.unseen.update(tile for seat in others for tile in self.first_hands[seat])
        self.unseen.update(tile for seat, verb, tile in self.events if seat != viewer and verb == "draws")
        ways = Counter({tuple(self.first_hands[seat] if seat == viewer else () for seat in seats): 1})
        for seat in others:
            for _ in self.first_hands[seat]:
                ways = self.after_draw(ways, seat, others)
        ways = Counter({hands: count * self.chance_of_start(hands) for hands, count in ways.items()})
        bought = [Counter() for _ in seats]
        for seat, verb, what in self.events:
            if seat == viewer:
                continue
            if verb == "draws":
                ways = self.after_draw(ways, seat, others)
            elif verb == "buys":
                bought[seat][what] += 1
            elif verb == "lacks":
                ways = Counter({hands: count for hands, count in ways.items() if not what & set(hands[seat])})
            elif bought[seat][what]:
                bought[seat][what] -= 1
            else:
                ways = self.after_play(ways, seat, what)
        whole = {}
        for hidden, count in (+ways).items():
            hands = tuple(tuple(sorted([*hidden[seat], *bought[seat].elements()])) for seat in seats)
            hands = with_hand(hands, viewer, hands_of(self.position)[viewer])
            if not self.is_blocked(hands):
                whole[hands] = count
        return {hands: count / sum(whole.values()) for hands, count in whole.items()}

    def after_draw(self, ways, seat, others):
        after = Counter()
        for hands, count in (+ways).items():
            for tile, copies in (self.unseen - Counter(tile for other in others for tile in hands[other])).items():
                after[with_hand(hands, seat, [*hands[seat], tile])] += count * copies
        return after

    def after_play(self, ways, seat, tile):
        self.unseen[tile] -= 1
        after = Counter()
        for hands, count in ways.items():
            rest = (Counter(hands[seat]) - Counter([tile])).elements()
            after[with_hand(hands, seat, rest)] += count * hands[seat].count(tile)
        return +after

    def chance_of_start(self, hands):
        rules = self.position.configured.rules.as_json()
        if rules.get("starter") == "heaviest_tile":
            heaviest = [max(map(sum, hand)) for hand in hands]
            return (heaviest[0] == max(heaviest)) / heaviest.count(max(heaviest))
        if rules.get("opening") == "highest_double":
            doubles = [tile for hand in hands for tile in hand if tile[0] == tile[1]]
            drew_for_it = sum(map(len, hands)) > len(hands) * rules["hand_size"]
            return max(doubles, default=None) == self.events[0][2] and not (drew_for_it and len(doubles) > 1)
        return 1

    def is_blocked(self, hands):
        position = self.position
        if position.configured.game.name != "all-fives" or position.name(position.moves()[0]) != "pass":
            return False
        return not position.configured.game.notation.fitting(position.view) & {t for hand in hands for t in hand}


def with_hand(hands, seat, tiles):
    return (*hands[:seat], tuple(sorted(tiles)), *hands[seat + 1 :])


def observed(name, players, settings, is_wanted):
    """From each of many random games, the first position that is wanted, with the chances of the hands in it."""
    for index in range(2000):
        observer, chance = Observer(dealt(name, players, index=index, **settings)), random.Random(index)
        while not observer.position.is_over:
            if observer.events and is_wanted(observer):
                yield observer.position, observer.chances()
                break
            observer.push(chance.choice(observer.position.moves()))


def in_turn(*verbs):
    """Whether another seat has done these things in this order, with anything between them."""

    def is_wanted(observer):
        for other in set(range(len(observer.first_hands))) - {observer.position.seat}:
            done = (verb for seat, verb, _ in observer.events if seat == other)
            if all(verb in done for verb in verbs):
                return True
        return False

    return is_wanted


def must_pass(observer):
    return observer.position.name(observer.position.moves()[0]) == "pass"


def is_uneven(chances):
    return max(chances.values()) > 1.2 * min(chances.values())


def check_frequencies(found):
    found = list(islice(found, POSITIONS))
    assert len(found) == POSITIONS
    for position, chances in found:
        drawn = Counter(hands_of(position.sampled(seed)) for seed in range(SAMPLES))
        assert set(drawn) <= set(chances)
        assert chisquare([drawn[hands] for hands in chances], [SAMPLES * p for p in chances.values()]).pvalue > 1e-4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players", "settings", "verbs"),
    [
        ("all-fives", 2, FORCED_DRAWS | {"opening": "any_tile", "reserve": 2}, "lacks plays lacks plays plays"),
        ("all-fives", 3, FORCED_DRAWS | {"hand_size": 2, "spinner": False}, "lacks draws draws plays plays"),
        ("all-fives", 2, {"max_pip": 4, "hand_size": 2}, "draws plays"),
        ("trominii", 2, {"table": 3, "max_number": 2, "wilds": 0, "rack_size": 2}, "lacks plays plays"),
        ("euronimoes", 2, SMALL_MARKET, "draws plays"),
        ("euronimoes", 2, SMALL_MARKET | {"sets": 2}, "draws plays buys plays"),
        ("euronimoes", 3, SMALL_MARKET | {"sets": 1}, "draws plays"),
    ],
)
def test_hands_that_are_not_equally_likely_come_as_often_as_they_should(name, players, settings, verbs):
    found = observed(name, players, settings, in_turn(*verbs.split()))
    check_frequencies((position, chances) for position, chances in found if is_uneven(chances) and len(chances) < 60)


def test_the_first_take_allows_for_the_starter_rule():
    observers = [Observer(dealt("euronimoes", index=index, sets=2, **SMALL_MARKET)) for index in range(POSITIONS)]
    check_frequencies((each.position, each.chances()) for each in observers)


@pytest.mark.slow
@pytest.mark.parametrize("is_wanted", [must_pass, in_turn("lacks", "lacks")])
def test_three_hands_that_share_out_the_whole_pool(is_wanted):
    settings = {"max_pip": 4, "hand_size": 3, "without": "0-0,1-1,2-2", "drawing": "none", "opening": "any_tile"}
    check_frequencies(each for each in observed("all-fives", 4, settings, is_wanted) if 3 < len(each[1]) < 100)


def test_the_deals_that_are_listed_are_those_that_can_happen():
    settings = FORCED_DRAWS | {"opening": "any_tile", "reserve": 2, "spinner": False}

    def is_wanted(observer):
        return observer.position.off_board().pile <= 3 and not must_pass(observer)

    counts = set()
    for position, chances in islice(observed("all-fives", 2, settings, is_wanted), 25):
        deals = possible_deals(position)
        next_draws = 3 if position.off_board().pile == 3 else 1
        assert Counter(map(hands_of, deals)) == dict.fromkeys(chances, next_draws)
        assert len({str(deal.describe_deal()) for deal in deals}) == len(deals)
        counts.add(len(deals))
    assert len(counts) > 3


def test_the_lightest_hand_that_can_start_is_dealt_to_at_once():
    """The three other hands must hold every one of the 18 other tiles with up to 5 pips."""
    position = dealt("euronimoes", 4, hand_size=6)
    tiles = sorted(map(list, position.configured.rules.distinct_tiles() * 2), key=sum)
    hands = [tiles[start : start + 6] for start in (18, 12, 6, 0)]
    position.redeal({"hands": hands, "market": tiles[24:29], "pile": tiles[29:]})
    assert all(sum(tile) <= 5 for seed in range(20) for hand in hands_of(position.sampled(seed)) for tile in hand)


def test_a_start_that_broke_the_rule_is_dealt_to_without_it():
    position = dealt("euronimoes")
    tiles = sorted(map(list, position.configured.rules.distinct_tiles()), key=sum)
    position.redeal({"hands": [tiles[:3], tiles[3:6]], "market": tiles[6:11], "pile": tiles[11:]})
    assert len({tile for seed in range(200) for tile in hands_of(position.sampled(seed))[1]}) == 20
