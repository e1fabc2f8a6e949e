"""A folder for each game, and their register."""
