"""The cause and the user's line, out of Numba's long report on a function that does not compile."""

import difflib
import re
from pathlib import Path

from dominolab.sim.native.facade import EXPOSED
from dominolab.sim.native.guarded.refusals import Refusal
from dominolab.sim.user_code.snapshot import Snapshot
from dominolab.strategies.views.catalogue import public_names

_SYNONYMS = {"piece": "tile", "rack": "hand", "tiles": "hand", "boneyard": "pile", "bag": "pile", "len": "length"}
_ADVICE = (
    ("yield in a closure", "put [square brackets] round this generator, since the function's text cannot be found"),
    (r"getitem\(.*, float64\)", "this cannot be indexed so. A feature is a float, so write int(move.low) for move.low"),
    ("readonly array", "the game can be read, but not changed"),
    (r"Invalid use of (list|array|readonly|u?int|float|bool|\w+\(int|\w+Seat|UniTuple)", "leave out the brackets"),
    (r"getitem\(\w+(View|Move|Seat),", "this is no list. For another seat, write view.seats[n] or view.next"),
    ("cannot type infer runaway recursion", "a recursive function needs a `return` that does not call it again"),
    ("Can't unify return type", "it must return a number on every path"),
)


def explain(error: Exception, snapshot: Snapshot) -> str:
    report = re.sub(r"\x1b\[\d*m", "", str(error))
    if isinstance(error, Refusal):
        return report
    place = _place(f"{report} {getattr(error, 'loc', '')}", snapshot)
    return f"{place}: {_cause(report)}"


def _place(report: str, snapshot: Snapshot) -> str:
    """The user's file and line that Numba's `report` names first, which is the innermost."""
    codes = [each.code for each in snapshot.definitions]
    paths = {Path(code.co_filename).name: code.co_filename for code in reversed(codes)}
    found = re.search(rf'(?<![\w.-])({"|".join(map(re.escape, paths))})(?:", line | \()(\d+)', report)
    return f"{paths[found[1]]}, line {found[2]}" if found else f"{codes[0].co_filename}, line {codes[0].co_firstlineno}"


def _cause(report: str) -> str:
    if (missing := re.search(r"Unknown attribute '(\w+)' of type (\w+)", report)) and missing[2] in EXPOSED:
        return _unknown_name(missing[1], EXPOSED[missing[2]])
    for pattern, advice in _ADVICE:
        if found := re.search(pattern, report):
            return f"{found.expand(advice)}."
    lines = [text.strip() for text in report.splitlines() if text.strip() and not text.startswith("Failed in")]
    cause = " ".join(lines[: 2 if lines and lines[0].endswith(":") else 1]) or "unknown cause"
    if call := re.search(r">>> (.*)", report):
        cause = f"there is no {call[1].lstrip('_')}"
    cause = re.sub(r"<iv=[^>]*>|Literal\[(\w+)\]\([^)]*\)", r"\1", cause)
    return f"this cannot be compiled ({cause[:200]}). Use numbers, tuples, lists, `if`, `for` and `math`."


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
