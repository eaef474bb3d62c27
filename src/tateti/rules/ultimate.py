"""Ultimate: nine small boards in a large one. Each move sends the opponent to a small board.

A state's cells are the whole 9×9 grid in reading order, and its memory is the board to play in,
called the target. The small boards are numbered from 0 to 8, and so are the cells of each.
"""

import re
from collections.abc import Iterable
from functools import cache

from tateti.errors import IllegalMoveError, InvalidPositionError, quoted
from tateti.rules import _ultimate
from tateti.rules.base import MARKS, Rules, State, WrittenBoard, other
from tateti.rules.results import Outcome, Value
from tateti.rules.small_board import check_counts, check_lines, lines_of, side_to_move
from tateti.text.language import Sentence

GRID = tuple(column + row for row in "123456789" for column in "abcdefghi")
GRID_NUMBERS = {name: number for number, name in enumerate(GRID)}

ANYWHERE = 9  # the target when any open board will do
TARGETS = "123456789*"  # TARGETS[target] is how the notation writes it
OPEN, DRAWN = 0, 3  # a small board's result is one of these, or the player who won it


# ---- The grid -----------------------------------------------------------------------------------


def cell_name(board: int, cell: int) -> str:
    """Return the name of a small board's cell. Cell 0 of board 4 is "d4"."""
    row = board // 3 * 3 + cell // 3
    column = board % 3 * 3 + cell % 3
    return GRID[9 * row + column]


@cache
def place_of(name: str) -> tuple[int, int]:
    """Return the small board of a named cell, and its number there. "d4" gives (4, 0)."""
    row, column = divmod(GRID_NUMBERS[name], 9)
    return row // 3 * 3 + column // 3, row % 3 * 3 + column % 3


def small_board(state: State, board: int) -> bytes:
    """Return the nine cells of one small board."""
    return bytes(state.cells[GRID_NUMBERS[cell_name(board, cell)]] for cell in range(9))


def board_results(state: State) -> tuple[int, ...]:
    """Return the large board: for each small one, OPEN, DRAWN, or the player who won it."""
    return _ultimate.board_results(state.cells)


def target_of(state: State) -> int:
    """Return the small board to play in, or ANYWHERE."""
    return state.memory[0]


def boards_to_play(state: State) -> tuple[int, ...]:
    """Return the small boards that have a legal move."""
    return tuple(sorted({place_of(move)[0] for move in Ultimate().moves(state)}))


def written_target(marks: str, last_move: str) -> str:
    """Return the board to play in, "1" to "9" or "*", for 81 marks whose newest is on `last_move`.

    The marks, each "X", "O" or ".", need not make a legal position.
    """
    cells = bytes(_PIECES[mark] for mark in marks)
    return TARGETS[_target_after(cells, last_move)]


def _target_after(cells: bytes, move: str) -> int:
    """Return the board to which `move` sends the opponent. `cells` already has its piece."""
    board, cell = place_of(move)
    large = _ultimate.board_results(cells)
    wins_game = large[board] != OPEN and lines_of(large, cells[GRID_NUMBERS[move]])
    return ANYWHERE if large[cell] != OPEN or wins_game else cell


# ---- The rules ----------------------------------------------------------------------------------


class Ultimate(Rules):
    """Three in a row wins a small board, and three small boards in a row win the game."""

    name = "ultimate"
    cells = GRID
    solved = False
    has_small_boards = True
    last_field = r"[1-9*]"

    def start(self, player: int) -> State:
        return State(bytes(81), player, (ANYWHERE,))

    def read(self, board: WrittenBoard) -> State:
        return _read_grid(board)

    def write(self, state: State) -> str:
        marks = "".join([MARKS[piece] for piece in state.cells])
        rows = "/".join(marks[start : start + 9] for start in range(0, 81, 9))
        return f"{rows} {MARKS[state.player]} {TARGETS[target_of(state)]}"

    def moves(self, state: State) -> tuple[str, ...]:
        numbers = _ultimate.legal_moves(state.cells, state.player, target_of(state))
        return tuple([GRID[number] for number in numbers])

    def after(self, state: State, move: str) -> State:
        grid = bytearray(state.cells)
        grid[GRID_NUMBERS[move]] = state.player
        cells = bytes(grid)
        return State(cells, other(state.player), (_target_after(cells, move),))

    def outcome(self, state: State) -> Outcome | None:
        large, last_mover = board_results(state), other(state.player)
        in_line = {board for line in lines_of(large, last_mover) for board in line}
        if in_line:
            cells = tuple(name for name in GRID if place_of(name)[0] in in_line)
            return Outcome(MARKS[last_mover], cells)
        if OPEN in large:
            return None
        lead_of_x = large.count(1) - large.count(2)
        if self.by_majority and lead_of_x != 0:
            return Outcome("X" if lead_of_x > 0 else "O", ())
        return Outcome(None, ())

    def why_illegal(self, state: State, text: str) -> IllegalMoveError:
        name, target = text.lower(), target_of(state)
        if name not in GRID_NUMBERS:
            return IllegalMoveError.because("move.unknown_on_grid", move=quoted(text))
        board, _ = place_of(name)
        if target not in (board, ANYWHERE):
            return IllegalMoveError.because("move.wrong_board", board=target + 1)
        result = board_results(state)[board]
        if result == OPEN:
            return IllegalMoveError.because("move.taken", cell=name)
        return IllegalMoveError.because("move.board_full" if result == DRAWN else "move.board_won")

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        raise ValueError(f"{self.name} is too large to solve")

    def move_of_digits(self, state: State, digits: str) -> str | None:
        """Read two digits as a board and a cell, and one as a cell of the board to play in."""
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


