"""What all games share: their interface, the loop, views, random streams and hidden tiles."""
