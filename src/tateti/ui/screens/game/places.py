"""Where the parts of the game screen go, in a wide window and in a tall one."""

from typing import NamedTuple

from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP, Layout

_CARD_HEIGHT = 50
_ROOMY_PANEL = 380  # a panel shorter than this gets lower cards and buttons


class Places(NamedTuple):
    """The rectangle of each part of the game screen."""

    board: Rect
    cards: list[Rect]  # X's card, then O's
    middle: Rect  # for a message, or for the card that ends the game
    buttons: list[Rect]  # for Why or Send; Undo; Hint, Pause, Paste or Review; and the new game


def game_places(layout: Layout, has_why: bool, is_over: bool) -> Places:
    """Divide the page. `has_why` says whether "Why that move?" or Send needs room."""
    return _tall(layout, has_why, is_over) if layout.tall else _wide(layout, has_why)


def _wide(layout: Layout, has_why: bool) -> Places:
    """Put everything in the panel beside the board: the cards on top, the buttons at the foot."""
    panel = layout.panel
    squeeze = 0 if panel.h >= _ROOMY_PANEL else 6
    cards = panel.top_part(2 * (_CARD_HEIGHT - squeeze) + GAP)
    why, pair, new = panel.bottom_part(3 * (BUTTON_HEIGHT - squeeze) + 2 * GAP).rows(3, GAP)
    undo, assist = pair.columns(2, GAP)
    middle = panel.without_top(cards.h + GAP).above(why if has_why else pair, GAP)
    return Places(layout.board, cards.rows(2, GAP), middle, [why, undo, assist, new])


def _tall(layout: Layout, has_why: bool, is_over: bool) -> Places:
    """Put the players' cards above the board, and the rest under it."""
    cards = layout.column.top_part(_CARD_HEIGHT).columns(2, GAP)
    board = layout.board.moved(0, _CARD_HEIGHT + GAP)
    panel = layout.panel.without_top(_CARD_HEIGHT + GAP)
    row, new = panel.bottom_part(2 * BUTTON_HEIGHT + GAP).rows(2, GAP)
    if is_over and panel.h < 5 * BUTTON_HEIGHT:  # one row, to leave room for the ending's card
        row = new
        undo, assist, new = row.weighted_columns([2, 2, 3], GAP)
    else:
        undo, assist, *_ = row.columns(3 if has_why else 2, GAP)
    return Places(board, cards, panel.above(row, GAP), [row.right_part(undo.w), undo, assist, new])
