"""The ways in which programs write a board, take their arguments and give their move.

These are the tables that `probing.py` tries. A `Reading` is one choice from each.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from tateti.checking.failures import BotError
from tateti.checking.source.outline import EXPRESSION, Function, Kind, Parameter, last_name
from tateti.checking.source.program import Call, Place, Program, Returned
from tateti.position import Position, opponent, pieces
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

# ---- The board

_NUMBERED = (tuple(range(1, 10)), tuple(range(9)), tuple("123456789"), tuple("012345678"))
# What each of the nine cells holds while it is empty.
EMPTY_BOARDS: tuple[tuple[object, ...], ...] = (
    *((empty,) * 9 for empty in (" ", 0, "", "-", "_", ".", "*", None)),
    *_NUMBERED,
)
# The first player's mark and the second player's.
MARKS = (("X", "O"), ("O", "X"), ("x", "o"), ("o", "x"), (1, 2), (2, 1), (-1, 1), (1, -1))

_BY_COLUMNS = (0, 3, 6, 1, 4, 7, 2, 5, 8)


class Encoding(NamedTuple):
    """How a program writes the nine cells."""

    empty: tuple[object, ...]
    x: object
    o: object
    by_columns: bool = False  # as in the hand-out, where x is the column in `board[x][y]`

    @property
    def cell_names(self) -> tuple[str, ...]:
        """The names of the cells, in the order in which the program keeps them."""
        return tuple(CELLS[n] for n in _BY_COLUMNS) if self.by_columns else CELLS

    def mark(self, side: str) -> object:
        return self.x if side == "X" else self.o

    def swapped(self) -> "Encoding":
        return self._replace(x=self.o, o=self.x)

    def cells(self, position: Position) -> list[object]:
        """Return the board as the program would hold it."""
        board = _pieces(position)
        order = _BY_COLUMNS if self.by_columns else range(9)
        marks: dict[str | None, object] = {"X": self.x, "O": self.o}
        return [marks.get(board[n], self.empty[n]) for n in order]


_pieces = cache(pieces)


def encodings_for(program: Program) -> Iterator[Encoding]:
    """Yield each encoding that makes sense in the program's language, the commonest first."""
    for empty in EMPTY_BOARDS:
        for x, o in MARKS:
            mixes_kinds = isinstance(empty[0], str) and not isinstance(x, str)
            if not mixes_kinds and x not in empty and program.can_hold(empty[0]):
                yield Encoding(empty, x, o)


# ---- The arguments


class Role(Enum):
    """What a parameter or a variable may stand for. "Own" is the side that the program plays."""

    OWN_MARK = auto()
    OTHER_MARK = auto()
    MOVERS_MARK = auto()
    WAITERS_MARK = auto()
    IS_OWN_TURN = auto()
    IS_OTHERS_TURN = auto()
    ZERO = auto()
    FREE_CELLS = auto()
    FILLED_CELLS = auto()
    LOWEST = auto()
    HIGHEST = auto()


Argument = Role | Kind | int | str  # a number or a text stands for itself
MARK_ROLES = (Role.OWN_MARK, Role.OTHER_MARK)
TURN_ROLES = (Role.IS_OWN_TURN, Role.IS_OTHERS_TURN)
_COUNT_ROLES = (Role.ZERO, Role.FREE_CELLS, Role.FILLED_CELLS)
# A game's own level of difficulty, and what its highest may be called.
DIFFICULTY = re.compile(r"diff?ic|level|nivel|mod[eo]", re.IGNORECASE)
_HARDEST = (3, 2, 1, 4, "hard", "Hard", "impossible", "Impossible", "dificil", "difícil")

# A name only narrows down what is worth trying. The first pattern that it matches counts.
_ROLES_BY_NAME: dict[str, tuple[Argument, ...]] = {
    r"al(ph|f)a|^a$": (Role.LOWEST,),
    r"beta": (Role.HIGHEST,),
    r"level|nivel": (*_COUNT_ROLES, *_HARDEST),
    DIFFICULTY.pattern: _HARDEST,
    r"depth|prof|ply|count|index|moves|jugadas": _COUNT_ROLES,
    r"max|min|^is_?[a-z]": (*TURN_ROLES, *MARK_ROLES),
    r"board|tab|state|estado|grid|game|juego|field": (Kind.BOARD, Kind.OBJECT),
    r"play|jugador|turn|mark|symbol|sign|letter|side|ficha|human|comp|opp|^[ai]{2}$|bot|cpu": (
        *MARK_ROLES,
        *TURN_ROLES,
    ),
}
_ANY_ROLE = (Kind.BOARD, Kind.OBJECT, *MARK_ROLES, *TURN_ROLES, *_COUNT_ROLES, Role.HIGHEST)


