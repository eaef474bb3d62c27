"""The mistakes that callers and players can make."""

from collections.abc import Collection
from typing import Self

from tateti.text.language import Language, load_language


class ExplainedError(ValueError):
    """Its message is in English; `explain` gives the same reason in a player's language."""

    _reason: tuple[str, dict[str, object]]

    @classmethod
    def because(cls, key: str, /, **details: object) -> Self:
        error = cls(load_language("en")(key, **details))
        error._reason = (key, details)
        return error

    def explain(self, words: Language) -> str:
        key, details = self._reason
        return words(key, **details)


class InvalidPositionError(ExplainedError):
    """The text is not a position, or not one that the rules allow."""


class IllegalMoveError(ExplainedError):
    """The move cannot be played, or the game is over."""


class SymbolError(ExplainedError):
    """The character or picture cannot be a player's symbol."""


class FatalError(ExplainedError):
    """The program cannot go on, through no wrong option."""


def check_name(kind: str, name: object, known: Collection[str]) -> None:
    if not isinstance(name, str) or name not in known:
        raise ValueError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, made short and safe to show inside a one-line message."""
    return f"'{printable(text if len(text) <= limit else text[:limit] + '...')}'"


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
