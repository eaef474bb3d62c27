"""A search as the compiled core recorded it: a tree to browse, and its steps in time.

Every node takes three steps. First it is tried. After its children's steps it is settled, which
means that its score is known. Then that score is passed up to its parent. So a subtree of n nodes
takes 3n steps, and any step is found by walking down from the root.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from struct import Struct
from typing import NamedTuple

from tateti import _minimax
from tateti.analysis import search_arguments
from tateti.position import Position, pieces
from tateti.rules.notation import CELLS

UNBEATEN = _minimax.INFINITY  # alpha and beta start at minus and plus this
_NODE = Struct(_minimax.VISIT_LAYOUT)  # how one visit is packed into bytes

# The eight ways to turn or mirror a board. Each lists, for the cells of the image in reading order,
# the cell of the original that goes there.
SYMMETRIES = {
    "same": (0, 1, 2, 3, 4, 5, 6, 7, 8),
    "left_right": (2, 1, 0, 5, 4, 3, 8, 7, 6),
    "top_bottom": (6, 7, 8, 3, 4, 5, 0, 1, 2),
    "diagonal": (0, 3, 6, 1, 4, 7, 2, 5, 8),
    "other_diagonal": (8, 5, 2, 7, 4, 1, 6, 3, 0),
    "turn_right": (6, 3, 0, 7, 4, 1, 8, 5, 2),
    "half_turn": (8, 7, 6, 5, 4, 3, 2, 1, 0),
    "turn_left": (2, 5, 8, 1, 4, 7, 0, 3, 6),
}


def images(position: Position) -> dict[str, str]:
    """Return the board's nine marks, such as "XO..X....", under each symmetry, by its name."""
    marks = [piece or "." for piece in pieces(position)]
    return {name: "".join([marks[cell] for cell in order]) for name, order in SYMMETRIES.items()}


def symmetry_between(original: Position, image: Position) -> str:
    """Return the name of the symmetry that turns `original` into `image`. There must be one."""
    wanted = images(image)["same"]
    return next(name for name, marks in images(original).items() if marks == wanted)


class Node:
    """One visit of the search to a position.

    A node is unpacked only when it is asked for, so a huge tree costs no more than its bytes.
    """

    def __init__(self, trace: "SearchTrace", index: int, parent: "Node | None", end: int) -> None:
        """Unpack the visit at `index` in the recording. `end` is the number of its last step."""
        fields: tuple[int, ...] = _NODE.unpack_from(trace.packed, index * _NODE.size)
        # `size` counts the nodes of its subtree. `alpha` and `beta` are those that it was given.
        self.size, cell, self.score, self.alpha, self.beta = fields
        self.trace = trace
        self.index = index
        self.parent = parent
        self.move = CELLS[cell]  # the move that led here; at the root, the chosen one
        self.depth: int = parent.depth + 1 if parent else 0
        # These are the numbers of its three steps.
        self.passed_at = end
        self.settled_at = end - 1
        self.tried_at = end + 1 - 3 * self.size

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.index == other.index

    @cached_property
    def position(self) -> Position:
        return self.parent.position.play(self.move) if self.parent else self.trace.position

    @property
    def last_move(self) -> str | None:
        """The move that led here, or None at the root."""
        return self.move if self.parent else None

    @property
    def is_max(self) -> bool:
        return self.depth % 2 == 0

    @property
    def path(self) -> list["Node"]:
        """The nodes from the root down to this one."""
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def children(self) -> list["Node"]:
        """The nodes one move further down, in the order in which they were tried."""
        # A node is recorded just after its subtree, so its children are found by reading backwards.
        children: list[Node] = []
        index, end = self.index - 1, self.settled_at - 1
        while index > self.index - self.size:
            child = Node(self.trace, index, self, end)
            children.append(child)
            index, end = index - child.size, child.tried_at - 1
        return children[::-1]

    @property
    def at_horizon(self) -> bool:
        """True if the search stopped here only because it may look no further."""
        return self.depth == self.trace.horizon and not self.position.outcome

    @property
    def from_table(self) -> bool:
        """True if the cached search took this score from its table."""
        return self.size == 1 and self.index in self.trace.table_hits

    @property
    def skipped(self) -> list[str]:
        """The moves left untried by a cut-off."""
        tried = {child.move for child in self.children}
        return [move for move in self.position.legal_moves if move not in tried] if tried else []

    @property
    def limit_source(self) -> "Node | None":
        """The earlier move, further up the tree, whose score can cut this node off.

        That score is the alpha that a node of MIN was given, or the beta of a node of MAX.
        """
        limit, path = self.beta if self.is_max else self.alpha, self.path
        for above, below in pairwise(path):
            if self.trace.prunes and above.is_max != self.is_max:
                for earlier in above._passed(below.tried_at):
                    if earlier.score == limit:
                        return earlier
        return None

    def best_child(self, step: int | None = None) -> "Node | None":
        """Return the first child with the best score, of those passed up by `step` or of all."""
        keep = max if self.is_max else min
        return keep(self._passed(step), key=lambda child: child.score, default=None)

    def leader(self, step: int | None = None) -> "Node | None":
        """Return a child that is known to be as good as any other passed up by `step`.

        Return None if the best score is only a bound, behind which the true score may be worse.
        """
        best = self.best_child(step)
        could_be_worse = "≤" if self.is_max else "≥"
        equals = (child for child in self._passed(step) if best and child.score == best.score)
        return next((child for child in equals if child.bound != could_be_worse), None)

    def _passed(self, step: int | None) -> list["Node"]:
        """Return the children whose scores have been passed up by `step`. None means all."""
        return [child for child in self.children if step is None or child.passed_at <= step]

    def window(self, step: int) -> tuple[int, int]:
        """Return alpha and beta as they stand in this node at `step`."""
        best = self.best_child(step)
        if best is None:
            return self.alpha, self.beta
        if self.is_max:
            return max(self.alpha, best.score), self.beta
        return self.alpha, min(self.beta, best.score)

    @property
    def bound(self) -> str:
        """How the true score relates to this one: "≤", "≥", or "" if it is known exactly."""
        if not self.trace.prunes or self.alpha < self.score < self.beta:
            return ""
        if self.from_table:
            return self.trace.table_source(self).bound
        if self.size == 1:  # a finished game, or a board at the horizon
            return ""
        best_children = (child for child in self.children if child.score == self.score)
        if not self.skipped and any(not child.bound for child in best_children):
            return ""  # every move was tried, and the best one's score is exact
        return "≤" if self.score <= self.alpha else "≥"

    def walk(self, after: int = -1) -> Iterator["Node"]:
        """Yield the nodes of the subtree that are settled after the step `after`, in that order."""
        if self.settled_at > after:
            for child in self.children:
                yield from child.walk(after)
            yield self


