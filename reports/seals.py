"""The kinds of text file that Dominolab writes where a user tells it to."""

from dominolab.analyses.storage.ownership import Seal
from dominolab.reports import first_release

PAGE = Seal("page", "<!-- {} -->", first_release.is_page)
WEIGHTS = Seal("weights file", from_first_release=first_release.is_weights)
TRANSCRIPT = Seal("transcript")
BEST_RULES = Seal("rule file", from_first_release=first_release.is_best_rules)
