"""The computer's turn in a program: setting its board, running it, and reading its move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import InitVar, dataclass
from typing import NamedTuple, Self

from tateti.checking.failures import BotError, SkippedTurnError, excerpt
from tateti.checking.grading import spread_positions
from tateti.checking.source.outline import Function, Value
from tateti.checking.source.program import Host, Reply
from tateti.errors import ExplainedError
from tateti.position import Position, must_slide, opponent, pieces, rules_of
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

FREE, UNKNOWN = ".", "?"
NINE = tuple(range(9))
# Where the nine cells may be among a variable's values: from 0 or from 1, and in a C string.
LAYOUTS: dict[int, list[tuple[int, ...]]] = {
    9: [NINE],
    10: [tuple(range(1, 10)), NINE],
    12: [(0, 1, 2, 4, 5, 6, 8, 9, 10)],
    16: [(5, 6, 7, 9, 10, 11, 13, 14, 15)],
}


class Board(NamedTuple):
    """A variable that holds the board, and how the program writes in it."""

    name: str
    indices: tuple[int, ...]  # of each cell, among the variable's values
    empty: tuple[Value, ...]  # for each cell, since some programs number them
    own: Value
    other: Value

    def read(self, values: Sequence[Value], side: str) -> str | None:
        """Read all the values of the variable, or return None if they are too few."""
        if len(values) <= max(self.indices):
            return None
        return self.read_cells([values[index] for index in self.indices], side)

    def read_cells(self, cells: Sequence[Value], side: str) -> str:
        """Return "X", "O", FREE or UNKNOWN for each cell, where its own pieces are `side`'s."""
        marks = {self.other: opponent(side), self.own: side}
        return "".join(FREE if cell in self.empty else marks.get(cell, UNKNOWN) for cell in cells)

    def by_columns(self) -> Self:
        """Return the same board, for a program that gives the column first."""
        return self._replace(indices=tuple(self.indices[n % 3 * 3 + n // 3] for n in NINE))


class Form(NamedTuple):
    """Where a move is among the values that a function returns, and how it is written."""

    start: int  # negative to count from the end
    length: int  # 1 for an index, 2 for a row and a column, and 9 for the board after the move
    base: int = 0
    column_first: bool = False

    def cell(self, values: Sequence[Value], board: Board, position: Position) -> str | None:
        """Return the cell that the values name, or None if they name none."""
        part = values[self.start :][: self.length]
        if self.length == len(part) == 9:
            after = board.read_cells(part, position.turn)
            changed = [n for n in NINE if after[n] != (pieces(position)[n] or FREE)]
            return CELLS[changed[0]] if len(changed) == 1 else None
        numbers = [value - self.base for value in part if isinstance(value, int | float)]
        if len(numbers) != self.length:
            return None
        if self.length == 2:
            row, column = reversed(numbers) if self.column_first else numbers
            numbers = [row * 3 + column if 0 <= column < 3 else -1]
        if numbers[0] not in NINE:
            return None
        return CELLS[board.indices.index(sorted(board.indices)[int(numbers[0])])]


def forms(length: int) -> Iterator[Form]:
    """Yield each way in which so many values could hold a move, the most usual first."""
    for base, column_first in ((0, False), (1, False), (0, True), (1, True)):
        yield from (Form(start, 2, base, column_first) for start in range(length - 1))
        yield from (Form(start, 1, base) for start in range(length) if not column_first)
    yield from (Form(start, 9) for start in range(length - 8))


@dataclass(eq=False)
class Turn:
    """The statements in which a program moves for one side, and a process that runs them."""

    host: Host
    side: str
    boards: list[Board]  # the first is read back; the others are copies, such as a window's
    # For each number of pieces, the other variables to set, such as a count of the moves.
    states: dict[int, dict[str, Value]]
    how: InitVar[Sentence]  # tells people which statements these are
    caller: Function | None = None  # where the statements are, if they are the program's own
    line: int = 0
    form: Form | None = None  # None if it places its piece
    doubt_of_faults: Sentence | None = None  # why a fault might be Tateti's and not its own
    doubt_of_passing: Sentence | None = None  # why its game might be faulty all the same

    def __post_init__(self, how: Sentence) -> None:
        self.program, board, show = self.host.program, self.boards[0], self.host.program.show
        empty = "–".join(dict.fromkeys(map(show, (board.empty[0], board.empty[-1]))))
        marks = {"own": show(board.own), "other": show(board.other), "empty": empty}
        written = Sentence("read_as.marks", {"name": excerpt(board.name), **marks})
        self.read_as: list[Sentence | ExplainedError] = [how, written]

    def run(self, position: Position, traced: int = 0) -> Reply:
        """Take the turn in `position`, and return the host's reply. Raises BotError.

        With `traced`, the calls are recorded, and the turn is cut short after so many.
        """
        cells = pieces(position)
        state = self.states.get(9 - cells.count(None), {})
        settings = [word for name, value in state.items() for word in (name, 0, value)]
        for board in self.boards:
            marks = {position.turn: board.own, opponent(position.turn): board.other}
            for index, piece, empty in zip(board.indices, cells, board.empty, strict=True):
                settings += (board.name, index, marks[piece] if piece else empty)
        return self.host.ask("ask", traced, self.boards[0].name, settings)

    def move(self, position: Position) -> str:
        """Return the program's move, legal or not. Raises BotError."""
        return self.move_in(self.run(position), position)

    def move_in(self, reply: Reply, position: Position) -> str:
        """Return the move that a reply holds. Raises BotError if it holds none."""
        if reply["kind"] != "answer":
            raise self.program.error_in(reply)
        if self.form is None:
            return self._placed(reply, position)
        if cell := self.form.cell(reply["values"], self.boards[0], position):
            return cell
        text = ", ".join(map(repr, reply["values"])) or "None"
        raise BotError(Sentence("bot.not_a_cell", {"text": excerpt(text)}))

    def learn_form(self) -> bool:
        """Find out how the move is given, and say whether it is given at all.

        It is asked where two cells at most are free, and only whether a move is legal counts.
        """
        legal: Counter[Form | None] = Counter()
        positions = spread_positions(self.side, 1 if self.side == "X" else 2, 24)
        for position in positions:
            reply = self.run(position)
            if reply["kind"] in ("late", "memory"):
                raise self.program.error_in(reply)
            for self.form in (None, *forms(len(reply.get("values", [])))):
                with suppress(BotError):
                    legal[self.form] += self.move_in(reply, position) in position.legal_moves
        self.form, times = (legal.most_common(1) or [(None, 0)])[0]
        return times >= (len(positions) / 2 if self.form else 1)

    def _placed(self, reply: Reply, position: Position) -> str:
        """Return the move that a turn made on its board. Raises BotError if it is not one move."""
        board, side, show = self.boards[0], position.turn, self.program.show
        before = [piece or FREE for piece in pieces(position)]
        after = board.read(reply["cells"], side)
        if after is None:
            raise BotError(Sentence("bot.no_board_left"))
        changed = [n for n in NINE if after[n] != before[n]]
        placed = [CELLS[n] for n in changed if after[n] == side]
        lifted = [CELLS[n] for n in changed if after[n] == FREE and before[n] == side]
        may_lift = len(lifted) == 1 and not rules_of(position).has_tree
        if len(placed) == 1 and len(changed) == 1 + may_lift:
            return lifted[0] + placed[0] if lifted and must_slide(position) else placed[0]
        if not changed:
            kind = BotError if reply["calls"] or not self.caller else SkippedTurnError
            raise kind(Sentence("bot.wants_input" if reply["wants_input"] else "bot.no_piece"))
        changes = (f"{CELLS[n]} = {show(reply['cells'][board.indices[n]])}" for n in changed)
        key = "bot.several_changed" if len(changed) > 1 else "bot.board_changed"
        raise BotError(Sentence(key, {"player": show(board.own), "changes": ", ".join(changes)}))


def as_rows(cells: str) -> str:
    """Write nine cells as a position does, such as "XO./.X./..."."""
    return f"{cells[:3]}/{cells[3:6]}/{cells[6:]}"
