"""From the class of a game in one file to machine code."""
