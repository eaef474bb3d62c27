"""Judges the calls of a search: the moves that each one tries, and the score that it returns."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tateti.checking.cause import facts
from tateti.checking.cause.calls import Call, Trace
from tateti.checking.cause.facts import DRAW, OPEN, status
from tateti.checking.source.outline import Function
from tateti.checking.source.recording import differences
from tateti.checking.source.turns import FREE
from tateti.position import opponent
from tateti.rules.notation import CELLS

# How a search can go wrong, each of which has its sentence under [cause].
GOES_ON, BAD_TRY, WRONG_SIDE, WRONG_SCORE = "goes_on", "bad_try", "wrong_side", "returns"
ALPHA, BETA = re.compile(r"al(ph|f)a|^a$", re.I), re.compile(r"beta|^b$", re.I)


@dataclass(eq=False)
class Node:
    """A call of the search on a board that was reached by placing one piece at a time."""

    call: Call
    turn: str  # whose turn it is
    mover: str  # for whom it really moves
    children: list["Node"] = field(default_factory=list)
    bad_try: Call | None = None  # the first call that it made on any other board

    @property
    def result(self) -> str:
        return facts.with_best_play(self.call.before, self.mover)

    @property
    def window(self) -> tuple[float | None, float | None]:
        """The α and the β that it was given, if it takes them."""
        return _number_named(self.call, ALPHA), _number_named(self.call, BETA)

    @property
    def is_misled(self) -> bool:
        """Whether this first call of the search moves for the side that is not to move."""
        trace = self.call.trace
        return self.mover != (trace.position.turn if self.call.before == trace.cells else self.turn)

    @property
    def exhausted_depth(self) -> str | None:
        """The parameter that stopped it before the game's end, by counting down by ones to 0."""
        calls = [self.call]
        while (above := calls[-1].parent) and above.function is self.call.function:
            calls.append(above)
        for name in self.call.variables if not self.children else ():
            is_named_so = re.search("(?i)depth|prof|nivel|ply", name)
            counts_down = len(calls) > 1 or self.call.code_has(rf"\b{re.escape(name)}\s*-\s*1\b")
            is_depth = len(calls) > 2 or (is_named_so and counts_down)
            if is_depth and all(call.variables.get(name) == [n] for n, call in enumerate(calls)):
                return name if status(self.call.before) == OPEN else None
        return None

    def under(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.under()


class Fault(NamedTuple):
    kind: str
    node: Node


class Scale(NamedTuple):
    """How a search writes its scores."""

    place: int  # of the score, among the values that it returns
    is_for_mover: bool  # as in negamax; otherwise it is always for the computer
    sign: int  # -1 if it is really for the other side
    draws: tuple[float, float] = (0, 0)  # the lowest and the highest score of a draw
    reach: float = float("inf")  # a score of this size can only be what `best` began as

    def score(self, call: Call) -> float | None:
        value = (
            call.result[self.place] if -len(call.result) <= self.place < len(call.result) else None
        )
        return value if isinstance(value, int | float) else None

    def level(self, score: float) -> int:
        return (score > self.draws[1]) - (score < self.draws[0])

    def right_level(self, node: Node) -> int:
        side = node.mover if self.is_for_mover else node.call.trace.position.turn
        return self.sign * {side: 1, DRAW: 0}.get(node.result, -1)


class Scores:
    """The search's calls in some turns. Each turn's tree has the turn itself as its top node."""

    def __init__(self, traces: Sequence[Trace], searches: Collection[Function]) -> None:
        self._searches = searches
        self.tops = {trace: self._top_of(trace) for trace in traces}
        self.roots = [root for top in self.tops.values() for root in top.children]
        self.nodes = [node for root in self.roots for node in root.under()]
        self.is_upside_down = False  # whether each side picks what its own leaves call the worst
        scales = (self._scale_at(index) for index in (0, 1, 2, -1))
        self.scale = max(
            scales, key=lambda scale: sum(self._is_right(one, scale) for one in self.nodes)
        )

    @property
    def can_be_judged(self) -> bool:
        """It cannot if it returns no numbers, or if it is given a move to make on its board."""
        calls = [node.call for node in self.nodes]
        tried = ((call, [one.before for one in self.searches_in(call)]) for call in calls)
        has_returned = [call for call in calls if call.after]
        has_numbers = not has_returned or any(
            self.scale.score(call) is not None for call in has_returned
        )
        is_given_moves = any(len(boards) > 1 and {*boards} == {one.before} for one, boards in tried)
        return has_numbers and not is_given_moves

    def direction(self, read: Callable[[Call], float | None]) -> float:
        """Return about 1 if the move that is played has the highest score, and -1 if the lowest."""
        picks = []
        for trace, top in self.tops.items():
            below = {root.call.before: read(root.call) or 0 for root in top.children}
            if trace.played in CELLS and len(set(below.values())) > 1:
                score = below.get(facts.placed(trace.cells, CELLS.index(trace.played), top.turn))
                picks.append((score == max(below.values())) - (score == min(below.values())))
        return _mean_sign(picks)

    def searches_in(self, call: Call) -> Iterator[Call]:
        """Yield the calls of the search that `call` makes, directly or through other functions."""
        for child in call.children:
            yield from [child] if child.function in self._searches else self.searches_in(child)

    def fault_under(self, root: Node) -> Fault | None:
        """Return the first call that tries a wrong move, or else the first that spoils a score."""
        for node in root.under():
            if node.children and status(node.call.before) != OPEN:
                return Fault(GOES_ON, node)
            if node.mover != node.turn and node is not root:
                return Fault(WRONG_SIDE, node)
        # A move that is not undone spoils the boards of the calls above it too.
        tries = [node for node in root.under() if node.bad_try]
        if tries:
            innermost = (one for one in tries if not set(one.children) & set(tries))
            return Fault(BAD_TRY, next(innermost))
        return self._wrong_score(root)

    def _wrong_score(self, node: Node) -> Fault | None:
        # On the position itself, a search may return the move in place of its score.
        is_unknown = node.call.after is None or node.call.before == node.call.trace.cells
        if not is_unknown and self._is_right(node, self.scale):
            return None
        deeper = next(filter(None, map(self._wrong_score, node.children)), None)
        stops_at_once = (
            node.call.after and not node.children and not self._is_right(node, self.scale)
        )
        return deeper or (Fault(WRONG_SCORE, node) if not is_unknown or stops_at_once else None)

    def _is_right(self, node: Node, scale: Scale) -> bool:
        score = scale.score(node.call)
        if score is None:
            return False
        # With alpha-beta, a score outside the window is only a bound.
        error = scale.level(score) - scale.right_level(node)
        alpha, beta = node.window
        if error and alpha is not None and beta is not None and node.children:
            return alpha >= beta or (score <= alpha if error > 0 else score >= beta)
        return not error and (alpha is not None or abs(score) < scale.reach)

    # ---- The tree

    def _top_of(self, trace: Trace) -> Node:
        side = trace.position.turn
        top = Node(trace.top, side, side)
        self._grow(top, 0)
        return top

    def _grow(self, node: Node, depth: int) -> None:
        before = node.call.before
        for call in self.searches_in(node.call) if depth < 30 else ():
            changed = differences(before, call.before)
            is_handed_on = not changed and call.function is not node.call.function
            # All its moves are of one side: that of the first.
            pieces = node.mover if node.children else "XO"
            is_a_move = [before[n] == FREE and call.before[n] in pieces for n in changed] == [True]
            if not (is_handed_on or is_a_move) or call.lacks_its_board:
                node.bad_try = call
                return
            turn = opponent(call.before[changed[0]]) if changed else node.turn
            child = Node(call, turn, turn)
            self._grow(child, depth + 1)
            if not node.children:
                node.mover = opponent(turn) if changed else child.mover
            child.turn = child.turn if changed else child.mover
            node.children.append(child)

    # ---- Telling the scale

    def _scale_at(self, index: int) -> Scale:
        """Tell the scale from what the leaves return, and from which child each node picks."""
        read = Scale(index, False, 1).score
        negates = 0
        picks: dict[bool, list[int]] = {True: [], False: []}  # by whether the computer moves
        # These are by whether the computer has won, with None for a draw.
        leaves: dict[bool | None, list[float]] = {True: [], False: [], None: []}
        for node in self.nodes:
            score, own = read(node.call), node.call.trace.position.turn
            below = [one for child in node.children if (one := read(child.call)) is not None]
            if score is None:
                continue
            if not node.children and (result := status(node.call.before)) != OPEN:
                leaves[None if result == DRAW else result == own].append(score)
            negates += (-score in below) - (score in below)
            if len(set(below)) > 1:
                picks[node.mover == own].append((score == max(below)) - (score == min(below)))
        won, lost = (_mean_sign(leaves[side]) for side in (True, False))
        by_leaves, by_picks = won - lost, _mean_sign(picks[True]) - _mean_sign(picks[False])
        reach = 2 * max(map(abs, leaves[True] + leaves[False]), default=0) or float("inf")
        if negates > 0 or (abs(by_leaves) < 0.5 and abs(by_picks) < 0.5 and won * lost > 0):
            is_for_last_mover = won + lost > 0 and self.direction(read) > 0
            return Scale(index, True, -1 if is_for_last_mover else 1, reach=reach)
        draws = leaves[None]
        for sign in (1, -1) if all(leaves.values()) else ():
            if max(leaves[sign < 0]) < min(draws) <= max(draws) < min(leaves[sign > 0]):
                self.is_upside_down |= by_picks * sign < -1
                return Scale(index, False, sign, (min(draws), max(draws)), reach)
        return Scale(index, False, 1 if by_leaves + by_picks >= 0 else -1, reach=reach)


def _number_named(call: Call, name: re.Pattern[str]) -> float | None:
    values = (one[0] for word, one in call.variables.items() if name.search(word) and len(one) == 1)
    return next((value for value in values if isinstance(value, int | float)), None)


def _mean_sign(numbers: Sequence[float]) -> float:
    signs = Counter((number > 0) - (number < 0) for number in numbers)
    return (signs[1] - signs[-1]) / max(1, len(numbers))
