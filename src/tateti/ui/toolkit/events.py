"""Input as plain values. Points are on the page, and only the main mouse button is reported."""

import sys
from typing import Literal, NamedTuple

from tateti.text.language import Translator
from tateti.ui.toolkit.geometry import Point


class Pointer(NamedTuple):
    phase: Literal["move", "press", "release"]
    point: Point
    repeated: bool = False  # a press of a double click, after the first


class Key(NamedTuple):
    name: str  # "n", "5", "left", "shift+tab", "ctrl+z"; a keypad key comes as its cell's digit


class Typed(NamedTuple):
    text: str


class Dropped(NamedTuple):
    path: str
    point: Point


Event = Pointer | Key | Typed | Dropped

NOWHERE: Point = (-1e6, -1e6)
CONTROL = "Cmd" if sys.platform == "darwin" else "Ctrl"  # what the player calls "ctrl+"
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_TRANSLATED = ("enter", "space", "home", "end", "shift", "delete", "backspace")


def key_text(translate: Translator, key: str) -> str:
    """What the player calls a key: "Ctrl+Z" for "ctrl+z"."""

    def called(part: str) -> str:
        if part in _TRANSLATED:
            return translate(f"key.{part}")
        return CONTROL if part == "ctrl" else _ARROWS.get(part, part.title())

    return "+".join(map(called, key.split("+")))
