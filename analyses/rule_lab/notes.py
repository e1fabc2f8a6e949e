"""What every page of the rule lab says about its players and its seats."""

from collections.abc import Callable, Collection

from dominolab.analyses.findings import CHANGE, NUMBER, SHARE, SHARE_CHANGE, Bars, Column, Row, Table
from dominolab.analyses.findings.units import rounded, rounded_apart
from dominolab.analyses.findings.words import (
    counted,
    game_noun,
    games_noun,
    has_partners,
    listing,
    side_name,
    side_noun,
    who,
)
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.metrics import Profile
from dominolab.analyses.stats.estimates import Mean, total
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.training.misfit import loses, retraining_advice
from dominolab.sim.core.spelling import ORDINALS

NOT_RETRAINED = "Retraining was not used: the players keep the habits that they came with (see --retrain)."
RARELY = 0.1  # times in a game
LUCK_OF_THE_FIT = "The intervals leave out the luck of the fit."


def is_misfit(profile: Profile) -> bool:
    skill = profile.metrics.get("skill_depth")
    return skill is not None and loses(profile.question, skill.means[0])


def retraining_note(retrain: bool, adapted: Collection[bool]) -> str:
    """For many sets of rules at once."""
    if not retrain:
        return NOT_RETRAINED
    if not any(adapted):
        return "Retraining was used, but no new fit was kept, so the players are as before."
    share = f"{sum(adapted)} of {counted(len(adapted), 'set')} of rules"
    return f"Retraining was used, and a new fit was kept for {share}. {LUCK_OF_THE_FIT}"


def rule_effects(profile: Profile) -> dict[str, float]:
    """How many times in a game each custom rule takes effect."""
    return {rule.name: profile.metrics[f"rule_{rule.name}"].value for rule in profile.question.rules.custom}


def idle_rules(profile: Profile) -> list[str]:
    return [name for name, times in rule_effects(profile).items() if not times]


def advice(profile: Profile) -> str | None:
    """If the players may not suit these rules, before or after retraining."""
    stuck = profile.adaptation.stuck if profile.adaptation else None
    return retraining_advice(profile.question, idle_rules(profile), stuck)


def effect_sentences(question: Question, *variants: dict[str, float]) -> list[str]:
    """From the `rule_effects` of one set of rules, or of several."""
    game, games = game_noun(question), games_noun(question)
    sentences = []
    for name in variants[0]:
        times = [each[name] for each in variants]
        if not any(times):
            sentences.append(f"{name} never took effect in these {games}.")
        elif max(times) < RARELY:
            once = "at most once" if len(times) > 1 else "once"
            sentences.append(f"{name} took effect {once} in {1 / max(times):,.0f} {games}.")
        else:
            span = " to ".join(dict.fromkeys(map(rounded, (min(times), max(times)))))
            sentences.append(f"{name} took effect {counted(span, 'time')} in an average {game}.")
    return sentences


def fairness(before: Profile, after: Profile) -> str:
    """Such as "the best seat's wins go from 51% to 55%"."""
    was, now = rounded_apart(before.best_share(), after.best_share(), SHARE)
    return f"the best {'side' if side_noun(after.outcome.setup) == 'side' else 'seat'}'s wins go from {was} to {now}"


def are_regrouped(before: Profile, after: Profile) -> bool:
    """Whether only one of the two has partners."""
    return before.outcome.setup.sides != after.outcome.setup.sides


def _pooled(measure: Callable[[Outcome, int], Mean], outcome: Outcome, sides: int) -> list[Mean]:
    """By side. Players without partners are added up in the pairs that they form under the other rules."""
    return [total(measure(outcome, each) for each in range(side, outcome.setup.sides, sides)) for side in range(sides)]


def _pair_name(side: int) -> str:
    return f"{ORDINALS[side]} and {ORDINALS[side + 2]} players"


def seats_sentence(before: Profile, after: Profile) -> str:
    sides = min(each.outcome.setup.sides for each in (before, after))
    old, new = (_pooled(Outcome.side_share, each.outcome, sides) for each in (before, after))
    is_clear = any((b - a).sign(sides - 1) for a, b in zip(old, new, strict=True))
    doubt = "" if is_clear else ", which is no clear difference"
    if are_regrouped(before, after):
        was, now = (rounded(shares[0].value, SHARE) for shares in (old, new))
        if has_partners(after.outcome.setup):
            return (
                f"With {who(before.question)}, the {_pair_name(0)} together won {was}; as a team they win {now}{doubt}."
            )
        return f"With {who(after.question)}, the {_pair_name(0)} together win {now}; as a team they won {was}{doubt}."
    was, now = (listing(rounded(share.value, SHARE) for share in shares) for shares in (old, new))
    wins = f"With {who(after.question)}, the wins in turn order are {now}"
    return f"{wins}, as before." if was == now else f"{wins}; before, they were {was}{doubt}."


def seats_table(before: Profile, after: Profile) -> Table:
    """Every side's wins and mean score under two sets of rules."""
    old, new, in_pairs = before.outcome, after.outcome, are_regrouped(before, after)
    sides = min(old.setup.sides, new.setup.sides)
    old_shares, new_shares = (_pooled(Outcome.side_share, each, sides) for each in (old, new))
    old_scores, new_scores = (_pooled(Outcome.score, each, sides) for each in (old, new))
    rows: list[Row] = [
        {
            "seat": side,
            "side": _pair_name(side) if in_pairs else side_name(new.setup, side),
            "base_share": old_shares[side].share(old.deals),
            "variant_share": new_shares[side].share(new.deals),
            "share_change": (new_shares[side] - old_shares[side]).estimate(),
            "base_score": old_scores[side].estimate(),
            "variant_score": new_scores[side].estimate(),
            "score_change": (new_scores[side] - old_scores[side]).estimate(),
        }
        for side in range(sides)
    ]
    columns = [
        Column("side", "Who"),
        Column("base_share", "Wins before", SHARE),
        Column("variant_share", "Wins after", SHARE),
        Column("share_change", "Change", SHARE_CHANGE),
        Column("base_score", "Score before", NUMBER),
        Column("variant_score", "Score after", NUMBER),
        Column("score_change", "Change", CHANGE),
    ]
    charts = [
        Bars(
            "Wins, before (grey) and after; the dashed line is fair",
            "variant_share",
            "side",
            1 / len(rows),
            "base_share",
        ),
        Bars("Mean score, before (grey) and after", "variant_score", "side", before="base_score"),
    ]
    title = "Each pair's wins and scores added up" if in_pairs else "Every seat"
    return Table("seats", f"{title}, before and after", rows, columns, charts)
