"""Takes the place of a window's toolkit, and clicks in it if it is tkinter or pygame.

This runs in the host's process.
"""

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from random import Random
from types import ModuleType, SimpleNamespace
from typing import Any

# These are never imported, even if they are installed, since they could open a window.
TOOLKITS = {
    *("tkinter", "Tkinter", "customtkinter", "ttkbootstrap", "turtle", "graphics", "PySimpleGUI"),
    *("pygame", "pyglet", "arcade", "kivy", "wx", "PyQt5", "PyQt6", "PySide2", "PySide6"),
    *("curses", "streamlit", "ipywidgets"),
}
# These only colour the text, make a sound or show a picture.
DECORATIONS = {"colorama", "termcolor", "IPython", "playsound", "winsound", "PIL", "matplotlib"}

_REPLIES: dict[str, tuple[object, ...]] = {"askstring": ("X", "O"), "askinteger": (1, 2, 3)}


class Desk:
    """The state of the pretended window, and the person in front of it."""

    def __init__(self, wait: Callable[[], int], words: Sequence[str]) -> None:
        """`wait` returns the seed of the person's next action. `words` are the program's names."""
        self.size = (300, 300)
        self.pointer = {"x": 0, "y": 0}
        self.handlers: list[tuple[StandIn, Callable[[], object]]] = []
        self.timers: list[Callable[[], object]] = []
        self.gridded: list[StandIn] = []
        self.ticks = count(1000, 1000)
        self.misses = 0  # how many rectangles will say that the click was not on them
        self.is_pressed = False
        self._wait = wait
        self._keys = [word for word in words if re.match("K_(?!ESCAPE|q$)", word)]

    def resize(self, width: Any = None, height: Any = None) -> None:
        """Take the size of the window, if the program gives it in plain numbers."""
        if {type(width), type(height)} <= {int, float}:
            self.size = max(1, int(width)), max(1, int(height))

    def is_hit(self) -> bool:
        """Say whether the click was on the rectangle that asks. At most one is told that it was."""
        self.misses -= 1
        return self.misses == -1

    def act(self) -> Random:
        """Wait for the person, who points somewhere. Return the source of their other choices."""
        random = Random(self._wait())
        self.pointer = {"x": random.randrange(self.size[0]), "y": random.randrange(self.size[1])}
        self.misses = random.randrange(random.choice([3, 12]))
        return random

    def run_handlers(self, window: "StandIn") -> None:
        """Press buttons at random, as tkinter's `mainloop` would have a person do."""
        while not window._is_gone():
            timers, self.timers = self.timers, []
            for timer in timers:
                timer()
            alive = [handler for owner, handler in self.handlers if not owner._is_gone()]
            if not alive and not self.timers:
                return
            random = self.act()
            if alive:
                random.choice(alive)()

    def events(self, *_: object) -> list[Any]:
        """Return pygame's events: a click or a key, and none in between for the computer's turn."""
        random = self.act()
        self.is_pressed = not self.is_pressed and random.random() < 0.7
        if not self.is_pressed:
            return []
        is_key = self._keys and random.random() < 0.2
        key = _constant(random.choice(self._keys)) if is_key else 0
        kinds = ["KEYDOWN"] if is_key else ["MOUSEBUTTONDOWN", "MOUSEBUTTONUP"]
        details = {"pos": (*self.pointer.values(),), "button": 1, "key": key, "unicode": ""}
        return [SimpleNamespace(type=_constant(kind), **details) for kind in kinds]


desk = Desk(lambda: 0, ())  # the host sets a new one for each run


