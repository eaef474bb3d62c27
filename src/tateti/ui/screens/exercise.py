"""The one screen for exercises: Try again and, through `practice.py`, all of Practice.

A `Course` decides what is asked. All searching is done in the background, so this module only
shows an exercise and passes on the person's moves.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from tateti.background import StopSignal
from tateti.game.line import Line
from tateti.learn.courses import Asked, Course
from tateti.learn.exercise import Attempt, Turn
from tateti.learn.voice import Voice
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

T = TypeVar("T")

REPLY_PAUSE = 0.5  # the least seconds between a move and its reply, so that both can be followed
_SIGN = 36  # the side of the piece or the badge on the card


class WayOut(NamedTuple):
    """The play that a course offers at one of its endings: a game, or the rest of one."""

    label: str
    action: Action


class ExerciseScreen(Screen):
    """Asks a course's exercises. A wrong move stays, with its reason, until the next one begins."""

    default_focus = "back"
    help_topics: Sequence[str] = ("review_help.marks",)
    board: NamedBoard

    def __init__(
        self,
        stack: ScreenStack,
        course: Course,
        rules: str,
        headline: str,
        way_out: WayOut | None,
    ) -> None:
        super().__init__(stack)
        self.course = course
        self.asked: Asked | None = None  # None until the first exercise is ready
        self._rules, self._headline, self._way_out = rules, headline, way_out
        self._task = self.new_task()
        self._turn: Turn | None = None  # the latest, while the card speaks of it
        self._answer: Turn | None = None  # the right move, once it has been asked for
        self._is_judging = False  # from a move until its verdict is shown
        self._verdict_at = NEVER
        self._line = Line(Position(rules=rules))
        self.board = NamedBoard(self, self._line, None)
        self.go_on()

    @property
    def attempt(self) -> Attempt:
        assert self.asked is not None
        return self.asked.attempt

    @property
    def is_ready(self) -> bool:
        """Whether an exercise is showing, and nothing is being worked out for it."""
        return self.asked is not None and not self._task.running and not self._is_judging

    @property
    def _is_solved(self) -> bool:
        return self.asked is not None and not self._is_judging and self.attempt.is_solved

    @property
    def _is_wrong(self) -> bool:
        return self._turn is not None and not self._is_judging and not self._turn.is_right

    # ---- Going from one exercise to the next ----------------------------------------------------

    def go_on(self) -> None:
        """Leave the present exercise, if there is one, and ask for the next."""
        if self.asked:
            self.course.finish(self.attempt)
        self.think(partial(self.course.next_exercise, self.translate), self.begin)

    def begin(self, asked: Asked) -> None:
        """Show a new exercise."""
        self.asked = asked
        self._show_attempt()

    def think(self, work: Callable[[StopSignal], T], then: Callable[[T], None]) -> None:
        """Run `work` in the background and give its result to `then`. The board waits for it."""
        self.board.play = None
        self._task.start(work, then)

    # ---- Solving one ----------------------------------------------------------------------------

    def _play(self, move: str) -> None:
        """Show the move at once, and have it judged. Raises IllegalMoveError."""
        self.attempt.position.play(move)
        self._turn, self._answer, self._is_judging = None, None, True
        self._show([*self._right_moves, move], animated=True)
        self.stack.play_sound("move")
        self.think(partial(self.attempt.judge, move), partial(self._record, self.stack.now))

    def _record(self, moved_at: float, turn: Turn) -> None:
        self._turn = self.attempt.record(turn)
        if self.attempt.is_solved:
            self.course.finish(self.attempt)
        self._verdict_at = moved_at + (REPLY_PAUSE if turn.is_right and turn.reply else LANDING)

    def tick(self) -> None:
        if self._turn and self.stack.now >= self._verdict_at:
            self._verdict_at, self._is_judging = NEVER, False
            self._show_verdict(self._turn)

    def _show_verdict(self, turn: Turn) -> None:
        is_solved = self.attempt.is_solved
        if turn.is_right and turn.reply:
            self._show(self._right_moves, animated=True)
            self.stack.play_sound("win" if is_solved else "move")
        elif is_solved:
            self.stack.play_sound("win")
        self.board.play = self._play if turn.is_right and not is_solved else None
        if is_solved:
            self.default_focus = "done" if self._offers_way_out else "next"
        else:
            self.default_focus = self.board.first_focus if turn.is_right else "again"
        self.focus = self.default_focus

    def _ask_for_answer(self) -> None:
        self._show_attempt()
        self.think(self.attempt.find_answer, self._show_answer)

    def _show_answer(self, answer: Turn) -> None:
        self._show_attempt()
        self.attempt.saw_answer, self._answer = True, answer
        self.focus = answer.move[:2]  # of a slide, the piece

    def intercept(self, event: Event) -> bool:
        """Take back a wrong move when another is begun on the board. The event goes on as usual."""
        if self.board.begins_a_move(event) and self.is_ready and self._is_wrong:
            focus = self.focus
            self._show_attempt()
            self.focus = focus
        return False

    @property
    def wake_at(self) -> float:
        return min(self.board.wake_at, self._verdict_at)

    # ---- The board ------------------------------------------------------------------------------

    @property
    def _right_moves(self) -> list[str]:
        return [move for turn in self.attempt.turns for move in (turn.move, turn.reply) if move]

    def _show_attempt(self) -> None:
        """Show the position in which the person is to move, with no wrong move and no answer."""
        self._turn = self._answer = None
        self._show(self._right_moves)
        self.focus = self.default_focus = self.board.first_focus

    def _show(self, moves: list[str], animated: bool = False) -> None:
        self._line = Line(self.attempt.exercise.position, moves)
        self.board = NamedBoard(self, self._line, self._play, self.board if animated else None)

    @property
    def position(self) -> Position | None:
        return self._line.position if self.asked else None

    @property
    def snapshot(self) -> BoardSnapshot:
        """The board as it should be drawn, with the marks of what the card says."""
        snapshot, turn = self.board.snapshot, self._turn
        if self.asked is None or self._is_judging:
            return snapshot
        if self._answer:
            return snapshot._replace(suggested=[self._answer.move], marks=self._answer.reason.marks)
        if turn and not turn.is_right:
            return snapshot._replace(badges={turn.move: "?"}, marks=turn.reason.marks)
        if turn and self._is_solved:
            if self._line.outcome:  # a finished game shows its own line
                return snapshot
            return snapshot._replace(badges={turn.move: TICK}, marks=turn.reason.marks)
        exercise = self.attempt.exercise
        if self.attempt.turns:
            return snapshot
        return snapshot._replace(marks=exercise.marks, last_move=exercise.last_move)

    # ---- Commands and controls ------------------------------------------------------------------

    @property
    def _offers_way_out(self) -> bool:
        return bool(self._way_out and self.asked and self.asked.is_an_ending and self._is_solved)

    def when_ready(self, action: Action) -> Action:
        """Return `action`, but idle during a wait. A button that looked disabled would flicker."""
        return lambda: action() if self.is_ready else None

    def commands(self) -> list[Command]:
        if self.asked is None:
            return []
        translate, is_solved, ready = self.translate, self._is_solved, self.when_ready
        show = None if is_solved or self._answer else ready(self._ask_for_answer)
        again = ready(self._show_attempt) if self._is_wrong else None
        commands = [
            *(self.board.commands() if self.is_ready and not is_solved else []),
            Command("answer", translate("exercise.show"), show, "h"),
            Command("again", translate("exercise.again"), again, "u"),
        ]
        if self.asked.is_last:
            commands.append(Command("next", translate("heading.back"), self.go_back))
        else:
            label = translate("exercise.next" if is_solved else "exercise.skip")
            commands.append(Command("next", label, ready(self.go_on), "n"))
        if self._way_out:
            commands.append(Command("done", self._way_out.label, self._way_out.action))
        return commands

    @property
    def panel(self) -> Rect:
        """The room for the card and the buttons."""
        return self.layout.panel

    @property
    def _button_rects(self) -> list[Rect]:
        """The place of the lesser button, and that of the main one."""
        if self.layout.tall:
            return self.panel.bottom_part(BUTTON_HEIGHT).columns(2, GAP)
        return self.panel.bottom_part(2 * BUTTON_HEIGHT + GAP).rows(2, GAP)

    def controls(self) -> list[Control]:
        if self.asked is None:
            return []
        (lesser, main), command = self._button_rects, self.command
        go_on = partial(command("next").button, icon="left" if self.asked.is_last else "right")
        if self._offers_way_out:
            return [go_on(lesser), command("done").button(main, icon="play", strong=True)]
        if self._is_solved:
            return [go_on(main, strong=True)]
        controls = [*self.board.controls(), command("answer").button(lesser, icon="bulb")]
        if not self._is_wrong:
            return [*controls, go_on(main)]
        # "Try again" takes the main place, and the other button shrinks to its icon.
        small = main.right_part(BUTTON_HEIGHT)
        again = command("again").button(main.without_right(small.w + GAP), icon="undo", strong=True)
        return [*controls, again, go_on(small, "")]

    # ---- What it says ---------------------------------------------------------------------------

    @property
    def headline(self) -> str:
        return self._headline

    @property
    def subtitle(self) -> str:
        return self.translate(f"rules.{self._rules}")

    @property
    def _voice(self) -> Voice:
        """The person is "you". The other side is the computer, unless it is a game's opponent."""
        side, game = self.attempt.exercise.position.turn, self.shown_game
        voice = Voice.of(self.translate, self.controller.seats_for(game))._replace(you=side)
        if game:
            return voice
        computer = LowercasePhrase(self.translate("player.machine"))
        return voice._replace(names={**voice.names, opponent(side): computer})

    def _message(self) -> str:
        """Return the card's text: the task, the verdict on the last move, or the answer."""
        attempt, voice = self.attempt, self._voice
        if self._is_judging:
            return ""
        if self.board.refusal or self.board.selected is not None:
            return self.board.advice or ""
        if self._answer:
            return f"{self._answer.reason.describe(voice)} {self.translate('exercise.play_it')}"
        turn = self._turn or (attempt.turns[-1] if attempt.turns else None)
        return attempt.comment(voice, turn) if turn else attempt.exercise.task(voice)

    def draw(self, painter: Painter) -> None:
        self.board.draw(painter, self.snapshot)
        if self.asked is None:
            painter.card(self.panel, radius=14)
            painter.note(self.translate("practice.preparing"), self.panel, 15, CENTRE)
            return
        goal = self.attempt.exercise.goal_board
        if goal is not None:
            block = self.board.view.blocks[goal]
            painter.icon("target", block.inset(block.w * 0.16), painter.theme.muted)
        has_one_button = self._is_solved and not self._offers_way_out
        buttons = self._button_rects[1 if has_one_button else 0]
        card = self.panel.top_part(buttons.y - GAP - self.panel.y)
        self._draw_card(painter, self.asked, card)

    def _draw_card(self, painter: Painter, asked: Asked, card: Rect) -> None:
        """Draw a sign with the title beside it, the message under them, and any footnote."""
        painter.card(card, painter.theme.highlight if self._is_solved else None, radius=14)
        room = card.inset(10, 8)
        head, room = room.top_part(_SIGN), room.without_top(_SIGN + 4)
        sign = head.left_part(_SIGN)
        if self._is_solved or self._is_wrong:
            draw_badge(painter, TICK if self._is_solved else "?", sign)
        else:  # the piece that the person plays with, which may be O
            side = asked.attempt.exercise.position.turn
            painter.card(sign, painter.theme.tint(side))
            painter.piece(side, painter.piece_rect(side, sign))
        painter.paragraph(asked.title, head.without_left(_SIGN + GAP), 14, bold=True)
        if self._is_solved and (note := self.course.footnote(self.translate, asked.attempt)):
            height = 18 if self.layout.tall else 34
            painter.paragraph(note, room.bottom_part(height), 13, align=CENTRE)
            room = room.without_bottom(height + 2)
        text_room = rect_around(room.centre, room.w, min(room.h, 260))
        painter.paragraph(self._message(), text_room, 17, align=CENTRE)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self.snapshot)
