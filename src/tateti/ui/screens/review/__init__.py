"""Going back over a finished game: its moves, other lines, and another try at a mistake."""
