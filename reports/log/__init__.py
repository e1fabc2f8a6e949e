"""The log of experiments: what is kept of each one, and the pages that show them all."""
