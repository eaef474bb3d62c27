"""Reads, sets and restores a running program's variables. This runs in the host's process.

A variable is a dotted name with a flat list of values: `self.board` may hold nine, and a list of
nine buttons gives `buttons.text` as many.
"""

import copy
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from tateti.checking.python.stand_ins import StandIn

Action = Callable[[str, Any], Any]
Scope = list[dict[str, Any]]  # the namespaces in which a name is looked for, the innermost first

_LONGEST = 100  # items; a longer collection is a table, and no part of the state of a game
_DEEPEST = 6
_MOST_VALUES = 2000
_MUTABLE = (list, deque, set, dict)
_CODE = (FunctionType, BuiltinFunctionType, ModuleType)
_SIMPLE = (str, int, bool, float, type(None))

own_modules: set[str] = set()  # only the objects of their classes are looked into
_enums: dict[str, Enum] = {}  # by the text that stands for each


def read(scope: Scope, only: str = "") -> dict[str, list[Any]]:
    """Return the values of each variable, or of the variable `only`."""
    found: dict[str, list[Any]] = {}

    def note(name: str, value: Any) -> Any:
        found.setdefault(name, []).append(_plain(value))
        next(room)
        return value

    for name in [only.partition(".")[0]] if only else _names(scope):
        room = iter(range(_MOST_VALUES))
        with suppress(StopIteration):
            _visit(name, next(one[name] for one in scope if name in one), only, note, ())
    return found


def values_in(result: Any) -> list[Any]:
    """Return the first values that a function's result holds."""
    return [one for part in read([{"result": result}]).values() for one in part][:30]


def write(scope: Scope, variable: str, values: dict[int, Any]) -> None:
    """Set some of a variable's values, by their index."""
    index, root = -1, variable.partition(".")[0]

    def change(name: str, present: Any) -> Any:
        nonlocal index
        index += name == variable
        is_set = name == variable and index in values
        return _enums.get(values[index], values[index]) if is_set else present

    for namespace in [one for one in scope if root in one][:1]:
        namespace[root] = _visit(root, namespace[root], variable, change, ())


def snapshot(scope: Scope) -> Callable[[], None]:
    """Return a function that puts every variable, collection and object back as it is now."""
    saved: dict[int, tuple[Any, Any]] = {}
    namespaces = [(one, dict(one)) for one in scope]
    waiting = [(one[name], 0) for one in scope for name in _names([one])]
    for value, depth in waiting:
        parts = _parts("", value) if id(value) not in saved and depth < _DEEPEST else None
        if parts is not None:
            is_whole = isinstance(value, _MUTABLE) or _is_array(value)
            saved[id(value)] = value, copy.copy(value) if is_whole else parts
            waiting += [(part, depth + 1) for _, _, part in parts if type(part) not in _SIMPLE]

    def restore() -> None:
        for namespace, as_it_was in namespaces:
            namespace.update(as_it_was)
        for value, as_it_was in saved.values():
            if isinstance(value, _MUTABLE):
                value.clear()
                (value.update if isinstance(value, dict | set) else value.extend)(as_it_was)
            elif _is_array(value):
                value[...] = as_it_was
            elif not isinstance(value, tuple | str):
                for key, _, part in as_it_was:
                    _put(value, key, part)

    return restore


def _visit(name: str, value: Any, only: str, action: Action, holders: tuple[int, ...]) -> Any:
    """Call `action` on each simple value under `value`, and put its result in its place."""
    if only and only != name and not only.startswith(f"{name}."):
        return value
    if type(value) in _SIMPLE and not _is_board_text(value):
        return action(name, value)
    if isinstance(value, _CODE) or len(holders) >= _DEEPEST or id(value) in holders:
        return value
    if isinstance(value, Enum) or _is_numpy_value(value):
        return action(name, value)
    parts, holders = _parts(name, value) or [], (*holders, id(value))
    new = [_visit(part_name, part, only, action, holders) for _, part_name, part in parts]
    changed = [(key, now) for (key, _, was), now in zip(parts, new, strict=True) if now is not was]
    if changed and isinstance(value, str | tuple):
        return "".join(new) if isinstance(value, str) else getattr(value, "_make", tuple)(new)
    for key, part in changed:
        _put(value, key, part)
    return value


def _parts(name: str, value: Any) -> list[tuple[Any, str, Any]] | None:
    """Return the key, variable and value of each thing in `value`, or None if it is not opened."""
    if isinstance(value, (*_MUTABLE, tuple)) or _is_array(value) or _is_board_text(value):
        items = value.flat if _is_array(value) else value
        if len(items) > _LONGEST:
            return None
        if not isinstance(value, dict):
            return [(n, name, item) for n, item in enumerate(items)]
        keys = sorted(value) if all(type(key) is int for key in value) else list(value)
        is_record = len(value) < 9 and all(type(key) is str for key in keys)
        return [(key, f"{name}.{key}" if is_record else name, value[key]) for key in keys]
    owner = value if isinstance(value, type) else type(value)
    is_own = owner.__module__ in own_modules and not issubclass(owner, Enum)
    if is_own or isinstance(value, StandIn):
        fields = getattr(value, "__dict__", {})
        return [(key, f"{name}.{key}", fields[key]) for key in _names([fields])]
    return None


def _put(holder: Any, key: Any, value: Any) -> None:
    """Set one item of a collection, or one field of an object or a class."""
    if _is_array(holder):
        holder.flat[key] = value
    elif isinstance(holder, list | dict | deque):
        holder[key] = value
    elif isinstance(holder, type):
        setattr(holder, key, value)
    elif not isinstance(holder, set):
        vars(holder)[key] = value  # a frozen dataclass allows no other way


def _plain(value: Any) -> Any:
    """Return a simple value as JSON can hold it."""
    if isinstance(value, Enum):
        text = f"<{type(value).__name__}.{value.name}>"
        _enums[text] = value
        return value.value if isinstance(value, int) else text
    value = value.item() if _is_numpy_value(value) else value
    return value[:40] if isinstance(value, str) else value


def _names(scope: Scope) -> list[str]:
    """Return the names in a scope, once each, but for Python's own."""
    return list(dict.fromkeys(name for one in scope for name in one if not name.startswith("__")))


def _is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray"


def _is_numpy_value(value: Any) -> bool:
    return type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()


def _is_board_text(value: Any) -> bool:
    """Say whether a value is a string of nine marks, or of numbered cells and marks."""
    has_nine = type(value) is str and len(value) == 9
    return has_nine and (len(set(value)) <= 3 or (value.isalnum() and not value.isalpha()))
