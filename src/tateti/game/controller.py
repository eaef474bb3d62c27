"""A computer's turn, cut loose from the game so that another thread can think about it.

The scores as this run knows them: one for each rule set and level.

One game after another. The window and the terminal both drive this.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import ForfeitError
from tateti.game.changes import GameChanged, Listener, SavedData, ScoreReset, apply_change
from tateti.game.game import COMPUTER, TWO_PLAYERS, WATCH, Game, SavedGame, Series
from tateti.game.preferences import Preferences
from tateti.game.settings import Settings
from tateti.players.base import Player
from tateti.players.levels import LEVELS
from tateti.position import Position, empty_board, opponent
from tateti.text.language import Translator, load_language

# ---- A computer's turn, cut loose from the game so that another thread can think about it.


class ComputerTurn:
    """It draws on a copy of the random generator, so a turn that is dropped leaves no trace."""

    def __init__(self, game: Game, player: Player, rng: Random) -> None:
        self.rng = Random()
        self.rng.setstate(rng.getstate())
        self._game = game
        self._saved_game = game.as_saved
        self._history = game.history
        self._player = player

    def think(self, stop: StopSignal) -> str | ForfeitError:
        try:
            return self._player.choose(self._history, self.rng, stop)
        except ForfeitError as error:
            return error

    def belongs_to(self, game: Game | None) -> bool:
        """Is that still the game, and the moment, that it was asked about?"""
        now = self._game.as_saved._replace(counted=self._saved_game.counted)
        return game is self._game and now == self._saved_game


# ---- The scores as this run knows them: one for each rule set and level.


RESULTS = ("X", "O", "draw")


class Scores:
    def __init__(self, saved: SavedData, listener: Listener) -> None:
        self._known = SavedData(scores=saved.scores)
        self._listener = listener

    def of(self, game: Game) -> Counter[str]:
        """The score that `game` belongs to."""
        return self._known.scores.get(game.score_key, Counter())

    def change(self, change: GameChanged | ScoreReset) -> None:
        self._known = apply_change(self._known, change)
        self._listener(change)


# ---- One game after another. The window and the terminal both drive this.


WINS_TO_GO_UP = 3
LOSSES_TO_GO_DOWN = 2


class GameController:
    def __init__(
        self,
        saved: SavedData,
        options: Mapping[str, Any],
        seed: int | None = None,
        listener: Listener = lambda change: None,
        bot: Player | None = None,
    ) -> None:
        """`options` are settings for this run only. A `bot` plays O in the computer's place."""
        self.preferences = Preferences(saved, options, listener)
        self.bot = bot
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
    def translate(self) -> Translator:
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

    def start_first_game(self, start: Position | None) -> None:
        """The game that a run's options ask for. Who starts owes nothing to the saved one."""
        board = start or _empty_board(self.settings, last=None)
        self._open(self.settings, board, self._new_series, given=start is not None)

    def start_game(self, start: Position | None = None) -> None:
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
        bot = None if mode == TWO_PLAYERS else self.bot
        scored = mode != WATCH and not bot and not given
        if last and last.series.is_under_way and series != last.series:
            self._replaced = last
        elif last and last.person_has_moved:
            self._replaced = None if last.outcome else last
        saved_game = SavedGame(mode, settings.level, start, scored=scored, series=series)
        self.current = Game(saved_game, bot)

    def play(self, move: str) -> None:
        """A person's move."""
        self._change(partial(self.game.play, move), by_person=True)
        self._replaced = None

    def computer_turn(self) -> ComputerTurn:
        """To `think` about on any thread, and then to `finish` on this one."""
        player = self.game.seats[self.game.position.turn]
        if player is None or self.game.outcome:
            raise LookupError("it is not the computer's turn")
        return ComputerTurn(self.game, player, self._rng)

    def finish_turn(self, turn: ComputerTurn, answer: str | ForfeitError) -> None:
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
        self.finish_turn(turn, turn.think(NEVER_STOP))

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
        game, before = self.game, self.game.as_saved
        act()
        if game.scored and game.outcome:
            game.counted = game.outcome.winner or "draw"
        if not game.bot:  # a save never depends on a program
            self._scores.change(GameChanged(before, game.as_saved, by_person))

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


def _resumed(saved_game: SavedGame | None) -> Game | None:
    game = Game(saved_game) if saved_game and saved_game.moves else None
    return game if game and _goes_on(game) else None


def _goes_on(game: Game) -> bool:
    """Is there more of it, or of its match, to play?"""
    return not game.outcome or bool(game.series.first_to and not game.series.winner)
