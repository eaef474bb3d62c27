"""Reads JSON that a person may have edited. A bad value is noted, and its default stands in."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

T = TypeVar("T")
D = TypeVar("D")


class Field:
    """A value and where it stands. One that is missing or null takes its default in silence."""

    def __init__(self, value: object, name: str, bad: list[str]) -> None:
        self._value = value
        self._name = name
        self.bad = bad  # the names of the bad fields, shared by the whole document

    def read(self, reader: Callable[..., T], default: D, *arguments: object) -> T | D:
        if self._value is not None:
            try:
                return reader(self._value, *arguments)
            except (KeyError, TypeError, ValueError):
                self.reject()
        return default

    def reject(self) -> None:
        self.bad.append(self._name)

    def __getitem__(self, key: str) -> "Field":
        value = self._as_object().get(key)
        return Field(value, f"{self._name}.{key}".removeprefix("."), self.bad)

    def members(self) -> list[tuple[str, "Field"]]:
        return [(key, self[key]) for key in self._as_object()]

    def elements(self) -> list["Field"]:
        values: list[object] = self.read(typed, [], list)
        return [Field(value, self._name, self.bad) for value in values]

    def pair(self) -> list["Field"]:
        elements, missing = self.elements(), Field(None, self._name, self.bad)
        if len(elements) > 2:
            self.reject()
        return [*elements, missing, missing][:2]

    def _as_object(self) -> dict[str, object]:
        return self.read(typed, {}, dict)


def typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise ValueError(f"expected {kind.__name__}")
    return value


def whole(value: object, least: int, most: int) -> int:
    if not least <= (number := typed(value, int)) <= most:
        raise ValueError("out of range")
    return number


def one_of(value: Any, choices: Collection[str]) -> str:
    """In any letter case, and 1 will do for "1"."""
    written = str(value) if isinstance(value, int) else typed(value, str)
    return {choice.lower(): choice for choice in choices}[written.strip().lower()]
