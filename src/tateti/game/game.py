"""One game: who plays it, its moves, undo and redo, and the match that it belongs to."""

import datetime
import os
from typing import NamedTuple

from tateti.game.line import Line
from tateti.game.matched import MATCHED
from tateti.game.seat import Seat, Seats
from tateti.game.symbols import DEFAULT_PAIR
from tateti.game.tree import Node
from tateti.players.base import Player
from tateti.players.levels import Level
from tateti.position import Position
from tateti.rules.results import Outcome

MODES = (COMPUTER, TWO_PLAYERS, WATCH) = ("computer", "two-players", "watch")
RESULTS = ("X", "O", "draw")
MOST_WINS = 9  # the longest match that can be asked for


class Series(NamedTuple):
    """What a run of games adds up to: a match to so many wins, and a streak."""

    first_to: int = 0  # the wins that take the match; 0 if there is no match
    wins: tuple[int, int] = (0, 0)  # X's and O's, in the match
    streak: int = 0  # X's wins in a row, or if it is negative, X's losses

    def after(self, outcome: Outcome | None) -> "Series":
        """Return the series with one more game. An unfinished game changes nothing."""
        if outcome is None:
            return self
        x_wins, o_wins = self.wins
        if outcome.winner == "X":
            x_wins, streak = x_wins + 1, max(self.streak, 0) + 1
        elif outcome.winner == "O":
            o_wins, streak = o_wins + 1, min(self.streak, 0) - 1
        else:
            streak = 0
        return Series(self.first_to, (x_wins, o_wins) if self.first_to else self.wins, streak)

    def wins_of(self, player: str) -> int:
        return self.wins["XO".index(player)]

    @property
    def is_under_way(self) -> bool:
        """Whether this is a match in which someone has won a game, but not yet the match."""
        return any(self.wins) and not self.winner

    @property
    def winner(self) -> str | None:
        """The side that has won the match, if either has."""
        for side in "XO":
            if self.first_to and self.wins_of(side) >= self.first_to:
                return side
        return None


class SavedGame(NamedTuple):
    """A game as it stood at one moment. It never changes, so it can be saved from any thread."""

    mode: str
    level: str
    start: Position
    moves: tuple[str, ...] = ()
    played: int = 0  # how many of the moves stand; the others were undone, and can be redone
    scored: bool = False  # whether its result counts in the score
    counted: str | None = None  # the result, one of RESULTS, that the score holds for it now
    series: Series = Series()  # as it stood before this game
    id: str = ""  # it stays the same through every move, in every window
    names: tuple[str, str] = ("", "")  # of the people who play X and O; "" is no name
    date: datetime.date | None = None  # the day on which it began, if that is known
    person_side: str = "X"  # the side that the person takes against the computer
    resigned: str | None = None  # the side that gave up
    helped: bool = False  # whether a hint, the values or undo have been used
    step: int = 0  # at the Matched level, the step that the computer plays at
    seed: int = 0  # at a step of the ladder, the seed of its `Level`

    @property
    def score_key(self) -> str:
        """The name of the score that the game belongs to, such as "classic/hard"."""
        return f"{self.start.rules}/{TWO_PLAYERS if self.mode == TWO_PLAYERS else self.level}"

    @property
    def person_name(self) -> str:
        """The name of the person who plays against the computer."""
        return self.names["XO".index(self.person_side)]

    @property
    def standing_moves(self) -> tuple[str, ...]:
        """The moves that are on the board, without those that were undone."""
        return self.moves[: self.played]

    def continues(self, earlier: "SavedGame") -> bool:
        """Say whether this game's moves begin with all those of `earlier`."""
        return self.moves[: len(earlier.moves)] == earlier.moves

    def updated_by(self, newer: "SavedGame") -> "SavedGame":
        """Return this game with the moves, and any new name, of a copy that has come back."""
        x_name, o_name = (old or new for old, new in zip(self.names, newer.names, strict=True))
        updated = self._replace(names=(x_name, o_name))
        if (newer.moves, newer.resigned) == (self.standing_moves, self.resigned):
            return updated  # and so the moves that were undone can still be redone
        return updated._replace(moves=newer.moves, played=newer.played, resigned=newer.resigned)


class Game(Line):
    """A line of play with two seats, which can be played on."""

    def __init__(self, saved_game: SavedGame, bot: Player | None = None) -> None:
        """Replay a saved game. Raises IllegalMoveError if one of its moves cannot be played.

        A `bot`, which is a student's program, plays O in the computer's place.
        """
        super().__init__(saved_game.start, saved_game.moves)
        self.go_to(saved_game.played)
        if saved_game.resigned:
            self.resign(saved_game.resigned)
        self._as_opened = saved_game  # for the fields that never change
        self.id = saved_game.id
        self.mode = saved_game.mode
        self.level = saved_game.level
        self.step = saved_game.step
        self.names = saved_game.names
        self.date = saved_game.date
        self.person_side = saved_game.person_side
        self.scored = saved_game.scored
        self.score_key = saved_game.score_key
        self.series_before = saved_game.series
        self.bot = bot
        self.seats = _seats(saved_game, bot)
        self.counted = saved_game.counted
        self.helped = saved_game.helped

    @property
    def as_saved(self) -> SavedGame:
        """The game as it stands now."""
        return self._as_opened._replace(
            moves=tuple(self.moves),
            played=self.played,
            counted=self.counted,
            helped=self.helped,
            resigned=self.resigned,
        )

    def tree(self) -> Node:
        """Return the root of a new tree with the game's moves, side lines and comments."""
        root = Node()
        root.follow(self.standing_moves)
        return root

    @property
    def series(self) -> Series:
        """The match and the streak, counting this game if it has ended."""
        return self.series_before.after(self.outcome)

    # ---- Whose turn it is -----------------------------------------------------------------------

    def is_person(self, player: str) -> bool:
        return self.seats[player].is_person

    @property
    def person_to_move(self) -> bool:
        return not self.outcome and self.is_person(self.position.turn)

    @property
    def computer_to_move(self) -> bool:
        return not self.outcome and not self.is_person(self.position.turn)

    @property
    def person_has_moved(self) -> bool:
        """Whether a person has made a move in this game, even one that was undone."""
        return any(self.is_person(position.turn) for position in self.positions[:-1])

    @property
    def undo_point(self) -> int | None:
        """The number of moves that will stand after an undo, or None if nothing can be undone."""
        if self.resigned:
            return self.played
        for played in reversed(range(self.played)):
            if self._is_place_to_stop(played):
                return played
        return None

    @property
    def redo_point(self) -> int | None:
        """The number of moves that will stand after a redo, or None if nothing can be redone."""
        for played in range(self.played + 1, len(self.moves) + 1):
            if self._is_place_to_stop(played) or played == len(self.moves):
                return played
        return None

    def _is_place_to_stop(self, played: int) -> bool:
        """Undo and redo stop only at a person's turns, unless no person is playing."""
        return self.mode == WATCH or self.is_person(self.positions[played].turn)


def new_game_id() -> str:
    """Return an id that no other game has, whatever the seed and whichever the window."""
    return os.urandom(8).hex()


def _seats(game: SavedGame, bot: Player | None) -> Seats:
    computer = Level(str(game.step) if game.level == MATCHED else game.level, game.seed)
    people = {COMPUTER: game.person_side, TWO_PLAYERS: "XO", WATCH: ""}[game.mode]
    players = {"X": computer, "O": bot or computer}
    return {
        side: Seat(name, symbol) if side in people else Seat("", symbol, players[side])
        for side, name, symbol in zip("XO", game.names, DEFAULT_PAIR, strict=True)
    }
