"""Grades a program's answers: in every position of a solved game, or else in whole games."""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from tateti.analysis import analyse
from tateti.background import StopSignal
from tateti.checking.failures import (
    BotError,
    BrokenError,
    LateError,
    OverLimitError,
    UnaskedError,
    WrongGameError,
)
from tateti.line import Line
from tateti.players.base import Player
from tateti.players.levels import Level
from tateti.position import Position, opponent, rules_of
from tateti.rules import DEFAULT_RULES
from tateti.rules.results import Value, best_moves

KINDS = (BEST, SLOWER, MISTAKES, ERRORS) = ("best", "slower", "mistakes", "errors")
RESULTS = (WINS, DRAWS, LOSSES) = ("wins", "draws", "losses")
_MOST_TIME_OUTS = 3
_MOST_CRASHES = 100  # each needs a new process, so thousands of them would take minutes
_MOST_ALIKE = 40  # errors of one sort, with no answer of any other kind
_MOST_EXAMPLES = 10


@lru_cache(maxsize=10_000)
def move_values(position: Position) -> Mapping[str, Value]:
    """Return what `analyse` does. Every program of a class is asked about the same positions."""
    return analyse(position)


class Answer(NamedTuple):
    """What a program played in one position, and its error if that is no legal move."""

    position: Position
    played: str | None
    error: BotError | None = None

    @property
    def best(self) -> list[str]:
        """The best moves in the position."""
        return best_moves(move_values(self.position))

    @property
    def values(self) -> tuple[Value, Value]:
        """What the best move is worth, and what the one played is."""
        values = move_values(self.position)
        return max(values.values()), values[self.played or ""]

    @property
    def kind(self) -> str | None:
        """One of KINDS, or None for a legal move in a game that is not solved."""
        if self.error or not rules_of(self.position).solved:
            return ERRORS if self.error else None
        best, got = self.values
        return BEST if got == best else SLOWER if got.result == best.result else MISTAKES


def answer_of(ask: Callable[[Position], str], position: Position) -> Answer:
    """Ask a program for its move, and return its answer, which may be an error."""
    try:
        return Answer(position, ask(position))
    except BotError as error:
        return Answer(position, error.played, error)


def is_sound(position: Position, move: str | None) -> bool:
    """Say whether a move is legal and, if the game is solved, gives away no result."""
    return move in position.legal_moves and Answer(position, move).kind != MISTAKES


