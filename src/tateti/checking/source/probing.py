"""Tries the encodings of `encodings.py` on a program, in a few positions, to find the best."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from random import Random
from typing import NamedTuple

from tateti.checking.failures import BotError, LateError
from tateti.checking.grading import move_values, unfinished_positions
from tateti.checking.source.encodings import (
    ANSWERS,
    MARK_ROLES,
    PLACED,
    Answer,
    Argument,
    Encoding,
    Reading,
    Role,
    Setting,
    encodings_for,
    free_cells,
    move_given,
    pieces_added,
    roles_by_name,
    roles_for,
)
from tateti.checking.source.outline import EXPRESSION, Function, Kind, Variable
from tateti.checking.source.program import PROBE_SECONDS, Place, Program, Returned
from tateti.position import Position

_MUST_BE_LEGAL = 6  # of the probes. An illegal answer to a later one only counts as a mistake.
_PROBES = 90
_MOST_TIME_OUTS = 4  # for one function
_MOST_ARGUMENT_LISTS = 48  # for one function
# Such a variable has the right value from the start, so it is no reason to doubt a reading.
ABOUT_THE_END = re.compile(r"over|end|fin|run|active|done|playing|winner|gana|score", re.I)


class Trial(NamedTuple):
    """A reading, and what it gave in the probing positions."""

    reading: Reading
    faults: int
    moves: list[str | None]  # as `Prober.answer_in` gives them


@cache
def probes(rules: str, side: str) -> list[Position]:
    """Return positions with few free cells, which are quick to search, and a wrong move to make.

    The first few are won, since many a faulty program gives no move unless one of them wins.
    """
    positions = [p for p in unfinished_positions(rules) if p.turn == side and free_cells(p) <= 5]
    Random(0).shuffle(positions)
    telling = (p for p in positions if len({value.result for value in move_values(p).values()}) > 1)
    chosen = list(islice(telling, _PROBES))
    first = [p for p in chosen if _result(p) == "win"][:_MUST_BE_LEGAL]
    lost = [p for p in positions if _result(p) == "loss"][:4]
    return list(dict.fromkeys([*first, *chosen, *lost]))


def _result(position: Position) -> str:
    return max(move_values(position).values()).result


class Prober:
    """Tries readings of one program, and remembers how the tries failed."""

    def __init__(self, program: Program, rules: str) -> None:
        self.program = program
        self.time_outs = 0
        self.allows_extra_pieces = False  # as a program leaves that does not undo what it tries
        self.rules = rules
        self._tries = 0
        self._errors: dict[object, BotError] = {}
        self._error_counts: Counter[object] = Counter()

    # ---- One reading

    def results(self, reading: Reading, positions: Sequence[Position]) -> list[Returned | BotError]:
        """Return what the reading's call gives in each position, up to any crash or time-out."""
        calls = [reading.call_in(position) for position in positions]
        results = list(self.program.call_all(calls, PROBE_SECONDS))
        if isinstance(results[-1], LateError):
            # A function that waits for a person will do so under every reading.
            waits = results[-1].reason.key == "bot.waits_for_input"
            self.time_outs += _MOST_TIME_OUTS if waits else 1
        return results

    def trial(
        self, reading: Reading, answers: Sequence[Answer], to_beat: float, side: str = "O"
    ) -> Trial | None:
        """Try each form of answer, and return the best if it has fewer faults than `to_beat`."""
        positions = probes(self.rules, side)
        trials = [Trial(reading._replace(answer=answer), 0, []) for answer in answers]
        self._tries += 1
        # Most readings fail at once, so the positions are asked in growing batches.
        for start, end in ((0, 1), (1, _MUST_BE_LEGAL), (_MUST_BE_LEGAL, 24), (24, len(positions))):
            batch = positions[start:end]
            results = self.results(reading, batch)
            self._note_failure(results[0] if start == 0 else None)
            trials = [self._continued(trial, batch, results) for trial in trials]
            trials = [trial for trial in trials if all(trial.moves[:_MUST_BE_LEGAL])]
            trials = [trial for trial in trials if trial.faults < to_beat]
            if not trials:
                return None
        return min(trials, key=lambda trial: trial.faults)

    def gives_a_legal_move(self, reading: Reading) -> bool:
        """Say whether any of the first probes gets a legal answer."""
        positions = probes(self.rules, "O")[:_MUST_BE_LEGAL]
        trial = self._continued(Trial(reading, 0, []), positions, self.results(reading, positions))
        return any(trial.moves)

    def answer_in(
        self, reading: Reading, position: Position, result: Returned | BotError
    ) -> str | None:
        """Return the legal move in a result, or else the extra pieces if allowed, or else None."""
        if isinstance(result, BotError):
            return None
        encoding = reading.setting_in(position).encoding
        move = move_given(reading.answer, result, position, encoding)
        if move in position.legal_moves:
            return move
        if self.allows_extra_pieces and reading.answer == PLACED:
            return pieces_added(result, position, encoding)
        return None

    def _continued(
        self, trial: Trial, positions: Sequence[Position], results: Sequence[Returned | BotError]
    ) -> Trial:
        """Add more positions to a trial. Those after a crash count as faults."""
        faults, moves = trial.faults, list(trial.moves)
        for number, position in enumerate(positions):
            move = self.answer_in(trial.reading, position, results[min(number, len(results) - 1)])
            values = move_values(position)
            value = values.get(move or "")
            faults += value is None or value.result != max(values.values()).result
            moves.append(move)
        return Trial(trial.reading, faults, moves)

    def _note_failure(self, result: Returned | BotError | None) -> None:
        error = result.cut_short if isinstance(result, Returned) else result
        if error:
            self._errors.setdefault(error.sort, error)
            self._error_counts[error.sort] += 1

    def usual_error(self) -> BotError | None:
        """Return the error that came under most readings, which is then not their fault."""
        for sort, count in self._error_counts.most_common(1):
            if count > self._tries / 2:
                return self._errors[sort]
        return None

    # ---- All the readings of some functions

    def best_trial(
        self, functions: Sequence[Function], avoid: Encoding | None = None
    ) -> Trial | None:
        """Return the reading with the fewest faults. The encoding `avoid` is not tried."""
        best = None
        for function in filter(self.program.can_call, functions):
            self.time_outs = 0
            for variable, layouts in self._boards(function):
                for reading in self._readings(function, variable, layouts, avoid):
                    best = self.trial(reading, ANSWERS, best.faults if best else math.inf) or best
                    if best and best.faults == 0:
                        return best
                if variable:
                    self.program.runner.end()  # it may not have been the board, and is now spoilt
        return best

    def _boards(self, function: Function) -> list[tuple[str | None, Sequence[str]]]:
        """Return each variable that could be the board, and None for one that is only passed."""
        outline = self.program.outline
        reached = outline.reached_from(function)
        variables = [variable for variable in outline.variables_used(reached) if variable.layouts]
        variables.sort(key=lambda variable: Kind.BOARD not in roles_by_name(variable.name))
        passed = [layout for parameter in function.required for layout in parameter.layouts]
        in_variables = [(variable.name, variable.layouts) for variable in variables]
        return [*in_variables, (None, list(dict.fromkeys(passed)))]

    def _readings(
        self,
        function: Function,
        variable: str | None,
        layouts: Sequence[str],
        avoid: Encoding | None,
    ) -> Iterator[Reading]:
        outline = self.program.outline
        reached = outline.reached_from(function)
        # What the search assigns to is one of its results, unless its name says otherwise.
        inputs = [
            one
            for one in outline.inputs_of(function)
            if one.name != variable
            and (roles_by_name(one.name) or not outline.is_changed(one, reached))
        ]
        for layout in layouts:
            slow_empties = []
            for encoding in encodings_for(self.program):
                if avoid and (encoding.empty, {encoding.x, encoding.o}) == (
                    avoid.empty,
                    {avoid.x, avoid.o},
                ):
                    continue
                setting = Setting(self.program, Place(variable, layout), encoding, "O")
                for arguments, variables in _argument_lists(function, inputs, setting):
                    if self.time_outs >= _MOST_TIME_OUTS:
                        return
                    if encoding.empty in slow_empties:
                        break
                    time_outs_before = self.time_outs
                    yield Reading(function, arguments, setting._replace(variables=variables))
                    if self.time_outs > time_outs_before:  # it may be looking for a free cell
                        slow_empties.append(encoding.empty)


