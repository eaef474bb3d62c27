"""The jobs that a minimax program gives to its small functions, and the test of each job.

A function is tried against every job that its parameters fit. It is right if it does one of them on
every board. If it does one on most boards of every kind, that is its job and it is wrong.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from tateti.checking.failures import BotError
from tateti.checking.grading import all_positions
from tateti.checking.source.encodings import Role, Setting, free_cells, roles_by_name
from tateti.checking.source.outline import Function, Kind, Parameter
from tateti.checking.source.program import PROBE_SECONDS, Returned
from tateti.position import Position, opponent, pieces
from tateti.rules import DEFAULT_RULES

X_WON, O_WON, DRAWN, UNFINISHED = ANY_STATE = ("X", "O", "drawn", "unfinished")
_NOBODY_WON = (DRAWN, UNFINISHED)
_SAMPLE = 16  # boards of each state, to tell which job a function has
PLAIN = 0.6  # the share of each kind of board on which a function must do a job, to have that job


@cache
def boards() -> dict[Position, str]:
    """Return the state of every board of the classic game, those with fewest free cells first."""
    ordered = sorted(all_positions(DEFAULT_RULES), key=free_cells)
    return {p: (p.outcome.winner or DRAWN) if p.outcome else UNFINISHED for p in ordered}


class Case(NamedTuple):
    """One thing to ask a function."""

    position: Position
    side: str = ""  # whose mark it is given, if it takes one
    cell: int = -1  # in the program's own order, if it takes one

    @property
    def state(self) -> str:
        return boards()[self.position]


class Tested(NamedTuple):
    """The first case that a function gets wrong."""

    case: Case
    arguments: list[object]
    result: Returned | BotError
    expected: object  # the result that it should have
    expected_cells: list[object]


# ---- What a result means


def _truth(returned: Returned) -> object:
    return bool(returned.values[0]) if len(returned.values) == 1 else "neither"


def _first(returned: Returned) -> object:
    return returned.values[0] if returned.values else None


def _all(returned: Returned) -> object:
    return returned.values


def _indexes(returned: Returned) -> object:
    return sorted(returned.values, key=str)


def _pairs(returned: Returned) -> object:
    return sorted(zip(returned.values[::2], returned.values[1::2], strict=False), key=str)


def sign(value: object) -> object:
    """Return 1, 0 or -1 for a number, and None for anything else."""
    return (value > 0) - (value < 0) if isinstance(value, int | float) else None


# ---- What a result should be


def _free(case: Case, setting: Setting) -> list[int]:
    names = setting.encoding.cell_names
    return [number for number, name in enumerate(names) if not case.position[name]]


def _with_cell(case: Case, setting: Setting, value: object) -> list[object]:
    cells = setting.encoding.cells(case.position)
    cells[case.cell] = value
    return cells


def _after_move(case: Case, setting: Setting) -> list[object]:
    return _with_cell(case, setting, setting.encoding.mark(case.side or case.position.turn))


def _after_undo(case: Case, setting: Setting) -> list[object]:
    return _with_cell(case, setting, setting.encoding.empty[case.cell])


def _state_for_side(case: Case, setting: Setting) -> str:
    """Return the state as the case's side sees it: as though that side were X."""
    return opponent(case.state) if case.side == "O" and case.state in "XO" else case.state


class Job(NamedTuple):
    """Something that a function may be meant to do."""

    name: str
    states: Sequence[str]  # of the boards on which it must be done
    expected: Callable[[Case, Setting], object]
    meaning: Callable[[Returned], object] = _truth
    takes_mark: bool = False
    cells: str = ""  # which cells it is given, if it takes one: "free", "taken" or "all"
    leaves: Callable[[Case, Setting], list[object]] | None = None  # the board, if it changes it
    has_own_labels: bool = False  # whether the program chooses what to return for each state


def _anything(_: object, __: object = None) -> None:
    return None


