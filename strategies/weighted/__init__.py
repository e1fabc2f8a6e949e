"""Players that rate a move by a weighted sum of its features."""
