"""A module for each study. Each measures, and gives a typed result for reports/words/studies/ to describe."""
