"""Finds the function that makes a program wrong, by testing its functions from the bottom up.

First come the board's checks, then the recursive search, and last the function that chooses the
move. A function is blamed only if those below it are right, and where that cannot be told there is
no cause: to blame a right function would send the student to the wrong place.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tateti.checking.cause import jobs, scores
from tateti.checking.cause.jobs import Attempt, Tested
from tateti.checking.cause.scores import Convention
from tateti.checking.failures import BotError, LateError, excerpt
from tateti.checking.grading import Fault
from tateti.checking.source.encodings import Reading, Setting, free_cells
from tateti.checking.source.outline import EXPRESSION, Function
from tateti.checking.source.program import Returned
from tateti.position import Position
from tateti.rules.base import COLUMNS, LINES, ROWS
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_LEAST_FREE_CELLS = 4  # the search is tested on every board with up to this many, at the least


class Cause(NamedTuple):
    """A wrong function, and the board on which it shows."""

    function: str
    file: str
    line: int
    position: Position
    returned: str
    expected: str
    finding: Sentence  # what the function does there
    fact: Sentence | None = None  # what is true of the board
    notes: Sequence[Sentence | BotError] = ()
    own_scores: Sequence[tuple[str, str]] = ()  # each move, and the program's score for it


class _CannotTellError(Exception):
    """A function could not be tested, so none above it can be blamed."""


def find_cause(reading: Reading, fault: Fault, has_known_names: bool) -> Cause | None:
    """Return the first wrong function of the program that made `fault`, if that can be told.

    `has_known_names` says whether the program is in CS50's form or the hand-out's.
    """
    try:
        return _Inquiry(reading, fault, has_known_names).cause()
    except _CannotTellError:
        return None


class _Inquiry:
    def __init__(self, reading: Reading, fault: Fault, has_known_names: bool) -> None:
        self._fault = fault
        self._by_name = has_known_names
        self._setting = reading.setting_in(fault.position)
        self._program = self._setting.program
        self._outline = outline = self._program.outline
        self._chooser = reading.function
        if self._chooser.name == EXPRESSION:
            self._chooser = next(iter(outline.called_by(self._chooser)[-1:]), self._chooser)
        self._has_own_arguments = reading.function.name == EXPRESSION
        self._reached = outline.reached_from(self._chooser)
        self._searches = [function for function in self._reached if function in outline.searches]
        self._attempts: dict[Function, Attempt | None] = {}

    def cause(self) -> Cause | None:
        if not self._searches:
            return None
        below_search = self._helpers_of(self._searches)
        if cause := self._wrong_check(below_search):
            return cause
        conventions = self._conventions()
        if cause := self._wrong_score(conventions):
            return cause
        below_chooser = [f for f in self._helpers_of([self._chooser]) if f not in below_search]
        return self._wrong_check(below_chooser) or self._wrong_choice(conventions)

    # ---- 1. The checks

    def _helpers_of(self, callers: Sequence[Function]) -> list[Function]:
        """Return the functions that `callers` call, other than the search, the lowest first."""
        called = {callee for caller in callers for callee in self._outline.called_by(caller)}
        return [f for f in self._reached if f in called - {*self._searches, self._chooser}]

    def _wrong_check(self, helpers: Sequence[Function]) -> Cause | None:
        """Return the cause among the helpers, or None if all are right."""
        wrong: list[tuple[Attempt, Tested]] = []
        for function in helpers:
            attempt = self._attempt(function)
            tested = attempt.first_wrong() if attempt else None
            if attempt and tested:
                if self._by_name and jobs.has_known_job(function):
                    return self._lowest_cause(attempt, tested)
                wrong.append((attempt, tested))
        known = list(filter(None, map(self._attempt, helpers)))
        # With no name to go by, what looks like a wrong check may be a right part of one, such as
        # `check_rows`. Then the other parts are there too, and are unknown or look wrong as well.
        wrong_jobs = {attempt.job.name for attempt, _ in wrong}
        if len(known) < len(helpers) or len(wrong_jobs) < len(wrong):
            raise _CannotTellError
        if wrong:
            return self._lowest_cause(*wrong[0])
        # Functions that are each right may still disagree on whether the row comes first.
        with_a_row = [a.binding for a in known if jobs.ROW in a.binding and a.job.leaves]
        with_a_row += [
            a.binding for a in known if jobs.ROW in a.binding and a.job.name == "is_empty"
        ]
        if len({one.index(jobs.ROW) < one.index(jobs.COLUMN) for one in with_a_row}) > 1:
            raise _CannotTellError
        return None

    def _attempt(self, function: Function) -> Attempt | None:
        if function not in self._attempts:
            can_test = self._program.can_call(function) and not self._has_hidden_state(function)
            attempt = (
                jobs.attempt_at_its_job(function, self._setting, self._by_name)
                if can_test
                else None
            )
            self._attempts[function] = attempt
        return self._attempts[function]

    def _has_hidden_state(self, function: Function) -> bool:
        """Say whether `function` reads a variable that the search changes, such as a cache."""
        outline = self._outline
        used = outline.variables_used(outline.reached_from(function))
        others = (one for one in used if one.name != self._setting.place.variable)
        return any(outline.is_changed(one, self._reached) for one in others)

    def _lowest_cause(self, attempt: Attempt, tested: Tested) -> Cause:
        """Blame a wrong check, unless one that it calls is wrong itself."""
        has_untested_helper = False
        helpers = self._helpers_of([attempt.function])
        for helper in (one for one in helpers if one != attempt.function):
            lower = self._attempt(helper)
            lower_tested = lower.first_wrong() if lower else None
            is_named = self._by_name and jobs.has_known_job(helper)
            if lower and lower_tested and (is_named or len(helpers) == 1):
                self._attempts[attempt.function] = None  # in case they call each other
                return self._lowest_cause(lower, lower_tested)
            has_untested_helper |= lower is None or lower_tested is not None
        if has_untested_helper or not attempt.is_wrong_afresh(tested.case):
            raise _CannotTellError
        return self._check_cause(attempt, tested)

    def _check_cause(self, attempt: Attempt, tested: Tested) -> Cause:
        job, case, result = attempt.job, tested.case, tested.result
        is_meant = isinstance(result, Returned) and job.meaning(result) == tested.expected
        if job.cells and not job.leaves and isinstance(tested.expected, bool):
            cell = self._setting.encoding.cell_names[case.cell]
            fact = Sentence("fact.taken" if case.position[cell] else "fact.free", {"cell": cell})
        elif job.name == "turn" or job.name.startswith("result"):
            fact = Sentence("fact.turn", {"side": case.side or case.position.turn})
        elif job.name.startswith("free"):
            fact = Sentence("fact.free_cells", {"cells": ", ".join(case.position.legal_moves)})
        else:
            fact = _state_fact(case.position)
        return self._cause(
            attempt.function,
            self._setting.call_text(attempt.function, tested.arguments),
            case.position,
            result,
            tested.expected_cells if is_meant else None,
            self._program.show(tested.expected),
            fact,
        )

    # ---- 2. The search

    def _conventions(self) -> list[Convention]:
        """Return how each function of the search is called. May raise _CannotTellError."""
        is_a_pair = scores.is_a_pair(self._searches)
        conventions = []
        for function in self._searches:
            if not self._program.can_call(function) or self._has_hidden_state(function):
                raise _CannotTellError
            fit = scores.best_fit(function, self._setting, is_a_pair)
            if fit is None or not fit.is_plain or fit.has_a_flag_backwards:
                raise _CannotTellError
            conventions.append(fit.convention)
        if len({convention.viewpoint for convention in conventions}) > 1:
            raise _CannotTellError
        return conventions

    def _wrong_score(self, conventions: Sequence[Convention]) -> Cause | None:
        """Test the search on the boards that are fuller than the fault's, the fullest first."""
        setting = self._setting
        self._program.runner.end()
        for free in range(max(free_cells(self._fault.position), _LEAST_FREE_CELLS + 1)):
            level = [position for position in jobs.boards() if free_cells(position) == free]
            for convention in conventions:
                positions = [p for p in level if convention.applies_to(p, setting)]
                results = convention.results(positions, setting)
                for position, result in zip(positions, results, strict=False):
                    if cause := self._score_cause(convention, position, result):
                        return cause
        return None

    def _score_cause(
        self, convention: Convention, position: Position, result: Returned | BotError
    ) -> Cause | None:
        setting, function = self._setting, convention.function
        if isinstance(result, LateError):
            raise _CannotTellError  # it may only be slow
        cells = setting.encoding.cells(position)
        is_right = convention.is_right(position, result, setting)
        # A search may place its move, if it is also the function that chooses.
        is_tidy = isinstance(result, BotError) or result.cells == cells or function == self._chooser
        if is_right and is_tidy:
            return None
        if is_right and not (setting.place.variable or self._spoils_its_scores(convention)):
            raise _CannotTellError  # its callers may give it a copy of the board
        arguments = [setting.value(role, position) for role in convention.arguments]
        expected = {1: "> 0", 0: "0", -1: "< 0"}[convention.expected(position, setting)]
        fact = _state_fact(position) if position.outcome else _result_fact(position)
        call = setting.call_text(function, arguments)
        return self._cause(
            function, call, position, result, None if is_tidy else cells, expected, fact
        )

    def _spoils_its_scores(self, convention: Convention) -> bool:
        """Say whether the search gives any wrong score on a board with two or three free cells."""
        setting = self._setting
        level = (position for position in jobs.boards() if free_cells(position) in (2, 3))
        positions = [position for position in level if convention.applies_to(position, setting)]
        results = zip(positions, convention.results(positions, setting), strict=False)
        return not all(
            convention.is_right(position, result, setting) for position, result in results
        )

    # ---- 3. The choice

    def _wrong_choice(self, conventions: Sequence[Convention]) -> Cause | None:
        fault, setting, chooser = self._fault, self._setting, self._chooser
        if isinstance(fault.error, LateError) or chooser.name == EXPRESSION:
            return None
        if self._has_own_arguments and chooser in self._searches:
            return None  # the fault may be in the user's call
        own_scores = []
        for move in fault.position.legal_moves:
            after = fault.position.play(move)
            convention = next(one for one in conventions if one.applies_to(after, setting))
            score = convention.score(next(convention.results([after], setting)))
            own_scores.append((move, self._program.show(score)))
        side = convention.counts_for(after, setting)
        key = "cause.choice_fails" if fault.error else "cause.choice"
        details = {"function": excerpt(chooser.name), "played": fault.played, "best": fault.best[0]}
        notes: list[Sentence | BotError] = [fault.error] if fault.error else []
        notes.append(Sentence("cause.scores", {"side": side}))
        returned = str(fault.error) if fault.error else fault.played or ""
        file, line = self._place_of(chooser)
        finding = Sentence(key, details)
        return Cause(
            chooser.name,
            file,
            line,
            fault.position,
            returned,
            fault.best[0],
            finding,
            None,
            notes,
            own_scores,
        )

    # ---- Telling it

    def _cause(
        self,
        function: Function,
        call: str,
        position: Position,
        result: Returned | BotError,
        expected_cells: list[object] | None,
        expected: str,
        fact: Sentence,
    ) -> Cause:
        """Describe a wrong result. `expected_cells` is given if what is wrong is the board."""
        notes: list[Sentence | BotError] = []
        error = result if isinstance(result, BotError) else result.cut_short
        if error or isinstance(result, BotError):
            key, returned = "cause.fails", str(error)
            notes += filter(None, [error])
        elif expected_cells is not None:
            key = "cause.changes"
            returned, expected = _differences(self._setting, result.cells, expected_cells)
        else:
            key, returned = "cause.returns", excerpt(result.text)
        details = {"call": excerpt(call), "returned": returned, "expected": expected}
        file, line = self._place_of(function)
        finding = Sentence(key, details)
        return Cause(function.name, file, line, position, returned, expected, finding, fact, notes)

    def _place_of(self, function: Function) -> tuple[str, int]:
        return excerpt(
            self._program.sources.short_name(function.file) or function.file
        ), function.line


def _differences(setting: Setting, left: Sequence[object], right: Sequence[object]) -> list[str]:
    """Return the cells in which two boards differ, as each of them has those cells."""
    names, show = setting.encoding.cell_names, setting.program.show
    differing = [n for n in range(min(len(left), 9)) if left[n] != right[n]]
    return [
        ", ".join(f"{names[n]} = {show(cells[n])}" for n in differing) for cells in (left, right)
    ]


def _state_fact(position: Position) -> Sentence:
    outcome = position.outcome
    if outcome is None:
        return Sentence("fact.unfinished", {"cell": position.legal_moves[0]})
    if outcome.winner is None:
        return Sentence("fact.drawn")
    line = next(one for one in LINES if all(position[CELLS[n]] == outcome.winner for n in one))
    kind = "row" if line in ROWS else "column" if line in COLUMNS else "diagonal"
    ends = {"first": CELLS[min(line)], "last": CELLS[max(line)]}
    return Sentence(f"fact.{kind}", {"side": outcome.winner, **ends})


def _result_fact(position: Position) -> Sentence:
    winner = scores.side_that_wins(position)
    key = "fact.will_win" if winner else "fact.will_draw"
    return Sentence(key, {"mover": position.turn, "side": winner})
