"""Advice and reviews: exact where they say so, blind to hidden tiles, and fair to good play."""

import json
import random
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest
from reference import all_fives, euronimoes, trominii
from support import EXAMPLES, GAME_NAMES, covers, invoke, json_of, refusal

import dominolab
from dominolab.analyses.coaching import grading
from dominolab.analyses.coaching.comparing import Gap
from dominolab.analyses.coaching.decision import losses_of
from dominolab.analyses.coaching.grading import Grade
from dominolab.analyses.coaching.ranking import RankedMove
from dominolab.analyses.stats.estimates import around
from dominolab.api.coaching import Asked, advice_on
from dominolab.reports.coaching.advice import sentences

TINY = {"max_pip": 3, "hand_size": 2, "market_prices": [0, 1]}
QUICKLY = {"effort": 0.02, "jobs": 1}


def record_of(game, players="greedy,greedy", **options):
    return dominolab.replay(game, players=players, **options)[0]


class Plain:
    """A game in one of the plain engines, whose moves go by the words of a record."""

    def __init__(self, record, turns):
        self.name, self.direction = record["game"], -1 if record["game"] == "euronimoes" else 1
        if self.name == "all-fives":
            self.game = all_fives.Game(record["rules"], len(record["hands"]))
            self.game.deal(record, 0)
        else:
            self.game = {"euronimoes": euronimoes, "trominii": trominii}[self.name].Game(record["rules"], record)
        for turn in record["turns"][:turns]:
            if turn.get("take") is not None:
                self.game.take(turn["take"])
            self.make(self.move_of(turn))

    def move_of(self, words):
        if self.name == "euronimoes":
            return euronimoes.placement(words["tile"], words["cells"])
        return {"all-fives": all_fives, "trominii": trominii}[self.name].move_of(words)

    def moves(self):
        return self.game.placements() if self.name == "euronimoes" else self.game.moves()

    def make(self, move):
        if self.name == "euronimoes":
            self.game.place(move)
        elif self.name == "trominii":
            self.game.apply(move, self.game.moves()[move])
        else:
            self.game.apply(move)

    def result_after(self, move, seat):
        """A seat's win share and lead, when both players try every line to its end."""
        after = deepcopy(self)
        after.make(move)
        if not after.game.over:
            return (max if after.game.seat == seat else min)(after.result_after(reply, seat) for reply in after.moves())
        scores, winners = after.game.scores(), after.game.winners()
        return (seat in winners) / len(winners), self.direction * (scores[seat] - scores[1 - seat])


def exact_results(record, turn, **options):
    advice, plain = dominolab.advise(record["game"], record=record, turn=turn, **options), Plain(record, turn)
    figures = [(each["win_share"], each["lead"]) for each in advice["moves"]]
    assert advice["exact"] and all(each["low"] == each["high"] for pair in figures for each in pair)
    results = [(share["mean"], lead["mean"]) for share, lead in figures]
    assert results == sorted(results, reverse=True)
    return plain, {plain.move_of(each["move"]): result for each, result in zip(advice["moves"], results, strict=True)}


def check_against_brute_force(record, turn, **options):
    """Says whether the choice mattered."""
    plain, results = exact_results(record, turn, **options)
    assert results == {move: plain.result_after(move, plain.game.seat) for move in plain.moves()}
    return len(set(results.values())) > 1


def test_exact_advice_in_all_fives_with_ten_tiles_left():
    def ten_left(record):
        games = ((turn, Plain(record, turn).game) for turn in range(20, len(record["turns"])))
        return next((turn for turn, game in games if not game.boneyard and sum(map(len, game.hands)) == 10), None)

    records = dominolab.replay("all-fives", players="eager_drawer,crib", count=6, settings={"spinner": False})
    assert sum(check_against_brute_force(each, turn) for each in records if (turn := ten_left(each))) >= 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "turns_left", "options"),
    [
        ("trominii", 3, {"settings": {"table": 3, "max_number": 2, "wilds": 2, "rack_size": 3}}),
        ("euronimoes", 2, {"settings": TINY | {"hand_points": 1, "max_pip": 4}}),
        (
            "euronimoes",
            2,
            {"settings": TINY | {"ending": "play_out"}, "custom": [f"{EXAMPLES}/custom/euronimoes.py:high_runs"]},
        ),
    ],
)
def test_exact_advice_in_the_board_games(game, turns_left, options):
    record = record_of(game, **options)
    assert check_against_brute_force(record, len(record["turns"]) - turns_left, custom=options.get("custom"))


