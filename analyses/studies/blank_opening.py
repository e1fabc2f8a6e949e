"""Should the first tile be a blank one?"""

from functools import partial

from dominolab.analyses.cast import Cast, part
from dominolab.analyses.findings import CHANGE, SHARE, SHARE_CHANGE, Bars, Card, Column, Finding, Picture, Row, Table
from dominolab.analyses.findings.units import rounded
from dominolab.analyses.findings.words import NUMBERS, capital, listing, points, side_name, who, wins_in_100
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS, NO_ESTIMATE
from dominolab.analyses.stats.verdicts import HELPS, Measurement, Words
from dominolab.analyses.studies.branching import Cases, Effect, branch
from dominolab.analyses.studies.headlines import Answer, Headline
from dominolab.sim.core.interventions import Kind
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_settings

BLANKS = (1, 2, 3)
VARIANT_DEALS = 1 / 2
# Each is set against the player's own choice among its numbered tiles.
FREE, FORCED, PLACEBO = "a blank of its choice", "its blankest tile", "its lowest numbered tile"
OPENINGS = {FREE: (Kind.OPEN_BLANK, 1), FORCED: (Kind.OPEN_BLANK, 0), PLACEBO: (Kind.OPEN_NUMBERED, 1)}
ADVICE = Words("it hardly matters", "yes: it helps {}", "no: it hurts {}")
LABEL = "Points gained by opening with a blank"


def with_free_opening(question: Question) -> Question:
    """The question under rules that let the first player choose its first tile."""
    return question.changed(question.game.free_opening)


def free_opening_note(question: Question) -> list[str]:
    changes = show_settings(with_free_opening(question).rules.differences(question.rules))
    return [f"This study needs a free first move, so it plays with {changes}."] * bool(changes)


def _effect(lab: Lab, question: Question, opening: str) -> Effect:
    kind, amount = OPENINGS[opening]
    pair = question.intervening(kind, amount=amount), question.intervening(Kind.OPEN_NUMBERED)
    return branch(lab, question, [pair])[0]


def _gain(lab: Lab, question: Question) -> Measurement | None:
    effect = _effect(lab, with_free_opening(question), FREE)
    return effect.gain(BLANKS, len(OPENINGS)) if effect.deals(BLANKS) else None


def headlines(lab: Lab, cast: Cast) -> list[Headline]:
    return [Headline(LABEL, "a blank opening is worth {} points", CHANGE, HELPS, partial(_gain, lab))]


def _table(
    name: str, title: str, key: Column, cells: dict[str, tuple[Effect, Cases]], comparisons: int, folded: bool
) -> Table:
    rows: list[Row] = [
        {
            key.key: label,
            "deal_share": effect.frequency(cases).share(effect.without.deals),
            "lead_change": effect.lead(cases).estimate(),
            "share_change": effect.win_share(cases).estimate(),
            "verdict": HELPS(effect.gain(cases, comparisons).verdict),
            "side_share_change": effect.side_share(cases).estimate(),
        }
        for label, (effect, cases) in cells.items()
        if effect.deals(cases) >= MIN_DEALS
    ]
    columns = [
        key,
        Column("lead_change", "Points gained", CHANGE),
        Column("side_share_change", "Change in wins", SHARE_CHANGE),
        Column("deal_share", "Deals with the choice", SHARE),
        Column("verdict", "Verdict"),
    ]
    return Table(name, title, rows, columns, [Bars(title, "lead_change", key.key, folded=folded)])


def _variants(question: Question) -> dict[str, Question]:
    variants = {}
    for settings in question.game.opening_variants:
        try:
            variant = part(question.changed(settings), VARIANT_DEALS)
            variant.setup()
        except InputError:
            continue  # it contradicts the user's own rules
        if variant.rules != question.rules:
            variants[show_settings(settings)] = variant
    return variants


def _gains(value: float) -> str:
    return f"{'gains' if value >= 0 else 'loses'} {points(abs(value))}"


