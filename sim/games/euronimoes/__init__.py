"""Euronimoes, by Dave Ross."""
