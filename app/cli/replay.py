"""dominolab replay"""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Option

from dominolab.cli.options import AsJson, GameName, Given, with_options

if TYPE_CHECKING:
    from dominolab.analyses.question import Question
    from dominolab.analyses.storage.ownership import Guard
    from dominolab.reports.replay_text import ExplanationText
    from dominolab.sim.played.game import PlayedGame

MAX_TURNS_ON_A_PAGE = 300_000


@with_options(
    "players",
    "seed",
    "rules",
    "settings",
    "custom",
    "force",
    "retrain",
    players="Strategies, one for each seat. Default: greedy,greedy.",
)
def command(
    game: GameName,
    options: Given,
    index: Annotated[str, Option(metavar="K", help="The first game to show, from 0.")] = "0",
    count: Annotated[str, Option(metavar="N", help="How many games to show.")] = "1",
    html: Annotated[str | None, Option(metavar="FILE", help="Write a page that steps through the games.")] = None,
    transcript: Annotated[
        str | None, Option(metavar="FILE", help="Write the game as a transcript, or print that if FILE is -.")
    ] = None,
    seat: Annotated[str | None, Option(metavar="S", help="Put in the transcript only what seat S saw, from 0.")] = None,
    record: Annotated[
        str | None, Option(metavar="FILE", help="Show the game in a transcript or a JSON record instead.")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Show the moves that each player weighed, and why.")] = False,
    as_json: AsJson = False,
    # A game depends on neither, but taking them lets a `simulate` command line be reused as it is.
    games: Annotated[str | None, Option(hidden=True)] = None,
    jobs: Annotated[str | None, Option(hidden=True)] = None,
) -> None:
    """Show games of a run, or the game in a file, turn by turn."""
    from dominolab.analyses.runs import each_record, gathered
    from dominolab.api.games import MAX_TURNS_EXPLAINED, explained, games_to_replay
    from dominolab.api.options import guard_for
    from dominolab.api.played import read_played
    from dominolab.cli.printing import json_text
    from dominolab.reports.replay import Replay, replay_page, replay_text
    from dominolab.reports.replay_text import ExplanationText
    from dominolab.reports.seals import PAGE
    from dominolab.sim.errors import InputError
    from dominolab.sim.inputs.paths import user_path
    from dominolab.sim.played.from_record import from_record

    if seat is not None and transcript is None:
        raise InputError("--seat says whose transcript to write, so it needs --transcript.")
    if transcript is not None and (html is not None or as_json or count != "1"):
        raise InputError("--transcript writes one game, and goes with none of --html, --json and --count.")
    if explain and (record is not None or transcript is not None):
        raise InputError("--explain asks the strategies of a run, so it goes with neither --record nor --transcript.")
    if record is not None:
        _check_only_the_file_decides(options, count, as_json)
        played = read_played(record, index=index, custom=options.get("custom"), game=game)
        _show_one(played, guard_for(options, played.files), html, transcript, seat)
        return
    question, indices = games_to_replay(game, index, count, options)
    records: Iterable[dict[str, object]] = each_record(question, indices)
    games_by_name = {question.game.name: question.game}
    as_played = partial(from_record, games=games_by_name, custom=[rule.source for rule in question.rules.custom])
    if transcript is not None:
        _show_one(as_played(next(iter(records))), guard_for(options), None, transcript, seat)
        return

    def replays() -> Iterator[Replay]:
        for number, each in zip(indices, records, strict=True):
            yield Replay(as_played(each), workings=_workings(question, number) if explain else ExplanationText())

    if html is not None:
        path, guard = user_path(html), guard_for(options)
        guard.check(path, PAGE.is_ours)
        records = gathered(records, len(indices), MAX_TURNS_EXPLAINED if explain else MAX_TURNS_ON_A_PAGE, "a page")
        PAGE.write(guard, path, replay_page(list(replays())))
    if as_json:
        _print_as_they_come(
            map(json_text, explained(question, indices, records) if explain else records), "[", ", ", "]"
        )
    elif html is None:
        _print_as_they_come(map(replay_text, replays()), "", "\n\n", "")
    else:
        print(f"Wrote {path}")


def _workings(question: "Question", index: int) -> "ExplanationText":
    from dominolab.analyses.coaching.move_ratings import explain
    from dominolab.reports.coaching.explanation import workings

    return workings(explain(question, index), question.setup().names)


def _check_only_the_file_decides(options: Given, count: str, as_json: bool) -> None:
    from dominolab.sim.errors import InputError

    given = {f"--{name}": name in options for name in ("players", "seed", "rules")}
    given |= {"--set": "settings" in options, "--count": count != "1", "--json": as_json}
    if flags := [flag for flag, is_given in given.items() if is_given]:
        raise InputError(f"--record shows one game as its file has it, so it does not go with {flags[0]}.")


def _show_one(played: "PlayedGame", guard: "Guard", html: str | None, transcript: str | None, seat: str | None) -> None:
    from dominolab.api.played import transcript_of
    from dominolab.reports.replay import replay_page, replay_text
    from dominolab.reports.seals import PAGE, TRANSCRIPT
    from dominolab.sim.inputs.paths import user_path

    if transcript == "-":
        print(transcript_of(played, seat), end="")
    elif transcript is not None:
        TRANSCRIPT.write(guard, path := user_path(transcript), transcript_of(played, seat))
        print(f"Wrote {path}")
    elif html is not None:
        PAGE.write(guard, path := user_path(html), replay_page([played]))
        print(f"Wrote {path}")
    else:
        print(replay_text(played))


def _print_as_they_come(texts: Iterable[str], opening: str, between: str, closing: str) -> None:
    for number, text in enumerate(texts):
        print(between if number else opening, text, sep="", end="")
    print(closing)
