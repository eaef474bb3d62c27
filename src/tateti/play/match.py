"""One game after another. The window and the terminal both drive this."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

from tateti.errors import ForfeitError
from tateti.play.changes import GameChanged, Listener, Saved, ScoreReset
from tateti.play.game import COMPUTER, TWO_PLAYERS, WATCH, Game, Record
from tateti.play.preferences import Preferences
from tateti.play.scores import Scores
from tateti.play.series import Series
from tateti.play.settings import Settings
from tateti.play.turn import Turn
from tateti.players.base import NEVER_STOP, Player
from tateti.players.levels import LEVELS
from tateti.position import Position, empty_board, opponent
from tateti.text.language import Language, load_language

WINS_TO_GO_UP = 3
LOSSES_TO_GO_DOWN = 2


class Match:
    def __init__(
        self,
        saved: Saved,
        options: Mapping[str, Any],
        seed: int | None = None,
        listener: Listener = lambda change: None,
        guest: Player | None = None,
    ) -> None:
        """`options` are settings for this run only. A `guest` plays O in the computer's place."""
        self.preferences = Preferences(saved, options, listener)
        self.guest = guest
        self.current = _resumed(saved.game)  # None until a game is begun
        self._scores = Scores(saved, listener)
        self._rng = Random(seed)
        self._replaced: Game | None = None  # it, or its match, was left for the current one
        # A match is for two friends, unless the options ask for one in another mode.
        self._match_modes = {TWO_PLAYERS, *([self.settings.mode] if "first_to" in options else [])}

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def words(self) -> Language:
        return load_language(self.settings.lang)

    @property
    def game(self) -> Game:
        """For those who know that one has begun."""
        if self.current is None:
            raise LookupError("no game has begun")
        return self.current

    @property
    def can_continue(self) -> bool:
        game = self.current
        if game is None or not _goes_on(game):
            return False
        is_blank = not game.moves and game.start == empty_board(game.start.turn, game.start.rules)
        return game.series.is_under_way or not is_blank

    @property
    def offers_match(self) -> bool:
        """Does the match length count in the present mode?"""
        return self.settings.mode in self._match_modes

    @property
    def _new_series(self) -> Series:
        return Series(self.settings.first_to if self.offers_match else 0)

    def open_with(self, start: Position | None) -> None:
        """The game that a run's options ask for. Who starts owes nothing to the saved one."""
        board = start or _empty_board(self.settings, last=None)
        self._open(self.settings, board, self._new_series, given=start is not None)

    def begin(self, start: Position | None = None) -> None:
        """A first game with the present settings. One from a given `start` is not scored."""
        last = self.current
        was_played = last is not None and bool(last.outcome or last.person_has_moved)
        board = start or _empty_board(self.settings, last, swap=was_played)
        self._open(self.settings, board, self._new_series, given=start is not None)

    def new_game(self) -> None:
        """A match under way goes on as it began. A streak goes on if nothing has changed."""
        settings, series, last = self.settings, self._new_series, self.current
        if last and last.series.is_under_way:
            settings = settings._replace(mode=last.mode, level=last.level, rules=last.start.rules)
            series = last.series
        elif last:
            before = (last.mode, last.level, last.start.rules, last.series.first_to)
            if before == (settings.mode, settings.level, settings.rules, series.first_to):
                series = last.series._replace(wins=(0, 0))
        self._open(settings, _empty_board(settings, last), series)

    def _open(
        self, settings: Settings, start: Position, series: Series, given: bool = False
    ) -> None:
        mode, last = settings.mode, self.current
        guest = None if mode == TWO_PLAYERS else self.guest
        scored = mode != WATCH and not guest and not given
        if last and last.series.is_under_way and series != last.series:
            self._replaced = last
        elif last and last.person_has_moved:
            self._replaced = None if last.outcome else last
        record = Record(mode, settings.level, start, scored=scored, series=series)
        self.current = Game(record, guest)

    def play(self, move: str) -> None:
        """A person's move."""
        self._change(partial(self.game.play, move), by_person=True)
        self._replaced = None

    def computer_turn(self) -> Turn:
        """To `think` about on any thread, and then to `finish` on this one."""
        player = self.game.seats[self.game.position.turn]
        if player is None or self.game.outcome:
            raise LookupError("it is not the computer's turn")
        return Turn(self.game, player, self._rng)

    def finish(self, turn: Turn, answer: str | ForfeitError) -> None:
        """An answer that comes too late is dropped."""
        if not turn.belongs_to(self.current):
            return
        self._rng = turn.rng
        if isinstance(answer, ForfeitError):
            self.game.forfeit = answer
        else:
            self._change(partial(self.game.play, answer), by_person=False)

    def play_computer(self) -> None:
        """The computer's whole turn, on this thread."""
        turn = self.computer_turn()
        self.finish(turn, turn.think(NEVER_STOP))

    @property
    def can_undo(self) -> bool:
        return self.game.undo_point is not None or self._replaced is not None

    def undo(self) -> bool:
        """With nothing to take back in a new game, it brings back the one that was left."""
        if self.game.undo_point is None and self._replaced:
            self.current, self._replaced = self._replaced, None
            return True
        return self._go_to(self.game.undo_point)

    def redo(self) -> bool:
        return self._go_to(self.game.redo_point)

    def _go_to(self, played: int | None) -> bool:
        if played is not None:
            self._change(partial(self.game.go_to, played), by_person=self.game.person_has_moved)
        return played is not None

    def _change(self, act: Callable[[], None], by_person: bool) -> None:
        game, before = self.game, self.game.record
        act()
        if game.scored and game.outcome:
            game.counted = game.outcome.winner or "draw"
        if not game.guest:  # a save never depends on a program
            self._scores.change(GameChanged(before, game.record, by_person))

    @property
    def score(self) -> Counter[str]:
        """The score that the current game belongs to."""
        return self._scores.of(self.game)

    def reset_score(self) -> None:
        self._scores.change(ScoreReset(self.game.score_key))
        for game in (self.game, self._replaced):
            if game and game.score_key == self.game.score_key:
                game.counted = None

    @property
    def suggested_level(self) -> str | None:
        """At the end of a game against the computer: a level that might suit the person better."""
        game, streak = self.game, self.game.series.streak
        if not (game.mode == COMPUTER and game.scored and game.outcome) or game.series.is_under_way:
            return None
        step = 1 if streak >= WINS_TO_GO_UP else -1 if streak <= -LOSSES_TO_GO_DOWN else 0
        index = LEVELS.index(game.level) + step
        return LEVELS[index] if step and 0 <= index < len(LEVELS) else None


def _empty_board(settings: Settings, last: Game | None, swap: bool = True) -> Position:
    turn = "O" if settings.first == "2" else "X"
    same_kind = last and (last.mode, last.start.rules) == (settings.mode, settings.rules)
    if last and same_kind and settings.first == "alternate":
        turn = opponent(last.start.turn) if swap else last.start.turn
    return empty_board(turn, settings.rules)


def _resumed(record: Record | None) -> Game | None:
    game = Game(record) if record and record.moves else None
    return game if game and _goes_on(game) else None


def _goes_on(game: Game) -> bool:
    """Is there more of it, or of its match, to play?"""
    return not game.outcome or bool(game.series.first_to and not game.series.winner)
