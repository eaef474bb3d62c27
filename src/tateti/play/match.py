"""A run of games, with the settings and the score. The window and the terminal both drive this."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tateti.play.game import TWO_PLAYERS, WATCH, Game
from tateti.play.settings import Settings
from tateti.play.symbols import Symbol, with_symbol
from tateti.position import Position, empty_board, opponent
from tateti.text.language import Language, load_language

RESULTS = ("X", "O", "draw")


class Saved(NamedTuple):
    """Everything that outlives a run. The scores count each of RESULTS, by `score_key`."""

    settings: Settings = Settings()
    scores: Mapping[str, Counter[str]] = {}
    game: Game | None = None


def score_key(game: Game) -> str:
    return f"{game.start.rules}/{TWO_PLAYERS if game.mode == TWO_PLAYERS else game.level}"


class Match:
    def __init__(
        self,
        saved: Saved,
        options: Mapping[str, Any],
        seed: int | None = None,
        save: Callable[[Saved], None] | None = None,
    ) -> None:
        """`options` are settings for this run only. `save` is called after every change."""
        self._saved_settings = saved.settings
        self._saved_game = saved.game
        self._save = save
        self._rng = random.Random(seed)
        self._scores = {key: score.copy() for key, score in saved.scores.items()}
        self.settings = saved.settings._replace(**options)
        resumed = saved.game if saved.game and saved.game.moves and not saved.game.outcome else None
        self.begun = resumed is not None  # if not, `game` is a blank that nobody has seen
        self.game = resumed or self._fresh_game(after=None)

    @property
    def words(self) -> Language:
        return load_language(self.settings.lang)

    def change(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)
        self._saved_settings = self._saved_settings._replace(**changes)
        self._changed()

    def choose_symbol(self, player: str, symbol: Symbol) -> None:
        # Each pair is changed on its own, so that the other player's option is not saved.
        saved = with_symbol(self._saved_settings.symbols, player, symbol)
        self._saved_settings = self._saved_settings._replace(symbols=saved)
        shown = with_symbol(self.settings.symbols, player, symbol)
        self.settings = self.settings._replace(symbols=shown)
        self._changed()

    def open_with(self, start: Position | None) -> None:
        """Begin the game that the options ask for. The saved one stays until the first move."""
        mode, level = self.settings.mode, self.settings.level
        self.game = Game(start, mode, level) if start else self._fresh_game(after=None)
        self.begun = True

    def new_game(self) -> None:
        holding_saved_game = self.begun and self._saved_game not in (None, self.game)
        self.game = self._fresh_game(after=self.game if self.begun else None)
        self.begun = True
        if not holding_saved_game:
            self._saved_game = self.game
        self._changed()

    def _fresh_game(self, after: Game | None) -> Game:
        settings = self.settings
        turn = "O" if settings.first == "2" else "X"
        same_series = after and (after.mode, after.start.rules) == (settings.mode, settings.rules)
        if after and same_series and settings.first == "alternate":
            turn = opponent(after.start.turn)
        start = empty_board(turn, settings.rules)
        return Game(start, settings.mode, settings.level, scored=settings.mode != WATCH)

    @property
    def can_continue(self) -> bool:
        return self.begun and not self.game.outcome

    def play(self, move: str) -> None:
        self.game.play(move)
        self._moved()

    def play_computer(self) -> None:
        self.play(self.game.computer_move(self._rng))

    def undo(self) -> bool:
        return self._go_to(self.game.undo_point)

    def redo(self) -> bool:
        return self._go_to(self.game.redo_point)

    def _go_to(self, played: int | None) -> bool:
        if played is not None:
            self.game.go_to(played)
            self._moved()
        return played is not None

    @property
    def score(self) -> Counter[str]:
        """The score that the current game belongs to."""
        return self._scores.setdefault(score_key(self.game), Counter())

    def reset_score(self) -> None:
        self.score.clear()
        for game in (self.game, self._saved_game):
            if game and score_key(game) == score_key(self.game):
                game.counted = None
        self._changed()

    def _moved(self) -> None:
        game = self._saved_game = self.game
        if game.scored and game.outcome:
            # A game that ends again after an undo counts once, with its last result.
            if game.counted and self.score[game.counted]:
                self.score[game.counted] -= 1
            game.counted = game.outcome.winner or "draw"
            self.score[game.counted] += 1
        self._changed()

    def _changed(self) -> None:
        if self._save:
            self._save(Saved(self._saved_settings, self._scores, self._saved_game))
