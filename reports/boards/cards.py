"""The picture of a numbered card, or of any tile that is not a domino."""

from functools import cache

from dominolab.reports.boards.dominoes import HALF, rounded_rectangle
from dominolab.reports.boards.scene import UNSEEN, Label, TilePicture

_CHARACTER = 11  # about the width of a digit


@cache
def card(faces: tuple[int, ...] | None, is_square: bool = False) -> TilePicture:
    """None gives its back. A square one fills one cell of a grid."""
    name = UNSEEN if faces is None else "-".join(map(str, faces))
    width = HALF if is_square else max(HALF, _CHARACTER * (len(name) + 1))
    labels = () if faces is None else (Label(width / 2, HALF / 2, name),)
    key = f"{'square' if is_square else 'card'}{'back' if faces is None else name}"
    return TilePicture(key, name, width, HALF, rounded_rectangle(width, HALF), labels=labels)