_OPEN = (UNFINISHED,)
# Where a function does two of these, the earlier one says more about it.
JOBS = {
    job.name: job
    for job in (
        Job("winner", ANY_STATE, lambda c, _: c.state, _first, has_own_labels=True),
        Job("winner_for", ANY_STATE, _state_for_side, _first, True, has_own_labels=True),
        Job("has_line", ANY_STATE, lambda c, _: c.state == c.side, takes_mark=True),
        Job("is_over", ANY_STATE, lambda c, _: c.state != UNFINISHED),
        Job("any_line", ANY_STATE, lambda c, _: c.state not in _NOBODY_WON),
        Job("free_pairs", _OPEN, lambda c, s: [divmod(n, 3) for n in _free(c, s)], _pairs),
        Job("free_indexes", _OPEN, _free, _indexes),
        Job("free_from_1", _OPEN, lambda c, s: [n + 1 for n in _free(c, s)], _indexes),
        Job("free_count", _NOBODY_WON, lambda c, _: [free_cells(c.position)], _all),
        Job("is_full", _NOBODY_WON, lambda c, _: c.state == DRAWN),
        Job("has_room", _NOBODY_WON, lambda c, _: c.state != DRAWN),
        Job("turn", _OPEN, lambda c, s: s.encoding.mark(c.position.turn), _first),
        Job("other_mark", _OPEN, lambda c, s: s.encoding.mark(opponent(c.side)), _first, True),
        Job("copy", _OPEN, lambda c, s: s.encoding.cells(c.position), _all),
        Job("is_empty", _OPEN, lambda c, s: c.cell in _free(c, s), cells="all"),
        Job("place", _OPEN, _anything, _anything, True, "free", _after_move),
        Job("remove", ANY_STATE, _anything, _anything, False, "taken", _after_undo),
        Job("result", _OPEN, _after_move, _all, cells="free"),
        Job("result_for", _OPEN, _after_move, _all, True, "free"),
        # These take two numbers, for which a cell's row and column serve.
        Job("larger", _OPEN, lambda c, _: [max(divmod(c.cell, 3))], _all, cells="all"),
        Job("smaller", _OPEN, lambda c, _: [min(divmod(c.cell, 3))], _all, cells="all"),
    )
}
_SHOWS = Job("show", ANY_STATE, _anything, _anything)  # for a function that returns nothing
_UTILITY = Job(
    "utility",
    (X_WON, O_WON, DRAWN),
    lambda case, _: {X_WON: 1, O_WON: -1, DRAWN: 0}[case.state],
    lambda returned: sign(_first(returned)),
)
# In the hand-out's form and in CS50's, a name says what the function's job is.
_JOBS_BY_NAME = {
    "is_winner": [JOBS["has_line"]],
    "check_winner": [JOBS[name] for name in ("winner", "winner_for", "has_line", "any_line")],
    "is_full": [JOBS["is_full"]],
    "is_full_board": [JOBS["is_full"]],
    "is_empty": [JOBS["is_empty"]],
    "add_piece": [JOBS["place"]],
    "remove_piece": [JOBS["remove"]],
    "player": [JOBS["turn"]],
    "actions": [JOBS["free_pairs"]],
    "result": [JOBS["result"]],
    "winner": [JOBS["winner"]],
    "terminal": [JOBS["is_over"]],
    "utility": [_UTILITY],
}

# ---- Passing a case to a function

MARK, ROW, COLUMN, INDEX, INDEX_FROM_1, PAIR = "mark", "row", "column", "index", "from 1", "pair"
_CELL_FORMS = ((ROW, COLUMN), (COLUMN, ROW), (INDEX,), (INDEX_FROM_1,), (PAIR,))


