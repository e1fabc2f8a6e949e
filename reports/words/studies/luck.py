"""How much is skill, and how much is the deal?"""

import math

from dominolab.analyses.stats.units import NUMBER, PERCENT, SHARE, WIN_SHARE, rounded
from dominolab.analyses.studies.luck import LadderMatchup, LuckStudy
from dominolab.reports.content import Bars, Card, Column, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, games_noun, listing, side_noun
from dominolab.reports.words.studies.checks import with_checks
from dominolab.reports.words.studies.common import VERDICT, even_share, on_open_rows, share, verdict_keys
from dominolab.reports.words.verdicts import NOT_KNOWN, Words, what_would_settle

TITLE = "How much is skill, and how much is luck?"
NEARLY_ALL = 0.9
SKILL = Words("skill hardly matters", "skill counts {}", "skill counts {}")


def _against(study: LuckStudy, matchup: LadderMatchup) -> str:
    return f"against {matchup.weaker}" if study.question.setup().sides == 2 else f"against a field of {matchup.weaker}"


def describe(study: LuckStudy) -> Finding:
    question, (top, *lower) = study.question, study.steps
    games = games_noun(question)
    verdict = SKILL(top.wins.verdict) if top.wins.is_known else f"how much skill counts is {NOT_KNOWN}"
    sentences = [
        f"Between {top.stronger} and {top.weaker}, {verdict}: {top.stronger} wins {share(top.wins)} of {games}, where "
        f"{even_share(top.wins)} is even."
    ]
    if math.isfinite(top.series.mean) and top.series.mean > 1:
        sentences.append(f"It takes about {top.series.mean:,.0f} {games} for it to be ahead 95 times in 100.")
    steps = listing(f"{step.stronger} wins {share(step.wins)} {_against(study, step)}" for step in lower)
    if lower:
        sentences.append(f"Further down the ladder, {steps}.")
    card = Card(
        TITLE,
        capital(SKILL(top.wins.verdict)),
        share(top.wins),
        f"of {games} go to {top.stronger}, {_against(study, top)}",
        top.wins.verdict.size,
        note=f"Further down the ladder, {steps}" if lower else "",
    )
    finding = Finding(
        "luck",
        TITLE,
        [*sentences, *_on_replays(study), *what_would_settle([top.wins])],
        [_ladder(study), _replay_table(study)],
        f"Each pair meets from every seat on {top.wins.deals:,} deals. Then {question.deals:,} deals are played twice "
        f"between equals: the hands are kept, and the other {question.game.tile_noun}s are shuffled again. The hands' "
        "part is the share of the final margin's variance that the two games have in common.",
        question,
        top.wins.estimate,
        verdict_keys(SKILL, top.wins),
        card=card,
    )
    return with_checks(finding, [])


def _on_replays(study: LuckStudy) -> list[str]:
    question = study.question
    name, side = question.players[0].name, side_noun(question.setup())
    replays, sentences = study.replays[name], []
    if replays.margin_share.low > NEARLY_ALL:
        sentences.append(
            f"Little but the hands is left to chance, so between {name} players the same hands give much the same game."
        )
    elif not math.isnan(replays.margin_share.low):
        sentences.append(
            f"Between {name} players, the hands dealt account for {rounded(replays.margin_share.mean, PERCENT)} of the "
            f"variation in the final margin. Keep the hands and shuffle the rest, and the same {side} wins again "
            f"{rounded(replays.same_winner.mean, SHARE)} of the time, where chance alone would give "
            f"{rounded(replays.same_winner_by_chance, SHARE)}."
        )
    if sentences and question.game.is_in_one_file:
        sentences[0] += " Any tiles that start face up count here as part of the hands."
    if not math.isnan(replays.comebacks.mean):
        lost = rounded(replays.comebacks.mean, SHARE)
        sentences.append(f"The {side} that leads at half time goes on to lose {lost} of {games_noun(question)}.")
    return sentences


def _ladder(study: LuckStudy) -> Table:
    rows: list[Row] = [
        {
            "matchup": f"{each.stronger} {_against(study, each)}",
            "stronger": each.stronger,
            "weaker": each.weaker,
            "win_share": each.wins.estimate,
            "verdict": SKILL(each.wins.verdict),
            "games_needed": each.series,
        }
        for each in study.matchups
    ]
    columns = [
        Column("matchup", "Matchup"),
        Column("win_share", "Wins", WIN_SHARE),
        VERDICT,
        Column("games_needed", f"{capital(games_noun(study.question))} to be ahead 95 times in 100", NUMBER),
    ]
    chart = Bars("The ladder of wins; the dashed line is even", "win_share", "matchup", study.question.fair_share)
    note = on_open_rows((each.wins for each in study.matchups), study.question)
    return Table("ladder", "The ladder of wins", rows, columns, [chart], note=note)


def _replay_table(study: LuckStudy) -> Table:
    rows: list[Row] = [
        {
            "players": name,
            "margin_share": each.margin_share,
            "same_winner_share": each.same_winner,
            "same_winner_by_chance": each.same_winner_by_chance,
            "overtaken_share": each.comebacks,
        }
        for name, each in study.replays.items()
    ]
    columns = [
        Column("players", "In every seat"),
        Column("margin_share", "The hands' part of the margin", PERCENT),
        Column("same_winner_share", "Same hands, same winner", SHARE),
        Column("overtaken_share", "Half-time leaders who lose", SHARE),
    ]
    chart = Bars("How much of the final margin the hands account for, between equals", "margin_share", "players")
    return Table("equals", "Between equals", rows, columns, [chart])
