"""Runs one game after another, and keeps the score. The window and the terminal both drive it."""

import datetime
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

from tateti.background import NEVER_STOP, StopSignal
from tateti.errors import ForfeitError
from tateti.game.changes import (
    GameChanged,
    GameDeleted,
    Listener,
    SavedData,
    ScoreReset,
    is_part_of,
)
from tateti.game.game import COMPUTER, TWO_PLAYERS, WATCH, Game, SavedGame, Series, new_game_id
from tateti.game.matched import MATCHED, Standing
from tateti.game.preferences import Preferences
from tateti.game.seat import Seats
from tateti.game.settings import Settings
from tateti.game.symbols import DEFAULT_PAIR, symbols_for
from tateti.players.base import Player
from tateti.players.levels import LEVELS, SEEDS, needs_seed
from tateti.position import Position, empty_board, opponent
from tateti.text.language import Translator, load_language

WINS_TO_GO_UP = 3
LOSSES_TO_GO_DOWN = 2


class ComputerTurn:
    """One turn of the computer's, with a copy of all that it needs to think on another thread.

    It has its own copy of the random generator, so a turn that is dropped leaves no trace.
    """

    def __init__(self, game: Game, player: Player, rng: Random) -> None:
        self.rng = Random()
        self.rng.setstate(rng.getstate())
        self._game = game
        self._moves = game.as_saved.standing_moves
        self._history = game.history
        self._player = player

    def think(self, stop: StopSignal) -> str | ForfeitError:
        """Return the move, or the reason why the player has none."""
        try:
            return self._player.choose(self._history, self.rng, stop)
        except ForfeitError as error:
            return error

    def belongs_to(self, game: Game | None) -> bool:
        """Say whether `game` is still the game, and at the move, that this turn was made for."""
        if game is not self._game:
            return False
        return game.computer_to_move and game.as_saved.standing_moves == self._moves


