"""The compiled core: bits, random streams, the runner, and a folder for each game."""
