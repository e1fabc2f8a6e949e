"""How do strong players play, and what should a casual one learn first?"""

from dominolab.analyses.default_players import CASUAL_PLAYER
from dominolab.analyses.stats.estimates import NO_ESTIMATE
from dominolab.analyses.stats.units import WIN_CHANGE, WIN_SHARE, rounded_apart, usage_unit
from dominolab.analyses.studies.habits import HabitStudy
from dominolab.analyses.studies.habits.crib import CRIB, CribTrial
from dominolab.analyses.studies.habits.differences import Differences, Stage
from dominolab.reports.content import Bars, Card, Column, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import NUMBERS, capital, games_noun
from dominolab.reports.words.studies.checks import with_checks
from dominolab.reports.words.studies.common import (
    GAIN_COLUMNS,
    even_share,
    gain_cells,
    helps,
    on_open_rows,
    share,
    signed_wins,
    verdict_keys,
    without_verdict,
)
from dominolab.reports.words.studies.habit_words import HABIT_WORDS, on_pile_drawn
from dominolab.reports.words.verdicts import HELPS, what_would_settle
from dominolab.strategies.search.decision_kinds import DecisionKind

NAME, TITLE = "habits", "How do strong players play?"
MOST_HABITS_TOLD = 3
_LESSONS = {
    DecisionKind.ENDGAME: "looking ahead once no {} is hidden",
    DecisionKind.OPENING: "choosing the opening {}",
    DecisionKind.LAYS_INSTEAD: "choosing between playing and drawing",
    DecisionKind.LAYS_FOR_POINTS: "passing up the play that looks best now",
    DecisionKind.LAYS_OTHERWISE: "choosing among plays that look equally good",
    DecisionKind.TAKES_FOR_POINTS: "paying more for a better {}",
    DecisionKind.TAKES_OTHERWISE: "choosing a {} that costs no more",
}
_WHEN: dict[Stage, str] = {None: "Overall", "early": "Early on", "middle": "In mid-game", "late": "Towards the end"}


def _lesson(study: HabitStudy, kind: DecisionKind) -> str:
    return _LESSONS[kind].format(study.question.game.tile_noun)


def describe(study: HabitStudy) -> Finding:
    question, lessons, crib = study.question, study.lessons, study.crib
    strong = question.players[0].name
    if lessons.best is None:
        sentences = [f"In these deals, {strong} and {CASUAL_PLAYER} made no choice that changed a result."]
        headline, details, card = NO_ESTIMATE, without_verdict("no choice mattered"), None
    else:
        lesson, wins = _lesson(study, lessons.best), lessons.gains[lessons.best].wins
        sentences = _on_lessons(study, lessons.best)
        headline, details = wins.estimate, verdict_keys(HELPS, wins)
        card = Card(
            TITLE,
            capital(f"{lesson} {HELPS(wins.verdict)}" if wins.is_known else HELPS(wins.verdict)),
            signed_wins(wins),
            f"wins in 100 for a casual player who copies {strong} in that alone",
            wins.verdict.size,
        )
    details["crib"] = list(crib.rules) if crib else []
    details["crib_share_of_edge"] = crib.share_of_edge if crib else NO_ESTIMATE
    sentences += _on_differences(study.differences, strong)
    tables = [_lesson_table(study), _habit_table(study.differences, strong), _usage_table(study.differences, strong)]
    if crib:
        sentences.append(_on_crib(study, crib))
        tables += _crib_tables(crib, strong)
    return with_checks(
        Finding(NAME, TITLE, sentences, tables, _method(study), question, headline, details, card=card), []
    )


def _method(study: HabitStudy) -> str:
    strong, differences = study.question.players[0].name, study.differences
    method = (
        f"For each lesson, {CASUAL_PLAYER} makes {strong}'s move in one kind of decision. It meets {CASUAL_PLAYER}, "
        f"and then {strong}, from every seat on {study.lessons.deals:,} deals. The best lesson, preferring one that "
        f"does not backfire against {strong}, is measured again on fresh deals. The gains do not add up. Habits are "
        f"counted in {differences.games_watched:,} games between equals, and mechanisms in "
        f"{differences.games_counted:,}. Early, middle and late are thirds of a hand."
    )
    if study.crib:
        method += (
            f" The strategy “{CRIB}” does just what the crib card says, and otherwise chooses at random. It meets "
            f"{CASUAL_PLAYER} from every seat on {study.crib.wins.deals:,} deals."
        )
    return method


