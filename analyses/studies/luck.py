"""How much of a result is luck?"""

import math
from dataclasses import replace
from functools import partial

from dominolab.analyses.cast import Cast
from dominolab.analyses.findings import (
    NUMBER,
    PERCENT,
    SHARE,
    Bars,
    Card,
    Column,
    Finding,
    Picture,
    Row,
    Table,
    rounded,
)
from dominolab.analyses.findings.words import capital, listing, side_noun
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate, average
from dominolab.analyses.stats.series import MAX_SERIES
from dominolab.analyses.stats.verdicts import TOO_FEW, Measurement, Scale, Size, Words
from dominolab.analyses.studies.headlines import Answer, Headline
from dominolab.analyses.studies.rotations import DEAL, PLAYER, Rotations

SLIP = 0.05  # the share of moves made at random, so that a replay is not simply the same game
CASUAL, BEGINNER = "greedy", "random"
DEAL_SCALE = Scale(0.05, 0.5)
DECIDES = Words("next to nothing", "{} part", "next to nothing", "the smaller", "the larger", "a")
EDGE = Scale(0.3, 0.7)  # the part of a fair share that the weaker player falls short by
SKILL = Words("mostly luck", "the other is stronger", "{} skill", "both luck and", "mostly", "at least partly")
UPSETS = f"Wins of {CASUAL} against a stronger player"


def _slipping(question: Question) -> Question:
    player = question.players[0]
    return question.all_playing(
        player if player.noise else replace(player, name=f"{player.name}:noise={SLIP}", noise=SLIP)
    )


def _against(question: Question, other: str) -> Question:
    """The first player on the first side, and the other on all the rest."""
    seats, sides = range(len(question.players)), question.setup().sides
    return question.seated([question.player(other) if seat % sides else question.players[0] for seat in seats])


def _deal_share(lab: Lab, question: Question) -> Measurement:
    return Measurement(Rotations(lab, _slipping(question)).sources()[DEAL], question.deals, DEAL_SCALE, is_part=True)


def _nearest_rival(played: Rotations, best: int) -> int:
    return max((side for side in range(len(played.wins)) if side != best), key=lambda side: played.wins[side].value)


def _rivals_differ(played: Rotations, best: int) -> bool:
    return len({name for side, name in enumerate(played.names) if side != best}) > 1


def _upsets(played: Rotations, best: int = 0) -> Measurement:
    """The wins of each of the other sides. If they differ, the nearest rival's part of its and the best's wins."""
    if _rivals_differ(played, best):
        rival = played.wins[_nearest_rival(played, best)]
        return Measurement(rival / (rival + played.wins[best]), played.deals, EDGE.times(0.5), 0.5, is_share=True)
    even = 1 / len(played.wins)
    others = average(wins for side, wins in enumerate(played.wins) if side != best)
    return Measurement(others, played.deals, EDGE.times(even), even, is_share=True)


def _casual_wins(lab: Lab, question: Question) -> Measurement | None:
    is_stronger = question.players[0].name not in (CASUAL, BEGINNER) and question.are_alike
    return _upsets(Rotations(lab, _against(question, CASUAL))) if is_stronger else None


def headlines(lab: Lab, cast: Cast) -> list[Headline]:
    label = "The deal's share of the margin between equals"
    return [
        Headline(label, "the deal decides {} of the margin", PERCENT, DECIDES, partial(_deal_share, lab)),
        Headline(UPSETS, f"{CASUAL} wins {{}}", SHARE, SKILL, partial(_casual_wins, lab), by_skill=False),
    ]


def _series(played: Rotations) -> str:
    games, best = played.series().mean, played.names[played.best() or 0]
    ahead = "ahead" if len(played.wins) == 2 else "ahead of all the others"
    if math.isinf(games):
        return f"To come out {ahead} 95 times in 100, {best} needs over {MAX_SERIES:,} {played.games}."
    series = f"Even in a single {played.game}" if games == 1 else f"In a series of {games:,.0f} {played.games} or more"
    return f"{series}, {best} comes out {ahead} at least 95 times in 100."


def _on_skill(played: Rotations) -> str:
    best, names = played.best(), played.names
    shares = [rounded(wins.value, SHARE) for wins in played.wins]
    figures = listing(f"{name} wins {share}" for name, share in zip(names, shares, strict=True))
    if best is None:
        return f"No side is clearly the strongest: {figures}."
    upsets, rival = _upsets(played, best), names[_nearest_rival(played, best)]
    if _rivals_differ(played, best):
        said = f"Between {names[best]} and its nearest rival, {rival}, it is {SKILL(upsets.verdict)}: {figures}"
    else:
        wins = f"wins {rounded(upsets.value, SHARE)} of {played.games}{' each' * (len(names) > 2)}"
        said = f"It is {SKILL(upsets.verdict)}: {rival}, the weaker, {wins} against {names[best]}"
    return f"{said}. {_series(played)}"


def _on_equals(question: Question, exact: Rotations, slipping: Rotations) -> list[str]:
    name, comebacks = question.players[0].name, exact.comebacks().mean
    share, at_most = (each.sources()[DEAL] for each in (slipping, exact))
    if math.isnan(share.value):
        return [f"Between equals ({name}), every {exact.game} ends level."]
    again = rounded(slipping.same_winner().mean, SHARE)
    luck = (
        f"Between equals ({name}), the deal decides {rounded(share.part().mean, PERCENT)} of the final margin, and "
        f"when it is played again the same {side_noun(question.setup())} wins {again} of the time."
    )
    if (at_most - share).sign() > 0:
        luck += (
            f" That is with a slip on one move in {1 / SLIP:.0f}. With none, they tend to repeat the very same game, "
            f"and the deal seems to decide {rounded(at_most.part().mean, PERCENT)}."
        )
    if math.isnan(comebacks):
        return [luck, "Nobody led at half time."]
    lost = f"{rounded(comebacks, SHARE)} of {exact.games}"
    return [luck, f"Between equals, the leader at half time goes on to lose {lost}."]


