"""A position, which never changes, and the questions that the rest of Tateti asks about one."""

from tateti.errors import IllegalMoveError, check_choice, plain_str
from tateti.rules import DEFAULT_RULES, RULE_SETS, ultimate
from tateti.rules.base import MARKS, Rules, State, WrittenBoard
from tateti.rules.results import Outcome
from tateti.text.language import Sentence


class Position:
    """A board and the side to move, under one rule set. A move gives a new position.

    `Position("XOX/.O./X.. O")` reads text, or a list of rows or of cells, and raises
    InvalidPositionError if it cannot. `Position()` is the empty board with X to move.
    """

    __slots__ = ("_rules", "_state")
    _rules: Rules
    _state: State

    __iter__ = None  # or Python would try position[0], position[1], ...

    def __init__(self, text: WrittenBoard | None = None, *, rules: str = DEFAULT_RULES) -> None:
        self._rules = RULE_SETS[check_choice("rules", rules, RULE_SETS)]
        self._state = self._rules.start(1) if text is None else self._rules.read(text)

    @property
    def turn(self) -> str:
        """The side to move, "X" or "O"."""
        return MARKS[self._state.player]

    @property
    def rules(self) -> str:
        """The name of the rule set, as in `Position(rules=...)`."""
        return self._rules.name

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The moves that can be played, in reading order. A finished game has none."""
        return self._rules.moves(self._state)

    @property
    def outcome(self) -> Outcome | None:
        """How the game has ended, or None while it goes on."""
        return self._rules.outcome(self._state)

    def play(self, move: str) -> "Position":
        """Return the position after `move`: a cell such as "b2", or a slide such as "a1b2".

        Raises IllegalMoveError, with the reason, if the move cannot be played.
        """
        moves = self.legal_moves
        text = _as_text(move)
        if not moves:
            raise IllegalMoveError.because("move.over")
        if text.lower() not in moves:
            raise self._rules.why_illegal(self._state, text)
        return _position(self._rules, self._rules.after(self._state, text.lower()))

    def __getitem__(self, cell: str) -> str | None:
        """Return what a cell holds: `position["b2"]` is "X", "O", or None if it is empty."""
        name = _as_text(cell).lower()
        if name not in self._rules.cells:
            raise KeyError(name)
        piece = self._state.cells[self._rules.cells.index(name)]
        return MARKS[piece] if piece else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._state == other._state and self._rules is other._rules

    def __hash__(self) -> int:
        return hash((self._state, self._rules.name))

    def __str__(self) -> str:
        return self._rules.write(self._state)

    def __repr__(self) -> str:
        rules = "" if self.rules == DEFAULT_RULES else f", rules={self.rules!r}"
        return f"Position({str(self)!r}{rules})"

    def _repr_svg_(self) -> str:
        """Return the picture that a notebook shows."""
        from tateti.rules.picture import position_svg  # only a notebook needs it

        return position_svg(self._rules, self._state)

    # A copy must share the one object of its rule set, so a pickle holds only that one's name.
    def __getstate__(self) -> tuple[str, str]:
        return str(self), self.rules

    def __setstate__(self, state: tuple[str, str]) -> None:
        Position.__init__(self, state[0], rules=state[1])


def rules_of(position: Position) -> Rules:
    """Return the position's rule set itself. `position.rules` is only its name."""
    return position._rules


def state_of(position: Position) -> State:
    """Return the position in numbers, as the compiled searches take it."""
    return position._state


def empty_board(turn: str, rules: str) -> Position:
    """Return the empty board under the rule set with this name, with "X" or "O" to move."""
    return _position(RULE_SETS[rules], RULE_SETS[rules].start(MARKS.index(turn)))


def opponent(player: str) -> str:
    """Return "O" for "X", and "X" for "O"."""
    return "O" if player == "X" else "X"


def check_is_position(position: object) -> None:
    """Raise TypeError unless `position` is a Position."""
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")


def _position(rules: Rules, state: State) -> Position:
    """Make a position from a state that the rules gave, which needs no reading or checking."""
    position = object.__new__(Position)
    position._rules, position._state = rules, state
    return position


def _as_text(name: object) -> str:
    return plain_str(name) if isinstance(name, str) else str(name)


# ---- Questions about a position -----------------------------------------------------------------
#
# They are functions, and not methods, so that they stay out of the public API. Each takes and gives
# a side as "X" or "O". Only the rules and the compiled searches number the sides 1 and 2.


def pieces(position: Position) -> tuple[str | None, ...]:
    """Return what each cell holds, in reading order: "X", "O", or None if it is empty."""
    return tuple([MARKS[piece] if piece else None for piece in position._state.cells])


def cells_by_age(position: Position) -> tuple[str, ...]:
    """Return the occupied cells: oldest first where pieces have ages, or else in reading order."""
    rules, state = position._rules, position._state
    numbers = state.memory if rules.pieces_have_ages else range(len(rules.cells))
    return tuple([rules.cells[number] for number in numbers if state.cells[number]])


def must_slide(position: Position) -> bool:
    """Say whether the side to move has placed all its pieces, and so must slide one."""
    return position._rules.must_slide(position._state)


def vanishing_cell(position: Position, side: str) -> str | None:
    """Return the cell whose piece will vanish when `side` next moves, if there is one."""
    return position._rules.vanishing_cell(position._state, MARKS.index(side))


def remark(position: Position) -> Sentence | None:
    """Return what the side to move must know and the pieces do not show, such as where to play."""
    return position._rules.remark(position._state)


def move_of_digits(position: Position, digits: str) -> str | None:
    """Return the move, legal or not, that the keys 1 to 9 spell. None means that it needs more."""
    return position._rules.move_of_digits(position._state, digits)


def small_board_results(position: Position) -> tuple[str | None, ...]:
    """Return how each of Ultimate's small boards has ended: "X", "O", "draw", or None if open."""
    names = {1: "X", 2: "O", ultimate.DRAWN: "draw"}
    return tuple([names.get(result) for result in ultimate.board_results(position._state)])


def target_board(position: Position) -> int | None:
    """Return the small board, from 0, to which the last move sent the player. None means any."""
    target = ultimate.target_of(position._state)
    return None if target == ultimate.ANYWHERE else target


def boards_to_play(position: Position) -> tuple[int, ...]:
    """Return Ultimate's small boards, from 0, that have a legal move."""
    return ultimate.boards_to_play(position._state)