def _bindings(function: Function, job: Job, setting: Setting) -> Iterator[list[object]]:
    """Yield each way to hand the job's inputs, and perhaps the board, to the parameters."""
    mark = (MARK,) if job.takes_mark else ()
    forms = _CELL_FORMS if job.cells else ((),)
    orders = dict.fromkeys(order for form in forms for order in (form + mark, mark + form))
    parameters = function.required
    for inputs in orders:
        lists: list[list[object]] = [list(inputs)]
        for at, kind in product(range(len(inputs) + 1), (Kind.BOARD, Kind.OBJECT)):
            lists.append([*inputs[:at], kind, *inputs[at:]])
        for binding in lists:
            if len(binding) != len(parameters) or not all(map(_suits, parameters, binding)):
                continue
            needs_no_board = job.name in ("other_mark", "larger", "smaller") and binding is lists[0]
            has_tuples = PAIR not in binding or setting.program.can_hold((0, 0))
            if has_tuples and (needs_no_board or setting.can_pass(function, binding)):
                yield binding


def _suits(parameter: Parameter, given: object) -> bool:
    """Say whether the parameter's type allows `given`, and its name does not speak against it."""
    if isinstance(given, Kind):
        return given in parameter.kinds
    roles = roles_by_name(parameter.name)
    is_named_otherwise = Kind.BOARD in roles or (Role.OWN_MARK in roles and given != MARK)
    return Kind.VALUE in parameter.kinds and not is_named_otherwise


def _arguments(binding: Sequence[object], case: Case, setting: Setting) -> list[object]:
    row, column = divmod(case.cell, 3)
    values: dict[object, object] = {
        MARK: setting.encoding.mark(case.side),
        ROW: row,
        COLUMN: column,
        INDEX: case.cell,
        INDEX_FROM_1: case.cell + 1,
        PAIR: (row, column),
    }
    return [values.get(given, given) for given in binding]


