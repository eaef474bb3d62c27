"""The whole application without SDL: events and the time go in, and drawing comes out.

The main loop, in `launch.py`, calls `handle` for each event, then `tick`, then `draw`. It then
sleeps until the next event, or until `wake_at`.
"""

from tateti.learn.exploration import SearchRequest
from tateti.playing.controller import GameController
from tateti.saving.storage import Storage, home_folder
from tateti.text.language import Sentence
from tateti.ui.input_router import InputRouter
from tateti.ui.screen import Notice, Screen, ScreenStack
from tateti.ui.screens import sharing
from tateti.ui.screens.table import SCREENS
from tateti.ui.toolkit.events import NOWHERE, Dropped, Event, Key, Pointer, Typed
from tateti.ui.toolkit.heading import paint_heading
from tateti.ui.toolkit.layout import layout
from tateti.ui.toolkit.overlays import (
    notice_height,
    paint_notice,
    paint_popup,
    paint_ring,
    paint_tip,
)
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.ports import Canvas, Desktop
from tateti.ui.toolkit.tasks import Task, Workers
from tateti.ui.toolkit.theme import THEMES
from tateti.ui.toolkit.widgets import Control


class App:
    """The stack of screens, with what is common to them all: input, notices and the heading."""

    def __init__(
        self,
        controller: GameController,
        desktop: Desktop,
        background: Workers,
        problems: list[Sentence],
        now: float,
        explore: SearchRequest | None = None,
        storage: Storage | None = None,
    ) -> None:
        """Open the first screen.

        Each sentence that is later added to `problems` becomes a notice. For as long as the storage
        fails to save, the reason is shown along the bottom of every screen.
        """
        storage = storage or Storage(home_folder())
        self.stack = ScreenStack(controller, desktop, background, storage, SCREENS, self._close)
        self.stack.now = now
        self._lay_out()
        self.running = True
        self._problems = problems
        self._router = InputRouter(self.stack)
        self._controls: list[Control] | None = None  # kept until something may have changed
        self._pointed_at: str | None = None  # the control that the pointer last moved onto

        self.stack.open("setup")
        if explore:
            self.stack.open("explorer", *explore)
        elif controller.current:
            self.stack.show_game()
        self.tick(now)

    def _close(self) -> None:
        self.running = False

    @property
    def screen(self) -> Screen:
        """The screen that is showing, even if a popup is over it."""
        return self.stack.screens[-1]

    @property
    def front(self) -> Screen:
        """The popup if one is open, or else the screen."""
        return self._router.front

    @property
    def _tasks(self) -> list[Task]:
        popup = self.stack.popup
        return [*self.screen.tasks, *(popup.tasks if popup else []), *self.stack.tasks]

    @property
    def wake_at(self) -> float:
        """The time at which something next changes by itself, and `tick` must be called."""
        waiting = (notice.until for notice in self.stack.notices)
        return min([self.screen.wake_at, *waiting, *(task.wake_at for task in self._tasks)])

    @property
    def takes_text(self) -> bool:
        """Whether what is typed is wanted as text, and not only as keys."""
        focused = self._router.focused(self.controls())
        return self.front.takes_text or bool(focused and focused.field)

    def controls(self) -> list[Control]:
        """Return the controls of whatever is in front."""
        if self._controls is None:
            self._controls = self._router.controls(self.front)
        return self._controls

    def tick(self, now: float) -> None:
        """Bring everything up to the time `now`: the layout, finished jobs, notices and focus."""
        stack = self.stack
        stack.now = now
        self._lay_out()
        self._collect_results()
        self.screen.tick()
        self._collect_results()
        stack.notices = [notice for notice in stack.notices if notice.until > now]
        while self._problems:
            stack.notices.append(Notice(self._problems.pop(0).explain(stack.controller.translate)))
        self._lay_out()  # again, since a notice may have come or gone
        self._controls = None
        if not self._router.focused(self.controls()):
            self.front.focus = self.front.default_focus
            self._controls = None
        self._update_hover()

    def _lay_out(self) -> None:
        """Divide the page for the window's present size, with room for any notice."""
        width, height = self.stack.desktop.page_size
        self.stack.layout = layout(width, height, notice_height(self.stack.notice, width))

    def _collect_results(self) -> None:
        for task in self._tasks:
            task.collect()

    def _update_hover(self) -> bool:
        """Note which control is under the pointer, and say whether that has changed."""
        under = self._router.under_pointer(self.controls())
        name = under.name if under else None
        if name == self.front.hovered:
            return False
        self.screen.hovered = None
        self.front.hovered = name
        self._controls = None
        return True

    def handle(self, event: Event, now: float) -> bool:
        """Handle one event, and say whether anything may have changed. If so, call `tick` next.

        The tick comes afterwards, because the player meant the input for what was last drawn.
        """
        self.stack.now = now
        if isinstance(event, Pointer):
            self._router.pointer = event.point
            held = self._router.held(self.controls())
            if event.phase == "move" and not (held and held.drag):
                if changed := self._update_hover():
                    self._pointed_at = self.front.hovered
                return changed
            self._pointed_at = None
        elif isinstance(event, Key):  # the focus now matters, and not where the pointer was left
            self._router.pointer = NOWHERE
        if isinstance(event, Key | Pointer):
            self.stack.using_keys = isinstance(event, Key)
        # A click dismisses a notice only as it ends, so that nothing moves under the pointer.
        if isinstance(event, Key) or (isinstance(event, Pointer) and event.phase == "release"):
            del self.stack.notices[:1]
        self._deliver(event)
        self._controls = None
        return True

    def _deliver(self, event: Event) -> None:
        if isinstance(event, Dropped) and sharing.holds_games(event.path):
            sharing.open_file(self.stack, event.path)
            return
        if self.front.intercept(event):
            return
        match event:
            case Pointer():
                self._router.point(event, self.controls())
            case Key(name):
                self._router.press_key(name, self.controls())
            case Typed(text):
                if (focused := self._router.focused(self.controls())) and focused.field:
                    focused.field.change(focused.field.text + text)
            case Dropped():
                self.stack.show_notice(self.stack.controller.translate("notice.drop_on_setup"))

    def draw(self, canvas: Canvas) -> None:
        """Draw the heading and the screen, and over them any popup, tooltip and notice."""
        stack, screen, seats = self.stack, self.screen, self.screen.seats
        theme = THEMES[stack.controller.settings.theme]
        painter = Painter(canvas, theme, (seats["X"].symbol, seats["O"].symbol))
        canvas.clear(painter.theme.paper)
        paint_heading(
            painter,
            screen.heading_rect,
            screen.headline,
            screen.subtitle,
            has_back=len(stack.screens) > 1,
            slot_width=screen.slot_width,
            busy_at=stack.now if any(task.busy for task in screen.tasks + stack.tasks) else None,
        )
        self._draw_screen(painter, screen)
        if popup := stack.popup:
            paint_popup(painter, stack.layout.page, popup.area, popup.dims)
            self._draw_screen(painter, popup)
        if with_tip := next((c for c in self.controls() if c.name == self._name_with_tip), None):
            paint_tip(painter, stack.controller.translate, stack.layout.page, with_tip)
        if stack.notice:
            paint_notice(painter, stack.layout.foot, stack.notice)

    @property
    def _name_with_tip(self) -> str | None:
        """The name of the control whose tooltip shows.

        The player must have moved the pointer or the focus to it. A control that has only appeared
        under the pointer, or has the focus by default, shows none.
        """
        front = self.front
        if front.hovered:
            return front.hovered if front.hovered == self._pointed_at else None
        return None if front.focus == front.default_focus else front.pointed

    def _draw_screen(self, painter: Painter, screen: Screen) -> None:
        in_front = screen is self.front
        controls = self.controls() if in_front else self._router.controls(screen)
        screen.draw(painter)
        for control in controls:
            control.paint(painter, control.name == screen.hovered)
        if in_front and self.stack.using_keys and (focused := self._router.focused(controls)):
            paint_ring(painter, focused)
        screen.draw_over(painter)  # after the ring, which must not strike through a label
