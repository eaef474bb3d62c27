"""What the games before this one add up to: a match to so many wins, and a streak.

One game: its seats, its history, and undo and redo.
"""

from collections import Counter
from typing import NamedTuple

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import ForfeitError, IllegalMoveError
from tateti.players.base import History, Player
from tateti.players.levels import Level
from tateti.players.ratings import RatedMove, rate_moves
from tateti.position import Position, opponent
from tateti.rules.results import Outcome, Value

# ---- What the games before this one add up to: a match to so many wins, and a streak.


MOST_WINS = 9  # that a match can ask for


class Series(NamedTuple):
    first_to: int = 0  # the wins that take the match; 0 for no match
    wins: tuple[int, int] = (0, 0)  # X's and O's, in the match
    streak: int = 0  # X's wins in a row, or if negative, its losses

    def after(self, outcome: Outcome | None) -> "Series":
        if outcome is None:
            return self
        x_won, o_won = outcome.winner == "X", outcome.winner == "O"
        wins = (self.wins[0] + x_won, self.wins[1] + o_won) if self.first_to else self.wins
        streak = max(self.streak, 0) + 1 if x_won else min(self.streak, 0) - 1 if o_won else 0
        return Series(self.first_to, wins, streak)

    def wins_of(self, player: str) -> int:
        return self.wins["XO".index(player)]

    @property
    def is_under_way(self) -> bool:
        """A match with a win in it, that nobody has taken yet."""
        return any(self.wins) and not self.winner

    @property
    def winner(self) -> str | None:
        """Who has taken the match."""
        return next((p for p in "XO" if self.first_to and self.wins_of(p) >= self.first_to), None)


# ---- One game: its seats, its history, and undo and redo.


MODES = (COMPUTER, TWO_PLAYERS, WATCH) = ("computer", "two-players", "watch")
_PEOPLE = {COMPUTER: "X", TWO_PLAYERS: "XO", WATCH: ""}


class SavedGame(NamedTuple):
    """A game as it stood at one moment, to be saved."""

    mode: str
    level: str
    start: Position
    moves: tuple[str, ...] = ()
    played: int = 0
    scored: bool = False
    counted: str | None = None
    series: Series = Series()

    @property
    def score_key(self) -> str:
        """Which score it belongs to."""
        return f"{self.start.rules}/{TWO_PLAYERS if self.mode == TWO_PLAYERS else self.level}"


class Game:
    """History is a list and a cursor: the first `played` moves stand, the rest can be redone."""

    def __init__(self, saved_game: SavedGame, bot: Player | None = None) -> None:
        """A `bot` takes the computer's place as O. Raises IllegalMoveError for a false record."""
        self.mode = saved_game.mode
        self.level = saved_game.level
        self.scored = saved_game.scored
        self.counted = saved_game.counted  # the result that the score holds for this game
        self.series_before = saved_game.series
        self.score_key = saved_game.score_key
        self.bot = bot
        self.seats: dict[str, Player | None] = {  # None is a person
            side: None if side in _PEOPLE[self.mode] else player
            for side, player in [("X", Level(self.level)), ("O", bot or Level(self.level))]
        }
        self.forfeit: ForfeitError | None = None  # why the side to move has lost without a move
        self.moves: list[str] = []
        self.positions = [saved_game.start]
        self.played = 0
        self._times_seen = Counter(self.positions)
        for move in saved_game.moves:
            self.play(move)
        self.go_to(saved_game.played)

    @property
    def as_saved(self) -> SavedGame:
        history = (self.start, tuple(self.moves), self.played)
        return SavedGame(
            self.mode, self.level, *history, self.scored, self.counted, self.series_before
        )

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        return self.positions[self.played]

    @property
    def last_move(self) -> str | None:
        return self.moves[self.played - 1] if self.played else None

    @property
    def history(self) -> History:
        return History(self.position, self._times_seen.copy())

    @property
    def _present(self) -> History:
        """`history` without the copy, for use at once."""
        return History(self.position, self._times_seen)

    @property
    def drawn_by_repetition(self) -> bool:
        return self._present.drawn_by_repetition

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(opponent(self.position.turn), ()) if self.forfeit else self._present.outcome

    @property
    def series(self) -> Series:
        """With this game's result, if it has one."""
        return self.series_before.after(self.outcome)

    def values(self) -> dict[str, Value]:
        return {} if self.forfeit else self._present.values()

    def rate_moves(
        self, stop: StopSignal = NEVER_STOP, quickly: bool = False
    ) -> dict[str, RatedMove]:
        """Rate every legal move. A finished game has none."""
        return {} if self.outcome else rate_moves(self._present, stop, quickly)

    def is_person(self, player: str) -> bool:
        return self.seats[player] is None

    @property
    def person_to_move(self) -> bool:
        return not self.outcome and self.is_person(self.position.turn)

    @property
    def computer_to_move(self) -> bool:
        return not self.outcome and not self.is_person(self.position.turn)

    @property
    def person_has_moved(self) -> bool:
        """Even if it was taken back."""
        return any(self.is_person(position.turn) for position in self.positions[:-1])

    def play(self, move: str) -> None:
        if self.outcome:
            raise IllegalMoveError.because("move.over")
        after = self.position.play(move)
        self.moves[self.played :] = [move.lower()]
        self.positions[self.played + 1 :] = [after]
        self.go_to(self.played + 1)

    def go_to(self, played: int) -> None:
        self.forfeit = None
        while self.played < played:
            self.played += 1
            self._times_seen[self.position] += 1
        while self.played > played:
            self._times_seen[self.position] -= 1
            self.played -= 1

    @property
    def undo_point(self) -> int | None:
        return next(filter(self._is_stop, reversed(range(self.played))), None)

    @property
    def redo_point(self) -> int | None:
        ahead = range(self.played + 1, len(self.moves) + 1)
        return next(filter(self._is_stop, ahead), ahead[-1] if ahead else None)

    def _is_stop(self, played: int) -> bool:
        """Where a person plays, undo and redo stop only at a person's turns."""
        return self.is_person(self.positions[played].turn) or all(self.seats.values())

    def copy(self) -> "Game":
        """The moves that stand, in a game of their own that is not scored."""
        twin = Game(SavedGame(self.mode, self.level, self.start), self.bot)
        twin.moves = self.moves[: self.played]
        twin.positions = self.positions[: self.played + 1]
        twin.played, twin._times_seen = self.played, self._times_seen.copy()
        return twin
