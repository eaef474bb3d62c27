"""Takes the pointer and the keys to the controls.

The whole window without SDL: events and the time go in, and drawing comes out.
"""

import math
from typing import NamedTuple

from tateti.game.controller import GameController
from tateti.learn.exploration import SearchRequest
from tateti.text.language import Sentence
from tateti.ui.screen import Notice, Screen, ScreenStack
from tateti.ui.screens.menu import Menu, entry_groups
from tateti.ui.screens.table import SCREENS
from tateti.ui.toolkit.events import NOWHERE, Dropped, Event, Key, Pointer, Typed
from tateti.ui.toolkit.geometry import Point
from tateti.ui.toolkit.heading import back_button, menu_button, paint_heading
from tateti.ui.toolkit.layout import layout
from tateti.ui.toolkit.overlays import notice_rect, paint_notice, paint_popup, paint_ring, paint_tip
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.ports import Canvas, Desktop
from tateti.ui.toolkit.tasks import Task, Workers
from tateti.ui.toolkit.theme import THEMES
from tateti.ui.toolkit.widgets import DIRECTIONS, Action, Control, Field, moved_focus

# ---- Takes the pointer and the keys to the controls.


_TREMOR = 8  # how far a hand may stray between the clicks of a double click


class _Press(NamedTuple):
    screen: Screen
    control: str | None
    point: Point


class InputRouter:
    def __init__(self, stack: ScreenStack) -> None:
        self._stack = stack
        self.pointer = NOWHERE
        self._last_press: _Press | None = None
        self._held: _Press | None = None

    @property
    def front(self) -> Screen:
        """Whichever takes the input."""
        return self._stack.popup or self._stack.screens[-1]

    def controls(self, screen: Screen) -> list[Control]:
        """Its own, and its heading's."""
        stack = self._stack
        if screen is stack.popup:
            return screen.controls()
        translate, heading = screen.translate, screen.heading_rect
        back = [back_button(translate, heading, screen.go_back)] if len(stack.screens) > 1 else []
        menu = menu_button(translate, heading, lambda: stack.pop_up(Menu(screen)))
        return [*screen.controls(), *back, menu]

    def under_pointer(self, controls: list[Control]) -> Control | None:
        """Of two that overlap, the one drawn on top."""
        return next(
            (c for c in reversed(controls) if c.action and c.rect.contains(self.pointer)), None
        )

    def focused(self, controls: list[Control]) -> Control | None:
        return next((control for control in controls if control.name == self.front.focus), None)

    def held(self, controls: list[Control]) -> Control | None:
        if self._held is None or self._held.screen is not self.front:
            return None
        return next((control for control in controls if control.name == self._held.control), None)

    def point(self, pointer: Pointer, controls: list[Control]) -> None:
        if pointer.phase == "press":
            self._press(pointer, controls)
        held = self.held(controls)
        if pointer.phase == "release":
            self._held = None
        if held and held.drag:
            if pointer.point != NOWHERE:  # crossing the window's edge is no place to drag to
                held.drag(pointer)
        elif (
            held
            and held.action
            and pointer.phase == "release"
            and held.rect.contains(pointer.point)
        ):
            held.action()

    def _press(self, pointer: Pointer, controls: list[Control]) -> None:
        front, under, focused = self.front, self.under_pointer(controls), self.focused(controls)
        press, last = _Press(front, under.name if under else None, pointer.point), self._last_press
        # A double click on Play must not press whatever has come to be in that place.
        same_place = last is not None and math.dist(last.point, press.point) < _TREMOR
        if pointer.repeated and last and same_place and last[:2] != press[:2]:
            self._held = None
            return
        self._held = self._last_press = press
        if under and under.field:
            front.focus = under.name
        elif focused and focused.field:
            front.focus = front.default_focus
        if front is self._stack.popup and not front.area.contains(pointer.point):
            front.go_back()

    def press_key(self, key: str, controls: list[Control]) -> None:
        front, focused = self.front, self.focused(controls)
        if focused and focused.field and self._edit(focused.field, key):
            return
        if key in ("tab", "shift+tab") or (key in DIRECTIONS and front.arrows_move_focus):
            front.focus = moved_focus(controls, front.focus, key)
        elif key.isdigit():  # so that the arrows carry on from that cell
            front.focus = next((c.name for c in controls if c.key == key), front.focus)
        actions = self._actions(controls)
        if key in ("enter", "space") and focused and focused.action:
            actions[key] = focused.action
        if action := actions.get(key):
            action()

    def _actions(self, controls: list[Control]) -> dict[str, Action | None]:
        front, stack = self.front, self._stack
        own, common = entry_groups(stack.screens[-1])
        actions = {entry.key: entry.action for entry in common}
        if front is stack.popup:
            actions |= {"esc": front.go_back, "ctrl+v": lambda: front.paste(stack.desktop.paste())}
        else:
            actions |= {entry.key: entry.action for entry in own}
        return {**actions, **front.shortcuts(), **{c.key: c.action for c in controls}}

    def _edit(self, field: Field, key: str) -> bool:
        """Was the key the field's? No letter is a shortcut there: its text follows."""
        if key in ("enter", "esc"):
            self.front.focus = self.front.default_focus
        elif key == "backspace":
            field.change(field.text[:-1])
        elif key in ("ctrl+backspace", "delete"):
            field.change("")
        elif key == "ctrl+v":
            field.change(field.text + self._stack.desktop.paste().strip())
        else:
            return len(key) == 1 or key == "space"
        return True


