"""What every game's players are built from."""
