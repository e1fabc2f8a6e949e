"""The network's sizes and layout, which the kernels and the network files share."""

TRAINER_VERSION = 3  # goes up whenever the same games would teach a network something else

MAX_INPUTS = 1 << 14
UNITS, HIDDEN = 128, 32
HEADS = 8  # the later layers exist once for each stage of a game
SCALE_BITS = 10

# A head has a row of HIDDEN weights for each unit, and then these. The last holds the three outputs' biases.
HIDDEN_BIAS, GAIN, WIN, OWN_GAIN, OUTPUT_BIAS = range(UNITS, UNITS + 5)
HEAD_ROWS = UNITS + 5

# After the biases, the last row holds two weights for the points that custom rules have given in this hand: the
# share of them that will be lost again from the lead, and from the mover's own score. A rule may charge for a run
# and refund it when the run is complete, and no input would show that. Both are 0 until a network has met such a rule.
CUSTOM_LEAD, CUSTOM_POINTS = 3, 4
CUSTOM_SCALE = 4.0  # these weights are multiplied by this, so that they are learned in fewer steps
