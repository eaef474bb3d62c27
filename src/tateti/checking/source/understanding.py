"""Finds out how to ask a program for its move, by trying each encoding on a few positions.

A wrong verdict is worse than none. So a program that makes mistakes under its best reading is
graded only if nothing suggests that the mistakes are the reading's.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from random import Random
from typing import NamedTuple

from tateti.checking.failures import BotError, BrokenError, LateError, excerpt
from tateti.checking.grading import move_values, unfinished_positions
from tateti.checking.source.encodings import (
    ANSWERS,
    DIFFICULTY,
    MARK_ROLES,
    PLACED,
    TURN_ROLES,
    Answer,
    Argument,
    Encoding,
    Reading,
    Role,
    Setting,
    Turn,
    encodings_for,
    free_cells,
    move_given,
    pieces_added,
    roles_by_name,
    roles_for,
)
from tateti.checking.source.outline import EXPRESSION, Function, Kind, Variable, last_name
from tateti.checking.source.program import PROBE_SECONDS, Place, Program, Returned
from tateti.position import Position, opponent
from tateti.rules import DEFAULT_RULES
from tateti.rules.base import LINES
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_MUST_BE_LEGAL = 6  # of the probes. An illegal answer to a later one only counts as a mistake.
_PROBES = 90
_RACES = 40
_MOST_TIME_OUTS = 4  # for one function
_MOST_ARGUMENT_LISTS = 48  # for one function
# Such a variable has the right value from the start, so it is no reason to doubt a reading.
_ABOUT_THE_END = re.compile(r"over|end|fin|run|active|done|playing|winner|gana|score", re.I)

SearchTest = Callable[[Reading], bool]  # says whether the search's scores are right in a reading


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


@cache
def _races(side: str) -> list[tuple[Position, str, str]]:
    """Return positions where each side has one line to finish, with its cell and the other's."""
    races = []
    for position in unfinished_positions(DEFAULT_RULES):
        if position.turn == side and free_cells(position) <= 5:
            own, other = (_finishing_cells(position, one) for one in (side, opponent(side)))
            if len(own) == len(other) == 1 and own != other:
                races.append((position, own.pop(), other.pop()))
    return Random(0).sample(races, _RACES)


def _finishing_cells(position: Position, side: str) -> set[str]:
    lines = ([CELLS[number] for number in line] for line in LINES)
    nearly = [line for line in lines if [position[cell] for cell in line].count(side) == 2]
    return {cell for line in nearly for cell in line if not position[cell]}


