"""Helping a player: advice on a position, a review of a game, and the habits of strong play."""
