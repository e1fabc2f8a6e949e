from dominolab import rule


@rule("all-fives", "final")
def caught(view, points=5):
    """Each double left in hand costs `points`."""
    return -points * sum(tile[0] == tile[1] for tile in view.hand)
