"""What every page of the rule lab says about its players and its seats."""

from collections.abc import Collection

from dominolab.analyses.findings import CHANGE, NUMBER, SHARE, SHARE_CHANGE, Bars, Column, Row, Table
from dominolab.analyses.findings.units import rounded, rounded_apart
from dominolab.analyses.findings.words import counted, listing, side_name, side_noun, who
from dominolab.analyses.rule_lab.metrics import Profile
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.training.misfit import loses

NOT_RETRAINED = (
    "Retraining was not used: the players keep the habits that they learned under the standard rules (see --retrain)."
)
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


def effect_sentences(*variants: dict[str, float]) -> list[str]:
    """From the `rule_effects` of one set of rules, or of several."""
    sentences = []
    for name in variants[0]:
        times = [each[name] for each in variants]
        if not any(times):
            sentences.append(f"{name} never took effect in these games.")
        elif max(times) < RARELY:
            sentences.append(f"{name} took effect {'at most ' * (len(times) > 1)}once in {1 / max(times):,.0f} games.")
        else:
            span = " to ".join(dict.fromkeys(map(rounded, (min(times), max(times)))))
            sentences.append(f"{name} took effect {counted(span, 'time')} in an average game.")
    return sentences


def fairness(before: Profile, after: Profile) -> str:
    """Such as "the best seat's wins go from 51% to 55%"."""
    was, now = rounded_apart(before.best_share(), after.best_share(), SHARE)
    return f"the best {'side' if side_noun(after.outcome.setup) == 'side' else 'seat'}'s wins go from {was} to {now}"


def seats_sentence(before: Profile, after: Profile) -> str:
    old, new = (each.by_side(Outcome.side_share) for each in (before, after))
    was, now = (listing(rounded(share.value, SHARE) for share in shares) for shares in (old, new))
    wins = f"With {who(after.question)}, the wins in turn order are {now}"
    if was == now:
        return f"{wins}, as before."
    is_clear = len(old) != len(new) or any((b - a).sign(len(new) - 1) for a, b in zip(old, new, strict=True))
    return f"{wins}; before, they were {was}{'' if is_clear else ', which is no clear difference'}."


def seats_table(before: Profile, after: Profile) -> Table:
    """Every side's wins and mean score under two sets of rules; or every player's, if only one has partners."""
    old, new = before.outcome, after.outcome
    finer = max(new.setup, old.setup, key=lambda setup: setup.sides)
    rows: list[Row] = [
        {
            "seat": seat,
            "side": side_name(finer, seat),
            "base_share": old.side_share(seat).share(old.deals),
            "variant_share": new.side_share(seat).share(new.deals),
            "share_change": (new.side_share(seat) - old.side_share(seat)).estimate(),
            "base_score": old.score(seat).estimate(),
            "variant_score": new.score(seat).estimate(),
            "score_change": (new.score(seat) - old.score(seat)).estimate(),
        }
        for seat in range(finer.sides)
    ]
    changes = [Column("share_change", "Change", SHARE_CHANGE), Column("score_change", "Change", CHANGE)]
    columns = [
        Column("side", "Who"),
        Column("base_share", "Wins before", SHARE),
        Column("variant_share", "Wins after", SHARE),
        changes[0],
        Column("base_score", "Score before", NUMBER),
        Column("variant_score", "Score after", NUMBER),
        changes[1],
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
    if old.setup.sides != new.setup.sides:  # a side's wins cannot be set against one player's
        rows = [{key: value for key, value in row.items() if key != "share_change"} for row in rows]
        columns, charts = [column for column in columns if column is not changes[0]], charts[1:]
    return Table("seats", "Every seat, before and after", rows, columns, charts)
