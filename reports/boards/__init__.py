"""Recorded games, rebuilt for drawing.

Each game has a module of its own name with one function, `play_through(record) -> Playthrough`. What it returns
(see scene.py) is all that the text and the page know of the game.
"""
