"""What the rule sets on one 3×3 board share. The compiled core judges the lines."""

from collections.abc import Sequence

from tateti import _minimax
from tateti.errors import IllegalMoveError, InvalidPositionError, quoted
from tateti.reading.board import read_board
from tateti.rules.base import MARKS, Rules, State, WrittenBoard, other
from tateti.rules.notation import CELL_NUMBERS, CELLS, read_move, write_position
from tateti.rules.results import Outcome

ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8))
COLUMNS = ((0, 3, 6), (1, 4, 7), (2, 5, 8))
DIAGONALS = ((0, 4, 8), (2, 4, 6))
LINES = ROWS + COLUMNS + DIAGONALS


def lines_of(cells: Sequence[object], player: object) -> list[tuple[int, int, int]]:
    return [(a, b, c) for a, b, c in LINES if cells[a] == cells[b] == cells[c] == player]


def check_counts(cells: bytes, player: int) -> None:
    """The sides take turns, and either may have started."""
    own, theirs = cells.count(player), cells.count(other(player))
    if abs(own - theirs) > 1:
        key = "position.counts_one" if cells.count(1) == 1 else "position.counts"
        raise InvalidPositionError.because(key, x=cells.count(1), o=cells.count(2))
    if own > theirs:
        raise InvalidPositionError.because("position.ahead", player=MARKS[player])


def check_lines(cells: bytes, player: int) -> None:
    """A line ends the game, so only the side that just moved can have one."""
    if lines_of(cells, player) and lines_of(cells, other(player)):
        raise InvalidPositionError.because("position.both_lines")
    if lines_of(cells, player):
        raise InvalidPositionError.because("position.has_line", player=MARKS[player])


def side_to_move(cells: bytes, line_owner: int) -> int:
    """Who moves, when the text does not say."""
    if cells.count(1) != cells.count(2):
        return min(1, 2, key=cells.count)
    return 2 if line_owner == 1 else 1


class SmallBoard(Rules):
    """Pieces are placed on free cells until there is a line, or no room."""

    cells = CELLS
    most_pieces = 5  # that a side can have on the board

    def read(self, board: WrittenBoard) -> State:
        cells, player = read_board(board)
        return self.checked(State(cells, player or side_to_move(cells, _minimax.line_owner(cells))))

    def checked(self, state: State) -> State:
        check_counts(state.cells, state.player)
        check_lines(state.cells, state.player)
        if state.cells.count(ahead := other(state.player)) > self.most_pieces:
            raise InvalidPositionError.because("position.too_many", player=MARKS[ahead])
        return state

    def write(self, state: State) -> str:
        return write_position(state.cells, state.player)

    def is_over(self, state: State) -> bool:
        return bool(_minimax.line_owner(state.cells)) or _minimax.is_filled(state.cells)

    def moves(self, state: State) -> tuple[str, ...]:
        if self.is_over(state):
            return ()
        return tuple([name for name, piece in zip(CELLS, state.cells, strict=True) if not piece])

    def after(self, state: State, move: str) -> State:
        board = bytearray(state.cells)
        board[CELL_NUMBERS[move]] = state.player
        return State(bytes(board), other(state.player))

    def outcome(self, state: State) -> Outcome | None:
        owner = _minimax.line_owner(state.cells)
        if not owner:
            return Outcome(None, ()) if _minimax.is_filled(state.cells) else None
        in_line = {cell for line in lines_of(state.cells, owner) for cell in line}
        winner = other(owner) if self.line_loses else owner
        return Outcome(MARKS[winner], tuple(CELLS[cell] for cell in sorted(in_line)))

    def move_of_digits(self, state: State, digits: str) -> str | None:
        return "".join(CELLS[int(digit) - 1] for digit in digits) or None

    def why_illegal(self, state: State, text: str) -> IllegalMoveError:
        try:
            source, target = read_move(text.lower())
        except KeyError:
            return IllegalMoveError.because("move.unknown", move=quoted(text))
        return self.why_not(state, source, target)

    def why_not(self, state: State, source: int | None, target: int) -> IllegalMoveError:
        if source is not None:
            return IllegalMoveError.because("move.no_slides")
        return IllegalMoveError.because("move.taken", cell=CELLS[target])
