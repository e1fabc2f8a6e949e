"""What an answer says about `expert`'s practice."""

from dataclasses import replace

from dominolab.reports.content import Check
from dominolab.reports.finding import Finding

UNPRACTISED = "Expert has not practised these rules, so this may show its habits from other rules, and not good play."


def labelled(finding: Finding, has_skipped_practice: bool) -> Finding:
    """The finding, with a label right after its answer if `expert` played rules that it had not learned."""
    if not has_skipped_practice:
        return finding
    answer, *rest = finding.sentences
    card = finding.card
    if card:
        card = replace(card, checks=[Check(False, "Expert has not practised these rules"), *card.checks])
    details = finding.details | {"unpractised": True}
    return replace(finding, sentences=[answer, UNPRACTISED, *rest], details=details, card=card)
