"""The review: stepping through a finished game, with its mistakes marked.

Where every move's value is exact, the game is shown as a list of moves. Where the values are
estimates, as in Ultimate, it is shown as a graph of the chances.
"""

import math
from functools import partial
from typing import NamedTuple

from tateti.game.game import Game
from tateti.learn.review import Review, mistake_text, summary_text
from tateti.position import Position
from tateti.ui.boards.marks import draw_badge
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.views import draw_names, inside_names, view_of
from tateti.ui.screen import MenuEntry, Screen, ScreenStack
from tateti.ui.toolkit.choosers import step_buttons
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Point, Rect, rect_around
from tateti.ui.toolkit.layout import GAP, Layout
from tateti.ui.toolkit.overlays import paint_progress
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Action, Control, button, paint_tile

_BUTTON = 38  # a button's height
_ROW = 34  # the height of a row of the list, with its gap, where there is room
_LEAST_SLOTS = 10  # on a page of the list, so that a classic game fits on one


class _Places(NamedTuple):
    """The rectangles of the panel beside the board."""

    moves: Rect
    comment: Rect
    actions: Rect
    steps: Rect


def _places(layout: Layout) -> _Places:
    panel = layout.panel
    if layout.tall:
        steps, actions = panel.bottom_part(_BUTTON).columns(2, GAP)
    else:
        actions, steps = panel.bottom_part(2 * _BUTTON + GAP).rows(2, GAP)
    rest = panel.top_part(actions.y - GAP - panel.y)
    comment = rest.bottom_part(min(80 if layout.tall else 150, rest.h * 0.44))
    moves = rest.without_bottom(comment.h + GAP)
    return _Places(moves, comment, actions, steps)


class ReviewScreen(Screen):
    """Reviews a game, whose moves are judged in the background."""

    arrows_move_focus = False
    default_focus = "back"

    def __init__(self, stack: ScreenStack, game: Game) -> None:
        super().__init__(stack)
        self._game = game
        self.review = Review(game)
        self._judging = self.new_task()
        self._judging.start(self.review.judge, self._show_first_mistake)

    def _show_first_mistake(self, review: Review) -> None:
        """Go to the first mistake, unless the person has already stepped to another move."""
        if review.game.played == review.total:
            review.go_to(review.opening_move)
        if review.mistakes and self.focus == self.default_focus:
            self.focus = "mistake"

    @property
    def shown_game(self) -> Game:
        return self._game

    @property
    def position(self) -> Position:
        return self.review.game.position

    @property
    def headline(self) -> str:
        return self.translate("review.title")

    @property
    def subtitle(self) -> str:
        played, translate = self.review.game.played, self.translate
        where = translate("review.move", number=played, total=self.review.total)
        where = where if played else translate("review.start")
        return where if self.review.is_exact else f"{where} · {translate('review.estimated')}"

    @property
    def _next_mistake(self) -> Action | None:
        """The action that goes to the next mistake, or after the last to the first, if any."""
        review = self.review
        later = [number for number in review.mistakes if number > review.game.played]
        return partial(review.go_to, min(later or review.mistakes)) if review.mistakes else None

    def menu(self) -> list[MenuEntry]:
        return [
            MenuEntry("next", self.translate("review.next_mistake"), self._next_mistake, "down")
        ]

    def controls(self) -> list[Control]:
        review, places = self.review, _places(self.layout)
        if review.is_exact:
            moves = move_list(review, places.moves)
        else:
            moves = Graph(review, places.moves).controls()
        return [
            *moves,
            *self._actions(places.actions),
            *step_buttons(
                self.translate, places.steps, review.game.played, review.total, review.go_to
            ),
        ]

    def _actions(self, row: Rect) -> list[Control]:
        """Return the buttons for the move shown: Try again or Next mistake, and Why?"""
        review, game, translate = self.review, self.review.game, self.translate
        controls = []
        if game.played and not game.is_person(game.positions[game.played - 1].turn):
            row, rect = row.weighted_columns([3, 2], 4) if review.mistakes else (row, row)
            label = translate("game.why_short" if review.mistakes else "game.why")
            why = partial(self.stack.open, "why", game.copy(), game.played)
            controls.append(button("why", rect, label, why, key="w", tip=translate("game.why")))
        if review.mistake:
            return [
                button("mistake", row, translate("retry.title"), self._retry, strong=True),
                *controls,
            ]
        if review.mistakes:
            label = translate("review.next_mistake")
            return [button("mistake", row, label, self._next_mistake, key="down"), *controls]
        return controls

    def _retry(self) -> None:
        self.stack.open("retry", self.review)

    def _comment(self) -> str:
        """Return the text on the card: the progress, this move's mistake, or a summary."""
        review, translate, settings = self.review, self.translate, self.settings
        if self._judging.running:
            return translate("review.judging", number=review.judged, total=review.total)
        if review.mistake:
            return mistake_text(translate, settings, review.game, review.mistake)
        return summary_text(translate, settings, review)

    def draw(self, painter: Painter) -> None:
        review, game, theme = self.review, self.review.game, painter.theme
        card = _places(self.layout).comment
        painter.card(card, mix(theme.card, theme.highlight, 0.5) if review.mistake else None)
        painter.paragraph(self._comment(), card.inset(10, 5), 15)
        if self._judging.running:
            paint_progress(painter, card.inset(10).bottom_part(8), review.judged / review.total)
        view = view_of(game.start.rules, inside_names(game.start, self.layout.board))
        draw_names(painter, view, self.layout.board)
        snapshot = BoardSnapshot(
            game.position,
            game.last_move,
            captions=dict(enumerate(view.rules.cells)),
            badges={review.mistake.move: "?"} if review.mistake else {},
        )
        view.draw(painter, snapshot)
        view.draw_marks(painter, snapshot)


