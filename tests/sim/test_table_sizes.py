"""Settings that hold for only one number of players."""

from pathlib import Path

import pytest

from dominolab import InputError
from dominolab.register import GAMES

EURONIMOES = GAMES["euronimoes"]
HOUSE = "market_prices = [-1, -1, 1, 1, 2]\nstart_points = 1\n[seats.3]\nstart_points = [2, 2, 0]\n[seats.4]\n"


def loaded(text, changes=None):
    Path("house.toml").write_text(text)
    return EURONIMOES.load_rules("house.toml", changes)


def handicaps(rules):
    return [EURONIMOES.resolve(rules, players).start_points for players in (2, 3, 4)]


@pytest.mark.parametrize("heading", ["[seats.3]", '[Seats."3"]', "[players.3]", "[seats-3]"])
def test_a_section_holds_at_its_own_size_only(heading):
    rules = loaded(HOUSE.replace("[seats.3]", heading))
    assert handicaps(rules) == [1, (2, 2, 0), 1]
    assert EURONIMOES.seat_counts(rules) == [2, 3, 4]


def test_at_one_size_the_rules_are_those_of_a_plain_file_so_they_share_games_and_practice():
    plain = EURONIMOES.load_rules(changes={"market_prices": "-1,-1,1,1,2", "start_points": "2,2,0"})
    assert EURONIMOES.resolve(loaded(HOUSE), 3) == EURONIMOES.resolve(plain, 3)


def test_a_later_setting_wins():
    assert handicaps(loaded(HOUSE, {"start_points": 0})) == [0, 0, 0]
    assert handicaps(loaded(HOUSE, {"seats.2.start_points": "1,0", "hand_size": 4})) == [(1, 0), (2, 2, 0), 1]


def test_the_sections_are_stored_and_read_back():
    rules = loaded(HOUSE)
    assert rules.identity()["seats.3.start_points"] == [2, 2, 0]
    assert EURONIMOES.rules.as_stored(rules.identity()) == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[seats.3]\nstart_points = [1, 0]", "start_points lists 2 seats, but there are 3 players"),
        ("[seats.5]\nhand_size = 2", "takes 2 to 4 players, not 5"),
        ("[seats.3]\nhand_size = 9", "For 3 players, hand_size must be from 1 to 6"),
        ("[seats.3]\nhand_sise = 2", "Did you mean 'hand_size'"),
        ("[seats.3]\nhand_size = 2\n[players.3]\nhand_size = 4", "seats.3.hand_size is given twice"),
        ("seats = 3", "The number of players is not a rule"),
        ("[seats.three]\nhand_size = 2", r"a heading such as \[seats.3\]"),
        ("[seats.3.seats.2]\nhand_size = 2", "The number of players is not a rule"),
    ],
)
def test_a_slip_is_refused_at_once(text, cause):
    with pytest.raises(InputError, match=cause):
        loaded(text)
