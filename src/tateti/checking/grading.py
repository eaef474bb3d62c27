"""What the two ways of checking a program share: its faults, and the count of them.

Checks a program under a solved rule set, by asking it about every position.

Checks a program under a rule set too large to solve, by playing games against it.
"""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from functools import cache
from random import Random
from typing import NamedTuple

from tateti.analysis import analyse
from tateti.background import NEVER_STOP
from tateti.checking.failures import BotError, LateError, UnaskedError
from tateti.players.base import History, Player
from tateti.position import Position, opponent
from tateti.rules.results import Value, best_moves

# ---- What the two ways of checking a program share: its faults, and the count of them.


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


# ---- Checks a program under a solved rule set, by asking it about every position.


class Report(Tally):
    def __init__(self, rules: str, sides: str) -> None:
        super().__init__(rules, sides)
        self.answers: dict[Position, str | None] = {}  # None for an error
        self._mistakes: list[tuple[int, Fault]] = []

    def note_move(self, position: Position, move: str) -> None:
        values = analyse(position)
        best, got = max(values.values()), values[move]
        kind = _kind(best, got)
        self.answers[position] = move
        self.counts[position.turn][kind] += 1
        if kind == MISTAKES:
            self._mistakes.append((_plies_to_see(best, got), Fault(position, move)))

    def note_error(self, position: Position, error: BotError) -> None:
        super().note_error(position, error)
        self.answers[position] = None

    @property
    def mistakes(self) -> list[Fault]:
        """The plainest first: those that show soonest, and of them the earliest in a game."""
        return [fault for _, fault in sorted(self._mistakes, key=lambda pair: pair[0])]

    @property
    def only_correct_side(self) -> str | None:
        """Of a program that is right as one side and wrong as the other."""
        correct = [side for side, n in self.counts.items() if not (n[MISTAKES] or n[ERRORS])]
        return correct[0] if correct and self.complete and not self.passed else None

    @property
    def examples(self) -> list[Fault]:
        """Errors first, but not so many that they crowd out the mistakes."""
        repeats = [fault for alike in self._errors.values() for fault in alike[1:]]
        errors, mistakes = self.distinct_errors + repeats, self.mistakes
        room = max(MOST_EXAMPLES // 2, MOST_EXAMPLES - len(mistakes))
        return (errors[:room] + mistakes)[:MOST_EXAMPLES]

    def losing_game(self, side: str) -> list[str] | None:
        return shortest_loss(Position(rules=self.rules), side, self.answers)


def check_positions(ask: Ask, rules: str, sides: str, progress: Progress) -> Report:
    """Raises UnaskedError if the program never got as far as its first question."""
    report = Report(rules, sides)
    positions = [position for position in unfinished_positions(rules) if position.turn in sides]
    for done, position in enumerate(positions):
        progress(report, done, len(positions))
        try:
            report.note_move(position, ask(position))
        except BotError as error:
            if isinstance(error, UnaskedError) and not done:
                raise
            report.note_error(position, error)
            if report.gave_up:
                break
    return report


@cache
def unfinished_positions(rules: str) -> list[Position]:
    """Of every game that X began, the earliest first."""
    found = [Position(rules=rules)]
    seen = set(found)
    for position in found:
        for after in map(position.play, position.legal_moves):
            if after not in seen:
                seen.add(after)
                found.append(after)
    return [position for position in found if position.legal_moves]


def shortest_loss(
    start: Position, side: str, answers: Mapping[Position, str | None]
) -> list[str] | None:
    """The moves of a game that `side` loses, on the board or by an error, if it answers so.

    The search is breadth first, so the game is a shortest, and has no repetition to make it a draw.
    """
    games: deque[tuple[Position, list[str]]] = deque([(start, [])])
    seen = {start}
    while games:
        position, moves = games.popleft()
        outcome = position.outcome
        if outcome and outcome.winner == opponent(side):
            return moves
        if position.turn != side:
            choices = position.legal_moves
        elif position not in answers:  # the game is over, or the check stopped before it
            continue
        elif answer := answers[position]:
            choices = (answer,)
        else:
            return moves
        for move in choices:
            if (after := position.play(move)) not in seen:
                seen.add(after)
                games.append((after, [*moves, move]))
    return None


def _kind(best: Value, got: Value) -> str:
    if got == best:
        return BEST
    return SLOWER if got.result == best.result else MISTAKES


def _plies_to_see(best: Value, got: Value) -> int:
    """How far one must look to find the win that was missed, or the loss that was let in."""
    return min(value.plies for value in (best, got) if value.plies)


# ---- Checks a program under a rule set too large to solve, by playing games against it.


RESULTS = (WINS, DRAWS, LOSSES) = ("wins", "draws", "losses")


class GamesReport(Tally):
    def __init__(self, rules: str, sides: str, level: str) -> None:
        super().__init__(rules, sides)
        self.level = level

    @property
    def games(self) -> int:
        return sum(self.totals[result] for result in RESULTS)


def check_games(
    ask: Ask, rules: str, sides: str, games: int, rival: Player, progress: Progress
) -> GamesReport:
    """Raises BotError if the program never took its first question, or cannot play this game."""
    report = GamesReport(rules, sides, rival.name)
    for done in range(games):
        progress(report, done, games)
        side = sides[done % len(sides)]
        history = History.of(Position(rules=rules))
        rng = Random(done)  # so that every program meets the same rival
        try:
            while not (outcome := history.outcome):
                if history.position.turn == side:
                    history = history.after(ask(history.position))
                else:
                    history = history.after(rival.choose(history, rng, NEVER_STOP))
            report.counts[side][{side: WINS, None: DRAWS}.get(outcome.winner, LOSSES)] += 1
        except BotError as error:
            if error.is_wrong_game or (isinstance(error, UnaskedError) and not done):
                raise
            report.counts[side][LOSSES] += 1
            report.note_error(history.position, error)
            if report.gave_up:
                break
    return report
