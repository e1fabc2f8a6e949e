"""The rule lab: what a change of rules does to a game."""
