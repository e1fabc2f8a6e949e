"""dominolab report"""

import sys
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from dominolab.cli.options import AsJson, Given, with_options

M_MMAP_THRESHOLD = -3  # from glibc's malloc.h


def _free_large_blocks_at_once() -> None:
    """Left alone, glibc raises this limit as it goes and hoards freed arrays: over 100 MB in a whole report."""
    import ctypes

    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, 128 * 1024)


@with_options(
    players="Strategies, one for each seat. Default: expert, checked at each weaker level of skill.",
    games="Deals in each study. Default: as many as each verdict needs.",
)
def command(
    options: Given,
    game: Annotated[str | None, Argument(metavar="[GAME]", help="One game. Default: all of them.")] = None,
    source: Annotated[
        str | None,
        Option("--from", metavar="FOLDER", help="Draw what any command stored in a folder, without playing."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run every study, and write the report."""
    from dominolab.api.reporting import report
    from dominolab.cli.printing import finding_json, print_json, say
    from dominolab.reports.places import page_of
    from dominolab.sim.inputs.paths import user_path

    _free_large_blocks_at_once()
    findings = report(game, source=source, **options)
    page = findings[0].page if findings else page_of(user_path(source or ""))
    if as_json:
        print_json({"page": str(page), "findings": [finding_json(finding) for finding in findings]})
        return
    for (played, preset), chapter in groupby(findings, lambda each: (each.question.game, each.details.get("preset"))):
        title = f"{played.title}, {preset}" if preset else played.title
        say(f"{title}. {played.caveat}")
        for finding in chapter:
            remarks = finding.card.remarks() if finding.card else []
            say(" ".join(["-", finding.sentences[0], *(f"{remark}." for remark in remarks)]))
        say()
    say(f"The report: {page}", wrap=False)
