"""From a name such as "search:budget=200" or "mine.py:cautious" to a player."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from dominolab.sim.core.game import Capability, Game
from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.sim.inputs.values import large_count, real_number
from dominolab.strategies.cribs.card import Crib, CribCard, crib_program
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.custom.player import Custom
from dominolab.strategies.custom.program import Program
from dominolab.strategies.custom.source import Source
from dominolab.strategies.learned.files import read_network
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.one_file.players import OneFilePlayers
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.parts.player_support import PlayerSupport
from dominolab.strategies.player import Player, Reference
from dominolab.strategies.search.player import Searching
from dominolab.strategies.weighted.player import Weighted
from dominolab.strategies.weighted.weights import read_weights

MAX_BUDGET = 100_000
_PARAMETERS = {"search": ("noise", "budget", "weights"), "expert": ("noise", "budget"), ".npz": ("noise", "budget")}
_REFERENCES = {"random": "Any legal move, with equal chances.", "greedy": "The move that scores best now."}
_EXPERT = "A network that taught itself by playing, and that looks ahead once no tile is hidden."
# What each kind of player needs of a game. The two references need nothing.
_NEEDS: dict[str, tuple[type[Capability], ...]] = {
    **dict.fromkeys(("tuned", "search", ".toml", ".py"), (PlayerSupport,)),
    **dict.fromkeys(("expert", ".npz"), (ExpertSupport,)),
    "crib": (CribCard, PlayerSupport),
}

GivenPlayer = str | Player | Callable[..., object]  # a callable is a `Strategy`, or plain Python
Players = str | Sequence[GivenPlayer]


def built_in(game: Game) -> dict[str, str]:
    """The strategies that come with a game, from the weakest to the strongest, each with a summary."""
    if not game.lacks(OneFilePlayers):
        return _REFERENCES | game.capability(OneFilePlayers).summaries | {"expert": _EXPERT}
    if game.lacks(PlayerSupport):
        return dict(_REFERENCES)
    player_support = game.capability(PlayerSupport)
    budget = player_support.search.budget
    summaries = {
        **_REFERENCES,
        **{name: style.summary for name, style in player_support.styles.items()},
        "crib": "Follows the few rules on the crib card that `dominolab study habits` prints.",
        "tuned": "A weighted sum of features that look past this move, fitted by `dominolab train`.",
        "search": f"Tries tuned's favourite moves in sampled games ({budget} playouts a decision).",
        "expert": _EXPERT,
    }
    return {name: summary for name, summary in summaries.items() if not game.lacks(*_NEEDS.get(name, ()))}


def _check_needs(game: Game, kind: str, name: str) -> None:
    if kind not in built_in(game) and (lack := game.lacks(*_NEEDS.get(kind, ()))):
        raise InputError(f"{lack}, so {quoted(name)} cannot play it. Choose from: {', '.join(built_in(game))}.")


def quick_strategies(game: Game) -> list[str]:
    return [name for name in built_in(game) if name not in ("crib", "search")]


def _without_commas(parameter: re.Match[str]) -> str:
    if parameter[0].lower().startswith("noise"):
        return parameter[0].replace(",", ".")
    if not re.fullmatch(r"\D+\d{1,3}(,\d{3})+", parameter[0]):
        raise InputError(f"In {quoted(parameter[0])}, a comma can only mark thousands.")
    return parameter[0].replace(",", "")


def split_names(players: Players) -> list[GivenPlayer]:
    if not isinstance(players, str):
        return list(players)
    # In "search:budget=1,000,greedy" the first comma marks the thousands, and in "tuned:noise=0,1" the decimals.
    players = re.sub(r"(?i)(?:budget|noise)\s*=\s*\d+(?:,\d+(?=\s*%?\s*(?:[,:]|$)))+", _without_commas, players)
    # In "search:budget=50,noise=0.1,greedy" the first comma joins two parameters.
    return [name.strip() for name in re.sub(r",\s*(?=\w+=[^,]*(?<!\.py)(?:,|$))", ":", players).split(",")]


def find_players(game: Game, players: Players) -> tuple[Player, ...]:
    return tuple(find_player(game, name) for name in split_names(players))


def find_player(game: Game, name: GivenPlayer) -> Player:
    if isinstance(name, Player):
        return name
    if isinstance(name, Strategy):
        _check_needs(game, ".py", name.function.__name__)
        return Custom(name=name.function.__name__, game=game, program=Program.of(Strategy, name))
    if not isinstance(name, str):
        raise InputError(f"A player is a name or a function, not {quoted(name)}.")
    file_match = re.fullmatch(r"((?:(?!:\w+=).)+?\.(py|toml|npz))(?::(.*))?", name, re.IGNORECASE | re.DOTALL)
    base, _, rest = (file_match[1], "", file_match[3] or "") if file_match else name.partition(":")
    kind = f".{file_match[2].lower()}" if file_match else plain_name(base)
    _check_needs(game, kind, name)
    function = ""
    if kind == ".py":
        function, _, rest = rest.partition(":")
        if not function.strip():
            raise InputError(f"Name the function as well as the file, as in {base}:FUNCTION.")
    elif not file_match and kind not in built_in(game):
        for suffix, example in ((".toml", ""), (".npz", ""), (".py", ":FUNCTION")):
            if os.path.isfile(base + suffix):  # noqa: PTH113 (Path.is_file can raise)
                raise InputError(f"Name a file in full, as in {base}{suffix}{example}.")
        if base.strip().isdigit():
            raise InputError("Give a name for each player, not their number, as in --players tuned,tuned,tuned.")
        error = unknown(f"{game.title} strategy", base, built_in(game))
        raise InputError(f"{error} One of your own is named with its file, as FILE.py:FUNCTION.")

    given = _parameters(name, rest, _PARAMETERS.get(kind, ("noise",)))
    noise = _noise(name, given.get("noise", "0"))
    if kind in ("expert", ".npz"):
        expert = Learned(
            name=name,
            game=game,
            noise=noise,
            weights=read_network(game, user_path(base)) if file_match else None,
        )
        return searching_expert(expert, _budget(name, given["budget"])) if "budget" in given else expert
    if kind != "random" and not game.lacks(OneFilePlayers):
        if "weights" in given:
            raise InputError(f"{game.title} has no features of moves, so {quoted(name)} can take no weights.")
        budget = _budget(name, given["budget"]) if "budget" in given else None
        return game.capability(OneFilePlayers).player(game, kind, name, noise, budget)
    if kind in _REFERENCES:
        return Reference(name=name, game=game, noise=noise, kind=kind)
    player_support = game.capability(PlayerSupport)
    tuned = Weighted(name=name, game=game, noise=noise)
    if kind == ".py":
        program = Program.of(Strategy, Source.read(user_path(base), function.strip()))
        return Custom(name=name, game=game, noise=noise, program=program)
    if kind == ".toml":
        weights, shortlist = read_weights(game, user_path(base))
        return replace(tuned, weights=weights, shortlist=shortlist)
    if kind in player_support.styles:
        style = player_support.styles[kind]
        return replace(tuned, weights=dict(style.weights), shortlist=style.shortlist)
    if kind == "crib":
        return Crib(name=name, game=game, noise=noise, program=crib_program(game))
    if kind == "tuned":
        return tuned
    adviser = tuned  # only search is left
    if "weights" in given:
        adviser = replace(tuned, weights=read_weights(game, user_path(given["weights"])).weights)
    budget = _budget(name, given.get("budget", str(player_support.search.budget)))
    return Searching(name=name, game=game, noise=noise, adviser=adviser, budget=budget, settings=player_support.search)


def searching_expert(expert: Learned, budget: int) -> Searching:
    return Searching(
        name=expert.name,
        game=expert.game,
        noise=expert.noise,
        adviser=replace(expert, foresight="deep"),
        stand_in=replace(expert, foresight="none"),
        budget=budget,
        settings=expert.support.learning.search,
    )


def _parameters(name: str, text: str, allowed: tuple[str, ...]) -> dict[str, str]:
    given: dict[str, str] = {}
    for item in re.split(r":(?![\\/])", text) if text else ():
        key, equals, value = item.partition("=")
        key = plain_name(key)
        if not equals or not value.strip():
            raise InputError(f"In {quoted(name)}, write each parameter as key=value, as in tuned:noise=0.1.")
        if key not in allowed:
            raise unknown(f"parameter in {quoted(name)}:", key, allowed)
        if key in given:
            raise InputError(f"In {quoted(name)}, {key} is given twice.")
        given[key] = value.strip()
    return given


def _noise(name: str, text: str) -> float:
    with suppress(ValueError):
        if 0 <= (noise := real_number(text)) <= 1:
            return noise
    raise InputError(f"In {quoted(name)}, noise must be a number from 0 to 1.")


def _budget(name: str, text: str) -> int:
    with suppress(ValueError):
        if 1 <= (budget := large_count(text)) <= MAX_BUDGET:
            return budget
    raise InputError(f"In {quoted(name)}, budget must be a whole number from 1 to {MAX_BUDGET:,}.")
