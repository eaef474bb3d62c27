"""Reads, sets and restores a running program's variables. This runs in the host's process.

A variable is a dotted name with a flat list of values: `self.board` may hold nine, and a list of
nine buttons gives `buttons.text` as many.
"""

import copy
from collections import ChainMap, deque
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import suppress
from enum import Enum
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from tateti.checking.python.stand_ins import StandIn

Action = Callable[[str, Any], Any]
Path = tuple[int, ...]  # the ids of what holds a value
Namespace = MutableMapping[str, Any]

_LONGEST = 100  # items; a longer collection is a table, and no part of the state of a game
_DEEPEST = 6
_MOST_VALUES = 2000
_COLLECTIONS = (list, tuple, deque, set, frozenset, dict)
_CODE = (FunctionType, BuiltinFunctionType, ModuleType)
_SIMPLE = (str, int, bool, float, type(None))


class Inspector:
    """Looks into lists, dictionaries, arrays, and the objects of the program's own classes."""

    def __init__(self) -> None:
        self.own_modules: set[str] = set()
        self.enums: dict[str, Enum] = {}  # by the text that stands for each

    def read(self, namespace: Namespace, only: str = "") -> dict[str, list[Any]]:
        """Return the values of each variable, or of the variable `only`."""
        found: dict[str, list[Any]] = {}
        room = _MOST_VALUES

        def note(name: str, value: Any) -> Any:
            nonlocal room
            found.setdefault(name, []).append(self._plain(value))
            if (room := room - 1) < 0:
                raise OverflowError
            return value

        for name, value in _public(namespace):
            room = _MOST_VALUES
            with suppress(OverflowError):
                self._visit(name, value, only, note, ())
        return found

    def read_one(self, namespace: Namespace, variable: str) -> list[Any]:
        root = variable.partition(".")[0]
        return self.read({root: namespace.get(root)}, variable).get(variable, [])

    def values(self, value: Any) -> list[Any]:
        """Return the first values that a function's result holds."""
        return [one for part in self.read({"result": value}).values() for one in part][:30]

    def write(self, namespace: ChainMap[str, Any], variable: str, values: dict[int, Any]) -> None:
        """Set some of a variable's values, by their index."""
        index = -1

        def change(name: str, present: Any) -> Any:
            nonlocal index
            index += name == variable
            if name != variable or index not in values:
                return present
            return self.enums.get(values[index], values[index])

        root = variable.partition(".")[0]
        if root in namespace:
            new = self._visit(root, namespace[root], variable, change, ())
            next(one for one in namespace.maps if root in one)[root] = new

    def snapshot(self, namespaces: list[Namespace]) -> Callable[[], None]:
        """Return a function that puts every collection and object back as it is now."""
        saved: dict[int, tuple[Any, Any]] = {}
        waiting = [(value, 0) for namespace in namespaces for _, value in _public(namespace)]
        for value, depth in waiting:
            if id(value) not in saved and depth < _DEEPEST and (parts := self._parts("", value)):
                is_collection = isinstance(value, list | dict | set | deque) or _is_array(value)
                saved[id(value)] = value, copy.copy(value) if is_collection else parts
                waiting += [(part, depth + 1) for _, _, part in parts if type(part) not in _SIMPLE]
            elif isinstance(value, list | dict | set | deque) and not value:
                saved[id(value)] = value, copy.copy(value)
        names = [(namespace, dict(namespace)) for namespace in namespaces]

        def restore() -> None:
            for namespace, as_it_was in names:
                namespace.update(as_it_was)
            for value, as_it_was in saved.values():
                if isinstance(value, dict | set | deque | list):
                    value.clear()
                    (value.update if isinstance(value, dict | set) else value.extend)(as_it_was)
                elif _is_array(value):
                    value[...] = as_it_was
                elif not isinstance(value, tuple | str | frozenset):
                    for key, _, part in as_it_was:
                        _put(value, key, part)

        return restore

    def _visit(self, name: str, value: Any, only: str, action: Action, path: Path) -> Any:
        """Call `action` on each simple value under `value`, and put its result in its place."""
        if only and only != name and not only.startswith(f"{name}."):
            return value
        if type(value) in _SIMPLE and (type(value) is not str or len(value) != 9):
            return action(name, value)
        if isinstance(value, _CODE):
            return value
        if not _is_board_text(value) and (isinstance(value, (*_SIMPLE, Enum)) or _is_number(value)):
            return action(name, value)
        if len(path) >= _DEEPEST or id(value) in path:
            return value
        parts, path = self._parts(name, value), (*path, id(value))
        new = [self._visit(part_name, part, only, action, path) for _, part_name, part in parts]
        changed = [
            (key, now) for (key, _, was), now in zip(parts, new, strict=True) if now is not was
        ]
        if changed and isinstance(value, str):
            return "".join(new)
        if changed and isinstance(value, tuple):
            return getattr(value, "_make", tuple)(new)
        for key, part in changed:
            _put(value, key, part)
        return value

    def _parts(self, name: str, value: Any) -> list[tuple[Any, str, Any]]:
        """Return the key, the variable's name and the value of each thing that `value` holds."""
        if _is_array(value):
            value = value.flat
        elif not isinstance(value, _COLLECTIONS) and not _is_board_text(value):
            return [(key, f"{name}.{key}", part) for key, part in self._fields(value)]
        if len(value) > _LONGEST:
            return []
        if not isinstance(value, dict):
            return [(n, name, item) for n, item in enumerate(value)]
        keys = sorted(value) if all(type(key) is int for key in value) else list(value)
        is_record = len(value) < 9 and all(type(key) is str for key in keys)
        return [(key, f"{name}.{key}" if is_record else name, value[key]) for key in keys]

    def _fields(self, value: Any) -> Iterator[tuple[str, Any]]:
        owner = value if isinstance(value, type) else type(value)
        is_own = owner.__module__ in self.own_modules and not issubclass(owner, Enum)
        if is_own or isinstance(value, StandIn):
            slots = () if owner is value else getattr(owner, "__slots__", ())
            yield from _public({slot: getattr(value, slot, None) for slot in slots})
            yield from _public(getattr(value, "__dict__", {}))

    def _plain(self, value: Any) -> Any:
        """Return a simple value as JSON can hold it."""
        if isinstance(value, Enum):
            text = f"<{type(value).__name__}.{value.name}>"
            self.enums[text] = value
            return value.value if isinstance(value, int) else text
        value = value.item() if _is_number(value) else value
        return value[:40] if isinstance(value, str) else value


def _public(namespace: Namespace) -> Iterator[tuple[str, Any]]:
    return ((name, value) for name, value in list(namespace.items()) if not name.startswith("__"))


def _is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray"


def _is_number(value: Any) -> bool:
    """Say whether it is one of NumPy's simple values."""
    return type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()


def _is_board_text(value: Any) -> bool:
    has_nine = type(value) is str and len(value) == 9
    return has_nine and (len(set(value)) <= 3 or (value.isalnum() and not value.isalpha()))


def _put(holder: Any, key: Any, value: Any) -> None:
    if _is_array(holder):
        holder.flat[key] = value
    elif isinstance(holder, list | dict | deque):
        holder[key] = value
    elif isinstance(holder, type):
        setattr(holder, key, value)
    elif not isinstance(holder, set | frozenset):
        object.__setattr__(holder, key, value)  # a frozen dataclass allows no other way
