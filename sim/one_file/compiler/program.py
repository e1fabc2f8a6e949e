"""A game's machine code, and what to say if there can be none."""

import difflib
import logging
import re
from functools import cache

from dominolab.sim.errors import InputError
from dominolab.sim.native.facade import members
from dominolab.sim.native.guarded.whole_program import WholeProgram
from dominolab.sim.native.pointers import WHOLE_NUMBER
from dominolab.sim.one_file.compiler.translating import translation_of
from dominolab.sim.one_file.definition import Definition
from dominolab.sim.one_file.storage.state import View
from dominolab.sim.one_file.tile_sets import standard_tiles
from dominolab.sim.user_code.linking import Linker
from dominolab.sim.user_code.messages import explain

_NOUNS = {"Zone": "a zone", "Grid": "a grid", "Domino": "a domino", "Areas": "a list of zones or grids"}
_ADVICE = (
    (
        r"Unknown attribute '_zone' of type",
        "tiles go to or come from a single zone, as in pile.deal(self.hands[seat], 3)",
    ),
    (
        r"Cannot unify (list\(.*\) and Zone|Zone and list)",
        "this is sometimes a list and sometimes a zone. Use list(...)",
    ),
    (r"Unknown attribute '(\w+)' of type", r"this has no '\1'"),
    (
        r"Cannot unify .* for '([a-zA-Z_]\w*)",
        r"\1 holds different sorts of value at different times. Use two variables",
    ),
    (r"Can't unify return type", "a method must return the same sort of value on every path"),
    (r"Cannot infer the type of variable '(\w+)", r"nothing shows what \1 is a list of. Put something in it"),
    (r"setitem\(Zone", "a zone's tiles cannot be assigned. Use its methods, such as `move` and `deal`"),
    (r"[gs]etitem\((Zone|Areas|Number\w+|Scores), slice", "put list(...) round this before you slice it"),
    (r"[gs]etitem\(Grid", "a grid takes a cell, and holds whole numbers, as in grid[x, y] = 3"),
    (r">>> (<lambda>|to_kind)\(", "this needs one of the game's tiles"),
    (r">>> whole\(", "this needs a whole number"),
)


@cache
def program_of(definition: Definition) -> WholeProgram:
    """The game's `_run`. Saving it is left to the caller, since only code that has passed the check is kept."""
    translation = translation_of(definition)
    snapshot = translation.snapshot
    tile_type, faces = standard_tiles(definition).shape
    tiles = tile_type.__name__, getattr(tile_type, "_fields", ()), faces
    program = WholeProgram(repr((definition.title, snapshot.all_that_is_compiled, translation.rules_hash, tiles)))
    if program.was_cached:
        return program

    run = Linker(definition.title, translation.definition_of, is_a_game=True).link(snapshot.definitions[0])

    def entry(view: View, task: int, first: int, second: int) -> int:
        run(view, task, first, second)
        return 0

    logging.getLogger("dominolab").warning("Compiling %s, which takes some seconds.", definition.title)
    try:
        program.compile(entry, View.dtype, WHOLE_NUMBER, WHOLE_NUMBER, WHOLE_NUMBER)
    except Exception as error:
        raise InputError(explain(error, snapshot, _ADVICE, _unknown_name)) from None
    return program


def _unknown_name(name: str, kind: type) -> str:
    noun = _NOUNS.get(kind.__name__, "a list of numbers")
    known = [each for each in (*getattr(kind, "_fields", ()), *members(kind)) if not each.startswith("_")]
    if close := difflib.get_close_matches(name, known, n=1):
        return f"{noun} has no '{name}'. Did you mean '{close[0]}'?"
    if re.fullmatch("Zone|Grid|Domino", kind.__name__):
        return f"{noun} has no '{name}'. It has: {', '.join(known)}."
    return f"{noun} has no '{name}'. Pick one of its items with [...], or put list(...) round it."
