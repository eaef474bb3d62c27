"""The screen where the game is played."""

from tateti.learn import phrases
from tateti.play.game import TWO_PLAYERS, WATCH
from tateti.position import Position
from tateti.ui.boards.board import FRAME, Board
from tateti.ui.boards.input import BoardInput
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.scene import Scene
from tateti.ui.screen import NEVER, Entry, Screen, Stage
from tateti.ui.screens.game import ending
from tateti.ui.screens.game import text as game_text
from tateti.ui.screens.game.coach import Coach
from tateti.ui.screens.game.computer import Computer
from tateti.ui.screens.game.confetti import CELEBRATION
from tateti.ui.screens.game.ending_text import celebrates, mood
from tateti.ui.screens.game.layout import Places, places
from tateti.ui.screens.game.links import Links
from tateti.ui.screens.game.scoreboard import draw_seats, tally_text
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Action, Control, button

_TALLY_HEIGHT = 18


class GameScreen(Screen):
    default_focus = "new"
    shows_game = True
    board: Board

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.coach = Coach(self)
        self._computer = Computer(self, self._moved)
        self._links = Links(stage)
        self._begin_game()

    def _begin_game(self) -> None:
        self._computer.paused = False
        self._begin_turn()
        self.focus = self.default_focus

    def _begin_turn(self, after: Board | None = None) -> None:
        """Whatever belonged to the last turn goes: the hint, the selection, the pending move."""
        game = self.match.game
        taken = BoardInput(game.position, self._play if game.person_to_move else None)
        self.board = Board(self, lambda: self._places.board, game, taken, after=after)
        self.coach.begin_turn()
        self._computer.begin_turn()
        self.default_focus = "assist" if game.mode == WATCH else self.board.first_focus
        if game.outcome:
            self.focus = self.default_focus = "again"
        elif self.board.is_large and self.focus in self.board.view.rules.cells:
            self.focus = self.default_focus  # into the board to play in

    @property
    def wake_at(self) -> float:
        cheering = celebrates(self.match.game) and self.board.age < CELEBRATION
        frame = self.stage.now + FRAME if cheering else NEVER
        return min(self._computer.wake_at, self.board.wake_at, frame)

    def tick(self) -> None:
        self._computer.tick()

    def _play(self, move: str) -> None:
        self.match.play(move)
        self._moved()

    def _moved(self) -> None:
        game = self.match.game
        self._begin_turn(after=None if game.forfeit else self.board)
        self.stage.play_sound(mood(game) if game.outcome else "move")

    def _new_game(self) -> None:
        self.match.new_game()
        self._begin_game()

    def _change_level(self, level: str) -> None:
        self.match.preferences.change(level=level)
        self._new_game()

    def _undo(self) -> None:
        if self.match.undo():
            self._travelled()

    def _redo(self) -> None:
        if self.match.redo():
            self._travelled()

    def _travelled(self) -> None:
        self._computer.paused = self.match.game.mode == WATCH
        self._begin_turn()

    def _toggle_pause(self) -> None:
        self._computer.paused = not self._computer.paused
        self._computer.begin_turn()

    def _toggle_hint(self) -> None:
        self.board.input.refusal = None
        self.coach.toggle_hint()

    def go_back(self) -> None:
        if self.board.input.typed:
            self.board.forget_digit()
        elif self.board.input.selected is not None:
            self.board.input.put_down()
        else:
            super().go_back()

    def shortcuts(self) -> dict[str, Action]:
        travel = {"ctrl+z": self._undo, "ctrl+y": self._redo, "ctrl+shift+z": self._redo}
        return {**self.board.shortcuts(), **travel, "n": self._new_game}

    def menu(self) -> list[Entry]:
        game, words, coach = self.match.game, self.words, self.coach
        redo = None if game.redo_point is None else self._redo
        return [
            Entry("redo", words("game.redo"), redo, "r"),
            Entry("values", words("game.values"), coach.toggle_values, "v", coach.shows_values),
            *self._links.entries(with_why=game.mode != TWO_PLAYERS and not self._has_why),
        ]

    @property
    def _has_why(self) -> bool:
        return self.match.game.mode != TWO_PLAYERS and not self.match.game.outcome

    @property
    def _places(self) -> Places:
        return places(self.layout, self._has_why, bool(self.match.game.outcome))

    def controls(self) -> list[Control]:
        game, words, at = self.match.game, self.words, self._places
        undo = self._undo if self.match.can_undo else None
        undo_button = button("undo", at.undo, words("game.undo"), undo, key="u")
        if game.outcome:
            return self._ending_controls(undo_button)
        why = words("game.why_short" if self.layout.tall else "game.why")
        return [
            *(self.board.controls() if game.mode != WATCH else []),
            *([button("why", at.why, why, self._links.why, key="w")] if self._has_why else []),
            undo_button,
            self._assist_button(at.assist),
            button("new", at.new, words("game.new"), self._new_game, key="n"),
        ]

    def _assist_button(self, rect: Rect) -> Control:
        """Hint while a person plays, Pause while the computer plays itself."""
        game, words, paused = self.match.game, self.words, self._computer.paused
        if game.mode == WATCH:
            label = words("game.resume" if paused else "game.pause")
            pause = button("assist", rect, label, self._toggle_pause, key="space", strong=paused)
            return self._quiet(pause)
        hint = self._toggle_hint if game.person_to_move else None
        on = self.coach.is_hinting
        return button("assist", rect, words("game.hint"), hint, key="h", strong=on)

    def _ending_controls(self, undo_button: Control) -> list[Control]:
        game, words, at = self.match.game, self.words, self._places
        label = words("end.new_match" if game.series.winner else "end.again")
        again = button(
            "again", at.new, label, self._new_game, key="enter", icon="again", strong=True
        )
        return [
            *ending.card_buttons(self.stage, at.middle, self._change_level),
            undo_button,
            button("review", at.assist, words("end.review"), self._links.review, key="h"),
            self._quiet(again),
        ]

    def _quiet(self, control: Control) -> Control:
        """For a button that has the focus unasked, whose tooltip would hide its neighbours."""
        return control if self.hovered == control.name else control._replace(tip="")

    @property
    def title(self) -> str:
        return f"Tateti — {phrases.state_text(self.words, self.match.settings, self.match.game)}"

    @property
    def position(self) -> Position:
        return self.match.game.position

    @property
    def headline(self) -> str:
        return game_text.headline(self.match)

    @property
    def subtitle(self) -> str:
        return game_text.subtitle(self.match, self.board)

    @property
    def _scene(self) -> Scene:
        scene, hint = self.board.scene, self.coach.hint
        tags = tags_of(self.words, self.coach.ratings)
        if scene.selected is not None:
            tags = {m: tag for m, tag in tags.items() if scene.ends_of(m)[0] == scene.selected}
        return scene._replace(suggested=[hint.move] if hint else [], tags=tags)

    def draw(self, painter: Painter) -> None:
        match, at = self.match, self._places
        draw_seats(painter, match, at.seats)
        self.board.view.draw(painter, self._scene)
        if match.game.outcome:
            ending.draw_ending(painter, match, at.middle, self.board.age)
            return
        text, urgent = game_text.message(match, self.board, self.coach, self._computer.paused)
        room = at.middle
        if tally_text(match) and (not text or room.h > 6 * _TALLY_HEIGHT):
            painter.note(tally_text(match), room.top(_TALLY_HEIGHT).inset(12, 0), align=RIGHT)
            room = room.below(_TALLY_HEIGHT + 2)
        game_text.draw_message(painter, text, room, urgent)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self._scene)
