"""What is kept of an experiment. It is plain data, so the log needs neither the game's code nor its stored games."""

from datetime import datetime

from pydantic import AwareDatetime, BaseModel, ConfigDict

from dominolab.analyses.stats.estimates import Estimate

EXPERIMENT_FORMAT = 1


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_inf_nan="strings")


class RuleInWords(_Stored):
    name: str  # such as "Market prices"
    where: str = ""  # such as "with three players", if it does not hold at every size
    value: str  # for a custom rule, its docstring
    was: str = ""
    note: str = ""  # what the setting means, or a custom rule's parameters


class Figure(_Stored):
    key: str
    label: str
    unit: str
    is_main: bool  # it is shown side by side with other experiments
    before: Estimate
    after: Estimate
    change: Estimate
    verdict: str
    merit: int  # +1 if it got noticeably better, -1 if noticeably worse


class Share(_Stored):
    """One side's part of the wins."""

    value: float
    direction: int  # +1 if it is noticeably more than fair, -1 if less


class AtSize(_Stored):
    players: list[str]
    deals: int
    wins_before: list[Share]
    wins_after: list[Share]
    figures: list[Figure]


class Account(_Stored):
    """An experiment for someone who does not use Dominolab: in plain words, with no names of options."""

    game_title: str  # of the game that it was compared with
    game_notes: list[str]  # who wins, the game's caveat and its credit
    base: list[RuleInWords]  # how the rules that it was compared with differ from the standard ones
    changes: list[RuleInWords]
    paragraphs: list[str]  # the first is the answer
    sizes: list[AtSize]  # none if nothing was chosen


class Experiment(_Stored):
    format: int = EXPERIMENT_FORMAT
    name: str
    kind: str  # compare, sweep or tune
    command: str
    made: AwareDatetime
    version: str  # of Dominolab
    game: str
    rules: dict[str, object]  # at the smallest table
    players: list[str]
    seed: int
    deals: int
    sentences: list[str]
    account: Account

    def repeats(self, other: "Experiment") -> bool:
        """Whether it has the same name and results, as when a finished command is run again."""
        unimportant = {"command", "made"}
        return self.model_dump_json(exclude=unimportant) == other.model_dump_json(exclude=unimportant)


def now() -> datetime:
    return datetime.now().astimezone()
