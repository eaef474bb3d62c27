"""An immutable position: a rule set and a state."""

from tateti.errors import IllegalMoveError, known_name, plain
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.rules.base import MARKS, Rules, State, Written
from tateti.rules.results import Outcome

__all__ = [
    "Outcome",  # released pickles look for it here
    "Position",
    "check_is_position",
    "empty_board",
    "opponent",
    "rules_of",
    "state_of",
]


class Position:
    """`Position("XOX/.O./X.. O")`, a list of rows or cells, or the empty board with X to move."""

    __slots__ = ("_rules", "_state")
    _rules: Rules
    _state: State

    __iter__ = None  # or Python would try position[0], position[1], ...

    def __init__(self, text: Written | None = None, *, rules: str = DEFAULT_RULES) -> None:
        self._rules = RULE_SETS[known_name("rules", rules, RULE_SETS)]
        self._state = self._rules.start(1) if text is None else self._rules.read(text)

    @property
    def turn(self) -> str:
        """The side to move, "X" or "O"."""
        return MARKS[self._state.player]

    @property
    def rules(self) -> str:
        return self._rules.name

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """In reading order; empty once the game is over."""
        return self._rules.moves(self._state)

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        return self._rules.outcome(self._state)

    def play(self, move: str) -> "Position":
        """The position after `move`, a cell such as "b2" or a slide such as "a1b2"."""
        moves, text = self.legal_moves, _as_text(move)
        if not moves:
            raise IllegalMoveError.because("move.over")
        if text.lower() not in moves:
            raise self._rules.refusal(self._state, text)
        return _position(self._rules, self._rules.after(self._state, text.lower()))

    def __getitem__(self, cell: str) -> str | None:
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
        """How a notebook shows it."""
        from tateti.rules.picture import position_svg

        return position_svg(self._rules, self._state)

    # A pickle holds only the notation, so it outlives any change to the fields.
    def __getstate__(self) -> tuple[str, str]:
        return str(self), self.rules

    def __setstate__(self, state: tuple[str, str]) -> None:
        Position.__init__(self, state[0], rules=state[1])


def rules_of(position: Position) -> Rules:
    return position._rules


def state_of(position: Position) -> State:
    return position._state


def empty_board(turn: str, rules: str) -> Position:
    return _position(RULE_SETS[rules], RULE_SETS[rules].start(MARKS.index(turn)))


def opponent(player: str) -> str:
    return "O" if player == "X" else "X"


def check_is_position(position: object) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")


def _position(rules: Rules, state: State) -> Position:
    position = object.__new__(Position)
    position._rules, position._state = rules, state
    return position


def _as_text(name: object) -> str:
    return plain(name) if isinstance(name, str) else str(name)
