"""What the two ways of checking a program share: its faults, and the count of them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tateti.analysis import analyse
from tateti.players.bots.failures import BotError, LateError
from tateti.position import Position
from tateti.rules.results import best_moves

KINDS = (BEST, SLOWER, MISTAKES, ERRORS) = ("best", "slower", "mistakes", "errors")
MOST_TIME_OUTS = 3
MOST_EXAMPLES = 10

Ask = Callable[[Position], str]  # gives a legal move, or raises BotError
Progress = Callable[["Tally", int, int], None]  # gets the report so far, how many are done, of all


class Fault(NamedTuple):
    position: Position
    played: str | None
    error: BotError | None = None

    @property
    def kind(self) -> str:
        return ERRORS if self.error else MISTAKES

    @property
    def best(self) -> list[str]:
        return best_moves(analyse(self.position))


class Tally:
    """What any check counts. A broken program makes thousands of errors, so only some are kept."""

    def __init__(self, rules: str, sides: str) -> None:
        self.rules = rules
        self.counts: dict[str, Counter[str]] = {side: Counter() for side in sides}
        self._errors: dict[object, list[Fault]] = {}  # the first few of each sort
        self._time_outs = 0
        self.interrupted = False

    def note_error(self, position: Position, error: BotError) -> None:
        self.counts[position.turn][ERRORS] += 1
        self._time_outs += isinstance(error, LateError)
        alike = self._errors.setdefault(error.sort, [])
        if len(alike) < MOST_EXAMPLES:
            alike.append(Fault(position, error.played, error))

    @property
    def totals(self) -> Counter[str]:
        return sum(self.counts.values(), Counter())

    @property
    def passed(self) -> bool:
        return not (self.totals[MISTAKES] or self.totals[ERRORS])

    @property
    def gave_up(self) -> bool:
        return self._time_outs >= MOST_TIME_OUTS

    @property
    def complete(self) -> bool:
        return not (self.gave_up or self.interrupted)

    @property
    def distinct_errors(self) -> list[Fault]:
        return [alike[0] for alike in self._errors.values()]
