"""A bot that is run whole, once a game, and speaks CodinGame's protocol.

Each turn it reads the opponent's last move as "row column" from 0, or "-1 -1" if it begins, then
the number of legal moves, and then each of them. It writes "row column", and perhaps a remark.
"""

import re
import sys
from pathlib import Path

from tateti.checking.bots.base import Bot
from tateti.checking.c.build import build_whole
from tateti.checking.failures import BotError, BrokenError
from tateti.checking.source.files import Sources
from tateti.errors import quoted
from tateti.position import Position, empty_board, pieces
from tateti.processes.family import temporary_folder
from tateti.text.language import Sentence

_COLUMNS = "abcdefghi"
_ANSWER = re.compile(r"([0-8])\s+([0-8])(\s.*)?")


class CodinGameBot(Bot):
    """The program keeps the board itself, so it must be told every move of a game, in order."""

    allows_undo = False

    def __init__(self, name: str, program: Sources | list[str], seconds: float) -> None:
        """`program` is the source code, or the words of a command."""
        super().__init__(name, seconds)
        self._program = program
        self._command: list[str] = []
        self._folder: Path | None = None
        self._asked: Position | None = None  # the last position that the process was sent
        self._move: str | None = None  # its answer there, once it has come

    @property
    def read_as(self) -> list[Sentence]:
        return [Sentence("read_as.codingame")]

    def _prepare(self) -> None:
        if isinstance(self._program, list):
            self._command = self._program
            return
        self._folder = self._program.folder
        if self._program.is_python:
            self._command = [sys.executable, "-B", str(self._program.files[0])]
        else:
            folder = self._clean_up.enter_context(temporary_folder())
            self._command = [build_whole(self._program, folder, self._runner.stop)]

    def _abandon_question(self) -> None:
        """Let the process go on: it holds the game, and the same question may be asked again."""

    def _answer(self, position: Position) -> str:
        is_repeated = position == self._asked and self._runner.is_running
        if not is_repeated:
            last_move = self._reply_to_its_move(position) or self._begin_game(position)
            moves = [_coordinates(move) for move in position.legal_moves]
            self._asked, self._move = position, None
            self._runner.child.send("\n".join([last_move, str(len(moves)), *moves]))
        if self._move is None:
            self._move = _move_in(self._receive_line())
        return self._move

    def _reply_to_its_move(self, position: Position) -> str | None:
        """Return the opponent's move, if `position` continues the game that the process holds."""
        if self._runner.is_running and self._asked and self._move in self._asked.legal_moves:
            return _move_between(self._asked.play(self._move), position)
        return None

    def _begin_game(self, position: Position) -> str:
        """Start a new process, and return the first line to send it."""
        placed = [piece for piece in pieces(position) if piece]
        first_line = "-1 -1"
        if placed:
            opening = _move_between(empty_board(placed[0], position.rules), position)
            if opening is None:
                raise BotError(Sentence("bot.mid_game"))
            first_line = opening
        self._runner.start(self._command, self._folder)
        return first_line


def _move_between(before: Position, after: Position) -> str | None:
    moves = (move for move in before.legal_moves if before.play(move) == after)
    return next(map(_coordinates, moves), None)


def _coordinates(move: str) -> str:
    """Write the move "c1" as "0 2"."""
    return f"{int(move[1]) - 1} {_COLUMNS.index(move[0])}"


def _move_in(line: str) -> str:
    """Read the line "0 2 good luck" as the move "c1". Raises BrokenError."""
    found = _ANSWER.fullmatch(line)
    if not found:
        raise BrokenError(Sentence("bot.not_row_column", {"text": quoted(line)}))
    return f"{_COLUMNS[int(found[2])]}{int(found[1]) + 1}"
