"""What moved with the seats' wins."""

import pytest

import dominolab
from dominolab.cli.progress import ProgressDisplay

GREEDY = {"players": "greedy,greedy", "games": 2000}


def what_moved(found):
    return [sentence for sentence in found.sentences if sentence.startswith("What else moved")]


def test_an_odd_number_of_tiles_shows_as_an_extra_take():
    found = dominolab.compare("euronimoes", settings={"without": "6-6"}, **GREEDY)
    (sentence,) = what_moved(found)
    assert "it now has 11 takes to the second player's 10; before, it had 11 to 11" in sentence
    assert "turns" not in sentence and "proves no cause" in sentence
    assert found.details["moved_with_seats"]["changes"]["takes"] == (1, 1, 1)


def test_only_the_part_of_the_score_that_moved_is_named():
    found = dominolab.compare("all-fives", settings={"start_points": [0, 0, 12]}, players=["greedy"] * 3, games=2000)
    assert found.details["moved_with_seats"] == {"seat": 2, "changes": {"points from handicap": (12, 12, 12)}}
    assert "Against the average other player, it gains 12 points from handicap." in what_moved(found)[0]


def test_where_the_lowest_score_wins_more_points_are_a_loss():
    found = dominolab.compare("euronimoes", settings={"start_points": [3, 0]}, **GREEDY)
    assert "first player's wins fell? Against the second player, it loses 3 points" in what_moved(found)[0]
    assert found.tables["moved"]["change"].item() == pytest.approx(-3)


def test_nothing_is_named_while_the_seats_stay():
    found = dominolab.compare("all-fives", settings={"start_points": 5}, **GREEDY)
    assert found.details["moved_with_seats"] is None and not what_moved(found)


@pytest.mark.usefixtures("without_charts")
def test_no_count_of_games_starts_again_under_one_label():
    counts = {}
    terminal = ProgressDisplay("dominolab compare")
    terminal.progress = lambda label, done, total: counts.setdefault(label, []).append(done)
    dominolab.compare("all-fives", settings={"start_points": [20, 0]}, terminal=terminal, out="page.html", **GREEDY)
    assert any(label.startswith("Counting") for label in counts)
    assert all(done == sorted(set(done)) for done in counts.values())
