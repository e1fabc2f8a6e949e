"""Dominolab replaces only what it wrote itself, and never what the running command reads."""

import os
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import DATA, EXAMPLES, json_of, refusal

import dominolab
from dominolab.analyses.storage.locking import locked, locked_file
from dominolab.analyses.training import network
from dominolab.reports.finding import Finding
from dominolab.sim.running.runner import Runner

pytestmark = pytest.mark.usefixtures("without_charts")

FORMAT_1 = DATA / "format-1"
TOURNAMENT = "tournament all-fives --players greedy,random --games 10"
TUNE = f"tune all-fives --players greedy,greedy --games 2 --goals {FORMAT_1 / 'goals.toml'}"
TRAIN = "train all-fives --games 1"
RATINGS = "tables/all-fives-tournament-ratings.csv"

WRITES = [
    (f"{TOURNAMENT} --out site", "site/index.html"),
    (f"{TOURNAMENT} --out site", f"site/{RATINGS}"),
    (f"{TOURNAMENT} --out page.html", "page-files/charts/all-fives-tournament-ratings.png"),
    (TOURNAMENT, "out/tournament-all-fives/index.html"),
    (f"report --from {FORMAT_1 / 'run'} --out site", "site/index.html"),
    (f"{TUNE} --out site", "site/best.toml"),
    (f"{TRAIN} --out mine.toml", "mine.toml"),
    ("replay all-fives --html game.html", "game.html"),
]


def saved(name, text="points = 1\n"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return Path(name)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.name != ".lock"}


def refused_at_once(command, *more):
    """The refusal, which must come before any game and change no file."""
    before = everything()
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(Runner, "play", lambda *arguments: pytest.fail("a game was played"))
        message = refusal(*command.split(), *more)
    assert everything() == before
    return message


@pytest.mark.parametrize(("command", "name"), WRITES)
def test_a_users_file_needs_force_and_so_does_an_edited_result(command, name):
    file = saved(name)
    assert f"{name} is in the way" in refused_at_once(command)
    json_of(*command.split(), "--force")
    assert file.read_bytes() != b"points = 1\n"
    json_of(*command.split())
    file.write_bytes(file.read_bytes().replace(b"1", b"2", 1))
    assert f"{name} is in the way" in refused_at_once(command)


def test_the_report_and_python_are_guarded_too():
    saved("site/replays/all-fives-best.html")
    assert "is in the way" in refused_at_once("report all-fives --out site")
    file = saved("mine.toml")
    with pytest.raises(dominolab.InputError, match="in the way"):
        dominolab.train("all-fives", games=1, out=file)
    dominolab.train("all-fives", games=1, out=file, force=True)
    assert "[training]" in file.read_text()


@pytest.mark.parametrize(
    "command",
    [
        f"{TRAIN} --rules house.toml --out house.toml",
        f"{TRAIN} --rules link.toml --out house.toml",
        f"{TRAIN} --players greedy,weights.toml:noise=0.1 --out ./weights.toml",
        f"{TRAIN} --players search:budget=9,weights=weights.toml,greedy --out weights.toml",
        "replay all-fives --rules house.toml --html house.toml",
        "replay all-fives --players mine.py:cautious,greedy --html helper.py",
        "replay trominii --rules box/small-box.toml --html box/small-box.csv",
        "replay trominii --set pieces=box/small-box.csv --html box/small-box.csv",
        f"{TUNE} --rules site/best.toml --out site",
    ],
)
def test_a_commands_own_input_is_refused_even_with_force(command):
    saved("house.toml", "hand_size = 6")
    saved("helper.py", "")
    Path("link.toml").symlink_to("house.toml")
    saved("site/best.toml", (FORMAT_1 / "best.toml").read_text())
    shutil.copy(FORMAT_1 / "weights.toml", ".")
    shutil.copy(EXAMPLES / "strategies/all_fives.py", "mine.py")
    shutil.copytree(EXAMPLES / "rules", "box")
    assert "This command reads" in refused_at_once(command, "--force")


def test_one_kind_of_result_does_not_replace_another():
    json_of(*TRAIN.split(), "--out", "mine.toml")
    assert "in the way" in refused_at_once("replay all-fives --html mine.toml")


def test_only_plain_files_are_replaced_and_a_link_stays_a_link():
    os.mkfifo("pipe.html")
    assert "not a plain file" in refusal("replay", "all-fives", "--html", "pipe.html", "--force")
    json_of("replay", "all-fives", "--html", "real.html")
    Path("link.html").symlink_to("real.html")
    json_of("replay", "all-fives", "--html", "link.html", "--seed", 77)
    assert Path("link.html").is_symlink() and "seed 77" in Path("real.html").read_text()


def test_other_files_in_the_folder_are_left_alone():
    for name in (".2024-notes.tmp", ".123.tmp", ".lock", "charts/mine.png", "tables/notes.csv", "games/list.txt"):
        saved(f"site/{name}")
    before = everything()
    for _ in range(2):
        json_of(*TOURNAMENT.split(), "--out", "site", "--force")
    assert before.items() <= everything().items()


