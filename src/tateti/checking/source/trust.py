"""Decides whether a program may be graded by the best reading that was found for it.

A wrong verdict is worse than none. So a program that makes mistakes under its best reading is
graded only if nothing suggests that the mistakes are the reading's.
"""

import math
from collections.abc import Callable
from functools import cache
from random import Random

from tateti.checking.failures import excerpt
from tateti.checking.grading import unfinished_positions
from tateti.checking.source.encodings import (
    DIFFICULTY,
    MARK_ROLES,
    TURN_ROLES,
    Argument,
    Encoding,
    Reading,
    Role,
    Turn,
    encodings_for,
    free_cells,
    roles_for,
)
from tateti.checking.source.outline import EXPRESSION, last_name
from tateti.checking.source.probing import ABOUT_THE_END, Prober, Trial, probes
from tateti.checking.source.program import PROBE_SECONDS, Returned
from tateti.position import Position, opponent
from tateti.rules import DEFAULT_RULES
from tateti.rules.base import LINES
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_RACES = 40

SearchTest = Callable[[Reading], bool]  # says whether the search's scores are right in a reading


class Judge:
    """Corrects a reading that a faulty program made look better than the true one, or doubts it."""

    def __init__(self, prober: Prober, search_is_right: SearchTest) -> None:
        self._prober = prober
        self._program, self._rules = prober.program, prober.rules
        self._search_is_right = search_is_right

    def trusted(self, best: Trial) -> Reading | Sentence:
        """Return the reading by which to grade the program, or else the reason not to grade it."""
        if not best.faults:
            return self._with_its_turn(best)
        proven = self._with_proven_marks(self._with_marks_for_flags(best))
        if proven is None:
            return Sentence("bot.unknown_marks")
        proven = self._with_its_own_mark(proven)
        return self._doubt(proven) or self._with_its_turn(proven)

    def _with_its_turn(self, best: Trial) -> Reading:
        """Return the reading, with the way in which the program knows its side."""
        reading, answer = best.reading, [best.reading.answer]
        exchange: dict[Argument, Argument] = dict(
            zip(MARK_ROLES, reversed(MARK_ROLES), strict=True)
        )
        exchanged = tuple(exchange.get(role, role) for role in reading.arguments)
        if exchanged != reading.arguments and self._differs(
            best, reading._replace(arguments=exchanged)
        ):
            # It is asked as both sides, so the report's boards may as well have its own letters.
            if best.faults and reading.setting.encoding.x in ("O", "o"):
                reading = _with_marks_swapped(reading)
            return reading._replace(turn=Turn.TOLD)
        counted = reading._replace(turn=Turn.COUNTED)
        as_own = self._prober.trial(reading, answer, math.inf, side="X")
        to_beat = as_own.faults if as_own else best.faults + 1
        as_counted = self._prober.trial(counted, answer, to_beat, side="X")
        if as_counted and not (as_counted.faults and self._plays_the_other_mark(counted, "X")):
            return counted
        return reading

    def _plays_the_other_mark(self, reading: Reading, side: str) -> bool:
        """Say whether it mostly finishes the other side's line, where it could finish its own.

        A faulty program may make fewer mistakes with its marks swapped, because its wins then pass
        for blocks. This shows which mark is really its own.
        """
        if self._rules != DEFAULT_RULES:
            return False
        races = _races(side)
        results = self._prober.results(reading, [position for position, _, _ in races])
        blocks = sum(
            self._prober.answer_in(reading, position, result) == other_cell
            for (position, _, other_cell), result in zip(races, results, strict=False)
        )
        return blocks > 0.75 * len(races)

    def _with_marks_for_flags(self, best: Trial) -> Trial:
        """Return the trial with a mark for each `player` that was given True or False by mistake.

        A faulty Python program may happen to do better when it writes True on the board. In a real
        flag, a letter counts as true, so there the mark would change nothing.
        """
        reading = best.reading
        if not (self._program.sources.is_python and isinstance(reading.setting.encoding.o, str)):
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
        with_mark = self._prober.trial(passing(Role.OWN_MARK), [reading.answer], math.inf)
        return (
            with_mark if with_mark and self._differs(with_mark, passing(Role.IS_OWN_TURN)) else best
        )

    def _with_its_own_mark(self, best: Trial) -> Trial:
        """Return the trial with the marks swapped, if `best` gives the program the wrong one."""
        swapped = _with_marks_swapped(best.reading)
        is_backwards = self._plays_the_other_mark(best.reading, "O")
        if is_backwards and not self._plays_the_other_mark(swapped, "O"):
            return self._prober.trial(swapped, [swapped.answer], math.inf) or best
        return best

    def _with_proven_marks(self, best: Trial) -> Trial | None:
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
        for other in encodings_for(self._program):
            if other.empty == encoding.empty:
                rival = reading._replace(setting=reading.setting._replace(encoding=other))
                trial = self._prober.trial(
                    rival, [reading.answer], proven.faults if proven else math.inf
                )
                if trial and self._search_is_right(rival):
                    proven = trial
        return proven

    def _doubt(self, best: Trial) -> Sentence | None:
        """Return a reason to think that the faults of a trial are not the program's, if any."""
        reading, outline = best.reading, self._program.outline
        if reading.function.name == EXPRESSION:
            return None
        if self._prober.allows_extra_pieces and all(map(_could_be_a_game, best.moves)):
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
            if decides and variable.name not in settled and not ABOUT_THE_END.search(variable.name):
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
        results = self._program.call_all(calls, PROBE_SECONDS)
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
            if self._prober.answer_in(reading, position, result) != move:
                return True
        return False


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


def _with_marks_swapped(reading: Reading) -> Reading:
    setting = reading.setting
    return reading._replace(setting=setting._replace(encoding=setting.encoding.swapped()))


def _could_be_a_game(added: str | None) -> bool:
    """Say whether the pieces that a call added are those of two sides that took turns."""
    if added is None or added[0] not in "XO":  # nothing, or one legal move
        return True
    return added.count("O") - added.count("X") in (0, 1)
