"""Minimax over three lists of "X", "O" or None. It plays perfectly."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def minimax(board):
    cells = tuple(cell for row in board for cell in row)
    scores = move_scores(cells)
    return divmod(max(scores, key=scores.get), 3)


@cache
def move_scores(cells):
    """What each free cell is worth to the side to move."""
    mark = "O" if cells.count("X") > cells.count("O") else "X"
    free = [n for n in range(9) if cells[n] is None]
    return {n: score((*cells[:n], mark, *cells[n + 1 :])) for n in free}


def score(cells):
    """For the side that has just moved. A win with more cells to spare is worth more."""
    if any(cells[a] and cells[a] == cells[b] == cells[c] for a, b, c in LINES):
        return 1 + cells.count(None)
    return -max(move_scores(cells).values(), default=0)
