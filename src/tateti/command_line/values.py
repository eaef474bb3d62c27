"""The kinds of option, such as a switch or a whole number, and how each one's value is read.

Each function here declares one option of a class in `options.py`. It returns an `Option`, though
its type says `Any`, so that the class can annotate the option with the type of its value.
"""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from tateti.errors import UsageError, quoted

_SECONDS = r"\d{1,6}\.?|\d{0,6}\.\d+"  # 2, 0.5 or .5, and less than a million


class Option(NamedTuple):
    """How an option is written and read."""

    value_names: tuple[str, ...]  # as the help shows them; a switch has none
    read: Callable[[str, str], object]  # takes the flag and a value's text, or raises UsageError
    default: object = None
    usual: object = None  # what the help says will happen if the option is left as None


def switch() -> Any:
    """Declare an option that takes no value, such as `--json`."""
    return Option((), _as_written, default=False)


def text(*value_names: str, usual: str | None = None) -> Any:
    """Declare an option that takes one text for each of `value_names`, such as `--names A B`."""
    return Option(value_names, _as_written, usual=usual)


def choice(
    names: Collection[str], default: str | None = None, usual: str | None = None, up_to: int = 0
) -> Any:
    """Declare an option that takes one of `names` in any case, or a number `up_to` so many."""
    allowed = {name.lower(): name for name in [*names, *map(str, range(1, up_to + 1))]}
    shown = [*names, f"1-{up_to}"] if up_to else list(names)

    def read(flag: str, text: str) -> str:
        if text.lower() not in allowed:
            listed = ", ".join(shown)
            raise UsageError.because("usage.choice", flag=flag, text=quoted(text), names=listed)
        return allowed[text.lower()]

    return Option(("{" + ",".join(shown) + "}",), read, default, usual)


def whole_number(
    least: int | None = None, most: int | None = None, usual: int | None = None
) -> Any:
    """Declare an option that takes a whole number from `least` to `most`."""

    def read(flag: str, text: str) -> int:
        details = {"flag": flag, "text": quoted(text), "least": least, "most": most}
        try:
            number = int(text)
        except ValueError:
            raise UsageError.because("usage.whole", **details) from None
        if (least is not None and number < least) or (most is not None and number > most):
            raise UsageError.because("usage.between" if most else "usage.least", **details)
        return number

    return Option(("N",), read, usual=usual)


def duration(default: float | None = None) -> Any:
    """Declare an option that takes seconds above 0. A half is 0.5, or 0,5 as Spanish writes it."""

    def read(flag: str, text: str) -> float:
        number = text.replace(",", ".")
        if not re.fullmatch(_SECONDS, number) or float(number) == 0:
            raise UsageError.because("usage.seconds", flag=flag, text=quoted(text))
        return float(number)

    return Option(("S",), read, default)


def _as_written(flag: str, text: str) -> str:
    return text
