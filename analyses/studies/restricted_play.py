"""Does each mechanism matter? A player who may not use it shows what it is worth."""

from functools import partial

from dominolab.analyses.cast import Cast
from dominolab.analyses.findings import CHANGE, SHARE, SHARE_CHANGE, Bars, Card, Column, Finding, Picture, Row, Table
from dominolab.analyses.findings.units import rounded
from dominolab.analyses.findings.words import capital, has_partners, listing, small, who, wins_in_100
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate, average
from dominolab.analyses.stats.outcomes import partners
from dominolab.analyses.stats.verdicts import Measurement, Size, Words, share_scale
from dominolab.analyses.studies.branching import Effect, branch, untouched
from dominolab.analyses.studies.headlines import Answer, Headline
from dominolab.sim.core.game import Ban, Usage
from dominolab.sim.core.interventions import Kind
from dominolab.sim.errors import InputError

MATTERS = Words("hardly matters", "matters {}", "better without it")
FORBIDDEN = "not in these rules"
TRIAL_DEALS = 2000


def applies(question: Question) -> bool:
    return bool(question.game.bans)


def _usage(question: Question, ban: Ban) -> Usage:
    return next(usage for usage in question.setup().usages if usage.key == ban.usage)


def _is_allowed(lab: Lab, question: Question, ban: Ban) -> bool:
    """Random players do all that the rules allow, whether a setting or a custom rule has the last word."""
    trial = untouched(lab, question.all_playing(question.player("random")).sized(TRIAL_DEALS))
    return any(each.total(_usage(question, ban).count) for each in (trial, untouched(lab, question)))


def _effects(lab: Lab, question: Question, ban: Ban) -> list[Effect]:
    """By seat."""
    mask, seats = 1 << question.game.bans.index(ban), range(len(question.players))
    return branch(lab, question, [(question.setup(), question.intervening(Kind.BAN, n, amount=mask)) for n in seats])


def _loss(lab: Lab, ban: Ban, question: Question) -> Measurement | None:
    if not _is_allowed(lab, question, ban):
        return None
    wins = average(effect.side_share(seat=seat) for seat, effect in enumerate(_effects(lab, question, ban)))
    return Measurement(wins, question.deals, share_scale(question.setup().sides), comparisons=len(question.game.bans))


def _label(ban: Ban) -> str:
    return f"Wins from being free to {ban.label}"


def headlines(lab: Lab, cast: Cast) -> list[Headline]:
    return [
        Headline(
            _label(ban), f"being free to {ban.label} is worth {{}}", SHARE_CHANGE, MATTERS, partial(_loss, lab, ban)
        )
        for ban in cast.lead.game.bans
    ]


def _row(lab: Lab, question: Question, ban: Ban, loss: Measurement | None) -> Row:
    if loss is None:
        figures = dict.fromkeys(("lost_share_change", "lead_lost", "used_share"), NO_ESTIMATE)
        return {"may_not": ban.label, **figures, "verdict": FORBIDDEN, "side_share_change": NO_ESTIMATE}
    lead = average(effect.lead(seat=seat) for seat, effect in enumerate(_effects(lab, question, ban)))
    return {
        "may_not": ban.label,
        "lost_share_change": (loss.mean / partners(question.setup())).estimate(),
        "lead_lost": lead.estimate(),
        "used_share": untouched(lab, question).usage_estimate(_usage(question, ban)),
        "verdict": MATTERS(loss.verdict),
        "side_share_change": loss.estimate,
    }


def _sentence(lab: Lab, question: Question, ban: Ban, loss: Measurement | None) -> str:
    if loss is None:
        return f"these rules never let a player {ban.label}, so there is nothing to take away."
    usage = _usage(question, ban)
    used = untouched(lab, question).usage(usage).value
    if not used:
        return f"nobody ever wants to {ban.label}, so a ban on it costs nothing."
    if loss.verdict.size == Size.UNKNOWN:
        said = f"whether it pays to {ban.label} is {MATTERS(loss.verdict)}"
    elif loss.verdict.direction < 0:
        said = f"a player does better if it may not {ban.label}, by {wins_in_100(loss.value)}"
    else:
        loser = "a player's side" if has_partners(question.setup()) else "a player"
        cost = f": a ban costs {loser} {wins_in_100(loss.value)}" * (loss.verdict.direction > 0)
        said = f"being free to {ban.label} {MATTERS(loss.verdict)}{cost}"
    things = small(usage.label.split()[0])  # as in "Tiles played on top"
    return f"{said}. {usage.label} make up {rounded(used, SHARE)} of all {things}."


def _card(losses: dict[Ban, Measurement]) -> Card:
    top = max(losses, key=lambda ban: abs(losses[ban].value))
    verdicts = {MATTERS(loss.verdict) for loss in losses.values()}
    is_alone, size = len(losses) == 1, losses[top].verdict.size
    if is_alone or len(verdicts) == 1:
        said = ("each " if not is_alone and size and losses[top].verdict.direction >= 0 else "") + verdicts.pop()
    else:
        clear = [ban.label for ban, loss in losses.items() if loss.verdict.direction > 0]
        said = f"it pays to {listing(clear)}" if clear else "none clearly helps"
    return Card(
        f"Does it matter that you may {top.label}?" if is_alone else "Does each mechanism matter?",
        capital(said),
        wins_in_100(losses[top].value).split()[0],
        f"wins in 100 are {'lost' if losses[top].value >= 0 else 'gained'} by a player who may not"
        + f" {top.label}" * (not is_alone),
        size,
        Picture([(ban.label, loss.value) for ban, loss in losses.items()], SHARE_CHANGE),
        [_label(ban) for ban in losses],
    )


def study(lab: Lab, cast: Cast) -> Answer:
    question = cast.lead
    if not applies(question):
        raise InputError(f"{question.game.title} has no mechanism that a player can be barred from.")
    losses = {ban: _loss(lab, ban, question) for ban in question.game.bans}
    measured = {ban: loss for ban, loss in losses.items() if loss}
    order = [*sorted(measured, key=lambda ban: -abs(measured[ban].value)), *(ban for ban in losses if not losses[ban])]
    first, *rest = (_sentence(lab, question, ban, losses[ban]) for ban in order)
    table = Table(
        "restrictions",
        "What it costs to do without each mechanism",
        [_row(lab, question, ban, loss) for ban, loss in losses.items()],
        [
            Column("may_not", "The player may not"),
            Column("side_share_change", "Wins lost", SHARE_CHANGE),
            Column("lead_lost", "Points lost", CHANGE),
            Column("used_share", "How often it is used", SHARE),
            Column("verdict", "Verdict"),
        ],
        [Bars("Wins lost by a player who may not…", "side_share_change", "may_not")],
    )
    main = losses[question.game.bans[0]]
    finding = Finding(
        "restricted-play",
        "Does each mechanism matter?",
        [f"With {who(question)}, {first}" if measured else capital(first), *map(capital, rest)],
        [table],
        f"Each of {question.deals:,} deals is played freely, and again with one seat barred from the mechanism except "
        "when it has no other move; every seat takes its turn at that. The barred player keeps its usual strategy, so "
        "one trained for the bar might lose less.",
        question,
        (main.mean / partners(question.setup())).estimate() if main else Estimate(0.0, 0.0, 0.0),
        cards=[_card(measured)] if measured else [],
    )
    return Answer(finding, headlines(lab, cast))
