"""Why a move is better, the chart of chances, hints and the tutor: all that they say is measured and true."""

from collections import Counter
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest
from support import EXAMPLES, GAME_NAMES, from_record

import dominolab
from dominolab.analyses.coaching import live
from dominolab.analyses.coaching.coach import open_coach
from dominolab.analyses.coaching.comparing import Gap
from dominolab.analyses.coaching.decision import Decision, losses_of
from dominolab.analyses.coaching.differences import Difference, Topic, clear_differences
from dominolab.analyses.coaching.grading import Grade
from dominolab.analyses.coaching.move_playouts import MovePlayouts
from dominolab.analyses.coaching.review import review
from dominolab.api.coaching import advice_options
from dominolab.api.played import configured_game, read_played
from dominolab.reports.coaching import notes
from dominolab.strategies.search import playout_results as columns
from dominolab.strategies.search.playout_results import NEXT_TURN, PARTS, REPLY, THIS_TURN, TURN_POINTS, TURN_STUCK

WHO = ["Ann", "Bob"]


def played(game, players="greedy,greedy", **options):
    return from_record(dominolab.replay(game, players=players, **options)[0])


def options_for(game, effort=0.1, adviser=None, seed=0):
    return advice_options(game.configured, effort, adviser, {"jobs": 1, "seed": seed})


@pytest.fixture(scope="module")
def graded():
    game = played("all-fives", "greedy,tuned", seed=1)
    return review(game, options_for(game), lambda done, total: None)


def early_turns(position, moves):
    """The points of the three followed turns, and whether each was stuck, by plain replay."""
    mover, first_turn, found = position.seat, position.turn, {}
    moves = iter(moves)
    while len(found) < 3:
        seat, turn, score = position.seat, position.turn, position.scores()[position.seat]
        laid = 0
        could_lay = position.choices() > 0
        while position.turn == turn:
            move = next(moves)
            laid += bool(position.flow(move).played)
            assert position.advance(move)
        which = THIS_TURN if turn == first_turn else NEXT_TURN if seat == mover else REPLY
        found.setdefault(which, (position.scores()[seat] - score, which != THIS_TURN and not (could_lay or laid)))
    return [found[which] for which in (THIS_TURN, REPLY, NEXT_TURN)]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_playout_records_what_a_replay_of_it_shows(name):
    game = played(name, "greedy,greedy,greedy")
    direction = game.configured.game.direction
    with open_coach(game.configured, options_for(game, adviser="tuned")) as coach:
        position = coach.as_seen(game.at(1))
        move = position.moves()[0]
        playouts = coach.playouts(position, "test", in_detail=True)
        playouts.extend([move], 40)
    own, *others = np.roll(position.scores(), -position.seat)
    for number, row in enumerate(playouts[move]):
        moves = row[columns.FIRST_MOVES :][: columns.MOVES_KEPT].astype(int).tolist()
        recorded = list(zip(row[TURN_POINTS:][:3], row[TURN_STUCK:][:3], strict=True))
        assert recorded == early_turns(playouts.sample(number), moves)
        lead = own + row[PARTS::2].sum() - np.mean(others) - row[PARTS + 1 :: 2].sum()
        assert row[columns.LEAD] == row[columns.HAND_LEAD] == pytest.approx(direction * lead)
    assert name != "all-fives" or playouts[move][:, TURN_STUCK + REPLY].any()


def differences_in(position, seed, shifts):
    """What is found in random playouts of the moves 0 and 1, if 1 has `shifts` added to some columns."""
    generator = np.random.default_rng(seed)

    def play(position, seed, tasks, columns, stop):
        rows = generator.normal(0, 5, (len(tasks), columns))
        rows[:, TURN_STUCK : TURN_STUCK + 3] = generator.random((len(tasks), 3)) < 0.3
        rows[:, TURN_STUCK + 3 : PARTS] = 0
        for column, shift in shifts.items():
            rows[:, column] += shift * np.array([move for move, _ in tasks])
        return rows

    playouts = MovePlayouts(SimpleNamespace(play=play), position, 0, in_detail=True)
    playouts.extend([0, 1], 100)
    return clear_differences(playouts, 1, 0)


