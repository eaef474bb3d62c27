"""Takes the pointer and the keys to the controls."""

import math
from typing import NamedTuple

from tateti.ui.screen import Screen, Stage
from tateti.ui.screens.menu import Menu, entry_groups
from tateti.ui.toolkit.events import NOWHERE, Pointer
from tateti.ui.toolkit.focus import DIRECTIONS, moved_focus
from tateti.ui.toolkit.geometry import Point
from tateti.ui.toolkit.heading import back_button, menu_button
from tateti.ui.toolkit.widgets import Action, Control, Field

_TREMOR = 8  # how far a hand may stray between the clicks of a double click


class _Press(NamedTuple):
    screen: Screen
    control: str | None
    point: Point


class Controller:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.pointer = NOWHERE
        self._last_press: _Press | None = None
        self._held: _Press | None = None

    @property
    def front(self) -> Screen:
        """Whichever takes the input."""
        return self._stage.popup or self._stage.screens[-1]

    def controls(self, screen: Screen) -> list[Control]:
        """Its own, and its heading's."""
        stage = self._stage
        if screen is stage.popup:
            return screen.controls()
        words, heading = screen.words, screen.heading_rect
        back = [back_button(words, heading, screen.go_back)] if len(stage.screens) > 1 else []
        menu = menu_button(words, heading, lambda: stage.pop_up(Menu(screen)))
        return [*screen.controls(), *back, menu]

    def under_pointer(self, controls: list[Control]) -> Control | None:
        """Of two that overlap, the one drawn on top."""
        return next(
            (c for c in reversed(controls) if c.action and c.rect.holds(self.pointer)), None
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
        elif held and held.action and pointer.phase == "release" and held.rect.holds(pointer.point):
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
        if front is self._stage.popup and not front.area.holds(pointer.point):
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
        front, stage = self.front, self._stage
        own, common = entry_groups(stage.screens[-1])
        actions = {entry.key: entry.action for entry in common}
        if front is stage.popup:
            actions |= {"esc": front.go_back, "ctrl+v": lambda: front.paste(stage.desktop.paste())}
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
            field.change(field.text + self._stage.desktop.paste().strip())
        else:
            return len(key) == 1 or key == "space"
        return True
