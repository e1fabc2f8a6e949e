"""The cause and the user's line, out of Numba's long report on a function that does not compile."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from dominolab.sim.native.facade import EXPOSED
from dominolab.sim.native.guarded.refusals import Refusal
from dominolab.sim.user_code.linking import OUR_FILE
from dominolab.sim.user_code.snapshot import Snapshot

Advice = Sequence[tuple[str, str]]  # a pattern in Numba's report, and the clause to say in its place

_FOR_ANY_CODE: Advice = (
    ("yield in a closure", "put [square brackets] round this generator, since the function's text cannot be found"),
    ("cannot type infer runaway recursion", "a recursive function needs a `return` that does not call it again"),
    ("Cannot capture the non-constant value", "a lambda cannot use the variables around it. Write a loop instead"),
)


def explain(error: Exception, snapshot: Snapshot, advice: Advice, unknown_name: Callable[[str, type], str]) -> str:
    """`unknown_name` gives the sentence for a name that one of Dominolab's classes does not have."""
    report = re.sub(r"\x1b\[\d*m", "", str(error))
    if isinstance(error, Refusal):
        return report
    place = _place(f"{report} {getattr(error, 'loc', '')}", snapshot)
    missing = re.search(r"Unknown attribute '([^_]\w*)' of type (\w+)", report)
    if missing and missing[2] in EXPOSED:
        return f"{place}: {unknown_name(missing[1], EXPOSED[missing[2]])}"
    return f"{place}: {_cause(report, [*advice, *_FOR_ANY_CODE])}"


def _place(report: str, snapshot: Snapshot) -> str:
    """The user's file and line that Numba's `report` names first, which is the innermost."""
    codes = [each.code for each in snapshot.definitions if each.code.co_filename != OUR_FILE]
    paths = {Path(code.co_filename).name: code.co_filename for code in reversed(codes)}
    found = re.search(rf'(?<![\w.-])({"|".join(map(re.escape, paths))})(?:", line | \()(\d+)', report)
    return f"{paths[found[1]]}, line {found[2]}" if found else f"{codes[0].co_filename}, line {codes[0].co_firstlineno}"


def _cause(report: str, advice: Advice) -> str:
    for pattern, clause in advice:
        if found := re.search(pattern, report):
            return f"{found.expand(clause)}."
    lines = [text.strip() for text in report.splitlines() if text.strip() and not text.startswith("Failed in")]
    cause = " ".join(lines[: 2 if lines and lines[0].endswith(":") else 1]) or "unknown cause"
    if call := re.search(r">>> (.*)", report):
        cause = f"there is no {call[1].lstrip('_')}"
    cause = re.sub(r"<iv=[^>]*>|Literal\[(\w+)\]\([^)]*\)", r"\1", cause)
    return f"this cannot be compiled ({cause[:200]}). Use numbers, tuples, lists, `if`, `for` and `math`."
