"""What a terminal shows while `tateti check` works."""

import shutil
import sys
import time

from tateti.errors import printable
from tateti.learn.check import Tally
from tateti.terminal.check_text import faults_text, first_error
from tateti.text.language import Language


class ProgressLine:
    """One line that rewrites itself, and is wiped at the end. The first error stays above it."""

    _PAUSE = 0.1  # seconds

    def __init__(self, spec: str, words: Language, offers_report: bool) -> None:
        self.report: Tally | None = None  # as far as it has got
        self._bot, self._words = printable(spec), words
        self._offer = [words("check.ctrl_c")] if offers_report else []
        self._on_terminal = bool(sys.stderr and sys.stderr.isatty())
        self._shown = ""
        self._told_error = False
        self._next_time = 0.0

    def __enter__(self) -> "ProgressLine":
        self._write(self._words("check.starting", bot=self._bot))
        return self

    def __exit__(self, *_: object) -> None:
        self._write("")

    def show(self, report: Tally, done: int, total: int) -> None:
        self.report, words = report, self._words
        if self._on_terminal and not self._told_error and report.distinct_errors:
            self._told_error = True
            self._write("")
            print(*first_error(words, self._bot, report), *self._offer, sep="\n", file=sys.stderr)
        # The first are all shown: they are the slowest, and the one that hangs is often among them.
        if done < 100 or time.monotonic() >= self._next_time:
            self._next_time = time.monotonic() + self._PAUSE
            counts = {"done": words.number(done), "total": words.number(total)}
            text = words("check.progress", bot=self._bot, **counts)
            self._write(", ".join(filter(None, [text, faults_text(words, report)])))

    def _write(self, text: str) -> None:
        if self._on_terminal:
            text = text[1 - shutil.get_terminal_size().columns :]  # a wrapped line would stay
            print(text.ljust(len(self._shown)), end="\r", file=sys.stderr, flush=True)
            self._shown = text
