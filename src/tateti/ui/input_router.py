"""Takes each click and key to the control, or the command, that it is meant for."""

import math
from typing import NamedTuple

from tateti.ui.screen import LONGEST_SHORT_TEXT, Screen, ScreenStack
from tateti.ui.screens.menu import all_commands, heading_commands
from tateti.ui.screens.sharing import is_a_game
from tateti.ui.toolkit.commands import command_for_key
from tateti.ui.toolkit.events import NOWHERE, Pointer
from tateti.ui.toolkit.geometry import Point
from tateti.ui.toolkit.heading import back_rect, menu_rect
from tateti.ui.toolkit.widgets import DIRECTIONS, Control, Field, moved_focus

_DOUBLE_CLICK_DISTANCE = 8  # how far the pointer may move between the two clicks


class _Press(NamedTuple):
    """Where the mouse button went down."""

    screen: Screen
    control: str | None  # its name
    point: Point


class InputRouter:
    """Follows the pointer and the focus on the screen or popup that is in front."""

    def __init__(self, stack: ScreenStack) -> None:
        self._stack = stack
        self.pointer = NOWHERE
        self._last_press: _Press | None = None
        self._held: _Press | None = None

    @property
    def front(self) -> Screen:
        """The popup if one is open, or else the screen that is showing."""
        return self._stack.popup or self._stack.screens[-1]

    def controls(self, screen: Screen) -> list[Control]:
        """Return a screen's own controls, and the back and menu buttons of its heading."""
        stack = self._stack
        if screen is stack.popup:
            return screen.controls()
        back, menu = heading_commands(screen)
        buttons = [
            back.button(back_rect(screen.heading_rect), "", icon="left"),
            menu.button(menu_rect(screen.heading_rect), "", icon="more"),
        ]
        return [*screen.controls(), *(control for control in buttons if control.action)]

    def under_pointer(self, controls: list[Control]) -> Control | None:
        """Return the enabled control under the pointer. Of two, it is the one drawn on top."""
        for control in reversed(controls):
            if control.action and control.rect.contains(self.pointer):
                return control
        return None

    def focused(self, controls: list[Control]) -> Control | None:
        return next((control for control in controls if control.name == self.front.focus), None)

    def held(self, controls: list[Control]) -> Control | None:
        """Return the control on which the mouse button went down, while it is still down."""
        if self._held is None or self._held.screen is not self.front:
            return None
        return next((control for control in controls if control.name == self._held.control), None)

    def point(self, pointer: Pointer, controls: list[Control]) -> None:
        """Handle a press, a drag or a release. A button acts when it is released on itself."""
        if pointer.phase == "press":
            self._press(pointer, controls)
        held = self.held(controls)
        if pointer.phase == "release":
            self._held = None
        if held is None:
            return
        if held.drag:
            if pointer.point != NOWHERE:  # leaving the window is not a drag to anywhere
                held.drag(pointer)
        elif held.action and pointer.phase == "release" and held.rect.contains(pointer.point):
            held.action()

    def _press(self, pointer: Pointer, controls: list[Control]) -> None:
        front, under, focused = self.front, self.under_pointer(controls), self.focused(controls)
        press = _Press(front, under.name if under else None, pointer.point)
        if pointer.repeated and self._is_on_something_new(press):
            self._held = None
            return
        self._held = self._last_press = press
        if under and under.field:
            front.focus = under.name
        elif focused and focused.field:
            front.focus = front.default_focus
        if front is self._stack.popup and not front.area.contains(pointer.point):
            front.go_back()

    def _is_on_something_new(self, press: _Press) -> bool:
        """Say whether another control has appeared where the last press was.

        The second click of a double click on Play must not press what the next screen has there.
        """
        last = self._last_press
        if last is None or math.dist(last.point, press.point) >= _DOUBLE_CLICK_DISTANCE:
            return False
        return last.screen is not press.screen or last.control != press.control

    def press_key(self, key: str, controls: list[Control]) -> None:
        """Handle a key: it edits a field, moves the focus, presses a control or runs a command."""
        front, focused = self.front, self.focused(controls)
        if focused and focused.field and self._edit(focused.field, key):
            return
        if key in ("tab", "shift+tab") or (key in DIRECTIONS and front.arrows_move_focus):
            front.focus = moved_focus(controls, front.focus, key)
        elif key in ("enter", "space") and focused and focused.action:
            focused.action()
        elif (command := command_for_key(all_commands(front), key)) and command.action:
            command.action()

    def _pasted(self) -> str:
        return self._stack.desktop.paste()[:LONGEST_SHORT_TEXT]

    def _edit(self, field: Field, key: str) -> bool:
        """Apply a key to a text field, and say whether the field has used it up."""
        if key in ("enter", "esc"):
            self.front.focus = self.front.default_focus
        elif key == "backspace":
            field.change(field.text[:-1])
        elif key in ("ctrl+backspace", "delete", "ctrl+a"):  # a field has no selection, only this
            field.change("")
        elif key == "ctrl+v":
            if self.front is not self._stack.popup and is_a_game(self._stack, self._pasted()):
                return False  # a friend's message is no name, so it opens as it does elsewhere
            field.change(field.text + self._pasted().strip())
        else:
            # A letter is no command here. Its text arrives next, as a `Typed` event.
            return len(key) == 1 or key == "space"
        return True
