"""Games kept on disk, so that a command can resume."""
