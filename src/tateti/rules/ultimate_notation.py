"""Ultimate's positions as text: nine rows of nine, the side to move, and the board to play in."""

import re
from collections.abc import Iterable

from tateti.errors import InvalidPositionError, quoted
from tateti.rules.base import MARKS, State, Written, other
from tateti.rules.nine_boards import ANYWHERE, board_results, small_board, target_of
from tateti.rules.small_board import check_counts, check_lines, lines_of, side_to_move

TARGETS = "123456789*"

_PIECES = {".": 0, "-": 0, "_": 0, "X": 1, "O": 2}
_STRAY = re.compile(r"[^-._XxOo/|,;\s]")


def write_grid(state: State) -> str:
    marks = "".join([MARKS[piece] for piece in state.cells])
    rows = "/".join(marks[start : start + 9] for start in range(0, 81, 9))
    return f"{rows} {MARKS[state.player]} {TARGETS[target_of(state)]}"


def read_grid(board: Written) -> State:
    """The side may be left out, and so may the board to play in where it can only be any."""
    if not isinstance(board, str):
        raise TypeError(f"an ultimate position is written as a str, not {type(board).__name__}")
    text = board.strip().strip("\"'")
    target = TARGETS.index(text[-1]) if text.endswith(tuple(TARGETS)) else None
    cells, player = _read_cells(text if target is None else text[:-1])

    state = State(cells, 1, (ANYWHERE if target is None else target,))
    large = bytes(board_results(state))
    state = state._replace(player=player or side_to_move(cells, 1 if lines_of(large, 1) else 0))
    check_counts(cells, state.player)
    _check_small_boards(state)
    check_lines(large, state.player)
    if lines_of(large, other(state.player)) or all(large):
        state = state._replace(memory=(ANYWHERE,))  # nobody is sent anywhere after the end
        _check_last_move(state, range(9))
    elif target is None and any(cells):
        raise InvalidPositionError.because("grid.no_target")
    elif target_of(state) == ANYWHERE:
        _check_last_move(state, [cell for cell in range(9) if large[cell]])
    elif large[target_of(state)]:
        raise InvalidPositionError.because("grid.closed_target", board=target_of(state) + 1)
    elif not any(cells):
        raise InvalidPositionError.because("grid.not_sent")
    else:
        _check_last_move(state, [target_of(state)])
    return state


def _read_cells(text: str) -> tuple[bytes, int | None]:
    if stray := _STRAY.search(text):
        raise InvalidPositionError.because("grid.character", character=quoted(stray[0]))
    groups = re.findall(r"[-._XO]+", text.upper())
    side = groups.pop() if len(groups) > 1 and groups[-1] in ("X", "O") else None
    if [len(group) for group in groups] not in ([9] * 9, [81]):
        raise InvalidPositionError.because("grid.rows")
    return bytes(_PIECES[mark] for mark in "".join(groups)), _PIECES[side] if side else None


def _check_small_boards(state: State) -> None:
    """A board closes at its first line, so one piece must have made all the lines that it has."""
    for board in range(9):
        cells = small_board(state, board)
        if (lines_of(cells, 1) or lines_of(cells, 2)) and not _closing_cells(cells):
            raise InvalidPositionError.because("grid.played_on", board=board + 1)


def _closing_cells(cells: bytes) -> set[int]:
    """Which of a small board's pieces can have been its last."""
    lines = lines_of(cells, 1) + lines_of(cells, 2)
    return {cell for cell in range(9) if cells[cell] and all(cell in line for line in lines)}


def _check_last_move(state: State, sending: Iterable[int]) -> None:
    """The side that just moved must have a piece that can have been the last, on such a cell."""
    mover, large = other(state.player), bytes(board_results(state))
    ending_lines = lines_of(large, mover)
    possible: set[int] = set()
    for board in range(9):
        if all(board in line for line in ending_lines):
            cells = small_board(state, board)
            possible |= {cell for cell in _closing_cells(cells) if cells[cell] == mover}
    if any(state.cells) and possible.isdisjoint(sending):
        raise InvalidPositionError.because("grid.not_sent")