def move_list(review: Review, room: Rect) -> list[Control]:
    """Return a control for each move on the page of the list that holds the move shown.

    If the game does not fit on one page, the last slot is a button that turns the page.
    """
    across = 4 if room.w > 360 else 2
    rows = room.rows(max(math.ceil(_LEAST_SLOTS / across), int(room.h // _ROW)), 3)
    slots = [slot for row in rows for slot in row.columns(across, 4)]
    page_turner = slots.pop() if review.total > len(slots) else None
    page = max(0, review.game.played - 1) // len(slots)
    first = page * len(slots) + 1
    moves = [
        Control(
            f"move:{number}",
            slot,
            partial(_paint_move, review, number, slot),
            partial(review.go_to, number),
            radius=7,
            ring_gap=2,
        )
        for number, slot in zip(range(first, review.total + 1), slots, strict=False)
    ]
    following = first + len(slots)
    if page_turner and following <= review.total:
        label = f"{following}–{review.total}" if following < review.total else str(following)
        turn_page = partial(review.go_to, following)
        moves.append(button("later", page_turner, label, turn_page, icon="right", size=13))
    return moves


def _paint_move(review: Review, number: int, slot: Rect, painter: Painter, hovered: bool) -> None:
    game, is_mistake = review.game, number in review.mistakes
    edge = painter.theme.ink if number == game.played else None
    if is_mistake and not hovered:
        painter.card(slot, painter.theme.highlight, edge, radius=7)
    else:
        paint_tile(painter, slot, hovered, edge, radius=7)
    if is_mistake:
        painter.label("?", slot.inset(6, 0), 15, bold=True, align=RIGHT)
    painter.note(str(number), slot.left_part(21), 12, RIGHT)
    painter.piece(game.positions[number - 1].turn, rect_around((slot.x + 32, slot.centre[1]), 13))
    painter.label(game.moves[number - 1], slot.without_left(42).without_right(14), 14)


class Graph:
    """Draws X's chances move by move: the higher the line, the better for X."""

    def __init__(self, review: Review, room: Rect) -> None:
        self._review = review
        self._room = room
        self._plot = room.inset(12).without_left(16)

    def _point(self, number: int, chance: float) -> Point:
        """Return where the graph shows this chance, from 0 to 1, after this many moves."""
        plot = self._plot
        return plot.x + plot.w * number / self._review.total, plot.bottom - plot.h * chance

    def controls(self) -> list[Control]:
        """Return the graph, which can be dragged along, and a badge for each mistake."""
        review = self._review
        go_to_other_end = partial(
            review.go_to, 0 if review.game.played == review.total else review.total
        )
        controls = [Control("graph", self._room, self._paint, go_to_other_end, drag=self._drag)]
        for number in review.mistakes:
            rect = rect_around(self._point(number, review.chances[number]), 17)
            paint = partial(self._paint_mistake, rect)
            go = partial(review.go_to, number)
            controls.append(Control(f"move:{number}", rect, paint, go, radius=8.5, ring_gap=2))
        return controls

    def _drag(self, pointer: Pointer) -> None:
        along = (pointer.point[0] - self._plot.x) / self._plot.w
        self._review.go_to(round(along * self._review.total))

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

    def _paint_mistake(self, rect: Rect, painter: Painter, hovered: bool) -> None:
        draw_badge(painter, "?", rect.inset(-2) if hovered else rect)
