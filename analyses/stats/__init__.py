"""Means over deals with their errors, and ratings."""
