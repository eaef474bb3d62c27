"""Going back over a finished game, and trying a move again."""
