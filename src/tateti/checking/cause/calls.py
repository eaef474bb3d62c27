"""Records the tree of calls that a student's program makes in one turn, with each call's board."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tateti.checking.cause.facts import side_to_move
from tateti.checking.failures import BotError, excerpt
from tateti.checking.source.outline import Function, Parameter, Value
from tateti.checking.source.program import Variables
from tateti.checking.source.turns import FREE, LAYOUTS, UNKNOWN, Turn, as_rows
from tateti.position import Position, pieces
from tateti.text.language import Sentence

Words = Sentence | str
_DEEPEST = 60  # Calls nested deeper than this are taken for infinite recursion.
_OF_THE_OBJECT = ("self", "this")


@dataclass(eq=False)
class Call:
    """One recorded call. Its boards `before` and `after` are nine of "X", "O", FREE and UNKNOWN."""

    trace: "Trace"
    function: Function
    parent: "Call | None"
    variables: Variables  # These are its parameters and the fields of its object.
    board_name: str | None  # This variable is the board. None means the game's own board.
    before: str
    after: str | None = None  # This is None if the call never returned.
    result: list[Value] = field(default_factory=list)
    left: Variables = field(default_factory=dict)  # These are its variables when it returned.
    children: list["Call"] = field(default_factory=list)

    @cached_property
    def arguments(self) -> list[Value]:
        """The scalar arguments in order, without the board or `self`. A pair gives two values."""
        board = (self.board_name or "").partition(".")[0]
        large = (board, *_OF_THE_OBJECT)
        own = (one for name, one in self.variables.items() if name.partition(".")[0] not in large)
        return [value for values in own if len(values) <= 2 for value in values]

    @cached_property
    def lacks_its_board(self) -> bool:
        """Whether the call passed a scalar for a parameter that is named like a board."""
        boards = (
            one.name for one in self.function.parameters if one.is_board and len(one.name) > 1
        )
        return (
            any(len(self.variables.get(name, [])) == 1 for name in boards) and not self.board_name
        )

    @property
    def lacks_its_mark(self) -> bool:
        """Whether the call passed something else for a parameter that is named like a mark."""
        given = (
            self.variables.get(one.name, []) for one in self.function.parameters if one.is_mark
        )
        return any(len(values) == 1 and not self.side_of(values[0]) for values in given)

    @property
    def has_strange_arguments(self) -> bool:
        """Whether the arguments do not fit the signature, or differ in kind from finished calls."""
        if self.lacks_its_mark and any(map(self.side_of, self.arguments)):
            return True
        others = (one for one in self.trace.calls if one.function is self.function and one.after)
        usual = {one._kinds_of_arguments() for one in others}
        return bool(usual) and self._kinds_of_arguments() not in usual

    def _kinds_of_arguments(self) -> tuple[object, ...]:
        return self.board_name, *(isinstance(one, str) for one in self.arguments)

    @property
    def written(self) -> set[str]:
        """The names of the pointers through which the call changed a value, except the board."""
        names = self.left.keys() - {self.board_name}
        return {name for name in names if self.left[name][:1] != self.variables.get(name, [])[:1]}

    def answer(self, pointers: set[str]) -> list[Value]:
        """Return the values that the call left in these pointers, and then what it returned."""
        left = [value for name in self.left if name in pointers for value in self.left[name][:1]]
        return left + ([] if self.result == [None] else self.result)

    def code_has(self, pattern: str) -> bool:
        """Say whether a regular expression is found in the file that defines the function."""
        return bool(re.search(pattern, self.trace.turn.program.copy.texts[self.function.file]))

    def side_of(self, value: Value) -> str | None:
        """Return "X" or "O" if `value` is the program's mark for that side, or else None."""
        side = self.trace.turn.boards[0].read_cells([value], self.trace.position.turn)
        return side if side in "XO" else None

    def show(self, values: list[Value]) -> str:
        text = ", ".join(map(self.trace.turn.program.show, values))
        return excerpt(f"({text})" if len(values) > 1 else text or "-")

    def blame(
        self, kind: str, did: str = "-", expected: Words = "-", fact: Sentence | None = None
    ) -> "Cause":
        """Return a Cause with message `cause.<kind>`: this call gave `did`, and not `expected`."""
        finding = Sentence(f"cause.{kind}", {"call": str(self)})
        line = self.function.line if self.parent else self.trace.turn.line
        cells = self.trace.cells if UNKNOWN in self.before else self.before
        return Cause(self.function, line, cells, finding, did, expected, fact)

    def blame_caller(
        self,
        kind: str,
        did: str = "-",
        expected: Words = "-",
        fact: Sentence | None = None,
        name: str = "",
    ) -> "Cause | None":
        """Like `blame`, but blame the caller (None if Tateti). `name` goes in the message."""
        if not self.parent or not self.parent.function.name:
            return None
        own, callers = self.blame(kind, did, expected, fact), self.parent.blame(kind)
        finding = Sentence(own.finding.key, {"call": str(self), "name": name})
        return own._replace(function=callers.function, line=callers.line, finding=finding)

    def __str__(self) -> str:
        """Return the call as source text, with the parameter's name for any large argument."""
        if not self.parent:
            return excerpt(self.function.name)
        parts = []
        for parameter in self.function.parameters:
            values = self.variables.get(parameter.name, [])
            parts.append(self.show(values) if 0 < len(values) <= 2 else parameter.name)
        return excerpt(f"{self.function.name}({', '.join(parts)})")

    def under(self) -> Iterator["Call"]:
        """Yield every call that this call made, directly or not, in depth-first order."""
        waiting = self.children[::-1]
        while waiting:
            yield (call := waiting.pop())
            waiting += call.children[::-1]


