"""The input that screens receive, as plain values with no SDL in them.

Points are in page units. Only the main mouse button is reported.
"""

import sys
from typing import Literal, NamedTuple

from tateti.text.language import Translator
from tateti.ui.toolkit.geometry import Point


class Pointer(NamedTuple):
    """The mouse moved, or its button was pressed or released."""

    phase: Literal["move", "press", "release"]
    point: Point
    repeated: bool = False  # a press of a double click, after the first


class Key(NamedTuple):
    """A key was pressed."""

    name: str  # "n", "5", "left", "shift+tab", "ctrl+z"; a keypad key comes as its cell's digit


class Typed(NamedTuple):
    """Text was typed, with its accents and capitals."""

    text: str


class Dropped(NamedTuple):
    """A file was dropped on the window."""

    path: str
    point: Point


class Scrolled(NamedTuple):
    """The mouse's wheel was turned."""

    rows: int  # down the page, or up if it is negative


Event = Pointer | Key | Typed | Dropped | Scrolled

NOWHERE: Point = (-1e6, -1e6)  # where the pointer is when it is outside the window
_IN_ANY_LANGUAGE = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_IN_ANY_LANGUAGE["ctrl"] = "Cmd" if sys.platform == "darwin" else "Ctrl"


def key_text(translate: Translator, key: str) -> str:
    """Return a key's name as the player reads it: "Ctrl+Z" for "ctrl+z"."""

    def name_of(part: str) -> str:
        if translate.has(f"key.{part}"):
            return translate(f"key.{part}")
        return _IN_ANY_LANGUAGE.get(part, part.title())

    return "+".join(map(name_of, key.split("+")))
