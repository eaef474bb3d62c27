"""What a screen is, and the stage that the screens share."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

from tateti.play.match import Match
from tateti.position import Position
from tateti.text.language import Language
from tateti.ui.toolkit.events import Event
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.ports import Desktop
from tateti.ui.toolkit.widgets import Action, Control, button

NEVER = math.inf


class Notice(NamedTuple):
    text: str
    until: float = NEVER  # a click or a key also dismisses it


class Stage:
    def __init__(self, match: Match, desktop: Desktop) -> None:
        self.match = match
        self.desktop = desktop
        self.now = 0.0
        self.screens: list[Screen] = []  # the last is showing; Esc returns to the one before
        self.notices: list[Notice] = []

    def open(self, screen: "Screen") -> None:
        self.screens.append(screen)
        screen.resume()

    def back(self) -> None:
        self.screens.pop()
        self.screens[-1].resume()

    def flash(self, text: str) -> None:
        self.notices.append(Notice(text, self.now + 2.5))

    def copy_position(self) -> None:
        if position := self.screens[-1].position:
            self.desktop.copy(str(position))
            self.flash(self.match.words("notice.copied", position=position))


class Screen(ABC):
    arrows_move_focus = True
    default_focus: str  # at first, and when the control in focus goes away

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.match = stage.match
        self.focus = self.default_focus

    @property
    def words(self) -> Language:
        return self.match.words

    @abstractmethod
    def controls(self) -> list[Control]:
        """In Tab order."""

    @abstractmethod
    def draw(self, painter: Painter) -> None:
        """What lies under the controls."""

    def draw_over(self, painter: Painter) -> None:
        """What lies over them."""
        return

    def shortcuts(self) -> dict[str, Action]:
        """The keys that no control names."""
        return {}

    def intercept(self, event: Event) -> bool:
        """Sees each event first. True keeps it from the controls."""
        return False

    def resume(self) -> None:
        """The screen has come into view."""
        return

    def tick(self) -> None:
        """Time has passed."""
        return

    @property
    def wake_at(self) -> float:
        """When it next changes by itself."""
        return NEVER

    @property
    def title(self) -> str:
        return "Tateti"

    @property
    def position(self) -> Position | None:
        """What Ctrl+C copies."""
        return None

    @property
    def takes_text(self) -> bool:
        return False

    def back_button(self, rect: Rect, label: str = "button.back") -> Control:
        return button("back", rect, self.words(label), self.stage.back, key="esc")
