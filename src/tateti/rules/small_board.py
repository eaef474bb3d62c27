"""What every game on one 3×3 board starts from, and the checks of a written position."""

from collections.abc import Sequence

from tateti import _minimax
from tateti.errors import IllegalMoveError, InvalidPositionError, quoted
from tateti.parsing.board import Board, read_board
from tateti.rules.base import LINES, MARKS, Line, Rules, State, WrittenBoard, other
from tateti.rules.notation import CELL_NUMBERS, CELLS, read_move
from tateti.rules.results import Outcome


class SmallBoard(Rules):
    """The sides take turns to place a piece on a free cell, until there is a line or no room."""

    cells = CELLS
    most_pieces = 5  # that one side can have on the board

    def line_owner(self, cells: bytes) -> int:
        """Return the player who has a line, or 0 if nobody has."""
        if self.lines is LINES:
            return _minimax.line_owner(cells)  # the very check that the search makes
        return next((player for player in (1, 2) if lines_of(cells, player, self.lines)), 0)

    def is_over(self, state: State) -> bool:
        """Say whether the board has a line, or is full."""
        return bool(self.line_owner(state.cells)) or _minimax.is_filled(state.cells)

    def moves(self, state: State) -> tuple[str, ...]:
        if self.is_over(state):
            return ()
        return tuple([name for name, piece in zip(CELLS, state.cells, strict=True) if not piece])

    def after(self, state: State, move: str) -> State:
        board = bytearray(state.cells)
        board[CELL_NUMBERS[move]] = state.player
        return State(bytes(board), other(state.player))

    def outcome(self, state: State) -> Outcome | None:
        owner = self.line_owner(state.cells)
        if not owner:
            return Outcome(None, ()) if _minimax.is_filled(state.cells) else None
        in_line = {cell for line in lines_of(state.cells, owner, self.lines) for cell in line}
        winner = other(owner) if self.line_loses else owner
        return Outcome(MARKS[winner], tuple(CELLS[cell] for cell in sorted(in_line)))

    def read(self, board: WrittenBoard) -> State:
        written = read_board(board)
        if written.last_field:
            raise InvalidPositionError.because(
                "reading.not_a_side", text=quoted(written.last_field)
            )
        return self.state_of(written)

    def state_of(self, written: Board) -> State:
        """Return the state of a board's cells and side. Raises InvalidPositionError if illegal."""
        cells = bytes(map(MARKS.index, written.cells))
        player = MARKS.index(written.side) or side_to_move(cells, self.line_owner(cells))
        check_counts(cells, player)
        check_lines(cells, player, self.lines)
        if cells.count(other(player)) > self.most_pieces:
            raise InvalidPositionError.because("position.too_many", player=MARKS[other(player)])
        return State(cells, player)

    def write(self, state: State) -> str:
        marks = "".join([MARKS[piece] for piece in state.cells])
        return f"{marks[:3]}/{marks[3:6]}/{marks[6:]} {MARKS[state.player]}"

    def move_of_digits(self, state: State, digits: str) -> str | None:
        return "".join(CELLS[int(digit) - 1] for digit in digits) or None

    def why_illegal(self, state: State, text: str) -> IllegalMoveError:
        try:
            source, target = read_move(text.lower())
        except KeyError:
            return IllegalMoveError.because("move.unknown", move=quoted(text))
        return self.why_refused(state, source, target)

    def why_refused(self, state: State, source: int | None, target: int) -> IllegalMoveError:
        """Return the error for a move that names real cells, but cannot be played."""
        if source is not None:
            return IllegalMoveError.because("move.no_slides")
        return IllegalMoveError.because("move.taken", cell=CELLS[target])


def lines_of(cells: Sequence[object], player: object, lines: Sequence[Line] = LINES) -> list[Line]:
    """Return those of `lines` whose three cells all hold `player`."""
    return [(a, b, c) for a, b, c in lines if cells[a] == cells[b] == cells[c] == player]


def check_counts(cells: bytes, player: int) -> None:
    """Raise InvalidPositionError unless taking turns gives these counts. Either side may start."""
    own, theirs = cells.count(player), cells.count(other(player))
    if abs(own - theirs) > 1:
        key = "position.counts_one" if cells.count(1) == 1 else "position.counts"
        raise InvalidPositionError.because(key, x=cells.count(1), o=cells.count(2))
    if own > theirs:
        raise InvalidPositionError.because("position.ahead", player=MARKS[player])


def check_lines(cells: bytes, player: int, lines: Sequence[Line] = LINES) -> None:
    """Raise InvalidPositionError if `player`, who is to move, has a line: that ends the game."""
    if not lines_of(cells, player, lines):
        return
    if lines_of(cells, other(player), lines):
        raise InvalidPositionError.because("position.both_lines")
    raise InvalidPositionError.because("position.has_line", player=MARKS[player])


def side_to_move(cells: bytes, line_owner: int) -> int:
    """Work out who moves, for a text that does not say.

    It is the side with fewer pieces. With as many each it is X, unless X has just made a line.
    """
    if cells.count(1) != cells.count(2):
        return min(1, 2, key=cells.count)
    return 2 if line_owner == 1 else 1