def test_the_largest_of_many_chance_differences_is_seldom_told(graded):
    position = graded.decisions[2].position
    assert sum(bool(differences_in(position, seed, {})) for seed in range(400)) <= 0.05 * 400


def test_a_real_difference_is_told_at_its_true_size(graded):
    position = graded.decisions[2].position
    shifts = {columns.HAND_LEAD: 8, TURN_POINTS + THIS_TURN: -5, TURN_POINTS + REPLY: -6, PARTS + 2: 7}
    found = [each for seed in range(50) for each in differences_in(position, seed, shifts)]
    counts = Counter((each.topic, each.is_a_gain, each.part and each.part.key) for each in found)
    told = [(Topic.THIS_TURN, False, None), (Topic.REPLY, True, None), (Topic.OWN_PART, True, "closing")]
    assert all(counts[kind] >= 48 for kind in told)
    assert np.mean([each.size for each in found if each.topic == Topic.REPLY]) == pytest.approx(6, abs=0.5)


def test_the_reasons_of_a_review_hold_in_other_playouts(graded):
    turn_columns = {
        Topic.THIS_TURN: TURN_POINTS + THIS_TURN,
        Topic.REPLY: TURN_POINTS + REPLY,
        Topic.NEXT_TURN: TURN_POINTS + NEXT_TURN,
        Topic.OPPONENT_STUCK: TURN_STUCK + REPLY,
        Topic.MOVER_STUCK: TURN_STUCK + NEXT_TURN,
    }
    configured = graded.game.configured
    topics = set()
    with open_coach(configured, options_for(graded.game, seed=5)) as coach:
        for decision in (each for each in graded.mistakes() if not each.grade.is_exact):
            playouts = coach.playouts(coach.as_seen(decision.moment), "again", in_detail=True)
            playouts.extend([decision.better, decision.made], 200)
            for told in decision.grade.differences:
                column = turn_columns.get(told.topic) or (
                    PARTS + 2 * configured.score_parts.index(told.part) + (told.topic == Topic.OPPONENTS_PART)
                )
                again = playouts.differences(decision.better, decision.made)[:, column].mean()
                assert 0.4 < again / (told.better - told.made) < 2.5
                topics.add(told.topic)
    assert {Topic.THIS_TURN, Topic.REPLY} < topics


def test_an_exact_line_can_be_played_and_ends_as_it_says(graded):
    exact = [each for each in graded.mistakes() if each.grade.is_exact]
    assert len(exact) >= 3
    for decision in exact:
        lines = decision.grade.lines
        for move, line in ((decision.made, lines.made), (decision.better, lines.better)):
            position = decision.position.copy()
            position.push(move)
            for seat, name in line.moves:
                assert position.seat == seat
                position.push(position.parse(name))
            scores = position.scores()
            assert position.is_over and scores[decision.seat] - scores[1 - decision.seat] == line.result.lead
        assert lines.better.result.lead - lines.made.result.lead == decision.loss.points.mean
        assert "After the move made, " in notes.note(decision, WHO)


def test_the_sides_chances_agree_and_fall_at_a_blunder(graded):
    chances = graded.chances()
    assert len(chances) == graded.game.turns + 1 and all(sum(each) == pytest.approx(1) for each in chances)
    assert chances[-1] == tuple(float(side in graded.game.at().position.winners()) for side in (0, 1))
    worst = graded.worst()[0]
    assert chances[worst.turn][worst.seat] - chances[worst.turn + 1][worst.seat] > worst.loss.wins.mean / 2


def test_one_known_hand_gives_both_sides_a_chance_at_every_turn():
    game = read_played(EXAMPLES / "transcripts/all-fives.txt")
    found = review(game, options_for(game, 0.01, "tuned"), lambda done, total: None)
    assert found.unjudged_seats() == [1]
    seats = [None, *(turn[0].seat for turn in found.turns()), None]
    for turn, chances in enumerate(found.chances()[:-1]):
        assert sum(chances) == pytest.approx(1) if 0 in seats[turn : turn + 2] else chances is None


