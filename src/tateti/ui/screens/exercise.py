"""The one screen for an exercise. By itself it is Try again, and `practice.py` builds on it.

All searching is done in the background, so this module only shows an exercise and passes on the
person's moves.
"""

from collections.abc import Sequence
from functools import partial

from tateti.learn.exercise import Exercise, Turn
from tateti.learn.voice import Phrase, Voice
from tateti.line import Line
from tateti.position import Position, opponent
from tateti.text.language import LowercasePhrase
from tateti.ui.boards.marks import TICK, draw_badge
from tateti.ui.boards.named import NamedBoard
from tateti.ui.boards.snapshot import LANDING, BoardSnapshot
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Event
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.widgets import Action, Control

REPLY_PAUSE = 0.5  # the least seconds between a move and its reply, so that both can be followed
_SIGN = 36  # the side of the piece or the badge on the card


class ExerciseScreen(Screen):
    """Asks an exercise. A wrong move stays, with its reason, until the next one is begun."""

    headline_key = "review.retry"
    default_focus = "back"
    help_topics: Sequence[str] = ("review_help.marks",)
    footnote: Phrase | None = None  # what to add on the card once the exercise is solved

    def __init__(self, stack: ScreenStack, exercise: Exercise | None, rules: str) -> None:
        """With no `exercise`, it shows an empty board of these rules until `begin` is called."""
        super().__init__(stack)
        self.rules, self.exercise = rules, exercise
        self.task = self.new_task()
        self.board = NamedBoard(self, Line(Position(rules=rules)), None)
        self._turn: Turn | None = None  # the latest, while the card speaks of it
        self._answer: Turn | None = None  # the right move, once it has been asked for
        self._is_judging = False  # from a move until its verdict is shown
        self._verdict_at = NEVER
        if exercise:
            self.begin(exercise)

    @property
    def is_solved(self) -> bool:
        """Whether the exercise is solved, and the screen has said so."""
        return self.exercise is not None and self.exercise.is_solved and not self._is_judging

    @property
    def _is_wrong(self) -> bool:
        return self._turn is not None and not self._turn.is_right and not self._is_judging

    @property
    def _is_waiting(self) -> bool:
        return self.task.running or self._is_judging

    def when_ready(self, action: Action) -> Action:
        """Return an action that does `action`, except during a search or before a verdict.

        To disable its button for that moment would make it flicker.
        """
        return lambda: None if self._is_waiting else action()

    # ---- Solving it -----------------------------------------------------------------------------

    def begin(self, exercise: Exercise) -> None:
        """Show where the person is to move in an exercise, with no wrong move and no answer."""
        self.exercise, self._turn, self._answer = exercise, None, None
        self._is_judging, self._verdict_at = False, NEVER
        self._show_board(exercise, takes_moves=True)
        self.focus = self.default_focus = self.board.first_focus

    def _show_board(self, exercise: Exercise, *tried: str, takes_moves: bool) -> None:
        """Show the right moves so far and their replies, and then a move that is being `tried`."""
        moves = [move for turn in exercise.turns for move in (turn.move, turn.reply) if move]
        play = partial(self._play, exercise) if takes_moves else None
        moved_from = self.board if tried or self._turn else None  # a new move is animated
        self.board = NamedBoard(self, Line(exercise.start, [*moves, *tried]), play, moved_from)

    def _play(self, exercise: Exercise, move: str) -> None:
        """Show the move at once, and have it judged. Raises IllegalMoveError."""
        if self.task.running:
            return
        self._show_board(exercise, move, takes_moves=False)
        self._turn, self._answer, self._is_judging = None, None, True
        self.stack.play_sound("move")
        moved_at = self.stack.now
        self.task.start(partial(exercise.judge, move), partial(self.record, exercise, moved_at))

    def record(self, exercise: Exercise, moved_at: float, turn: Turn) -> None:
        """Record a judged move in the exercise, and set the time at which its verdict is shown."""
        self._turn = exercise.record(turn)
        self._verdict_at = moved_at + (REPLY_PAUSE if turn.is_right and turn.reply else LANDING)

    def tick(self) -> None:
        exercise, turn = self.exercise, self._turn
        if not (exercise and turn and self.stack.now >= self._verdict_at):
            return
        self._verdict_at, self._is_judging = NEVER, False
        if turn.is_right and turn.reply:
            self._show_board(exercise, takes_moves=not exercise.is_solved)
        if turn.is_right:
            self.stack.play_sound("win" if exercise.is_solved else "move")
        if exercise.is_solved:
            self.default_focus = self.ways_on()[-1].name
        else:
            self.default_focus = self.board.first_focus if turn.is_right else "again"
        self.focus = self.default_focus

    def _show_answer(self, exercise: Exercise, answer: Turn) -> None:
        """Mark a right move, and note in the exercise that it was seen."""
        self.begin(exercise)
        exercise.saw_answer, self._answer = True, answer
        self.focus = answer.move[:2]  # of a slide, the piece

    def intercept(self, event: Event) -> bool:
        """Take back a wrong move when another is begun on the board. The event goes on as usual."""
        if self.exercise and self._is_wrong and self.board.begins_a_move(event):
            focus = self.focus
            self.begin(self.exercise)
            self.focus = focus
        return False

    @property
    def wake_at(self) -> float:
        return min(self.board.wake_at, self._verdict_at)

    # ---- Commands and controls ------------------------------------------------------------------

    def ways_on(self) -> list[Command]:
        """Return the commands that leave the exercise: one or, once it is solved, perhaps two."""
        return [Command("next", self.translate("heading.back"), self.go_back, icon="left")]

    def commands(self) -> list[Command]:
        exercise, translate = self.exercise, self.translate
        if exercise is None:
            return []
        find = partial(self.task.start, exercise.find_answer, partial(self._show_answer, exercise))
        show = None if self.is_solved or self._answer else self.when_ready(find)
        again = partial(self.begin, exercise) if self._is_wrong else None
        return [
            *([] if self.is_solved else self.board.commands()),
            Command("answer", translate("exercise.show"), show, "h", icon="bulb"),
            Command("again", translate("exercise.again"), again, "u", icon="undo"),
            *self.ways_on(),
        ]

    @property
    def panel(self) -> Rect:
        """The room for the card and the buttons."""
        return self.layout.panel

    def _buttons(self) -> list[Control]:
        """Return the buttons under the card, of which the last place has the main one."""
        if self.layout.tall:
            lesser, main = self.panel.bottom_part(BUTTON_HEIGHT).columns(2, GAP)
        else:
            lesser, main = self.panel.bottom_part(2 * BUTTON_HEIGHT + GAP).rows(2, GAP)
        *other_ways, way_on = self.ways_on()
        if self.is_solved:
            return [*(way.button(lesser) for way in other_ways), way_on.button(main, strong=True)]
        answer = self.command("answer").button(lesser)
        if not self._is_wrong:
            return [answer, way_on.button(main)]
        # "Try again" takes the main place, and the way on shrinks to its icon.
        again = self.command("again").button(main.without_right(BUTTON_HEIGHT + GAP), strong=True)
        return [answer, again, way_on.button(main.right_part(BUTTON_HEIGHT), "")]

    def controls(self) -> list[Control]:
        if self.exercise is None:
            return []
        return [*([] if self.is_solved else self.board.controls()), *self._buttons()]

    # ---- What is shown --------------------------------------------------------------------------

    @property
    def subtitle(self) -> str:
        return self.translate(f"rules.{self.rules}")

    @property
    def position(self) -> Position | None:
        return self.board.position if self.exercise else None

    @property
    def snapshot(self) -> BoardSnapshot:
        """The board as it should be drawn, with the marks of what the card says."""
        snapshot, exercise, turn = self.board.snapshot, self.exercise, self._turn
        if exercise is None or self._is_judging:
            return snapshot
        if self._answer:
            return snapshot._replace(suggested=[self._answer.move], marks=self._answer.reason.marks)
        # The right move that ends a game needs no marks, since the board shows its line.
        if turn and (self._is_wrong or (self.is_solved and not turn.after.outcome)):
            badges = {turn.move: TICK if turn.is_right else "?"}
            return snapshot._replace(badges=badges, marks=turn.reason.marks)
        if exercise.turns:
            return snapshot
        origin = exercise.marks.origin
        return snapshot._replace(marks=exercise.marks, last_move=origin.move if origin else None)

    def _voice(self, side: str) -> Voice:
        """Return the voice that calls `side` "you", and the other as in its game, if it has one."""
        voice = Voice.of(self.translate, self.seats)._replace(you=side)
        if self.shown_game:
            return voice
        computer = LowercasePhrase(self.translate("player.machine"))
        return voice._replace(names={**voice.names, opponent(side): computer})

    def _message(self, exercise: Exercise, voice: Voice) -> str:
        """Return the card's text: the task, the verdict on the last move, or the answer."""
        if self._is_judging:
            return ""
        if self.board.refusal or self.board.selected is not None:
            return self.board.advice or ""
        if self._answer:
            return f"{self._answer.reason.describe(voice)} {self.translate('exercise.play_it')}"
        turn = self._turn or (exercise.turns[-1] if exercise.turns else None)
        return exercise.comment(voice, turn) if turn else exercise.task(voice)

    def draw(self, painter: Painter) -> None:
        self.board.draw(painter, self.snapshot)
        if self.exercise is None:
            painter.card(self.panel, radius=14)
            painter.note(self.translate("practice.preparing"), self.panel, 15, CENTRE)
            return
        if self.exercise.goal_board is not None:
            block = self.board.view.blocks[self.exercise.goal_board]
            painter.icon("target", block.inset(block.w * 0.16), painter.theme.muted)
        self._draw_card(painter, self.exercise, self.panel.above(self._buttons()[0].rect, GAP))

    def _draw_card(self, painter: Painter, exercise: Exercise, card: Rect) -> None:
        """Draw a sign with the title beside it, the message under them, and any footnote."""
        painter.card(card, painter.theme.highlight if self.is_solved else None, radius=14)
        side, room = exercise.start.turn, card.inset(10, 8)
        head, room = room.top_part(_SIGN), room.without_top(_SIGN + 4)
        sign, voice = head.left_part(_SIGN), self._voice(side)
        if self.is_solved or self._is_wrong:
            draw_badge(painter, TICK if self.is_solved else "?", sign)
        else:  # the piece that the person plays with, which may be O
            painter.card(sign, painter.theme.tint(side))
            painter.piece(side, painter.piece_rect(side, sign))
        painter.paragraph(voice.tell(exercise.title), head.without_left(_SIGN + GAP), 14, bold=True)
        if self.is_solved and self.footnote:
            foot = room.bottom_part(18 if self.layout.tall else 34)
            painter.paragraph(voice.tell(self.footnote), foot, 13, align=CENTRE)
            room = room.above(foot, 2)
        text_room = rect_around(room.centre, room.w, min(room.h, 260))
        painter.paragraph(self._message(exercise, voice), text_room, 17, align=CENTRE)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self.snapshot)
