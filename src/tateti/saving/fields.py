"""Reads JSON that a person may have edited. A bad value is noted, and its default stands in.

`root["settings"]["mute"].read(typed, False, bool)` gives that value if it is a bool. If it is not,
it gives False and adds "settings.mute" to `root.bad`.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

T = TypeVar("T")
D = TypeVar("D")


class Field:
    """One value in a JSON document, and its name there."""

    def __init__(self, value: object, name: str, bad: list[str]) -> None:
        self._value = value
        self._name = name
        self.bad = bad  # the names of the bad fields, shared by the whole document

    def read(self, reader: Callable[..., T], default: D, *arguments: object) -> T | D:
        """Return `reader(value, *arguments)`, or `default` if the value is missing, null or bad."""
        if self._value is not None:
            try:
                return reader(self._value, *arguments)
            except (KeyError, TypeError, ValueError):
                self.reject()
        return default

    def reject(self) -> None:
        """Note that this field is bad."""
        self.bad.append(self._name)

    def __getitem__(self, key: str) -> "Field":
        value = self._as_object().get(key)
        return Field(value, f"{self._name}.{key}".removeprefix("."), self.bad)

    def members(self) -> list[tuple[str, "Field"]]:
        """Return the keys and the values of an object."""
        return [(key, self[key]) for key in self._as_object()]

    def elements(self) -> list["Field"]:
        """Return the elements of a list."""
        values: list[object] = self.read(typed, [], list)
        return [Field(value, self._name, self.bad) for value in values]

    def pair(self) -> list["Field"]:
        """Return exactly two elements of a list. Any that it lacks reads as missing."""
        elements, missing = self.elements(), Field(None, self._name, self.bad)
        if len(elements) > 2:
            self.reject()
        return [*elements, missing, missing][:2]

    def _as_object(self) -> dict[str, object]:
        return self.read(typed, {}, dict)


def typed(value: object, kind: type[T]) -> T:
    """Return the value if it is of this type, or else raise ValueError."""
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise ValueError(f"expected {kind.__name__}")
    return value


def whole(value: object, least: int, most: int) -> int:
    """Return the value if it is a whole number in this range, or else raise ValueError."""
    if not least <= (number := typed(value, int)) <= most:
        raise ValueError("out of range")
    return number


def one_of(value: Any, choices: Collection[str]) -> str:
    """Return the choice that the value names, in any letter case. The number 1 will do for "1"."""
    written = str(value) if isinstance(value, int) else typed(value, str)
    return {choice.lower(): choice for choice in choices}[written.strip().lower()]
