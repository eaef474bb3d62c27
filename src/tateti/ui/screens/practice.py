"""The Practice screen: one exercise after another, on a board that the computer defends.

`learn/practice.py` decides what is asked. All searching and all use of the disk is done in the
background, so this module only shows an exercise and passes on the person's moves.
"""

import datetime
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from tateti.background import Job, StopSignal
from tateti.game.game import TWO_PLAYERS, Game, SavedGame
from tateti.learn.practice import DAILY, Exercise, Practice
from tateti.learn.puzzle_attempt import Attempt, Turn
from tateti.position import Position
from tateti.saving.practice import DAYS_TO_LEARN
from tateti.text.language import LowercasePhrase, Translator
from tateti.ui.boards.board import BoardInput, InteractiveBoard
from tateti.ui.boards.marks import TICK, draw_badge
from tateti.ui.boards.snapshot import LANDING, SETTLING, BoardSnapshot
from tateti.ui.boards.views import draw_names, inside_names
from tateti.ui.screen import HelpPage, Screen, ScreenStack
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Event
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.layout import BUTTON_HEIGHT, GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.widgets import Action, Control

T = TypeVar("T")

REPLY_PAUSE = 0.5  # the least seconds between a move and its reply, so that both can be followed
_SIGN = 40  # the side of the piece or the badge on the card


class _Places(NamedTuple):
    """The rectangle of each part of the panel."""

    source: Rect
    card: Rect
    help: Rect  # for "Show the answer"
    go_on: Rect  # for Skip or Next, and for "Try again" beside it after a wrong move


