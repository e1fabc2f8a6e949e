"""The sizes of the network, which the kernels and the file share."""

MAX_INPUTS = 1 << 14
UNITS, HIDDEN = 128, 32
HEADS = 8  # the later layers exist once for each stage of a game
SCALE_BITS = 10

# A head has a row of HIDDEN weights for each unit, and then these. The last holds the three outputs' biases.
HIDDEN_BIAS, GAIN, WIN, OWN_GAIN, OUTPUT_BIAS = range(UNITS, UNITS + 5)
HEAD_ROWS = UNITS + 5