class Prober:
    """Tries readings of one program, and remembers how the tries failed."""

    def __init__(self, program: Program, rules: str) -> None:
        self.program = program
        self.time_outs = 0
        self.allows_extra_pieces = False  # as a program leaves that does not undo what it tries
        self._rules = rules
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
        positions = probes(self._rules, side)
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
        positions = probes(self._rules, "O")[:_MUST_BE_LEGAL]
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

    # ---- Judging the best reading

    def with_its_turn(self, best: Trial) -> Reading:
        """Return the reading, with the way in which the program knows its side."""
        reading, answer = best.reading, [best.reading.answer]
        exchange: dict[Argument, Argument] = dict(
            zip(MARK_ROLES, reversed(MARK_ROLES), strict=True)
        )
        exchanged = tuple(exchange.get(role, role) for role in reading.arguments)
        if exchanged != reading.arguments and self._differs(
            best, reading._replace(arguments=exchanged)
        ):
            return reading._replace(turn=Turn.TOLD)
        counted = reading._replace(turn=Turn.COUNTED)
        as_own = self.trial(reading, answer, math.inf, side="X")
        to_beat = as_own.faults if as_own else best.faults + 1
        as_counted = self.trial(counted, answer, to_beat, side="X")
        if as_counted and not (as_counted.faults and self.plays_the_other_mark(counted, "X")):
            return counted
        return reading

    def plays_the_other_mark(self, reading: Reading, side: str) -> bool:
        """Say whether it mostly finishes the other side's line, where it could finish its own.

        A faulty program may make fewer mistakes with its marks swapped, because its wins then pass
        for blocks. This shows which mark is really its own.
        """
        if self._rules != DEFAULT_RULES:
            return False
        races = _races(side)
        results = self.results(reading, [position for position, _, _ in races])
        blocks = sum(
            self.answer_in(reading, position, result) == other_cell
            for (position, _, other_cell), result in zip(races, results, strict=False)
        )
        return blocks > 0.75 * len(races)

    def with_marks_for_flags(self, best: Trial) -> Trial:
        """Return the trial with a mark for each `player` that was given True or False by mistake.

        A faulty Python program may happen to do better when it writes True on the board. In a real
        flag, a letter counts as true, so there the mark would change nothing.
        """
        reading = best.reading
        if not (self.program.sources.is_python and isinstance(reading.setting.encoding.o, str)):
            return best

        def passing(new_role: Role) -> Reading:
            pairs = zip(reading.function.parameters, reading.arguments, strict=False)
            arguments = (
                new_role if role in TURN_ROLES and roles_for(one)[0] is Role.OWN_MARK else role
                for one, role in pairs
            )
            return reading._replace(arguments=tuple(arguments))

        if passing(Role.OWN_MARK) == reading:
            return best
        with_mark = self.trial(passing(Role.OWN_MARK), [reading.answer], math.inf)
        return (
            with_mark if with_mark and self._differs(with_mark, passing(Role.IS_OWN_TURN)) else best
        )

    def with_its_own_mark(self, best: Trial) -> Trial:
        """Return the trial with the marks swapped, if `best` gives the program the wrong one."""
        setting = best.reading.setting
        swapped = best.reading._replace(
            setting=setting._replace(encoding=setting.encoding.swapped())
        )
        if self.plays_the_other_mark(best.reading, "O") and not self.plays_the_other_mark(
            swapped, "O"
        ):
            return self.trial(swapped, [swapped.answer], math.inf) or best
        return best

    def with_proven_marks(self, best: Trial, search_is_right: SearchTest) -> Trial | None:
        """Return a trial whose two marks the program is shown to know, or None.

        It knows a mark if its moves change when a strange one takes that mark's place. A faulty
        choice may ignore the pieces altogether, and then only a right search can show it.
        """
        reading, encoding = best.reading, best.reading.setting.encoding
        strange = "?" if isinstance(encoding.x, str) else 7
        with_strange = (encoding._replace(x=strange), encoding._replace(o=strange))
        if all(self._differs(best, reading, other) for other in with_strange):
            return best
        proven = None
        for other in encodings_for(self.program):
            if other.empty == encoding.empty:
                rival = reading._replace(setting=reading.setting._replace(encoding=other))
                trial = self.trial(rival, [reading.answer], proven.faults if proven else math.inf)
                if trial and search_is_right(rival):
                    proven = trial
        return proven

    def doubt(self, best: Trial) -> Sentence | None:
        """Return a reason to think that the faults of a trial are not the program's, if any."""
        reading, outline = best.reading, self.program.outline
        if reading.function.name == EXPRESSION:
            return None
        if self.allows_extra_pieces and all(map(_could_be_a_game, best.moves)):
            return Sentence("bot.plays_both_sides", {"function": excerpt(reading.function.name)})
        names = [parameter.name for parameter in reading.function.parameters]
        for name in names + [variable.name for variable in outline.inputs_of(reading.function)]:
            if DIFFICULTY.search(last_name(name)):
                return Sentence("bot.unknown_difficulty", {"name": excerpt(name)})
        searches = [f for f in outline.reached_from(reading.function) if f in outline.searches]
        deciding = [reading.function, *(f for one in searches for f in outline.reached_from(one))]
        settled = {reading.setting.place.variable, *dict(reading.setting.variables)}
        for variable in outline.inputs_of(reading.function):
            decides = variable in outline.variables_used(deciding)
            if (
                decides
                and variable.name not in settled
                and not _ABOUT_THE_END.search(variable.name)
            ):
                return Sentence("bot.unknown_variable", {"name": excerpt(variable.name)})
        return None

    def _differs(self, best: Trial, reading: Reading, board: Encoding | None = None) -> bool:
        """Say whether `reading` gives other moves than `best`. `board` rewrites only the cells."""
        positions = probes(self._rules, "O")
        calls = [reading.call_in(position) for position in positions]
        if board:
            calls = [
                c._replace(cells=board.cells(p)) for c, p in zip(calls, positions, strict=True)
            ]
        results = self.program.call_all(calls, PROBE_SECONDS)
        for position, call, result, move in zip(
            positions, calls, results, best.moves, strict=False
        ):
            if isinstance(result, Returned) and len(result.cells) == 9:
                # Put back the usual marks, so that only the program's own changes are seen.
                usual = best.reading.call_in(position).cells
                cells = zip(result.cells, call.cells, usual, strict=True)
                result = result._replace(
                    cells=[u if now == sent else now for now, sent, u in cells]
                )
            if self.answer_in(reading, position, result) != move:
                return True
        return False


