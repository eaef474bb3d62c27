"""A bot that is run whole, once a game, and speaks CodinGame's protocol.

Each turn it reads the opponent's last move as "row column" from 0, or "-1 -1" if it begins, then
the number of legal moves, and then each of them. It writes "row column", and perhaps a remark.
"""

import re
import time
from pathlib import Path
from random import Random

from tateti.background import StopSignal
from tateti.checking import commands
from tateti.checking.bots.base import Bot
from tateti.checking.bots.source import programs_in
from tateti.checking.c.program import CProgram
from tateti.checking.failures import BotError, BrokenError
from tateti.errors import quoted
from tateti.players.base import History
from tateti.position import Position, empty_board, pieces
from tateti.processes.family import own_module
from tateti.text.language import Sentence

FIRST_TURN, LATER_TURNS = "first", "later"
CODINGAME_SECONDS = {FIRST_TURN: 1.0, LATER_TURNS: 0.1}

_COLUMNS = "abcdefghi"
_ANSWER = re.compile(r"([0-8])\s+([0-8])(\s.*)?")


class CodinGameBot(Bot):
    """The program keeps the board itself, so it must be told every move of a game, in order."""

    allows_undo = False

    def __init__(self, name: str, program: Path | list[str], seconds: float) -> None:
        """`program` is where the source code is, or the words of a command."""
        super().__init__(name, seconds)
        self.read_as = [Sentence("read_as.codingame")]
        self.slowest = dict.fromkeys(CODINGAME_SECONDS, 0.0)  # seconds, for each kind of turn
        self._program = program
        self._command: list[str] = []
        self._folder: Path | None = None
        self._shuffler = Random(0)
        self._asked: Position | None = None  # the last position that the process was sent
        self._kind_of_turn = FIRST_TURN
        self._move: str | None = None  # its answer there, once it has come

    def choose(self, history: History, rng: Random, stop: StopSignal) -> str:
        self._shuffler = rng
        return self.ask(history.position, stop)

    def _prepare(self) -> None:
        if isinstance(self._program, list):
            self._command = self._program
            return
        copy = self._copy_of(self._program)
        program, self._folder = programs_in(copy, self.conditions)[0], copy.folder
        if isinstance(program, CProgram):
            self._command = [program.build_whole()]
        else:
            self._command = own_module("tateti.checking.python.script", program.files[0])

    def _abandon_question(self) -> None:
        """Let the process go on: it holds the game, and the same question may be asked again."""

    def _answer(self, position: Position) -> str:
        question = ""
        if position != self._asked or not self._child:
            last_move = self._reply_to_its_move(position)
            self._kind_of_turn = LATER_TURNS if last_move else FIRST_TURN
            moves = [_coordinates(move) for move in position.legal_moves]
            self._shuffler.shuffle(moves)
            question = "\n".join([last_move or self._begin_game(position), str(len(moves)), *moves])
            self._asked, self._move = position, None
        if self._move is None:
            kind, asked = self._kind_of_turn, time.monotonic()
            times = CODINGAME_SECONDS[kind] / CODINGAME_SECONDS[LATER_TURNS]
            try:
                self._move = _move_in(self._exchange(question, times * self.conditions.seconds))
            finally:
                self.slowest[kind] = max(self.slowest[kind], time.monotonic() - asked)
        return self._move

    def _reply_to_its_move(self, position: Position) -> str | None:
        """Return the opponent's move, if `position` continues the game that the process holds."""
        if self._child and self._asked and self._move in self._asked.legal_moves:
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
        self._end_processes()
        self._child = commands.start(self._command, self._folder, self.conditions.listener)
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