class GameController:
    """Starts games, makes their moves, and tells the listener of whatever must be saved."""

    def __init__(
        self,
        saved: SavedData,
        options: Mapping[str, Any],
        seed: int | None = None,
        listener: Listener = lambda change: None,
        bot: Player | None = None,
        today: Callable[[], datetime.date] = datetime.date.today,
    ) -> None:
        """`options` are settings for this run only. A `bot` plays O in the computer's place."""
        self.preferences = Preferences(saved, options, listener)
        self.bot = bot
        self.today = today
        self.current = _resumed(saved.game)  # None until a game has begun
        self._rng = Random(seed)
        self._settings_before = saved.settings  # as they were when the current game was opened
        self._sides_here: dict[str, str] = {}  # by id, for the games that came from a friend
        self._replaced: Game | None = None  # the game or match that was left for the current one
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
        """The current game. Raises LookupError if none has begun."""
        if self.current is None:
            raise LookupError("no game has begun")
        return self.current

    def seats_for(self, game: Game | None) -> Seats:
        """Return a game's seats with its people's symbols, or with no game, those on the cards."""
        settings = self.settings
        names = _names_in_game(settings, "X")
        game = game or Game(SavedGame(settings.mode, settings.level, Position(), names=names))
        symbols = zip("XO", self.settings_for(game).symbols, strict=True)
        return {side: game.seats[side]._replace(symbol=symbol) for side, symbol in symbols}

    def settings_for(self, game: Game) -> Settings:
        """Return the settings with the names and the symbols of those who play `game`."""
        settings = self.settings
        cards = dict(zip(settings.names[::-1], settings.symbols[::-1], strict=True))
        own_symbols = {**self.preferences.people, **cards}
        symbols = settings.symbols
        is_on_the_cards = all(
            name in ("", card) for name, card in zip(game.names, settings.names, strict=True)
        )
        if not is_on_the_cards:
            symbols = symbols_for(game.names, own_symbols)
        elif game.mode == COMPUTER and game.person_side == "O":
            # The person's symbol is on the first card, and goes with them unless it is X or O.
            x_symbol, o_symbol = (
                plain if chosen in DEFAULT_PAIR else chosen
                for chosen, plain in zip(symbols[::-1], DEFAULT_PAIR, strict=True)
            )
            symbols = x_symbol, o_symbol
        return settings._replace(names=game.names, symbols=symbols)

    # ---- Starting a game ------------------------------------------------------------------------

    @property
    def can_continue(self) -> bool:
        """Whether the current game, or its match, has begun and is not over."""
        game = self.current
        if game is None or not _goes_on(game):
            return False
        is_blank = not game.moves and game.start == empty_board(game.start.turn, game.start.rules)
        return game.series.is_under_way or not is_blank

    @property
    def offers_current(self) -> bool:
        """Whether Continue stands for the current game, with the rules and the name now chosen.

        It does not if another name has been chosen since, and the game is plainly someone else's.
        """
        if not self.can_continue or self.game.start.rules != self.settings.rules:
            return False
        if self.game.series.is_under_way:  # the library has no way back to a match between games
            return True
        name, names = self.settings.names[0], self.game.names
        return name in ("", self._settings_before.names[0], *names) or not any(names)

    @property
    def offers_match(self) -> bool:
        """Whether the length of a match counts in the present mode."""
        return self.settings.mode in self._match_modes

    def start_first_game(self, start: Position | None) -> None:
        """Start the game that this run's options ask for. The saved game has no say in it."""
        board = start or _next_empty_board(self.settings, last=None)
        self._start(self.settings, board, self._new_series, given=start is not None)

    def start_game(self, start: Position | None = None) -> None:
        """Start a game, and any match, with the present settings. One from `start` is unscored."""
        last = self.current
        was_played = last is not None and bool(last.outcome or last.person_has_moved)
        board = start or _next_empty_board(self.settings, last, swap=was_played)
        self._start(self.settings, board, self._new_series, given=start is not None)

    def play_from(self, start: Position) -> None:
        """Start a game from a position, in which the person takes the side to move."""
        person_side = "X" if self.bot else start.turn  # a program may only know how to play O
        self._start(self.settings, start, self._new_series, given=True, person_side=person_side)

    def new_game(self, level: str | None = None) -> None:
        """Start the next game, of the same kind as the last but at `level`, if that is given.

        A match goes on as it began, and a streak if nothing has changed.
        """
        settings, last = self._settings_for_next_game(), self.current
        settings = settings._replace(level=level or settings.level)
        series = Series(settings.first_to if settings.mode in self._match_modes else 0)
        if last and last.series.is_under_way:
            settings = settings._replace(mode=last.mode, level=last.level, rules=last.start.rules)
            settings = settings._replace(names=last.names) if any(last.names) else settings
            series = last.series
        elif last and last.person_side == "X":
            before = (last.mode, last.level, last.start.rules, last.series.first_to)
            if before == (settings.mode, settings.level, settings.rules, series.first_to):
                series = last.series._replace(wins=(0, 0))
        self._start(settings, _next_empty_board(settings, last), series)

    def _settings_for_next_game(self) -> Settings:
        """Return the current game's kind, but for whatever has been chosen since it was opened.

        A game that was pasted, or taken from the library, need not be what the settings describe.
        """
        settings, last = self.settings, self.current
        if last is None:
            return settings
        kind: dict[str, Any] = {"mode": last.mode, "rules": last.start.rules}
        if last.mode != TWO_PLAYERS:
            kind["level"] = last.level
        if last.mode == TWO_PLAYERS and any(last.names):
            kind["names"] = last.names
        elif (person := last.as_saved.person_name) in self.preferences.people:
            kind["names"] = (person, settings.names[1])
        before = self._settings_before
        unchanged = [name for name in kind if getattr(settings, name) == getattr(before, name)]
        return settings._replace(**{name: kind[name] for name in unchanged})

    def continue_game(self, saved_game: SavedGame) -> None:
        """Make a game from the library the current one."""
        if self.current is None or self.current.as_saved != saved_game:
            self._leave_for(Game(saved_game))

    def receive(self, game: SavedGame, kept: SavedGame | None) -> Game:
        """Save a game that was read from text, such as a friend's reply, and return it.

        `kept` is the library's copy of it, if it has one. If the game is not over, it becomes the
        current one, and the side to move is taken to be played by whoever is at this computer.
        """
        saved_game = kept.updated_by(game) if kept else game._replace(id=new_game_id())
        received = Game(saved_game)
        name, turn = self.settings.names[0], received.position.turn
        # Someone who pastes what they have just sent has not changed sides.
        is_news = kept is None or kept.standing_moves != saved_game.standing_moves
        is_reply = is_news and saved_game.mode == TWO_PLAYERS and not received.outcome
        if is_reply and name not in saved_game.names:
            x_name, o_name = saved_game.names
            names = (x_name or name, o_name) if turn == "X" else (x_name, o_name or name)
            received = Game(saved_game._replace(names=names))
        self._record(kept or received.as_saved, received, by_person=received.person_has_moved)
        if is_reply:
            self._sides_here[received.id] = turn
        is_open_already = self.current is not None and self.current.id == received.id
        if is_open_already:
            self.current = received
        elif not received.outcome:
            self._leave_for(received)
        return received

    @property
    def side_here(self) -> str | None:
        """In a game that came from a friend, the side that is played at this computer."""
        return self._sides_here.get(self.game.id)

    def delete(self, saved_game: SavedGame) -> None:
        """Delete a game from the library, and let go of it if it is open."""
        self.preferences.record(GameDeleted(saved_game))
        if self.current and is_part_of(self.current.as_saved, saved_game):
            self.current = None
        if self._replaced and is_part_of(self._replaced.as_saved, saved_game):
            self._replaced = None

    @property
    def _new_series(self) -> Series:
        return Series(self.settings.first_to if self.offers_match else 0)

    def _start(
        self,
        settings: Settings,
        start: Position,
        series: Series,
        given: bool = False,
        person_side: str = "X",
    ) -> None:
        """Start a game. `given` says that someone chose its position, so that it is not scored."""
        mode, level = settings.mode, settings.level
        bot = None if mode == TWO_PLAYERS else self.bot
        step = self.standing(settings.names[0], start.rules).step if level == MATCHED else 0
        has_luck = mode != TWO_PLAYERS and needs_seed(str(step or level))
        saved_game = SavedGame(
            mode,
            level,
            start,
            scored=mode != WATCH and not bot and not given,
            series=series,
            id=new_game_id(),
            names=_names_in_game(settings, person_side),
            date=self.today(),
            person_side=person_side,
            step=step,
            seed=self._rng.choice(SEEDS) if has_luck else 0,
        )
        self._leave_for(Game(saved_game, bot))

    def _leave_for(self, game: Game) -> None:
        """Make `game` the current one, and remember an unfinished one so that undo can return."""
        last = self.current
        if last and last.series.is_under_way and game.series_before != last.series:
            self._replaced = last
        elif last and last.person_has_moved:
            self._replaced = None if last.outcome else last
        self.current, self._settings_before = game, self.settings

    # ---- Playing it -----------------------------------------------------------------------------

    def play(self, move: str) -> None:
        """Make a person's move. Raises IllegalMoveError."""
        self._change(partial(self.game.play, move), by_person=True)
        self._replaced = None

    def computer_turn(self) -> ComputerTurn:
        """Return the computer's turn. Let it `think` on any thread, and then `finish_turn` here."""
        player = self.game.seats[self.game.position.turn].player
        if player is None or self.game.outcome:
            raise LookupError("it is not the computer's turn")
        return ComputerTurn(self.game, player, self._rng)

    def finish_turn(self, turn: ComputerTurn, answer: str | ForfeitError) -> None:
        """Make the computer's move, unless the game has changed while it was thinking."""
        if not turn.belongs_to(self.current):
            return
        self._rng = turn.rng
        if isinstance(answer, ForfeitError):
            self.game.forfeit = answer
        else:
            self._change(partial(self.game.play, answer), by_person=False)

    def play_computer(self) -> None:
        """Take the computer's whole turn, on this thread."""
        turn = self.computer_turn()
        self.finish_turn(turn, turn.think(NEVER_STOP))

    @property
    def resigning_side(self) -> str | None:
        """The side that would lose by resigning now, or None if nobody can resign."""
        game = self.game
        if game.outcome or game.mode == WATCH or not game.played:
            return None
        return game.person_side if game.mode == COMPUTER else self.side_here or game.position.turn

    def resign(self) -> None:
        """Resign for the person. If two are at this computer, it is the one whose turn it is."""
        if side := self.resigning_side:
            self._change(partial(self.game.resign, side), by_person=True)
            self._replaced = None

    def note_help(self) -> None:
        """Note that the person was shown a hint or the values, so a win will not raise Matched."""
        game = self.game
        if not game.helped and not game.outcome:
            before = game.as_saved
            game.helped = True
            self._record(before, game, by_person=game.person_has_moved)

    @property
    def can_undo(self) -> bool:
        return self._undo_point is not None or self._can_return

    def undo(self) -> bool:
        """Take back a move, and say whether there was one to take back.

        At the start of a new game, this returns to the unfinished game that was left for it.
        """
        if self._can_return:
            self.current, self._replaced = self._replaced, None
            return True
        return self._go_to(self._undo_point)

    def redo(self) -> bool:
        """Play again what was undone, and say whether there was anything."""
        return self._go_to(self.game.redo_point)

    @property
    def _undo_point(self) -> int | None:
        allows_undo = self.game.bot is None or self.game.bot.allows_undo
        return self.game.undo_point if allows_undo else None

    @property
    def _can_return(self) -> bool:
        left = self._replaced
        allows_undo = left is not None and (left.bot is None or left.bot.allows_undo)
        return allows_undo and self.game.undo_point is None

    def _go_to(self, played: int | None) -> bool:
        if played is None:
            return False
        game, before = self.game, self.game.as_saved
        game.helped = game.helped or played < game.played
        game.go_to(played)
        self._record(before, game, by_person=game.person_has_moved)
        return True

    def _change(self, act: Callable[[], None], by_person: bool) -> None:
        before = self.game.as_saved
        act()
        self._record(before, self.game, by_person)

    def _record(self, before: SavedGame, game: Game, by_person: bool) -> None:
        """Count the game if it has ended, and have it saved."""
        if game.scored and game.outcome:
            game.counted = game.winner or "draw"
        if not game.bot:  # a saved game never depends on a program
            self.preferences.record(GameChanged(before, game.as_saved, by_person))

    # ---- The score, and the level that suits the person -----------------------------------------

    @property
    def score(self) -> Counter[str]:
        """The score that the current game belongs to: how many of "X", "O" and "draw"."""
        return self.preferences.known.scores.get(self.game.score_key, Counter())

    def reset_score(self) -> None:
        self.preferences.record(ScoreReset(self.game.score_key))
        for game in (self.game, self._replaced):
            if game and game.score_key == self.game.score_key:
                game.counted = None

    def standing(self, name: str, rules: str) -> Standing:
        """Return where Matched has put the person with this name, in this rule set."""
        return self.preferences.known.standings.get((name, rules), Standing())

    @property
    def suggested_level(self) -> str | None:
        """A level that may suit the person better, once a game against a named level has ended."""
        game, streak = self.game, self.game.series.streak
        has_ended = game.mode == COMPUTER and game.scored and game.outcome
        if not has_ended or game.series.is_under_way or game.level not in LEVELS:
            return None
        index = LEVELS.index(game.level)
        if streak >= WINS_TO_GO_UP and game.level != LEVELS[-1]:
            return LEVELS[index + 1]
        if streak <= -LOSSES_TO_GO_DOWN and game.level != LEVELS[0]:
            return LEVELS[index - 1]
        return MATCHED if streak < 0 else None


def _names_in_game(settings: Settings, person_side: str) -> tuple[str, str]:
    """Return the names of the people who play X and O. The computer's side has none."""
    if settings.mode == TWO_PLAYERS:
        return settings.names
    person = settings.names[0] if settings.mode == COMPUTER else ""
    return (person, "") if person_side == "X" else ("", person)


def _next_empty_board(settings: Settings, last: Game | None, swap: bool = True) -> Position:
    """Return the empty board, with the side whose turn it is to start after the game `last`."""
    turn = "O" if settings.first == "2" else "X"
    is_same_kind = last and (last.mode, last.start.rules) == (settings.mode, settings.rules)
    if last and is_same_kind and settings.first == "alternate":
        turn = opponent(last.start.turn) if swap else last.start.turn
    return empty_board(turn, settings.rules)


def _resumed(saved_game: SavedGame | None) -> Game | None:
    """Return the saved game if there is more of it to play."""
    game = Game(saved_game) if saved_game and saved_game.moves else None
    return game if game and _goes_on(game) else None


def _goes_on(game: Game) -> bool:
    """Say whether there is more of the game, or of its match, to play."""
    return not game.outcome or bool(game.series.first_to and not game.series.winner)
