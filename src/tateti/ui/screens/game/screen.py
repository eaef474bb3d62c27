"""The screen where the game is played.

Every key, button and line of the menu is a row of the table in `commands`. To add one, write a
method that does the work, and give it a row there. Its label goes in assets/languages/*/game.toml.
"""

from functools import partial

from tateti.game import phrases
from tateti.game.game import COMPUTER, TWO_PLAYERS, WATCH, Game
from tateti.game.matched import MATCHED
from tateti.learn.why import last_computer_move
from tateti.position import Position
from tateti.ui.boards.board import FRAME, InteractiveBoard
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.game import ending, messages
from tateti.ui.screens.game.places import Places, game_places
from tateti.ui.screens.game.scoreboard import draw_player_cards, score_note
from tateti.ui.screens.game.thinking import ComputerMover, HintsAndValues
from tateti.ui.screens.pictograms import icon_button
from tateti.ui.screens.popups import ask
from tateti.ui.screens.sharing import copy_game, paste_game
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.widgets import Action, Control

_NOTE_HEIGHT = 18  # of the line under the players' cards


class GameScreen(Screen):
    """Shows the controller's current game, and takes the person's moves."""

    default_focus = "new"
    board: InteractiveBoard  # made again for each turn

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self._hints = HintsAndValues(self)
        self._computer = ComputerMover(self, self._after_move)
        self._begin_game()

    # A turn

    def resume(self) -> None:
        self.stack.refresh()  # a game of this score may have been deleted

    def _begin_game(self) -> None:
        self._computer.paused = False
        self._begin_turn()
        self.focus = self.default_focus

    @property
    def _offers_matched(self) -> bool:
        return self.controller.suggested_level == MATCHED

    def _begin_turn(self, after: InteractiveBoard | None = None) -> None:
        """Drop the last turn's hint, selection and pending move, and get ready for the next move.

        `after` is the last turn's board, if the move that ended it should be animated.
        """
        game = self.controller.game
        self.board = InteractiveBoard(
            self, game, self._play if game.person_to_move else None, after
        )
        self._hints.begin_turn()
        self._computer.begin_turn()
        self.default_focus = "assist" if game.mode == WATCH else self.board.first_focus
        if game.outcome:
            self.focus = self.default_focus = "offer" if self._offers_matched else "again"
        if game.awaits_reply or (game.outcome and ending.must_be_sent(game)):
            self.focus = self.default_focus = "send"
        elif not game.outcome and self.board.is_large and self.focus in self.board.view.rules.cells:
            self.focus = self.default_focus  # the focus follows play to the next small board

    def _play(self, move: str) -> None:
        """Play the move that was made on the board. If it is a friend's to make, ask first."""
        if self.controller.game.awaits_reply:
            self.controller.game.position.play(move)  # an illegal move is refused as any other is
            question, yes = (
                self.translate("sharing.both_sides"),
                self.translate("sharing.play_here"),
            )
            ask(self.stack, question, yes, partial(self._play_now, move))
        else:
            self._play_now(move)

    def _play_now(self, move: str) -> None:
        self.controller.play(move)
        self._after_move()

    def _after_move(self) -> None:
        """Animate and sound the move that either side has just made, and begin the next turn."""
        game = self.controller.game
        self._begin_turn(after=None if game.was_given_up else self.board)
        self.stack.play_sound(ending.mood(game) if game.outcome else "move")

    def tick(self) -> None:
        self._computer.tick()

    @property
    def wake_at(self) -> float:
        celebrates = ending.celebrates(self.controller.game)
        confetti_is_flying = celebrates and self.board.age < ending.CONFETTI_SECONDS
        next_frame = self.stack.now + FRAME if confetti_is_flying else NEVER
        return min(self._computer.wake_at, self.board.wake_at, next_frame)

    # The commands and their buttons

    def commands(self) -> list[Command]:
        controller, translate, hints = self.controller, self.translate, self._hints
        game = controller.game
        undo = self._undo if controller.can_undo else None
        redo = None if game.redo_point is None else self._redo
        edit = partial(self.stack.open, "editor", game.position)
        reset = self._ask_to_reset if game.scored and controller.score.total() > 0 else None
        resign = self._ask_to_resign if controller.game.resigning_side else None
        commands = [
            *self.board.commands(),
            *(self._ending_commands() if game.outcome else self._playing_commands()),
            Command("undo", translate("game.undo"), undo, "u ctrl+z"),
            Command("redo", translate("game.redo"), redo, "r ctrl+y ctrl+shift+z", in_menu=True),
            Command(
                "values",
                translate("game.values"),
                hints.toggle_values,
                "v",
                in_menu=True,
                checked=hints.shows_values,
            ),
            Command("explore", translate("game.explore"), self._explore_action, "e", in_menu=True),
            Command("edit", translate("game.edit"), edit, "b"),
            Command("reset", translate("game.reset"), reset, in_menu=True),
        ]
        if game.mode != TWO_PLAYERS:
            label, has_no_button = translate("game.why"), not self._has_why_button
            commands.append(Command("why", label, self._why_action, "w", in_menu=has_no_button))
        if not game.outcome and game.mode != WATCH:
            commands.append(Command("resign", translate("game.resign"), resign, in_menu=True))
        return commands

    def _playing_commands(self) -> list[Command]:
        """Return New game, and whichever applies of Hint, Pause, or Send and Paste."""
        game, translate, paused = self.controller.game, self.translate, self._computer.paused
        new_game = Command("new", translate("game.new"), self._new_game, "n")
        if game.awaits_reply:
            send = Command(
                "send", translate("sharing.send"), partial(copy_game, self.stack, game), "s"
            )
            return [
                new_game,
                send,
                Command("assist", translate("sharing.paste"), partial(paste_game, self.stack)),
            ]
        if game.mode == WATCH:
            label = translate("game.resume" if paused else "game.pause")
            assist = Command("assist", label, self._toggle_pause, "space", checked=paused)
        else:
            hint, is_on = self._toggle_hint if game.person_to_move else None, self._hints.is_hinting
            assist = Command("assist", translate("game.hint"), hint, "h", checked=is_on)
        return [new_game, assist]

    def _ending_commands(self) -> list[Command]:
        """Return Play again and Review. If Matched is offered, Enter is left for the offer."""
        game, translate = self.controller.game, self.translate
        review = partial(self.stack.open, "review", game) if game.played else None
        label = translate("end.new_match" if game.series.winner else "end.again")
        return [
            Command("again", label, self._new_game, "n" if self._offers_matched else "enter n"),
            Command("review", translate("end.review"), review, "h"),
        ]

    def controls(self) -> list[Control]:
        game, places, command = self.controller.game, self._places, self.command
        undo = icon_button(command("undo"), places.undo, "undo")
        if game.outcome:
            is_main = not self._offers_matched
            again = icon_button(command("again"), places.new, "again", strong=is_main)
            return [
                *ending.card_buttons(self.stack, places.middle, self._change_level),
                undo,
                icon_button(command("review"), places.assist, "magnifier"),
                again,
            ]
        return [
            *(self.board.controls() if game.mode != WATCH else []),
            *([self._why_button(places.why)] if self._has_why_button else []),
            *(
                [icon_button(command("send"), places.why, "send", strong=True)]
                if game.awaits_reply
                else []
            ),
            undo,
            self._assist_button(places.assist),
            icon_button(command("new"), places.new, "grid"),
        ]

    @property
    def _has_why_button(self) -> bool:
        return self.controller.game.mode != TWO_PLAYERS and not self.controller.game.outcome

    def _why_button(self, rect: Rect) -> Control:
        short_label = self.translate("game.why_short") if self.layout.tall else None
        return icon_button(self.command("why"), rect, "question", short_label)

    def _assist_button(self, rect: Rect) -> Control:
        """Make the button for Hint, Paste or Pause, whichever applies."""
        game = self.controller.game
        if game.mode != WATCH:
            return icon_button(
                self.command("assist"), rect, "copy" if game.awaits_reply else "bulb"
            )
        icon = "play" if self._computer.paused else "pause"
        return icon_button(self.command("assist"), rect, icon)

    # What the keys and the buttons do

    def _new_game(self) -> None:
        self.controller.new_game()
        self.stack.refresh()  # another window may have added to the score
        self._begin_game()

    def _change_level(self, level: str) -> None:
        self.controller.preferences.change(level=level)
        self.controller.new_game(level)
        self._begin_game()

    def _undo(self) -> None:
        if self.controller.undo():
            self._after_undo_or_redo()

    def _redo(self) -> None:
        if self.controller.redo():
            self._after_undo_or_redo()

    def _after_undo_or_redo(self) -> None:
        # A watched game pauses, or the computer would move again before the person could look.
        self._computer.paused = self.controller.game.mode == WATCH
        self._begin_turn()

    def _toggle_pause(self) -> None:
        self._computer.paused = not self._computer.paused
        self._computer.begin_turn()

    def _toggle_hint(self) -> None:
        self.board.refusal = None
        self._hints.toggle_hint()

    def _ask_to_resign(self) -> None:
        game, translate = self.controller.game, self.translate
        question = translate("game.resign_question")
        if game.mode != COMPUTER and not game.side_here:  # it must say who would lose
            name = phrases.side_name(translate, self.seats, game.position.turn)
            question = translate("game.resign_question_named", player=name)
        ask(self.stack, question, translate("game.resign"), self._resign)

    def _resign(self) -> None:
        if self.controller.game.resigning_side:  # the computer may have ended the game meanwhile
            self.controller.resign()
            self._after_move()

    def _ask_to_reset(self) -> None:
        question, yes = self.translate("game.reset_question"), self.translate("game.reset_yes")
        ask(self.stack, question, yes, self.controller.reset_score)

    @property
    def _why_action(self) -> Action | None:
        """The action that explains the computer's last move, or None if it has not moved."""
        game = self.controller.game
        number = last_computer_move(game)
        return None if number is None else partial(self.stack.open, "why", game, number)

    @property
    def _explore_action(self) -> Action | None:
        """The action that explores the latest position with a move to find, if there is one."""
        game = self.controller.game
        played = game.played - 1 if game.outcome and not game.was_given_up else game.played
        if played < 0:
            return None
        return partial(self._explore, game.positions[played])

    def _explore(self, position: Position) -> None:
        self.controller.note_help()
        self.stack.open("explorer", position, finished=True)

    def go_back(self) -> None:
        # A pasted or continued game may have other rules, and Continue must still lead to it.
        self.controller.preferences.override(rules=self.controller.game.start.rules)
        super().go_back()

    # What is shown

    @property
    def shown_game(self) -> Game:
        return self.controller.game

    @property
    def position(self) -> Position:
        return self.controller.game.position

    @property
    def title(self) -> str:
        state = phrases.state_text(self.translate, self.seats, self.controller.game)
        return f"Tateti — {state}"

    @property
    def headline(self) -> str:
        return messages.headline(self.controller)

    @property
    def subtitle(self) -> str:
        return messages.subtitle(self.controller, self.board)

    @property
    def _places(self) -> Places:
        game = self.controller.game
        return game_places(
            self.layout, self._has_why_button or game.awaits_reply, bool(game.outcome)
        )

    @property
    def board_rect(self) -> Rect:
        return self._places.board

    @property
    def _snapshot(self) -> BoardSnapshot:
        """The board as it should be drawn, with the hint and the values added."""
        snapshot = self.board.snapshot.with_tags(tags_of(self.translate, self._hints.ratings))
        if hint := self._hints.hint:
            return snapshot._replace(suggested=[hint.move], marks=hint.marks)
        return snapshot

    def draw(self, painter: Painter) -> None:
        places = self._places
        draw_player_cards(painter, self.controller, places.cards)
        self.board.view.draw(painter, self._snapshot)
        if self.controller.game.outcome:
            ending.draw_ending(painter, self.controller, places.middle, self.board.age)
        else:
            self._draw_note_and_message(painter, places.middle)

    def _draw_note_and_message(self, painter: Painter, room: Rect) -> None:
        """Write the note about the score and the message. If only one fits, the message does."""
        note = score_note(self.controller)
        message = messages.message(self.controller, self.board, self._hints, self._computer.paused)
        both_fit = room.h > 6 * _NOTE_HEIGHT
        if note and (both_fit or not message.text):
            painter.note(note, room.top_part(_NOTE_HEIGHT).inset(12, 0), align=RIGHT)
            room = room.without_top(_NOTE_HEIGHT + 2)
        messages.draw_message(painter, message, room)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self._snapshot)
