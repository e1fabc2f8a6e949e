"""The one board that replays, reviews, notebooks and the play page share.

Each game's `BoardRenderer` turns a moment into a `Scene` (see scene.py), which is all that the text and the pages know
of the game. tabletop.py draws a scene as HTML, and turns.py says what happened on each turn.
"""