def _sentences(question: Question, effects: dict[str, Effect]) -> list[str]:
    first = side_name(question.setup(), 0)
    if not effects[FREE].deals(BLANKS):
        return ["No deal gave the first player both a tile with a blank and a numbered one, so there was no choice."]
    free, forced, placebo = (effects[opening].gain(BLANKS, len(OPENINGS)) for opening in OPENINGS)
    said = HELPS(free.verdict)
    advice = f"whether to open with a blank is {said}" if not free.verdict.size else f"opening with a blank {said}"
    wins = effects[FREE].side_share(BLANKS)
    sentences = [
        f"With {who(question)}, {advice}: the {first} {_gains(free.value)}"
        + f", and {wins_in_100(wins.value)}" * (wins.sign() * free.verdict.direction > 0)
        + ", compared with a numbered tile.",
        "In both cases it picks the tile itself. The choice arises in "
        f"{rounded(effects[FREE].frequency(BLANKS).value, SHARE)} of deals.",
        f"Made to open with {FORCED}, it {_gains(forced.value)} ({HELPS(forced.verdict)}). Made to open with "
        f"{PLACEBO}, which has no blank, it {_gains(placebo.value)} ({HELPS(placebo.verdict)}).",
    ]
    if forced.verdict.direction < 0 and placebo.verdict.direction < 0:
        sentences[-1] += " So losing the choice of tile has a cost of its own, blank or not."
    return sentences


def _by_blanks(effect: Effect) -> list[str]:
    """A sentence, if the number of blanks clearly matters."""
    counts = [count for count in BLANKS if effect.deals([count]) >= MIN_DEALS]
    if len(counts) < 2 or not (effect.lead(counts[-1:]) - effect.lead(counts[:1])).sign():
        return []
    gains = [f"with {NUMBERS[count]} it {_gains(effect.lead([count]).value)}" for count in (counts[-1], counts[0])]
    return [f"It matters how many blanks that blankest tile has: {listing(gains)}."]


def study(lab: Lab, cast: Cast) -> Answer:
    question, quick = with_free_opening(cast.lead), with_free_opening(cast.quick)
    effects = {opening: _effect(lab, question, opening) for opening in OPENINGS}
    variants = {name: _effect(lab, asked, FORCED) for name, asked in _variants(quick).items()}
    by_count: dict[str, tuple[Effect, Cases]] = {"any": (effects[FORCED], BLANKS)}
    by_count |= {str(count): (effects[FORCED], [count]) for count in BLANKS}
    tables = [
        _table(
            "openings",
            "Points gained, against a numbered tile of its choice",
            Column("opening", "It opens with"),
            {opening: (effect, BLANKS) for opening, effect in effects.items()},
            len(OPENINGS),
            folded=False,
        ),
        _table(
            "blanks",
            "Points gained when made to open with the blankest tile",
            Column("blanks", "Its blanks"),
            by_count,
            len(BLANKS),  # "any" repeats a row of the table above
            folded=False,
        ),
        _table(
            "other_rules",
            f"Points gained by the blankest tile under other rules, with {who(quick)}",
            Column("rules", "Rules"),
            {name: (effect, BLANKS) for name, effect in variants.items()},
            len(variants),
            folded=True,
        ),
    ]
    gain, cards = _gain(lab, question), []
    if gain:
        bars = zip(("any blank", "blankest", "lowest numbered"), effects.values(), strict=True)
        picture = Picture([(label, effect.lead(BLANKS).value) for label, effect in bars], CHANGE)
        verdict, figure = capital(ADVICE(gain.verdict)), rounded(gain.value, CHANGE)
        caption, size = "points, against opening with a numbered tile", gain.verdict.size
        cards.append(Card("Should I open with a blank?", verdict, figure, caption, size, picture, [LABEL]))
    finding = Finding(
        "blank-opening",
        "Should I open with a blank?",
        [*_sentences(question, effects), *_by_blanks(effects[FORCED]), *free_opening_note(cast.lead)],
        tables,
        f"Each of {question.deals:,} deals is played four times. The first player opens with its own choice among its "
        "numbered tiles; with its own choice among its tiles with a blank; with its blankest tile (most blanks, then "
        "lowest total); and with its lowest numbered tile, which shows what being forced costs by itself. Only hands "
        "that hold both kinds count. The advice rests on the two free choices, though most hands hold fewer tiles "
        "with a blank to choose from.",
        question,
        effects[FORCED].lead(BLANKS).estimate(),
        {"free_choice": gain.estimate if gain else NO_ESTIMATE},
        cards=cards,
    )
    return Answer(finding, headlines(lab, cast))
