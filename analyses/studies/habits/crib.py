"""The game's crib card, and how much of tuned's edge over greedy it gives."""

from collections.abc import Sequence
from dataclasses import dataclass

from dominolab.analyses.cast import part
from dominolab.analyses.findings import PERCENT, SHARE, Bars, Card, Column, Picture, Row, Table, rounded
from dominolab.analyses.findings.words import NUMBERS, capital, games_noun
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.analyses.stats.verdicts import Measurement, Words, share_scale
from dominolab.analyses.studies.habits.section import WEAK, Section
from dominolab.strategies.cribs.register import CARDS

CRIB, YARDSTICK = "crib", "tuned"
DEALS = 1 / 4  # of the study's, for each player and side
PAYS = Words("no better than greedy", "{} better than greedy", "{} worse than greedy", greatly="much")


@dataclass(frozen=True)
class Measured:
    rules: Sequence[str]
    shares: dict[str, Measurement]  # of wins against greedy

    @property
    def own(self) -> Measurement:
        return self.shares[CRIB]

    @property
    def share_of_edge(self) -> Estimate:
        yardstick = self.shares[YARDSTICK]
        return (self.own.distance / yardstick.distance).estimate() if yardstick.verdict.direction > 0 else NO_ESTIMATE


def measure(lab: Lab, whole: Question) -> Measured:
    question, sides = part(whole, DEALS), whole.setup().sides
    shares = {}
    for player in (question.player(CRIB), question.player(YARDSTICK), question.players[0]):
        outcomes = lab.play(question.challenges(player, question.player(WEAK)), question.seed, question.deals)
        share = challenger_share(outcomes)
        shares[player.name] = Measurement(share, question.deals, share_scale(sides), 1 / sides, is_share=True)
    return Measured(CARDS[question.game.name].rules, shares)


def _sentence(card: Measured) -> str:
    own, edge = card.own, card.share_of_edge
    even = f", where an even share is {rounded(own.neutral, SHARE)}" * (own.neutral != 0.5)
    said = (
        f"A player who follows the {NUMBERS[len(card.rules)]} rules of the crib card wins {rounded(own.value, SHARE)} "
        f"against {WEAK}, and {YARDSTICK} wins {rounded(card.shares[YARDSTICK].value, SHARE)}{even}."
    )
    if own.verdict.direction <= 0:
        return f"{said} The card was written for two players and the standard rules; here it is not shown to help."
    if edge.low > 1:
        return f"{said} So the card does better against {WEAK} than {YARDSTICK} does."
    return said + (f" So the card gives {rounded(edge.mean, PERCENT)} of {YARDSTICK}'s edge." if edge.mean > 0 else "")


def section(card: Measured) -> Section:
    rules: list[Row] = [{"number": number, "rule": rule} for number, rule in enumerate(card.rules, 1)]
    shares: list[Row] = [{"player": name, "win_share": each.estimate} for name, each in card.shares.items()]
    title, columns = f"Wins against {WEAK}", [Column("player", "Player"), Column("win_share", "Wins", SHARE)]
    return Section(
        [_sentence(card)],
        [
            Table("crib", "The crib card", rules, [Column("number", "No."), Column("rule", "Rule")], listed="rule"),
            Table("strength", title, shares, columns, [Bars(title, "win_share", "player", card.own.neutral)]),
        ],
        f"The crib card is the strategy “{CRIB}”, which does just what its rules say, and otherwise chooses at random. "
        f"Each player meets {WEAK} from every seat on {card.own.deals:,} deals.",
    )


def scorecard(card: Measured, question: Question) -> Card:
    return Card(
        "How good is a player with a few simple rules?",
        capital(PAYS(card.own.verdict)),
        rounded(card.own.value, SHARE),
        f"of {games_noun(question)} against {WEAK} are won with the crib card",
        card.own.verdict.size,
        Picture([(name, each.value) for name, each in card.shares.items()], SHARE, card.own.neutral),
    )
