"""Estimates, tournaments, studies, tuning and stored runs. This layer returns DataFrames and draws nothing."""
