"""The popups about people: the list to choose from, and the one that renames or joins them."""

import unicodedata
from collections.abc import Callable, Mapping
from functools import partial

from tateti.errors import SymbolError
from tateti.game.person import LONGEST_NAME, clean_name, name_key
from tateti.ui.screen import Popup, ScreenStack
from tateti.ui.screens.popups import ask
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Event, Key
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import Painter, symbol_rect
from tateti.ui.toolkit.widgets import Control, Field, button, paint_tile, text_field

_VARIATION_SELECTORS = "\ufe0e\ufe0f"  # they ask for a sign as plain text, or as an emoji
_ROWS = 6  # on a page of the list
_ROW = 46  # with its gap
_TITLE = 40
_PADDING = 14


def typed_name(stack: ScreenStack, text: str) -> str | None:
    """Return as much of a field's text as a name can hold, and say in a notice what was left out.

    A last space stays, since another word may follow it. None means that the text is no name.
    """

    def can_be_written(character: str) -> bool:
        is_visible = character.isprintable() and character not in _VARIATION_SELECTORS
        return character.isspace() or (is_visible and stack.desktop.can_draw(character))

    text = unicodedata.normalize("NFC", text)  # an accent may come apart from its letter
    writable = "".join(filter(can_be_written, text))
    whole_name = " ".join(writable.split())
    try:
        name = clean_name(whole_name[:LONGEST_NAME])
    except SymbolError as error:
        stack.show_error(error)
        return None
    if len(whole_name) > LONGEST_NAME:
        stack.show_notice(stack.controller.translate("setup.long_name", most=LONGEST_NAME))
    elif writable != text:
        stack.show_notice(stack.controller.translate("setup.left_out"))
    return f"{name} " if name and text.endswith(" ") else name


class PeoplePicker(Popup):
    """Lists people a page at a time, with any buttons to rename and remove them."""

    default_focus = "person:0"

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        labels: Mapping[str | None, str],
        chosen: str | None,
        choose: Callable[[str | None], object],
        can_edit: bool = False,
    ) -> None:
        """`labels` has the text for each name. The name "" is nobody's, and None is everyone's."""
        super().__init__(stack)
        self.size = 360, _TITLE + min(len(labels), _ROWS) * _ROW + 2 * _PADDING - 6
        self._title, self._labels, self._can_edit = title, labels, can_edit
        self._chosen, self._choose = chosen, choose
        self._first = 0  # the index of the first name on the page

    def commands(self) -> list[Command]:
        earlier = partial(self.scroll, -_ROWS) if self._first else None
        later = partial(self.scroll, _ROWS) if self._first + _ROWS < len(self._labels) else None
        return [
            Command("earlier", self.translate("people.earlier"), earlier, "pageup", icon="up"),
            Command("later", self.translate("people.later"), later, "pagedown", icon="down"),
        ]

    def scroll(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, len(self._labels) - _ROWS))

    def controls(self) -> list[Control]:
        inside, names = self.area.inset(_PADDING), list(self._labels)[self._first :][:_ROWS]
        controls = []
        for index, row in enumerate(inside.without_top(_TITLE).rows(len(names), 6)):
            controls += self._row_controls(index, names[index], row)
        if len(self._labels) > _ROWS:
            up, down = inside.top_part(_TITLE - 8).right_part(84).columns(2, 4)
            controls.append(self.command("earlier").button(up, ""))
            controls.append(self.command("later").button(down, ""))
        return controls

    def _row_controls(self, index: int, name: str | None, row: Rect) -> list[Control]:
        tile = row.without_right(88) if name and self._can_edit else row
        paint, take = partial(self._paint, name, tile), self.closing(partial(self._choose, name))
        controls = [Control(f"person:{index}", tile, paint, take)]
        if name and self._can_edit:
            pen, bin_ = row.right_part(84).columns(2, 4)
            rename = partial(self._ask_for_new_name, name)
            remove = partial(_ask_to_rename, self.stack, name, "")
            tips = self.translate("people.rename"), self.translate("people.remove")
            controls.append(button(f"rename:{index}", pen, "", rename, icon="pencil", tip=tips[0]))
            controls.append(button(f"remove:{index}", bin_, "", remove, icon="delete", tip=tips[1]))
        return controls

    def _ask_for_new_name(self, name: str) -> None:
        self.stack.pop_up(RenamePopup(self.stack, name))

    def _paint(self, name: str | None, tile: Rect, painter: Painter, hovered: bool) -> None:
        theme, square = painter.theme, tile.left_part(tile.h).moved(3, 0).inset(2)
        paint_tile(painter, tile, hovered, theme.ink if name == self._chosen else None)
        if symbol := self.controller.preferences.person(name or "").symbol:
            painter.symbol(symbol, theme.first, symbol_rect(symbol, square))
        else:
            painter.icon("people" if name is None else "person", square.inset(9), theme.muted)
        room = tile.without_left(tile.h + 6).without_right(6)
        painter.label(self._labels[name], room, 15, bold=True)

    def draw(self, painter: Painter) -> None:
        room = self.area.inset(_PADDING).top_part(_TITLE - 8).without_right(88)
        painter.label(self._title, room, 19, bold=True)


