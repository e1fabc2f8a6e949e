"""dominolab strategies"""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from dominolab.cli.options import AsJson, GameName, Given, with_options

if TYPE_CHECKING:
    from dominolab.sim.core.game import Game


@with_options("rules", "settings", "custom")
def command(
    game: GameName,
    options: Given,
    features: Annotated[bool, Option("--features", help="List what a strategy or a rule can read.")] = False,
    as_json: AsJson = False,
) -> None:
    """List a game's strategies, and what your own can look at."""
    from dominolab.api.options import ask
    from dominolab.cli.printing import print_json, print_table, say
    from dominolab.strategies.names import built_in
    from dominolab.strategies.views.base import PublicView
    from dominolab.strategies.views.catalogue import sections
    from dominolab.strategies.weighted.weights import shipped_weights

    found = ask(game, options, "greedy").game
    if found.lacks(PublicView):
        _list_without_features(found, features, as_json)
        return
    weights = shipped_weights(found, 2)
    if as_json:
        named = {section.key: {each.name: each.meaning for each in section.names} for section in sections(found)}
        listed = {"move": named.pop("features"), "view": named["seat"] | named["view"], "public_view": named}
        print_json({"game": found.name, "strategies": built_in(found), **listed, "weights": weights})
    elif features:
        *public, weighed = sections(found)
        for section in public:
            say(section.introduction)
            print_table([section.heading, "Gives", "Meaning"], [list(each) for each in section.names])
            say()
        say(weighed.introduction)
        rows = [[each.name, f"{weights.get(each.name, 0):g}", each.meaning] for each in weighed.names]
        print_table([weighed.heading, "Weight in tuned, for two", "Meaning"], rows)
    else:
        print_table(["Strategy", "How it plays"], list(built_in(found).items()))
        say()
        say(
            "Parameters go in the name, as in search:budget=50 or tuned:noise=0.1. Your own strategy is a weights "
            "file (mine.toml) or a function (mine.py:cautious); --features lists what they can look at."
        )


def _list_without_features(game: "Game", features: bool, as_json: bool) -> None:
    from dominolab.cli.printing import print_json, print_table, say
    from dominolab.strategies.names import built_in

    if as_json:
        print_json({"game": game.name, "strategies": built_in(game)})
        return
    if not features:
        print_table(["Strategy", "How it plays"], list(built_in(game).items()))
        say()
    say("To add a strategy, mark a method of the game with @heuristic. It can read all that the game's rules can.")
