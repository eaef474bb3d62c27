"""A student's place in a recorded search: a moment in time, and the node in view."""

from tateti.analysis import METHODS, search
from tateti.learn.trace import Node, SearchTrace
from tateti.position import Position
from tateti.rules import RULE_SETS

# Four free cells keep the search short. The first move tried loses and the second makes a fork;
# alpha-beta cuts off the last two, and one of them is the first's mirror image.
TEACHING_POSITION = "XO./O../XO. X"

SearchRequest = tuple[Position, str, int | None]  # a position, a method and a horizon


def first_example(rules: str) -> Position:
    """What the explorer opens on."""
    return Position(TEACHING_POSITION if RULE_SETS[rules].has_tree else None, rules=rules)


class Exploration:
    def __init__(
        self,
        position: Position,
        method: str,
        horizon: int | None = None,
        *,
        finished: bool = False,
        played: str | None = None,
    ) -> None:
        """`played` is the move that the computer made after this very search."""
        self.played = played
        self._open(SearchTrace(position, method, horizon), finished)
        self._first_search = (method, self.trace.horizon)

    def _open(self, trace: SearchTrace, finished: bool) -> None:
        self.trace = trace
        self.nodes_by_method = {
            method: search(trace.position, method, trace.horizon).nodes for method in METHODS
        }
        self.go_to_step(trace.last_step if finished else 0)

    def switch_to(self, method: str) -> None:
        old = self.trace
        if method != old.method:
            self._open(SearchTrace(old.position, method, old.horizon), self.finished)

    @property
    def reach(self) -> int:
        """How many plies the search may look ahead."""
        return self.trace.horizon or len(self.trace.position.legal_moves)

    def look_ahead(self, plies: int) -> None:
        """Search again with that horizon."""
        old = self.trace
        self._open(SearchTrace(old.position, old.method, plies), self.finished)

    @property
    def finished(self) -> bool:
        return self.number == self.trace.last_step

    def go_to_step(self, number: int) -> None:
        self.number = max(0, min(number, self.trace.last_step))
        self.step = self.trace.step(self.number)
        kind, node = self.step
        # A node's own children explain how it settles; all else is seen from its parent.
        settles_inside = kind == "settle" and (node.size > 1 or node.from_table)
        self.view = node if settles_inside else node.parent or node
        self.marked = None if self.view == node else node
        self.browsing = False

    def step_over(self) -> None:
        """Finish the move being tried, or the next one, without entering its subtree."""
        if not self.finished:
            node = self.step.node
            if self.step.kind == "pass" or not node.parent:
                node = self.trace.step(self.number + 1).node
            self.go_to_step(node.passed_at)

    def look_at(self, node: Node) -> None:
        """Browse to `node`. If the search has not reached it yet, it runs until it is settled."""
        if node.tried_at > self.number:
            self.go_to_step(node.settled_at)
        came_from = self.view.path[node.depth + 1 :]
        self.marked = came_from[0] if came_from and came_from[0].parent == node else None
        self.view = node
        self.browsing = True

    @property
    def is_first_search(self) -> bool:
        """Are the method and the horizon those that it began with?"""
        return (self.trace.method, self.trace.horizon) == self._first_search

    @property
    def best(self) -> Node | None:
        """The child in view that is known to be the best so far. A cut-off leaves none."""
        view, leader = self.view, self.view.leader(self.number)
        if leader is None or self.number < view.settled_at:
            return leader
        if view.skipped:
            return None
        if view.parent or not self.is_first_search:
            return leader
        equals = (child for child in view.children if child.score == leader.score)
        return next((child for child in equals if child.move == self.played), leader)

    @property
    def child_to_enter(self) -> Node | None:
        children = self.view.children
        return self.marked or self.best or next(iter(children), None)
