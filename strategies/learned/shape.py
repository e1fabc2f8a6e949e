"""The sizes of the network, which the kernels and the file share."""

MAX_INPUTS = 1 << 14
UNITS, HIDDEN = 128, 32
HEADS = 8  # the later layers exist once for each stage of a game
SCALE_BITS = 10

# A head has a row of HIDDEN weights for each unit, and then these. The last holds the two outputs' biases.
HIDDEN_BIAS, GAIN, WIN, OUTPUT_BIAS = range(UNITS, UNITS + 4)
HEAD_ROWS = UNITS + 4
