"""How a window of any size is divided into a heading, a board and a panel.

There are three units of length. The display has pixels. The desktop measures windows in points,
which on a dense display are several pixels each. Screens draw in page units, which are one point in
a window of 640×480, and more in a larger one.
"""

import math
from typing import NamedTuple

from tateti.ui.toolkit.geometry import Rect

FIRST_SIZE = (640, 480)  # at this size, a page unit is one point
SMALLEST_SIZE = (480, 360)
GAP = 8  # between neighbours
BUTTON_HEIGHT = 42

_TALL_FROM = 1.2  # a window is tall if its height is at least this many times its width
# The least page that every screen fits, and one with room to spare. True is for a tall window.
_LEAST_PAGE = {False: (560, 420), True: (420, 620)}
_ROOMY_PAGE = {False: FIRST_SIZE, True: (440, 680)}
# Text and buttons grow by this power of the window's growth, so that the board gets the rest.
_GROWTH = 0.55
_STEPS = 16  # they grow by sixteenths, so that a resize seldom has to draw the text anew

_HEADING_HEIGHT = 46
_OVER_FOOT = 3  # the least gap between the content and the foot
_PANEL_WIDTH = (188, 250)  # least and most, beside the board
_PANEL_HEIGHT = (210, 330)  # least and most, under the board


class Layout(NamedTuple):
    """The parts of the page, in page units."""

    page: Rect  # all but the foot
    foot: Rect  # the strip along the bottom for a notice; with no notice, it has no height
    heading: Rect
    content: Rect  # all that lies under the heading
    column: Rect  # the part of the content's width that the board and the panel take
    board: Rect  # a square
    panel: Rect  # beside the board, or under it if `tall`
    tall: bool


def page_scale(width: float, height: float) -> float:
    """Return how many points a page unit is, in a window of this size in points."""
    tall = _is_tall(width, height)

    def fit(page: tuple[int, int]) -> float:
        return min(width / page[0], height / page[1])

    roomy = fit(_ROOMY_PAGE[tall])
    if roomy > 1:
        return math.floor(math.pow(roomy, _GROWTH) * _STEPS) / _STEPS
    return min(1, fit(_LEAST_PAGE[tall]))


def layout(width: float, height: float, foot_height: float = 0) -> Layout:
    """Divide a page of this size, in page units.

    The foot lies in the bottom margin. If it is taller than that, the content gives way to it.
    """
    whole, tall = Rect(0, 0, width, height), _is_tall(width, height)
    page, foot = whole.without_bottom(foot_height), whole.bottom_part(foot_height)
    roomy = tall or (width >= 600 and height >= 450)
    margin, top = (24, 12) if roomy else (14, 6)
    heading = Rect(margin, top, width - 2 * margin, _HEADING_HEIGHT)
    bottom = min(height - margin, foot.y - _OVER_FOOT)
    content = heading._replace(y=heading.bottom + top, h=bottom - heading.bottom - top)
    gap = 16 if roomy else 12
    if tall:
        board, panel = _one_over_the_other(content, gap)
        column = content._replace(x=panel.x, w=panel.w)
    else:
        board, panel = _side_by_side(content, gap)
        column = content._replace(x=board.x, w=panel.right - board.x)
    return Layout(page, foot, heading, content, column, board, panel, tall)


def _is_tall(width: float, height: float) -> bool:
    return height >= _TALL_FROM * width


def _side_by_side(content: Rect, gap: float) -> tuple[Rect, Rect]:
    least, most = _PANEL_WIDTH
    side = min(content.h, content.w - gap - least)
    panel_width = min(most, content.w - gap - side)
    board = Rect(content.centre[0] - (side + gap + panel_width) / 2, content.y, side, side)
    return board, Rect(board.right + gap, content.y, panel_width, side)


def _one_over_the_other(content: Rect, gap: float) -> tuple[Rect, Rect]:
    least, most = _PANEL_HEIGHT
    side = min(content.w, content.h - gap - least)
    board = Rect(content.centre[0] - side / 2, content.y, side, side)
    height = min(most, content.h - gap - side)
    return board, Rect(content.x, board.bottom + gap, content.w, height)