def roles_by_name(name: str) -> tuple[Argument, ...]:
    """Return what a parameter or a variable of this name may stand for. It may be nothing known."""
    for pattern, roles in _ROLES_BY_NAME.items():
        if re.search(pattern, last_name(name), re.IGNORECASE):
            return roles
    return ()


def roles_for(parameter: Parameter) -> list[Argument]:
    """Return what is worth passing for a parameter, given its type and its name."""
    if Kind.VALUE not in parameter.kinds:
        return list(parameter.kinds)

    def possible(roles: Sequence[Argument]) -> list[Argument]:
        return [role for role in roles if not isinstance(role, Kind) or role in parameter.kinds]

    out = [Kind.OUT] if Kind.OUT in parameter.kinds else []
    return [*out, *(possible(roles_by_name(parameter.name)) or possible(_ANY_ROLE))]


class Setting(NamedTuple):
    """All that is needed to put a position to any function of a program."""

    program: Program
    place: Place
    encoding: Encoding
    side: str  # the one that the program plays
    variables: tuple[tuple[str, Argument], ...] = ()  # those to set before each call

    def value(self, role: object, position: Position) -> object:
        """Return the value of a role in `position`. Anything else stands for itself."""
        match role:
            case Role.OWN_MARK | Role.OTHER_MARK:
                return self.encoding.mark(
                    self.side if role is Role.OWN_MARK else opponent(self.side)
                )
            case Role.MOVERS_MARK:
                return self.encoding.mark(position.turn)
            case Role.WAITERS_MARK:
                return self.encoding.mark(opponent(position.turn))
            case Role.IS_OWN_TURN | Role.IS_OTHERS_TURN:
                return (position.turn == self.side) == (role is Role.IS_OWN_TURN)
            case Role.ZERO:
                return 0
            case Role.FREE_CELLS:
                return free_cells(position)
            case Role.FILLED_CELLS:
                return 9 - free_cells(position)
            case Role.LOWEST | Role.HIGHEST:
                return self.program.infinity * (-1 if role is Role.LOWEST else 1)
        return role

    def call(self, function: Function, arguments: Sequence[object], position: Position) -> Call:
        """Return the call of `function` in `position`. The arguments may be roles."""
        values = [self.value(argument, position) for argument in arguments]
        variables = [(name, self.value(role, position)) for name, role in self.variables]
        return Call(function, values, self.place, self.encoding.cells(position), variables)

    def call_text(self, function: Function, arguments: Sequence[object]) -> str:
        """Write a call as it would stand in the program: "minimax(board, 0, True)"."""
        texts = [
            parameter.name if isinstance(argument, Kind | Role) else self.program.show(argument)
            for parameter, argument in zip(function.parameters, arguments, strict=False)
        ]
        return f"{function.name}({', '.join(texts)})"

    def can_pass(self, function: Function, arguments: Sequence[object]) -> bool:
        """Say whether these arguments give `function` the board once, in a way that it takes."""
        variable, layout = self.place
        passed = [
            (parameter, argument)
            for parameter, argument in zip(function.parameters, arguments, strict=False)
            if argument in (Kind.BOARD, Kind.OBJECT)
        ]
        if not passed:
            return variable is not None
        parameter, kind = passed[0]
        fits = "." in (variable or "") if kind is Kind.OBJECT else layout in parameter.layouts
        return len(passed) == 1 and kind in parameter.kinds and fits


def free_cells(position: Position) -> int:
    return _pieces(position).count(None)


# ---- The answer


class Answer(NamedTuple):
    """How a program gives its move. `at` says where the move is among the values it returns."""

    form: str  # a key of the catalogue's section [answer]
    at: int = 0


_UNSET = -99  # what assets/bots/glue.h leaves in a C function's out parameters before the call
PLACED = Answer("placed")
PAIR = Answer("pair")
_RETURNED_FORMS = ("pair", "index", "index_from_1", "pair_from_1", "column_row")
ANSWERS = (
    PLACED,
    Answer("board"),
    *(Answer(form, at) for form in _RETURNED_FORMS for at in range(3)),
)


def move_given(
    answer: Answer, returned: Returned, position: Position, encoding: Encoding
) -> str | None:
    """Return the move, legal or not, that `returned` holds in this form, or None if it has none."""
    if answer.form in ("placed", "board"):
        after = returned.cells if answer == PLACED else returned.values
        return _move_between(position, after, encoding)
    size = 1 if answer.form.startswith("index") else 2
    first = int(answer.form.endswith("from_1"))
    numbers = [_whole_number(value) - first for value in returned.values[answer.at :][:size]]
    if len(numbers) < size or len(returned.values) > 4:
        return None
    if size == 1:
        return encoding.cell_names[numbers[0]] if numbers[0] in range(9) else None
    row, column = reversed(numbers) if answer.form == "column_row" else numbers
    return encoding.cell_names[3 * row + column] if {row, column} <= {0, 1, 2} else None


