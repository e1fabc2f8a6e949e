"""`replay --explain`, `study habits` and the crib cards."""

import pytest
from support import GAME_NAMES, ROOT, example_strategy, invoke, question, refusal

import dominolab
from dominolab.analyses.studies.habits import crib
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.register import GAMES
from dominolab.strategies.cribs.card import CribCard
from dominolab.strategies.weighted.weights import shipped_weights


@pytest.mark.parametrize("game", GAME_NAMES)
def test_an_explanation_shows_the_ratings_that_chose_the_move(game):
    weights = shipped_weights(GAMES[game], 2)
    for players in (["tuned:noise=0.2", "greedy"], ["expert", example_strategy(game)]):
        (record,) = dominolab.replay(game, players=players, index=3, explain=True)
        decisions = record.pop("explanations")
        assert [record] == dominolab.replay(game, players=players, index=3)
        assert all(each["move"].items() <= record["turns"][each["turn"]].items() for each in decisions)
        weighed = [each for each in decisions if len(each["moves"]) > 1]
        assert {each["seat"] for each in weighed} == {0, 1}
        for each in weighed:
            made, *others = each["moves"]
            assert made["move"] == each["move"] and all(made["rating"] >= other["rating"] for other in others)
            if players[each["seat"]].startswith("tuned"):
                assert made["rating"] == pytest.approx(sum(weights[k] * v for k, v in made["features"].items()))


def test_explanations_stand_under_their_turns():
    text = invoke("replay", "all-fives", "--players", "search:budget=12,random", "--explain").stdout
    assert "search:budget=12 rated" in text and "random chose at random among" in text and "> play" in text


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_crib_card_has_two_thirds_of_tuneds_edge(game, lab):
    card = crib.try_crib(lab, StudyPlan(question(game, "tuned,tuned", games=40_000 if game == "all-fives" else 6000)))
    assert len(card.rules) <= 5 and card.share_of_edge.low > 2 / 3


def test_the_manual_has_the_rules_of_the_cards():
    text = " ".join((ROOT / "docs/advice.md").read_text(encoding="utf-8").split())
    assert [rule for game in GAMES.values() for rule in game.capability(CribCard).rules if rule not in text] == []


def test_the_study_brings_out_the_boneyard():
    found = dominolab.study("habits", "all-fives", players="expert,expert", games=300)
    assert any("draw almost the whole boneyard" in sentence for sentence in found.sentences)
    lessons = found.tables["lessons"].set_index("lesson")
    assert lessons["against_strong_high"]["choosing between playing and drawing"] < 0
    assert abs(lessons["wins"]["looking ahead once no tile is hidden"]) < 0.03, "greedy seldom gets that far"
    assert "choosing the opening tile" not in lessons.index, "the highest double must open"
    habits = found.tables["habits"].set_index(["habit", "player"])["overall"]
    assert habits["Draws by choice, while the boneyard lasts", "greedy"] == 0


def test_nothing_is_said_of_drawing_or_scoring_in_block():
    found = dominolab.study("habits", "all-fives", players="tuned,tuned,tuned", rules="block", games=100)
    text = " ".join([*found.sentences, *(frame.to_csv() for frame in found.tables.values())]).lower()
    assert "draw" not in text and "scor" not in text and found.details["crib"] == []
    assert "compares a player with greedy" in refusal("study", "habits", "trominii", "--players", "greedy,greedy")
