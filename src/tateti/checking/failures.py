"""The errors that a bot can make, and the sentences that describe them."""

import signal

from tateti.errors import ExplainedError, FatalError, ForfeitError, printable, quoted
from tateti.text.language import Sentence, Translator, load_language

_LONGEST_EXCERPT = 240
# The exit statuses that have a usual cause: a signal's, and Windows' own.
_BAD_MEMORY = (-signal.SIGSEGV, 0xC0000005, 0xC00000FD)
_BAD_DIVISION = (-signal.SIGFPE, 0xC0000094)


class BotError(ForfeitError):
    """The program gave no legal move. `reason` says why, and the `notes` add details."""

    def __init__(
        self, reason: Sentence, *notes: Sentence | ExplainedError | None, played: str | None = None
    ) -> None:
        self.reason = reason
        self.notes = [note for note in notes if note]
        self.played = played  # its answer, if it gave one
        super().__init__(self.explain(load_language("en")))

    @property
    def sort(self) -> tuple[object, ...]:
        """The reason and the line of code. Errors that share them most likely have one cause."""
        lines = (note.details.get("line") for note in self.notes if isinstance(note, Sentence))
        return self.reason.key, next(lines, None)

    def explain(self, translate: Translator) -> str:
        return told(translate, self.reason, *self.notes)


class BuildError(BotError):
    """The program's files cannot be found, read or compiled."""


class WrongGameError(BotError):
    """The program's board is not that of the game that it was asked to play."""


class SkippedTurnError(BotError):
    """The program's game ended the computer's turn before it had searched or moved."""


class BrokenError(BotError):
    """The program's process is of no more use, so the next question goes to a new one."""


class LateError(BrokenError):
    """The program gave no answer in time."""


class OverLimitError(BrokenError):
    """The program took more memory, or wrote more, than it may."""


class UnaskedError(BrokenError):
    """The program ended without reading the question."""


def cannot_start(name: str, cause: BotError) -> FatalError:
    """Return the error that names a program, and says why it could not be started."""
    return FatalError.because("bot.cannot_start", bot=quoted(name, _LONGEST_EXCERPT), cause=cause)


def told(translate: Translator, *sentences: Sentence | ExplainedError | None) -> str:
    """Return the sentences one after another, in the reader's language."""
    return " ".join(sentence.explain(translate) for sentence in sentences if sentence)


def ending(status: int) -> Sentence:
    """Say how a process ended, from its exit status, which is negative for a signal."""
    if status in _BAD_MEMORY + _BAD_DIVISION:
        return Sentence("bot.bad_memory" if status in _BAD_MEMORY else "bot.bad_division")
    if -status in set(signal.Signals):
        return Sentence("bot.crashed", {"signal": signal.Signals(-status).name})
    return Sentence("bot.ended", {"status": status})


def excerpt(text: str) -> str:
    """Return a program's own text, cut short and on one line, to go inside a message."""
    line = " ".join(text.split())
    return printable(line if len(line) <= _LONGEST_EXCERPT else line[:_LONGEST_EXCERPT] + "...")


def last_words(output: str) -> Sentence | None:
    """Quote the last three lines of `output`, which usually hold an error and its place."""
    lines = [line.strip() for line in output.splitlines() if any(map(str.isalnum, line))]
    text = " | ".join(dict.fromkeys(lines[-3:]))[-_LONGEST_EXCERPT:]
    return Sentence("bot.printed", {"text": excerpt(text)}) if text else None