def _whole_number(value: Any) -> int:
    """Return 4 for 4, 4.0 or "4", and -1 for what is not a cell's number."""
    return int(value) if value in (*range(10), *"0123456789") else -1


def _move_between(position: Position, after: list[Any], encoding: Encoding) -> str | None:
    changes = _changes(position, after, encoding)
    if list(changes.values()) == [encoding.mark(position.turn)]:
        return next(iter(changes))
    if len(changes) > 1:  # in some rule sets, a move also empties a cell
        for move in position.legal_moves:
            if encoding.cells(position.play(move)) == after:
                return move
    return None


def pieces_added(returned: Returned, position: Position, encoding: Encoding) -> str | None:
    """Return the pieces that a call left on free cells, such as "OXO", if it changed no more."""
    sides = {encoding.x: "X", encoding.o: "O"}
    changes = _changes(position, returned.cells, encoding)
    if any(position[cell] or value not in sides for cell, value in changes.items()):
        return None
    return "".join(sides[value] for value in changes.values()) or None


def _changes(position: Position, after: list[Any], encoding: Encoding) -> Mapping[str, object]:
    """Return what each cell that has changed now holds, in reading order."""
    cells = zip(encoding.cell_names, encoding.cells(position), after, strict=False)
    changed = {name: now for name, before, now in cells if now != before}
    return {name: changed[name] for name in CELLS if name in changed} if len(after) == 9 else {}


# ---- A whole reading


class Turn(Enum):
    """How a program knows which side it plays."""

    TOLD = auto()  # by an argument
    COUNTED = auto()  # by counting the pieces, on the assumption that X began
    OWN_MARK = auto()  # it always plays the same mark, which is then given to the side to move


class Reading(NamedTuple):
    """One way to ask a program for its move. The setting is that for the second player."""

    function: Function
    arguments: tuple[Argument, ...]
    setting: Setting
    answer: Answer = PLACED
    turn: Turn = Turn.OWN_MARK

    def setting_in(self, position: Position) -> Setting:
        """Return the setting in which the program plays the side to move."""
        if self.turn is Turn.COUNTED:
            swaps = position.turn != ("X" if free_cells(position) % 2 else "O")
        else:
            swaps = self.turn is Turn.OWN_MARK and position.turn == "X"
        encoding = self.setting.encoding.swapped() if swaps else self.setting.encoding
        return self.setting._replace(encoding=encoding, side=position.turn)

    def call_in(self, position: Position) -> Call:
        return self.setting_in(position).call(self.function, self.arguments, position)

    def move_in(self, position: Position, returned: Returned) -> str:
        """Return the move, legal or not, that a call gave. Raises BotError if it gave none."""
        encoding = self.setting_in(position).encoding
        if move := move_given(self.answer, returned, position, encoding):
            return move
        if returned.cut_short:
            raise returned.cut_short
        if _UNSET in returned.values and not self.setting.program.sources.is_python:
            raise BotError(Sentence("bot.move_unset"))
        if self.answer != PLACED:
            key = "bot.not_a_pair" if self.answer == PAIR else "bot.not_a_cell"
            raise BotError(Sentence(key, {"text": returned.text}))
        changes = _changes(position, returned.cells, encoding)
        if not changes:
            raise BotError(Sentence("bot.no_piece"))
        show = self.setting.program.show
        details = {
            "player": show(encoding.mark(position.turn)),
            "changes": ", ".join(f"{cell} = {show(value)}" for cell, value in changes.items()),
        }
        key = "bot.several_changed" if len(changes) > 1 else "bot.board_changed"
        raise BotError(Sentence(key, details))

    def call_text(self, expression: str | None) -> str:
        """Write the call as it would stand in the program."""
        if self.function.name == EXPRESSION:
            return expression or ""
        setting = self.setting
        names: dict[Argument, str] = {Role.OWN_MARK: "player"}
        names |= dict.fromkeys([Kind.BOARD, Kind.OBJECT], "board")
        texts = []
        for parameter, role in zip(self.function.parameters, self.arguments, strict=False):
            is_constant = role in (*TURN_ROLES, Role.ZERO, *_HARDEST)
            value = setting.value(role, Position(".../.X./... O"))
            texts.append(
                setting.program.show(value) if is_constant else names.get(role, parameter.name)
            )
        return f"{self.function.name}({', '.join(texts)})"
