"""Players that try moves in sampled games."""