def test_hints_sharpen_to_the_advice_and_can_be_stopped(graded):
    record = dominolab.replay("all-fives", players="greedy,tuned", seed=1)[0]
    advice = dominolab.advise("all-fives", record=record, turn=2, effort=0.1)
    moment, stop = graded.game.at(2), Event()
    with open_coach(graded.game.configured, options_for(graded.game)) as coach:
        first, *_, last = live.hints(coach, moment)
        stopped = live.hints(coach, moment, stop)
        assert [next(stopped).is_final, next(stopped).is_final] == [False, False]
        stop.set()
        assert not list(stopped)
        *_, solved = live.hints(coach, graded.game.at(28))
    assert last.is_final and last.moves[0].playouts > 5 * first.moves[0].playouts
    assert [each.win_share.mean for each in last.moves] == [each["win_share"]["mean"] for each in advice["moves"][:3]]
    assert solved.is_exact and solved.is_final and not first.is_exact


def test_the_tutor_stops_a_blunder_and_passes_the_better_move(graded):
    worst = graded.worst()[0]
    with open_coach(graded.game.configured, options_for(graded.game, 1)) as coach:
        judged = live.judge(coach, worst.moment, worst.made)
        assert judged.size and judged.better == worst.better
        assert live.judge(coach, worst.moment, worst.better).size is None
        with pytest.raises(dominolab.InputError, match="not a legal move"):
            live.judge(coach, worst.moment, -1)
    assert worst.position.name(worst.better) not in notes.verdict(judged)


@pytest.mark.parametrize(
    ("wins", "is_clear", "start"),
    [
        (0, True, "Mistake in points: “play 4-6 on arm 0” loses about 3 points. Better: draw."),
        (0.044, True, "Small mistake: “play 4-6 on arm 0” loses about 4 wins in 100 and 3 points."),
        (0.046, True, "Mistake: “play 4-6 on arm 0” loses about 5 wins in 100"),
        (0.15, True, "Blunder: "),
        (0.15, False, "“play 4-6 on arm 0” may lose about 15 wins in 100 and 3 points, but that is not clear. Perhaps"),
    ],
)
def test_a_mistake_has_the_size_of_its_printed_loss(graded, wins, is_clear, start):
    real = graded.decisions[2]
    grade = Grade(0.5, real.better, Gap(wins), Gap(3), is_clear)
    note = notes.note(Decision(real.moment, real.made, grade, losses_of([grade])[0]), WHO)
    assert note.startswith(start) and note.endswith("no one clear cause of its gain.") == is_clear


@pytest.mark.parametrize(
    ("name", "difference", "sentence"),
    [
        ("all-fives", Difference(Topic.THIS_TURN, 5, 15, True), "It scores 15 on this turn, instead of 5."),
        ("euronimoes", Difference(Topic.THIS_TURN, 2, -1, True), "It leaves the score 3 points lower on this turn."),
        (
            "euronimoes",
            Difference(Topic.THIS_TURN, 1, 2.5, False, False),
            "Its drawback is that it gives up 1.5 points on this turn, on average.",
        ),
        (
            "all-fives",
            Difference(Topic.REPLY, 12, 6.1, False, opponent=1, example=["play 4-4 on arm 0"]),
            "The move made lets Bob score 12 in reply on average, instead of 6.1. "
            "One such reply is “play 4-4 on arm 0”.",
        ),
        (
            "euronimoes",
            Difference(Topic.REPLY, -2, 0, True),
            "The move made allows the next opponent a reply that is 2 points better in every playout.",
        ),
        (
            "trominii",
            Difference(Topic.OPPONENT_STUCK, 0.1, 0.6, False, opponent=1),
            "It leaves Bob with no piece to play in 60% of the playouts, instead of 10%.",
        ),
        (
            "euronimoes",
            Difference(Topic.OWN_PART, -1, -2.4, False),
            "By the end of the game, it makes the player's score for “runs” 1.4 points lower on average.",
        ),
        (
            "trominii",
            Difference(Topic.OPPONENTS_PART, 90, 82, False),
            "By the end of the game, it makes Bob's score 8 points lower on average.",
        ),
    ],
)
def test_a_difference_in_words(name, difference, sentence):
    configured = configured_game(name, 2, None, None, None)
    assert notes.on_difference(replace(difference, part=configured.score_parts[0]), configured, 0, WHO) == sentence