@cache
def _cases(job: Job, by_columns: bool, sample_size: int | None) -> list[Case]:
    """Return the job's cases, with fewest free cells first: all, or those of a sample of boards."""
    positions = [position for position, state in boards().items() if state in job.states]
    if sample_size:
        chosen = set()
        for state in job.states:
            alike = [position for position in positions if boards()[position] == state]
            chosen.update(Random(0).sample(alike, min(sample_size, len(alike))))
        positions = [position for position in positions if position in chosen]
    cases = []
    for position in positions:
        board = pieces(position)
        in_order = [board[3 * (n % 3) + n // 3] for n in range(9)] if by_columns else board
        wanted = {"free": [False], "taken": [True], "all": [False, True]}.get(job.cells)
        cells = [n for n in range(9) if bool(in_order[n]) in wanted] if wanted else [-1]
        sides = "XO" if job.takes_mark else [""]
        cases += [Case(position, side, cell) for side in sides for cell in cells]
    return cases


# ---- Testing a function


class Attempt:
    """One function, tried at one job with one way of passing its inputs."""

    def __init__(
        self, function: Function, job: Job, binding: list[object], setting: Setting
    ) -> None:
        self.function, self.job, self.binding = function, job, binding
        self._setting = setting
        sample = _cases(job, setting.encoding.by_columns, 2 if job.cells else _SAMPLE)
        results = list(self._results(sample))
        self._labels = self._learn_labels(sample, results) if job.has_own_labels else {}

        right: dict[object, list[bool]] = defaultdict(list)
        for number, case in enumerate(sample):
            is_right = number < len(results) and self._is_right(case, results[number])
            right[case.state, case.side].append(is_right)
        # The share of right answers on the kind of board where it does worst.
        self.agreement = min(sum(answers) / len(answers) for answers in right.values())

    def first_wrong(self) -> Tested | None:
        """Return the wrong case with the fewest free cells, or None if the function is right."""
        # A function that is given a cell hardly depends on the others, so a sample does for it.
        by_columns = self._setting.encoding.by_columns
        cases = _cases(self.job, by_columns, _SAMPLE if self.job.cells else None)
        for case, result in zip(cases, self._results(cases), strict=False):
            if not self._is_right(case, result):
                arguments = _arguments(self.binding, case, self._setting)
                return Tested(
                    case, arguments, result, self._expected(case), self._cells_after(case)
                )
        return None

    def is_wrong_afresh(self, case: Case) -> bool:
        """Ask about `case` again in a new process, which no earlier test can have spoilt."""
        self._setting.program.runner.end()
        return not self._is_right(case, next(self._results([case])))

    def _results(self, cases: Sequence[Case]) -> Iterator[Returned | BotError]:
        setting = self._setting
        calls = (
            setting.call(self.function, _arguments(self.binding, case, setting), case.position)
            for case in cases
        )
        return setting.program.call_all(calls, PROBE_SECONDS)

    def _expected(self, case: Case) -> object:
        expected = self.job.expected(case, self._setting)
        return self._labels[expected] if self._labels else expected

    def _cells_after(self, case: Case) -> list[object]:
        if self.job.leaves:
            return self.job.leaves(case, self._setting)
        return self._setting.encoding.cells(case.position)

    def _is_right(self, case: Case, result: Returned | BotError) -> bool:
        if isinstance(result, BotError) or result.cut_short:
            return False
        meaning, expected = self.job.meaning(result), self._expected(case)
        is_meant = meaning == expected or all(map(self._means_nobody, (meaning, expected)))
        return is_meant and result.cells == self._cells_after(case)

    def _means_nobody(self, winner: object) -> bool:
        """Say whether `winner` is None or an empty cell's text, which a caller treats alike."""
        is_empty = isinstance(winner, str) and winner in self._setting.encoding.empty
        return self.job.has_own_labels and (winner is None or is_empty)

    def _learn_labels(
        self, cases: Sequence[Case], results: Sequence[Returned | BotError]
    ) -> dict[object, object]:
        """Return what the function usually gives for each state, such as 10, -10, 0 and 0."""
        seen: dict[object, Counter[object]] = {state: Counter() for state in ANY_STATE}
        for case, result in zip(cases, results, strict=False):
            if isinstance(result, Returned):
                seen[self.job.expected(case, self._setting)][self.job.meaning(result)] += 1
        labels = {
            state: max(given, key=given.__getitem__, default=None) for state, given in seen.items()
        }
        x, o = self._setting.encoding.x, self._setting.encoding.o
        winners = (labels[X_WON], labels[O_WON])
        tells_them_apart = len({*winners} - {labels[DRAWN], labels[UNFINISHED]}) == 2
        # With 1 and -1 for marks, what looks like the loser's mark may be a score.
        names_the_loser = winners == (o, x) and {x, o} != {1, -1} and not self.job.takes_mark
        if names_the_loser or not tells_them_apart:
            labels |= {X_WON: x, O_WON: o}
        return labels


def attempt_at_its_job(function: Function, setting: Setting, by_name: bool) -> Attempt | None:
    """Return the test of the job that `function` has, or None if that cannot be told.

    `by_name` says whether the program is in a form where names can be trusted.
    """

    def attempts(jobs: Sequence[Job]) -> Iterator[Attempt]:
        for job in jobs:
            for binding in _bindings(function, job, setting):
                yield Attempt(function, job, binding, setting)

    if by_name and function.name in _JOBS_BY_NAME:
        named = list(attempts(_JOBS_BY_NAME[function.name]))
        if named:
            return max(named, key=lambda attempt: attempt.agreement)
    for job in JOBS.values():
        best = max(attempts([job]), key=lambda attempt: attempt.agreement, default=None)
        if best and best.agreement >= PLAIN:
            return best
    if not function.returns_value:
        return next((one for one in attempts([_SHOWS]) if one.agreement == 1), None)
    return None


def has_known_job(function: Function) -> bool:
    """Say whether the hand-out or CS50 gives this name a job."""
    return function.name in _JOBS_BY_NAME
