"""Grades a program's answers: in every position of a solved game, or else in whole games."""

from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from tateti.analysis import analyse
from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.failures import (
    BotError,
    BrokenError,
    LateError,
    OverLimitError,
    SkippedTurnError,
    UnaskedError,
    WrongGameError,
)
from tateti.players.base import History, Player
from tateti.position import Position, opponent, rules_of
from tateti.rules import DEFAULT_RULES
from tateti.rules.results import Value, best_moves

KINDS = (BEST, SLOWER, MISTAKES, ERRORS) = ("best", "slower", "mistakes", "errors")
MOST_TIME_OUTS = 3
MOST_CRASHES = 100  # each needs a new process, so thousands of them would take minutes
MOST_EXAMPLES = 10
_ERRORS_TO_STOP = 20  # in the first positions, and as many again spread over the rest

Ask = Callable[[Position], str]  # gives a legal move, or raises BotError
Progress = Callable[["Tally", int, int], None]  # gets the report so far, the steps done, and all


@lru_cache(maxsize=10_000)
def move_values(position: Position) -> Mapping[str, Value]:
    """Return what `analyse` does. Every program of a class is asked about the same positions."""
    return analyse(position)


@lru_cache(maxsize=50_000)
def kind_in(position: Position, move: str) -> str:
    """Return BEST, SLOWER or MISTAKES for a legal move in a solved game."""
    values = move_values(position)
    best, got = max(values.values()), values[move]
    return BEST if got == best else SLOWER if got.result == best.result else MISTAKES


def is_sound(position: Position, move: str | None) -> bool:
    """Say whether a move is legal and, if the game is solved, gives away no result."""
    if move is None or move not in position.legal_moves:
        return False
    return not rules_of(position).solved or kind_in(position, move) != MISTAKES


class Fault(NamedTuple):
    """A mistake, or else an error, and the position in which the program made it."""

    position: Position
    played: str | None
    error: BotError | None = None

    @property
    def kind(self) -> str:
        return ERRORS if self.error else MISTAKES

    @property
    def best(self) -> list[str]:
        return best_moves(move_values(self.position))


class Tally:
    """The counts of either kind of check, and a few of the errors, which may be thousands."""

    def __init__(self, rules: str, sides: str) -> None:
        self.rules = rules
        self.counts: dict[str, Counter[str]] = {side: Counter() for side in sides}
        self._errors: dict[object, list[Fault]] = {}  # the first few of each sort
        self._time_outs = 0
        self._crashes = 0
        self.interrupted = False
        self.always_fails = False  # whether the check stopped at the same error in every position

    def note_error(self, position: Position, error: BotError) -> None:
        self.counts[position.turn][ERRORS] += 1
        self._time_outs += isinstance(error, LateError | OverLimitError)
        self._crashes += isinstance(error, BrokenError)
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
        """Whether the check stopped because the program ran out of time or room too often."""
        return self._time_outs >= MOST_TIME_OUTS

    @property
    def keeps_crashing(self) -> bool:
        """Whether the program crashed so often that it is asked about no more positions."""
        return self._crashes >= MOST_CRASHES

    @property
    def complete(self) -> bool:
        return not (self.gave_up or self.keeps_crashing or self.interrupted or self.always_fails)

    @property
    def distinct_errors(self) -> list[Fault]:
        """The first error of each sort."""
        return [alike[0] for alike in self._errors.values()]


# ---- Asking about every position


