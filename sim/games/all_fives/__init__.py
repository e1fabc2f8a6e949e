"""All Fives, the traditional scoring domino game."""