def _on_lessons(study: HabitStudy, best: DecisionKind) -> list[str]:
    strong, gains = study.question.players[0].name, study.lessons.gains
    sentences = [
        f"For a casual player ({CASUAL_PLAYER}) among its equals, "
        f"{helps(f'copying {strong} in {_lesson(study, best)}', gains[best].wins)}.",
        *what_would_settle([gains[best].wins]),
    ]
    for kind, wins in study.lessons.against_strong.items():
        if wins.verdict.direction < 0:
            action = f"copying it in {_lesson(study, kind)}, without the rest of its play,"
            sentences.append(f"Against {strong} itself, {helps(action, wins)}.")
    return sentences


def _on_differences(differences: Differences, strong: str) -> list[str]:
    sentences = [on_pile_drawn(differences.pile_drawn, strong)] if differences.pile_drawn else []
    for habit, stage in differences.marked[:MOST_HABITS_TOLD]:
        pair = differences.habits[habit][stage]
        own, other = rounded_apart(pair.strong.mean, pair.casual.mean, habit.unit)
        phrase = HABIT_WORDS[habit.key].phrase.format(own)
        sentences.append(f"{_WHEN[stage]}, {strong} {phrase}, against {other} for {CASUAL_PLAYER}.")
    return sentences


def _on_crib(study: HabitStudy, crib: CribTrial) -> str:
    return (
        f"A player who follows the {NUMBERS[len(crib.rules)]} rules of the crib card wins {share(crib.wins)} of "
        f"{games_noun(study.question)} against {CASUAL_PLAYER}, where {even_share(crib.wins)} is even, and "
        f"{study.question.players[0].name} wins {share(crib.strong_wins)}."
    )


def _lesson_table(study: HabitStudy) -> Table:
    strong, gains = study.question.players[0].name, study.lessons.gains
    rows: list[Row] = [
        {"lesson": _lesson(study, kind)}
        | gain_cells(gain)
        | {"against_strong": study.lessons.against_strong[kind].estimate}
        for kind, gain in gains.items()
    ]
    against_strong = Column("against_strong", f"Wins gained in 100 against {strong}", WIN_CHANGE)
    return Table(
        "lessons",
        f"What one lesson does for {CASUAL_PLAYER} among its equals",
        rows,
        [Column("lesson", f"Copying {strong} in"), *GAIN_COLUMNS, against_strong],
        [Bars(f"Wins gained in 100 by copying {strong} in one kind of decision", "wins", "lesson")],
        note=on_open_rows((gain.wins for gain in gains.values()), study.question),
    )


def _habit_table(differences: Differences, strong: str) -> Table:
    keys = {stage: stage or "overall" for stage in _WHEN}
    labels = {habit: HABIT_WORDS[habit.key].label for habit in differences.habits}
    rows: list[Row] = [
        {"case": f"{labels[habit]}: {player}", "habit": labels[habit], "player": player, "unit": habit.unit}
        | {keys[stage]: pair[place] for stage, pair in by_stage.items()}
        for habit, by_stage in differences.habits.items()
        for place, player in enumerate((strong, CASUAL_PLAYER))
    ]
    figures = [Column(key, capital(key), unit_from="unit") for key in keys.values()]
    return Table("habits", "Habits, and when they show", rows, [Column("case", "Habit"), *figures])


def _usage_table(differences: Differences, strong: str) -> Table:
    rows: list[Row] = [
        {"mechanism": usage.label, "unit": usage_unit(usage), "strong": pair.strong, "casual": pair.casual}
        for usage, pair in differences.usages.items()
    ]
    figures = [Column("strong", strong, unit_from="unit"), Column("casual", CASUAL_PLAYER, unit_from="unit")]
    return Table("mechanisms", "Use of each mechanism", rows, [Column("mechanism", "Mechanism"), *figures])


def _crib_tables(crib: CribTrial, strong: str) -> list[Table]:
    rules: list[Row] = [{"number": number, "rule": rule} for number, rule in enumerate(crib.rules, 1)]
    shares: list[Row] = [
        {"player": CRIB, "win_share": crib.wins.estimate},
        {"player": strong, "win_share": crib.strong_wins.estimate},
    ]
    title, columns = (
        f"Wins against {CASUAL_PLAYER}",
        [Column("player", "Player"), Column("win_share", "Wins", WIN_SHARE)],
    )
    return [
        Table("crib", "The crib card", rules, [Column("number", "No."), Column("rule", "Rule")], listed="rule"),
        Table("strength", title, shares, columns, [Bars(title, "win_share", "player", crib.wins.neutral)]),
    ]
