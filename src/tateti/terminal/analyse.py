"""`tateti analyse`: answers each position given, and each board in a file or on standard input."""

import json
import os
import re
from collections.abc import Iterable
from types import SimpleNamespace

from tateti.errors import InvalidPositionError, quoted
from tateti.position import Position
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.terminal.analysis_text import for_people, for_programs
from tateti.terminal.options import UsageError, position_argument
from tateti.terminal.output import print_error
from tateti.terminal.reading.lines import input_lines, is_text, read_lines
from tateti.text.language import Language

STANDARD_INPUT = "-"
# An extension, or one word, in letters that no cell is written with.
_LIKE_A_FILE_NAME = r"(?i)\.\w?[ac-np-wyz]{2}\w*\Z|\.txt\Z|\A[\w/\\]*[ac-np-wyz]{3}\w*\Z"


def analyse_all(options: SimpleNamespace, words: Language) -> int:
    """Returns the exit status: 1 if any line or file was bad."""
    analyser = _Analyser(options, words)
    # Every argument is checked before the first is answered.
    for source in [analyser.source(text) for text in options.operands or [STANDARD_INPUT]]:
        if isinstance(source, Position):
            analyser.answer(source)
        elif source == STANDARD_INPUT:
            analyser.answer_lines(input_lines())
        else:
            analyser.answer_file(source)
    return int(analyser.failed)


class _Analyser:
    def __init__(self, options: SimpleNamespace, words: Language) -> None:
        self._rules = options.rules or DEFAULT_RULES
        self._as_json, self._seconds, self._words = bool(options.json), options.seconds, words
        self.failed = False
        if self._seconds and RULE_SETS[self._rules].solved:
            raise UsageError.because("usage.needs_estimates", rules=self._rules)

    def source(self, text: str) -> Position | str:
        """A position, or else a file's name."""
        try:
            return position_argument(text, self._rules, self._words)
        except UsageError:
            if text == STANDARD_INPUT or (os.path.exists(text) and not os.path.isdir(text)):
                return text
            if re.search(_LIKE_A_FILE_NAME, text) or os.path.isdir(text):
                raise UsageError.because("usage.no_file", text=quoted(text, limit=200)) from None
            raise

    def answer(self, position: Position) -> None:
        if self._as_json:
            text = for_programs(position, self._seconds)
        else:
            text = for_people(position, self._seconds, self._words)
        print(text, flush=True)  # so that a program can write a line and wait for its answer

    def answer_file(self, name: str) -> None:
        file_name = quoted(name, limit=200)
        try:
            file = open(name, "rb")  # noqa: SIM115 (an error in printing is not the file's)
        except OSError as error:
            return self._fail(
                self._words("usage.cannot_read", file=file_name, cause=error.strerror)
            )
        with file:
            if not is_text(file.peek()):
                return self._fail(self._words("usage.not_text", file=file_name))
            return self.answer_lines(read_lines(file), name)

    def answer_lines(self, lines: Iterable[str | None], file: str | None = None) -> None:
        from tateti.terminal.reading.boards import read_boards

        for number, board in read_boards(lines, self._rules, at_once=self._as_json and not file):
            if isinstance(board, Position):
                self.answer(board)
            else:
                self._refuse(board, number, file)

    def _refuse(self, error: InvalidPositionError, number: int, file: str | None) -> None:
        key = "reading.file_line" if file else "reading.line"
        self._fail(self._words(key, file=file, number=number, cause=error.explain(self._words)))
        if self._as_json:
            place = {"file": file, "line": number} if file else {"line": number}
            print(json.dumps({**place, "error": str(error)}), flush=True)

    def _fail(self, message: str) -> None:
        self.failed = True
        print_error(message)
