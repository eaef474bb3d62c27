"""Finds the function that is wrong: a check of the board, the search, or whoever chooses the move.

It names one only when the recorded calls leave no other that could be to blame.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tateti.checking.cause import checks, facts
from tateti.checking.cause.calls import Call, Cause, Trace
from tateti.checking.cause.choice import cause_in_the_choice
from tateti.checking.cause.facts import DRAW, OPEN, status
from tateti.checking.cause.scores import (
    BAD_TRY,
    GOES_ON,
    WRONG_SCORE,
    WRONG_SIDE,
    Fault,
    Node,
    Scores,
)
from tateti.checking.failures import BotError, LateError, OverLimitError, excerpt
from tateti.checking.grading import is_sound, spread_positions
from tateti.checking.source.outline import Function
from tateti.checking.source.recording import differences
from tateti.checking.source.turns import FREE, UNKNOWN, Turn, as_rows
from tateti.position import Position
from tateti.text.language import Sentence

RIGHT, WRONG, UNTOLD = "right", "wrong", "untold"

_MOST_CALLS = 6000  # in one turn
_TURNS_TRACED = 12  # with a fault, and as many others
_ONE_MORE = Sentence("expected.one_more")


class Findings(NamedTuple):
    """The cause, if one was found, and the result of each step: RIGHT, WRONG or UNTOLD."""

    cause: Cause | None
    checks: dict[str, str]  # by each function's name
    scores: str


def inquire(turn: Turn, faults: Sequence[Position]) -> Findings:
    """Judge a program's functions. `faults` are where it went wrong, the smallest boards first."""
    near = faults[: 4 * _TURNS_TRACED]
    faulty = _traces(turn, near[:: 1 + len(near) // (_TURNS_TRACED + 1)])
    others = _traces(turn, spread_positions(turn.side, 3 if turn.side == "X" else 4, _TURNS_TRACED))
    return Inquiry(turn, faulty, others).findings()


def _traces(turn: Turn, positions: Iterable[Position]) -> list[Trace]:
    traces: list[Trace] = []
    with suppress(BotError):
        for position in positions:
            traces.append(Trace(turn, position, _MOST_CALLS))
            if isinstance(traces[-1].error, LateError | OverLimitError):
                return traces[:-1]  # a time-out alone has no cause
            if sum(trace.is_cut_short for trace in traces) >= 3:
                break
    return traces


class Inquiry:
    """The recorded turns of one program, and what each of its functions was seen to do in them."""

    def __init__(self, turn: Turn, faulty: list[Trace], others: list[Trace]) -> None:
        outline = self._outline = turn.program.outline
        # A program that plays at random may not repeat its fault.
        self._faulty = [one for one in faulty if not is_sound(one.position, one.played)]
        self._scores = Scores(faulty + others, outline.searches)
        self._on_the_way = {*outline.searches, *outline.leading}
        calls: dict[Function, list[Call]] = {}
        for call in (call for trace in faulty + others for call in trace.calls):
            if call.function not in self._on_the_way:
                calls.setdefault(call.function, []).append(call)
        # A check in C that gives a result in only some calls lacks a `return` in the others.
        self._lacking_a_return = {
            function
            for function, own in calls.items()
            if checks.kinds_of(function) and {len(one.result) for one in own if one.after} == {0, 1}
        }
        verdicts = {function: checks.judge(own) for function, own in calls.items()}
        self._verdicts = {function: verdict for function, verdict in verdicts.items() if verdict}
        self._right = {one for one, verdict in self._verdicts.items() if verdict.accuracy == 1}
        # One function alone that takes the column first may have the two swapped by mistake.
        swapped = {one for one in self._right if self._verdicts[one].job.form.column_first}
        self._right -= swapped if len(swapped) == 1 else set()

    def findings(self) -> Findings:
        scores = self._scores
        cause = self._cause() if self._faulty and scores.can_be_judged else None
        named = [one for one, verdict in self._verdicts.items() if verdict.job.kinds]
        results = {one.name: RIGHT if one in self._right else UNTOLD for one in named}
        if cause and cause.function in self._verdicts:
            results[cause.function.name] = WRONG
        if cause and cause.function in self._outline.searches and not cause.is_of_the_choice:
            return Findings(cause, results, WRONG)
        are_right = scores.can_be_judged and not any(map(scores.fault_under, scores.roots))
        return Findings(cause, results, RIGHT if scores.roots and are_right else UNTOLD)

    def _cause(self) -> Cause | None:
        """Go through what can be wrong, in the order in which one fault would explain the rest."""
        scores = self._scores
        tops = [scores.tops[trace] for trace in self._faulty]
        for top in (top for top in tops if top.mover != top.turn):
            if (first := top.children[0].call).before != top.call.before:
                return self._in_a_check(top.call) or self._bad_first_try(first)
        for first_root in tops[0].children[:1]:
            alpha, beta = first_root.window
            if alpha is not None and beta is not None and alpha >= beta:
                return first_root.call.blame_caller("bad_window")
        # A search that is started for the wrong side may be right about all that it then does.
        misled = [root for root in scores.roots if root.is_misled]
        roots = [root for top in tops for root in top.children]
        if scores.is_upside_down and not misled:
            roots = scores.roots
            if scores.direction(scores.scale.score) * scores.scale.sign < -0.5:
                return self._wrong_signs()
        for root in misled or roots:
            if not (fault := scores.fault_under(root)):
                continue
            count = self._miscounted(root.call)
            first = scores.tops[root.call.trace].children[0].call
            # If the first call left its own variables changed, the search spoilt the count itself.
            if (
                fault.kind == WRONG_SCORE
                and count
                and (self._miscounted(first) or not first.written)
            ):
                return self._in_a_check(fault.node.call) or self._wrong_count(root.call, count)
            return self._in_a_check(fault.node.call) or self._in_the_search(fault)
        for root in misled:
            return self._in_a_check(root.call) or _misled(root.call, root.mover)
        for top in tops:
            is_spoilt = top.call.trace.error or top.bad_try
            for call in (root.call for root in top.children if is_spoilt):
                if call.after and call.after != call.before:
                    cause = call.blame("changes", as_rows(call.after), as_rows(call.before))
                    return self._in_a_check(call) or self._if_trusted(call, cause)
            if top.bad_try:
                return self._in_a_check(top.call) or self._bad_first_try(top.bad_try)
        # The smallest boards may not show that the search tries wrong moves, but others do.
        for fault in filter(None, map(scores.fault_under, scores.roots)):
            if fault.kind == BAD_TRY:
                return self._in_a_check(fault.node.call) or self._in_the_search(fault)
        for trace in self._faulty:
            if trace.has_crashed:
                return self._crash(trace.last_open)
            if not trace.is_cut_short:
                # A check that is wrong on other boards may have led the game astray on this one.
                verdicts = (
                    self._verdicts.get(one.function) for one in self._checks_made_by(trace.top)
                )
                is_sure = all(one.accuracy == 1 for one in verdicts if one and one.job.kinds)
                choice = cause_in_the_choice(trace, scores) if is_sure else None
                return self._in_a_check(trace.top) or choice
        return None

    # ---- The board's checks

    def _in_a_check(self, call: Call) -> Cause | None:
        """Blame the check that gave `call` a wrong answer, if just one did."""
        for one in self._checks_made_by(call):
            if one.function in self._lacking_a_return and one.after and not one.result:
                return one.blame("no_return", fact=facts.state_fact(one.before))
        verdicts = self._verdicts
        made = [one for one in self._checks_made_by(call) if one.function in verdicts]
        wrong = [one for one in made if verdicts[one.function].is_wrong(one)]
        # A check that goes by another's wrong answer is not itself to blame.
        deepest = [one for one in wrong if not set(one.under()) & set(wrong)]
        if not deepest or not self._are_trusted(deepest[0].under()):
            return None
        verdict = verdicts[deepest[0].function]
        # If two have the same job, each may do only a part of it, such as the rows.
        kinds = [verdicts[function].job.kinds for function in {one.function for one in deepest}]
        return verdict.cause(deepest[0]) if kinds.count(verdict.job.kinds) == 1 else None

    def _checks_made_by(self, call: Call) -> Iterator[Call]:
        for child in call.children:
            if child.function in self._outline.leading:
                yield from self._checks_made_by(child)
            elif child.function not in self._on_the_way:
                yield from (child, *child.under())

    def _are_trusted(self, calls: Iterable[Call]) -> bool:
        """Say whether each of these functions does its job, or is used only by one that does."""
        finished = {call for call in calls if call.after}
        used = {
            one
            for call in finished
            if call.function in self._right
            for one in (call, *call.under())
        }
        return finished <= used

    def _if_trusted(self, call: Call, cause: Cause | None) -> Cause | None:
        return cause if self._are_trusted(self._checks_made_by(call)) else None

    # ---- The search

    def _in_the_search(self, fault: Fault) -> Cause | None:
        node, call = fault.node, fault.node.call
        if fault.kind == BAD_TRY and node.bad_try:
            if call.lacks_its_mark and UNKNOWN in node.bad_try.before:
                return None  # it may only have placed what it was given
            cause = call.blame(BAD_TRY, as_rows(node.bad_try.before), _ONE_MORE)
        elif fault.kind == GOES_ON:
            fact = facts.state_fact(call.before)
            cause = call.blame(GOES_ON, "-", Sentence("expected.stop"), fact)
        elif fault.kind == WRONG_SIDE:
            # It may have been told whose turn it is by another function.
            is_told = call.arguments or node.children[0].call.before == call.before
            if is_told and call.parent and call.parent.function is not call.function:
                return None
            cause = call.blame(WRONG_SIDE, node.mover, node.turn, facts.turn_fact(node.turn))
        else:
            return self._wrong_score(node)
        if fault.kind == GOES_ON:
            return self._if_trusted(call, cause)
        # What only tells whether the game is over cannot have made it try a wrong move.
        made = self._checks_made_by(call)
        endings = ({"winner"}, {"over"}, {"full"})
        others = (one for one in made if checks.kinds_of(one.function) not in endings)
        return cause if self._are_trusted(others) else None

    def _miscounted(self, root: Call) -> str | None:
        """Return the search's count of the moves, if it began with another than its game's."""
        moves_made = 9 - root.before.count(FREE)
        state = root.trace.turn.states.get(moves_made, {})
        counts = {name.rpartition(".")[2]: value for name, value in state.items()}
        for name, values in root.variables.items():
            word = name.rpartition(".")[2]
            is_a_count = word in root.function.names and counts.get(word) == moves_made
            if is_a_count and values != [counts[word]]:
                return name
        return None

    def _wrong_count(self, root: Call, count: str) -> Cause | None:
        """Blame the caller, if the search takes that count for the number of pieces."""
        if not root.code_has(rf"\b{re.escape(count.rpartition('.')[2])}\s*[<>=]=?\s*9"):
            return None
        given, pieces = root.show(root.variables[count]), str(9 - root.before.count(FREE))
        return root.blame_caller("wrong_count", given, pieces, name=excerpt(count))

    def _wrong_score(self, node: Node) -> Cause | None:
        call, scale = node.call, self._scores.scale
        if depth := node.exhausted_depth:
            return self._if_trusted(call, self._too_shallow(call, depth))
        scorers = [one for one in self._checks_made_by(call) if self._tells_the_winner(one)]
        is_given_the_turn = "turn" in self._kinds_of_checks_by(call)
        if self._scores.is_upside_down and (scorers or is_given_the_turn):
            return None  # the signs, the sides or the first call could each be the wrong way round
        if scorers and self._scorer_may_be_to_blame(node, scorers[0]):
            return None
        level = scale.right_level(node)
        draw = {"draw": f"{scale.draws[level > 0]:g}"}
        expected = Sentence(("expected.below", "expected.draw", "expected.above")[level + 1], draw)
        wrong = call.show(call.result), expected, facts.value_fact(call.before, node.mover)
        for scorer in scorers if status(call.before) in "XO" else ():
            verdict = self._verdicts[scorer.function]
            confuses_the_winners = verdict.accuracy < 1 and not {"X", "O"} <= {*verdict.meanings}
            is_handed_on = scorer.result == call.result and checks.gives_scores(scorer.function)
            if confuses_the_winners and is_handed_on:
                return scorer.blame("returns", *wrong)
        return self._if_trusted(call, call.blame("returns", *wrong))

    def _scorer_may_be_to_blame(self, node: Node, scorer: Call) -> bool:
        """Say whether a wrong score could come from what the check means by nobody having won."""
        call, scale = node.call, self._scores.scale
        if status(call.before) == OPEN:
            return not node.children and call.result == scorer.result != [0]
        # The check might have been meant to tell a draw too, unless something else does that.
        names = " ".join(function.name.lower() for function in self._outline.functions)
        tells_a_draw = {"full", "free"} & self._kinds_of_checks_by(call) or "full" in names
        is_a_score = re.search("(?i)eval|util|score|punt", scorer.function.name)
        if status(call.before) != DRAW or tells_a_draw or (is_a_score and scorer.result == [0]):
            return False
        score = scale.score(call)
        return score is None or abs(score) >= scale.reach or score in node.window

    def _tells_the_winner(self, call: Call) -> bool:
        return (
            call.function in self._verdicts and self._verdicts[call.function].job.tells_the_winner
        )

    def _kinds_of_checks_by(self, call: Call) -> set[str]:
        """Return the kind of each check that `call` made, if it does a job of only one kind."""
        verdicts = (self._verdicts.get(one.function) for one in self._checks_made_by(call))
        return {one.job.kinds[0] for one in verdicts if one and len(one.job.kinds) == 1}

    def _wrong_signs(self) -> Cause | None:
        """Blame what scores a won board, since both the search and the chooser read it reversed."""
        scale = self._scores.scale
        leaf = next(node for node in self._scores.nodes if status(node.call.before) in "XO")
        scored = [one for one in leaf.call.children if one.function in self._verdicts]
        scored = [one for one in scored if not self._verdicts[one.function].job.given]
        call = next((one for one in scored if one.result == [scale.score(leaf.call)]), leaf.call)
        key = "expected.above" if scale.right_level(leaf) < 0 else "expected.below"
        expected = Sentence(key, {"draw": f"{scale.draws[0]:g}"})
        return call.blame(
            "returns", call.show(call.result), expected, facts.state_fact(call.before)
        )

    def _too_shallow(self, call: Call, depth: str) -> Cause | None:
        """Blame whoever gave the depth, and not those that only passed it on."""
        value = 0  # of the depth, in `call`
        while call.parent:
            in_parent = call.parent.variables.get(depth)
            if in_parent == [value + 1]:
                value += 1
            elif in_parent != [value]:
                break  # the parent neither counted it down nor passed it on
            call = call.parent
        given, needed = call.show(call.variables[depth]), str(call.before.count(FREE))
        return call.blame_caller("too_shallow", given, needed, name=excerpt(depth))

    def _bad_first_try(self, call: Call) -> Cause | None:
        """Blame whoever gave the search a board that is not the position with one move made."""
        made = self._checks_made_by(call.parent or call)
        if not self._are_trusted(one for one in made if "place" in checks.kinds_of(one.function)):
            return None
        if call.lacks_its_board or call.before == UNKNOWN * 9:
            return call.blame_caller("bad_arguments")
        trace, chooser = call.trace, call.parent
        tried = {call.before[n] for n in differences(trace.cells, call.before)}
        for side in tried - {trace.position.turn}:
            if chooser and side in map(chooser.side_of, chooser.arguments):
                return _misled(chooser, side)
        cause = call.blame_caller("bad_first_try", as_rows(call.before), _ONE_MORE)
        return cause and cause._replace(cells=trace.cells)

    def _crash(self, call: Call) -> Cause | None:
        """Blame the innermost call, unless it was given what it could not use."""
        outer = call
        while outer.function not in self._on_the_way and outer.parent:
            outer = outer.parent
        if cause := self._in_a_check(outer):
            return cause
        numbers = [one for one in call.arguments if not call.side_of(one)]
        is_in_range = all(one in range(3 if len(numbers) > 1 else 9) for one in numbers)
        if call.lacks_its_board or (
            call is not outer and (call.has_strange_arguments or not is_in_range)
        ):
            return call.blame_caller("bad_arguments")
        answered = [one for one in call.children if one.function in self._on_the_way and one.after]
        was_given_a_move = answered and answered[-1].before == call.trace.cells
        if was_given_a_move and call.function not in self._outline.searches:
            return cause_in_the_choice(call.trace, self._scores)
        # A program that spoils its memory may take the record of its calls with it.
        if not (call.function.name and call.trace.calls) or UNKNOWN in call.before:
            return None
        return call.blame("fails", fact=facts.state_fact(call.before))


def _misled(call: Call, mover: str) -> Cause | None:
    turn = facts.side_to_move(call.before) or call.trace.position.turn
    return call.blame_caller("misled", mover, turn, facts.turn_fact(turn))
