"""What a screen is, and the stack that holds the open screens and all that they share.

To add a screen, subclass `Screen`, give it `commands`, `controls` and `draw`, and name it in
`screens/table.py`. Any other screen can then show it with `stack.open(name)`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tateti.background import Background
from tateti.errors import ExplainedError, InvalidPositionError
from tateti.game.game import Game
from tateti.game.seat import Seats, as_shown
from tateti.playing.controller import GameController
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.saving.state import SavedData
from tateti.saving.storage import Storage
from tateti.text.language import Translator
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Dropped, Event
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import GAP, Layout, layout
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.ports import Desktop
from tateti.ui.toolkit.tasks import NEVER, Task
from tateti.ui.toolkit.widgets import DIRECTIONS, Action, Control

_HEADING_BUTTON = 36  # the side of the back and menu buttons
_READING_SPEED = 25  # characters a second
LONGEST_SHORT_TEXT = 4000  # characters of a paste: far more than a position or a name has


class Notice(NamedTuple):
    """A message that is shown along the bottom of the window."""

    text: str
    until: float = NEVER  # when it goes by itself; a click or a key also dismisses it


class ScreenStack:
    """The open screens, one over another, and what they share: the game, the time, the layout."""

    def __init__(
        self,
        controller: GameController,
        desktop: Desktop,
        background: Background,
        storage: Storage,
        make_screen: Callable[..., "Screen"],
        close_window: Action,
    ) -> None:
        self.close_window = close_window
        self._make_screen = make_screen
        self.controller = controller
        self.desktop = desktop
        self.background = background
        self.storage = storage  # a screen asks it for the library of games
        self.now = 0.0  # the time, in seconds
        self.layout = layout(*desktop.page_size)
        self.using_keys = False  # from a key until the next click
        self.hovered: str | None = None  # the name of the control under the pointer
        self.screens: list[Screen] = []  # the last is showing; Esc returns to the one before
        self.popup: Popup | None = None  # over it, taking all the input
        self.notices: list[Notice] = []
        self.tasks: list[Task] = []  # the work that goes on whichever screen is showing

    @property
    def front(self) -> "Screen":
        """The popup if one is open, or else the screen that is showing."""
        return self.popup or self.screens[-1]

    def open(self, name: str, *arguments: object, **options: object) -> None:
        """Make the screen or popup with this name in `screens/table.py`, and show it on top."""
        screen = self._make_screen(name, self, *arguments, **options)
        if isinstance(screen, Popup):
            self.pop_up(screen)
            return
        self.close_popup()
        self.screens[-1].cover()
        self.screens.append(screen)
        screen.resume()

    def back(self) -> None:
        """Close the screen that is showing, and return to the one under it."""
        self._leave()
        self.screens[-1].resume()

    def replace(self, name: str, *arguments: object) -> None:
        """Open a screen in the place of the one that is showing."""
        self.back()
        self.open(name, *arguments)

    def show_game(self) -> None:
        """Show the current game, with only the set-up screen under it."""
        while len(self.screens) > 1:
            self._leave()
        self.open("game")

    def show_my_games(self) -> None:
        """Show My games from its top. Only the game and the set-up screen stay under it."""
        while len(self.screens) > 1 and self.screens[-1].name != "game":
            self._leave()
        self.open("my_games")

    def return_to(self, *names: str) -> None:
        """Close screens until one with any of these names, or the first of all, is showing."""
        while len(self.screens) > 1 and self.screens[-1].name not in names:
            self.back()

    def remove(self, name: str) -> None:
        """Close the screen with this name, if there is one, from under the one that is showing."""
        for screen in self.screens[:-1]:
            if screen.name == name:
                self.screens.remove(screen)
                screen.leave()

    def new_task(self) -> Task:
        """Return a task for one piece of background work that belongs to no screen."""
        task = Task(self.background, lambda: self.now, self.show_error)
        self.tasks = [*(other for other in self.tasks if other.running), task]
        return task

    def refresh(self) -> None:
        """Read the people, the steps and the scores again, in the background."""
        controller = self.controller
        changes_made, game_ids = controller.changes_made, controller.game_ids

        def take(saved: SavedData | None) -> None:
            if saved and (changes_made, game_ids) == (controller.changes_made, controller.game_ids):
                controller.refresh(saved)
            elif saved:  # it lacks what was done meanwhile
                self.refresh()

        if self.storage.file.exists:
            self.new_task().start(lambda stop: self.storage.reload(game_ids), take)

    def _leave(self) -> None:
        self.close_popup()
        self.screens.pop().leave()

    def pop_up(self, popup: "Popup") -> None:
        """Show a popup over the screen, in the place of any other."""
        self.close_popup()
        self.popup = popup

    def close_popup(self) -> None:
        if self.popup:
            self.popup.leave()
        self.popup = None

    def show_notice(self, text: str) -> None:
        """Show a notice that goes by itself once there has been time to read it."""
        lasting = [notice for notice in self.notices if notice.until == NEVER]
        seconds_to_read = 1.5 + len(text) / _READING_SPEED
        self.notices = [Notice(text, self.now + seconds_to_read), *lasting]

    @property
    def notice(self) -> str:
        """The text for the foot of the page: the first notice, and why nothing is being saved."""
        texts = [notice.text for notice in self.notices[:1]]
        if failure := self.storage.failure:
            texts.append(failure.explain(self.controller.translate))
        return "\n".join(texts)

    def show_error(self, error: ExplainedError) -> None:
        self.show_notice(error.explain(self.controller.translate))

    def play_sound(self, name: str) -> None:
        """Play a sound, unless the player has turned sound off."""
        if not self.controller.settings.mute:
            self.desktop.play_sound(name)

    def copy_position(self) -> None:
        """Copy the position that the screen shows, if it shows one, to the clipboard."""
        if position := self.screens[-1].position:
            position = as_shown(position, self.screens[-1].seats)
            self.desktop.copy(str(position))
            self.show_notice(self.controller.translate("notice.copied", position=position))

    def read_position(self, text: str) -> Position | None:
        """Return the position in pasted text. If there is none, say why in a notice."""
        translate, shown = self.controller.translate, self.screens[-1].position
        if not text.strip():
            self.show_notice(translate("notice.nothing_to_paste"))
            return None
        refusals = []
        for rules in _rules_to_try(shown.rules if shown else self.controller.settings.rules):
            try:
                return as_shown(Position(text, rules=rules), self.screens[-1].seats)
            except InvalidPositionError as error:
                refusals.append(error)
        self.show_notice(translate("notice.not_pasted", reason=refusals[0]))
        return None


def _rules_to_try(first: str) -> list[str]:
    """Return the rule sets to read a pasted text with, starting with `first`.

    The others are those that the text itself can point to, by its board's size or its last field.
    """
    size = len(RULE_SETS[first].cells)
    others = [
        name for name, rules in RULE_SETS.items() if len(rules.cells) != size or rules.last_field
    ]
    return [first, *others]


class Screen(ABC):
    """One screen of the window. It keeps its state for as long as it is on the stack.

    A subclass gives `default_focus`, `controls` and `draw`, and overrides whatever else it needs.
    """

    is_about_position = False  # if so, the menu's Copy is for the position, and not the game
    headline_key = ""  # the catalogue's entry for its headline, if that never changes
    help_topics: Sequence[str] = ()  # its help: catalogue keys, each with a heading in KEY_title
    name = ""  # the one by which it was opened
    takes_text = False  # whether it wants typed text even with no text field in focus
    default_focus: str  # the control in focus at first, and when the one in focus goes away

    def __init__(self, stack: ScreenStack) -> None:
        self.stack = stack
        self.controller = stack.controller
        self.focus = self.default_focus
        self.tasks: list[Task] = []

    @property
    def translate(self) -> Translator:
        return self.controller.translate

    @property
    def shown_game(self) -> Game | None:
        """The game that the screen is about, if any. By default, that of the screen under it."""
        screens = self.stack.screens
        under = screens[: screens.index(self)] if self in screens else screens
        return under[-1].shown_game if under else None

    @property
    def seats(self) -> Seats:
        """Who plays the shown game or, if there is none, who is on the set-up screen's cards."""
        return self.controller.seats_for(self.shown_game)

    @property
    def layout(self) -> Layout:
        return self.stack.layout

    @property
    def pointed(self) -> str | None:
        """The name of the control that the player is about to press, by pointer or by keys."""
        if self is not self.stack.front:
            return None
        return self.stack.hovered or (self.focus if self.stack.using_keys else None)

    def changing(self, setting: str) -> Callable[[object], None]:
        """Return a function that gives this setting a new value, for a control to call."""
        return lambda value: self.controller.preferences.change(**{setting: value})

    def commands(self) -> list[Command]:
        """Return the screen's table of commands as they are now, for its keys, menu and help.

        Those that every screen has are added to these, in `screens/menu.py`.
        """
        return []

    def command(self, name: str) -> Command:
        """Return the command with this name from the screen's table, to make its button."""
        return {command.name: command for command in self.commands()}[name]

    @property
    def arrows_move_focus(self) -> bool:
        """Whether the arrows move the focus. They do unless a command has one of them."""
        return not any(key in DIRECTIONS for c in self.commands() for key in c.keys.split())

    @abstractmethod
    def controls(self) -> list[Control]:
        """Return the screen's controls as they are now, in the order that Tab visits them."""

    @abstractmethod
    def draw(self, painter: Painter) -> None:
        """Draw what lies under the controls."""

    def draw_over(self, painter: Painter) -> None:
        """Draw what lies over the controls and the focus ring."""
        return

    @property
    def area(self) -> Rect:
        """The part of the page that the screen takes. The heading is as wide as this."""
        return self.layout.column

    @property
    def board_rect(self) -> Rect:
        """The square for the screen's large board, if it has one."""
        return self.layout.board

    @property
    def headline(self) -> str:
        return self.translate(self.headline_key) if self.headline_key else ""

    @property
    def subtitle(self) -> str:
        return ""

    @property
    def slot_width(self) -> float:
        """How much of the heading's width the screen wants for controls of its own."""
        return 0

    @property
    def back_rect(self) -> Rect:
        """The place of the back button, at the left end of the heading."""
        centre = self.area.x + _HEADING_BUTTON / 2, self.layout.heading.centre[1]
        return rect_around(centre, _HEADING_BUTTON)

    @property
    def menu_rect(self) -> Rect:
        """The place of the menu's button, at the right end of the heading."""
        return self.back_rect._replace(x=self.area.right - _HEADING_BUTTON)

    @property
    def slot(self) -> Rect:
        """The place in the heading for the screen's own controls."""
        return self.menu_rect._replace(
            x=self.menu_rect.x - GAP - self.slot_width, w=self.slot_width
        )

    @property
    def title(self) -> str:
        """The text for the window's title bar."""
        return "Tateti"

    def intercept(self, event: Event) -> bool:
        """Look at an event before the controls get it. Return True to keep it from them."""
        return False

    def scroll(self, rows: int) -> None:
        """Respond to the mouse's wheel, which asks for later rows, or earlier if it is negative."""
        return

    def drop(self, file: Dropped) -> None:
        """Respond to a dropped file that holds no games. By default, say where a picture goes."""
        self.stack.show_notice(self.translate("notice.drop_on_setup"))

    def go_back(self) -> None:
        """Respond to Esc, or to the heading's back button."""
        self.stack.back()

    @property
    def position(self) -> Position | None:
        """The position that Ctrl+C copies, if there is one."""
        return None

    def paste(self, text: str) -> None:
        """Respond to pasted text that is not a game. By default, a position opens in the editor."""
        if position := self.stack.read_position(text):
            self.stack.open("editor", position)

    def new_task(self) -> Task:
        """Return a task for background work.

        Its results are collected while the screen is showing, and it is cancelled when that closes.
        """
        stack = self.stack
        self.tasks.append(Task(stack.background, lambda: stack.now, stack.show_error))
        return self.tasks[-1]

    def resume(self) -> None:
        """Respond to coming into view: on opening, and when a screen over this one closes."""
        return

    def cover(self) -> None:
        """Respond to another screen's opening over this one."""
        return

    def leave(self) -> None:
        """Clean up, because the screen is being closed."""
        for task in self.tasks:
            task.cancel()

    def tick(self) -> None:
        """Do whatever has become due by `stack.now`."""
        return

    @property
    def wake_at(self) -> float:
        """The time at which the screen next changes by itself, and needs a `tick`."""
        return NEVER


class Popup(Screen):
    """A card over a screen. Esc, or a click outside its `area`, closes it."""

    dims = True  # whether the screen behind it is dimmed
    size: tuple[float, float] = (360, 170)

    @property
    def area(self) -> Rect:
        """The card: by default of `size`, in the middle of the page, and narrower if it must be."""
        (width, height), page = self.size, self.layout.page
        return rect_around(page.centre, min(width, page.w - 32), height)

    def closing(self, action: Action) -> Action:
        """Return an action that closes the popup, and then does `action`."""

        def close_and_act() -> None:
            self.stack.close_popup()
            action()

        return close_and_act

    def go_back(self) -> None:
        self.stack.close_popup()

    def paste(self, text: str) -> None:
        return
