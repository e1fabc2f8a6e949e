"""The sentences, tables and charts of `compare`, `sweep` and `tune`."""