def test_a_page_written_again_takes_away_the_earlier_files_unless_they_were_edited():
    json_of(*TOURNAMENT.split(), "--out", "page.html")
    edited = saved(f"page-files/{RATINGS}", "my notes")
    json_of("compare", "all-fives", "--games", 10, "--set", "hand_size=6", "--out", "page.html")
    left = [path for path in Path("page-files").glob("*/*") if "compare" not in path.name]
    assert left == [edited] and edited.read_text() == "my notes"


@pytest.mark.parametrize(("command", "name"), [each for each in WRITES if each[1].endswith((".html", ".toml"))])
def test_a_result_without_its_checksum_line_is_the_users(command, name):
    json_of(*command.split())
    saved(name, "".join(Path(name).read_text().splitlines(keepends=True)[:-1]))
    assert f"{name} is in the way" in refused_at_once(command)


def test_without_their_list_of_checksums_a_pages_files_are_the_users():
    json_of(*TOURNAMENT.split(), "--out", "page.html")
    Path("page-files/.dominolab-files.json").unlink()
    assert "is in the way" in refused_at_once(f"{TOURNAMENT} --out page.html")
    before = {path: path.read_bytes() for path in Path("page-files").glob("*/*")}
    json_of("compare", "all-fives", "--players", "greedy,greedy", "--games", 10, "--out", "page.html")
    assert before and before.items() <= everything().items()


def test_weights_are_replaced_only_by_as_long_a_fit_for_the_same_game():
    assert json_of("train", "all-fives", "--games", 2, "--out", "mine.toml")["saved"]
    for command, reason in {
        "train trominii": "for all-fives",
        "train all-fives --seats 3": "for 2 seats",
        "train all-fives --set hand_size=6": "for other rules (hand_size is 7 there and 6 here)",
        "train all-fives --games 1": "for longer (2 games there and 1 here)",
    }.items():
        assert f"mine.toml was trained {reason}." in refused_at_once(f"{command} --out mine.toml")


@pytest.fixture
def practice(monkeypatch):
    """`learn` without its games. Set `improves` to say how the next one ends."""
    outcome = SimpleNamespace(improves=True)

    def pretend(lab, question, start, checkpoint):
        trained_for = {"rules": question.setup().resolved.as_json(), "games": start.about.games + question.deals}
        new = replace(start, rows=start.rows + question.deals, about=start.about.model_copy(update=trained_for))
        return SimpleNamespace(weights=new if outcome.improves else start, improved=outcome.improves)

    monkeypatch.setattr(network, "learn", pretend)
    monkeypatch.setattr(
        "dominolab.api.training.describe_network",
        lambda question, *rest: Finding("learn", "", ["Done."], [], "", question),
    )
    return outcome


def learn(games, **settings):
    return dominolab.learn("all-fives", games=games, settings=settings, out="mine.npz")


def test_a_network_is_replaced_only_by_as_long_a_practice_under_the_same_rules(practice):
    learn(5, hand_size=6)
    for options, reason in {
        "--games 9": "for other rules (hand_size is 6 there and 7 here)",
        "--games 9 --set hand_size=6 --seats 3": "for 2 seats",
        "--games 4 --set hand_size=6": "for longer",
    }.items():
        assert f"mine.npz was trained {reason}" in refused_at_once(f"learn all-fives {options} --out mine.npz")
    before = everything()
    assert learn(6, hand_size=6).details["saved"] and everything() != before


def test_a_training_that_gains_nothing_replaces_nothing_and_does_not_block_the_next(practice):
    practice.improves = False
    assert learn(5, hand_size=6).details["saved"]  # a copy of the shipped network, which is for other rules
    practice.improves = True
    assert learn(5, hand_size=6).details["saved"]
    before = everything()
    practice.improves = False
    found = learn(9, hand_size=6)
    assert (found.details["saved"], found.sentences[-1]) == (False, "mine.npz is left as it was.")
    assert everything() == before


@pytest.mark.parametrize(("command", "name"), [("learn", "network-all-fives.npz"), ("train", "weights-all-fives.toml")])
def test_two_trainings_at_once_never_share_a_file(command, name):
    with locked_file(Path("out", name)):
        assert f"Another process is writing to {Path('out', name)}" in refused_at_once(f"{command} all-fives --force")
    assert not list(Path().iterdir())


def test_what_a_killed_process_was_writing_is_removed_by_a_later_command():
    temporary = ".dominolab-0123456789ab.tmp"
    json_of(*TOURNAMENT.split(), "--out", "site")
    in_a_run = [saved(folder / temporary) for folder in Path("site").glob("**/") if folder.name != "games"]
    json_of(*TOURNAMENT.split(), "--out", "site")
    assert len(in_a_run) > 3 and not any(path.exists() for path in in_a_run)

    abandoned, being_written = saved(temporary), saved(".dominolab-ba9876543210.tmp")
    os.utime(abandoned, (0, 0))
    json_of("replay", "all-fives", "--html", "game.html")
    assert being_written.exists() and not abandoned.exists()


def test_two_runs_at_once_never_share_a_page():
    with locked(Path("out/tournament-all-fives")), locked(Path("page-files")):
        assert json_of(*TOURNAMENT.split())["page"] == str(Path("out/tournament-all-fives-2/index.html"))
        assert "Another process" in refused_at_once(f"{TOURNAMENT} --out page.html")
    assert json_of(*TOURNAMENT.split())["page"] == str(Path("out/tournament-all-fives/index.html"))