def understand(
    program: Program, rules: str, known: Reading | None, search_is_right: SearchTest
) -> Reading:
    """Return the way to ask `program` for its move. Raises BotError if none is found.

    `known` is the reading that the program's form calls for, if it is in CS50's or the hand-out's.
    """
    outline, prober = program.outline, Prober(program, rules)
    if known:
        return _instead_of(known, prober, search_is_right) or known
    expression = outline.function(EXPRESSION)
    choosers = [expression] if expression else outline.choosers
    # The search itself may give the move, but only if no other function chooses one.
    searches = [] if expression else outline.searches
    best = prober.best_trial(choosers) or prober.best_trial(searches)
    if best is None and not prober.time_outs:
        prober.allows_extra_pieces = True
        best = prober.best_trial(choosers)
    if best is None:
        error = prober.usual_error()
        if error and error.reason.key == "bot.late":
            raise BrokenError(Sentence("bot.hangs"), *error.notes)
        why = (Sentence("bot.usual_error"), error) if error else ()
        raise _refusal(program, [*choosers, *searches], why)
    trusted = _trusted(best, prober, search_is_right)
    if isinstance(trusted, Sentence):
        raise _refusal(program, [*choosers, *searches], [trusted])
    return trusted


def _trusted(best: Trial, prober: Prober, search_is_right: SearchTest) -> Reading | Sentence:
    """Return the reading by which to grade the program, or else the reason not to grade it."""
    if not best.faults:
        return prober.with_its_turn(best)
    proven = prober.with_proven_marks(prober.with_marks_for_flags(best), search_is_right)
    if proven is None:
        return Sentence("bot.unknown_marks")
    proven = prober.with_its_own_mark(proven)
    return prober.doubt(proven) or prober.with_its_turn(proven)


def _instead_of(known: Reading, prober: Prober, search_is_right: SearchTest) -> Reading | None:
    """Return another reading, if the program only looks as though it were in a known form."""
    outline = prober.program.outline
    if not outline.searches or prober.trial(known, [known.answer], 1) or prober.time_outs:
        return None
    answers_as_known = prober.gives_a_legal_move(known)
    best = prober.best_trial([known.function], avoid=known.setting.encoding)
    if not (best or answers_as_known):
        callers = [f for f in outline.choosers if known.function in outline.called_by(f)]
        best = prober.best_trial(callers)
    if best is None or (best.faults and answers_as_known):
        return None
    trusted = _trusted(best, prober, search_is_right)
    return None if isinstance(trusted, Sentence) else trusted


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
        if _ABOUT_THE_END.search(variable.name):
            roles = [Role.ZERO] if variable.is_unset else []
        elif not roles or Role.OWN_MARK in roles:
            roles = list(MARK_ROLES)
        options.append([None, *((variable.name, role) for role in roles)])
    return sorted((tuple(filter(None, way)) for way in product(*options)), key=len)


def _repeats_a_mark(arguments: Sequence[Argument]) -> bool:
    return any(arguments.count(role) > 1 for role in MARK_ROLES)


def _could_be_a_game(added: str | None) -> bool:
    """Say whether the pieces that a call added are those of two sides that took turns."""
    if added is None or added[0] not in "XO":  # nothing, or one legal move
        return True
    return added.count("O") - added.count("X") in (0, 1)


def _refusal(
    program: Program, tried: Sequence[Function], why: Sequence[Sentence | BotError]
) -> BotError:
    """Say what was tried, and show a `--call` to start from."""
    load_error = program.fault_in_loading
    if not tried:
        headings = excerpt("; ".join(function.heading for function in program.outline.functions))
        it_has = Sentence("bot.it_has", {"functions": headings}) if headings else None
        return BotError(Sentence("bot.no_search"), it_has, load_error, _example_call(None))
    if tried[0].name == EXPRESSION:
        return BrokenError(Sentence("bot.call_not_understood"), *why, load_error)
    names = excerpt(", ".join(function.name for function in tried))
    reason = Sentence("bot.not_understood", {"functions": names})
    likeliest = min(tried, key=program.outline.reads_the_keyboard)
    return BrokenError(reason, *why, load_error, _example_call(likeliest))


def _example_call(function: Function | None) -> Sentence:
    call = "best_move(board, player)"
    if function:
        texts: dict[Argument, str] = {Kind.BOARD: "board", Kind.OBJECT: "board"}
        texts |= {Role.OWN_MARK: "player", Role.ZERO: "0", Role.IS_OWN_TURN: "1"}
        texts |= {Role.LOWEST: "-1000", Role.HIGHEST: "1000"}
        arguments = [texts.get(roles_for(one)[0], one.name) for one in function.required]
        # A C pointer could be the board or a place for a result, and only one is the board.
        names = (one.name for one in function.required)
        arguments = [
            name if text == "board" and "board" in arguments[:number] else text
            for number, (name, text) in enumerate(zip(names, arguments, strict=True))
        ]
        call = f"{function.name.replace('.', '().')}({', '.join(arguments)})"
    return Sentence("bot.try_call", {"call": excerpt(call)})