class StandIn:
    """Anything that comes from a toolkit. It keeps its options, and otherwise does nothing."""

    __name = ""
    __parent: object = None
    __is_destroyed = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        self.__parent = options.pop("master", arguments[0] if arguments else None)
        StandIn.configure(self, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name.isupper() or name.startswith("K_"):
            return _constant(name)
        found = StandIn()
        found.__name, found.__parent = name, self
        return found

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        name, owner = self.__name, self.__parent
        callbacks = [one for one in arguments if callable(one) and not isinstance(one, StandIn)]
        if "bind" in name and callbacks:
            desk.handlers.append((self, lambda: callbacks[0](StandIn(**desk.pointer))))
        elif name.startswith("after") and callbacks:
            later, *its_arguments = arguments[arguments.index(callbacks[0]) :]
            desk.timers.append(partial(later, *its_arguments))
        elif name in ("mainloop", "wait_window"):
            desk.run_handlers(arguments[0] if name == "wait_window" and arguments else self)
        elif name in ("destroy", "quit") and isinstance(owner, StandIn):
            owner.__is_destroyed = True
        elif re.match(r"(show|ask).", name):  # a dialog, such as `messagebox.showinfo`
            return desk.act().choice(_REPLIES.get(name, (True, False)))
        elif name in ("get", "wait", "poll") and getattr(owner, "_StandIn__name", "") == "event":
            return desk.events() if name == "get" else (desk.events() or [StandIn()])[0]
        elif name in _ANSWERS:
            return _ANSWERS[name](owner, *arguments, **(options if "grid" in name else {}))
        elif name == "set_mode" and arguments:
            desk.resize(*arguments[0])
        elif name == "Canvas":
            desk.resize(options.get("width"), options.get("height"))
        made = StandIn(*arguments, **options)
        for choice in arguments[2:] if name == "OptionMenu" else ():
            desk.handlers.append((made, partial(arguments[1].set, choice)))
        return made

    def configure(self, *_: object, **options: Any) -> None:
        if options.get("command") or "variable" in options:
            desk.handlers.append((self, self.__press))
        vars(self).update(options)

    def __press(self) -> None:
        options = vars(self)
        if options.get("state") not in ("disabled", _constant("DISABLED")):
            if "variable" in options and "value" in options:  # a radio button
                options["variable"].set(options["value"])
            if callable(options.get("command")):
                options["command"]()

    def _is_gone(self) -> bool:
        parent = self.__parent
        return self.__is_destroyed or (isinstance(parent, StandIn) and parent._is_gone())

    def __getitem__(self, key: object) -> Any:
        return vars(self).get(key, "") if isinstance(key, str) else StandIn()

    def __setitem__(self, key: object, value: object) -> None:
        StandIn.configure(self, **{str(key): value})

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (StandIn,)  # for `class Game(tk.Tk)`

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __str__(self) -> str:
        return ""

    def __index__(self) -> int:
        return 0

    def __lt__(self, other: object) -> bool:
        return False

    def __add__(self, other: object) -> object:
        return other

    config, cget = configure, __getitem__
    __gt__ = __le__ = __ge__ = __lt__
    __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = __ror__ = __add__
    __truediv__ = __floordiv__ = __add__


def _put_in_grid(widget: StandIn, *_: object, **place: object) -> None:
    StandIn.configure(widget, **place)
    desk.gridded.append(widget)


def _in_grid(_: object, row: object = None, column: object = None) -> list[StandIn]:
    """Return the widgets in a row, a column or a cell, as tkinter's `grid_slaves` does."""
    in_row = (one for one in desk.gridded if row in (None, one["row"]))
    return [one for one in in_row if column in (None, one["column"])]


# What the methods whose result matters give, from their object and their arguments.
_ANSWERS: dict[str, Callable[..., object]] = {
    "get": lambda owner, *_: vars(owner).get("value", ""),  # of a tkinter variable
    "set": lambda owner, value=None, *_: owner.configure(value=value),
    "grid": _put_in_grid,
    "grid_info": vars,
    "grid_slaves": _in_grid,
    "collidepoint": lambda *_: desk.is_hit(),
    "colored": lambda _, text, *__: text,
    "get_pos": lambda _: (*desk.pointer.values(),),
    "get_pressed": lambda *_: [desk.is_pressed, *[False] * 2000],
    "get_size": lambda _: desk.size,
    "size": lambda *_: (1, 1),
    "get_width": lambda _: desk.size[0],
    "get_height": lambda _: desk.size[1],
    "winfo_width": lambda _: desk.size[0],
    "winfo_height": lambda _: desk.size[1],
    "get_ticks": lambda _: next(desk.ticks),
    "tick": lambda *_: 1000,
}


class Toolkit(ModuleType):
    """A module in which every name is a stand-in."""

    def __getattr__(self, name: str) -> Any:
        return getattr(StandIn(), name)


def _constant(name: str) -> int:
    """Return a number of its own for each constant. A key is its character, as in pygame."""
    is_key = len(name) == 3 and name.startswith("K_")
    return ord(name[2]) if is_key else 200 + zlib.crc32(name.encode()) % 1799
