"""Why a strategy or a custom rule does not compile, in the words of the view and the move."""

import difflib
import re

from dominolab.sim.native.facade import EXPOSED
from dominolab.sim.native.guarded.refusals import READ_ONLY
from dominolab.sim.user_code import messages
from dominolab.sim.user_code.snapshot import Snapshot
from dominolab.strategies.views.catalogue import public_names

_SYNONYMS = {"piece": "tile", "rack": "hand", "tiles": "hand", "boneyard": "pile", "bag": "pile", "len": "length"}
_ADVICE = (
    (r"getitem\(.*, float64\)", "this cannot be indexed so. A feature is a float, so write int(move.low) for move.low"),
    ("readonly array", READ_ONLY),
    (r"Invalid use of (list|array|readonly|u?int|float|bool|\w+\(int|\w+Seat|UniTuple)", "leave out the brackets"),
    (r"getitem\(\w+(View|Move|Seat),", "this is no list. For another seat, write view.seats[n] or view.next"),
    ("Can't unify return type", "it must return a number on every path"),
)


def explain(error: Exception, snapshot: Snapshot) -> str:
    return messages.explain(error, snapshot, _ADVICE, _unknown_name)


def _unknown_name(name: str, kind: type) -> str:
    noun = re.sub(r".*(?=[A-Z])", "", kind.__name__).lower()
    names = public_names(kind)
    listing = "`dominolab strategies GAME --features` lists the names."
    game = kind.__name__.removesuffix(noun.capitalize())
    for other, prefix in ((f"{game}View", "view"), (f"{game}Move", "move")):
        if noun == "seat" and prefix == "view" and name in public_names(EXPOSED[other]):
            return f"a seat has no '{name}': it shows only what everyone can see. view.{name} is your own."
        if noun in ("view", "move") and name in public_names(EXPOSED[other]):
            return f"a {noun} has no '{name}'. Did you mean {prefix}.{name}?"
    close = difflib.get_close_matches(_SYNONYMS.get(name, name), names, n=1)
    return f"a {noun} has no '{name}'. " + (f"Did you mean '{close[0]}'?" if close else listing)
