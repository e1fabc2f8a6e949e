"""Trominii, as we reconstruct it from the published rules."""
