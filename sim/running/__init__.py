"""Playing many games: a setup, its engine, and the threads or cluster that run it."""
