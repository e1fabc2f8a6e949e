"""Games and positions, laid out for drawing.

Scores, chips, hands and reasons all come from a Position: see frames.py. Each game's module only says where things
lie, through an `BoardRenderer`. What comes out (see scene.py) is all that the text and the page know of the game.
"""
