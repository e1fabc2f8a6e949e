"""A review of several games, and the kinds of mistake that recur in them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from support import EXAMPLES, from_record, invoke, refusal

import dominolab
from dominolab.analyses.coaching.comparing import Gap
from dominolab.analyses.coaching.decision import Decision, losses_of
from dominolab.analyses.coaching.grading import Grade
from dominolab.analyses.coaching.review import Review
from dominolab.analyses.coaching.season import MistakeKind, kinds_of, season_of
from dominolab.api.coaching import advice_options
from dominolab.reports.coaching import season as words

QUICKLY = {"effort": 0.05, "adviser": "tuned"}


@pytest.fixture(scope="module")
def records():
    return dominolab.replay("all-fives", players="greedy,tuned", count=3, seed=1)


def decision(moment, better=None, wins=0.1):
    grade = Grade(0.5) if better is None else Grade(0.5, better, Gap(wins), Gap(100 * wins), is_clear=True)
    return Decision(moment, moment.move, grade, losses_of([grade])[0])


def with_missed_draws(record, names, missed):
    """A review in which the first seat should have drawn in place of `missed` of its plays."""
    game = replace(from_record(record), names=names)
    decisions = []
    for moment in (each for each in game.moments() if each.move is not None):
        position = moment.position
        draws = [move for move in position.moves() if move != moment.move and position.name(move) == "draw"]
        is_missed = position.seat == 0 and draws and missed
        missed -= bool(is_missed)
        decisions.append(decision(moment, draws[0] if is_missed else None))
    assert not missed
    return Review(game, decisions, advice_options(game.configured, 1, "tuned", {}))


@pytest.mark.parametrize(("missed", "recurs"), [((2, 1, 0), True), ((3, 0, 0), False), ((1, 1, 0), False)])
def test_a_kind_recurs_only_if_it_is_made_often_and_in_several_games(records, missed, recurs):
    names = [("Ann", "Bob"), ("ann", "Cy"), ("Ann", "Bob")]
    season = season_of(list(map(with_missed_draws, records, names, missed)))
    assert [(each.player, each.games) for each in season.players] == [("Ann", 3), ("Bob", 2), ("Cy", 1)]
    ann = season.players[0]
    assert ann.mistakes == sum(missed) and ann.loss.wins.mean == pytest.approx(0.1 * sum(missed) / 3)
    assert [(each.games, each.wins) for each in ann.recurring] == [(2, pytest.approx(0.1))] * recurs
    about_ann, _, about_cy = words.sentences(season)
    ending = "Recurring: playing when a draw was better (3 times, in 2 games)." if recurs else "to call it recurring."
    assert about_ann.endswith(ending) and about_cy.startswith("In 1 game, Cy made no clear mistakes in ")


def test_the_kind_of_a_mistake_goes_by_what_the_two_moves_do():
    def kind(moment, made, better):
        made, better = (
            next(move for move in moment.position.moves() if fits(moment.position.flow(move), move))
            for fits in (made, better)
        )
        return list(kinds_of(decision(replace(moment, move=made), better)))

    game = from_record(dominolab.replay("euronimoes")[0])
    take, placement = game.at(2), game.at(2, after_take=True)
    first, second, *_ = take.position.off_board().rows["market"].tiles
    tile = placement.position.flow(placement.move).played

    def takes(wanted):
        return lambda flow, move: flow.taken == wanted

    def as_made(flow, move):
        return move == placement.move

    assert kind(take, takes(first), takes(second)) == [MistakeKind.WRONG_TILE_TAKEN]
    assert kind(take, takes(None), takes(first)) == [MistakeKind.DREW_INSTEAD_OF_TAKING]
    assert kind(take, takes(first), takes(None)) == [MistakeKind.TOOK_INSTEAD_OF_DRAWING]
    assert kind(placement, as_made, lambda flow, move: flow.played != tile) == [MistakeKind.WRONG_TILE_PLAYED]
    elsewhere = kind(placement, as_made, lambda flow, move: flow.played == tile and move != placement.move)
    assert elsewhere == [MistakeKind.WRONG_PLACE]


def test_a_season_adds_up_the_reviews_of_its_games(records):
    season = dominolab.review(records, index="all", **QUICKLY)
    assert season["reviews"][1]["turns"] == dominolab.review(records, index=1, **QUICKLY)["turns"]
    greedy = season["players"][0]
    lost = [each["seats"][0]["points_lost"] for each in season["reviews"]]
    assert greedy["points_lost"]["mean"] == pytest.approx(sum(lost) / 3) and greedy["recurring"]
    for mistake in (each for kind in greedy["recurring"] for each in kind["mistakes"]):
        turn = season["reviews"][mistake["game"]]["turns"][mistake["turn"]]
        assert turn["seat"] == 0 and turn["decisions"][0]["mistake"]


def test_the_command_takes_several_files(records):
    Path("two.json").write_text(json.dumps(records[:2]))
    printed = invoke(
        "review", "two.json", EXAMPLES / "transcripts/all-fives.txt", "--effort", 0.02, "--adviser", "tuned"
    )
    text = " ".join(printed.stdout.split())
    assert "review of 3 games" in text and "In 2 games, greedy made" in text and "cannot be judged" in text
    page = Path("out/review-season.html").read_text()
    assert page.count("<option>") == 3 and "In 2 games, greedy made" in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.json a.json", "would count twice"),
        ("a.json b.json --index 1", "Leave out --index"),
        ("a.json other.json", "A season is of one game"),
        ("a.json missing.txt", "missing.txt"),
        ("many.json --index all", "up to 100 games"),
        ("a.json --game trominii", "not of Trominii"),
    ],
)
def test_a_season_that_makes_no_sense_is_refused(records, arguments, message):
    files = {"a": records[0], "b": records[1], "other": dominolab.replay("euronimoes"), "many": records * 34}
    for name, content in files.items():
        Path(f"{name}.json").write_text(json.dumps(content))
    assert message in refusal("review", *arguments.split())
