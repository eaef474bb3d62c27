"""One view a kind of board."""