# ---- The whole window without SDL: events and the time go in, and drawing comes out.


class App:
    def __init__(
        self,
        controller: GameController,
        desktop: Desktop,
        background: Workers,
        problems: list[Sentence],
        now: float,
        explore: SearchRequest | None = None,
    ) -> None:
        """Whatever turns up in `problems` is shown to the player."""
        self.stack = ScreenStack(controller, desktop, background, SCREENS)
        self.stack.now = now
        self.stack.layout = layout(*desktop.page_size)
        self.running = True
        self._problems = problems
        self._router = InputRouter(self.stack)
        self._controls: list[Control] | None = None  # kept until something may have changed
        self._approached: str | None = None  # the control that the pointer last moved onto

        self.stack.open("setup")
        if explore:
            self.stack.open("explorer", *explore)
        elif controller.current:
            self.stack.show_game()
        self.tick(now)

    @property
    def screen(self) -> Screen:
        return self.stack.screens[-1]

    @property
    def front(self) -> Screen:
        return self._router.front

    @property
    def _tasks(self) -> list[Task]:
        return [*self.screen.tasks, *(self.stack.popup.tasks if self.stack.popup else [])]

    @property
    def wake_at(self) -> float:
        waiting = (notice.until for notice in self.stack.notices)
        return min([self.screen.wake_at, *waiting, *(task.wake_at for task in self._tasks)])

    @property
    def takes_text(self) -> bool:
        focused = self._router.focused(self.controls())
        return self.front.takes_text or bool(focused and focused.field)

    def controls(self) -> list[Control]:
        if self._controls is None:
            self._controls = self._router.controls(self.front)
        return self._controls

    def tick(self, now: float) -> None:
        stack = self.stack
        stack.now = now
        stack.layout = layout(*stack.desktop.page_size)
        self._collect()
        self.screen.tick()
        self._collect()
        stack.notices = [notice for notice in stack.notices if notice.until > now]
        while self._problems:
            stack.notices.append(Notice(self._problems.pop(0).explain(stack.controller.translate)))
        self._controls = None
        if not self._router.focused(self.controls()):
            self.front.focus = self.front.default_focus
            self._controls = None
        self._update_hover()

    def _collect(self) -> None:
        for task in self._tasks:
            task.collect()

    def _update_hover(self) -> bool:
        """Is the pointer over another control now?"""
        under = None if self._on_notice else self._router.under_pointer(self.controls())
        name = "notice" if self._on_notice else under.name if under else None
        if name == self.front.hovered:
            return False
        self.screen.hovered = None
        self.front.hovered = name
        self._controls = None
        return True

    @property
    def _on_notice(self) -> bool:
        covered = notice_rect(self.stack.layout).contains(self._router.pointer)
        return covered and bool(self.stack.notices)

    def handle(self, event: Event, now: float) -> bool:
        """False if nothing has changed. Else `tick` next: input is meant for what was last seen."""
        self.stack.now = now
        if isinstance(event, Pointer):
            self._router.pointer = event.point
            held = self._router.held(self.controls())
            if event.phase == "move" and not (held and held.drag):
                if changed := self._update_hover():
                    self._approached = self.front.hovered
                return changed
            self._approached = None
        elif isinstance(event, Key):  # a pointer left lying about must not outshine the focus
            self._router.pointer = NOWHERE
        if not self._dismisses_notice(event):
            self._deliver(event)
        self._controls = None
        return True

    def _dismisses_notice(self, event: Event) -> bool:
        """Any key or press does. True if it does nothing else."""
        pressed = isinstance(event, Pointer) and event.phase == "press"
        if not (pressed or isinstance(event, Key)):
            return False
        self.stack.using_keys = not pressed
        only_that = pressed and self._on_notice
        del self.stack.notices[:1]
        return only_that

    def _deliver(self, event: Event) -> None:
        if event == Key("ctrl+q"):
            self.running = False
        elif self.front.intercept(event):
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
        stack, screen, settings = self.stack, self.screen, self.stack.controller.settings
        painter = Painter(canvas, THEMES[settings.theme], settings.symbols)
        canvas.clear(painter.theme.paper)
        paint_heading(
            painter,
            screen.heading_rect,
            screen.headline,
            screen.subtitle,
            has_back=len(stack.screens) > 1,
            slot_width=screen.slot_width,
            busy_at=stack.now if any(task.busy for task in screen.tasks) else None,
        )
        self._draw_screen(painter, screen)
        if popup := stack.popup:
            paint_popup(painter, stack.layout.page, popup.area, popup.dims)
            self._draw_screen(painter, popup)
        if explained := next((c for c in self.controls() if c.name == self._explained), None):
            paint_tip(painter, stack.controller.translate, stack.layout.page, explained)
        if stack.notices:
            paint_notice(painter, stack.layout, stack.notices[0].text, self._on_notice)

    @property
    def _explained(self) -> str | None:
        """Which control shows its tip. Not one that has come under the pointer or focus unasked."""
        front = self.front
        if front.hovered:
            return front.hovered if front.hovered == self._approached else None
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
