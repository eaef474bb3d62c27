"""Where the game screen's parts go.

The screen where the game is played.

What the game screen leads to. Each screen is imported when it is first opened.
"""

from functools import partial
from typing import NamedTuple

from tateti.game.game import TWO_PLAYERS, WATCH
from tateti.learn import phrases
from tateti.learn.why import last_computer_move
from tateti.position import Position
from tateti.ui.boards.board import FRAME, BoardInput, InteractiveBoard
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.screen import MenuEntry, Screen, ScreenStack
from tateti.ui.screens.game import ending
from tateti.ui.screens.game import messages as game_text
from tateti.ui.screens.game.ending import CELEBRATION, celebrates, mood
from tateti.ui.screens.game.scoreboard import draw_seats, tally_text
from tateti.ui.screens.game.thinking import ComputerMover, HintsAndValues
from tateti.ui.screens.popups import Question
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP, Layout
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.widgets import Action, Control, button

# ---- Where the game screen's parts go.


_SEAT_HEIGHT = 50
_ROOMY_PANEL = 380  # a shorter one has lower cards and buttons


class Places(NamedTuple):
    board: Rect
    seats: list[Rect]
    middle: Rect  # for a message, or the card that ends the game
    why: Rect
    undo: Rect
    assist: Rect  # Hint, Pause or Review
    new: Rect


def places(layout: Layout, has_why: bool, is_over: bool) -> Places:
    return _tall(layout, has_why, is_over) if layout.tall else _wide(layout, has_why)


def _wide(layout: Layout, has_why: bool) -> Places:
    panel, squeeze = layout.panel, 0 if layout.panel.h >= _ROOMY_PANEL else 6
    seats = panel.top_part(2 * (_SEAT_HEIGHT - squeeze) + GAP)
    why, pair, new = panel.bottom_part(3 * (BUTTON_HEIGHT - squeeze) + 2 * GAP).rows(3, GAP)
    middle = panel.without_top(seats.h + GAP).without_bottom(
        panel.bottom - (why if has_why else pair).y + GAP
    )
    undo, assist = pair.columns(2, GAP)
    return Places(layout.board, seats.rows(2, GAP), middle, why, undo, assist, new)


def _tall(layout: Layout, has_why: bool, is_over: bool) -> Places:
    """The players' cards go over the board, and the rest under it."""
    seats = layout.column.top_part(_SEAT_HEIGHT).columns(2, GAP)
    board, panel = (
        layout.board.moved(0, _SEAT_HEIGHT + GAP),
        layout.panel.without_top(_SEAT_HEIGHT + GAP),
    )
    row, new = panel.bottom_part(2 * BUTTON_HEIGHT + GAP).rows(2, GAP)
    if is_over and panel.h < 5 * BUTTON_HEIGHT:  # one row, to leave room for the card
        row = new
        undo, assist, new = row.weighted_columns([2, 2, 3], GAP)
    else:
        undo, assist, *_ = row.columns(2 + has_why, GAP)
    middle = panel.without_bottom(panel.bottom - row.y + GAP)
    return Places(board, seats, middle, row.right_part(undo.w), undo, assist, new)


# ---- The screen where the game is played.


_TALLY_HEIGHT = 18


