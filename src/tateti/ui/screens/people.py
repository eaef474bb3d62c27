"""The popup that offers people by name, each with their own symbol."""

import math
from collections.abc import Callable, Mapping
from functools import partial

from tateti.ui.screen import Popup, ScreenStack
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import Painter, symbol_rect
from tateti.ui.toolkit.widgets import Control, paint_tile

_MOST_ROWS = 7
_MOST_NAMES = 19  # with "Everyone" and "No name", they fill three columns
_ROW = 46  # with its gap
_COLUMN = 230
_TITLE = 38
_PADDING = 14


class PeoplePicker(Popup):
    """Offers the first people of a list, and calls `choose` with the name of one."""

    default_focus = "person:0"

    def __init__(
        self,
        stack: ScreenStack,
        title: str,
        labels: Mapping[str | None, str],
        chosen: str | None,
        choose: Callable[[str | None], object],
    ) -> None:
        """`labels` has the text for each name. The name "" is nobody's, and None is everyone's."""
        super().__init__(stack)
        self._title, self._chosen, self._choose = title, chosen, choose
        names = [name for name in labels if name]
        left_out = names[_MOST_NAMES:]
        self._labels = {name: label for name, label in labels.items() if name not in left_out}
        self._columns = math.ceil(len(self._labels) / _MOST_ROWS)
        self._rows = math.ceil(len(self._labels) / self._columns)

    @property
    def area(self) -> Rect:
        page = self.layout.page
        width = min(page.w - 24, self._columns * _COLUMN + 2 * _PADDING)
        return rect_around(page.centre, width, _TITLE + self._rows * _ROW + 2 * _PADDING)

    def controls(self) -> list[Control]:
        rows = self.area.inset(_PADDING).without_top(_TITLE).rows(self._rows, 6)
        tiles = [tile for row in rows for tile in row.columns(self._columns, 6)]
        return [
            Control(
                f"person:{index}", tile, partial(self._paint, name, tile), partial(self._take, name)
            )
            for index, (name, tile) in enumerate(zip(self._labels, tiles, strict=False))
        ]

    def _take(self, name: str | None) -> None:
        self.stack.close_popup()
        self._choose(name)

    def _paint(self, name: str | None, tile: Rect, painter: Painter, hovered: bool) -> None:
        theme, square = painter.theme, tile.left_part(tile.h).moved(3, 0).inset(2)
        paint_tile(painter, tile, hovered, theme.ink if name == self._chosen else None)
        if symbol := self.controller.preferences.people.get(name or ""):
            painter.symbol(symbol, theme.first, symbol_rect(symbol, square))
        else:
            painter.icon("people" if name is None else "person", square.inset(9), theme.muted)
        room = tile.without_left(tile.h + 6).without_right(6)
        painter.label(self._labels[name], room, 15, bold=True)

    def draw(self, painter: Painter) -> None:
        painter.label(self._title, self.area.inset(_PADDING).top_part(_TITLE - 10), 19, bold=True)
