"""What each game supplies to the players."""
