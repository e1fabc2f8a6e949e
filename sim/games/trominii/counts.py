"""Where each statistic of Trominii lies in a state's `counts`."""

PIECES_PLAYED, PASSES, JAMMED, SCORING_PLAYS, WILD_PLAYS = range(5)
PLAY_POINTS = 8  # by seat
