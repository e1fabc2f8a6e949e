"""`dominolab play`: a local server, and the page in static/ that it serves.

The page knows no rules. It shows the HTML and the moves that views.py sends, and posts what the person did.
"""
