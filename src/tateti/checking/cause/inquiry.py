"""Finds the function that is wrong: a check of the board, the search, or whoever chooses the move.

It names one only when the recorded calls leave no other that could be to blame.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tateti.checking.cause import checks, facts
from tateti.checking.cause.calls import Call, Cause, Trace
from tateti.checking.cause.facts import DRAW, OPEN, status
from tateti.checking.cause.scores import (
    BAD_TRY,
    WRONG_SCORE,
    WRONG_SIDE,
    Fault,
    Node,
    Scores,
    counts_down_to_zero,
)
from tateti.checking.failures import BotError, LateError, OverLimitError, excerpt
from tateti.checking.grading import is_mistake, move_values, spread_positions
from tateti.checking.source.outline import Function
from tateti.checking.source.recording import differences
from tateti.checking.source.turns import UNKNOWN, Form, Turn, forms
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.rules.results import best_moves
from tateti.text.language import Sentence

RIGHT, WRONG, UNTOLD = "right", "wrong", "untold"

_MOST_CALLS = 6000  # in one turn
_FAULTS_TRACED = 12
_OTHERS_TRACED = 14


class Findings(NamedTuple):
    """The cause, if one was found, and the result of each step: RIGHT, WRONG or UNTOLD."""

    cause: Cause | None
    checks: dict[str, str]  # by each function's name
    scores: str


def inquire(turn: Turn, faults: Sequence[Position]) -> Findings:
    """Judge a program's functions. `faults` are where it went wrong, the smallest boards first."""
    near = faults[: 4 * _FAULTS_TRACED]
    others = spread_positions(turn.side, 3 if turn.side == "X" else 4, _OTHERS_TRACED)
    faulty = _traces(turn, near[:: 1 + len(near) // (_FAULTS_TRACED + 1)])
    return Inquiry(turn, faulty, _traces(turn, others)).findings()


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
    def __init__(self, turn: Turn, faulty: list[Trace], others: list[Trace]) -> None:
        outline = turn.entry.program.outline
        self._turn, self._outline, self._traces = turn, outline, faulty + others
        # A program that plays at random may not repeat its fault.
        self._faulty = [one for one in faulty if one.is_cut_short or not _is_sound(one, one.played)]
        self._scores = Scores(self._traces, outline.searches)
        self._on_the_way = {*outline.searches, *outline.leading}
        calls: dict[Function, list[Call]] = {}
        for call in (call for trace in self._traces for call in trace.calls):
            if call.function not in self._on_the_way:
                calls.setdefault(call.function, []).append(call)
        self._verdicts = {function: checks.judge(own) for function, own in calls.items()}

    def findings(self) -> Findings:
        scores = self._scores
        cause = self._cause() if self._faulty else None
        blamed = cause.function if cause else None
        results = {
            function.name: WRONG
            if function is blamed
            else RIGHT
            if verdict and verdict.accuracy == 1
            else UNTOLD
            for function, verdict in self._verdicts.items()
            if verdict and (verdict.job.kinds or function is blamed)
        }
        roots = [root for top in scores.tops.values() for root in top.children]
        are_right = roots and scores.can_be_judged and not any(map(scores.fault_under, roots))
        is_blamed = (
            blamed in self._outline.searches and cause and cause.finding.key != "cause.choice"
        )
        return Findings(cause, results, WRONG if is_blamed else RIGHT if are_right else UNTOLD)

    def _cause(self) -> Cause | None:
        scores = self._scores
        if not scores.can_be_judged:
            return None
        tops = [scores.tops[trace] for trace in self._faulty]
        for top in tops:
            if top.mover != top.turn and top.children[0].call.before != top.call.before:
                return self._in_a_check(top.call, self._bad_first_try(top, top.children[0].call))
        roots = [root for top in tops for root in top.children]
        # A search that is started for the wrong side may be right about all that it then does.
        misled = [root for top in scores.tops.values() for root in top.children if root.is_misled]
        for root in misled or roots:
            if fault := scores.fault_under(root):
                return self._in_a_check(fault.node.call, self._in_the_search(fault))
        if misled:
            return self._in_a_check(misled[0].call, self._misled(misled[0]))
        for top in tops:
            left_changed = (
                one for one in top.children if one.call.after not in (None, one.call.before)
            )
            if top.call.trace.error and (left := next(left_changed, None)):
                details = (_rows(left.call.after or ""), _rows(left.call.before), None)
                return self._in_a_check(
                    left.call, _shown_by(left.call, left.mover, "changes", *details)
                )
            if top.bad_try:
                return self._in_a_check(top.call, self._bad_first_try(top, top.bad_try))
        for trace in self._faulty:
            if trace.has_crashed:
                return self._in_a_check(
                    trace.last_open, self._crash(trace.last_open), has_crashed=True
                )
        whole = [trace for trace in self._faulty if not trace.is_cut_short]
        return self._in_a_check(whole[0].top, self._in_the_choice(whole[0])) if whole else None

    # ---- The board's checks

    def _in_a_check(
        self, call: Call, otherwise: Cause | None, has_crashed: bool = False
    ) -> Cause | None:
        """Blame a check that gave `call` a wrong answer, or else return `otherwise`."""
        if has_crashed:
            while call.function not in self._on_the_way and call.parent:
                call = call.parent
        made = list(self._checks_made_by(call))
        wrong = [
            one
            for one in made
            if (verdict := self._verdicts[one.function]) and verdict.is_wrong(one)
        ]
        # A check that goes by another's wrong answer is not itself to blame.
        deepest = [one for one in wrong if not set(one.under()) & set(wrong)]
        if len({one.function for one in deepest}) > 1:
            first = self._verdicts[deepest[0].function]
            kinds = [
                verdict.job.kinds
                for one in deepest
                if one.function is not deepest[0].function
                and (verdict := self._verdicts[one.function])
            ]
            if first and first.job.kinds in kinds:  # each may check only a part, such as the rows
                return None
        if deepest and (verdict := self._verdicts[deepest[0].function]):
            return verdict.cause(deepest[0]) if self._are_trusted(deepest[0].under()) else None
        is_searching = call.function in self._outline.searches
        return otherwise if not is_searching or has_crashed or self._are_trusted(made) else None

    def _checks_made_by(self, call: Call) -> Iterator[Call]:
        for child in call.children:
            if child.function in self._outline.leading:
                yield from self._checks_made_by(child)
            elif child.function not in self._on_the_way:
                yield from (
                    child,
                    *(one for one in child.under() if one.function in self._verdicts),
                )

    def _are_trusted(self, calls: Iterable[Call]) -> bool:
        """Say whether each of these functions does its job, or is used only by one that does."""
        verdicts = {call: self._verdicts.get(call.function) for call in calls}
        right = [call for call, verdict in verdicts.items() if verdict and verdict.accuracy == 1]
        used = {one for call in right for one in (call, *call.under())}
        return all(call in used or call.after is None for call in verdicts)

    def _has_job(self, calls: Iterable[Call], kind: str, is_written_freely: bool = False) -> bool:
        verdicts = (self._verdicts.get(call.function) for call in calls)
        return any(
            one and one.job.kinds == (kind,) and (one.job.given is None or not is_written_freely)
            for one in verdicts
        )

    # ---- The search

    def _in_the_search(self, fault: Fault) -> Cause | None:
        node, scale = fault.node, self._scores.scale
        call, cells = node.call, node.call.before
        if fault.kind == BAD_TRY and node.bad_try:
            return _shown_by(
                call,
                node.turn,
                BAD_TRY,
                _rows(node.bad_try.before),
                Sentence("expected.one_more"),
                None,
            )
        if fault.kind == WRONG_SIDE:
            # Whose turn it is was said by the call above, which may be of another function.
            fact = Sentence("fact.turn", {"side": node.turn})
            is_plain = call.parent and call.parent.function is call.function
            return (
                _shown_by(call, node.turn, WRONG_SIDE, node.mover, node.turn, fact)
                if is_plain
                else None
            )
        if fault.kind != WRONG_SCORE:
            return _shown_by(
                call, node.turn, fault.kind, "-", Sentence("expected.stop"), facts.state_fact(cells)
            )

        if not node.children and status(cells) == OPEN and (depth := counts_down_to_zero(node)):
            return self._too_shallow(node, depth)
        made = list(self._checks_made_by(call))
        scores_the_board = self._has_job(made, "winner", is_written_freely=True)
        if self._scores.is_upside_down and (scores_the_board or self._has_job(made, "turn")):
            return None  # the signs, the sides or the first call could each be the wrong way round
        if status(cells) == DRAW and scores_the_board and not self._tells_a_full_board():
            return None  # the check might have been meant to tell a draw too
        level = scale.right_level(node)
        expected = Sentence(
            f"expected.{('below', 'draw', 'above')[level + 1]}",
            {"draw": f"{scale.draws[level > 0]:g}"},
        )
        fact = facts.value_fact(cells, node.mover)
        return _shown_by(
            call,
            node.mover,
            WRONG_SCORE,
            call.show(call.result) if call.result else "-",
            expected,
            fact,
        )

    def _tells_a_full_board(self) -> bool:
        """Say whether the program has a function for that, whether or not the search calls it."""
        verdicts = [one for one in self._verdicts.values() if one and one.accuracy == 1]
        names = (function.name.lower() for function in self._outline.functions)
        has_one = any(
            {"full", "free"} & set(verdict.job.kinds) and len(verdict.job.kinds) == 1
            for verdict in verdicts
        )
        return has_one or any("full" in name or "llen" in name for name in names)

    def _too_shallow(self, node: Node, depth: str) -> Cause | None:
        root = node.call
        while root.parent and root.parent.function in self._outline.searches:
            root = root.parent
        given = root
        while given.parent and depth in given.parent.variables:  # it only passed the depth on
            given = given.parent
        details = {"name": excerpt(depth), "value": given.show(given.variables.get(depth, []))}
        expected = str(root.before.count("."))
        return self._of_the_caller(
            given, Sentence("cause.too_shallow", details), str(details["value"]), expected, None
        )

    def _misled(self, root: Node) -> Cause | None:
        turn = facts.side_to_move(root.call.before) or root.turn
        fact = Sentence("fact.turn", {"side": turn})
        return self._of_the_caller(root.call, Sentence("cause.misled"), root.mover, turn, fact)

    def _bad_first_try(self, top: Node, call: Call) -> Cause | None:
        """Blame whoever gave the search a board that is not the position with one move made."""
        trace, changed = top.call.trace, differences(top.call.before, call.before)
        if call.lacks_its_board or call.before == UNKNOWN * 9:
            return self._of_the_caller(call, Sentence("cause.bad_arguments"), "-", "-", None)
        tried, chooser = call.before[changed[0]] if changed else None, call.parent
        if chooser and tried != top.turn and tried in map(chooser.side_of, chooser.arguments):
            fact = Sentence("fact.turn", {"side": top.turn})
            return self._of_the_caller(
                chooser, Sentence("cause.misled"), str(tried), top.turn, fact
            )
        cause = self._of_the_caller(
            call,
            Sentence("cause.bad_first_try"),
            _rows(call.before),
            Sentence("expected.one_more"),
            None,
        )
        return cause and cause._replace(cells=trace.cells, mover=top.turn)

    def _crash(self, call: Call) -> Cause | None:
        is_helper = call.function not in self._on_the_way
        numbers = [one for one in call.arguments if not call.side_of(one)]
        is_in_range = all(one in range(3 if len(numbers) > 1 else 9) for one in numbers)
        if call.parent and (call.lacks_its_board or (is_helper and not is_in_range)):
            return self._of_the_caller(call, Sentence("cause.bad_arguments"), "-", "-", None)
        if not call.parent and any(map(self._gave_no_move, call.children)):
            return self._in_the_choice(call.trace)
        if call.function in self._outline.leading and any(map(self._gave_no_move, call.children)):
            return self._in_the_choice(call.trace)
        if not call.function.name or UNKNOWN in call.before:
            return None
        mover = facts.side_to_move(call.before) or call.trace.position.turn
        cause = _shown_by(call, mover, "fails", "-", "-", facts.state_fact(call.before))
        return cause if call.parent else cause._replace(line=self._turn.line)

    def _gave_no_move(self, call: Call) -> bool:
        return (
            call.function in self._on_the_way
            and call.after is not None
            and call.before == call.trace.cells
        )

    def _of_the_caller(
        self,
        call: Call,
        finding: Sentence,
        returned: str,
        expected: Sentence | str,
        fact: Sentence | None,
    ) -> Cause | None:
        """Blame the function that made `call`, unless that was Tateti."""
        caller = call.parent.function if call.parent else None
        if caller is None or not caller.name:
            return None
        cells = call.trace.cells if UNKNOWN in call.before else call.before
        line = self._turn.line if call.parent is call.trace.top else caller.line
        finding = Sentence(finding.key, {**finding.details, "call": str(call)})
        mover = facts.side_to_move(cells) or call.trace.position.turn
        return Cause(caller, line, cells, mover, finding, returned, expected, fact)

    # ---- The choice

    def _in_the_choice(self, trace: Trace) -> Cause | None:
        """Follow the move from the search out to the game, and blame whoever first has it wrong."""
        roots = self._scores.tops[trace].children
        leading = [call for call in trace.calls if call.function in self._outline.leading]
        if not roots:  # it moved without searching
            chooser = leading[-1] if leading else trace.top
        else:
            chooser = (
                roots[0].call
                if roots[0].call.before == trace.cells and len(roots) == 1
                else roots[0].call.parent or trace.top
            )
        while chooser.parent and chooser.after == chooser.before:
            answers = self._answers_of(chooser.function)
            form = next(
                (
                    one
                    for one in forms(len(_answer(chooser)))
                    if all(_gives_sound_move(one, call) for call in answers)
                ),
                None,
            )
            if form is None:
                if not _answer(chooser) and trace.played:  # it may have left its move in a global
                    return None
                break
            usual = form._replace(base=0, column_first=False)
            if form != usual and all(
                _cell_of(usual, call) == call.trace.played for call in answers if call.trace.played
            ):
                return None  # the two count their cells differently, and either could be changed
            chooser = chooser.parent
        if not chooser.function.name:
            return None
        best = best_moves(move_values(trace.position))[0]
        own_scores = tuple(
            (CELLS[changed[0]], f"{score:g}")
            for root in roots
            if (changed := differences(trace.cells, root.call.before))
            and (score := self._scores.scale.score(root.call)) is not None
        )
        key = "cause.choice" if trace.played in trace.position.legal_moves else "cause.choice_fails"
        line = chooser.function.line if chooser.parent else self._turn.line
        finding = Sentence(
            key, {"call": str(chooser) if chooser.parent else excerpt(chooser.function.name)}
        )
        return Cause(
            chooser.function,
            line,
            trace.cells,
            trace.position.turn,
            finding,
            trace.played or "-",
            best,
            None,
            own_scores,
        )

    def _answers_of(self, function: Function) -> list[Call]:
        """Return a function's first call in each turn, where that returned."""
        firsts = (
            next((call for call in trace.calls if call.function is function), None)
            for trace in self._traces
        )
        return [call for call in firsts if call and call.after is not None]


def _answer(call: Call) -> list[object]:
    return [*call.written, *call.result] if call.result != [None] else list(call.written)


def _cell_of(form: Form, call: Call) -> str | None:
    return form.cell([*call.written, *call.result], call.trace.turn.boards[0], call.trace.position)


def _gives_sound_move(form: Form, call: Call) -> bool:
    return _is_sound(call.trace, _cell_of(form, call))


def _is_sound(trace: Trace, move: str | None) -> bool:
    return (
        move is not None
        and move in trace.position.legal_moves
        and not is_mistake(trace.position, move)
    )


def _shown_by(
    call: Call,
    mover: str,
    kind: str,
    returned: str,
    expected: Sentence | str,
    fact: Sentence | None,
) -> Cause:
    finding = Sentence(f"cause.{kind}", {"call": str(call)})
    return Cause(
        call.function, call.function.line, call.before, mover, finding, returned, expected, fact
    )


def _rows(cells: str) -> str:
    return f"{cells[:3]}/{cells[3:6]}/{cells[6:]}"
