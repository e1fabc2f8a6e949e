"""What one end or corner of a tile shows. Kernels import this, so it stays apart from types that change more often."""

Face = int | str  # a number, or "W" for a wild