def _argument_lists(
    function: Function, inputs: Sequence[Variable], setting: Setting
) -> list[tuple[tuple[Argument, ...], tuple[tuple[str, Argument], ...]]]:
    """Return the ways to fill the parameters and set the inputs, those that set fewest first."""
    options = [roles_for(parameter) for parameter in function.required]
    if function.name == EXPRESSION:
        options = [[Role.OWN_MARK] if Role.OWN_MARK in roles else roles for roles in options]
    lists = [
        arguments
        for arguments in islice(product(*options), 10_000)
        if setting.can_pass(function, arguments) and not _repeats_a_mark(arguments)
    ]
    settings = _ways_to_set(tuple(inputs))

    def fits_the_language(values: Iterable[Argument]) -> bool:
        return all(setting.program.can_hold(one) for one in values if isinstance(one, str))

    ways = (
        (arguments, variables)
        for variables in settings
        for arguments in lists
        if fits_the_language([*arguments, *dict(variables).values()])
    )
    chosen = list(islice(ways, _MOST_ARGUMENT_LISTS))
    if setting.place.variable:  # then the board need not be passed for a parameter of any name
        chosen.sort(key=lambda way: Kind.BOARD in way[0])
    return chosen


@cache
def _ways_to_set(inputs: tuple[Variable, ...]) -> list[tuple[tuple[str, Argument], ...]]:
    options = []
    for variable in inputs[:5]:
        roles = [role for role in roles_by_name(variable.name) if not isinstance(role, Kind)]
        if ABOUT_THE_END.search(variable.name):
            roles = [Role.ZERO] if variable.is_unset else []
        elif not roles or Role.OWN_MARK in roles:
            roles = list(MARK_ROLES)
        options.append([None, *((variable.name, role) for role in roles)])
    return sorted((tuple(filter(None, way)) for way in product(*options)), key=len)


def _repeats_a_mark(arguments: Sequence[Argument]) -> bool:
    return any(arguments.count(role) > 1 for role in MARK_ROLES)
