"""Dominolab replaces only what it wrote itself, and never what the running command reads."""

import os
import shutil
from pathlib import Path

import pytest
from support import EXAMPLES, json_of, refusal

import dominolab
from dominolab.analyses.storage.locking import locked
from dominolab.sim.running.runner import Runner

FORMAT_1 = Path(__file__).with_name("data") / "format-1"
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


def test_what_the_first_release_wrote_is_replaced_unless_it_was_edited():
    for name in ("weights.toml", "replay.html"):
        shutil.copy(FORMAT_1 / name, ".")
    json_of(*TRAIN.split(), "--out", "weights.toml")
    json_of("replay", "all-fives", "--html", "replay.html")
    for name in ("again", "edited", "other"):
        shutil.copytree(FORMAT_1 / "page", name)
        shutil.copy(FORMAT_1 / "best.toml", name)
    json_of(*TOURNAMENT.split(), "--out", "again")
    json_of(*TUNE.split(), "--out", "other")
    assert not list(Path("other").glob("*/*tournament*"))

    saved("weights.toml", "# My favourite\n" + (FORMAT_1 / "weights.toml").read_text())
    assert "in the way" in refused_at_once(f"{TRAIN} --out weights.toml")
    saved("edited/best.toml", (FORMAT_1 / "best.toml").read_text().replace("hand_size = ", "hand_size = 1"))
    assert "best.toml is in the way" in refused_at_once(f"{TUNE} --out edited")
    Path("edited", RATINGS).write_bytes(Path("edited", RATINGS).read_bytes().replace(b"greedy", b"Greedy"))
    assert "ratings.csv is in the way" in refused_at_once(f"{TOURNAMENT} --out edited")


def test_two_runs_at_once_never_share_a_page():
    with locked(Path("out/tournament-all-fives")), locked(Path("page-files")):
        assert json_of(*TOURNAMENT.split())["page"] == str(Path("out/tournament-all-fives-2/index.html"))
        assert "Another process" in refused_at_once(f"{TOURNAMENT} --out page.html")
    assert json_of(*TOURNAMENT.split())["page"] == str(Path("out/tournament-all-fives/index.html"))