class Report(Tally):
    """What a program answered in each position, and how good each answer was."""

    def __init__(self, rules: str, sides: str) -> None:
        super().__init__(rules, sides)
        self.answers: dict[Position, str | None] = {}  # None for an error
        self._mistakes: list[tuple[int, Fault]] = []  # each with the plies needed to see it
        self.faults: list[Fault] = []

    def note_move(self, position: Position, move: str) -> None:
        kind = kind_in(position, move)
        self.answers[position] = move
        self.counts[position.turn][kind] += 1
        if kind == MISTAKES:
            values = move_values(position)
            plies = _plies_to_see(max(values.values()), values[move])
            self._mistakes.append((plies, Fault(position, move)))
            self.faults.append(Fault(position, move))

    def note_error(self, position: Position, error: BotError) -> None:
        super().note_error(position, error)
        self.answers[position] = None
        self.faults.append(Fault(position, error.played, error))

    @property
    def smallest_faults(self) -> list[Position]:
        """Where it went wrong, the fullest boards first, as they are the easiest to trace.

        O's come before X's, since many a program is written only for the second player.
        """
        positions = (one.position for one in self.faults if not isinstance(one.error, LateError))
        return sorted(positions, key=lambda one: (one.turn, len(one.legal_moves)))

    @property
    def is_only_slow(self) -> bool:
        """Whether its only faults are time-outs, on boards on which a search could need long."""
        are_slow = (
            isinstance(one.error, LateError) and len(one.position.legal_moves) > 4
            for one in self.faults
        )
        return bool(self.faults) and all(are_slow)

    @property
    def only_skips_turns(self) -> bool:
        return bool(self.faults) and all(
            isinstance(one.error, SkippedTurnError) for one in self.faults
        )

    @property
    def mistakes(self) -> list[Fault]:
        """The mistakes, beginning with those that need the least looking ahead to be seen."""
        return [fault for _, fault in sorted(self._mistakes, key=lambda pair: pair[0])]

    @property
    def only_correct_side(self) -> str | None:
        """The side as which the program is right, if it is wrong as the other."""
        correct = [side for side, n in self.counts.items() if not (n[MISTAKES] or n[ERRORS])]
        return correct[0] if correct and self.complete and not self.passed else None

    @property
    def examples(self) -> list[Fault]:
        """Up to ten faults. Errors come first, but leave half the room for the mistakes."""
        repeats = [fault for alike in self._errors.values() for fault in alike[1:]]
        errors, mistakes = self.distinct_errors + repeats, self.mistakes
        room = max(MOST_EXAMPLES // 2, MOST_EXAMPLES - len(mistakes))
        return (errors[:room] + mistakes)[:MOST_EXAMPLES]

    def losing_game(self, side: str) -> list[str] | None:
        """Return the moves of a shortest game that the program loses as `side`, if there is one."""
        return shortest_loss(Position(rules=self.rules), side, self.answers)


def check_positions(ask: Ask, rules: str, sides: str, progress: Progress) -> Report:
    """Ask for the move in every position where one of `sides` is to move.

    Raises UnaskedError if the program never got as far as its first question.
    """
    report = Report(rules, sides)
    positions = positions_to_ask(rules, sides)
    for done, position in enumerate(positions):
        progress(report, done, len(positions))
        try:
            report.note_move(position, ask(position))
        except BotError as error:
            if isinstance(error, UnaskedError) and not done:
                raise
            report.note_error(position, error)
            if report.gave_up or report.keeps_crashing:
                break
            only_errors = report.totals[ERRORS] == done + 1 == _ERRORS_TO_STOP
            if only_errors and (sample := _same_error_all_over(ask, positions[done + 1 :], report)):
                for sampled, same_error in sample.items():
                    report.note_error(sampled, same_error)
                report.always_fails = True
                break
    return report


def positions_to_ask(rules: str, sides: str) -> list[Position]:
    """Return the fullest boards first, so that a slow program is still graded on nearly all."""
    return [one for one in reversed(unfinished_positions(rules)) if one.turn in sides]


def _same_error_all_over(
    ask: Ask, positions: Sequence[Position], report: Report
) -> dict[Position, BotError]:
    """Ask about a sample that is spread over `positions`, and return the error in each.

    It returns nothing unless they are all of the one sort of error that the report has so far.
    """
    first, *other_sorts = report.distinct_errors
    if other_sorts or not first.error:
        return {}
    errors = {}
    for position in positions[:: -max(1, len(positions) // _ERRORS_TO_STOP)]:
        try:
            ask(position)
            return {}
        except BotError as error:
            if error.sort != first.error.sort:
                return {}
            errors[position] = error
    return errors


@cache
def unfinished_positions(rules: str) -> list[Position]:
    """Return the positions of `all_positions` in which there is a move to make."""
    return [position for position in all_positions(rules) if position.legal_moves]


@cache
def spread_positions(side: str, free: int, count: int) -> tuple[Position, ...]:
    """Return classic positions with so many free cells, evenly spread over all that there are."""
    positions = unfinished_positions(DEFAULT_RULES)
    fitting = [one for one in positions if one.turn == side and len(one.legal_moves) == free]
    return tuple(fitting[:: len(fitting) // count][:count])


@cache
def all_positions(rules: str) -> list[Position]:
    """Return the positions of every game that X began, the earliest first."""
    found = [Position(rules=rules)]
    seen = set(found)
    for position in found:
        for after in map(position.play, position.legal_moves):
            if after not in seen:
                seen.add(after)
                found.append(after)
    return found


def shortest_loss(
    start: Position, side: str, answers: Mapping[Position, str | None]
) -> list[str] | None:
    """Return the moves of a game that `side` loses with these answers, or None.

    It may lose on the board or by an error. The search is breadth first, so the game is a shortest,
    and has no repetition to make it a draw.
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


def _plies_to_see(best: Value, got: Value) -> int:
    """Return how far one must look to find the win that was missed, or the loss that was let in."""
    return min(value.plies for value in (best, got) if value.plies)


# ---- Playing games


RESULTS = (WINS, DRAWS, LOSSES) = ("wins", "draws", "losses")


class GamesReport(Tally):
    """The results of a program's games against one of our levels."""

    def __init__(self, rules: str, sides: str, level: str) -> None:
        super().__init__(rules, sides)
        self.level = level
        self.lost_game: tuple[str, list[str]] | None = None  # the first: its side, and the moves

    @property
    def games(self) -> int:
        return sum(self.totals[result] for result in RESULTS)


def check_games(
    bot: Player,
    rules: str,
    sides: str,
    games: int,
    rival: Player,
    progress: Progress,
    stop: StopSignal = NEVER_STOP,
) -> GamesReport:
    """Play `games` games against `rival`, with the program on each of `sides` in turn.

    Raises BotError if the program never took its first question, or cannot play this game.
    """
    report = GamesReport(rules, sides, rival.name)
    for done in range(games):
        progress(report, done, games)
        side = sides[done % len(sides)]
        history = History.of(Position(rules=rules))
        moves: list[str] = []
        # Each has a generator of its own, so that every program meets the same rival.
        players = {side: (bot, Random(done)), opponent(side): (rival, Random(done))}
        try:
            while not (outcome := history.outcome):
                player, rng = players[history.position.turn]
                moves.append(player.choose(history, rng, stop))
                history = history.after(moves[-1])
            report.counts[side][{side: WINS, None: DRAWS}.get(outcome.winner, LOSSES)] += 1
        except BotError as error:
            if isinstance(error, WrongGameError) or (isinstance(error, UnaskedError) and not done):
                raise
            report.counts[side][LOSSES] += 1
            report.note_error(history.position, error)
        if report.totals[LOSSES] and not report.lost_game:
            report.lost_game = side, moves
        if report.gave_up:
            break
    return report
