"""The `CompiledGame` that all games in one file share. It calls each game's own code by address."""
