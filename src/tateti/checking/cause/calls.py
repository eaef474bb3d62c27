"""The tree of the calls that one turn made, each with the board that it saw."""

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
_DEEPEST = 60  # calls, one inside another; past that, a search has no end
_OF_THE_OBJECT = ("self", "this")


@dataclass(eq=False)
class Call:
    """One call. Its boards are nine of "X", "O", FREE and UNKNOWN."""

    trace: "Trace"
    function: Function
    parent: "Call | None"
    variables: Variables  # its parameters, and the fields of its object
    board_name: str | None  # which of those is the board, or None if it uses the game's
    before: str
    after: str | None = None  # None if it never returned
    result: list[Value] = field(default_factory=list)
    written: list[Value] = field(default_factory=list)  # what it left where its pointers point
    children: list["Call"] = field(default_factory=list)

    @cached_property
    def arguments(self) -> list[Value]:
        """Its simple arguments, in order. A pair, such as a cell, gives two."""
        board = (self.board_name or "").partition(".")[0]
        large = (board, *_OF_THE_OBJECT)
        own = (one for name, one in self.variables.items() if name.partition(".")[0] not in large)
        return [value for values in own if len(values) <= 2 for value in values]

    @cached_property
    def lacks_its_board(self) -> bool:
        """Whether it was given a simple value where its heading names a board."""
        boards = (
            one.name for one in self.function.parameters if one.is_board and len(one.name) > 1
        )
        return (
            any(len(self.variables.get(name, [])) == 1 for name in boards) and not self.board_name
        )

    @property
    def has_strange_arguments(self) -> bool:
        """Whether its heading, or its calls that returned, show that it takes other arguments."""
        marks = (
            self.variables.get(one.name, []) for one in self.function.parameters if one.is_mark
        )
        if self.lacks_its_board or any(len(one) == 1 and not self.side_of(*one) for one in marks):
            return True
        others = (one for one in self.trace.calls if one.function is self.function and one.after)
        usual = {one._kinds_of_arguments() for one in others}
        return bool(usual) and self._kinds_of_arguments() not in usual

    def _kinds_of_arguments(self) -> tuple[object, ...]:
        return self.board_name, *(isinstance(one, str) for one in self.arguments)

    @property
    def answer(self) -> list[Value]:
        """What it gave back, through its pointers or as its result."""
        return self.written + ([] if self.result == [None] else self.result)

    def side_of(self, value: Value) -> str | None:
        """Return the side whose mark `value` is, if it is one."""
        side = self.trace.turn.boards[0].read_cells([value], self.trace.position.turn)
        return side if side in "XO" else None

    def show(self, values: list[Value]) -> str:
        text = ", ".join(map(self.trace.turn.program.show, values))
        return excerpt(f"({text})" if len(values) > 1 else text or "-")

    def blame(
        self, kind: str, did: str = "-", expected: Words = "-", fact: Sentence | None = None
    ) -> "Cause":
        """Return this call as the cause. `kind` is an entry under [cause]."""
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
        """Return the function that made this call as the cause, unless that was Tateti."""
        if not self.parent or not self.parent.function.name:
            return None
        own, callers = self.blame(kind, did, expected, fact), self.parent.blame(kind)
        finding = Sentence(own.finding.key, {"call": str(self), "name": name})
        return own._replace(function=callers.function, line=callers.line, finding=finding)

    def __str__(self) -> str:
        """Write the call as the program made it, with a name in place of anything large."""
        if not self.parent:
            return excerpt(self.function.name)
        parts = []
        for parameter in self.function.parameters:
            values = self.variables.get(parameter.name, [])
            parts.append(self.show(values) if 0 < len(values) <= 2 else parameter.name)
        return excerpt(f"{self.function.name}({', '.join(parts)})")

    def under(self) -> Iterator["Call"]:
        """Yield the calls that it made, directly or not, in order."""
        waiting = self.children[::-1]
        while waiting:
            yield (call := waiting.pop())
            waiting += call.children[::-1]


class Cause(NamedTuple):
    """The function that is wrong, and one thing that it did which shows it."""

    function: Function
    line: int
    cells: str
    finding: Sentence
    returned: str
    expected: Words
    fact: Sentence | None = None
    own_scores: tuple[tuple[str, str], ...] = ()  # each move, and what its search made of it

    @property
    def position(self) -> str:
        return f"{as_rows(self.cells)} {side_to_move(self.cells) or 'O'}"

    @property
    def is_of_the_choice(self) -> bool:
        return self.finding.key.startswith("cause.choice")


class Trace:
    """One turn, taken with its calls recorded. `top` stands for the turn's own statements."""

    def __init__(self, turn: Turn, position: Position, most_calls: int) -> None:
        """Take the turn. Raises BotError if the host itself fails."""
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
                current.result = detail
                others = (name for name in variables if name != current.board_name)
                firsts = (
                    (variables[one][:1], current.variables.get(one, [])[:1]) for one in others
                )
                current.written = [now[0] for now, before in firsts if now != before]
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
        """Return the first call of a function, if there is one and it returned."""
        first = next((call for call in self.calls if call.function is function), None)
        return first if first and first.after else None

    def _read(self, values: list[Value]) -> str:
        return self.turn.boards[0].read(values, self.position.turn) or UNKNOWN * 9

    def _board_among(self, variables: Variables) -> str | None:
        """Return the variable that has the position's pieces, or nearly."""
        for name, values in variables.items():
            cells = self._read(values) if len(values) in LAYOUTS else UNKNOWN * 9
            lost = sum(was not in (FREE, now) for was, now in zip(self.cells, cells, strict=True))
            if cells.count(UNKNOWN) < 3 and (lost < 2 or Parameter(name).is_board):
                return name
        return None
