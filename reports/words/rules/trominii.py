"""The rules of Trominii, in short."""

from dominolab.reports.words.basics import counted
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.games.trominii.pieces import WILD_FACE
from dominolab.sim.games.trominii.rules import TrominiiRules


def summary(configured: ConfiguredGame) -> list[str]:
    rules = configured.rules
    assert isinstance(rules, TrominiiRules)
    has_wilds = any(WILD_FACE in piece for piece in rules.piece_set())
    wilds = " W is wild: it matches any number, and scores nothing." if has_wilds else ""
    return [
        f"Each piece has a number in each corner, and the highest score wins. You hold "
        f"{counted(rules.rack_size, 'piece')}, and draw another after each play.",
        "The first piece goes in the middle. Each later one must touch another at a corner, and wherever corners "
        f"meet, their numbers must be equal. An empty corner is a blank, which counts as 0.{wilds}",
        "At each corner where your piece meets equal numbers, you score them all, with your own: two 4s make 8, and "
        "three make 12. Up to eight tips can meet at one point.",
        "You must play if you can, and otherwise pass. The game ends when all racks are empty, or nobody can play.",
    ]