class RenamePopup(Popup):
    """Takes a person's new name. If it is someone else's, it offers to join the two."""

    default_focus = "new_name"
    size = (360, 232)

    def __init__(self, stack: ScreenStack, old: str) -> None:
        super().__init__(stack)
        self._old = self._typed = old

    @property
    def _other(self) -> str | None:
        """The name of someone else who is called what has been typed, if anyone is."""
        other = self.controller.preferences.people.get(name_key(self._typed.strip()))
        return other.name if other and other.name != self._old else None

    def _type(self, text: str) -> None:
        if (name := typed_name(self.stack, text)) is not None:
            self._typed = name

    def _confirm(self) -> None:
        self.stack.close_popup()
        if self._other:
            _ask_to_rename(self.stack, self._old, self._other)
        elif self._typed.strip() != self._old:
            _rename(self.stack, self._old, self._typed.strip(), "renamed")

    def intercept(self, event: Event) -> bool:
        """Take Enter and Esc in the field as the two buttons."""
        if event == Key("esc"):
            self.go_back()
        elif event == Key("enter") and self.focus == "new_name" and self._typed:
            self._confirm()
        return self.stack.popup is not self

    def controls(self) -> list[Control]:
        translate, inside = self.translate, self.area.inset(18)
        field, box = Field(self._typed, self._type), inside.without_top(_TITLE).top_part(38)
        no, yes = inside.bottom_part(BUTTON_HEIGHT).columns(2, GAP)
        label = translate("people.join" if self._other else "people.rename")
        return [
            text_field("new_name", box, field, translate("setup.name"), self.focus),
            button("no", no, translate("question.cancel"), self.go_back),
            button("yes", yes, label, self._confirm if self._typed else None, strong=True),
        ]

    def draw(self, painter: Painter) -> None:
        inside = self.area.inset(18)
        title = self.translate("people.new_name", old=self._old)
        painter.label(title, inside.top_part(_TITLE - 10), 19, bold=True)
        room = inside.without_top(_TITLE + 42).without_bottom(BUTTON_HEIGHT + 4)
        painter.remark(self.translate("people.rename_advice"), room)


def _ask_to_rename(stack: ScreenStack, old: str, new: str) -> None:
    """Ask before joining a person to the one called `new` or, if that is "", removing them."""
    translate = stack.controller.translate
    verb, done = ("join", "joined") if new else ("remove", "removed")
    question = translate(f"people.{verb}_question", old=old, new=new)
    ask(stack, question, translate(f"people.{verb}"), partial(_rename, stack, old, new, done))


def _rename(stack: ScreenStack, old: str, new: str, what_happened: str) -> None:
    """Rename, join or remove a person, and say so."""
    stack.controller.rename(old, new)
    stack.refresh()
    stack.show_notice(stack.controller.translate(f"people.{what_happened}", old=old, new=new))
