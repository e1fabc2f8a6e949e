"""What coaching needs to know of each game."""
