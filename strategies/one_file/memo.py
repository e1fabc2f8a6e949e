"""The scratch space in which `expert` tries the moves of a game in one file."""

from dominolab.sim.native.record import Record, array
from dominolab.sim.one_file.limits import MOST_TILES
from dominolab.sim.one_file.storage.state import View


class Prospects(Record):
    """What a seat could do next with some tiles, if it held them. Each array is by kind of tile."""

    is_asked: list[int] = array("i1", MOST_TILES)
    plays: list[int] = array("i4", MOST_TILES)  # how many moves it has
    best: list[int] = array("i4", MOST_TILES)  # the most that one of those adds to the lead


class Memo(Record):
    # These come from the game's pilot.
    breadth: int  # how many moves the network is shown
    usual_moves: int  # in a game
    point_step: float  # the points to one step of an input for a move's points
    lead_step: float  # the same for a lead
    pips_step: float  # and for the pips in a hand
    has_dominoes: bool
    zones_drawn_from: int  # a mask of areas. Tiles in the others are out of play
    scores_prospects: bool  # whether each prospect is played to see its points, and not only counted
    asks_opponent: bool  # whether the next seat's prospects are counted too

    own: Prospects
    opponent: Prospects
    guessed: View  # the position of the decision
    after: View  # after the move that is being described
    imagined: View
    tried: View