class UltimateByMajority(Ultimate):
    """CodinGame's Ultimate: with no line, a full large board goes to the side with more boards.

    So here the last move of a game can lose it.
    """

    name = "ultimate-majority"
    by_majority = True
    has_tile = False


# ---- Reading a position -------------------------------------------------------------------------

_PIECES = {".": 0, "-": 0, "_": 0, "X": 1, "O": 2}
_STRAY_CHARACTER = re.compile(r"[^-._XxOo/|,;\s]")


def _read_grid(board: WrittenBoard) -> State:
    """Read nine rows of nine cells, then the side to move, and then the board to play in.

    The side may be left out. So may the board, before the first move and after the last.
    """
    if not isinstance(board, str):
        raise TypeError(f"an ultimate position is written as a str, not {type(board).__name__}")
    text = board.strip().strip("\"'")
    target = TARGETS.index(text[-1]) if text.endswith(tuple(TARGETS)) else None
    cells, given_player = _read_cells(text if target is None else text[:-1])
    large = bytes(_ultimate.board_results(cells))
    player = given_player or side_to_move(cells, line_owner=1 if lines_of(large, 1) else 0)
    state = State(cells, player, (ANYWHERE if target is None else target,))

    check_counts(cells, player)
    _check_small_boards(state)
    check_lines(large, player)
    is_over = lines_of(large, other(player)) or OPEN not in large
    if is_over:
        _check_last_move(state, sending_cells=range(9))
        return state._replace(memory=(ANYWHERE,))  # nobody is sent anywhere after the end
    if target is None and any(cells):
        raise InvalidPositionError.because("grid.no_target")
    _check_target(state)
    return state


def _read_cells(text: str) -> tuple[bytes, int | None]:
    """Return the 81 cells, and the side to move if the text gives it."""
    if stray := _STRAY_CHARACTER.search(text):
        raise InvalidPositionError.because("grid.character", character=quoted(stray[0]))
    groups = re.findall(r"[-._XO]+", text.upper())
    side = groups.pop() if len(groups) > 1 and groups[-1] in ("X", "O") else None
    if [len(group) for group in groups] not in ([9] * 9, [81]):
        raise InvalidPositionError.because("grid.rows")
    cells = bytes(_PIECES[mark] for mark in "".join(groups))
    return cells, _PIECES[side] if side else None


def _check_small_boards(state: State) -> None:
    """Refuse a small board that was played in after it had been won."""
    for board in range(9):
        cells = small_board(state, board)
        is_won = lines_of(cells, 1) or lines_of(cells, 2)
        if is_won and not _possible_last_cells(cells):
            raise InvalidPositionError.because("grid.played_on", board=board + 1)


def _possible_last_cells(cells: bytes) -> set[int]:
    """Return the cells of a small board whose piece can have been the last one placed there.

    A board closes at its first line, so its last piece must be in every line that it has.
    """
    lines = lines_of(cells, 1) + lines_of(cells, 2)
    return {cell for cell in range(9) if cells[cell] and all(cell in line for line in lines)}


def _check_target(state: State) -> None:
    """Refuse an unfinished game if no last move can have sent the player to its target."""
    large, target = board_results(state), target_of(state)
    if target == ANYWHERE:
        closed_boards = [board for board in range(9) if large[board] != OPEN]
        _check_last_move(state, sending_cells=closed_boards)
    elif large[target] != OPEN:
        raise InvalidPositionError.because("grid.closed_target", board=target + 1)
    elif not any(state.cells):
        raise InvalidPositionError.because("grid.not_sent")
    else:
        _check_last_move(state, sending_cells=[target])


def _check_last_move(state: State, sending_cells: Iterable[int]) -> None:
    """Raise InvalidPositionError unless the last move can have been on one of `sending_cells`."""
    last_mover = other(state.player)
    winning_lines = lines_of(board_results(state), last_mover)
    possible: set[int] = set()
    for board in range(9):
        if all(board in line for line in winning_lines):  # a game, too, ends at its first line
            cells = small_board(state, board)
            possible |= {cell for cell in _possible_last_cells(cells) if cells[cell] == last_mover}
    if any(state.cells) and possible.isdisjoint(sending_cells):
        raise InvalidPositionError.because("grid.not_sent")
