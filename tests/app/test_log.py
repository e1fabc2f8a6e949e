"""The log of experiments, and opening the folders that commands wrote."""

import html
import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from support import DATA, EXAMPLES, json_of, refusal

import dominolab

pytestmark = pytest.mark.usefixtures("made_up", "without_charts")
QUICK = ("--players", "greedy", "--seats", 2, "--games", 300)
FAIR = {"space": {"start_points": "auto"}, "goals": {"seat_gap": "<= 5%"}}


def compared(*options):
    return json_of("compare", "all-fives", *QUICK, *options)


def text_of(page):
    source = re.sub(r"(?s)<(style|script)>.*?</\1>|<!--.*?-->", "", Path(page).read_text(encoding="utf-8"))
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", source)).split())


def everything(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_every_experiment_is_kept_under_its_name_with_its_own_page():
    first = compared("--set", "hand_size=5", "--name", "Small hands")
    kept = everything()
    second = compared("--set", "hand_size=6", "--name", "Small hands")
    third = json_of("sweep", "euronimoes", "--vary", "start_chips=1/3", *QUICK, "--out", "chips")
    fourth = dominolab.tune("trominii", FAIR, games=50, players="greedy,greedy", name="Fair seats")
    dominolab.compare("all-fives", games=50, players="greedy,greedy")
    assert kept.items() <= everything().items()
    listed = json_of("log")["experiments"]
    assert [each["name"] for each in listed] == [
        "Small hands",
        "Small hands",
        "Other values for start chips",
        "Fair seats",
    ]
    assert [each["page"] for each in listed] == [first["page"], second["page"], third["page"], str(fourth.page)]
    assert listed[1]["sentences"] == second["sentences"] and listed[3]["command"].startswith("dominolab.tune(")
    assert "<title>All Fives: Small hands</title>" in Path(first["page"]).read_text(encoding="utf-8")
    assert [each["name"] for each in dominolab.log("chips")["experiments"]] == ["Other values for start chips"]


@pytest.mark.parametrize("out", ["kept", "kept.html"])
def test_a_page_that_is_written_again_leaves_the_earlier_experiment_whole(out):
    earlier = Path(compared("--set", "hand_size=5", "--out", out)["page"]).read_bytes()
    compared("--set", "hand_size=5", "--out", out)
    later = compared("--set", "hand_size=5", "--out", out, "--name", "Again")
    old, new = json_of("log")["experiments"]
    assert Path(old["page"]).read_bytes() == earlier and new["page"] == later["page"]


def test_the_page_to_send_has_rules_in_words_and_no_flags(made_up):
    made_up.edge = lambda rules, seats: [6] + [0] * (seats - 1)
    rule = f"{EXAMPLES}/custom/euronimoes.py:long_runs"
    name = '<script>alert("x")</script> & co'
    json_of("compare", "euronimoes", "--with", rule, "--set", "market_prices=-1,0,1", *QUICK, "--name", name)
    compared("--rules", "classic", "--set", "seats.2.start_points=0,9")
    json_of("sweep", "all-fives", "--vary", "start_points=0,0/0,6", "--players", "tuned,tuned", "--games", 900)
    dominolab.tune("all-fives", FAIR, seats="2,3", players="greedy", games=300, name="Fair")
    log = json_of("log")
    assert sum("--" in " ".join(each["sentences"]) for each in log["experiments"]) >= 3
    text, source = text_of(log["page"]), Path(log["page"]).read_text(encoding="utf-8")
    assert not re.search(r"--\w|\w=|_|\.py", text)
    assert "Points off for each long run, bombs included. Length 5 and points 2" in text
    assert "Market prices −1, 0, 1 (was −1, 0, 1, 2, 3)" in text and "Start points with three players" in text
    assert name in text and "<script>alert" not in source
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:href|src)="([^"]*)"', source))
    assert text.count("All Fives with two players (greedy)") == 1, "unrelated variants share one table"

    own = Path(log["page_with_commands"])
    links = [own.parent / unquote(link) for link in re.findall(r'href="([^"#:]+)"', own.read_text(encoding="utf-8"))]
    assert list(map(str, links)) == [each["page"] for each in log["experiments"]]
    assert log["experiments"][3]["command"] in text_of(own)


