"""The kinds of text file that Dominolab writes where a user tells it to."""

from dominolab.analyses.storage.ownership import Seal

PAGE = Seal("page", "<!-- {} -->")
LOG = Seal("log", "<!-- {} -->")
WEIGHTS = Seal("weights file")
TRANSCRIPT = Seal("transcript")
BEST_RULES = Seal("rule file")
