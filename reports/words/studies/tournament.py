"""Which strategy is strongest, and why?"""

from collections.abc import Sequence
from itertools import combinations

from dominolab.analyses.stats.estimates import MIN_DEALS, Estimate
from dominolab.analyses.stats.units import CHANGE, NUMBER, SHARE, WIN_SHARE, rounded_apart, usage_unit
from dominolab.analyses.studies.styles import style_deals
from dominolab.analyses.studies.tournament import Matchup, Tournament
from dominolab.reports.content import Bars, Card, Column, Dots, HeatMap, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, game_noun, games_noun, listing, small
from dominolab.reports.words.studies.common import VERDICT, even_share, on_low_scores, points_of, share
from dominolab.reports.words.verdicts import NO_DIFFERENCE, what_would_settle
from dominolab.strategies.names import built_in

TITLE = "Which strategy is strongest?"
TOO_FEW = "too few deals"
MARKED = 0.02  # the least difference in how often two players do something that is worth telling
ON_PAIRING = "The pairing gain is how many games on separate deals one game on a shared deal is worth."
ON_EQUILIBRIUM = "The equilibrium is the mix of strategies that none of them beats on average."
_THIRDS = ("the first third of the game", "the middle third of the game", "the last third of the game")


def _distinct(names: Sequence[str]) -> list[str]:
    return [f"{name} #{names[:n].count(name) + 1}" if name in names[:n] else name for n, name in enumerate(names)]


def describe(result: Tournament) -> Finding:
    question, names = result.question, _distinct(result.names)
    first, second = result.ranked[:2]
    wins = result.matchups[first, second].wins
    ratings: list[Row] = [
        {"strategy": names[n], "rating": result.ratings.estimates[n], "equilibrium_share": result.equilibrium[n]}
        for n in result.ranked
    ]
    each_pair_once = [
        {"a": result.names[a], "b": result.names[b]}
        | {"win_share": result.matchups[a, b].wins.estimate, "pairing_gain": result.matchups[a, b].pairing_gain}
        for a, b in combinations(range(len(names)), 2)
    ]
    answer, *standings = _standings(result, names)
    card = Card(
        TITLE,
        f"{names[first]} beats every other"
        if result.dominance_order[:1] == [first]
        else "None clearly beats every other",
        share(wins),
        f"of {games_noun(question)} go to {names[first]}, against {names[second]}",
        wins.verdict.size,
    )
    return Finding(
        "tournament",
        TITLE,
        [answer, *_why(result, names), *standings, *_on_ratings(result, names), *what_would_settle([wins])],
        [
            *_edge_tables(result, names),
            *_standing_tables(result, names, ratings),
            *_style_tables(result, names),
            _entrant_table(result),
        ],
        f"{question.deals:,} deals for each matchup of {listing(names)}, at {len(question.players)} seats. One "
        f"strategy takes each seat in turn against a field of the other, so {even_share(wins)} is even. Verdicts allow "
        "for the number of matchups. "
        "Ratings are Bradley-Terry on the Elo scale: between two players, 100 points mean 64 wins "
        "in 100. The top two are compared turn by turn on "
        f"{result.duel.deals:,} deals. Score parts and mechanisms are each strategy's own, over all its matchups on "
        f"the first {style_deals(question.deals):,} deals.",
        question,
        details={
            "players": list(result.names),
            "seats": len(question.players),
            "matchups": each_pair_once,
            "ratings": ratings,
        },
        card=card,
    )