def test_the_log_replaces_only_its_own_page_and_names_a_file_that_it_cannot_read():
    assert "no experiments in out" in refusal("log")
    assert "1 to 120 characters" in refusal("compare", "all-fives", "--name", " ")
    (stored,) = Path(compared("--name", "../../up")["page"]).parent.glob("dominolab-*.json")
    assert stored.parent == Path("out/log/001-up")
    page = Path(json_of("log")["page"])
    json_of("log")
    page.write_text("my notes")
    assert "in the way" in refusal("log") and page.read_text() == "my notes"
    assert json_of("log", "--out", "send.html")["page"] == "send.html"
    whole = json.loads(stored.read_text(encoding="utf-8"))
    for content, cause in (
        (whole | {"format": 2}, "has format 2"),
        (whole | {"account": 1}, "is damaged"),
        ([], "damaged"),
    ):
        stored.write_text(json.dumps(content))
        assert cause in refusal("log", "--force")


def test_a_format_1_experiment_opens():
    shutil.copytree(DATA / "format-1" / "experiment", "week")
    log = dominolab.log("week")
    assert [each["name"] for each in log["experiments"]] == ["A start for the third seat"]
    assert "0, 0, 10, in turn order" in text_of(log["page"])
    assert set(dominolab.load("week")["seats"]) == {2, 3}


@pytest.mark.parametrize("name", ["release-0.1.0/compare", "release-0.1.0/study", "format-1/tournament"])
def test_a_released_folder_of_several_runs_opens_whole(name):
    folder, before = DATA / name, everything(DATA / name)
    games = dominolab.load(folder)
    runs = {run.name: dominolab.load(run) for run in (folder / "games").iterdir()}
    assert len(games) == sum(map(len, runs.values())) and games.attrs["command"] == folder.name
    for key, run in runs.items():
        assert games[games["run"] == key][run.columns].to_numpy().tolist() == run.to_numpy().tolist()
    (drawn,) = json_of("report", "--from", folder)["findings"]
    wins = {row["run"]: row["side_share_0"] for row in drawn["tables"]["runs"]}
    assert wins == pytest.approx({key: run["win_share_0"].mean() for key, run in runs.items()})
    assert everything(folder) == before


def test_the_runs_of_a_comparison_are_told_apart_by_their_rules_and_players():
    result = compared("--set", "hand_size=5", "--out", "kept")
    games = dominolab.load("kept").query("players == 'greedy,greedy'")
    assert games["rules"].value_counts().to_dict() == {"hand_size=5": 300, "hand_size=7": 300}
    assert dominolab.report(source="kept")[0].sentences[0] == result["sentences"][0]


def test_a_folder_with_only_a_page_opens_too(made_up):
    made_up.edge = lambda rules, seats: [20, 0]
    result = compared("--set", "start_points=5,0")
    folder = Path(result["page"]).parent
    figures = dominolab.load(folder).set_index("metric")
    assert figures["change"]["seat_gap"] == result["changes"]["seat_gap"]["mean"]
    assert json_of("report", "--from", folder)["findings"][0]["sentences"] == result["sentences"]

    page = Path(json_of("study", "handicap", "all-fives", "--players", "greedy,greedy", "--games", 50)["page"])
    assert json_of("report", "--from", page.parent)["page"] == str(page)
    assert set(dominolab.load(page.parent)["table"]) == {table.stem for table in page.parent.glob("tables/*")}
    Path("mine").mkdir()
    assert "not a stored run" in refusal("report", "--from", "mine")


def test_an_experiment_that_is_extended_keeps_its_name():
    options = {"settings": {"hand_size": 5}, "players": "greedy,greedy", "out": "kept"}
    dominolab.compare("all-fives", games=50, name="Small hands", **options)
    assert dominolab.compare("all-fives", games=99, **options).title == "Small hands"
