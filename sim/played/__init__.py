"""Games that were played, read from records and transcripts, and written as transcripts."""
