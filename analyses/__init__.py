"""Estimates, tournaments, studies, tuning and stored runs. This layer measures, and draws nothing."""
