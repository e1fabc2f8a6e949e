"""One round of a search: variants played on the same deals, at every size of table, and judged against the goals."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Variant, distance
from dominolab.analyses.rule_lab.goal_files import GoalSearch
from dominolab.analyses.rule_lab.handicaps import START_POINTS, HandicapSearch, follows_from_scores
from dominolab.analyses.rule_lab.judging import JudgedAtSize, JudgedVariant, standing
from dominolab.analyses.rule_lab.metrics import SKILL_METRICS
from dominolab.analyses.rule_lab.profiles import Measuring, Preparation, Profile, measure
from dominolab.analyses.rule_lab.space import settings_at, side_by_side
from dominolab.sim.core.results import Results
from dominolab.sim.inputs.table_sizes import size_and_setting
from dominolab.sim.running.setup import Setup

PILOT_SHARE = 0.25  # of a round's deals, which are first played to find the handicap
MIN_PILOT_DEALS = 1000
MAX_DEALS_RESCORED = 100_000


def pilot_deals(deals: int) -> int:
    return min(max(int(deals * PILOT_SHARE), MIN_PILOT_DEALS), deals, MAX_DEALS_RESCORED)


def needs_skill(search: GoalSearch, seats: int) -> bool:
    return any(key in SKILL_METRICS for goal in search.goals_at(seats) for key in goal.keys)


@dataclass
class Round:
    lab: Lab
    questions: Sequence[Question]  # the present rules at each size, with this round's players and deals
    search: GoalSearch
    measuring: Measuring
    name: str  # for the progress bar
    refines_handicaps: bool = False
    _bases: dict[int, Profile] = field(default_factory=dict)

    def trials(self, variants: Sequence[Variant]) -> list[JudgedVariant]:
        """Variants that share their general settings come back with each size's best own settings put together."""
        groups: dict[str, list[Variant]] = {}
        for variant in variants:
            groups.setdefault(repr(settings_at(variant, None)), []).append(variant)
        trials = []
        for number, group in enumerate(groups.values(), 1):
            shared = settings_at(group[0], None)
            by_size = [self._ranked(question, group, f"{number} of {len(groups)}") for question in self.questions]
            trials += [self._joined(shared, sizes) for sizes in side_by_side(by_size)]
        return trials

    def replayed(self, trial: JudgedVariant) -> tuple[JudgedVariant, list[Profile]]:
        """A variant from an earlier round on this round's deals, with its refined handicaps."""
        sizes, profiles = [], []
        for question, earlier in zip(self.questions, trial.sizes, strict=True):
            self._show(question, "on fresh deals")
            profile = self._profile(question, trial.shared | earlier.settings | earlier.refined_handicap)
            sizes.append(self._judged(question, profile, earlier.settings, earlier.refined_handicap))
            profiles.append(profile)
        return self._joined(trial.shared, sizes), profiles

    def present(self) -> JudgedVariant:
        return self._joined({}, [self._judged(question, self.base(question), {}, {}) for question in self.questions])

    def base(self, question: Question) -> Profile:
        """The present rules at one of the sizes."""
        seats = len(question.players)
        if seats not in self._bases:
            label = self.lab.label
            self._show(question, "the present rules")
            self._bases[seats] = self._profile(question, {})
            self.lab.label = label
        return self._bases[seats]

    def _show(self, question: Question, label: str) -> None:
        size = f", {len(question.players)} players" if len(self.questions) > 1 else ""
        self.lab.label = f"{self.name}: {label}{size}"

    def _profile(self, question: Question, settings: Variant) -> Profile:
        with_skill = needs_skill(self.search, len(question.players))
        return measure(self.lab, question.changed(settings), self.measuring, with_skill)

    def _ranked(self, question: Question, group: Sequence[Variant], label: str) -> list[JudgedAtSize]:
        shared = settings_at(group[0], None)
        distinct = {repr(own): own for own in (settings_at(variant, len(question.players)) for variant in group)}
        return sorted((self._trial(question, shared, own, label) for own in distinct.values()), key=JudgedAtSize.rank)

    def _trial(self, question: Question, shared: Variant, own: Variant, label: str) -> JudgedAtSize:
        if not self.search.goals_at(len(question.players)):
            return JudgedAtSize(own, {}, _distance(question, own), [], Preparation(), {})
        self._show(question, label)
        handicap = self._handicap(question, question.changed(shared | own).setup(), pilot_deals(question.deals))
        profile = self._profile(question, shared | own | handicap)
        refined = self._handicap(question, profile.outcome.setup, question.deals) if self.refines_handicaps else None
        return self._judged(question, profile, own, handicap, refined)

    def _judged(
        self, question: Question, profile: Profile, own: Variant, handicap: Variant, refined: Variant | None = None
    ) -> JudgedAtSize:
        goals = self.search.goals_at(len(question.players))
        return JudgedAtSize(
            settings=own,
            handicap=handicap,
            distance=_distance(question, own | handicap),
            standings=[standing(goal, profile, partial(self.base, question)) for goal in goals],
            preparation=profile.preparation,
            refined_handicap=handicap if refined is None else refined,
        )

    def _joined(self, shared: Variant, sizes: Sequence[JudgedAtSize]) -> JudgedVariant:
        shared_distance = max(_distance(question, shared) for question in self.questions)
        return JudgedVariant(shared, shared_distance, sizes, self.questions[0].deals)

    def _handicap(self, question: Question, setup: Setup, deals: int) -> Variant:
        """From the scores of the first `deals` under `setup`. It is empty if the present starting points are best."""
        if setup.seats not in self.search.space.handicaps:
            return {}
        name, allowed = self.search.space.handicaps[setup.seats]
        bounds = {
            (goal, key): goal.bound + (goal.covered(self.base(question))[key].value if goal.from_base else 0)
            for goal in self.search.goals_at(setup.seats)
            for key in filter(follows_from_scores, goal.keys)
        }

        def play(each: Setup) -> Results:
            return self.lab.per_game([each], question.seed, min(deals, MAX_DEALS_RESCORED))[0]

        present = question.setup().resolved.by_seat(START_POINTS, setup.seats)
        handicap = HandicapSearch(setup, play, bounds, allowed, present).best()
        return {} if handicap == present else {name: handicap}


def _distance(question: Question, settings: Variant) -> int:
    present = question.setup().resolved
    return sum(distance(present.value_of(size_and_setting(name)[1]), value) for name, value in settings.items())