def _standings(result: Tournament, names: list[str]) -> list[str]:
    first, second = result.ranked[:2]
    rival = names[second] if result.question.setup().sides == 2 else f"a field of {names[second]}"
    wins = result.matchups[first, second].wins
    duel = f"{share(wins)} against {rival}"
    if result.question.deals < MIN_DEALS:
        return [f"{names[first]} wins {duel}."]
    if result.question.setup().sides > 2:
        # A lone player can be at a loss against either field, so this figure alone does not show who is stronger.
        reverse = share(result.matchups[second, first].wins)
        duel += f" ({even_share(wins)} is even), where {names[second]} wins {reverse} against a field of {names[first]}"
    order = [names[n] for n in result.dominance_order]
    if order and order[0] == names[first]:
        sentences = [f"{names[first]} is the strongest of these: it clearly beats every other, and wins {duel}."]
    else:
        sentences = [f"{names[first]} has the top rating and wins {duel}, but it does not clearly beat every other."]
    if not order:
        mix = {names[n]: result.equilibrium[n].mean for n in result.ranked}
        mixed = listing(f"{name} {weight:.0%}" for name, weight in mix.items() if weight >= 0.005)
        sentences.append(f"No strategy is clearly dominant. The mix that nothing beats is {mixed}.")
    elif len(order) > 1 or order[0] != names[first]:
        rest = [name for name in names if name not in order]
        ranking = ", then ".join([*order, listing(rest)] if rest else order)
        sentences.append(f"The order of strength is clear{' this far' if len(rest) > 1 else ''}: {ranking}.")
    return sentences


def _on_ratings(result: Tournament, names: list[str]) -> list[str]:
    outside = [name for n, name in enumerate(names) if n not in result.ratings.yardstick]
    if not outside:
        return []
    return [f"The ratings average zero without {listing(outside)}, whose matchups are too one-sided to rate well."]


def _as_gain(result: Tournament, difference: Estimate) -> Estimate:
    """A difference in score, turned so that more is better."""
    mean, low, high = difference
    return difference if result.question.game.direction > 0 else Estimate(0 - mean, 0 - high, 0 - low)


def _edges(result: Tournament) -> tuple[dict[str, Estimate], dict[str, Estimate]]:
    """What the top strategy gains on the next, by source of points and by third of the game."""
    duel = result.duel
    return (
        {part.label: _as_gain(result, each) for part, each in duel.difference.parts.items()},
        {third: _as_gain(result, each) for third, each in zip(_THIRDS, duel.by_stage, strict=True)},
    )


def _why(result: Tournament, names: list[str]) -> list[str]:
    first, second = result.ranked[:2]
    duel = result.duel
    if result.matchups[first, second].edge <= 0:
        return []
    lead = _as_gain(result, duel.difference.score)
    if not lead.low > 0:
        return [f"It wins without clearly ending ahead of {names[second]} in points."]
    by_source, by_third = _edges(result)
    source, third = (max(edges.items(), key=lambda item: item[1].mean) for edges in (by_source, by_third))
    where = [f"from {source[0]} ({points_of(source[1])})"] if len(by_source) > 1 else []
    where.append(f"in {third[0]} ({points_of(third[1])})")
    sentences = [
        f"In its games against {names[second]} it ends {points_of(lead)} a {game_noun(result.question)} ahead, and "
        f"gains most {listing(where)}."
    ]
    worst_source, worst = min(by_source.items(), key=lambda item: item[1].mean)
    if source[1].mean > lead.mean and worst.high < 0:  # or the part would seem to be larger than the whole
        sentences.append(f"It gives back most on {worst_source} ({points_of(worst)}).")
    gaps = {usage: gap for usage, gap in duel.difference.usages.items() if usage.per}
    clear = [usage for usage, gap in gaps.items() if gap.low > MARKED or gap.high < -MARKED]
    if clear:
        usage = max(clear, key=lambda usage: abs(gaps[usage].mean))
        own, other = rounded_apart(duel.first.usages[usage].mean, duel.second.usages[usage].mean, SHARE)
        sentences.append(f"In those games its play differs most in {small(usage.label)}: {own}, against {other}.")
    return [" ".join(sentences), *on_low_scores(result.question)]


