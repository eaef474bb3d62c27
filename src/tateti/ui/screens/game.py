"""The screen where the game is played."""

from tateti.learn import phrases
from tateti.learn.hints import Hint, find_hint
from tateti.play.game import COMPUTER, WATCH
from tateti.position import Position
from tateti.ui.boards.board import Board
from tateti.ui.screen import NEVER, Screen, Stage
from tateti.ui.screens.explorer import open_explorer
from tateti.ui.screens.review import ReviewScreen
from tateti.ui.screens.scoreboard import Scoreboard
from tateti.ui.toolkit.events import CONTROL
from tateti.ui.toolkit.geometry import SUBHEADING, Rect, side_panel
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Action, Control, button

COMPUTER_PAUSE = 0.4
WATCH_PAUSE = 0.9


class GameScreen(Screen):
    default_focus = "b2"
    board: Board
    hint: Hint | None

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._scoreboard = Scoreboard(self.match)
        self._shows_values = False
        self._begin_game()

    def _begin_game(self) -> None:
        self._paused = False
        self._begin_turn()
        self.focus = "assist" if self.match.game.mode == WATCH else self.board.first_focus

    def resume(self) -> None:
        self._begin_turn()

    def _begin_turn(self, after: Board | None = None) -> None:
        """Whatever belonged to the last turn goes: the hint, the selection, the pending move."""
        game = self.match.game
        self.board = Board(self.stage, game, self._play, after=after)
        self.hint = None
        self._scoreboard.confirming = False
        self._update_values()
        pause = WATCH_PAUSE if game.mode == WATCH else COMPUTER_PAUSE
        waiting = game.computer_to_move and not self._paused
        self._computer_due = self.stage.now + pause if waiting else NEVER

    def _update_values(self) -> None:
        game = self.match.game
        # Against the computer, its values would flash up with the opposite meaning.
        wanted = self._shows_values and (game.person_to_move or game.mode == WATCH)
        self.board.values = game.values() if wanted else {}

    @property
    def wake_at(self) -> float:
        return min(self._computer_due, self.board.wake_at)

    def tick(self) -> None:
        if self.stage.now >= self._computer_due:
            self.match.play_computer()
            self._moved()

    def _play(self, move: str) -> None:
        self.match.play(move)
        self._moved()

    def _moved(self) -> None:
        self._begin_turn(after=self.board)
        if not self.match.settings.mute:
            outcome = self.match.game.outcome
            self.stage.desktop.play_sound(
                "move" if not outcome else "win" if outcome.winner else "draw"
            )

    def _new_game(self) -> None:
        self.match.new_game()
        self._begin_game()

    def _undo(self) -> None:
        if self.match.undo():
            self._travelled()

    def _redo(self) -> None:
        if self.match.redo():
            self._travelled()

    def _travelled(self) -> None:
        self._paused = self.match.game.mode == WATCH
        self._begin_turn()

    def _toggle_pause(self) -> None:
        self._paused = not self._paused
        self._begin_turn()

    def _toggle_hint(self) -> None:
        self.hint = None if self.hint else find_hint(self.match.game)
        self.board.suggested = [self.hint.move] if self.hint else []
        self.board.input.refusal = None

    def _toggle_values(self) -> None:
        self._shows_values = not self._shows_values
        self._update_values()

    @property
    def _position_to_explore(self) -> Position | None:
        game = self.match.game
        if not game.outcome:
            return game.position
        return game.positions[game.played - 1] if game.played else None

    def _explore(self) -> None:
        if position := self._position_to_explore:
            open_explorer(self.stage, position, finished=True)

    def shortcuts(self) -> dict[str, Action]:
        return {"ctrl+z": self._undo, "ctrl+y": self._redo, "ctrl+shift+z": self._redo}

    def controls(self) -> list[Control]:
        game = self.match.game
        undo, redo = side_panel(220).columns(2, 6)
        assist, values = side_panel(260).columns(2, 6)

        def keyed(
            name: str, rect: Rect, key: str, action: Action, usable: bool = True, on: bool = False
        ) -> Control:
            label = self.words(f"button.{name}")
            return button(name, rect, label, action if usable else None, key=key, strong=on)

        copy = self.words("button.copy")
        return [
            *self.board.controls(),
            *self._scoreboard.controls(),
            keyed("undo", undo, "u", self._undo, self.match.can_undo),
            keyed("redo", redo, "r", self._redo, game.redo_point is not None),
            self._assist_button(assist),
            keyed("values", values, "v", self._toggle_values, on=self._shows_values),
            keyed("explore", side_panel(300), "e", self._explore, bool(self._position_to_explore)),
            button(
                "copy", side_panel(340), copy, self.stage.copy_position, key_label=f"{CONTROL}+C"
            ),
            keyed("new", side_panel(390), "n", self._new_game),
            self.back_button(side_panel(430), "button.menu"),
        ]

    def _assist_button(self, rect: Rect) -> Control:
        """Hint while a person plays, Pause while the computer plays itself, Review at the end."""
        game, words = self.match.game, self.words
        if game.outcome:
            review = (lambda: self.stage.open(ReviewScreen(self.stage))) if game.played else None
            return button("assist", rect, words("button.review"), review, key="h")
        if game.mode == WATCH:
            label = words("button.resume" if self._paused else "button.pause")
            return button("assist", rect, label, self._toggle_pause, strong=self._paused)
        hint = self._toggle_hint if game.person_to_move else None
        return button("assist", rect, words("button.hint"), hint, key="h", strong=bool(self.hint))

    @property
    def title(self) -> str:
        return f"Tateti — {self._state()}"

    @property
    def position(self) -> Position:
        return self.match.game.position

    def _state(self) -> str:
        return phrases.state_text(self.words, self.match.settings, self.match.game)

    def heading(self) -> str:
        game = self.match.game
        if game.mode != COMPUTER or (game.outcome and not game.outcome.winner):
            return self._state()
        if game.outcome:
            return self.words("game.you_win" if game.outcome.winner == "X" else "game.you_lose")
        return self.words("game.your_turn" if game.person_to_move else "game.thinking")

    def message(self) -> str | None:
        if self._scoreboard.confirming:
            return self.words("game.confirm_reset")
        if self.hint and not self.board.input.refusal:
            return phrases.hint_text(self.words, self.hint)
        return self.board.advice or phrases.ending_text(
            self.words, self.match.settings, self.match.game
        )

    def draw(self, painter: Painter) -> None:
        painter.heading(self.heading())
        if message := self.message():
            painter.label(message, SUBHEADING, 15)
        else:
            painter.note(phrases.setup_text(self.words, self.match.game), SUBHEADING, 14)
        self._scoreboard.draw(painter)
        self.board.draw_board(painter)

    def draw_over(self, painter: Painter) -> None:
        self.board.draw_pieces(painter)
