"""A bot that is run whole, once a game, and speaks CodinGame's protocol.

Each turn it reads the opponent's last move as "row column" from 0, or "-1 -1" if it begins, then
the number of legal moves, and then each of them. It writes "row column", and perhaps a remark.
"""

import re
import time
from pathlib import Path
from random import Random

from tateti.background import StopSignal
from tateti.checking.bots.base import Bot
from tateti.checking.bots.source import programs_in
from tateti.checking.copying import Copy
from tateti.checking.failures import BotError, BrokenError
from tateti.errors import quoted
from tateti.line import Line
from tateti.position import Position, empty_board, pieces
from tateti.processes.child import Child
from tateti.processes.family import temporary_folder
from tateti.text.language import Sentence

_COLUMNS = "abcdefghi"


class CodinGameBot(Bot):
    """The program keeps the board itself, so it must be told every move of a game, in order."""

    allows_undo = False

    def __init__(self, name: str, program: Path | list[str], seconds: float) -> None:
        """`program` is where the source code is, or the words of a command."""
        super().__init__(name, seconds)
        self.read_as = [Sentence("read_as.codingame")]
        self.slowest = {"first": 0.0, "later": 0.0}  # seconds, for each kind of turn
        self._program = program
        self._shuffler = Random(0)
        self._child: Child | None = None
        self._asked: Position | None = None  # the last position that the process was sent
        self._move = ""  # its answer there, once it has come

    def choose(self, line: Line, rng: Random, stop: StopSignal) -> str:
        self._shuffler = rng
        return self.ask(line.position, stop)

    def _prepare(self) -> None:
        self._folder: Path | None = None
        if isinstance(self._program, list):
            self._command = self._program
        else:
            copy = Copy(self._program, self._clean_up.enter_context(temporary_folder()))
            self._folder = copy.folder
            self._command = programs_in(copy, self.supervisor)[0].plain_command()

    def _answer(self, position: Position) -> str:
        if not (self._child and self._child.is_open):
            self._asked = None
        if position != self._asked:
            self._send(position)
        if self._child and not self._move:
            seconds = self.supervisor.seconds * (10 if self._turn == "first" else 1)
            asked = time.monotonic()
            try:
                self._move = _move_in(self.supervisor.receive(self._child, seconds))
            finally:
                self.slowest[self._turn] = max(self.slowest[self._turn], time.monotonic() - asked)
        return self._move

    def _send(self, position: Position) -> None:
        """Tell the program that it is to move, starting a new game if this is not its own."""
        last_move = None
        if self._asked and self._move in self._asked.legal_moves:
            last_move = _move_between(self._asked.play(self._move), position)
        self._turn = "later" if last_move else "first"
        if not (last_move and self._child):
            last_move = _opening_of(position)
            self.supervisor.end_processes()
            self._child = self.supervisor.start(self._command, self._folder)
        moves = [_coordinates(move) for move in position.legal_moves]
        self._shuffler.shuffle(moves)
        self._child.send("\n".join([last_move, str(len(moves)), *moves]))
        self._asked, self._move = position, ""


def _opening_of(position: Position) -> str:
    """Return the line that begins a game at `position`. Raises BotError after the first move."""
    first = next(filter(None, pieces(position)), None)
    line = _move_between(empty_board(first, position.rules), position) if first else "-1 -1"
    if line is None:
        raise BotError(Sentence("bot.mid_game"))
    return line


def _move_between(before: Position, after: Position) -> str | None:
    """Return the coordinates of the move that leads from one position to the other, if any."""
    moves = (move for move in before.legal_moves if before.play(move) == after)
    return next(map(_coordinates, moves), None)


def _coordinates(move: str) -> str:
    """Write the move "c1" as "0 2"."""
    return f"{int(move[1]) - 1} {_COLUMNS.index(move[0])}"


def _move_in(line: str) -> str:
    """Read the line "0 2 good luck" as the move "c1". Raises BrokenError."""
    found = re.fullmatch(r"([0-8])\s+([0-8])(\s.*)?", line)
    if not found:
        raise BrokenError(Sentence("bot.not_row_column", {"text": quoted(line)}))
    return f"{_COLUMNS[int(found[2])]}{int(found[1]) + 1}"
