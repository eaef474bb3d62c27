"""What is true of nine cells. A faulty program reaches boards that no `Position` would hold."""

from functools import cache

from tateti.checking.source.turns import FREE
from tateti.position import opponent
from tateti.rules.base import COLUMNS, DIAGONALS, ROWS
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_LINES = {"row": ROWS, "column": COLUMNS, "diagonal": DIAGONALS}
DRAW, OPEN = "draw", "open"


@cache
def lines_in(cells: str) -> dict[str, Sentence]:
    """Return, for each side that has three in a row, the sentence that says where."""
    return {
        cells[a]: Sentence(f"fact.{kind}", {"side": cells[a], "first": CELLS[a], "last": CELLS[c]})
        for kind, lines in _LINES.items()
        for a, b, c in lines
        if cells[a] == cells[b] == cells[c] != FREE
    }


def status(cells: str) -> str:
    """Return the side that has won, or DRAW, or OPEN."""
    return next(iter(lines_in(cells)), OPEN if FREE in cells else DRAW)


@cache
def with_best_play(cells: str, mover: str) -> str:
    """Return the side that wins with best play, or DRAW."""
    if status(cells) != OPEN:
        return status(cells)
    after = (placed(cells, cell, mover) for cell in free_cells(cells))
    results = {with_best_play(board, opponent(mover)) for board in after}
    return next(result for result in (mover, DRAW, opponent(mover)) if result in results)


def free_cells(cells: str) -> list[int]:
    return [number for number, cell in enumerate(cells) if cell == FREE]


def placed(cells: str, number: int, piece: str) -> str:
    return cells[:number] + piece + cells[number + 1 :]


def side_to_move(cells: str) -> str | None:
    """Return whose turn it is in a game that X began, or None if there is no such game."""
    return {0: "X", 1: "O"}.get(cells.count("X") - cells.count("O"))


def state_fact(cells: str) -> Sentence:
    """Say who has won, or that the game is drawn, or that it goes on."""
    if status(cells) == OPEN:
        return Sentence("fact.unfinished", {"cell": CELLS[cells.index(FREE)]})
    return lines_in(cells).get(status(cells), Sentence("fact.drawn"))


def turn_fact(side: str) -> Sentence:
    return Sentence("fact.turn", {"side": side})


def value_fact(cells: str, mover: str) -> Sentence:
    """Say how the game ends with best play."""
    if status(cells) != OPEN:
        return state_fact(cells)
    side = with_best_play(cells, mover)
    key = "fact.will_draw" if side == DRAW else "fact.will_win"
    return Sentence(key, {"mover": mover, "side": side})
