"""The mistakes that callers and players can make."""

from collections.abc import Collection
from typing import Self

from tateti.text.language import Translator, load_language


class ExplainedError(Exception):
    """Its message is in English; `explain` gives the same reason in a player's language."""

    _reason: tuple[str, dict[str, object]]

    @classmethod
    def because(cls, key: str, /, **details: object) -> Self:
        error = cls(load_language("en")(key, **details))
        error._reason = (key, details)
        return error

    def explain(self, translate: Translator) -> str:
        if not hasattr(self, "_reason"):  # raised by a caller, with a message of its own
            return str(self)
        key, details = self._reason
        return translate(key, **details)


class InvalidPositionError(ExplainedError, ValueError):
    """The text is not a position, or not one that the rules allow."""


class IllegalMoveError(ExplainedError, ValueError):
    """The move cannot be played, or the game is over."""


class SymbolError(ExplainedError, ValueError):
    """The character or picture cannot be a player's symbol."""


class ForfeitError(ExplainedError):
    """A player could give no legal move, and so loses the game."""


class StoppedError(Exception):
    """Work in the background was told to stop, and has no answer."""


class FatalError(ExplainedError):
    """The program cannot go on, through no wrong option."""


def check_choice(kind: str, name: object, known: Collection[str]) -> str:
    """The name as a plain str, even if it came as an enum member or another subclass."""
    if not isinstance(name, str) or plain_str(name) not in known:
        raise ValueError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return plain_str(name)


def plain_str(text: str) -> str:
    """`str(text)` would give an enum member's name, not its value."""
    return str.__str__(text)


def quoted(text: str, limit: int = 40) -> str:
    """A user's text, made short and safe to show inside a one-line message."""
    return f"'{printable(text if len(text) <= limit else text[:limit] + '...')}'"


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
