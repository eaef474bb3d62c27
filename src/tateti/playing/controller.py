"""Plays one game after another, and has each change saved. The window and the terminal drive it.

`next_game.py` chooses each game, and `messages.py` works out what a friend's message means.
"""

import datetime
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

from tateti.background import NEVER_STOP
from tateti.errors import ForfeitError
from tateti.game import next_game
from tateti.game.computer_turn import ComputerTurn
from tateti.game.game import COMPUTER, TWO_PLAYERS, WATCH, Game, SavedGame, Series, new_game_id
from tateti.game.matched import MATCHED, Standing, level_to_offer
from tateti.game.messages import Arrival
from tateti.game.person import renamed
from tateti.game.seat import Seats
from tateti.game.settings import Settings
from tateti.game.tree import Node, write_tree
from tateti.players.base import Player
from tateti.players.levels import SEEDS, needs_seed
from tateti.playing.preferences import Preferences
from tateti.playing.working_copy import WorkingCopy
from tateti.position import Position, empty_board
from tateti.saving import library, people, scores, state
from tateti.saving.state import Listener, SavedData
from tateti.text.language import Translator, load_language


class GameController:
    """Holds the current game, makes its moves, and tells the listener of whatever must be saved."""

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
        self._copy = WorkingCopy(saved, listener)
        self.preferences = Preferences(saved.settings, options, self._copy)
        self.bot = bot
        self.today = today
        last = Game(saved.game) if saved.game and saved.game.moves else None
        self.current = last if last and last.goes_on else None  # None until a game has begun
        self._rng = Random(seed)
        self._settings_before = saved.settings  # as they were when the current game was opened
        self._replaced: Game | None = None  # the game or match that was left for the current one
        # A match is for two friends, unless the options ask for one in another mode.
        self._match_modes = {TWO_PLAYERS, *([self.settings.mode] if "first_to" in options else [])}

    def refresh(self, saved: SavedData) -> None:
        """Take the people, the steps and the scores as they are saved now, by any window."""
        self._copy.refresh(saved)
        self.preferences.override(names=self.preferences.spelled(self.settings.names))

    @property
    def changes_made(self) -> int:
        """How many changes this run has made. If it grows during a read, that read is stale."""
        return self._copy.changes_made

    @property
    def game_ids(self) -> tuple[str, ...]:
        """The ids of the games that can still be played in this run without opening them again."""
        return tuple(game.id for game in (self.current, self._replaced) if game)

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
        game = game or Game(next_game.from_settings(self.settings, Position()), self.bot)
        symbols = self.preferences.symbols_for(game.as_saved)
        seats = zip(game.seats.items(), symbols, strict=True)
        return {side: seat._replace(symbol=symbol) for (side, seat), symbol in seats}

    # ---- Changing to another game ---------------------------------------------------------------

    @property
    def offers_current(self) -> bool:
        """Whether Continue should open the current game, given the rules and name now chosen.

        It should not if another name has been chosen since, and the game is plainly someone else's.
        """
        game = self.current
        if game is None or not game.goes_on or game.start.rules != self.settings.rules:
            return False
        if game.series.is_under_way:  # the library has no way back to a match between games
            return True
        is_blank = not game.moves and game.start == empty_board(game.start.turn, game.start.rules)
        names = ("", self._settings_before.names[0], *game.names)
        return not is_blank and (self.settings.names[0] in names or not any(game.names))

    @property
    def offers_match(self) -> bool:
        """Whether a match, to so many wins, can be played in the present mode."""
        return self.settings.mode in self._match_modes

    def start_first_game(self, start: Position | None) -> None:
        """Start the game that this run's options ask for. The saved game has no say in it."""
        self._start_from(start or next_game.next_empty_board(self.settings, last=None))

    def start_game(self, start: Position | None = None) -> None:
        """Start a game, and any match, with the present settings."""
        settings, last = self.settings, self.current
        if settings.mode == TWO_PLAYERS and settings.by_message and not start:
            self._start(next_game.by_message(settings.names, settings.rules, "X"))
        else:
            was_played = last is not None and bool(last.outcome or last.person_has_moved)
            self._start_from(start or next_game.next_empty_board(settings, last, was_played))

    def play_from(self, start: Position) -> None:
        """Start a game from a position, in which the person takes the side to move."""
        self._start_from(start, "X" if self.bot else start.turn)  # a program may only play O

    def new_game(self, level: str | None = None) -> None:
        """Start the next game, of the same kind as the last but at `level`, if that is given."""
        settings = next_game.settings_for_rematch(
            self.settings, self._settings_before, self.current
        )
        settings = settings._replace(level=level or settings.level)
        first_to = settings.first_to if settings.mode in self._match_modes else 0
        self._start(next_game.rematch(settings, self.current, first_to))

    def _start_from(self, start: Position, person_side: str = "X") -> None:
        series = Series(self.settings.first_to if self.offers_match else 0)
        game = next_game.from_settings(self.settings, start, person_side)
        self._start(game._replace(series=series))

    def _start(self, game: SavedGame) -> None:
        """Give a new game its id, its date and the computer's step, and make it the current one."""
        person = game.people.get(game.person_side, self.settings.names[0])
        step = self.standing(person, game.start.rules).step if game.level == MATCHED else 0
        has_luck = game.mode != TWO_PLAYERS and needs_seed(str(step or game.level))
        seed = self._rng.choice(SEEDS) if has_luck else 0
        game = game._replace(id=new_game_id(), date=self.today(), step=step, seed=seed)
        self._leave_for(Game(game, None if game.mode == TWO_PLAYERS else self.bot))

    def continue_game(self, saved_game: SavedGame) -> None:
        """Make a game from the library the current one."""
        if self.current is None or self.current.as_saved != saved_game:
            self._leave_for(Game(saved_game))

    def receive(self, arrival: Arrival) -> Game:
        """Keep a game that was read from text, and return it.

        It becomes the current one, unless it is over and another game is open.
        """
        game = Game(arrival.game._replace(names=self.preferences.spelled(arrival.game.names)))
        if game.person_has_moved:
            self._keep(arrival.before, game.as_saved)
        if self.current and self.current.id == game.id:
            self.current = game
        elif not game.outcome or arrival.game.ends_for_the_score(arrival.before):
            self._leave_for(game)
        return game

    def _leave_for(self, game: Game) -> None:
        """Make `game` the current one, and remember an unfinished one so that undo can return."""
        last = self.current
        if last and last.series.is_under_way and game.as_saved.series != last.series:
            self._replaced = last
        elif last and last.person_has_moved:
            self._replaced = None if last.outcome else last
        self.current, self._settings_before = game, self.settings

    # ---- Playing it -----------------------------------------------------------------------------

    def play(self, move: str) -> None:
        """Make a person's move. Raises IllegalMoveError.

        A move for a friend's side turns a game by message into one that is played at this computer.
        """
        game, before = self.game, self.game.as_saved
        is_friends = game.awaits_reply
        game.play(move)
        game.side_here = None if is_friends else game.side_here
        game.moved_here, self._replaced = True, None
        self._changed(before)

    def computer_turn(self) -> ComputerTurn:
        """Return the computer's turn. Let it `think` on any thread, and then `finish_turn` here."""
        return ComputerTurn(self.game, self._rng)

    def finish_turn(self, turn: ComputerTurn, answer: str | ForfeitError) -> None:
        """Make the computer's move, unless the game has changed while it was thinking."""
        if not turn.belongs_to(self.current):
            return
        self._rng, before = turn.rng, self.game.as_saved
        if isinstance(answer, ForfeitError):
            self.game.forfeit = answer
        else:
            self.game.play(answer)
        self._changed(before)

    def play_computer(self) -> None:
        """Take the computer's whole turn, on this thread."""
        turn = self.computer_turn()
        self.finish_turn(turn, turn.think(NEVER_STOP))

    def resign(self) -> None:
        """Resign for the person. If two are at this computer, it is the one whose turn it is."""
        game, before = self.game, self.game.as_saved
        if game.resigning_side:
            game.resign(game.resigning_side)
            game.moved_here, self._replaced = True, None
            self._changed(before)

    def note_help(self) -> None:
        """Note that the person was shown a hint or the values, so a win will not raise Matched."""
        game, before = self.game, self.game.as_saved
        if not game.helped and not game.outcome:
            game.helped = True
            self._changed(before)

    @property
    def can_undo(self) -> bool:
        return self.game.undo_point is not None or self._can_return

    @property
    def _can_return(self) -> bool:
        left = self._replaced
        return left is not None and left.allows_undo and self.game.undo_point is None

    def undo(self) -> bool:
        """Take back a move, and say whether there was one to take back.

        At the start of a new game, this returns to the unfinished game that was left for it.
        """
        if self._can_return:
            self.current, self._replaced = self._replaced, None
            return True
        return self._go_to(self.game.undo_point)

    def redo(self) -> bool:
        """Play again what was undone, and say whether there was anything."""
        return self._go_to(self.game.redo_point)

    def _go_to(self, played: int | None) -> bool:
        if played is None:
            return False
        game, before = self.game, self.game.as_saved
        game.helped = game.helped or played < game.played
        game.go_to(played)
        self._changed(before)
        return True

    def _changed(self, before: SavedGame) -> None:
        """Have the current game saved, if it is one that the library keeps."""
        game = self.game
        game.has_ended = game.has_ended or bool(game.outcome)
        is_kept = game.mode != WATCH and (game.moved_here or game.person_has_moved)
        if is_kept and not game.bot:  # a saved game never depends on a program
            self._keep(before, game.as_saved)

    def _keep(self, before: SavedGame, after: SavedGame) -> None:
        players = self.preferences.players_of(after)
        keep = partial(state.keep_open_game, before=before, after=after, players=players)
        self._copy.change(keep, self.settings.symbols)

    # ---- Changing what is kept ------------------------------------------------------------------

    def annotate(self, game: Game, root: Node) -> None:
        """Keep a tree of side lines and comments with a game, in the place of those it had."""
        notes = write_tree(root, game.standing_moves, game.start.turn)
        for copy in (game, self.current):
            if copy and (copy.id, copy.moves) == (game.id, game.moves):
                copy.notes = notes
        self._copy.change(partial(library.annotate, game=game.as_saved))

    def delete(self, saved_game: SavedGame) -> None:
        """Delete a game from the library, and let go of it if it is open."""
        self._copy.change(partial(library.delete, game=saved_game))
        self.current, self._replaced = (
            None
            if game and game.id == saved_game.id and saved_game.continues(game.as_saved)
            else game
            for game in (self.current, self._replaced)
        )

    def rename(self, old: str, new: str) -> None:
        """Rename a person, or remove them with the empty name. Call `refresh` once it is saved."""
        self._copy.change(partial(state.rename, old=old, new=new))
        new = self.preferences.person(new).name
        self.preferences.override(names=renamed(self.settings.names, old, new))
        self.current, self._replaced = (
            Game(game.as_saved.renamed(old, new), game.bot) if game and old in game.names else game
            for game in (self.current, self._replaced)
        )

    # ---- The score, and the level that suits the person -----------------------------------------

    @property
    def score(self) -> Counter[str]:
        """The score of the two who play the current game: how many of "X", "O" and "draw"."""
        return scores.score_of(self._copy.database, self.game.as_saved)

    def reset_score(self) -> None:
        """Set the score of the two who play the current game back to zero."""
        self._copy.change(partial(library.reset_score, game=self.game.as_saved))

    def standing(self, name: str, rules: str) -> Standing:
        """Return where Matched has put the person with this name, in this rule set."""
        return people.standing(self._copy.database, name, rules)

    @property
    def suggested_level(self) -> str | None:
        """A level that may suit the person better, once a game against a named level has ended."""
        game = self.game
        has_ended = game.mode == COMPUTER and game.scored and game.outcome
        if not has_ended or game.series.is_under_way:
            return None
        return level_to_offer(game.level, game.series.streak, game.series.draws)