def given_away_by_a_pass(record, most_tiles):
    """The turns after a pass that both tiles in reserve would have saved, so that the passer holds all the others."""
    for turn in range(1, len(record["turns"])):
        if record["turns"][turn - 1]["action"] == "pass":
            game = Plain(record, turn).game
            is_shown = all(game.layout.plays([tile]) for tile in game.boneyard)
            if is_shown and sum(map(len, game.hands)) <= most_tiles and len(game.moves()) > 1:
                yield turn


def test_exact_advice_and_review_when_a_pass_gives_the_other_hand_away():
    settings = {"reserve": 2, "spinner": False, "max_pip": 5, "hand_size": 6}
    records = dominolab.replay("all-fives", players="eager_drawer,crib", count=200, settings=settings)
    found = [(record, turn) for record in records for turn in given_away_by_a_pass(record, most_tiles=8)][:10]
    assert sum(check_against_brute_force(record, turn) for record, turn in found) >= 5
    record, turn = found[0]
    assert dominolab.review(record, **QUICKLY)["turns"][turn]["decisions"][0]["exact"]


def test_exact_advice_in_the_last_two_rounds_of_euronimoes():
    """Nothing is left to take, so brute force can try each seat's two placements apart from the other's."""
    record = record_of("euronimoes", seed=2)
    plain, results = exact_results(record, len(record["turns"]) - 4)

    def lowest_score(seat, first):
        game = deepcopy(plain.game)
        game.seat = seat
        game.place(first)
        return game.scores()[seat] + game.layouts[seat].best(game.hands[seat])[0]

    theirs = min(lowest_score(1, first) for first in plain.game.layouts[1].placements(plain.game.hands[1]))
    leads = {move: theirs - lowest_score(0, move) for move in plain.moves()}
    assert results == {move: (lead > 0, lead) for move, lead in leads.items()} and len(set(leads.values())) > 3


def with_hidden_tiles_shuffled(record, turn):
    """Cut at a turn of seat 0, before the other has played anything but its first tile."""
    played = record["turns"][1].get("tile") or record["turns"][1].get("piece") or []
    seen_in_pile = {"euronimoes": 2, "trominii": 2, "all-fives": 0}[record["game"]]
    changed = deepcopy(record) | {"turns": record["turns"][:turn]}
    places = [(changed["pile"], place) for place in range(seen_in_pile, len(changed["pile"]))]
    places += [(changed["hands"][1], n) for n, tile in enumerate(changed["hands"][1]) if sorted(tile) != sorted(played)]
    tiles = [row[place] for row, place in places]
    random.Random(1).shuffle(tiles)
    for (row, place), tile in zip(places, tiles, strict=True):
        row[place] = tile
    changed["hands"][0].reverse()
    assert changed["hands"][1] != record["hands"][1]
    return changed


@pytest.mark.parametrize("game", GAME_NAMES)
def test_shuffling_the_hidden_tiles_changes_no_advice(game):
    settings = {"euronimoes": {"starter": "lot"}, "all-fives": {"opening": "any_tile", "drawing": "free"}}.get(game)
    record = record_of(game, settings=settings, seed=4)
    advice = dominolab.advise(game, record=record, turn=2, **QUICKLY)
    shuffled = with_hidden_tiles_shuffled(record, 2)
    assert dominolab.advise(game, record=shuffled, **QUICKLY | {"jobs": 2})["moves"] == advice["moves"]
    assert dominolab.advise(game, record=shuffled, seed=1, **QUICKLY)["moves"] != advice["moves"]
    ranks = [(each["win_share"]["mean"], each["lead"]["mean"]) for each in advice["moves"]]
    assert advice["seat"] == 0 and not advice["exact"] and len(ranks) > 1 and ranks == sorted(ranks, reverse=True)


def test_advice_foretells_the_results_of_real_games():
    """Over many deals, the figures of the forced opening must average to those of the first seat."""
    records = dominolab.replay("all-fives", players="tuned,tuned", count=100)
    advised = [dominolab.advise("all-fives", record=each, turn=0, adviser="tuned", **QUICKLY) for each in records]
    shares = [advice["moves"][0]["win_share"]["mean"] for advice in advised]
    real = dominolab.simulate("all-fives", players="tuned,tuned", games=20_000)["win_share_0"].mean()
    assert sum(shares) / len(shares) == pytest.approx(real, abs=0.04) and max(shares) - min(shares) > 0.25


