"""Advice, reviews and explanations, as sentences, tables and JSON."""
