"""The picture of a game that has no `BoardRenderer`: no boards or tiles, and the fields of its view as text."""

import numpy as np

from dominolab.reports.boards.scene import BoardRenderer, Scene
from dominolab.sim.core.game import Game
from dominolab.sim.core.spelling import seat_name
from dominolab.sim.core.state import BaseView
from dominolab.sim.played.game import Moment

_LEGEND = "This game has no picture of its own, so these are the numbers that the player to move can see."


def _draw(moment: Moment) -> Scene:
    """The fields that the game adds to `BaseView`, as in "the first player sees: hand [2 5 6]; total 7"."""
    position = moment.position
    if moment.viewers - {position.seat}:  # the view belongs to the seat to move
        return Scene()
    own = [name for name in position.view.dtype.names or () if name not in (BaseView.dtype.names or ())]
    fields = (f"{name} {np.asarray(getattr(position.view, name))}" for name in own)
    on_one_line = " ".join("; ".join(fields).split())
    return Scene(status=f"{seat_name(position.seat)} sees: {on_one_line}")


_PLAIN = BoardRenderer(_draw, page_legend=_LEGEND, text_legend=_LEGEND)


def renderer_of(game: Game) -> BoardRenderer:
    return _PLAIN if game.lacks(BoardRenderer) else game.capability(BoardRenderer)
