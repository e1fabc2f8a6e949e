"""Charts, board drawings and HTML pages. This layer renders data and computes nothing."""
