"""One game: its line of play, its two seats, and the match that it belongs to."""

import datetime
import os
from typing import NamedTuple

from tateti.game.matched import MATCHED
from tateti.game.person import renamed
from tateti.game.seat import Seat, Seats
from tateti.game.symbols import DEFAULT_PAIR
from tateti.game.tree import Node, read_tree
from tateti.line import Line
from tateti.players.base import Player
from tateti.players.levels import Level
from tateti.position import Position, empty_board
from tateti.rules.results import Outcome

MODES = (COMPUTER, TWO_PLAYERS, WATCH) = ("computer", "two-players", "watch")
RESULTS = ("X", "O", "draw")
MOST_WINS = 9  # the longest match that can be asked for


class Series(NamedTuple):
    """What a run of games adds up to: a match to so many wins, and a streak."""

    first_to: int = 0  # the wins that take the match; 0 if there is no match
    wins: tuple[int, int] = (0, 0)  # X's and O's, in the match
    streak: int = 0  # X's wins in a row, or if it is negative, X's losses
    draws: int = 0  # in a row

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
        wins = (x_wins, o_wins) if self.first_to else self.wins
        return Series(self.first_to, wins, streak, draws=0 if outcome.winner else self.draws + 1)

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
    resigned: str | None = None  # the side that gave up
    result: str | None = None  # one of RESULTS, or None while it goes on
    notes: str = ""  # its tree of moves as text, if that has side lines or comments
    id: str = ""  # it stays the same through every move, on every computer
    names: tuple[str, str] = ("", "")  # of the people who play X and O; "" is no name
    date: datetime.date | None = None  # the day on which it began, if that is known
    series: Series = Series()  # as it stood before this game
    person_side: str = "X"  # the side that the person takes against the computer
    side_here: str | None = None  # in a game by message, the side that is played at this computer
    step: int = 0  # at the Matched level, the step that the computer plays at
    seed: int = 0  # at a step of the ladder, the seed of its `Level`
    moved_here: bool = False  # whether someone at this computer has moved in it
    helped: bool = False  # whether a hint, the values or undo have been used
    has_ended: bool = False  # whether it has ever had a result, even one that was undone
    removed: str = ""  # the sides whose people have been removed, and so have lost their names

    @property
    def people(self) -> dict[str, str]:
        """The name of the person on each side that a person plays."""
        sides = {COMPUTER: self.person_side, TWO_PLAYERS: "XO", WATCH: ""}[self.mode]
        return {side: self.names["XO".index(side)] for side in sides}

    @property
    def standing_moves(self) -> tuple[str, ...]:
        """The moves that are on the board, without those that were undone."""
        return self.moves[: self.played]

    @property
    def scored(self) -> bool:
        """Whether its result counts in a score, or will once someone here has played it out."""
        is_from_the_start = self.start == empty_board(self.start.turn, self.start.rules)
        return is_from_the_start and self.mode != WATCH and (self.moved_here or not self.result)

    def continues(self, earlier: "SavedGame") -> bool:
        """Say whether this game's moves begin with all those of `earlier`."""
        return self.moves[: len(earlier.moves)] == earlier.moves

    def ends_for_the_score(self, before: "SavedGame") -> bool:
        """Say whether it has ended since it stood as `before`, with a result that counts."""
        return bool(self.result and self.scored and not before.result)

    def renamed(self, old: str, new: str) -> "SavedGame":
        """Return the game with one person's name changed or, if `new` is "", with them removed."""
        gone = "".join(side for side, name in self.people.items() if name == old and not new)
        return self._replace(names=renamed(self.names, old, new), removed=self.removed + gone)


class Game(Line):
    """A line of play with two seats. Its attributes are the fields of `SavedGame`."""

    def __init__(self, saved_game: SavedGame, bot: Player | None = None) -> None:
        """Replay a saved game. Raises IllegalMoveError if one of its moves cannot be played.

        A `bot`, which is a student's program, plays O in the computer's place.
        """
        super().__init__(saved_game.start, saved_game.moves)
        self.go_to(saved_game.played)
        if saved_game.resigned:
            self.resign(saved_game.resigned)
        self.bot = bot
        self._fields = saved_game
        self._people = saved_game.people
        self.id, self.date, self.names = saved_game.id, saved_game.date, saved_game.names
        self.mode, self.level, self.step = saved_game.mode, saved_game.level, saved_game.step
        self.person_side = saved_game.person_side
        # These change as the game is played.
        self.notes, self.side_here = saved_game.notes, saved_game.side_here
        self.moved_here, self.helped = saved_game.moved_here, saved_game.helped
        self.has_ended = saved_game.has_ended

    @property
    def as_saved(self) -> SavedGame:
        """The game as it stands now."""
        outcome = self.outcome
        return self._fields._replace(
            moves=tuple(self.moves),
            played=self.played,
            resigned=self.resigned,
            result=(outcome.winner or "draw") if outcome else None,
            notes=self.notes,
            side_here=self.side_here,
            moved_here=self.moved_here,
            helped=self.helped,
            has_ended=self.has_ended or bool(outcome),
        )

    @property
    def seats(self) -> Seats:
        """The two seats, with plain X and O. `GameController.seats_for` gives people's symbols."""
        computer = Level(str(self.step) if self.level == MATCHED else self.level, self._fields.seed)
        players = {"X": computer, "O": self.bot or computer}
        return {
            side: Seat(self._people[side], symbol, is_remote=self.side_here not in (None, side))
            if side in self._people
            else Seat("", symbol, players[side])
            for side, symbol in zip("XO", DEFAULT_PAIR, strict=True)
        }

    def tree(self) -> Node:
        """Return the root of a new tree with the game's moves, side lines and comments."""
        root = read_tree(self.notes)
        root.follow(self.standing_moves)
        return root

    @property
    def series(self) -> Series:
        """The match and the streak, counting this game if it has ended."""
        return self._fields.series.after(self.outcome)

    @property
    def scored(self) -> bool:
        """Whether it counts in a score. A game against a student's program never does."""
        return self.as_saved.scored and not self.bot

    @property
    def goes_on(self) -> bool:
        """Whether there is more of the game, or of its match, to play."""
        return not self.outcome or bool(self.series.first_to and not self.series.winner)

    def is_person(self, side: str) -> bool:
        return side in self._people

    @property
    def awaits_reply(self) -> bool:
        """Whether it is a game by message in which the friend is to move."""
        return not self.outcome and self.side_here not in (None, self.position.turn)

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
    def resigning_side(self) -> str | None:
        """The side that would lose by resigning now, or None if nobody can resign."""
        if self.outcome or self.mode == WATCH or not self.played:
            return None
        return self.person_side if self.mode == COMPUTER else self.side_here or self.position.turn

    @property
    def allows_undo(self) -> bool:
        return self.bot is None or self.bot.allows_undo

    @property
    def undo_point(self) -> int | None:
        """The number of moves that will stand after an undo, or None if nothing can be undone."""
        if not self.allows_undo:
            return None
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
