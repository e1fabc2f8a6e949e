"""Users' own strategies."""
