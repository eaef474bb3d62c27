"""Where a student is in a recorded search: which step is showing, and which node is in view.

The explorer's screen draws an `Exploration`, and each of its buttons calls one method of it.
"""

from tateti.analysis import METHODS, search
from tateti.learn.trace import Node, SearchTrace, Step
from tateti.position import Position
from tateti.rules import RULE_SETS

# Four free cells keep the search short. The first move tried loses and the second makes a fork;
# alpha-beta cuts off the last two, and one of them is the first's mirror image.
TEACHING_POSITION = "XO./O../XO. X"

SearchRequest = tuple[Position, str, int | None]  # a position, a method and a horizon


def first_example(rules: str) -> Position:
    """Return the position that the explorer opens on, when it is given none."""
    return Position(TEACHING_POSITION if RULE_SETS[rules].has_tree else None, rules=rules)


class Exploration:
    """A recorded search, and the part of it that is showing."""

    trace: SearchTrace
    nodes_by_method: dict[str, int]  # how many positions each method visits for this search
    number: int  # of the step that is showing, from 0
    step: Step
    view: Node  # the node that is drawn with its children
    marked: Node | None  # the child that the step is about, or that the student came up from
    browsing: bool  # True if the student chose the view, and False if it follows the steps

    def __init__(
        self,
        position: Position,
        method: str,
        horizon: int | None = None,
        *,
        finished: bool = False,
        played: str | None = None,
    ) -> None:
        """Record a search, and show its first step, or its last if `finished`.

        `played` is the move that the computer made in a game, after this very search.
        """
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
        """Search the same position again with another method."""
        old = self.trace
        if method != old.method:
            self._open(SearchTrace(old.position, method, old.horizon), self.finished)

    @property
    def reach(self) -> int:
        """The plies that the search may look ahead: its horizon, or else all that are left."""
        return self.trace.horizon or len(self.trace.position.legal_moves)

    def look_ahead(self, plies: int) -> None:
        """Search the same position again, with a horizon of so many plies."""
        old = self.trace
        self._open(SearchTrace(old.position, old.method, plies), self.finished)

    @property
    def finished(self) -> bool:
        """True if the last step is showing."""
        return self.number == self.trace.last_step

    def go_to_step(self, number: int) -> None:
        """Show the step with this number, or the nearest that there is, and the node for it."""
        self.number = max(0, min(number, self.trace.last_step))
        self.step = self.trace.step(self.number)
        kind, node = self.step
        # A node is in view when it gets its score from its children or from the table. Every
        # other step is easier to follow from the node's parent.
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
        """Bring `node` into view. If the search has not reached it yet, run on to its score."""
        if node.tried_at > self.number:
            self.go_to_step(node.settled_at)
        came_from = self.view.path[node.depth + 1 :]
        self.marked = came_from[0] if came_from and came_from[0].parent == node else None
        self.view = node
        self.browsing = True

    @property
    def is_first_search(self) -> bool:
        """True if the method and the horizon are still those that the exploration began with."""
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
        # At the root, the computer may have played any of the moves that tie for best.
        equals = (child for child in view.children if child.score == leader.score)
        return next((child for child in equals if child.move == self.played), leader)

    @property
    def child_to_enter(self) -> Node | None:
        """The child that "down" leads to: the marked one, else the best, else the first."""
        return self.marked or self.best or next(iter(self.view.children), None)