class PracticeScreen(Screen):
    """Asks the exercises of the person on the first card, in the chosen rule set."""

    default_focus = "back"
    board: InteractiveBoard

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        settings = self.controller.settings
        person, today = settings.names[0], self.controller.today
        self.practice = Practice(stack.storage, person, settings.rules, today)
        self.exercise: Exercise | None = None  # None until the first one is ready
        self._task = self.new_task()
        self._review: Job[None] | None = None  # no task, since nobody waits for it
        self._answer: str | None = None  # the move that is marked, once it has been asked for
        self._unanswered: str | None = None  # a move that is on the board, and awaits its verdict
        self._verdict_at = NEVER
        self._input = BoardInput(Position(rules=settings.rules), None)
        self._show(self._input.position, [])
        self._go_on()

    @property
    def _attempt(self) -> Attempt:
        assert self.exercise is not None
        return self.exercise.attempt

    @property
    def _is_ready(self) -> bool:
        """Whether an exercise is showing, and nothing is being worked out for it."""
        return self.exercise is not None and not self._task.running and not self._unanswered

    @property
    def _is_solved(self) -> bool:
        return self.exercise is not None and not self._unanswered and self._attempt.is_solved

    @property
    def _is_refuted(self) -> bool:
        return self.exercise is not None and not self._unanswered and self._attempt.is_refuted

    # ---- Going from one exercise to the next ----------------------------------------------------

    def _go_on(self) -> None:
        if self.exercise:
            self._count(self.exercise)
        self._ignore_the_board()
        self._task.start(self.practice.next_exercise, self._begin)

    def _go_to_puzzles(self) -> None:
        self.practice.wants_mistakes = False
        self._stop_reviewing()
        self._go_on()

    def _begin(self, exercise: Exercise) -> None:
        self.exercise, self._answer = exercise, None
        self._show_attempt()
        if self._review is None and self.practice.wants_mistakes:
            self._review = self.stack.background.start(self.practice.review_games)

    def _count(self, exercise: Exercise) -> None:
        """Have an exercise remembered. That is no task, because leaving must not cancel it."""
        self.stack.background.start(self.practice.finish(exercise))

    def _stop_reviewing(self) -> None:
        if self._review:
            self._review.cancel()
        self._review = None

    def leave(self) -> None:
        super().leave()
        self._stop_reviewing()

    # ---- Solving one ----------------------------------------------------------------------------

    def _play(self, move: str) -> None:
        """Show the move at once, and have it judged. Raises IllegalMoveError."""
        self._input.position.play(move)
        self._attempt.try_again()
        self._answer, self._unanswered = None, move
        self._show(self._attempt.puzzle.position, [*self._moves, move], animated=True)
        self._ignore_the_board()
        self.stack.play_sound("move")
        self._think(partial(self._attempt.judge, move), partial(self._record, self.stack.now))

    def _think(self, work: Callable[[StopSignal], T], then: Callable[[T], None]) -> None:
        """Run `work` in the background, ahead of the review, and give its result to `then`."""

        def work_first(stop: StopSignal) -> T:
            with self.practice.before_the_review():
                return work(stop)

        self._task.start(work_first, then)

    def _record(self, moved_at: float, turn: Turn) -> None:
        self._attempt.record(turn)
        if self.exercise and self._attempt.is_solved:
            self._count(self.exercise)
        self._verdict_at = moved_at + (REPLY_PAUSE if turn.reply else LANDING + SETTLING)

    def _show_verdict(self) -> None:
        self._verdict_at, self._unanswered = NEVER, None
        has_reply = self._attempt.turns[-1].reply is not None
        self._show_attempt(animated=has_reply)
        if self._attempt.is_solved:
            self.stack.play_sound("win")
        elif has_reply:
            self.stack.play_sound("move")

    def _try_again(self) -> None:
        self._attempt.try_again()
        self._show_attempt()

    def _ask_for_answer(self) -> None:
        self._try_again()
        self._ignore_the_board()
        self._think(lambda stop: self._attempt.find_answer(), self._show_answer)

    def _show_answer(self, move: str) -> None:
        self._attempt.saw_answer, self._answer = True, move
        self._show_attempt()
        self.focus = move[:2]  # of a slide, the piece

    def tick(self) -> None:
        if self.stack.now >= self._verdict_at:
            self._show_verdict()
        if self._review and self._review.done:
            review, self._review = self._review, None
            review.result()  # it raises any error that the review met

    @property
    def wake_at(self) -> float:
        return min(self.board.wake_at, self._verdict_at)

    # ---- The board ------------------------------------------------------------------------------

    @property
    def _moves(self) -> list[str]:
        return [move for turn in self._attempt.turns for move in (turn.move, turn.reply) if move]

    def _show_attempt(self, animated: bool = False) -> None:
        """Put the attempt on the board, and the focus on what comes next."""
        attempt = self._attempt
        # After a wrong move, the input is already for the next try.
        position = attempt.turns[-1].before if attempt.is_refuted else attempt.position
        self._input = BoardInput(position, None if attempt.is_solved else self._play)
        self._show(attempt.puzzle.position, self._moves, animated)
        if attempt.is_solved or attempt.is_refuted:
            self.default_focus = "next" if attempt.is_solved else "again"
        else:
            self.default_focus = self.board.first_focus
        self.focus = self.default_focus

    def _show(self, start: Position, moves: list[str], animated: bool = False) -> None:
        """Make the board that shows these moves, and takes the present input."""
        level = self.controller.settings.level
        self._game = Game(SavedGame(TWO_PLAYERS, level, start, tuple(moves), len(moves)))
        before = self.board if animated else None
        self.board = InteractiveBoard(self, self._board_area, self._game, self._input, after=before)

    def _ignore_the_board(self) -> None:
        self.board.input = self._input = BoardInput(self._input.position, None)

    def _board_area(self) -> Rect:
        return inside_names(self._game.start, self.layout.board)

    @property
    def position(self) -> Position | None:
        return self._game.position if self.exercise else None

    def intercept(self, event: Event) -> bool:
        """Take back a wrong move when another is begun on the board. The event goes on as usual."""
        if self.board.begins_a_move(event) and self._is_ready and self._is_refuted:
            self._attempt.try_again()
            self._show(self._attempt.puzzle.position, self._moves)
            self.default_focus = self.board.first_focus
        return False

    @property
    def _snapshot(self) -> BoardSnapshot:
        """The board as it should be drawn, with the moves that the card speaks of marked."""
        snapshot = self.board.snapshot
        if not self.board.is_large:
            names = dict(enumerate(self.board.view.rules.cells))
            shows_digits = bool(snapshot.captions)
            snapshot = snapshot if shows_digits else snapshot._replace(captions=names)
        if self.exercise is None or self._unanswered:
            return snapshot
        if self._answer:
            return snapshot._replace(suggested=[self._answer])
        turns = self._attempt.turns
        if self._is_refuted:
            reply = {turns[-1].reply: "!"} if turns[-1].reply else {}
            return snapshot._replace(badges={turns[-1].move: "?", **reply})
        if self._is_solved:
            return snapshot._replace(badges={turns[-1].move: TICK})
        if self.exercise.due and not turns:
            return snapshot._replace(badges={self.exercise.due.mistake.played: "?"})
        return snapshot

    # ---- Controls -------------------------------------------------------------------------------

    @property
    def _places(self) -> _Places:
        panel = self.layout.panel
        go_on = panel.bottom_part(BUTTON_HEIGHT)
        if self.layout.tall:
            help_, go_on = go_on.columns(2, GAP)
        else:
            help_ = go_on.moved(0, -BUTTON_HEIGHT - GAP)
        source = panel.top_part(36 if self.layout.tall else 48)
        card = panel.top_part(help_.y - GAP - panel.y).without_top(source.h + GAP)
        return _Places(source, card, help_, go_on)

    @property
    def slot_width(self) -> float:
        return 118 if self.exercise and self.exercise.due else 0

    def commands(self) -> list[Command]:
        if self.exercise is None:
            return []
        translate, is_solved = self.translate, self._is_solved

        def when_ready(action: Action) -> Action:
            """A button that looked disabled for each short wait would flicker."""
            return lambda: action() if self._is_ready else None

        reveal = None if is_solved or self._answer else when_ready(self._ask_for_answer)
        again = when_ready(self._try_again) if self._is_refuted else None
        leap = when_ready(self._go_to_puzzles) if self.exercise.due else None
        next_label = translate("practice.next" if is_solved else "practice.skip")
        return [
            *(self.board.commands() if self._is_ready and not is_solved else []),
            Command("answer", translate("practice.show"), reveal, "h"),
            Command("again", translate("practice.again"), again, "u"),
            Command("next", next_label, when_ready(self._go_on), "n"),
            Command("puzzles", translate("practice.puzzles_tip"), leap, "p"),
        ]

    def controls(self) -> list[Control]:
        if self.exercise is None:
            return []
        command, places, is_solved = self.command, self._places, self._is_solved
        controls = [command("answer").button(places.help, icon="bulb")]
        if self._is_refuted:
            # "Try again" takes the main place, and Skip shrinks to its icon.
            skip = places.go_on.right_part(BUTTON_HEIGHT)
            main = places.go_on.without_right(skip.w + GAP)
            controls.append(command("again").button(main, icon="undo", strong=True))
            controls.append(command("next").button(skip, "", icon="right"))
        else:
            controls.append(command("next").button(places.go_on, icon="right", strong=is_solved))
        if self.exercise.due:
            label = self.translate("practice.puzzles")
            controls.append(command("puzzles").button(self.slot, label, icon="end", size=14))
        return controls if is_solved else [*self.board.controls(), *controls]

    def help(self) -> HelpPage:
        translate = self.translate
        topics = [
            (translate(f"practice_help.{topic}_title"), translate(f"practice_help.{topic}"))
            for topic in ("mistakes", "puzzles", "keys")
        ]
        return HelpPage(self.headline, topics)

    # ---- What it says ---------------------------------------------------------------------------

    @property
    def headline(self) -> str:
        return self.translate("practice.title")

    @property
    def subtitle(self) -> str:
        translate, practice = self.translate, self.practice
        parts = [practice.person, translate(f"rules.{practice.rules}")]
        if self._review and self.exercise and not self.exercise.due:
            parts.append(translate("practice.reviewing"))
        return " · ".join(filter(None, parts))

    def _message(self, exercise: Exercise) -> str:
        """Return the card's text: the task, the verdict on the last move, or the answer."""
        translate, attempt = self.translate, exercise.attempt
        if self._unanswered:
            return ""
        if self.board.input.refusal:
            return self.board.input.refusal.explain(translate)
        if self._answer:
            sentences = [translate("practice.answer", move=self._answer)]
        elif attempt.turns:
            defender = LowercasePhrase(translate("player.machine"))
            sentences = [attempt.verdict_text(translate, defender)]
        else:
            sentences = [attempt.task_text(translate)]
            if exercise.due:
                sentences.insert(0, translate("practice.played", move=exercise.due.mistake.played))
        return " ".join(filter(None, [*sentences, self.board.advice]))

    def _footnote(self, exercise: Exercise) -> str:
        """Return what becomes of a mistake that has just been put right, or else ""."""
        if not (exercise.due and self._is_solved):
            return ""
        if not exercise.attempt.is_solved_unaided:
            return self.translate("practice.not_counted")
        is_learned = exercise.due.days_solved + 1 >= DAYS_TO_LEARN
        return self.translate("practice.learned" if is_learned else "practice.comes_back")

    def draw(self, painter: Painter) -> None:
        places = self._places
        draw_names(painter, self.board.view, self.layout.board)
        self.board.view.draw(painter, self._snapshot)
        if self.exercise is None:
            painter.card(self.layout.panel, radius=14)
            painter.note(self.translate("practice.preparing"), self.layout.panel, 15, CENTRE)
            return
        painter.card(places.source)
        source = _source_text(self.translate, self.exercise)
        painter.paragraph(source, places.source.inset(10, 3), 15, bold=True, align=CENTRE)
        self._draw_card(painter, self.exercise, places.card)

    def _draw_card(self, painter: Painter, exercise: Exercise, card: Rect) -> None:
        """Draw a sign, the message under it (or in a tall window beside it), and any footnote."""
        painter.card(card, painter.theme.highlight if self._is_solved else None, radius=14)
        room = card.inset(12, 8)
        if self.layout.tall:
            sign = room.left_part(_SIGN + 24)
            room = room.without_left(sign.w + GAP)
        else:
            room = rect_around(room.centre, room.w, min(room.h, 230))
            sign = room.top_part(_SIGN + 6)
            room = room.without_top(sign.h + 4)
        self._draw_sign(painter, exercise, sign)
        if footnote := self._footnote(exercise):
            painter.paragraph(footnote, room.bottom_part(34), 13, align=CENTRE)
            room = room.without_bottom(36)
        top = not self.layout.tall
        painter.paragraph(self._message(exercise), room, 16, align=CENTRE, top=top)

    def _draw_sign(self, painter: Painter, exercise: Exercise, room: Rect) -> None:
        """Draw a tick, a question mark, or the piece that the person plays with, which may be O."""
        if self._is_solved or self._is_refuted:
            draw_badge(painter, TICK if self._is_solved else "?", rect_around(room.centre, _SIGN))
            return
        label = self.translate("practice.your_turn")
        if self.layout.tall:
            both = rect_around(room.centre, room.w, _SIGN + 22)
            tile, beside = both.top_part(_SIGN), both.bottom_part(18)
        else:
            both = rect_around(room.centre, _SIGN + GAP + painter.width(label, 14, True), _SIGN)
            tile, beside = both.left_part(_SIGN), both.without_left(_SIGN + GAP)
        side, tile = exercise.attempt.puzzle.position.turn, rect_around(tile.centre, _SIGN)
        painter.card(tile, painter.theme.tint(side))
        painter.piece(side, painter.piece_rect(side, tile))
        painter.label(label, beside, 14, bold=True, align=CENTRE)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self._snapshot)


def _source_text(translate: Translator, exercise: Exercise) -> str:
    """Say where an exercise comes from, such as "From your game of 3 May" or "Puzzle 7"."""
    if exercise.kind == DAILY:
        return translate("practice.daily")
    if exercise.due is None:
        return translate("practice.endless", number=translate.number(exercise.number))
    day, today = exercise.due.mistake.day, exercise.day
    if day == today:
        return translate("practice.from_today")
    if day == today - datetime.timedelta(days=1):
        return translate("practice.from_yesterday")
    key = "practice.from_day" if day.year == today.year else "practice.from_year"
    return translate(
        key, day=day.day, month=translate(f"practice_month.{day.month}"), year=day.year
    )
