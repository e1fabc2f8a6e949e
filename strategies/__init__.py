"""The players, by game, and the loader for users' own."""
