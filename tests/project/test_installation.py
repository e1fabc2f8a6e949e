"""The wheel, the compile cache, and machines unlike the developer's. Most tests run processes of their own."""

import ast
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import toy_game
from numba import typeof, types
from numba.core.registry import cpu_target
from support import ROOT, finish, json_of, start

import dominolab
from dominolab.sim.core import streams
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.games.all_fives import play as all_fives_play
from dominolab.sim.native import cache
from dominolab.sim.native.checked_cache import CheckedCache
from dominolab.sim.native.helper_cache import _is_cacheable

FOLDERS = {"app": "", "reports": "reports", "analyses": "analyses", "strategies": "strategies", "sim": "sim"}
FOLDERS |= {"examples/games": "example_games", "docs": "manual"}
RUN = ("simulate", "all-fives", "--players", "random,random", "--games", 300)
DEAL = "import dominolab; print(dominolab.Position.deal('all-fives').copy().hands)"  # it compiles quickly


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=source, check=True, capture_output=True
    )
    return next(source.glob("dist/*.whl"))


@pytest.fixture
def installed(wheel, tmp_path):
    folder = tmp_path / "mes jeux préférés"
    zipfile.ZipFile(wheel).extractall(folder)
    return folder


def test_the_wheel_holds_every_source_file_and_template(wheel):
    expected = {
        Path("dominolab", package, path.relative_to(ROOT / folder)).as_posix()
        for folder, package in FOLDERS.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("dominolab/")} == expected


def test_new_writes_a_game_from_a_wheel_and_names_the_reference(installed):
    output, _ = finish(start("new", "mexican-train", "mine.py", PYTHONPATH=installed))
    assert str(next(installed.rglob("game-reference.md"))) in output
    assert Path("mine.py").read_text() == (ROOT / "examples/games/mexican_train.py").read_text()


def test_other_rules_compile_nothing():
    json_of(*RUN)
    assert "Compiling" not in finish(start(*RUN, "--rules", "muggins", "--set", "max_pip=9"))[1]


@pytest.mark.slow
def test_the_cache_is_shared_by_processes_but_never_stale(installed):
    def deal():
        return start("-c", DEAL, command=[sys.executable], PYTHONPATH=installed, DOMINOLAB_CACHE=installed / "caché")

    expected = f"{dominolab.Position.deal('all-fives').hands}\n"
    assert [finish(process)[0] for process in (deal(), deal())] == [expected] * 2

    kernels = [path for path in (installed / "caché").rglob("*.nbc") if not path.parent.name.endswith("-helpers")]
    helpers = list((installed / "caché").glob("*-helpers/*.nbc"))
    assert len(kernels) > 1 and helpers
    assert max(len(str(path.relative_to(installed / "caché"))) for path in kernels + helpers) < 80

    # The kernels are made again from the functions that they call, none of which is compiled or written again.
    files_before = [path.stat().st_ino for path in helpers]
    for path in kernels:
        path.write_bytes(path.read_bytes()[:-99])
    output, errors = finish(deal())
    assert output == expected and errors.count("is damaged") == len(kernels)
    assert [path.stat().st_ino for path in helpers] == files_before

    unrelated = installed / "dominolab/sim/games/trominii/play.py"
    unrelated.write_text(unrelated.read_text() + "# edited\n")
    assert finish(deal()) == (expected, "")

    # The kernel's own file stays the same; only a function that it calls is edited.
    callee = installed / "dominolab/sim/core/streams.py"
    callee.write_text(callee.read_text().replace("branch(seed, 0)", "branch(seed, 1)"))
    output, errors = finish(deal())
    assert output != expected and "Compiling" in errors


@pytest.mark.parametrize("damage", ["emptied", "cut short", "partly zeroed", "swapped"])
def test_a_damaged_cache_file_is_never_loaded(damage, tmp_path, caplog):
    files, machine = CheckedCache(streams.signed, tmp_path), cpu_target.target_context.codegen()
    for signature in ("own", "other"):
        files._write(signature, machine, signature * 3000)
    assert files._read("own", machine) == "own" * 3000
    sound, other = (files._path(signature, machine).read_bytes() for signature in ("own", "other"))
    damaged = {"emptied": b"", "cut short": sound[:-99], "partly zeroed": sound[:999] + bytes(4096) + sound[5095:]}
    files._path("own", machine).write_bytes(damaged.get(damage, other))
    assert files._read("own", machine) is None and "is damaged" in caplog.text


def test_no_function_is_cached_with_code_that_the_fingerprints_miss():
    own_game, other_game = (types.Module(module) for module in (all_fives_play, toy_game))
    assert _is_cacheable(list_allowed.py_func, [own_game, types.int64])
    assert not _is_cacheable(list_allowed.py_func, [other_game, types.int64])
    assert not _is_cacheable(list_allowed.py_func, [own_game, typeof(toy_game.apply)])
    assert not _is_cacheable(toy_game.apply.py_func, [types.int64])


@pytest.mark.slow
def test_it_runs_with_nothing_writable_and_no_display(installed, monkeypatch):
    # Not even root can make a folder inside a file.
    nowhere = installed / "dominolab/py.typed"
    for name in ("DISPLAY", "DOMINOLAB_CACHE", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR"):
        monkeypatch.delenv(name, raising=False)
    Path("tmp").mkdir()
    Path(f"tmp/dominolab-{os.getuid()}").touch()
    before = set(installed.rglob("*"))
    environment = {
        "PYTHONPATH": installed,
        "HOME": nowhere,
        "TMPDIR": Path("tmp").resolve(),
        "PYTHONDONTWRITEBYTECODE": 1,
    }
    output, errors = finish(
        start("tournament", "all-fives", "--players", "random,greedy", "--games", 99, **environment)
    )
    assert "greedy is the strongest" in output and "No cache folder is writable" in errors
    assert Path("out/tournament-all-fives/charts/all-fives-tournament-ratings.png").exists()
    assert set(installed.rglob("*")) == before


def test_it_runs_under_the_spawn_start_method_beside_a_users_own_strategies_module():
    Path("strategies.py").write_text("raise SystemExit('shadowed')")
    Path("script.py").write_text(
        "import multiprocessing, dominolab\n"
        "def total(seed):\n"
        "    return int(dominolab.simulate('all-fives', games=200, seed=seed)['score_0'].sum())\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(pool.map(total, [1]) == [total(1)])\n"
    )
    assert finish(start("script.py", command=[sys.executable]))[0] == "True\n"


def test_only_kernels_that_have_long_lain_unused_are_removed(tmp_path):
    folder = tmp_path / "kernels-0.68.1"
    folder.mkdir()
    old, recent, users_own = folder / f"{1:024x}.nbc", folder / f"{2:024x}.nbc", folder / "mine.nbc"
    for path in (old, recent, users_own):
        path.touch()
    for path in (old, users_own):
        os.utime(path, (1000, 1000))
    cache.remove_unused_kernels(tmp_path)
    assert set(folder.iterdir()) == {recent, users_own}


def test_every_import_of_our_own_code_is_in_the_form_that_the_fingerprints_follow():
    for path in [*(ROOT / "sim").rglob("*.py"), *(ROOT / "strategies").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, path
            if isinstance(node, ast.Import):
                assert not any(each.name.startswith("dominolab.") for each in node.names), path
