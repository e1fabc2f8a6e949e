"""Whole sentences from typed results, a module for each study. Nothing here plays a game."""
