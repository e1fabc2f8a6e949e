"""How a strategy rated its moves, as lines of text and as keys of a game record."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from dominolab.analyses.coaching.move_ratings import Explanation, Meaning, RatedMove, RatingMethod
from dominolab.reports.replay_text import ExplanationText
from dominolab.reports.words.basics import counted

FEATURES_SHOWN = 4
WIDTH = 100
_MEANINGS = {
    Meaning.MEAN_OF_PLAYOUTS: "the mean result of its playouts, in points. Its own liking for a move also counts",
    Meaning.POINTS_NOW: "the points that a move earns now; for a take, with those of the best play after it",
    Meaning.LEAD_NOW: "what a move adds to its lead now, with the best next move of the same turn",
    Meaning.HEURISTIC: "what the game's heuristic of that name returns",
    Meaning.WEIGHTED_SUM: "the sum of each feature times its weight",
    Meaning.USERS_FUNCTION: "what its function returns. Beside it stand the points, and the features that it reads",
}


def workings(explanations: Sequence[Explanation], names: Sequence[str]) -> ExplanationText:
    lines: dict[int, list[str]] = {}
    for each in explanations:
        position = each.choice.position
        lines.setdefault(position.turn, []).extend(_lines(each, names[position.seat]))
    return ExplanationText(
        _legend(explanations, names), {turn: "\n".join(turn_lines) for turn, turn_lines in lines.items()}
    )


def _legend(explanations: Sequence[Explanation], names: Sequence[str]) -> str:
    meanings = {names[each.choice.position.seat]: _meaning(each.method) for each in explanations if each.moves}
    sentences = [f"For {name}, a rating is {meaning}." for name, meaning in meanings.items()]
    if sentences:
        sentences.append("Higher is better, in every game. The move marked > was made.")
    return "\n".join(wrap(" ".join(sentences), WIDTH))


def _meaning(method: RatingMethod) -> str:
    if method.meaning != Meaning.NETWORK_VALUE:
        return _MEANINGS[method.meaning]
    for_winning = f", plus {method.win_bonus:g} times its chance of winning" if method.win_bonus else ""
    return (
        f"the lead that its network expects at the end{for_winning}. "
        "Once no tile is hidden it looks ahead, and a move that it passes over may be worse than its rating"
    )


def _lines(explanation: Explanation, name: str) -> Iterator[str]:
    position = explanation.choice.position
    moves = counted(explanation.legal, "move")
    if explanation.legal == 1:
        return
    if explanation.choice.is_by_noise or explanation.method.meaning == Meaning.NO_RATINGS:
        cause = ", by its noise" if explanation.choice.is_by_noise else ""
        yield f"{name} chose at random among {moves}{cause}."
    elif explanation.rated <= 1:
        yield f"{name} looked at only one of {moves}: {position.name(explanation.choice.move)}."
    else:
        some_of = f"{explanation.rated} of " if explanation.rated < explanation.legal else ""
        yield f"{name} rated {some_of}{moves}:"
        named = [position.name(each.move) for each in explanation.moves]
        ratings = [_number(each.rating) for each in explanation.moves]
        for each, move, rating in zip(explanation.moves, named, ratings, strict=True):
            mark = ">" if each.move == explanation.choice.move else " "
            columns = f"{move:{max(map(len, named))}}  {rating:>{max(map(len, ratings))}}"
            yield f"{mark} {columns}  {_features(explanation, each)}".rstrip()


def _number(value: float) -> str:
    return f"{value:z,.2f}".rstrip("0").rstrip(".").replace("-", "−")


def _features(explanation: Explanation, rated: RatedMove) -> str:
    """A move's features as text. For a weighted sum, the terms that most set the moves apart, and the rest as one."""
    weights = explanation.method.weights
    values = rated.features
    # The feature `points` is signed so that more is better, and the turn's own sentence has the game's sign.
    is_lowest_best = explanation.choice.position.configured.game.direction < 0
    labels = {name: "points saved" if name == "points" and is_lowest_best else name for name in values}
    if not weights:
        return ", ".join(f"{labels[name]} {_number(value)}" for name, value in values.items())

    def spread(name: str) -> float:
        column = [each.features[name] for each in explanation.moves]
        return (max(column) - min(column)) * abs(weights[name])

    shown = [name for name in sorted(weights, key=spread, reverse=True)[:FEATURES_SHOWN] if values[name]]
    terms = [f"{labels[name]} {_number(values[name])}×{_number(weights[name])}" for name in shown]
    rest = _number(sum(weights[name] * values[name] for name in weights if name not in shown))
    if rest != "0":
        terms.append(f"others {rest}")
    return ", ".join(terms)


def with_explanations(record: dict[str, object], explanations: Sequence[Explanation]) -> dict[str, object]:
    return record | {"explanations": [_keys(each) for each in explanations]}


def _keys(explanation: Explanation) -> dict[str, object]:
    position = explanation.choice.position
    return {
        "turn": position.turn,
        "seat": position.seat,
        "move": position.describe(explanation.choice.move),
        "legal": explanation.legal,
        "rated": explanation.rated,
        "by_noise": explanation.choice.is_by_noise,
        "moves": [
            {
                "move": position.describe(each.move),
                "name": position.name(each.move),
                "rating": each.rating,
                "features": dict(each.features),
            }
            for each in explanation.moves
        ],
    }
