"""Where the game screen's parts go."""

from typing import NamedTuple

from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP, Layout

_SEAT_HEIGHT = 50
_ROOMY_PANEL = 380  # a shorter one has lower cards and buttons


class Places(NamedTuple):
    board: Rect
    seats: list[Rect]
    middle: Rect  # for a message, or the card that ends the game
    why: Rect
    undo: Rect
    assist: Rect  # Hint, Pause or Review
    new: Rect


def places(layout: Layout, has_why: bool, is_over: bool) -> Places:
    return _tall(layout, has_why, is_over) if layout.tall else _wide(layout, has_why)


def _wide(layout: Layout, has_why: bool) -> Places:
    panel, squeeze = layout.panel, 0 if layout.panel.h >= _ROOMY_PANEL else 6
    seats = panel.top(2 * (_SEAT_HEIGHT - squeeze) + GAP)
    why, pair, new = panel.bottom_part(3 * (BUTTON_HEIGHT - squeeze) + 2 * GAP).rows(3, GAP)
    middle = panel.below(seats.h + GAP).above(panel.bottom - (why if has_why else pair).y + GAP)
    undo, assist = pair.columns(2, GAP)
    return Places(layout.board, seats.rows(2, GAP), middle, why, undo, assist, new)


def _tall(layout: Layout, has_why: bool, is_over: bool) -> Places:
    """The players' cards go over the board, and the rest under it."""
    seats = layout.column.top(_SEAT_HEIGHT).columns(2, GAP)
    board, panel = layout.board.moved(0, _SEAT_HEIGHT + GAP), layout.panel.below(_SEAT_HEIGHT + GAP)
    row, new = panel.bottom_part(2 * BUTTON_HEIGHT + GAP).rows(2, GAP)
    if is_over and panel.h < 5 * BUTTON_HEIGHT:  # one row, to leave room for the card
        row = new
        undo, assist, new = row.shares([2, 2, 3], GAP)
    else:
        undo, assist, *_ = row.columns(2 + has_why, GAP)
    middle = panel.above(panel.bottom - row.y + GAP)
    return Places(board, seats, middle, row.right_part(undo.w), undo, assist, new)
