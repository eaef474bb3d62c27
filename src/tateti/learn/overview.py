"""The whole tree of a search at a glance, laid over the tree of plain minimax.

Each depth is a row, and each position takes a stretch of its row, under its parent's. The more
positions minimax visits below it, the wider it is. So every method gets the same outline, and what
one of them saves is the part of that outline which it leaves empty.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tateti.learn.trace import Node, SearchTrace


class Span(NamedTuple):
    """One position of minimax's tree, and its stretch of the row, between 0 and 1."""

    whole: Node  # plain minimax's visit to it
    node: Node  # this search's visit or, if it made none, the node above at which it turned back
    left: float
    right: float

    @property
    def is_visited(self) -> bool:
        return self.node.depth == self.whole.depth

    def parts(self) -> Iterator["Span"]:
        """Yield the spans of its moves: those tried, in that order, and then the others.

        With this order every search fills the overview from left to right.
        """
        tried = {child.move: child for child in self.node.children} if self.is_visited else {}
        moves = tried | {child.move: child for child in self.whole.children}
        left, total = self.left, sum(child.size for child in moves.values())
        for move, whole in moves.items():
            right = left + (self.right - self.left) * whole.size / total
            yield Span(whole, tried.get(move, self.node), left, right)
            left = right


class Block(NamedTuple):
    """A span, rounded to whole columns. It takes those from `first` up to, but not with, `last`."""

    span: Span
    first: int
    last: int


class Overview:
    """Places the nodes of `trace` in the outline of `minimax`, a search of the same position."""

    def __init__(self, trace: SearchTrace, minimax: SearchTrace) -> None:
        self._root = Span(minimax.root, trace.root, 0, 1)
        self.rows = lru_cache(maxsize=2)(self._rows)  # for the picture and for its thumbnail

    def _rows(self, columns: int) -> list[list[Block]]:
        """Return the blocks at each depth, from left to right.

        A column shows the position that lies at its middle. So the work depends on the number of
        columns and not on the size of the tree, and no part looks larger than it is on average.
        """
        rows, spans = [], [self._root]
        while row := _blocks(spans, columns):
            rows.append(row)
            spans = [part for block in row for part in block.span.parts()]
        return rows

    def span_of(self, node: Node) -> Span:
        """Return the span of a node that the search visited."""
        if node.parent is None:
            return self._root
        return next(part for part in self.span_of(node.parent).parts() if part.node == node)

    def node_at(self, across: float, depth: int) -> Node:
        """Return the node at this place or, if the search never came there, the one above it."""
        span = self._root
        for _ in range(depth):
            started = [part for part in span.parts() if part.left <= max(0, across)]
            span = started[-1] if started else span
        return span.node


def _blocks(spans: list[Span], columns: int) -> list[Block]:
    """Round the spans to whole columns, and leave out those that get none."""
    blocks = (Block(s, round(s.left * columns), round(s.right * columns)) for s in spans)
    return [block for block in blocks if block.first < block.last]
