"""Games that users write in one file of plain Python. docs/architecture.md says how the parts fit together."""
