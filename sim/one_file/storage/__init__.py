"""The numbers, zones and grids of a game in one file. The same kernels serve compiled code and plain Python."""
