"""The moments of a game, as a record or as a `PlayedGame`. They must be all of its moments so far, in order."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from dominolab.sim.core.record_format import RECORD_FORMAT, Turn, joined_words
from dominolab.sim.played.game import Moment, PlayedGame, PlayedHand, PlayedTurn

Made = tuple[Moment, Moment]  # a move, as the moments before and after it


def by_hand(moments: Sequence[Moment]) -> list[list[Moment]]:
    return [list(hand) for _, hand in groupby(moments, lambda moment: moment.position.view.hands_dealt)]


def _turns(hand: Sequence[Moment]) -> Iterator[list[Made]]:
    return (list(moves) for _, moves in groupby(pairwise(hand), lambda made: made[0].position.turn))


def as_played_game(moments: Sequence[Moment], names: Sequence[str], source: str) -> PlayedGame:
    """It keeps the stand-ins of the moments, and the viewers of the last."""
    hands = []
    for hand in by_hand(moments):
        start, end = hand[0].position, hand[-1]
        turns = [
            PlayedTurn([after.position.history[-1].words for _, after in moves], moves[0][0].position.seat)
            for moves in _turns(hand)
        ]
        stand_ins = [moment.stand_ins for moment in hand]
        deal = start.describe_deal()
        hands.append(PlayedHand(deal, start.seat, turns, stand_ins, end.unseen_draws, end.unknown_parts, start))
    return PlayedGame(moments[0].position.configured, names, hands, source, viewers=moments[-1].viewers)


def to_record(moments: Sequence[Moment], names: Sequence[str], dealt_by: tuple[int, int] | None) -> dict[str, object]:
    """The keys of a run's record. `dealt_by` is its seed and index, if any. An unfinished game has no winners."""
    last = moments[-1].position
    configured = last.configured
    turns_by_hand = [list(map(_turn, _turns(hand))) for hand in by_hand(moments)]
    hands: list[dict[str, object]] = [
        {**hand[0].position.describe_deal(), "turns": turns}
        for hand, turns in zip(by_hand(moments), turns_by_hand, strict=True)
    ]
    if len(hands) > 1 and not turns_by_hand[-1]:  # no turn says who leads
        hands[-1]["leader"] = last.seat
    return {
        "format": RECORD_FORMAT,
        "game": configured.game.name,
        "rules": configured.rules.as_json(),
        "players": list(names),
        **({"seed": dealt_by[0], "index": dealt_by[1]} if dealt_by else {}),
        **hands[0],
        "turns": [turn for turns in turns_by_hand for turn in turns],
        "scores": last.scores(),
        "winners": last.winners() if last.is_finished() else [],
        **({"rounds": hands} if configured.rules.is_match() else {}),
    }


def _turn(moves: Sequence[Made]) -> Turn:
    before, after = (moment.position for moment in moves[-1])
    empty_turn = before.configured.game.record_notation.empty_turn()
    words = joined_words([empty_turn, *(each.position.history[-1].words for _, each in moves)])
    return {"seat": moves[0][0].position.seat, **words, "choices": before.choices(), "scores": after.scores()}
