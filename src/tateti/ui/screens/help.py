"""The help screen: the rules, the keys, and the help of the screen behind."""

import math
from collections.abc import Sequence
from functools import partial

from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.menu import all_commands
from tateti.ui.screens.pictograms import draw_rules, rule_tiles
from tateti.ui.toolkit.choosers import segments
from tateti.ui.toolkit.events import key_text
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, LINE_HEIGHT, SMALLEST_TEXT, Painter, wrap
from tateti.ui.toolkit.widgets import Control

_TABS = 34  # their height
_KEY_WIDTH = 96
_KEYS_SHOWN = 2  # of each command: a third would not fit
_KEY_ROW = 36  # the height of a row of keys, where there is room
_TOPIC_SIZE = 19
_TOPICS_A_PAGE = 3
_ROOM_FOR_ALL = 560  # a page this tall holds all of a screen's topics


class HelpScreen(Screen):
    """Shows one page at a time, chosen by the tabs at its top."""

    headline_key = "help.title"
    default_focus = "back"

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self._behind = behind = stack.screens[-1]
        self._page = "own" if behind.help_topics else "rules"
        self._rules = behind.position.rules if behind.position else self.controller.settings.rules

    @property
    def _body(self) -> Rect:
        return self.area.without_top(_TABS + GAP)

    @property
    def _tiles(self) -> Rect:
        """The room for the rule sets' tiles, on the page of rules."""
        body = self._body
        return body.top_part(260 if body.h > 600 else min(170, body.h * 0.33, body.w * 0.24))

    @property
    def _own_pages(self) -> dict[str, Sequence[str]]:
        """The topics of the screen behind, by page. In a small window, many take two pages."""
        topics = self._behind.help_topics
        count = len(topics) if self.area.h >= _ROOM_FOR_ALL else _TOPICS_A_PAGE
        pages = {"own": topics[:count], "more": topics[count:]}
        return {page: topics for page, topics in pages.items() if topics}

    def tick(self) -> None:
        if self._page == "more" and "more" not in self._own_pages:  # the window has grown
            self._page = "own"

    def controls(self) -> list[Control]:
        translate = self.translate
        pages = {
            page: self._behind.headline if page == "own" else translate(f"help_page.{page}")
            for page in (*self._own_pages, "rules", "keys")
        }
        turn_to = partial(setattr, self, "_page")
        tabs = segments("page", self.area.top_part(_TABS), pages, self._page, turn_to)
        if self._page != "rules":
            return tabs
        return tabs + rule_tiles(
            translate, self._tiles, self._rules, partial(setattr, self, "_rules")
        )

    def draw(self, painter: Painter) -> None:
        body = self._body
        if self._page == "rules":
            self._draw_rules(painter, body.without_top(self._tiles.h + GAP))
        elif self._page == "keys":
            self._draw_keys(painter, body)
        else:
            painter.card(body)
            keys, translate = self._own_pages[self._page], self.translate
            topics = [(translate(f"{key}_title"), translate(key)) for key in keys]
            _draw_topics(painter, topics, body.inset(18, 14))

    def _draw_rules(self, painter: Painter, card: Rect) -> None:
        painter.card(card)
        picture, text = _picture_and_text(card)
        draw_rules(painter, self._rules, picture)
        topic = self.translate(f"rules.{self._rules}"), self.translate(f"help.{self._rules}")
        _draw_topics(painter, [topic], text)

    def _key_rows(self) -> dict[str, list[str]]:
        """Return the keys of the screen behind, under what each does. Like commands share a row."""
        translate, behind = self.translate, self._behind
        rows: dict[str, list[str]] = {}
        for command in all_commands(behind):
            if command.keys and command.name != "take_back":  # that one is Esc over again
                rows.setdefault(command.label, []).extend(command.keys.split()[:_KEYS_SHOWN])
        arrows = ["left", "right"] if behind.arrows_move_focus else []
        rows[translate("help_key.focus")] = ["tab", *arrows]
        rows[translate("help_key.act")] = ["enter", "space"]
        return {label: ["1–9"] if keys[0].isdigit() else keys for label, keys in rows.items()}

    def _draw_keys(self, painter: Painter, card: Rect) -> None:
        painter.card(card)
        key_rows = self._key_rows()
        columns = card.inset(14, 8).columns(1 if self.layout.tall else 2, 12)
        rows_in_a_column = math.ceil(len(key_rows) / len(columns))
        height = _KEY_ROW * rows_in_a_column
        rows = [row for c in columns for row in c.top_part(min(c.h, height)).rows(rows_in_a_column)]
        for (label, keys), row in zip(key_rows.items(), rows, strict=False):
            room = row.left_part(_KEY_WIDTH)
            for key in keys:
                width = _draw_keycap(painter, key_text(self.translate, key), room)
                room = room.without_left(width + 3)
            painter.label(label, row.without_left(_KEY_WIDTH + 4), 14)


def _picture_and_text(card: Rect) -> tuple[Rect, Rect]:
    """Divide a card. If it is wide, the picture is on the left."""
    room = card.inset(16)
    if room.h > 0.8 * room.w:
        picture = room.bottom_part(room.h * 0.58)
        return picture, room.without_bottom(picture.h + GAP)
    picture = room.left_part(min(room.h, room.w * 0.4))
    return picture, room.without_left(picture.w + 20)


def _draw_keycap(painter: Painter, text: str, room: Rect) -> float:
    """Draw a key's name in a small frame at the left of `room`, and return its width."""
    cap = room.left_part(max(20, painter.width(text, 12, True) + 8)).inset(0, room.h / 2 - 10)
    painter.card(cap, painter.theme.paper, radius=5)
    painter.label(text, cap, 12, bold=True, align=CENTRE)
    return cap.w


def _draw_topics(painter: Painter, topics: Sequence[tuple[str, str]], room: Rect) -> None:
    """Write each heading and its paragraph, in the largest size at which they all fit."""

    def height(size: float) -> float:
        lines = sum(len(wrap(painter.canvas, text, room.w, size)) + 1 for _, text in topics)
        return (lines * LINE_HEIGHT + (len(topics) - 1) / 2) * size

    sizes = (half / 2 for half in range(2 * _TOPIC_SIZE, 2 * SMALLEST_TEXT, -1))
    size = next((size for size in sizes if height(size) <= room.h), SMALLEST_TEXT)
    for heading, text in topics:
        painter.label(heading, room.top_part(size * LINE_HEIGHT), size + 1, bold=True)
        room = painter.paragraph(text, room.without_top(size * LINE_HEIGHT), size, top=True)
        room = room.without_top(size / 2)