class Step(NamedTuple):
    """One moment of a search: what happens, and to which node."""

    kind: str  # "try", "settle" or "pass"
    node: Node


class SearchTrace:
    """Runs one search with `method`, and keeps every position that it visited."""

    def __init__(self, position: Position, method: str, horizon: int | None = None) -> None:
        self.packed = _minimax.record(*search_arguments(position, method, horizon))
        self.position = position
        self.method = method
        self.prunes = method != "minimax"
        # A horizon that no game from here could pass is no horizon.
        self.horizon = horizon if horizon and horizon < len(position.legal_moves) else None
        self.nodes = len(self.packed) // _NODE.size
        self.last_step = 3 * self.nodes - 1

    @property
    def root(self) -> Node:
        return Node(self, self.nodes - 1, None, self.last_step)

    def step(self, number: int) -> Step:
        """Return the step with this number, from 0 to `last_step`."""
        node = self.root
        while node.tried_at < number < node.settled_at:
            node = next(child for child in node.children if number <= child.passed_at)
        kinds = {node.tried_at: "try", node.settled_at: "settle", node.passed_at: "pass"}
        return Step(kinds[number], node)

    def cut_off_after(self, number: int) -> Node | None:
        """Return the first node, settled after this step, at which a cut-off skipped a move."""
        if not self.prunes:
            return None
        return next((node for node in self.root.walk(number) if node.skipped), None)

    @cached_property
    def first_cut_off(self) -> Node | None:
        return self.cut_off_after(-1)

    def table_source(self, node: Node) -> Node:
        """Return the searched node whose table entry gave `node` its score."""
        return self.step(self.table_hits[node.index]).node

    @cached_property
    def table_hits(self) -> dict[int, int]:
        """For the index of each node that the table scored, the step that stored that score."""
        if self.method != "cached":
            return {}
        stored: dict[str, int] = {}
        hits = {}
        for node in self.root.walk():
            key = min(images(node.position).values())  # the same for a board and all its images
            if node.size > 1:
                stored[key] = node.settled_at
            elif key in stored:
                hits[node.index] = stored[key]
        return hits
