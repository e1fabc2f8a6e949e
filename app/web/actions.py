"""What each of the page's actions does to a game."""

import random

from dominolab.analyses.question import fresh_seed
from dominolab.api.choosing import ReadyPlayer
from dominolab.api.options import Options
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.errors import InputError
from dominolab.sim.position import Position
from dominolab.strategies.search.choices import points_by_move
from dominolab.web.dealt import DealtGame
from dominolab.web.entered import EnteredGame
from dominolab.web.jobs import COMPILING, JobProgress
from dominolab.web.offer import Offer
from dominolab.web.requests import Action, Hold, MoveAction, NextHand, Show, Simple
from dominolab.web.session import Awaits, Session

WARM_UP_MOVES = 12


class Opponents:
    """The computer's players, each made ready once for a set of rules."""

    def __init__(self, offer: Offer) -> None:
        self._offer = offer
        self._ready: dict[tuple[str, ConfiguredGame], ReadyPlayer] = {}

    def prepare(self, session: Session, progress: JobProgress) -> None:
        """Compile, and let `expert` practise, so that no move has to wait."""
        configured = session.configured
        position = Position.dealt(configured, 0)
        if isinstance(session, DealtGame) and session.awaits != Awaits.NOTHING:
            for name in filter(None, session.players):
                self._player(name, configured, Options(terminal=progress)).choose(position, 0)
                progress.progress(COMPILING, 0, 0)
        chance = random.Random(0)
        for _ in range(WARM_UP_MOVES):
            if not position.is_over:
                position.push(chance.choice(list(points_by_move(position.copy()))))
        position.winners()

    def _player(self, name: str, configured: ConfiguredGame, options: Options) -> ReadyPlayer:
        if (name, configured) not in self._ready:
            player = self._offer.player(configured.game, name)
            self._ready[name, configured] = ReadyPlayer(player, configured, self._offer.options | options)
        return self._ready[name, configured]

    def move_in(self, game: DealtGame) -> int:
        """The same position always gets the same move, so that neither undo nor a restart gives another."""
        position = game.last.position
        name = game.players[position.seat]
        assert name and game.dealt_by
        seed = fresh_seed(game.dealt_by[0], f"move {len(game.moments)}")
        return self._player(name, game.configured, Options()).choose(position, seed)


def check_is_legal(session: Session, move: int) -> None:
    if session.awaits != Awaits.MOVE:
        raise InputError("It is not your turn to move.")
    if move not in session.legal_moves():
        raise InputError("That is not a legal move here.")


def done(session: Session, action: Action, opponents: Opponents) -> Session:
    """The session after `action`. Raises InputError if that cannot be done now."""
    match session, session.awaits, action:
        case _, _, Simple(kind="undo") if session.can_undo:
            return session.undone()
        case DealtGame(), _, MoveAction(move=move):
            check_is_legal(session, move)
            return session.moved(move)
        case DealtGame(), Awaits.COMPUTER, Simple(kind="continue"):
            return session.moved(opponents.move_in(session))
        case DealtGame(), Awaits.NEXT_HAND, Simple(kind="continue"):
            return session.with_next_hand()
        case DealtGame(), Awaits.HANDOVER, Simple(kind="reveal"):
            return session.handed_over()
        case EnteredGame(), _, MoveAction(move=move, drawn=drawn):
            check_is_legal(session, move)
            return session.moved(move, drawn)
        case EnteredGame(), Awaits.MOVE, Hold(tile=tile):
            return session.holding(tile)
        case EnteredGame(), Awaits.TILES_LEFT, Show(hands=hands):
            return session.shown(hands)
        case EnteredGame(), Awaits.DEAL, NextHand(hands=hands, leader=leader):
            return session.with_next_hand(hands, leader)
    raise InputError(f"'{action.kind}' cannot be done at this point of the game.")