class Cause(NamedTuple):
    """A diagnosis: the faulty function, and an example of what it did wrong."""

    function: Function
    line: int
    cells: str
    finding: Sentence
    returned: str
    expected: Words
    fact: Sentence | None = None
    own_scores: tuple[tuple[str, str], ...] = ()  # These pair each move with the program's score.

    @property
    def position(self) -> str:
        return f"{as_rows(self.cells)} {side_to_move(self.cells) or 'O'}"

    @property
    def is_of_the_choice(self) -> bool:
        return self.finding.key.startswith("cause.choice")


class Trace:
    """The call tree of one turn. Its root, `top`, stands for the turn's own statements."""

    def __init__(self, turn: Turn, position: Position, most_calls: int) -> None:
        """Run the program's turn and record its calls. Raises BotError if the host fails."""
        self.turn, self.position = turn, position
        self.cells = "".join(piece or FREE for piece in pieces(position))
        self.played: str | None = None
        self.error: BotError | None = None
        self._functions = turn.program.outline.functions
        caller = turn.caller or Function("", "", 0)
        self.top = current = Call(self, caller, None, {}, None, self.cells)

        reply, depth = turn.run(position, most_calls), 0
        for kind, detail, variables, game_board in reply["events"]:
            depth += 1 if kind == "call" else -1
            if depth > _DEEPEST:
                break
            if kind == "call":
                name = self._board_among(variables)
                before = self._read(variables[name] if name else game_board)
                call = Call(self, self._functions[detail], current, variables, name, before)
                current.children.append(call)
                current = call
            elif current.parent:
                current.after = self._read(variables.get(current.board_name, game_board))
                current.result, current.left = detail, variables
                current = current.parent
        self.calls = list(self.top.under())
        self.last_open = current
        self.is_cut_short = len(self.calls) >= most_calls or depth > _DEEPEST
        self.has_crashed = reply["kind"] != "answer"
        try:
            self.played = turn.move_in(reply, position)
        except BotError as error:
            self.error = error

    def first_call_of(self, function: Function) -> Call | None:
        """Return the first call of `function`, or None if there is none or it never returned."""
        first = next((call for call in self.calls if call.function is function), None)
        return first if first and first.after else None

    def _read(self, values: list[Value]) -> str:
        return self.turn.boards[0].read(values, self.position.turn) or UNKNOWN * 9

    def _board_among(self, variables: Variables) -> str | None:
        """Return the name of the variable that holds roughly the position's board, or None."""
        for name, values in variables.items():
            cells = self._read(values) if len(values) in LAYOUTS else UNKNOWN * 9
            lost = sum(was not in (FREE, now) for was, now in zip(self.cells, cells, strict=True))
            if cells.count(UNKNOWN) < 3 and (lost < 2 or Parameter(name).is_board):
                return name
        return None
