"""Finding one's way round Ultimate's grid. Boards, and a board's cells, count from 0.

Ultimate's positions as text: nine rows of nine, the side to move, and the board to play in.

Nine small boards in a large one. A state remembers the board to play in.
"""

import re
from collections.abc import Iterable

from tateti.errors import IllegalMoveError, InvalidPositionError, quoted
from tateti.rules import _ultimate
from tateti.rules.base import MARKS, Rules, State, WrittenBoard, other
from tateti.rules.results import Outcome, Value
from tateti.rules.small_board import check_counts, check_lines, lines_of, side_to_move
from tateti.text.language import Sentence

# ---- Finding one's way round Ultimate's grid. Boards, and a board's cells, count from 0.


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


# ---- Ultimate's positions as text: nine rows of nine, the side to move, and the board to p


TARGETS = "123456789*"

_PIECES = {".": 0, "-": 0, "_": 0, "X": 1, "O": 2}
_STRAY = re.compile(r"[^-._XxOo/|,;\s]")


def write_grid(state: State) -> str:
    marks = "".join([MARKS[piece] for piece in state.cells])
    rows = "/".join(marks[start : start + 9] for start in range(0, 81, 9))
    return f"{rows} {MARKS[state.player]} {TARGETS[target_of(state)]}"


def read_grid(board: WrittenBoard) -> State:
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


# ---- Nine small boards in a large one. A state remembers the board to play in.


def boards_to_play(state: State) -> tuple[int, ...]:
    return tuple(sorted({place_of(move)[0] for move in Ultimate().moves(state)}))


class Ultimate(Rules):
    name = "ultimate"
    cells = GRID
    solved = False
    has_small_boards = True
    last_field = r"[1-9*]"

    def start(self, player: int) -> State:
        return State(bytes(81), player, (ANYWHERE,))

    def read(self, board: WrittenBoard) -> State:
        return read_grid(board)

    def write(self, state: State) -> str:
        return write_grid(state)

    def moves(self, state: State) -> tuple[str, ...]:
        numbers = _ultimate.legal_moves(state.cells, state.player, target_of(state))
        return tuple([GRID[number] for number in numbers])

    def after(self, state: State, move: str) -> State:
        grid = bytearray(state.cells)
        grid[GRID_NUMBERS[move]] = state.player
        cells, (board, target) = bytes(grid), place_of(move)
        large = _ultimate.board_results(cells)
        wins_game = large[board] and lines_of(bytes(large), state.player)
        return State(
            cells, other(state.player), (ANYWHERE if large[target] or wins_game else target,)
        )

    def outcome(self, state: State) -> Outcome | None:
        large, mover = bytes(board_results(state)), other(state.player)
        boards = {board for line in lines_of(large, mover) for board in line}
        if boards:
            return Outcome(MARKS[mover], tuple(c for c in GRID if place_of(c)[0] in boards))
        return Outcome(None, ()) if all(large) else None

    def why_illegal(self, state: State, text: str) -> IllegalMoveError:
        name, target = text.lower(), target_of(state)
        if name not in GRID_NUMBERS:
            return IllegalMoveError.because("move.unknown_on_grid", move=quoted(text))
        board, _ = place_of(name)
        if target not in (board, ANYWHERE):
            return IllegalMoveError.because("move.wrong_board", board=target + 1)
        if result := board_results(state)[board]:
            return IllegalMoveError.because(
                "move.board_full" if result == DRAWN else "move.board_won"
            )
        return IllegalMoveError.because("move.taken", cell=name)

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        raise ValueError(f"{self.name} is too large to solve")

    def move_of_digits(self, state: State, digits: str) -> str | None:
        """A board and a cell; or only a cell, of the board to play in."""
        places = [int(digit) - 1 for digit in digits]
        if len(places) == 1 and target_of(state) != ANYWHERE:
            places.insert(0, target_of(state))
        return cell_name(*places) if len(places) == 2 else None

    def remark(self, state: State) -> Sentence | None:
        target = target_of(state)
        if target == ANYWHERE:
            return None if self.outcome(state) else Sentence("remark.any_board")
        span = {"first": cell_name(target, 0), "last": cell_name(target, 8)}
        return Sentence("remark.board", {"board": target + 1, **span})
