"""Where a student is in a recorded search: which step is showing, and so which node is in view.

The explorer's screen draws an `Exploration`, and each of its buttons calls one method of it.
"""

from tateti.analysis import METHODS
from tateti.learn.overview import Overview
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

    traces: dict[str, SearchTrace]  # the same search by each method
    trace: SearchTrace  # the one that is showing
    overviews: dict[str, Overview]  # by method
    number: int  # of the step that is showing, from 0
    step: Step

    def __init__(
        self, position: Position, method: str, horizon: int | None = None, finished: bool = False
    ) -> None:
        """Record a search, and show its first step, or its last if `finished`."""
        self._record(position, horizon)
        self._open(method, finished)

    def _record(self, position: Position, horizon: int | None) -> None:
        self.traces = {method: SearchTrace(position, method, horizon) for method in METHODS}
        minimax = self.traces["minimax"]
        self.overviews = {method: Overview(self.traces[method], minimax) for method in METHODS}

    def _open(self, method: str, finished: bool) -> None:
        self.trace = self.traces[method]
        self.go_to_step(self.trace.last_step if finished else 0)

    def switch_to(self, method: str) -> None:
        """Show the search of the same position by another method."""
        if method != self.trace.method:
            self._open(method, self.finished)

    @property
    def overview(self) -> Overview:
        return self.overviews[self.trace.method]

    @property
    def reach(self) -> int:
        """The plies that the search may look ahead: its horizon, or else all that are left."""
        return self.trace.horizon or len(self.trace.position.legal_moves)

    def look_ahead(self, plies: int) -> None:
        """Search the same position again, with a horizon of so many plies."""
        self._record(self.trace.position, plies)
        self._open(self.trace.method, self.finished)

    @property
    def finished(self) -> bool:
        """True if the last step is showing."""
        return self.number == self.trace.last_step

    def go_to_step(self, number: int) -> None:
        """Show the step with this number, or the nearest that there is."""
        self.number = max(0, min(number, self.trace.last_step))
        self.step = self.trace.step(self.number)

    def go_to_node(self, node: Node) -> None:
        """Show the step at which a node gets its score or, for the root, the end of the search."""
        self.go_to_step(node.settled_at if node.parent else node.passed_at)

    @property
    def view(self) -> Node:
        """The node that is drawn with its children.

        It is the step's own node when that gets its score from its children or from the table.
        Every other step is easier to follow from the node's parent.
        """
        kind, node = self.step
        settles_inside = kind == "settle" and (node.size > 1 or node.from_table)
        return node if settles_inside else node.parent or node

    def step_over(self) -> None:
        """Finish the move being tried, or the next one, without entering its subtree."""
        if not self.finished:
            node = self.step.node
            if self.step.kind == "pass" or not node.parent:
                node = self.trace.step(self.number + 1).node
            self.go_to_step(node.passed_at)

    @property
    def _pruning_trace(self) -> SearchTrace:
        """The search that is showing or, since plain minimax cuts nothing off, alpha-beta's."""
        return self.trace if self.trace.prunes else self.traces["alpha-beta"]

    @property
    def has_cut_off(self) -> bool:
        """True if `go_to_next_cut_off` has anywhere to go."""
        return self._pruning_trace.first_cut_off is not None

    def go_to_next_cut_off(self) -> None:
        """Show the next cut-off, or after the last the first. Minimax gives way to alpha-beta."""
        self.switch_to(self._pruning_trace.method)
        if node := self.trace.cut_off_after(self.number) or self.trace.first_cut_off:
            self.go_to_node(node)

    @property
    def visited(self) -> int:
        """How many positions the search has come to, by the step that is showing."""
        kind, node = self.step
        # The recording has the finished nodes in order, and the others are on the path to this one.
        finished = node.index - (node.size - 1 if kind == "try" else 0)
        return finished + node.depth + 1

    @property
    def best(self) -> Node | None:
        """The child in view that is known to be the best so far. A cut-off leaves none."""
        is_cut_off = self.view.skipped and self.number >= self.view.settled_at
        return None if is_cut_off else self.view.leader(self.number)

    @property
    def child_to_enter(self) -> Node | None:
        """The child that "down" leads to: the step's own, else the best, else the first."""
        if self.step.node != self.view:
            return self.step.node
        return self.best or next(iter(self.view.children), None)
