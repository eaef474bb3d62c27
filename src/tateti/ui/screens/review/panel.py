"""The panel beside the board of a review: its places, the list of moves, and the graph.

Where every move's value is exact, a game is shown as a list of moves. Where the values are
estimates, as in Ultimate, it is shown as a graph of the chances.
"""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from tateti.game.game import Game
from tateti.learn.review import Review
from tateti.text.language import Translator
from tateti.ui.boards.marks import SIGNS, draw_badge
from tateti.ui.screen import HelpPage
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Point, Rect, rect_around
from tateti.ui.toolkit.layout import GAP, Layout
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Control, button, paint_tile

_BUTTON = 38  # a button's height
_ROW = 34  # the height of a row of the list, with its gap, where there is room
_LEAST_SLOTS = 10  # on a page of the list, so that a classic game fits on one
_BADGE = 17  # the diameter of a badge on the graph


class ReviewPlaces(NamedTuple):
    """The rectangles of the panel."""

    moves: Rect
    comment: Rect
    actions: Rect
    steps: Rect


def review_places(layout: Layout) -> ReviewPlaces:
    """Divide the panel of this layout."""
    panel = layout.panel
    if layout.tall:
        steps, actions = panel.bottom_part(_BUTTON).columns(2, GAP)
    else:
        actions, steps = panel.bottom_part(2 * _BUTTON + GAP).rows(2, GAP)
    rest = panel.top_part(actions.y - GAP - panel.y)
    comment = rest.bottom_part(min(80 if layout.tall else 150, rest.h * 0.44))
    moves = rest.without_bottom(comment.h + GAP)
    return ReviewPlaces(moves, comment, actions, steps)


def review_help(translate: Translator) -> HelpPage:
    """Return the page of help that the review and its side lines share."""
    topics = [
        (translate(f"review_help.{topic}_title"), translate(f"review_help.{topic}"))
        for topic in ("marks", "trying", "keys")
    ]
    return HelpPage(translate("review.title"), topics)


class MoveList(NamedTuple):
    """Some moves of a game, each as a button that goes to it."""

    game: Game
    numbers: range  # of the moves to list, counted from 1
    go_to: Callable[[int], object]
    mistakes: Collection[int] = ()  # the numbers that get a question mark
    expected_from: float = math.inf  # from this number on, nobody has played them: they are dashed

    def controls(self, room: Rect) -> list[Control]:
        """Return a control for each move on the page of the list that holds the move shown.

        If the moves do not fit on one page, the last slot is a button that turns the page.
        """
        across = 4 if room.w > 360 else 2
        rows = room.rows(max(math.ceil(_LEAST_SLOTS / across), int(room.h // _ROW)), 3)
        slots = [slot for row in rows for slot in row.columns(across, 4)]
        page_turner = slots.pop() if len(self.numbers) > len(slots) else None
        page = max(0, self.game.played - self.numbers.start) // len(slots)
        from_this_page = self.numbers[page * len(slots) :]
        controls = [
            Control(
                f"move:{number}",
                slot,
                partial(self._paint, number, slot),
                partial(self.go_to, number),
                radius=7,
                ring_gap=2,
            )
            for number, slot in zip(from_this_page, slots, strict=False)
        ]
        later = from_this_page[len(slots) :]
        if page_turner and later:
            label = f"{later[0]}–{later[-1]}" if len(later) > 1 else str(later[0])
            turn_page = partial(self.go_to, later[0])
            controls.append(button("later", page_turner, label, turn_page, icon="right", size=13))
        return controls

    def _paint(self, number: int, slot: Rect, painter: Painter, hovered: bool) -> None:
        game, theme, is_mistake = self.game, painter.theme, number in self.mistakes
        edge = theme.ink if number == game.played else None
        if hovered:
            paint_tile(painter, slot, hovered, edge, radius=7)
        elif number >= self.expected_from:
            painter.canvas.dashes(slot, 7, edge or theme.muted, 2.25 if edge else 1.25)
        else:
            painter.card(slot, theme.highlight if is_mistake else None, edge, radius=7)
        if is_mistake:
            painter.label("?", slot.inset(6, 0), 15, bold=True, align=RIGHT)
        painter.note(str(number), slot.left_part(21), 12, RIGHT)
        piece = rect_around((slot.x + 32, slot.centre[1]), 13)
        painter.piece(game.positions[number - 1].turn, piece)
        painter.label(game.moves[number - 1], slot.without_left(42).without_right(14), 14)


class Graph:
    """Draws X's chances move by move: the higher the line, the better for X."""

    def __init__(self, review: Review, room: Rect, go_to: Callable[[int], object]) -> None:
        self._review = review
        self._room = room
        self._go_to = go_to
        self._plot = room.inset(12).without_left(16)

    def _point(self, number: int, chance: float) -> Point:
        """Return where the graph shows this chance, from 0 to 1, after this many moves."""
        plot = self._plot
        return plot.x + plot.w * number / self._review.total, plot.bottom - plot.h * chance

    def controls(self) -> list[Control]:
        """Return the graph, which can be dragged along, and its badges.

        Each mistake has a question mark, and the move after which the game was lost has a ▼.
        """
        review = self._review
        other_end = 0 if review.game.played == review.total else review.total
        go_to_other_end = partial(self._go_to, other_end)
        controls = [Control("graph", self._room, self._paint, go_to_other_end, drag=self._drag)]
        if review.lost_after is not None:
            # It stands in the loser's half, which the line and its question marks have left.
            height = 0.1 if review.winner == "X" else 0.9
            controls.append(self._badge("lost", SIGNS["loss"], review.lost_after, height))
        for number in review.mistakes:
            controls.append(self._badge(f"move:{number}", "?", number, review.chances[number]))
        return controls

    def _badge(self, name: str, sign: str, number: int, chance: float) -> Control:
        rect = rect_around(self._point(number, chance), _BADGE)

        def paint(painter: Painter, hovered: bool) -> None:
            draw_badge(painter, sign, rect.inset(-2) if hovered else rect)

        go = partial(self._go_to, number)
        return Control(name, rect, paint, go, radius=_BADGE / 2, ring_gap=2)

    def _drag(self, pointer: Pointer) -> None:
        along = (pointer.point[0] - self._plot.x) / self._plot.w
        self._go_to(round(along * self._review.total))

    def _paint(self, painter: Painter, hovered: bool) -> None:
        theme, plot = painter.theme, self._plot
        paint_tile(painter, self._room, hovered)
        for player, half in zip("XO", plot.rows(2), strict=True):
            painter.canvas.box(half, 0, theme.tint(player))
            painter.piece(player, rect_around((self._room.x + 15, half.centre[1]), 15))
        painter.canvas.box(rect_around(plot.centre, plot.w, 1), 0, theme.muted)
        cursor = self._point(self._review.game.played, 0.5)
        painter.canvas.box(rect_around(cursor, 2, plot.h + 8), 1, theme.muted)
        chances = list(self._review.chances)  # a copy, since the judging may still add to it
        points = [self._point(number, chance) for number, chance in enumerate(chances)]
        if len(points) > 1:
            painter.canvas.line(points, 2, theme.ink)
