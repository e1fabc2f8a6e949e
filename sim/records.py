"""Game records: a run's games, turn by turn, in plain words."""

from collections.abc import Iterator, Sequence

from dominolab.sim.core.record_format import RECORD_FORMAT, GameRecord, Hand, joined_words
from dominolab.sim.position import Position
from dominolab.sim.running.engine import Engine


def _hands_of(position: Position, moves: Sequence[int]) -> list[Hand]:
    """Make all the moves of a game, and give the deal and the turns of each hand."""
    hands: list[Hand] = [{**position.describe_deal(), "turns": []}]
    empty_turn = position.configured.game.record_notation.empty_turn()
    words = empty_turn
    for move in moves:
        seat = position.seat
        turns_before = position.turn
        choices = position.choices()
        words = joined_words([words, position.describe(move)])
        position.advance(move)
        position.next_hand()
        if position.turn > turns_before:
            hands[-1]["turns"].append({"seat": seat, **words, "choices": choices, "scores": position.scores()})
            words = empty_turn
        if position.view.hands_dealt > len(hands):
            hands.append({**position.describe_deal(), "turns": []})
    return hands


def record_games(engine: Engine, indices: range) -> Iterator[GameRecord]:
    """The records of some games of a run."""
    setup = engine.setup
    for index in indices:
        moves = engine.moves_of(index)
        position = Position.dealt(setup.configured, engine.seed, index)
        hands = _hands_of(position, moves)
        # A match keeps the keys of a single hand as well: the first deal, and all the turns.
        record: GameRecord = {
            "format": RECORD_FORMAT,
            "game": setup.game.name,
            "rules": setup.resolved.as_json(),
            "players": setup.names,
            "seed": engine.seed,
            "index": index,
            **hands[0],  # type: ignore[typeddict-item]  # mypy looks there for the optional key
            "turns": [turn for hand in hands for turn in hand["turns"]],
            "scores": position.scores(),
            "winners": position.winners(),
        }
        if setup.resolved.is_match():
            record["rounds"] = hands
        yield record
