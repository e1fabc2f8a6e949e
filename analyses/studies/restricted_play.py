"""Does each mechanism matter? A player who may not use it shows what it is worth."""

from dominolab.analyses.findings import NO_DIFFERENCE, SHARE, SHARE_CHANGE, Finding, show, table, verdict, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean, average
from dominolab.analyses.studies.branching import branch, untouched
from dominolab.analyses.studies.skill import Headline
from dominolab.sim.core.interventions import Kind


def _losses(lab: Lab, question: Question, ban: int) -> tuple[Mean, Mean]:
    """The win share and the lead that a ban costs, averaged over the seats."""
    seats = range(len(question.players))
    barred = [question.intervening(Kind.BAN, seat, amount=1 << ban) for seat in seats]
    effects = branch(lab, question, [(question.setup(), setup) for setup in barred])
    share = average(effects[seat].win_share(seat=seat) for seat in seats)
    return share, average(effects[seat].lead(seat=seat) for seat in seats)


def study(lab: Lab, question: Question, broad: bool) -> tuple[Finding, Headline]:
    bans = question.game.bans
    plain = untouched(lab, question)
    usages = {usage.key: usage for usage in plain.setup.usages}
    losses = [_losses(lab, question, number) for number in range(len(bans))]
    rows, sentences = [], []
    for ban, (share, lead) in zip(bans, losses, strict=True):
        said, usage = verdict(share.sign(len(bans)), "it matters", "better without it"), usages[ban.usage]
        used = plain.usage_estimate(usage)
        rows.append(
            {
                "may_not": ban.label,
                "lost_share_change": share.estimate(),
                "lead_lost": lead.estimate(),
                "used_share": used,
                "verdict": said,
            }
        )
        sentences.append(
            f"Being free to {ban.label} is worth {show(share.estimate(), SHARE_CHANGE)} of win share"
            f"{', which is ' + said if said == NO_DIFFERENCE else ''}. {usage.label}: {show(used, SHARE)}."
        )
    sentences[0] = f"With {who(question)}, b{sentences[0][1:]}"
    finding = Finding(
        "restricted-play",
        "Does each mechanism matter?",
        sentences,
        {"restrictions": table(rows)},
        f"Each of {question.deals:,} deals is played freely, and again with one seat barred from the mechanism except "
        "when it has no other move; every seat takes its turn at that. The barred player keeps its usual strategy, so "
        "one trained for the bar might lose less. Verdicts are corrected for the number of rows.",
        question,
        losses[0][0].estimate(),
    )
    label = f"Win share from being free to {bans[0].label}"
    return finding, Headline(label, SHARE_CHANGE, lambda asked: _losses(lab, asked, 0)[0])
