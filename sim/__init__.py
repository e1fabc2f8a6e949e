"""The simulator: the games' rules, the compiled loop that plays them, and the readers of settings and played games."""
