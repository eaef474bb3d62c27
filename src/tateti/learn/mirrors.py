"""Names for the board's eight symmetries, to say how one position is an image of another."""

from tateti.position import Position, state_of

# For each cell of the image, in reading order, the cell of the original that it shows.
SYMMETRIES = {
    "same": (0, 1, 2, 3, 4, 5, 6, 7, 8),
    "left_right": (2, 1, 0, 5, 4, 3, 8, 7, 6),
    "top_bottom": (6, 7, 8, 3, 4, 5, 0, 1, 2),
    "diagonal": (0, 3, 6, 1, 4, 7, 2, 5, 8),
    "other_diagonal": (8, 5, 2, 7, 4, 1, 6, 3, 0),
    "turn_right": (6, 3, 0, 7, 4, 1, 8, 5, 2),
    "half_turn": (8, 7, 6, 5, 4, 3, 2, 1, 0),
    "turn_left": (2, 5, 8, 1, 4, 7, 0, 3, 6),
}


def images(position: Position) -> dict[str, bytes]:
    cells = state_of(position).cells
    return {name: bytes(cells[cell] for cell in order) for name, order in SYMMETRIES.items()}


def symmetry_between(original: Position, image: Position) -> str:
    return next(name for name, cells in images(original).items() if cells == state_of(image).cells)
