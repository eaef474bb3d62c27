"""The whole window without SDL: events and the time go in, and drawing comes out."""

from tateti.play.match import Match
from tateti.position import Position
from tateti.text.language import Sentence
from tateti.ui.corner import corner_controls
from tateti.ui.screen import Notice, Screen, Stage
from tateti.ui.screens.setup import SetupScreen
from tateti.ui.toolkit.events import NOWHERE, Dropped, Event, Key, Pointer
from tateti.ui.toolkit.focus import DIRECTIONS, moved_focus
from tateti.ui.toolkit.geometry import CONTENT, Rect, around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.ports import Canvas, Desktop
from tateti.ui.toolkit.theme import THEMES
from tateti.ui.toolkit.widgets import Action, Control, paint_tile

NOTICE = Rect(16, 5, 608, 52)


class App:
    def __init__(
        self,
        match: Match,
        desktop: Desktop,
        problems: list[Sentence],
        now: float,
        explore: tuple[Position, str] | None = None,
    ) -> None:
        """Whatever turns up in `problems` is shown to the player."""
        self.stage = Stage(match, desktop)
        self.stage.now = now
        self.running = True
        self._problems = problems
        self._pointer = NOWHERE
        self._pressed: tuple[Screen, str] | None = None
        self._last_pressed_on: Screen | None = None
        self._using_keys = True  # the focus ring would only distract someone using the mouse

        setup = SetupScreen(self.stage)
        self.stage.open(setup)
        if explore:
            setup.explore(*explore)
        elif match.current:
            setup.show_game()
        self.tick(now)

    @property
    def screen(self) -> Screen:
        return self.stage.screens[-1]

    @property
    def wake_at(self) -> float:
        return min([self.screen.wake_at, *(notice.until for notice in self.stage.notices)])

    def controls(self) -> list[Control]:
        return self.screen.controls() + corner_controls(self.stage)

    def tick(self, now: float) -> None:
        stage = self.stage
        stage.now = now
        self.screen.tick()
        if all(control.name != self.screen.focus for control in self.controls()):
            self.screen.focus = self.screen.default_focus
        stage.notices = [notice for notice in stage.notices if notice.until > now]
        while self._problems:
            stage.notices.append(Notice(self._problems.pop(0).explain(stage.match.words)))

    def handle(self, event: Event, now: float) -> None:
        """Call `tick` afterwards, not before: input is meant for what the player last saw."""
        self.stage.now = now
        if isinstance(event, Key) or (isinstance(event, Pointer) and event.phase == "press"):
            covered = (
                self.stage.notices and isinstance(event, Pointer) and NOTICE.holds(event.point)
            )
            del self.stage.notices[:1]
            if covered:
                return
        if self.screen.intercept(event):
            return
        match event:
            case Pointer():
                self._point(event)
            case Key(name):
                self._press_key(name)
            case Dropped():
                self.stage.flash(self.stage.match.words("notice.drop_on_setup"))

    def _point(self, pointer: Pointer) -> None:
        self._pointer = pointer.point
        controls = self.controls()
        if pointer.phase == "press":
            under = self._control_under_pointer(controls)
            # A double click on Play must not press whatever the next screen has in that place.
            stray = pointer.repeated and self._last_pressed_on is not self.screen
            self._pressed = (self.screen, under.name) if under and not stray else None
            self._last_pressed_on = self.screen
            self._using_keys = False

        held = next((c for c in controls if (self.screen, c.name) == self._pressed), None)
        if pointer.phase == "release":
            self._pressed = None
        if held and held.drag:
            if pointer.point != NOWHERE:  # crossing the window's edge is no place to drag to
                held.drag(pointer)
        elif held and held.action and pointer.phase == "release" and held.rect.holds(pointer.point):
            held.action()

    def _press_key(self, key: str) -> None:
        screen, controls = self.screen, self.controls()
        actions: dict[str, Action | None] = {
            "ctrl+q": self._quit,
            "ctrl+c": self.stage.copy_position,
            "f11": self.stage.desktop.toggle_full_screen,
            **screen.shortcuts(),
            **{control.key: control.action for control in controls if control.key},
        }
        if key in ("tab", "shift+tab") or (key in DIRECTIONS and screen.arrows_move_focus):
            screen.focus = moved_focus(controls, screen.focus, key)
            self._using_keys = True
        elif key in ("enter", "space"):
            actions[key] = next((c.action for c in controls if c.name == screen.focus), None)
            self._using_keys = True
        elif key.isdigit():  # so that the arrows carry on from that cell
            screen.focus = next((c.name for c in controls if c.key == key), screen.focus)
        if action := actions.get(key):
            action()

    def _quit(self) -> None:
        self.running = False

    def _control_under_pointer(self, controls: list[Control]) -> Control | None:
        return next((c for c in controls if c.action and c.rect.holds(self._pointer)), None)

    def draw(self, canvas: Canvas) -> None:
        settings = self.stage.match.settings
        painter = Painter(canvas, THEMES[settings.theme], settings.symbols)
        controls = self.controls()
        on_notice = bool(self.stage.notices) and NOTICE.holds(self._pointer)
        hovered = None if on_notice else self._control_under_pointer(controls)
        focused = next(
            (c for c in controls if self._using_keys and c.name == self.screen.focus), None
        )

        canvas.clear(painter.theme.paper)
        self.screen.draw(painter)
        for control in controls:
            control.paint(painter, control is hovered)
        if focused:
            gap = focused.ring_gap
            canvas.box(focused.rect.inset(-gap), focused.radius + gap, painter.theme.ink, stroke=2)
        self.screen.draw_over(painter)  # after the ring, which must not strike through a label
        if (explained := hovered or focused) and explained.tip:
            _paint_tip(painter, explained)
        if self.stage.notices:
            paint_tile(painter, NOTICE, on_notice, edge=painter.theme.ink)
            painter.paragraph(self.stage.notices[0].text, NOTICE.inset(26, 2)._replace(x=30), 14)
            painter.note("×", around((NOTICE.right - 18, NOTICE.centre[1]), 20), 20, CENTRE)


def _paint_tip(painter: Painter, control: Control) -> None:
    width = painter.canvas.text_width(control.tip, 13, False) + 18
    x = max(CONTENT.x, min(control.rect.centre[0] - width / 2, CONTENT.right - width))
    y = control.rect.bottom + 6 if control.rect.y < CONTENT.centre[1] else control.rect.y - 30
    tip = Rect(x, y, width, 24)
    painter.canvas.box(tip, 6, painter.theme.ink)
    painter.label(control.tip, tip, 13, colour=painter.theme.card, align=CENTRE)