def test_a_light_hand_that_starts_meets_a_lighter_one():
    def lead(hand, starter):
        options = {"hand": hand, "market": "66 23 45 15 06", "settings": {"starter": starter}}
        return dominolab.advise("euronimoes", **options, effort=0.5)["moves"][0]["lead"]

    assert lead("03 12 01", "heaviest_tile")["high"] < lead("03 12 01", "lot")["low"]
    with pytest.raises(dominolab.InputError, match="--set starter=lot"):
        lead("11 02 01", "heaviest_tile")


def test_the_margin_of_the_best_move_is_an_estimate_for_its_nearest_rival():
    asked = Asked(None, None, None, False, "64 55 03 12 26 33 01", None, None)
    _, advice = advice_on("all-fives", asked, 0.01, None, {"rules": "classic"})
    moves = [
        RankedMove(each.move, around(0.5, 0.1), around(0, 1), around(wins, 0.05), around(points, 1), 99, not points)
        for each, (wins, points) in zip(advice.moves, [(0, 0), (0.01, 2.6), (0.1, 2.4)], strict=False)
    ]
    verdict = sentences(replace(advice, moves=moves))[0]
    assert verdict.endswith("too close to call, but the nearest in points is about 2.4 points behind.")


def test_a_transcript_is_spoken_of_by_its_names_and_lines():
    night = "game: all-fives\nrules: classic\nplayers: Me, Dad\nI have 66 63 55 50 41 23 02\n"
    Path("night.txt").write_text(night + "55\n54\n41\n11\n50\n31\n02\n26\n66\n64\n32\n44\ndraw 01")
    message = " ".join(refusal("advise", "all-fives", "--record", "night.txt", "--turn", 11).split())
    assert "turn of Dad" in message and "--turn 10 for Me (line 15) or --turn 12 for Me (line 17)" in message
    review = dominolab.review("night.txt", out="night.html", effort=0.1)
    assert "in 5 decisions, besides 2 forced moves." in review["sentences"][0]
    assert "by Me on turn 11 (line 15)." in review["sentences"][2]
    assert "Better: play 3-6 on arm 0. It scores 10 on this turn, instead of 0." in review["sentences"][2]
    assert "Better: play 3-6 on arm 0." in Path("night.html").read_text()
    printed = invoke("review", "night.txt", "--effort", 0.1).stdout.splitlines()
    assert any(line.startswith("Me, turn 11 (line 15)") and line.count(" to ") == 2 for line in printed)


def test_mirror_images_are_too_close_to_call():
    record = record_of("euronimoes", settings={"hand_size": 1, "max_pip": 4})
    advice = dominolab.advise("euronimoes", record=record, turn=0, after_take=True, **QUICKLY)
    assert advice["too_close"] and advice["sentences"][0].startswith("Too close to call: play")
    assert covers(advice["moves"][1]["points_behind"], 0)


@pytest.mark.slow
def test_points_lost_rank_the_players():
    lost, by_playouts = Counter(), Counter()
    for players in (("random", "expert"), ("greedy", "tuned")):
        for record in dominolab.replay("euronimoes", players=players, count=2):
            for turn in dominolab.review(record, effort=0.03, jobs=1)["turns"]:
                lost[players[turn["seat"]]] += turn["points_lost"]
                by_playouts[players[turn["seat"]]] += turn["points_lost"] * (not turn["decisions"][-1]["exact"])
    # So few games cannot tell greedy from tuned.
    assert all(lost["random"] > lost[middling] > lost["expert"] for middling in ("greedy", "tuned"))
    assert by_playouts["expert"] < by_playouts["greedy"] / 4, "noise is being counted as mistakes"


def classic_match(index):
    return record_of("all-fives", "greedy,tuned", rules="classic", seed=3, index=index)


def test_a_move_that_wins_the_match_is_no_mistake():
    """Another move would have scored 15 points more in the hand."""
    record = classic_match(14)
    last = dominolab.review(record, **QUICKLY)["turns"][-1]["decisions"][0]
    assert (last["mistake"], last["better"], last["win_share"]) == (False, None, 1)
    assert last["wins_estimate"]["high"] == last["estimate"]["high"] == 0
    advice = dominolab.advise("all-fives", record=record, turn=len(record["turns"]) - 1, **QUICKLY)
    assert advice["moves"][0]["move"] == last["move"] and "wins the match at once" in advice["sentences"][0]


def test_a_review_goes_by_wins_where_another_move_has_more_points():
    record, turn = classic_match(88), 164
    best, richer, *_ = dominolab.advise("all-fives", record=record, turn=turn, effort=0.2)["moves"]
    assert richer["wins_behind"]["low"] > 0.05 and richer["points_behind"]["high"] < 0
    made = dominolab.review(record, **QUICKLY)["turns"][turn]["decisions"][0]
    assert (made["move"], made["mistake"], made["better"], made["wins_lost"]) == (best["move"], False, None, 0)


