"""From camera frames to a hand: where it is, and whether it is open or closed."""
