"""Where the explorer's picture puts a node, its children and the path that leads to it."""

from typing import NamedTuple

from tateti.ui.toolkit.geometry import Point, Rect, around

_CAPTION = 40  # under a child: its score, then its move
_LEAST_FACTS = 176
_TOOLS = 30


class Branch(NamedTuple):
    board: Rect
    score: Rect
    caption: Rect
    link: tuple[Point, Point]


class TreeLayout(NamedTuple):
    tools: Rect  # for a button
    path: Rect
    node: Rect
    facts: Rect
    children: Rect  # the room that they all share
    branches: list[Branch]
    sideways: bool


def tree_layout(area: Rect, children: int) -> TreeLayout:
    """It grows downwards, or in a tall area from left to right."""
    return (_sideways if area.h > area.w else _downwards)(area, children)


def _downwards(area: Rect, count: int) -> TreeLayout:
    side = min(0.4 * area.h, 0.22 * area.w, 168)
    x = min(area.centre[0] - side / 2, area.right - _LEAST_FACTS - side)
    node = Rect(x, area.y, side, side)
    corner = Rect(area.x, area.y, x - area.x - 6, side)
    facts = Rect(node.right + 12, node.y, area.right - node.right - 12, side)

    room = area.below(side)
    pitch = min(area.w / max(1, count), 2.2 * side)
    size = min(0.9 * pitch, 0.86 * side, 0.74 * (room.h - _CAPTION))
    top = room.y + min(room.h - _CAPTION - size, 0.7 * side)
    row = Rect(area.centre[0] - pitch * count / 2, top, pitch * count, size)
    branches = []
    for column in row.columns(count) if count else ():
        board = around(column.centre, size)
        score = column.moved(0, size + 3).top(21)
        link = (node.centre[0], node.bottom), (board.centre[0], board.y)
        branches.append(Branch(board, score, score.moved(0, 21).top(16), link))
    facts = around(facts.centre, facts.w, min(facts.h, 100))
    path = corner.below(_TOOLS + 8).top(min(56, side - _TOOLS - 8))
    tools = corner.top(_TOOLS).left(min(corner.w, 136))
    return TreeLayout(tools, path, node, facts, room, branches, sideways=False)


def _sideways(area: Rect, count: int) -> TreeLayout:
    left, side = area.left(_LEAST_FACTS), min(132, 0.3 * area.w)
    node = Rect(area.x, area.centre[1] - side / 2, side, side)
    room = area.after(left.w)
    pitch = min(area.h / max(1, count), side)
    size = min(0.92 * pitch, 0.75 * side)
    column = Rect(area.right - 84 - size, area.centre[1] - pitch * count / 2, size, pitch * count)
    branches = []
    for row in column.rows(count) if count else ():
        board = around(row.centre, size)
        score = Rect(board.right + 4, board.centre[1] - 19, 80, 21)
        link = (node.right, node.centre[1]), (board.x, board.centre[1])
        branches.append(Branch(board, score, score.moved(0, 21).top(16), link))
    facts = Rect(area.x, node.bottom + 8, left.w, 92)
    path = Rect(area.x, node.y - 52, left.w, 40)
    return TreeLayout(left.top(_TOOLS).left(side), path, node, facts, room, branches, sideways=True)


def path_slots(area: Rect, count: int) -> dict[int, Rect]:
    """By depth. Where there is no room for all, the root and the nearest."""
    depths = list(range(count))
    del depths[1 : max(1, count + 1 - int(area.w / 42))]
    pitch = min(area.h + 12, area.w / max(1, len(depths)))
    return {
        depth: Rect(area.x + index * pitch, area.y, pitch - 12, pitch - 12)
        for index, depth in enumerate(depths)
    }
