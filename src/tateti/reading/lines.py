"""The numbered lines of a file, and whether a line is empty, a comment or words."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from tateti.errors import InvalidPositionError
from tateti.parsing.board import without_code
from tateti.reading.found import BadFileError

LONGEST_LINE = 10_000  # characters, in a line that is not JSON


class Line(NamedTuple):
    """A line of a file. The first has the number 1."""

    number: int
    text: str


class Lines:
    """Numbers the lines of a file, and lets a reader put lines back."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._unread: Iterator[tuple[int, str]] = enumerate(texts, start=1)
        self._put_back: deque[Line] = deque()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Line:
        """Return the next line. Raises BadFileError if it is too long."""
        if self._put_back:
            return self._put_back.popleft()
        number, text = next(self._unread)
        if len(text) > LONGEST_LINE and not starts_json(text):
            error = InvalidPositionError.because("reading.long_line", limit=LONGEST_LINE)
            raise BadFileError(number, error)
        return Line(number, text)

    def put_back(self, *lines: Line) -> None:
        """Make these the next lines to be read."""
        self._put_back.extendleft(reversed(lines))

    def peek(self) -> str:
        """Return the next line that has anything in it, or "", and leave it to be read."""
        taken = []
        for line in self:
            taken.append(line)
            if not is_empty(line.text):
                break
        self.put_back(*taken)
        return taken[-1].text if taken else ""


def is_empty(text: str) -> bool:
    """Say whether the line has nothing in it, or is a spreadsheet's empty row."""
    return not text.strip(' \t,;"\xa0\ufeff')


def starts_json(text: str) -> bool:
    """Say whether the line begins as JSON does."""
    return text.lstrip("\ufeff \t").startswith(("[", "{"))


def is_comment(text: str) -> bool:
    """Say whether the line is a comment, or a fence around code in Markdown."""
    return text.lstrip(' \t"\ufeff').startswith(("#", "```"))


def is_words(text: str) -> bool:
    """Say whether the line is words, and not a board with a few wrong letters in it."""
    rest = re.sub(r"(?i)none|null|empty", "", without_code(text))
    other_letters = len(re.findall(r"(?i)[^\W\d_xobe]", rest))
    has_a_word = re.search(r"[^\W\d_]{2}", rest)  # or they may be coordinates, as in `a b c`
    return other_letters >= max(2 if has_a_word else 4, len(re.findall(r"(?i)[xo./]", rest)))
