"""What an answer says about `expert`'s practice."""

from collections.abc import Sequence
from dataclasses import replace

from dominolab.analyses.default_players import HEADLINE_PLAYER
from dominolab.analyses.lab import Ladder
from dominolab.analyses.stats.estimates import Estimate
from dominolab.reports.content import Check
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import listing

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


def with_strength(finding: Finding, ladders: Sequence[Ladder]) -> Finding:
    """The finding, ending with how strong its `expert` is, if that taught itself the game from scratch."""
    if not ladders:
        return finding
    card = finding.card
    if card and _unbeaten(ladders):
        card = replace(card, checks=[Check(False, "Expert may be weak at this game"), *card.checks])
    details = finding.details | {"ladder": ladders_as_json(ladders)}
    return replace(finding, sentences=[*finding.sentences, strength(ladders)], details=details, card=card)


def ladders_as_json(ladders: Sequence[Ladder]) -> list[dict[str, object]]:
    return [
        {
            "game": each.configured.game.name,
            "rules": each.configured.rules.as_json(),
            "seats": each.configured.seats,
            "wins": dict(each.shares),
        }
        for each in ladders
    ]


def strength(ladders: Sequence[Ladder]) -> str:
    """A sentence for each size of table. Where the rules varied, a figure is the range over them."""
    by_table: dict[tuple[int, int], list[Ladder]] = {}
    for ladder in sorted(ladders, key=lambda each: each.configured.seats):
        by_table.setdefault((ladder.configured.seats, ladder.configured.sides), []).append(ladder)
    sentences = ["Expert taught itself this game, so a good human player may be stronger."]
    sentences += [_at_table(seats, sides, group) for (seats, sides), group in by_table.items()]
    if unbeaten := _unbeaten(ladders):
        sentences.append(
            f"It does not always clearly beat {' or '.join(unbeaten)}: either the game leaves little to decide, or "
            "this answer describes weak play."
        )
    return " ".join(sentences)


def _at_table(seats: int, sides: int, ladders: Sequence[Ladder]) -> str:
    names = dict.fromkeys(name for ladder in ladders for name in ladder.shares)
    wins = {name: _wins_in_100([each.shares[name] for each in ladders if name in each.shares]) for name in names}
    if sides == 1:
        others = listing([f"{name} {figure}" for name, figure in wins.items() if name != HEADLINE_PLAYER])
        return f"With no opponent it wins {wins[HEADLINE_PLAYER]} games in 100, {others}."
    against = listing([f"{figure} against {name}" for name, figure in wins.items()])
    return f"With {seats} players its wins in 100 are {against}, where {100 / sides:.0f} would be even."


def _wins_in_100(shares: Sequence[Estimate]) -> str:
    lowest, highest = (round(100 * pick(share.mean for share in shares)) for pick in (min, max))
    return str(lowest) if lowest == highest else f"{lowest} to {highest}"


def _unbeaten(ladders: Sequence[Ladder]) -> list[str]:
    """The players that expert does not clearly beat under some of the rules."""
    names = []
    for configured, shares in ladders:
        for name, share in shares.items():
            if configured.sides == 1:
                is_beaten = name == HEADLINE_PLAYER or shares[HEADLINE_PLAYER].low > share.high
            else:
                is_beaten = share.low > 1 / configured.sides
            if not is_beaten:
                names.append(name)
    return list(dict.fromkeys(names))
