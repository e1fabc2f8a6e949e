"""An unbounded grid of characters, for drawing boards in text."""


class Canvas:
    def __init__(self) -> None:
        self._characters: dict[tuple[int, int], str] = {}

    def write(self, x: int, y: int, text: str) -> None:
        """Put `text` in row `y` from column `x` on, over whatever is there."""
        self._characters |= {(x + offset, y): character for offset, character in enumerate(text)}

    def lines(self) -> list[str]:
        if not self._characters:
            return []
        xs, ys = zip(*self._characters, strict=True)
        columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        return ["".join(self._characters.get((x, y), " ") for x in columns).rstrip() for y in rows]
