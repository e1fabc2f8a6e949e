"""The players of games in one file. They know a game only by trying its moves."""
