"""The errors that Tateti raises on purpose, and helpers for their messages."""

from collections.abc import Collection
from typing import Self

from tateti.text.language import Sentence, Translator, load_language


class ExplainedError(Exception):
    """An error that can be told in any language. `str(error)` gives it in English.

    `IllegalMoveError.because("move.taken", cell="b2")` makes one from an entry of the catalogues.
    """

    sentence: Sentence | None = None  # None if it was raised with a message of its own

    @classmethod
    def because(cls, key: str, /, **details: object) -> Self:
        """Make the error whose message is the catalogue's entry `key`, filled in with `details`."""
        sentence = Sentence(key, details)
        error = cls(sentence.explain(load_language("en")))
        error.sentence = sentence
        return error

    def explain(self, translate: Translator) -> str:
        """Return the message in the player's language."""
        return self.sentence.explain(translate) if self.sentence else str(self)


class InvalidPositionError(ExplainedError, ValueError):
    """The text is not a position, or not one that the rules allow."""


class IllegalMoveError(ExplainedError, ValueError):
    """The move cannot be played, or the game is over."""


class SymbolError(ExplainedError, ValueError):
    """The text or the picture cannot be a player's symbol or name."""


class ForfeitError(ExplainedError):
    """A player could give no legal move, and so loses the game."""


class StoppedError(Exception):
    """Work in the background was told to stop, and has no answer."""


class FatalError(ExplainedError):
    """The program cannot go on, although its options were right. It ends with status 1."""


class UsageError(ExplainedError):
    """A wrong option or value. The program ends with status 2."""


def check_choice(kind: str, name: object, known: Collection[str]) -> str:
    """Return `name` as a plain str if it is one of `known`, or else raise ValueError.

    `kind` says in the message what was being chosen, such as "level".
    """
    if not isinstance(name, str) or plain_str(name) not in known:
        raise ValueError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return plain_str(name)


def plain_str(text: str) -> str:
    """Return the value of a str subclass as a plain str. For an enum, `str` gives the name."""
    return str.__str__(text)


def quoted(text: str, limit: int = 40) -> str:
    """Return a user's text in quotes, cut at `limit` characters, to show in a one-line message."""
    shortened = text if len(text) <= limit else text[:limit] + "..."
    return f"'{printable(shortened)}'"


def printable(text: str) -> str:
    """Return `text` with each line break or control character written as an escape."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
