"""dominolab strategies"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import AsJson, GameName, Given, with_options


@with_options("rules", "settings")
def command(
    game: GameName,
    options: Given,
    features: Annotated[bool, Option("--features", help="List what your own strategy can look at.")] = False,
    as_json: AsJson = False,
) -> None:
    """List a game's strategies, and what your own can look at."""
    from dominolab.api.options import ask
    from dominolab.cli.printing import print_json, print_table, say
    from dominolab.strategies.games.register import roster_of
    from dominolab.strategies.names import built_in
    from dominolab.strategies.parts.facts import meanings
    from dominolab.strategies.weighted.weights import shipped_weights

    found = ask(game, options, "greedy").game
    kit, weights = roster_of(found).kit, shipped_weights(found, 2)
    move, view = meanings(kit.features), meanings(kit.situation)
    if as_json:
        print_json({"game": found.name, "strategies": built_in(found), "move": move, "view": view, "weights": weights})
    elif features:
        print_table(
            ["move.", "Weight in tuned, for two", "Meaning"],
            [[name, f"{weights.get(name, 0):g}", text] for name, text in move.items()],
        )
        print_table(["view.", "Meaning"], list(view.items()))
    else:
        print_table(["Strategy", "How it plays"], list(built_in(found).items()))
        say()
        say(
            "Parameters go in the name, as in search:budget=50 or tuned:noise=0.1. Your own strategy is a weights "
            "file (mine.toml) or a function (mine.py:cautious); --features lists what they can look at."
        )