class Report:
    """How a program's answers fall, or its games against `level` if there is one."""

    def __init__(self, rules: str, sides: str, level: str | None = None) -> None:
        self.rules, self.sides, self.level = rules, sides, level
        self.columns = (*RESULTS, ERRORS) if level else KINDS
        # Every count is there from the start, since another thread reads them.
        self.counts = {side: Counter(dict.fromkeys(self.columns, 0)) for side in sides}
        self.done = self.total = 0  # positions, or games
        self.moves: dict[Position, str | None] = {}  # None for an error
        self.mistakes: list[Answer] = []
        self.errors: list[Answer] = []
        self.lost_game: tuple[str, list[str]] | None = None  # the first: its side, and the moves
        self.stopped: str | None = None  # why it ended early, as an entry under [stopped]
        self._sorts: dict[object, Answer] = {}  # the first error of each sort
        self._time_outs = self._crashes = 0

    def note(self, answer: Answer) -> None:
        """Count an answer, and set `stopped` if it is one error too many."""
        position, error, kind = answer.position, answer.error, answer.kind or BEST
        self.moves[position] = None if error else answer.played
        self.counts[position.turn][kind] += 1
        if kind == MISTAKES:
            self.mistakes.append(answer)
        if error:
            self.errors.append(answer)
            self._sorts.setdefault(error.sort, answer)
            self._time_outs += isinstance(error, LateError | OverLimitError)
            self._crashes += isinstance(error, BrokenError)
            if self._time_outs >= _MOST_TIME_OUTS:
                self.stopped = "limits"
            elif self._crashes >= _MOST_CRASHES:
                self.stopped = "crashes"
            elif len(self.moves) == len(self.errors) == _MOST_ALIKE and len(self._sorts) == 1:
                self.stopped = "same_error"

    @property
    def totals(self) -> Counter[str]:
        """The counts of all the sides together."""
        return sum(self.counts.values(), Counter())

    @property
    def passed(self) -> bool:
        return not (self.mistakes or self.errors)

    @property
    def distinct_errors(self) -> list[Answer]:
        """The first error of each sort."""
        return list(self._sorts.values())

    @property
    def plainest_mistakes(self) -> list[Answer]:
        """The mistakes, beginning with those that need the least looking ahead to be seen."""
        return sorted(self.mistakes, key=lambda one: min(v.plies for v in one.values if v.plies))

    @property
    def examples(self) -> list[Answer]:
        """Up to ten faults. Errors come first, but leave half the room for the mistakes."""
        errors = list(dict.fromkeys(self.distinct_errors + self.errors))
        room = max(_MOST_EXAMPLES // 2, _MOST_EXAMPLES - len(self.mistakes))
        return (errors[:room] + self.plainest_mistakes)[:_MOST_EXAMPLES]

    def losing_game(self, side: str) -> list[str] | None:
        """Return the moves of a shortest game that the program loses as `side`, if there is one.

        It may lose on the board or by an error. A shortest game has no repetition to draw it.
        """
        games = deque([(Position(rules=self.rules), list[str]())])
        seen = {games[0][0]}
        while games:
            position, moves = games.popleft()
            # A position has no entry if the game is over, or if the check stopped before it.
            answer = self.moves.get(position, "") if position.turn == side else ""
            if answer is None or (position.outcome and position.outcome.winner == opponent(side)):
                return moves
            for move in position.legal_moves:
                if (position.turn != side or move == answer) and position.play(move) not in seen:
                    seen.add(position.play(move))
                    games.append((position.play(move), [*moves, move]))
        return None


def check_positions(ask: Callable[[Position], str], report: Report) -> None:
    """Fill in the report with the move that `ask` gives in every position of its sides.

    Raises UnaskedError if the program never got as far as its first question.
    """
    positions = positions_to_ask(report.rules, report.sides)
    report.total = len(positions)
    while report.done < report.total and not report.stopped:
        answer = answer_of(ask, positions[report.done])
        if isinstance(answer.error, UnaskedError) and not report.done:
            raise answer.error
        report.note(answer)
        report.done += 1


def positions_to_ask(rules: str, sides: str) -> list[Position]:
    """Return the positions of these sides, with the emptiest boards last, as they take longest."""
    positions = [one for one in unfinished_positions(rules) if one.turn in sides]
    Random(0).shuffle(positions)  # so that the first few are a fair sample of the quick ones
    return sorted(positions, key=lambda one: max(4, len(one.legal_moves)))


@cache
def unfinished_positions(rules: str) -> list[Position]:
    """Return each position with a move to make in a game that X began, the earliest first."""
    found = [Position(rules=rules)]
    seen = set(found)
    for position in found:
        for after in map(position.play, position.legal_moves):
            if after not in seen and after.legal_moves:
                seen.add(after)
                found.append(after)
    return found


@cache
def spread_positions(side: str, free: int, count: int) -> tuple[Position, ...]:
    """Return classic positions with so many free cells, evenly spread over all that there are."""
    positions = unfinished_positions(DEFAULT_RULES)
    fitting = [one for one in positions if one.turn == side and len(one.legal_moves) == free]
    return tuple(fitting[:: len(fitting) // count][:count])


def check_games(bot: Player, games: int, report: Report, stop: StopSignal) -> None:
    """Fill in the report with games against its level, with the program on each side in turn.

    Raises BotError if the program never took its first question, or cannot play this game.
    """
    report.total, rival = games, Level(str(report.level))
    while report.done < games and not report.stopped:
        side, seed = report.sides[report.done % len(report.sides)], report.done
        line = Line(Position(rules=report.rules))
        # Each has a generator of its own, so that every program meets the same rival.
        players = {side: (bot, Random(seed)), opponent(side): (rival, Random(seed))}
        try:
            while not (outcome := line.outcome):
                player, rng = players[line.position.turn]
                line.play(player.choose(line, rng, stop))
            result = {side: WINS, None: DRAWS}.get(outcome.winner, LOSSES)
        except BotError as error:
            if isinstance(error, WrongGameError) or (isinstance(error, UnaskedError) and not seed):
                raise
            result = LOSSES
            report.note(Answer(line.position, error.played, error))
        report.counts[side][result] += 1
        report.done += 1
        if result == LOSSES and not report.lost_game:
            report.lost_game = side, line.moves
