"""Crib cards: a few rules that a person can follow at the table. Each is a strategy that does just what they say."""
