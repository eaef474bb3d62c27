"""The screen where the game is played.

Every key, button and line of the menu is a row of the table in `commands`. To add one, write a
method that does the work, and give it a row there. Its label goes in assets/languages/*/game.toml.
"""

from collections.abc import Callable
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
from tateti.ui.toolkit.widgets import Control

_NOTE_HEIGHT = 18  # The score note is the line under the players' cards.


class GameScreen(Screen):
    """Shows the controller's current game, takes the person's moves and runs the computer's."""

    default_focus = "new"
    board: InteractiveBoard  # It is rebuilt for each turn.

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

    def _begin_turn(self, after: InteractiveBoard | None = None) -> None:
        """Rebuild the board, reset the hint and the focus, and let the computer think if it moves.

        `after` is the last turn's board, if the move that ended it should be animated.
        """
        game = self.controller.game
        self.board = InteractiveBoard(
            self, game, self._play if game.person_to_move else None, after
        )
        self._hints.begin_turn()
        self._computer.begin_turn()
        self.default_focus = "assist" if game.mode == WATCH else self.board.first_focus
        if self._main_button:
            must_send = game.outcome and ending.must_be_sent(game)
            self.focus = self.default_focus = "send" if must_send else self._main_button
        elif self.board.is_large and self.focus in self.board.view.rules.cells:
            self.focus = self.default_focus  # the focus follows play to the next small board

    def _play(self, move: str) -> None:
        """Play the person's move. If a remote friend is to move, ask for confirmation first."""
        if self.controller.game.awaits_reply:
            self.position.play(move)  # This raises on an illegal move, before we ask.
            question, play = self.translate("sharing.both_sides"), partial(self._play_now, move)
            ask(self.stack, question, self.translate("sharing.play_here"), play)
        else:
            self._play_now(move)

    def _play_now(self, move: str) -> None:
        self.controller.play(move)
        self._after_move()

    def _after_move(self) -> None:
        """Begin the next turn, animating the move just made and playing its sound."""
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
        controller, translate, game = self.controller, self.translate, self.controller.game
        undo = partial(self._step, controller.undo) if controller.can_undo else None
        redo = None if game.redo_point is None else partial(self._step, controller.redo)
        values, shows = self._hints.toggle_values, self._hints.shows_values
        edit = partial(self.stack.open, "editor", game.position)
        reset = self._ask_to_reset if game.scored and controller.score.total() > 0 else None
        resign = self._ask_to_resign if game.resigning_side else None
        # A final position has no moves to explore, so the explorer opens the one before it.
        latest = game.played - 1 if game.outcome and not game.was_given_up else game.played
        explore = partial(self._explore, game.positions[latest]) if latest >= 0 else None
        commands = [
            *self.board.commands(),
            *(self._ending_commands() if game.outcome else self._playing_commands()),
            Command("undo", translate("game.undo"), undo, "u ctrl+z", icon="undo"),
            Command("redo", translate("game.redo"), redo, "r ctrl+y ctrl+shift+z", in_menu=True),
            Command("values", translate("game.values"), values, "v", in_menu=True, checked=shows),
            Command("explore", translate("game.explore"), explore, "e", in_menu=True),
            Command("edit", translate("game.edit"), edit, "b"),
            Command("reset", translate("game.reset"), reset, in_menu=True),
            Command("resign", translate("game.resign"), resign, in_menu=True),
        ]
        if game.mode != TWO_PLAYERS:
            number = last_computer_move(game)
            explain = None if number is None else partial(self.stack.open, "why", game, number)
            why = Command("why", translate("game.why"), explain, "w", icon="question")
            commands.append(why._replace(in_menu="why" not in self._buttons))
        return commands

    def _playing_commands(self) -> list[Command]:
        """Return the commands during play: New game, and Hint, Pause or Send and Paste."""
        game, translate, paused = self.controller.game, self.translate, self._computer.paused
        new_game = Command("new", translate("game.new"), self._new_game, "n", icon="grid")
        if game.awaits_reply:
            send, paste = partial(copy_game, self.stack, game), partial(paste_game, self.stack)
            return [
                new_game,
                Command("send", translate("sharing.send"), send, "s", icon="send"),
                Command("assist", translate("sharing.paste"), paste, icon="copy"),
            ]
        if game.mode == WATCH:
            key, icon = ("game.resume", "play") if paused else ("game.pause", "pause")
            assist = Command("assist", translate(key), self._toggle_pause, "space", icon=icon)
            return [new_game, assist._replace(checked=paused)]
        hint, is_on = self._toggle_hint if game.person_to_move else None, self._hints.is_hinting
        assist = Command("assist", translate("game.hint"), hint, "h", checked=is_on, icon="bulb")
        return [new_game, assist]

    def _ending_commands(self) -> list[Command]:
        """Return Play again and Review. Enter plays again unless the Matched level is offered."""
        game, translate = self.controller.game, self.translate
        review = partial(self.stack.open, "review", game) if game.played else None
        label = translate("end.new_match" if game.series.winner else "end.again")
        keys = "enter n" if self._main_button == "again" else "n"
        return [
            Command("again", label, self._new_game, keys, icon="again"),
            Command("review", translate("end.review"), review, "h", icon="magnifier"),
        ]

    @property
    def _buttons(self) -> list[str]:
        """The names of the commands on the four buttons. The first is "" if its slot is empty."""
        game = self.controller.game
        if game.outcome:
            return ["", "undo", "review", "again"]
        first = "send" if game.awaits_reply else "" if game.mode == TWO_PLAYERS else "why"
        return [first, "undo", "assist", "new"]

    def controls(self) -> list[Control]:
        game, places = self.controller.game, self._places
        controls = [] if game.outcome or game.mode == WATCH else self.board.controls()
        if game.outcome:
            controls += ending.card_buttons(self.stack, places.middle, self._change_level)
        commands = {command.name: command for command in self.commands()}
        for name, rect in zip(self._buttons, places.buttons, strict=True):
            if name:
                command, is_short = commands[name], name == "why" and self.layout.tall
                label = self.translate("game.why_short") if is_short else command.label
                controls.append(icon_button(command, rect, label, name == self._main_button))
        return controls

    @property
    def _main_button(self) -> str:
        """The name of the highlighted button, or "" while there are moves to make here."""
        game = self.controller.game
        if game.outcome:
            return "offer" if self.controller.suggested_level == MATCHED else "again"
        return "send" if game.awaits_reply else ""

    # What the keys and the buttons do

    def _new_game(self) -> None:
        self.controller.new_game()
        self.stack.refresh()  # another window may have added to the score
        self._begin_game()

    def _change_level(self, level: str) -> None:
        self.controller.preferences.change(level=level)
        self.controller.new_game(level)
        self._begin_game()

    def _step(self, undo_or_redo: Callable[[], bool]) -> None:
        """Undo or redo. On success, begin a new turn, paused if the computer plays both sides."""
        if undo_or_redo():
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
        if game.mode != COMPUTER and not game.side_here:  # The question must name the loser.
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
        return game_places(self.layout, bool(self._buttons[0]), bool(self.controller.game.outcome))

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
        """Draw the score note and the message in `room`. If only one fits, draw the message."""
        note = score_note(self.controller)
        message = messages.message(self.controller, self.board, self._hints, self._computer.paused)
        both_fit = room.h > 6 * _NOTE_HEIGHT
        if note and (both_fit or not message.text):
            painter.note(note, room.top_part(_NOTE_HEIGHT).inset(12, 0), align=RIGHT)
            room = room.without_top(_NOTE_HEIGHT + 2)
        messages.draw_message(painter, message, room)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self._snapshot)
