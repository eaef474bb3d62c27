"""Who chooses a move: the levels, an outside program, and thinking in the background."""
