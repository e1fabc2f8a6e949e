"""The public view of each game: all that a user's strategy or custom rule can read.

The docstrings here are the manual: `dominolab strategies GAME --features` prints them.
"""
