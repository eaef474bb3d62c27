"""The whole application without SDL: events and the time go in, and drawing comes out.

The main loop, in `launch.py`, calls `handle` for each event, then `tick`, then `draw`. It then
sleeps until the next event, or until `wake_at`.
"""

from tateti.background import Background
from tateti.learn.exploration import SearchRequest
from tateti.playing.controller import GameController
from tateti.saving.storage import Storage
from tateti.ui.input_router import InputRouter, controls_of
from tateti.ui.screen import Notice, Screen, ScreenStack
from tateti.ui.screens.table import make_screen
from tateti.ui.toolkit import overlays
from tateti.ui.toolkit.events import Event
from tateti.ui.toolkit.geometry import rect_around
from tateti.ui.toolkit.layout import GAP, layout
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.ports import Canvas, Desktop
from tateti.ui.toolkit.tasks import Task
from tateti.ui.toolkit.theme import THEMES

_BUSY_SIGN = 18  # its side


class App:
    """The stack of screens, with what is common to them all: input, notices and the heading."""

    def __init__(
        self,
        controller: GameController,
        desktop: Desktop,
        background: Background,
        storage: Storage,
        now: float,
        explore: SearchRequest | None = None,
    ) -> None:
        """Open the set-up screen, and over it the explorer or any game that is under way."""
        self.stack = ScreenStack(controller, desktop, background, storage, make_screen, self._close)
        self.stack.now = now
        self.router = InputRouter(self.stack)
        self.running = True
        self.stack.screens.append(make_screen("setup", self.stack))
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
        return self.stack.front.takes_text or self.router.field is not None

    def handle(self, event: Event, now: float) -> bool:
        """Handle one event, and say whether anything may have changed. If so, call `tick` next.

        The tick comes afterwards, because the player meant the input for what was last drawn.
        """
        self.stack.now = now
        return self.router.handle(event)

    def tick(self, now: float) -> None:
        """Bring everything up to the time `now`: the layout, finished jobs, notices and focus."""
        stack, problems = self.stack, self.stack.storage.problems
        stack.now = now
        self._lay_out()
        self._collect_results()
        self.screen.tick()
        self._collect_results()
        stack.notices = [notice for notice in stack.notices if notice.until > now]
        while problems:
            stack.notices.append(Notice(problems.pop(0).explain(stack.controller.translate)))
        self._lay_out()  # again, since a notice may have come or gone
        self.router.refresh()

    def _lay_out(self) -> None:
        """Divide the page for the window's present size, with room for any notice."""
        width, height = self.stack.desktop.page_size
        self.stack.layout = layout(width, height, overlays.notice_height(self.stack.notice, width))

    def _collect_results(self) -> None:
        for task in self._tasks:
            task.collect()

    def draw(self, canvas: Canvas) -> None:
        """Draw the heading and the screen, and over them any popup, tooltip and notice."""
        stack, seats = self.stack, self.screen.seats
        theme = THEMES[stack.controller.settings.theme]
        painter = Painter(canvas, theme, (seats["X"].symbol, seats["O"].symbol))
        canvas.clear(theme.paper)
        self._draw_heading(painter)
        self._draw_screen(painter, self.screen)
        if popup := stack.popup:
            overlays.paint_popup(painter, stack.layout.page, popup.area, popup.dims)
            self._draw_screen(painter, popup)
        if control := self.router.with_tip:
            overlays.paint_tip(painter, stack.controller.translate, stack.layout.page, control)
        if stack.notice:
            overlays.paint_notice(painter, stack.layout.foot, stack.notice)

    def _draw_heading(self, painter: Painter) -> None:
        """Write the headline and the subtitle and, while a job keeps the player waiting, a sign."""
        screen, has_back = self.screen, len(self.stack.screens) > 1
        left = screen.back_rect.right + 10 if has_back else screen.back_rect.x
        room = self.stack.layout.heading._replace(x=left, w=screen.slot.x - left - 4)
        line = room.top_part(28) if screen.subtitle else room
        is_busy = any(task.busy for task in screen.tasks + self.stack.tasks)
        if is_busy:
            line = line.without_right(_BUSY_SIGN + GAP)
        written = painter.label(screen.headline, line, 23 if has_back else 30, bold=True)
        painter.note(screen.subtitle, room.without_top(28))
        if is_busy:
            centre = written.right + GAP + _BUSY_SIGN / 2, line.centre[1] + 1
            overlays.paint_busy(painter, rect_around(centre, _BUSY_SIGN), self.stack.now)

    def _draw_screen(self, painter: Painter, screen: Screen) -> None:
        in_front = screen is self.stack.front
        screen.draw(painter)
        for control in self.router.controls if in_front else controls_of(screen):
            control.paint(painter, in_front and control.name == self.stack.hovered)
        if in_front and self.stack.using_keys and (focused := self.router.focused):
            overlays.paint_ring(painter, focused)
        screen.draw_over(painter)  # after the ring, which must not strike through a label
