"""Checks a program under a solved rule set, by asking it about every position."""

from collections import deque
from collections.abc import Mapping
from functools import cache

from tateti.analysis import analyse
from tateti.learn.check import (
    BEST,
    ERRORS,
    MISTAKES,
    MOST_EXAMPLES,
    SLOWER,
    Ask,
    Fault,
    Progress,
    Tally,
)
from tateti.players.bots.failures import BotError, UnaskedError
from tateti.position import Position, opponent
from tateti.rules.results import Value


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
