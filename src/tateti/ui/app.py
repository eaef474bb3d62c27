"""The whole window without SDL: events and the time go in, and drawing comes out."""

from typing import TYPE_CHECKING

from tateti.play.match import Match
from tateti.text.language import Sentence
from tateti.ui.controller import Controller
from tateti.ui.screen import Screen
from tateti.ui.screens.setup.screen import SetupScreen
from tateti.ui.stage import Notice, Stage
from tateti.ui.toolkit.events import NOWHERE, Dropped, Event, Key, Pointer, Typed
from tateti.ui.toolkit.heading import paint_heading
from tateti.ui.toolkit.layout import layout
from tateti.ui.toolkit.overlays import notice_rect, paint_notice, paint_popup, paint_ring, paint_tip
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.ports import Canvas, Desktop
from tateti.ui.toolkit.tasks import Task, Workers
from tateti.ui.toolkit.theme import THEMES
from tateti.ui.toolkit.widgets import Control

if TYPE_CHECKING:
    from tateti.learn.exploration import Exploring


class App:
    def __init__(
        self,
        match: Match,
        desktop: Desktop,
        background: Workers,
        problems: list[Sentence],
        now: float,
        explore: "Exploring | None" = None,
    ) -> None:
        """Whatever turns up in `problems` is shown to the player."""
        self.stage = Stage(match, desktop, background)
        self.stage.now = now
        self.stage.layout = layout(*desktop.page_size)
        self.running = True
        self._problems = problems
        self._controller = Controller(self.stage)
        self._controls: list[Control] | None = None  # kept until something may have changed
        self._approached: str | None = None  # the control that the pointer last moved onto

        setup = SetupScreen(self.stage)
        self.stage.open(setup)
        if explore:
            setup.explore(*explore)
        elif match.current:
            self.stage.show_game()
        self.tick(now)

    @property
    def screen(self) -> Screen:
        return self.stage.screens[-1]

    @property
    def front(self) -> Screen:
        return self._controller.front

    @property
    def _tasks(self) -> list[Task]:
        return [*self.screen.tasks, *(self.stage.popup.tasks if self.stage.popup else [])]

    @property
    def wake_at(self) -> float:
        waiting = (notice.until for notice in self.stage.notices)
        return min([self.screen.wake_at, *waiting, *(task.wake_at for task in self._tasks)])

    @property
    def takes_text(self) -> bool:
        focused = self._controller.focused(self.controls())
        return self.front.takes_text or bool(focused and focused.field)

    def controls(self) -> list[Control]:
        if self._controls is None:
            self._controls = self._controller.controls(self.front)
        return self._controls

    def tick(self, now: float) -> None:
        stage = self.stage
        stage.now = now
        stage.layout = layout(*stage.desktop.page_size)
        self._collect()
        self.screen.tick()
        self._collect()
        stage.notices = [notice for notice in stage.notices if notice.until > now]
        while self._problems:
            stage.notices.append(Notice(self._problems.pop(0).explain(stage.match.words)))
        self._controls = None
        if not self._controller.focused(self.controls()):
            self.front.focus = self.front.default_focus
            self._controls = None
        self._update_hover()

    def _collect(self) -> None:
        for task in self._tasks:
            task.collect()

    def _update_hover(self) -> bool:
        """Is the pointer over another control now?"""
        under = None if self._on_notice else self._controller.under_pointer(self.controls())
        name = "notice" if self._on_notice else under.name if under else None
        if name == self.front.hovered:
            return False
        self.screen.hovered = None
        self.front.hovered = name
        self._controls = None
        return True

    @property
    def _on_notice(self) -> bool:
        covered = notice_rect(self.stage.layout).holds(self._controller.pointer)
        return covered and bool(self.stage.notices)

    def handle(self, event: Event, now: float) -> bool:
        """False if nothing has changed. Else `tick` next: input is meant for what was last seen."""
        self.stage.now = now
        if isinstance(event, Pointer):
            self._controller.pointer = event.point
            held = self._controller.held(self.controls())
            if event.phase == "move" and not (held and held.drag):
                if changed := self._update_hover():
                    self._approached = self.front.hovered
                return changed
            self._approached = None
        elif isinstance(event, Key):  # a pointer left lying about must not outshine the focus
            self._controller.pointer = NOWHERE
        if not self._dismisses_notice(event):
            self._deliver(event)
        self._controls = None
        return True

    def _dismisses_notice(self, event: Event) -> bool:
        """Any key or press does. True if it does nothing else."""
        pressed = isinstance(event, Pointer) and event.phase == "press"
        if not (pressed or isinstance(event, Key)):
            return False
        self.stage.using_keys = not pressed
        only_that = pressed and self._on_notice
        del self.stage.notices[:1]
        return only_that

    def _deliver(self, event: Event) -> None:
        if event == Key("ctrl+q"):
            self.running = False
        elif self.front.intercept(event):
            return
        match event:
            case Pointer():
                self._controller.point(event, self.controls())
            case Key(name):
                self._controller.press_key(name, self.controls())
            case Typed(text):
                if (focused := self._controller.focused(self.controls())) and focused.field:
                    focused.field.change(focused.field.text + text)
            case Dropped():
                self.stage.flash(self.stage.match.words("notice.drop_on_setup"))

    def draw(self, canvas: Canvas) -> None:
        stage, screen, settings = self.stage, self.screen, self.stage.match.settings
        painter = Painter(canvas, THEMES[settings.theme], settings.symbols)
        canvas.clear(painter.theme.paper)
        paint_heading(
            painter,
            screen.heading_rect,
            screen.headline,
            screen.subtitle,
            has_back=len(stage.screens) > 1,
            slot_width=screen.slot_width,
            busy_at=stage.now if any(task.busy for task in screen.tasks) else None,
        )
        self._draw_screen(painter, screen)
        if popup := stage.popup:
            paint_popup(painter, stage.layout.page, popup.area, popup.dims)
            self._draw_screen(painter, popup)
        if explained := next((c for c in self.controls() if c.name == self._explained), None):
            paint_tip(painter, stage.match.words, stage.layout.page, explained)
        if stage.notices:
            paint_notice(painter, stage.layout, stage.notices[0].text, self._on_notice)

    @property
    def _explained(self) -> str | None:
        """Which control shows its tip. Not one that has come under the pointer or focus unasked."""
        front = self.front
        if front.hovered:
            return front.hovered if front.hovered == self._approached else None
        return None if front.focus == front.default_focus else front.pointed

    def _draw_screen(self, painter: Painter, screen: Screen) -> None:
        in_front = screen is self.front
        controls = self.controls() if in_front else self._controller.controls(screen)
        screen.draw(painter)
        for control in controls:
            control.paint(painter, control.name == screen.hovered)
        if in_front and self.stage.using_keys and (focused := self._controller.focused(controls)):
            paint_ring(painter, focused)
        screen.draw_over(painter)  # after the ring, which must not strike through a label
