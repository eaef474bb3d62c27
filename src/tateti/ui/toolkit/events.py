"""Input as plain values. Points are on the page, and only the main mouse button is reported."""

import sys
from typing import Literal, NamedTuple

from tateti.ui.toolkit.geometry import Point


class Pointer(NamedTuple):
    phase: Literal["move", "press", "release"]
    point: Point
    repeated: bool = False  # the second press of a double click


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
