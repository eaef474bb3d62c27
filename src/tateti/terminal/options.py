"""What an option is, and the kinds of value that one can take."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from tateti.errors import ExplainedError, InvalidPositionError, quoted
from tateti.position import Position
from tateti.text.language import Translator


class UsageError(ExplainedError):
    """A wrong option or value."""


class Option(NamedTuple):
    flag: str
    values: tuple[str, ...] = ()  # what --help calls each value that it takes
    read: Callable[[str], object] = str  # raises UsageError
    default: object = None  # only for --help: an option that is not given is None


def choice(
    flag: str,
    names: Collection[str],
    default: str | None = None,
    spelling: Callable[[str], str] = str,
) -> Option:
    def read(text: str) -> str:
        if spelling(text) not in names:
            listed = ", ".join(names)
            raise UsageError.because("usage.choice", flag=flag, text=quoted(text), names=listed)
        return spelling(text)

    return Option(flag, ("{" + ",".join(names) + "}",), read, default)


def whole(
    flag: str, least: int | None = None, most: int | None = None, default: int | None = None
) -> Option:
    def read(text: str) -> int:
        details = {"flag": flag, "text": quoted(text), "least": least, "most": most}
        try:
            number = int(text)
        except ValueError:
            raise UsageError.because("usage.whole", **details) from None
        if (least is not None and number < least) or (most is not None and number > most):
            raise UsageError.because("usage.between" if most else "usage.least", **details)
        return number

    return Option(flag, ("N",), read, default)


def seconds(flag: str, default: float | None = None) -> Option:
    def read(text: str) -> float:
        number = text.replace(",", ".")  # as Spanish writes a half: 0,5
        if not re.fullmatch(r"\d{1,6}\.?|\d{0,6}\.\d+", number) or not float(number):
            raise UsageError.because("usage.seconds", flag=flag, text=quoted(text))
        return float(number)

    return Option(flag, ("S",), read, default)


def position_argument(text: str, rules: str, translate: Translator) -> Position:
    try:
        return Position(text, rules=rules)
    except InvalidPositionError as error:
        cause = error.explain(translate)
        raise UsageError.because("usage.position", text=quoted(text), cause=cause) from error
