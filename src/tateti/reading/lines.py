"""The numbered lines of a file, and whether a line is empty, a comment, words or brackets."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

from tateti.errors import InvalidPositionError
from tateti.parsing.board import CODE
from tateti.reading.found import Found

_LONGEST_LINE = 10_000  # characters, in a line that is not JSON


class Line(NamedTuple):
    """A line of a file. The first has the number 1."""

    number: int
    text: str

    def refused(self, key: str, **details: object) -> Found:
        """Return the catalogue's error `key` as what was found on this line."""
        return Found(self.number, InvalidPositionError.because(key, **details))


class Lines:
    """Numbers the lines of a file, and lets a reader put lines back.

    They end early at a line that is too long, and then `fault` has the error.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._unread = enumerate(texts, start=1)
        self._put_back: deque[Line] = deque()
        self.fault: Found | None = None

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Line:
        if self._put_back:
            return self._put_back.popleft()
        line = Line(*next(self._unread))
        if len(line.text) > _LONGEST_LINE and not starts_brackets(line.text):
            self.fault = line.refused("reading.long_line", limit=_LONGEST_LINE)
            self._unread = enumerate([])
            raise StopIteration
        return line

    def put_back(self, *lines: Line) -> None:
        """Make these the next lines to be read."""
        self._put_back.extendleft(reversed(lines))

    def take_while(self, is_wanted: Callable[[str], object]) -> Iterator[Line]:
        """Yield lines until one whose text is not wanted, which is left to be read."""
        for line in self:
            if not is_wanted(line.text):
                self.put_back(line)
                return
            yield line


def is_empty(text: str) -> bool:
    """Say whether the line has nothing in it, or is a spreadsheet's empty row."""
    return not text.strip(' \t,;"\xa0\ufeff')


def is_comment(text: str) -> bool:
    """Say whether the line is a comment, or a fence around code in Markdown."""
    return text.lstrip(' \t"\ufeff').startswith(("#", "```"))


def is_words(text: str) -> bool:
    """Say whether the line is words, and not a board with a few wrong letters in it."""
    rest = re.sub(r"(?i)none|null|empty", "", re.sub(CODE, "", text))
    other_letters = len(re.findall(r"(?i)[^\W\d_xobe]", rest))
    has_a_word = re.search(r"[^\W\d_][^\W_]", rest)  # `r1` is a word, but `a b c` has none
    return other_letters >= max(2 if has_a_word else 4, len(re.findall(r"(?i)[xo./]", rest)))


def starts_brackets(text: str) -> bool:
    """Say whether the line begins as JSON does, or as a list in code."""
    return re.sub(CODE, "", text[:100]).lstrip("\ufeff \t(").startswith(("[", "{"))
