"""What a screen is. It keeps its state for as long as it is on the stage, covered or not."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from tateti.position import Position
from tateti.text.language import Language
from tateti.ui.stage import Stage
from tateti.ui.toolkit.events import Event
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.heading import slot_rect
from tateti.ui.toolkit.layout import Layout
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.tasks import NEVER, Task
from tateti.ui.toolkit.widgets import Action, Control

__all__ = ["NEVER", "Entry", "Help", "Popup", "Screen", "Stage"]


class Entry(NamedTuple):
    """A line of the menu. Its key works with the menu closed too."""

    name: str
    label: str
    action: Action | None  # None disables it
    key: str = ""
    checked: bool | None = None  # for a switch


class Help(NamedTuple):
    """A screen's own page of the help."""

    title: str
    topics: Sequence[tuple[str, str]]  # each a heading and a paragraph


class Screen(ABC):
    arrows_move_focus = True
    shows_game = False  # the current one, to be played
    takes_text = False  # even with no text field in focus
    default_focus: str  # at first, and when the control in focus goes away

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.match = stage.match
        self.focus = self.default_focus
        self.hovered: str | None = None  # the name of the control under the pointer
        self.tasks: list[Task] = []

    @property
    def words(self) -> Language:
        return self.match.words

    @property
    def layout(self) -> Layout:
        return self.stage.layout

    @property
    def pointed(self) -> str | None:
        """The control that the player is about to press, by pointer or by keys."""
        by_keys = self.stage.using_keys and self.stage.popup in (None, self)
        return self.hovered or (self.focus if by_keys else None)

    @abstractmethod
    def controls(self) -> list[Control]:
        """In Tab order."""

    @abstractmethod
    def draw(self, painter: Painter) -> None:
        """What lies under the controls."""

    def draw_over(self, painter: Painter) -> None:
        """What lies over them."""
        return

    @property
    def area(self) -> Rect:
        """The room that it takes. The heading is as wide."""
        return self.layout.column

    @property
    def headline(self) -> str:
        return ""

    @property
    def subtitle(self) -> str:
        return ""

    @property
    def slot_width(self) -> float:
        """How much of the heading it wants for controls of its own."""
        return 0

    @property
    def heading_rect(self) -> Rect:
        return self.layout.heading._replace(x=self.area.x, w=self.area.w)

    @property
    def slot(self) -> Rect:
        return slot_rect(self.heading_rect, self.slot_width)

    @property
    def title(self) -> str:
        """The window's."""
        return "Tateti"

    def menu(self) -> list[Entry]:
        """Its own entries, which go above those that every screen has."""
        return []

    def help(self) -> Help | None:
        return None

    def shortcuts(self) -> dict[str, Action]:
        """The keys that no control or entry names."""
        return {}

    def intercept(self, event: Event) -> bool:
        """Sees each key, press, release and drop first. True keeps it from the controls."""
        return False

    def go_back(self) -> None:
        """Esc, or the heading's arrow."""
        self.stage.back()

    @property
    def position(self) -> Position | None:
        """What Ctrl+C copies."""
        return None

    def paste(self, text: str) -> None:
        if position := self.stage.read_position(text):
            from tateti.ui.screens.explorer.editor import open_editor

            open_editor(self.stage, position)

    def new_task(self) -> Task:
        """Its jobs are collected while the screen shows, and cancelled when it is left."""
        stage = self.stage
        self.tasks.append(Task(stage.background, lambda: stage.now, stage.complain))
        return self.tasks[-1]

    def resume(self) -> None:
        """It has come into view: when opened, and when a screen over it is left."""
        return

    def leave(self) -> None:
        """It is off the stage for good."""
        for task in self.tasks:
            task.cancel()

    def tick(self) -> None:
        """Time has passed."""
        return

    @property
    def wake_at(self) -> float:
        """When it next changes by itself."""
        return NEVER


class Popup(Screen):
    """A card over a screen. Esc, or a click outside its `area`, closes it."""

    dims = True  # what lies behind it

    def go_back(self) -> None:
        self.stage.close_popup()

    def paste(self, text: str) -> None:
        return
