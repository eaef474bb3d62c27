"""A board that a person is setting up in the editor, and that need not be a legal position yet."""

from itertools import zip_longest
from math import isqrt

from tateti.position import Position, cells_by_age, opponent, rules_of, target_board
from tateti.rules.ultimate import written_target

ANY_BOARD = "*"  # in place of the number of the board to play in


class BoardDraft:
    """The pieces, the side to move and, in Ultimate, the board to play in. Each can be changed."""

    def __init__(self, position: Position) -> None:
        self.rules = rules_of(position)
        self.has_ages = self.rules.pieces_have_ages
        self.has_boards = self.rules.has_small_boards
        self.turn = position.turn
        # Each occupied cell and its side. The dictionary's order is the pieces', oldest first.
        self.pieces = {cell: side for cell in cells_by_age(position) if (side := position[cell])}
        self.board = ""  # the board to play in, as the notation writes it
        if self.has_boards:
            target = target_board(position)
            self.board = ANY_BOARD if target is None else str(target + 1)
        self._first_player = opponent(self.turn) if self._lead(self.turn) else self.turn

    def cycle(self, cell: str) -> None:
        """Change a cell from empty to X, from X to O, or from O to empty.

        The side to move and the board to play in follow, as if this had been the last move.
        """
        before = self.pieces.pop(cell, None)
        if before != "O":
            self.pieces[cell] = "O" if before == "X" else "X"
        if lead := self._lead("X"):
            self.turn = "O" if lead > 0 else "X"
        else:
            self.turn = self._first_player
        if self.has_boards and cell in self.pieces:
            self.board = written_target(self._marks(), last_move=cell)

    def choose_turn(self, side: str) -> None:
        """Give the move to `side`. With as many pieces each, that makes it the first player."""
        self.turn = side
        if not self._lead(side):
            self._first_player = side

    def clear(self) -> None:
        """Empty the board, and give the move to X."""
        self.pieces = {}
        self.board = ANY_BOARD if self.has_boards else ""
        self.choose_turn("X")

    def cells_of(self, side: str) -> list[str]:
        """Return the cells of a side's pieces, oldest first."""
        return [cell for cell, piece in self.pieces.items() if piece == side]

    def position(self) -> Position:
        """Return the draft as a position. Raises InvalidPositionError, which says what is wrong."""
        marks = self._marks()
        across = isqrt(len(marks))
        rows = "/".join(marks[start : start + across] for start in range(0, len(marks), across))
        last_field = ",".join(self._order_of_play()) if self.has_ages else self.board
        return Position(f"{rows} {self.turn} {last_field}".strip(), rules=self.rules.name)

    def _marks(self) -> str:
        """Return "X", "O" or "." for every cell, in reading order."""
        return "".join(self.pieces.get(cell, ".") for cell in self.rules.cells)

    def _lead(self, side: str) -> int:
        """Return how many more pieces `side` has than its opponent."""
        return len(self.cells_of(side)) - len(self.cells_of(opponent(side)))

    def _order_of_play(self) -> list[str]:
        """Return the cells of all the pieces, oldest first, with the sides taking turns.

        If the counts do not allow that, return none, so that the error speaks of the counts.
        """
        last_mover = opponent(self.turn)
        if self._lead(last_mover) not in (0, 1):
            return []
        rounds = zip_longest(self.cells_of(last_mover)[::-1], self.cells_of(self.turn)[::-1])
        newest_first = [cell for pair in rounds for cell in pair if cell]
        return newest_first[::-1]
