"""What the screens share: the match, the clock, the page, and which of them is showing.

What a screen is. It keeps its state for as long as it is on the stage, covered or not.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from tateti.errors import ExplainedError, InvalidPositionError
from tateti.game.controller import GameController
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.text.language import Translator
from tateti.ui.toolkit.events import Event
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.heading import slot_rect
from tateti.ui.toolkit.layout import FIRST_SIZE, Layout, layout
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.ports import Desktop
from tateti.ui.toolkit.tasks import NEVER, Task, Workers
from tateti.ui.toolkit.widgets import Action, Control

# ---- What the screens share: the match, the clock, the page, and which of them is showing.


_READING_SPEED = 25  # characters a second


class Notice(NamedTuple):
    text: str
    until: float = NEVER  # a click or a key also dismisses it


class ScreenStack:
    """The open screens, one over another, and all that they share."""

    def __init__(
        self,
        controller: GameController,
        desktop: Desktop,
        background: Workers,
        makers: "ScreenMakers",
    ) -> None:
        self._makers = makers
        self.controller = controller
        self.desktop = desktop
        self.background = background
        self.now = 0.0
        self.layout = layout(*FIRST_SIZE)
        self.using_keys = False  # from a key until the next click
        self.screens: list[Screen] = []  # the last is showing; Esc returns to the one before
        self.popup: Popup | None = None  # over it, taking all the input
        self.notices: list[Notice] = []

    def open(self, name: str, *arguments: object, **options: object) -> None:
        """Make the screen that has this name in `screens/table.py`, and show it over the others."""
        screen = self._makers[name](self, *arguments, **options)
        screen.name = name
        self.close_popup()
        self.screens.append(screen)
        screen.resume()

    def back(self) -> None:
        self._leave()
        self.screens[-1].resume()

    def replace(self, name: str, *arguments: object) -> None:
        """Open a screen in the place of the one that is showing."""
        self.back()
        self.open(name, *arguments)

    def show_game(self) -> None:
        """The match's current game, with only the set-up behind it."""
        while len(self.screens) > 1:
            self._leave()
        self.open("game")

    def _leave(self) -> None:
        self.close_popup()
        self.screens.pop().leave()

    def pop_up(self, popup: "Popup") -> None:
        self.close_popup()
        self.popup = popup

    def close_popup(self) -> None:
        if self.popup:
            self.popup.leave()
        self.popup = None

    def show_notice(self, text: str) -> None:
        """A notice that goes by itself."""
        lasting = [notice for notice in self.notices if notice.until == NEVER]
        self.notices = [Notice(text, self.now + 1.5 + len(text) / _READING_SPEED), *lasting]

    def show_error(self, error: ExplainedError) -> None:
        self.show_notice(error.explain(self.controller.translate))

    def play_sound(self, name: str) -> None:
        if not self.controller.settings.mute:
            self.desktop.play_sound(name)

    def copy_position(self) -> None:
        if position := self.screens[-1].position:
            self.desktop.copy(str(position))
            self.show_notice(self.controller.translate("notice.copied", position=position))

    def read_position(self, text: str) -> Position | None:
        """From pasted text. If it is no position, a notice says why."""
        translate, shown = self.controller.translate, self.screens[-1].position
        if not text.strip():
            self.show_notice(translate("notice.nothing_to_paste"))
            return None
        refusals = []
        for rules in _rules_to_try(shown.rules if shown else self.controller.settings.rules):
            try:
                return Position(text, rules=rules)
            except InvalidPositionError as error:
                refusals.append(error)
        self.show_notice(translate("notice.not_pasted", reason=refusals[0].explain(translate)))
        return None


def _rules_to_try(first: str) -> list[str]:
    """Then any rule set that a text itself can point to, by its board's size or its last field."""
    size = len(RULE_SETS[first].cells)
    others = (name for name, r in RULE_SETS.items() if len(r.cells) != size or r.last_field)
    return [first, *others]


# ---- What a screen is. It keeps its state for as long as it is on the stage, covered or no


class MenuEntry(NamedTuple):
    """A line of the menu. Its key works with the menu closed too."""

    name: str
    label: str
    action: Action | None  # None disables it
    key: str = ""
    checked: bool | None = None  # for a switch


class HelpPage(NamedTuple):
    """A screen's own page of the help."""

    title: str
    topics: Sequence[tuple[str, str]]  # each a heading and a paragraph


class Screen(ABC):
    arrows_move_focus = True
    name = ""  # the one by which it was opened
    takes_text = False  # even with no text field in focus
    default_focus: str  # at first, and when the control in focus goes away

    def __init__(self, stack: ScreenStack) -> None:
        self.stack = stack
        self.controller = stack.controller
        self.focus = self.default_focus
        self.hovered: str | None = None  # the name of the control under the pointer
        self.tasks: list[Task] = []

    @property
    def translate(self) -> Translator:
        return self.controller.translate

    @property
    def layout(self) -> Layout:
        return self.stack.layout

    @property
    def pointed(self) -> str | None:
        """The control that the player is about to press, by pointer or by keys."""
        by_keys = self.stack.using_keys and self.stack.popup in (None, self)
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

    def menu(self) -> list[MenuEntry]:
        """Its own entries, which go above those that every screen has."""
        return []

    def help(self) -> HelpPage | None:
        return None

    def shortcuts(self) -> dict[str, Action]:
        """The keys that no control or entry names."""
        return {}

    def intercept(self, event: Event) -> bool:
        """Sees each key, press, release and drop first. True keeps it from the controls."""
        return False

    def go_back(self) -> None:
        """Esc, or the heading's arrow."""
        self.stack.back()

    @property
    def position(self) -> Position | None:
        """What Ctrl+C copies."""
        return None

    def paste(self, text: str) -> None:
        if position := self.stack.read_position(text):
            self.stack.open("editor", position)

    def new_task(self) -> Task:
        """Its jobs are collected while the screen shows, and cancelled when it is left."""
        stack = self.stack
        self.tasks.append(Task(stack.background, lambda: stack.now, stack.show_error))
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


ScreenMakers = Mapping[str, Callable[..., Screen]]  # by name; each takes the stack first


class Popup(Screen):
    """A card over a screen. Esc, or a click outside its `area`, closes it."""

    dims = True  # what lies behind it

    def go_back(self) -> None:
        self.stack.close_popup()

    def paste(self, text: str) -> None:
        return
