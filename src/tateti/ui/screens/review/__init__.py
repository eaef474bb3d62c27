"""The review: its screen, its list of moves and its graph."""
