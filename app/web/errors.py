"""The failures that a request can meet, besides bad input."""

from dominolab.sim.errors import DominolabError


class NotFound(DominolabError):
    """There is no such game, job or page."""


class Stale(DominolabError):
    """The request was made for an earlier state of the game."""


class Stopped(DominolabError):
    """The person stopped the job."""
