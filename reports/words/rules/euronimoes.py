"""The rules of Euronimoes, in short."""

from dominolab.reports.words.basics import counted
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.games.euronimoes.rules import EuronimoesRules

_ENDINGS = {
    "finish_round": "with the round in which the pile and the Market are empty and nobody holds more than one tile",
    "at_once": "as soon as the pile and the Market are empty and nobody holds more than one tile",
    "play_out": "with the round in which the pile, the Market and someone's hand are empty",
}


def summary(configured: ConfiguredGame) -> list[str]:
    rules = configured.rules
    assert isinstance(rules, EuronimoesRules)
    gain = f", which gains {counted(rules.pile_chips, 'chip')}" if rules.pile_chips else ""
    paid = " A negative price pays you." if min(rules.market_prices) < 0 else ""
    paragraphs = [
        "Each player builds a layout of their own, and the lowest score wins. On your turn, take a tile and then "
        "play one.",
        f"Take a tile from the Market for its price in chips, or draw blind from the pile{gain}.{paid} "
        f"You can hold {counted(rules.max_chips, 'chip')} at most.",
        "Play a tile so that it touches your layout. Rows are free. Down a column, numbers that touch must form a "
        "run: each one higher than the last, or each one lower.",
        "Each run scores its lowest number, and a number on its own is a run. So make long runs that reach down to "
        f"0. A run of {rules.bomb_length} is a bomb, and scores −{rules.bomb_points} instead.",
    ]
    if rules.max_level != 1:
        limit = f", up to level {rules.max_level}" if rules.max_level else ""
        paragraphs.append(
            "You may instead play on top of two tiles of equal height, with each half on an equal number. That scores "
            f"−{2 * rules.level_points} on level 2, −{3 * rules.level_points} on level 3, and so on{limit}."
        )
    chips = f"Each chip that you hold scores −{rules.chip_points}. " if rules.chip_points else ""
    left = f"Each pip left in hand costs {rules.hand_points}." if rules.hand_points else "Tiles left cost nothing."
    tie = "A tie goes to whoever moved last." if rules.tie_break == "last_mover" else "Tied players share the win."
    return [*paragraphs, f"{chips}The game ends {_ENDINGS[rules.ending]}. {left} {tie}"]