def _edge_tables(result: Tournament, names: list[str]) -> list[Table]:
    first, second = (names[n] for n in result.ranked[:2])
    tables = []
    for key, heading, edges in zip(("source", "stage"), ("source", "stage of the game"), _edges(result), strict=True):
        title = f"Points that {first} gains on {second}, by {heading}"
        rows: list[Row] = [{key: label, "points": edge} for label, edge in edges.items() if len(edges) > 1]
        columns = [Column(key, capital(key)), Column("points", "Points gained", CHANGE)]
        tables.append(Table(f"edge_by_{key}", title, rows, columns, [Bars(title, "points", key)], printed=False))
    return tables


def _verdict(matchup: Matchup, a: str, b: str) -> str:
    if matchup.wins.deals < MIN_DEALS:
        return TOO_FEW
    return f"{a if matchup.edge > 0 else b} is stronger" if matchup.edge else NO_DIFFERENCE


def _standing_tables(result: Tournament, names: list[str], ratings: list[Row]) -> list[Table]:
    matchups: list[Row] = [
        {
            "matchup": f"{names[a]} against {names[b]}",
            "a": names[a],
            "b": names[b],
            "win_share": matchup.wins.estimate,
            "even_share": matchup.wins.neutral,
            "verdict": _verdict(matchup, names[a], names[b]),
            "pairing_gain": matchup.pairing_gain,
        }
        for (a, b), matchup in result.matchups.items()
    ]
    of_matchups = [
        Column("matchup", "Matchup"),
        Column("win_share", "Wins", WIN_SHARE),
        VERDICT,
        Column("pairing_gain", "Pairing gain", NUMBER),
    ]
    of_ratings = [
        Column("strategy", "Strategy"),
        Column("rating", "Rating", NUMBER),
        Column("equilibrium_share", "Weight in the equilibrium", SHARE),
    ]
    order = [names[n] for n in result.ranked]
    grid = HeatMap("Wins of the row against the column", "win_share", "b", "a", "even_share", order)
    axes = [Column("a", "Strategy"), Column("b", "Against")]
    dots = Dots("Ratings on the Elo scale", "rating", "strategy", 0)
    return [
        Table("matchups", "Every matchup", matchups, of_matchups, [grid], plotted=axes, note=ON_PAIRING),
        Table("ratings", "Ratings", ratings, of_ratings, [dots], note=ON_EQUILIBRIUM),
    ]


def _style_tables(result: Tournament, names: list[str]) -> list[Table]:
    styles = {f"entrant_{n}": style for n, style in enumerate(result.styles)}
    figures = [Column(key, name, unit_from="unit") for key, name in zip(styles, names, strict=True)]
    parts: list[Row] = [
        {"part": part.key, "label": capital(part.label), "unit": NUMBER}
        | {key: style.parts[part] for key, style in styles.items()}
        for part in result.styles[0].parts
    ]
    parts.append({"part": "score", "label": "In all", "unit": NUMBER} | {key: it.score for key, it in styles.items()})
    usages: list[Row] = [
        {"usage": usage.key, "label": usage.label, "unit": usage_unit(usage)}
        | {key: style.usages[usage] for key, style in styles.items()}
        for usage in result.styles[0].usages
    ]
    aim = "more" if result.question.game.direction > 0 else "fewer"
    return [
        Table(
            "entrant_points",
            f"Points a game, by source, over all matchups ({aim} is better)",
            parts,
            [Column("label", "Source"), *figures],
        ),
        Table(
            "entrant_usage",
            "What each strategy does on its own turns, over all matchups",
            usages,
            [Column("label", "Mechanism"), *figures],
        ),
    ]


def _entrant_table(result: Tournament) -> Table:
    described = built_in(result.question.game)
    rows: list[Row] = [{"strategy": name, "plays": how} for name, how in described.items() if name in result.names]
    columns = [Column("strategy", "Strategy"), Column("plays", "How it plays")]
    return Table("entrants", "The built-in entrants", rows, columns, printed=False)
