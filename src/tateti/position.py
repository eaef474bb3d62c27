"""An immutable position: the cells, the side to move and the rule set."""

from typing import NamedTuple

from tateti import rules as rulebook
from tateti.errors import check_name
from tateti.rules.notation import CELL_NUMBERS, CELLS, MARKS, read_position, write_position


class Outcome(NamedTuple):
    """How a game ended: "X", "O" or None for a draw, and the cells of every completed line."""

    winner: str | None
    cells: tuple[str, ...]


class Position:
    """`Position("XOX/.O./X.. O")`, or the empty board with X to move."""

    # The package's other modules read these; they are not for its users.
    __slots__ = ("_cells", "_player", "_rules")
    _cells: bytes
    _player: int
    _rules: str

    __iter__ = None  # or Python would try position[0], position[1], ...

    def __init__(self, text: str | None = None, *, rules: str = "classic") -> None:
        check_name("rules", rules, rulebook.RULES)
        if not isinstance(text, str | None):
            raise TypeError(f"a position is written as a str, not {type(text).__name__}")
        cells, player = (bytes(9), 1) if text is None else read_position(text)
        player = player or rulebook.side_to_move(cells)
        rulebook.check_position(cells, player, rules)
        self._cells, self._player, self._rules = cells, player, rules

    @property
    def turn(self) -> str:
        """The side to move, "X" or "O"."""
        return MARKS[self._player]

    @property
    def rules(self) -> str:
        return self._rules

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """In reading order; empty once the game is over."""
        return rulebook.legal_moves(self._cells, self._player, self._rules)

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        if not rulebook.is_over(self._cells):
            return None
        winner = rulebook.winner(self._cells, self._rules)
        cells = sorted({cell for line in rulebook.completed_lines(self._cells) for cell in line})
        return Outcome(MARKS[winner] if winner else None, tuple(CELLS[cell] for cell in cells))

    def play(self, move: str) -> "Position":
        """The position after `move`, a cell such as "b2" or a slide such as "a1b2"."""
        if not isinstance(move, str) or move.lower() not in self.legal_moves:
            raise rulebook.refusal(self._cells, self._player, self._rules, str(move))
        after = object.__new__(Position)
        after._cells = rulebook.after_move(self._cells, self._player, move.lower())
        after._player, after._rules = rulebook.other(self._player), self._rules
        return after

    def __getitem__(self, cell: str) -> str | None:
        piece = self._cells[CELL_NUMBERS[str(cell).lower()]]
        return MARKS[piece] if piece else None

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[bytes, int, str]:
        return self._cells, self._player, self._rules

    def __str__(self) -> str:
        return write_position(self._cells, self._player)

    def __repr__(self) -> str:
        rules = "" if self._rules == rulebook.CLASSIC else f", rules={self._rules!r}"
        return f"Position({str(self)!r}{rules})"

    # A pickle holds only the notation, so it outlives any change to the fields.
    def __getstate__(self) -> tuple[str, str]:
        return str(self), self._rules

    def __setstate__(self, state: tuple[str, str]) -> None:
        Position.__init__(self, state[0], rules=state[1])


def empty_board(turn: str, rules: str) -> Position:
    return Position(f".../.../... {turn}", rules=rules)


def opponent(player: str) -> str:
    return "O" if player == "X" else "X"


def check_is_position(position: object) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")