class GameScreen(Screen):
    default_focus = "new"
    board: InteractiveBoard

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self.coach = HintsAndValues(self)
        self._computer = ComputerMover(self, self._moved)
        self._links = Links(stack)
        self._begin_game()

    def _begin_game(self) -> None:
        self._computer.paused = False
        self._begin_turn()
        self.focus = self.default_focus

    def _begin_turn(self, after: InteractiveBoard | None = None) -> None:
        """Whatever belonged to the last turn goes: the hint, the selection, the pending move."""
        game = self.controller.game
        taken = BoardInput(game.position, self._play if game.person_to_move else None)
        self.board = InteractiveBoard(self, lambda: self._places.board, game, taken, after=after)
        self.coach.begin_turn()
        self._computer.begin_turn()
        self.default_focus = "assist" if game.mode == WATCH else self.board.first_focus
        if game.outcome:
            self.focus = self.default_focus = "again"
        elif self.board.is_large and self.focus in self.board.view.rules.cells:
            self.focus = self.default_focus  # into the board to play in

    @property
    def wake_at(self) -> float:
        cheering = celebrates(self.controller.game) and self.board.age < CELEBRATION
        frame = self.stack.now + FRAME if cheering else NEVER
        return min(self._computer.wake_at, self.board.wake_at, frame)

    def tick(self) -> None:
        self._computer.tick()

    def _play(self, move: str) -> None:
        self.controller.play(move)
        self._moved()

    def _moved(self) -> None:
        game = self.controller.game
        self._begin_turn(after=None if game.forfeit else self.board)
        self.stack.play_sound(mood(game) if game.outcome else "move")

    def _new_game(self) -> None:
        self.controller.new_game()
        self._begin_game()

    def _change_level(self, level: str) -> None:
        self.controller.preferences.change(level=level)
        self._new_game()

    def _undo(self) -> None:
        if self.controller.undo():
            self._travelled()

    def _redo(self) -> None:
        if self.controller.redo():
            self._travelled()

    def _travelled(self) -> None:
        self._computer.paused = self.controller.game.mode == WATCH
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

    def menu(self) -> list[MenuEntry]:
        game, translate, coach = self.controller.game, self.translate, self.coach
        redo = None if game.redo_point is None else self._redo
        return [
            MenuEntry("redo", translate("game.redo"), redo, "r"),
            MenuEntry(
                "values", translate("game.values"), coach.toggle_values, "v", coach.shows_values
            ),
            *self._links.entries(with_why=game.mode != TWO_PLAYERS and not self._has_why),
        ]

    @property
    def _has_why(self) -> bool:
        return self.controller.game.mode != TWO_PLAYERS and not self.controller.game.outcome

    @property
    def _places(self) -> Places:
        return places(self.layout, self._has_why, bool(self.controller.game.outcome))

    def controls(self) -> list[Control]:
        game, translate, at = self.controller.game, self.translate, self._places
        undo = self._undo if self.controller.can_undo else None
        undo_button = button("undo", at.undo, translate("game.undo"), undo, key="u")
        if game.outcome:
            return self._ending_controls(undo_button)
        why = translate("game.why_short" if self.layout.tall else "game.why")
        return [
            *(self.board.controls() if game.mode != WATCH else []),
            *([button("why", at.why, why, self._links.why, key="w")] if self._has_why else []),
            undo_button,
            self._assist_button(at.assist),
            button("new", at.new, translate("game.new"), self._new_game, key="n"),
        ]

    def _assist_button(self, rect: Rect) -> Control:
        """Hint while a person plays, Pause while the computer plays itself."""
        game, translate, paused = self.controller.game, self.translate, self._computer.paused
        if game.mode == WATCH:
            label = translate("game.resume" if paused else "game.pause")
            pause = button("assist", rect, label, self._toggle_pause, key="space", strong=paused)
            return self._quiet(pause)
        hint = self._toggle_hint if game.person_to_move else None
        on = self.coach.is_hinting
        return button("assist", rect, translate("game.hint"), hint, key="h", strong=on)

    def _ending_controls(self, undo_button: Control) -> list[Control]:
        game, translate, at = self.controller.game, self.translate, self._places
        label = translate("end.new_match" if game.series.winner else "end.again")
        again = button(
            "again", at.new, label, self._new_game, key="enter", icon="again", strong=True
        )
        return [
            *ending.card_buttons(self.stack, at.middle, self._change_level),
            undo_button,
            button("review", at.assist, translate("end.review"), self._links.review, key="h"),
            self._quiet(again),
        ]

    def _quiet(self, control: Control) -> Control:
        """For a button that has the focus unasked, whose tooltip would hide its neighbours."""
        return control if self.hovered == control.name else control._replace(tip="")

    @property
    def title(self) -> str:
        state = phrases.state_text(self.translate, self.controller.settings, self.controller.game)
        return f"Tateti — {state}"

    @property
    def position(self) -> Position:
        return self.controller.game.position

    @property
    def headline(self) -> str:
        return game_text.headline(self.controller)

    @property
    def subtitle(self) -> str:
        return game_text.subtitle(self.controller, self.board)

    @property
    def _snapshot(self) -> BoardSnapshot:
        snapshot, hint = self.board.snapshot, self.coach.hint
        tags = tags_of(self.translate, self.coach.ratings)
        if snapshot.selected is not None:
            tags = {
                m: tag for m, tag in tags.items() if snapshot.ends_of(m)[0] == snapshot.selected
            }
        return snapshot._replace(suggested=[hint.move] if hint else [], tags=tags)

    def draw(self, painter: Painter) -> None:
        controller, at = self.controller, self._places
        draw_seats(painter, controller, at.seats)
        self.board.view.draw(painter, self._snapshot)
        if controller.game.outcome:
            ending.draw_ending(painter, controller, at.middle, self.board.age)
            return
        text, urgent = game_text.message(controller, self.board, self.coach, self._computer.paused)
        room = at.middle
        if tally_text(controller) and (not text or room.h > 6 * _TALLY_HEIGHT):
            painter.note(
                tally_text(controller), room.top_part(_TALLY_HEIGHT).inset(12, 0), align=RIGHT
            )
            room = room.without_top(_TALLY_HEIGHT + 2)
        game_text.draw_message(painter, text, room, urgent)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self._snapshot)


# ---- What the game screen leads to. Each screen is imported when it is first opened.


class Links:
    """An action is None while there is nothing for it to do."""

    def __init__(self, stack: ScreenStack) -> None:
        self._stack = stack
        self._controller = stack.controller

    def entries(self, with_why: bool) -> list[MenuEntry]:
        translate, game = self._controller.translate, self._controller.game
        can_reset = game.scored and self._controller.score.total() > 0
        return [
            *([MenuEntry("why", translate("game.why"), self.why, "w")] if with_why else []),
            MenuEntry("explore", translate("game.explore"), self._explore, "e"),
            MenuEntry(
                "edit", translate("game.edit"), partial(self._stack.open, "editor", game.position)
            ),
            MenuEntry("reset", translate("game.reset"), self._ask_to_reset if can_reset else None),
        ]

    @property
    def why(self) -> Action | None:
        number = last_computer_move(self._controller.game)
        return (
            None
            if number is None
            else partial(self._stack.open, "why", self._controller.game, number)
        )

    @property
    def review(self) -> Action | None:
        return partial(self._stack.open, "review") if self._controller.game.played else None

    @property
    def _explore(self) -> Action | None:
        """The present position, or the last one that had a move to find."""
        game = self._controller.game
        played = game.played - 1 if game.outcome and not game.forfeit else game.played
        return (
            partial(self._stack.open, "explorer", game.positions[played], finished=True)
            if played >= 0
            else None
        )

    def _ask_to_reset(self) -> None:
        translate = self._controller.translate
        self._stack.pop_up(
            Question(
                self._stack,
                translate("game.reset_question"),
                translate("game.reset_yes"),
                self._controller.reset_score,
            )
        )
