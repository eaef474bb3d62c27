"""Finding one's way round Ultimate's grid. Boards, and a board's cells, count from 0."""

from tateti.rules import _ultimate
from tateti.rules.base import State

ANYWHERE = 9  # as the board to play in: any open one
DRAWN = 3  # as a board's result, after 0 for open and the two players

GRID = tuple(column + row for row in "123456789" for column in "abcdefghi")
GRID_NUMBERS = {name: number for number, name in enumerate(GRID)}


def cell_name(board: int, cell: int) -> str:
    row, column = board // 3 * 3 + cell // 3, board % 3 * 3 + cell % 3
    return GRID[9 * row + column]


def place_of(name: str) -> tuple[int, int]:
    """Its board, and its cell there."""
    row, column = divmod(GRID_NUMBERS[name], 9)
    return row // 3 * 3 + column // 3, row % 3 * 3 + column % 3


def small_board(state: State, board: int) -> bytes:
    return bytes(state.cells[GRID_NUMBERS[cell_name(board, cell)]] for cell in range(9))


def board_results(state: State) -> tuple[int, ...]:
    return _ultimate.board_results(state.cells)


def target_of(state: State) -> int:
    return state.memory[0]
