"""dominolab rules"""

from dominolab.cli.options import AsJson, GameName, Given, with_options


@with_options(
    "players", "rules", "settings", "custom", players="Strategies, which give the number of seats. Default: the fewest."
)
def command(game: GameName, options: Given, as_json: AsJson = False) -> None:
    """List a game's settings, with their values and ranges."""
    from dominolab.api.options import ask
    from dominolab.cli.printing import print_json, print_table, say
    from dominolab.reports.words.basics import counted
    from dominolab.sim.inputs.settings import show_settings, show_value

    question = ask(game, options, "greedy")
    found, values = question.game, question.setup().resolved.as_json()
    settings = {
        name: {"allowed": question.rules.allowed(name).text, "meaning": meaning}
        for name, meaning in question.rules.meanings().items()
    }
    if as_json:
        print_json(
            {
                "game": found.name,
                "rules": values,
                "settings": settings,
                "presets": found.presets,
                "caveat": found.caveat,
            }
        )
        return
    say(f"{found.title}, for {found.seats_in_words}. {found.credit} {found.caveat}")
    rows = [[name, show_value(values[name]), about["allowed"], about["meaning"]] for name, about in settings.items()]
    print_table(["Setting", f"Value with {counted(len(question.players), 'player')}", "Allowed", "Meaning"], rows)
    print_table(
        ["Preset", "Changes"], [[name, show_settings(changes) or "none"] for name, changes in found.presets.items()]
    )
