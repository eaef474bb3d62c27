"""Takes each click and key to the control, or the command, that it is meant for."""

import math
from typing import NamedTuple

from tateti.ui.screen import LONGEST_SHORT_TEXT, Popup, Screen, ScreenStack
from tateti.ui.screens import sharing
from tateti.ui.screens.menu import all_commands, heading_commands
from tateti.ui.toolkit.events import NOWHERE, Dropped, Event, Key, Pointer, Scrolled, Typed
from tateti.ui.toolkit.geometry import Point
from tateti.ui.toolkit.widgets import DIRECTIONS, Control, Field, moved_focus

_DOUBLE_CLICK_DISTANCE = 8  # how far the pointer may move between the two clicks


class _Press(NamedTuple):
    """Where the mouse button went down."""

    screen: Screen | None = None
    control: str | None = None  # its name
    point: Point = NOWHERE


def controls_of(screen: Screen) -> list[Control]:
    """Return a screen's own controls, and the back and menu buttons of its heading."""
    if isinstance(screen, Popup):
        return screen.controls()
    back, menu = heading_commands(screen)
    buttons = [back.button(screen.back_rect, ""), menu.button(screen.menu_rect, "")]
    return [*screen.controls(), *(control for control in buttons if control.action)]


class InputRouter:
    """Follows the pointer and the focus on the screen or popup that is in front."""

    def __init__(self, stack: ScreenStack) -> None:
        self._stack = stack
        self._controls: list[Control] | None = None
        self._pointer = NOWHERE
        self._last_press = self._held = _Press()  # it is held until the button is released
        self._moved_to: str | None = None  # the control that the last input only moved to

    @property
    def controls(self) -> list[Control]:
        """The controls of whatever is in front. They are kept until something may have changed."""
        if self._controls is None:
            self._controls = controls_of(self._stack.front)
        return self._controls

    def _named(self, name: str | None) -> Control | None:
        return next((control for control in self.controls if control.name == name), None)

    @property
    def focused(self) -> Control | None:
        return self._named(self._stack.front.focus)

    @property
    def field(self) -> Field | None:
        """The text field that has the focus, if one has."""
        return self.focused.field if self.focused else None

    @property
    def with_tip(self) -> Control | None:
        """The control whose tooltip shows: one that the player has just pointed or tabbed to."""
        return self._named(self._moved_to) if self._moved_to == self._stack.front.pointed else None

    def refresh(self) -> None:
        """List the controls again. If the one in focus has gone, the focus goes to the default."""
        self._controls = None
        if not self.focused:
            self._stack.front.focus = self._stack.front.default_focus
            self._controls = None
        self._stack.hovered = self._under_pointer()

    def _under_pointer(self) -> str | None:
        """Return the name of the topmost enabled control under the pointer."""
        for control in reversed(self.controls):
            if control.action and control.rect.contains(self._pointer):
                return control.name
        return None

    @property
    def _held_control(self) -> Control | None:
        return self._named(self._held.control) if self._held.screen is self._stack.front else None

    def handle(self, event: Event) -> bool:
        """Pass an event on, and say whether anything may have changed."""
        stack = self._stack
        if isinstance(event, Pointer):
            self._pointer, held = event.point, self._held_control
            if event.phase == "move" and not (held and held.drag):
                return self._hover()
            stack.using_keys = False
        elif isinstance(event, Key):  # the focus now matters, and not where the pointer was left
            self._pointer, stack.using_keys = NOWHERE, True
        # A click dismisses a notice only as it ends, so that nothing moves under the pointer.
        if isinstance(event, Key) or (isinstance(event, Pointer) and event.phase == "release"):
            del stack.notices[:1]
        self._moved_to = None
        if not stack.front.intercept(event):
            self._controls = None
            self._deliver(event)
        self._controls = None
        return True

    def _hover(self) -> bool:
        """Note which control the pointer has moved to, and say whether it is another one."""
        under = self._under_pointer()
        if under == self._stack.hovered:
            return False
        self._moved_to = self._stack.hovered = under
        return True

    def _deliver(self, event: Event) -> None:
        match event:
            case Pointer():
                self._point(event)
            case Key(name):
                self._press_key(name)
            case Typed(text) if self.field:
                self.field.change(self.field.text + text)
            case Scrolled(rows):
                self._stack.front.scroll(rows)
            case Dropped(path) if sharing.holds_games(path):
                sharing.open_file(self._stack, path)
            case Dropped():
                self._stack.front.drop(event)

    def _point(self, pointer: Pointer) -> None:
        """Handle a press, a drag or a release. A button acts when it is released on itself."""
        if pointer.phase == "press":
            self._press(pointer)
        held = self._held_control
        if pointer.phase == "release":
            self._held = _Press()
        if held is None:
            return
        if held.drag:
            if pointer.point != NOWHERE:  # leaving the window is not a drag to anywhere
                held.drag(pointer)
        elif held.action and pointer.phase == "release" and held.rect.contains(pointer.point):
            held.action()

    def _press(self, pointer: Pointer) -> None:
        """Take hold of the control under the pointer. A press outside a popup closes that."""
        front, last = self._stack.front, self._last_press
        press = _Press(front, self._under_pointer(), pointer.point)
        # The second click of a double click on Play must not press what the next screen has there.
        is_second = pointer.repeated and math.dist(last.point, press.point) < _DOUBLE_CLICK_DISTANCE
        if is_second and (last.screen, last.control) != (front, press.control):
            return
        self._held = self._last_press = press
        if (under := self._held_control) and under.field:
            front.focus = under.name
        elif self.field:
            front.focus = front.default_focus
        if isinstance(front, Popup) and not front.area.contains(pointer.point):
            front.go_back()

    def _press_key(self, key: str) -> None:
        """Handle a key: it edits a field, moves the focus, presses a control or runs a command."""
        front, focused = self._stack.front, self.focused
        if self.field and self._edit(self.field, key):
            return
        if key in ("tab", "shift+tab") or (key in DIRECTIONS and front.arrows_move_focus):
            self._moved_to = front.focus = moved_focus(self.controls, front.focus, key)
        elif key in ("enter", "space") and focused and focused.action:
            focused.action()
        else:
            command = next((one for one in all_commands(front) if key in one.keys.split()), None)
            if command and command.action:
                command.action()

    def _edit(self, field: Field, key: str) -> bool:
        """Apply a key to a text field, and say whether the field has used it up."""
        stack = self._stack
        if key in ("enter", "esc"):
            stack.front.focus = stack.front.default_focus
        elif key == "backspace":
            field.change(field.text[:-1])
        elif key in ("ctrl+backspace", "delete", "ctrl+a"):  # a field has no selection, only this
            field.change("")
        elif key == "ctrl+v":
            pasted = stack.desktop.paste()[:LONGEST_SHORT_TEXT]
            if not stack.popup and sharing.is_a_game(stack, pasted):
                return False  # a friend's message is no name, so it opens as it does elsewhere
            field.change(field.text + pasted.strip())
        else:
            # A letter is no command here. Its text arrives next, as a `Typed` event.
            return len(key) == 1 or key == "space"
        return True