def _equals_table(exact: Rotations, slipping: Rotations) -> Table:
    rows: list[Row] = [
        {
            "players": each.names[0],
            "margin_share": each.sources()[DEAL].part(),
            "same_winner_share": each.same_winner(),
            "overtaken_share": each.comebacks(),
        }
        for each in {each.names[0]: each for each in (slipping, exact)}.values()
    ]
    columns = [
        Column("players", "Every seat"),
        Column("margin_share", "The deal's share of the margin", PERCENT),
        Column("same_winner_share", "A replay has the same winner", SHARE),
        Column("overtaken_share", "The half-time leader loses", SHARE),
    ]
    return Table("equals", "Between equals", rows, columns)


def _weaker_table(mismatches: list[Rotations]) -> Table:
    rows: list[Row] = []
    for played in mismatches:
        best = played.best() or 0
        for name in dict.fromkeys(name for side, name in enumerate(played.names) if side != best):
            wins = average(it for side, it in enumerate(played.wins) if side != best and played.names[side] == name)
            row: Row = {"player": name, "against": played.names[best], "win_share": wins.share(played.deals)}
            rows.append(row | {"even_share": 1 / len(played.wins), "games_needed": played.series()})
    columns = [
        Column("player", "Player"),
        Column("against", "Against"),
        Column("win_share", "Wins", SHARE),
        Column(
            "games_needed",
            f"{capital(mismatches[0].games)} that the stronger needs to be ahead 95 times in 100",
            NUMBER,
        ),
    ]
    chart = Bars("Wins against {}; the dashed line is level", "win_share", "player", "even_share", split="against")
    return Table("weaker", "How often a weaker player wins", rows, columns, [chart])


def _card(main: Rotations, mismatches: list[Rotations]) -> Card:
    best = main.best()
    upsets, names = _upsets(main, best or 0), main.names
    top, rival = names[best or 0], names[_nearest_rival(main, best or 0)]
    bars = [(each.names[0 if each.best() else 1], _upsets(each, each.best() or 0).value) for each in mismatches]
    caption, picture = f"of {main.games} go to {rival} against {top}", Picture(bars, SHARE, upsets.neutral)
    if _rivals_differ(main, best or 0):
        caption = f"of the {main.games} that {top} or {rival} wins go to {rival}"
        picture = Picture([(name, it.value) for name, it in zip(names, main.wins, strict=True)], SHARE, 1 / len(names))
    return Card(
        "Luck or skill?",
        capital(
            SKILL(upsets.verdict) if best is not None else TOO_FEW if not upsets.verdict.size else SKILL.negligible
        ),
        rounded(upsets.value, SHARE),
        caption,
        min(upsets.verdict.size, Size.SLIGHT),  # it describes the game, and is nothing to mend
        picture,
        [UPSETS],
    )


def study(lab: Lab, cast: Cast) -> Answer:
    question, first = cast.lead, cast.lead.players[0]
    exact, slipping = (Rotations(lab, each) for each in (question.all_playing(first), _slipping(question)))
    are_alike = question.are_alike
    if are_alike:
        usual = BEGINNER if first.name == CASUAL else CASUAL
        mismatches = {name: Rotations(lab, _against(question, name)) for name in cast.weaker or [usual]}
        main = mismatches[usual]
    else:
        main = Rotations(lab, question)
        mismatches = {"": main}
    # The headline and two of the tables are about the players that were named, whether they are equals or not.
    named = slipping if cast.weaker else exact if are_alike else main
    sources: dict[str, Estimate] = {name: source.part() for name, source in named.sources().items()}
    ranked = main if cast.weaker else named
    series: Row = {"player": ranked.names[0], "win_share": ranked.wins[0].share(question.deals)}
    series |= {"games_needed": ranked.series(), "overtaken_share": (exact if are_alike else main).comebacks()}
    sentences = [_on_skill(main), *_on_equals(question, exact, slipping)]
    if not are_alike and main.best() is not None:
        sentences.insert(
            1, f"The gap in skill makes up {rounded(sources[PLAYER].mean, PERCENT)} of their final margin."
        )
    title = "What decides the final margin, " + ("between equals" if are_alike else f"with {listing(main.names)}")
    finding = Finding(
        "luck",
        "How much is luck, and how much skill?",
        sentences,
        [
            _weaker_table(list(mismatches.values())),
            _equals_table(exact, slipping),
            Table(
                "sources",
                title,
                [{"source": name, "margin_share": part} for name, part in sources.items()],
                [Column("source", "Source"), Column("margin_share", "Share of the margin", PERCENT)],
                [Bars(title, "margin_share", "source", folded=not cast.weaker)],
            ),
            Table("series", "How long a series the stronger player needs", [series]),
        ],
        f"Each of {question.deals:,} deals is played once for each rotation of the players, with other random choices "
        "each time. The mean square of the first seat's lead is split into the seat (its overall mean), the player "
        "(the differences between rotations), the deal (what the rotations of one deal share, the order of the pile "
        "included) and the course of play. A mismatch leaves little to the deal and makes every game look like a "
        "comeback, so both are measured between equals. Half time is the end of the last round in the first half.",
        question,
        sources[DEAL],
        cards=[_card(main, list(mismatches.values()))],
    )
    return Answer(finding, headlines(lab, cast))