@pytest.mark.slow
def test_review_totals_track_how_far_a_player_really_falls_short(monkeypatch):
    """A hand of All Fives has a long open ending, whose playouts all go one way and err in both directions."""
    monkeypatch.setattr(grading, "NODES", 30_000)  # leaves more of that ending to the playouts, and saves time

    def lead(player):
        games = dominolab.simulate("all-fives", players=[player, "expert"], games=500)
        return (games["score_0"] - games["score_1"]).mean()

    def charged(player):
        records = dominolab.replay("all-fives", players=[player, "expert"], count=12)
        seats = [dominolab.review(record, **QUICKLY)["seats"] for record in records]
        return mean(own["points_lost"] - experts["points_lost"] for own, experts in seats)

    level = lead("expert")
    for player in ("random", "tuned"):
        assert charged(player) == pytest.approx(level - lead(player), abs=20)


def test_gains_are_set_against_uncertain_losses_and_firm_ones_are_kept():
    def grade(points, **kind):
        return Grade(0.5, 1, Gap(points / 100), Gap(points), **kind)

    exact, clear = grade(3, is_clear=True, is_exact=True), grade(9, is_clear=True)
    losses = losses_of([exact, clear, grade(2), grade(-4), grade(6, is_clear=True, has_one_deal=True)])
    assert [loss.points.mean for loss in losses] == pytest.approx([3, 9, 1, 0, 3])
    assert [loss.wins.mean for loss in losses] == pytest.approx([0.03, 0.09, 0.01, 0, 0.03])


def test_a_review_of_a_match_between_teams():
    record = record_of("all-fives", ["random"] * 4, rules="classic", settings={"teams": True, "target": 60})
    Path("match.json").write_text(json.dumps([record]))
    review = json_of("review", "match.json", "--effort", 0.02)
    assert [turn["seat"] for turn in review["turns"]] == [turn["seat"] for turn in record["turns"]]
    for seat, sums in enumerate(review["seats"]):
        own = [turn["points_lost"] for turn in review["turns"] if turn["seat"] == seat]
        assert min(own) >= 0 and sum(own) == pytest.approx(sums["points_lost"])
    assert "Better: play" in Path(review["page"]).read_text()


def test_advice_and_reviews_obey_a_custom_rule():
    threes = [f"{EXAMPLES}/custom/all_fives.py:threes"]
    record = record_of("all-fives", "crib,crib", custom=threes, seed=1)
    assert check_against_brute_force(record, len(record["turns"]) - 7, custom=threes)
    assert dominolab.review(record, custom=threes, **QUICKLY)["rules"]["custom"][0].startswith("threes:")
    with pytest.raises(dominolab.InputError, match="needs the custom rule 'threes'"):
        dominolab.review(record)


def test_a_seat_whose_tiles_are_unknown_is_not_judged():
    review = dominolab.review(EXAMPLES / "transcripts/all-fives.txt", **QUICKLY)
    assert all((turn["points_lost"] is None) == (turn["seat"] == 1) for turn in review["turns"])
    assert review["seats"][1]["points_lost"] is None and review["page"] is None


def test_a_review_never_writes_over_its_file():
    Path("game.html").write_text(json.dumps(record_of("all-fives")))
    assert "reads game.html" in refusal("review", "game.html", "--out", "game.html", "--force")


def test_an_opening_hand_is_enough():
    result = invoke(
        "advise", "all-fives", "--rules", "classic", "--hand", "6-4,5-5,0-3,1-2,2-6,3-3,0-1", "--effort", 0.05
    )
    assert result.exit_code == 0 and "of matches" in result.stdout and result.stdout.count("\nplay ") >= 7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Give either --record"),
        ("--hand 6-6 6-3", "Join a list with commas"),
        ("--record game.json", "The game is over"),
        ("--record game.json --turn 999", "the turn must be from 0 to"),
        ("--record game.json --turn 1 --set multiple=3", "Leave out --set"),
        ("--record game.json --turn 1 --effort 0", "effort must be a number from"),
        ("--record game.json --turn 1 --adviser greedy", "cannot be the adviser"),
    ],
)
def test_a_question_without_an_answer_is_refused(arguments, message):
    Path("game.json").write_text(json.dumps(record_of("all-fives")))
    assert message in refusal("advise", "all-fives", *arguments.split())
