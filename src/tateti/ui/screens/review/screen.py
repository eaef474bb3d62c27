"""The review: stepping through a game's tree of moves, with its mistakes drawn on the board.

A move on the board begins a side line, which is kept with the game. The game's own moves and its
result never change.
"""

from functools import partial
from typing import NamedTuple

from tateti.game.game import Game
from tateti.game.phrases import ending_text, state_text
from tateti.game.tree import Node
from tateti.learn.exercise import Exercise, better_move
from tateti.learn.hints import find_hint
from tateti.learn.marks import Marks
from tateti.learn.mistakes import Judgement, Mistake
from tateti.learn.reasons import Reason
from tateti.learn.review import Review, judge_move
from tateti.learn.review_text import mistake_text, summary_text
from tateti.learn.stored_reviews import judgement_of
from tateti.learn.voice import Phrase, Voice
from tateti.players.ratings import rate_moves
from tateti.position import Position, opponent, rules_of
from tateti.ui.boards.marks import tags_of
from tateti.ui.boards.named import NamedBoard
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.review.graph import Graph
from tateti.ui.screens.review.move_list import MoveList
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.overlays import paint_progress
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import Action, Control

STEP_KEYS = ("home", "left", "right", "end")  # also the names of their commands and icons
_BUTTON = 36  # a button's height
_SMALL_GAP = 5
_SLOT_BUTTON = 116  # the mean width of the two buttons in the heading
_LONG_GAME = 20  # with more moves than this, a solved game gets a graph too


class _Places(NamedTuple):
    """The rectangles of the panel."""

    graph: Rect  # its height is 0 if there is no graph
    moves: Rect
    comment: Rect
    actions: Rect
    steps: Rect


def _retry(mistake: Mistake) -> Exercise:
    """Return the exercise of doing better than a mistake."""
    exercise = better_move(mistake.position, mistake.ratings, mistake.better_moves, mistake.move)
    exercise.title = Phrase("review.whose", details={"number": mistake.ply})
    return exercise


class ReviewScreen(Screen):
    """Reviews a game, whose moves are judged in the background.

    At a mistake the board shows what the move allowed. With the answer or the values showing, it
    *looks back* instead, at the position in which the move was chosen.
    """

    headline_key = "review.title"
    default_focus = "back"
    help_topics = ("review_help.marks", "review_help.trying")
    board: NamedBoard

    def __init__(self, stack: ScreenStack, game: Game) -> None:
        super().__init__(stack)
        self._game = game
        self.review = review = Review(game)
        self._list = MoveList(review, self._go_to)
        self._in_game = review.node  # the move of the game itself that was shown last
        self._answer: Reason | None = None  # for the better move, once it has been asked for
        self._shows_values = False
        self._verdicts: dict[Node, Reason] = {}  # on the moves of side lines
        self._judging, self._rating = self.new_task(), self.new_task()
        self._trying, self._extending = self.new_task(), self.new_task()
        self._refresh()
        judge = partial(judgement_of, review.game, stack.storage, report=review.note_progress)
        self._judging.start(judge, self._show_judgement)

    def _show_judgement(self, judgement: Judgement) -> None:
        """Go to the first mistake, unless the person has already gone to another move."""
        review = self.review
        review.judgement = judgement
        if review.node is review.main[-1]:
            review.go_to(review.opening)
        self._refresh()
        if self.focus == self.default_focus and judgement.mistakes:
            self.focus = "retry" if review.mistake else "next"

    # ---- Moving about ---------------------------------------------------------------------------

    @property
    def _on_board(self) -> Node:
        """The node whose position the board shows, which is one move earlier when it looks back."""
        node, asks = self.review.node, self._shows_values or self._answer is not None
        return node.parent if node.parent and asks and self.review.mistake else node

    def _refresh(self, animated: bool = False) -> None:
        """Make the board for the move that is shown, and start the searches that it needs."""
        review, node, line = self.review, self.review.node, self.review.line_to(self._on_board)
        play = None if line.outcome else partial(self._play, self._on_board)
        moved_from = self.board if animated and self._on_board is node else None
        self.board = NamedBoard(self, line, play, moved_from)
        for task in (self._rating, self._trying, self._extending):
            task.cancel()
        if self._shows_values and not review.mistake:
            self._rating.start(partial(rate_moves, line))
        if review.is_main(node):
            self._in_game = node
        elif node.parent and node not in self._verdicts:
            # Beside a mistake, the review's own figures are used, so that the two agree.
            beside = review.mistake_at(review.following(node.parent))
            ratings = beside.ratings if beside else None
            work = partial(judge_move, review.line_to(node.parent), node.move, ratings)
            self._trying.start(work, partial(self._verdicts.__setitem__, node))

    def _go_to(self, node: Node) -> None:
        """Show the position after a node's move, and hide any answer."""
        if node is not self.review.node:
            is_one_move_on = node.parent is self._on_board
            self.review.go_to(node)
            self._answer = None
            self._refresh(animated=is_one_move_on)

    def _play(self, after: Node, move: str, praise: Reason | None = None) -> None:
        """Play a move after a node, and keep it with the game. Raises IllegalMoveError.

        A move that the coach itself chose comes with its `praise`, and is not judged again.
        """
        review = self.review
        review.play(after, move)
        if praise and not review.is_main(review.node):
            self._verdicts[review.node] = praise
        self._keep_tree(animated=True)
        self.stack.play_sound("move")

    def _play_best(self) -> None:
        """Play the move that a hint would give or, in the place of a mistake, the better one."""
        review, node = self.review, self.review.node
        if mistake := review.mistake:
            praise = _retry(mistake).find_answer().reason
            self._play(review.main[mistake.ply - 1], mistake.better, praise)
        else:
            search = partial(find_hint, review.line)
            self._extending.start(search, lambda hint: self._play(node, hint.move, hint))

    def _remove_move(self) -> None:
        """Take the side line's move that is shown, and all that follows it, out of the game."""
        node = self.review.node
        node.remove()
        self.review.go_to(node.parent or node)
        self._keep_tree(animated=False)

    def _keep_tree(self, animated: bool) -> None:
        """Save the changed tree with the game, and show it as it now is."""
        self.controller.annotate(self._game, self.review.root)
        self._list.read_tree()
        self._answer = None
        if self.focus in ("retry", "next"):  # their place now has the way back to the game
            self.focus = "return"
        self._refresh(animated)

    def go_back(self) -> None:
        """Return from a side line to the game or, from the game, close the review."""
        if self.review.is_main(self.review.node):
            super().go_back()
        else:
            self._go_to(self._in_game)
            self.focus = "retry" if self.review.mistake else self.focus

    def scroll(self, rows: int) -> None:
        self._list.scroll(rows)

    def _try_again(self, mistake: Mistake) -> None:
        self.stack.open("exercise", _retry(mistake), mistake.position.rules)

    def _toggle_answer(self, mistake: Mistake) -> None:
        self._answer = None if self._answer else _retry(mistake).find_answer().reason
        self._refresh()

    def _toggle_values(self) -> None:
        self._shows_values = not self._shows_values
        self._refresh()

    # ---- Commands and controls ------------------------------------------------------------------

    def commands(self) -> list[Command]:
        review, translate, mistake = self.review, self.translate, self.review.mistake
        is_main, coming = review.is_main(review.node), review.next_mistake
        retry = partial(self._try_again, mistake) if mistake else None
        answer = partial(self._toggle_answer, mistake) if mistake else None
        line = self._play_best if mistake or not review.line.outcome else None
        go_on = partial(self._go_to, coming) if coming else None
        remove, back = (None, None) if is_main else (self._remove_move, self.go_back)
        shows_answer, values = self._answer is not None, self._toggle_values
        return [
            *self.board.commands(),
            *self._step_commands(),
            Command("retry", translate("review.retry"), retry, "t", icon="undo"),
            Command("answer", translate("exercise.show"), answer, "h", checked=shows_answer),
            Command("next", translate("review.next_mistake"), go_on, "down", in_menu=True),
            Command("line", translate("review.show_line_tip"), line, "l"),
            Command("values", translate("review.values"), values, "v", checked=self._shows_values),
            Command("why", translate("game.why"), self._why_action, "w"),
            Command("return", translate("review.to_game"), back),
            Command("remove", translate("review.remove"), remove, "delete"),
        ]

    def _step_commands(self) -> list[Command]:
        """Return the commands that go to the start, a move back, a move on, and the line's end."""
        review, node = self.review, self.review.node
        last = review.main[-1] if review.is_main(node) else node
        while following := review.following(last):
            last = following
        targets = (review.root, node.parent, review.following(node), last)
        actions: list[Action | None] = [
            partial(self._go_to, target) if target and target is not node else None
            for target in targets
        ]
        # At the end of a side line, the next step is the move that the engine expects.
        if not (actions[2] or review.is_main(node) or review.line.outcome):
            actions[2] = self._play_best
        return [
            Command(key, self.translate(f"tip.{key}"), action, key)
            for key, action in zip(STEP_KEYS, actions, strict=True)
        ]

    @property
    def _why_action(self) -> Action | None:
        """The action that explains the move on the board, if the computer made it in the game."""
        review, played = self.review, self.review.line.played
        is_the_games = played and review.is_main(review.node)
        if not is_the_games or review.game.is_person(opponent(review.line.position.turn)):
            return None
        return partial(self.stack.open, "why", self._game, played)

    @property
    def slot_width(self) -> float:
        return 2 * _SLOT_BUTTON + GAP

    @property
    def _places(self) -> _Places:
        panel, gap = self.layout.panel, _SMALL_GAP
        if self.layout.tall:
            steps, actions = panel.bottom_part(_BUTTON).columns(2, GAP)
            rest, comment = panel.without_bottom(_BUTTON + gap).columns(2, GAP)
        else:
            actions, steps = panel.bottom_part(2 * _BUTTON + gap).rows(2, gap)
            rest = panel.above(actions, gap)
            comment = rest.bottom_part(min(160, rest.h * 0.48))
            rest = rest.above(comment, gap)
        if rules_of(self._game.start).solved and self.review.total <= _LONG_GAME:
            return _Places(rest.top_part(0), rest, comment, actions, steps)
        graph = rest.top_part(min(110, rest.h * 0.38))
        return _Places(graph, rest.without_top(graph.h + gap), comment, actions, steps)

    def controls(self) -> list[Control]:
        places, command = self._places, self.command
        graph = Graph(self.review, places.graph, self._go_to).controls() if places.graph.h else []
        steps = zip(STEP_KEYS, places.steps.columns(4, 4), strict=True)
        line, values = self.slot.weighted_columns([4, 3], GAP)
        return [
            *([] if self.board.play is None else self.board.controls()),
            *graph,
            *self._list.controls(places.moves),
            *self._actions(places.actions),
            *(command(key).button(rect, "", icon=key) for key, rect in steps),
            command("line").button(line, self.translate("review.show_line"), icon="play", size=14),
            command("values").button(values, icon="eye", size=14),
        ]

    def _actions(self, row: Rect) -> list[Control]:
        """Return the main button for the move that is shown, and any small ones beside it."""
        table = {command.name: command for command in self.commands() if command.action}
        icons = {"answer": "bulb", "why": "question", "remove": "delete"}
        small = [name for name in icons if name in table]
        main = next((name for name in ("retry", "return", "next") if name in table), None)
        if main is None:
            return [table[name].button(row) for name in small]
        controls: list[Control] = []
        for name in reversed(small):
            controls.insert(0, table[name].button(row.right_part(_BUTTON), "", icon=icons[name]))
            row = row.without_right(_BUTTON + 4)
        return [table[main].button(row, strong=main != "next", size=14), *controls]

    # ---- What is shown --------------------------------------------------------------------------

    @property
    def shown_game(self) -> Game:
        return self._game

    @property
    def position(self) -> Position:
        return self.board.position

    @property
    def wake_at(self) -> float:
        return self.board.wake_at

    @property
    def subtitle(self) -> str:
        review, translate = self.review, self.translate
        if not review.is_main(review.node):
            return translate("review.side_line", number=review.main_ply + 1)
        if review.node is review.root:
            return translate("review.start")
        return translate("review.move", number=review.main_ply, total=review.total)

    def _comment(self) -> str:
        """Return the text on the card, which is the most pressing thing to say about this move."""
        review, translate, board, seats = self.review, self.translate, self.board, self.seats
        voice = Voice.of(translate, seats)
        if board.refusal or board.selected is not None:
            return board.advice or ""
        if not review.is_main(review.node):
            if review.line.outcome:
                why = ending_text(translate, seats, review.line) or ""
                return f"{state_text(translate, seats, review.line)}. {why}".strip()
            verdict = self._verdicts.get(review.node)
            return review.node.comment or (verdict.describe(voice) if verdict else "")
        if self._judging.running:
            return translate("review.judging")
        if review.mistake:
            answer = self._answer
            return answer.describe(voice) if answer else mistake_text(voice, review.mistake)
        if review.main_ply in (0, review.total):
            return summary_text(voice, review.game, review.judgement)
        return review.node.comment or translate("review.try_any")

    @property
    def snapshot(self) -> BoardSnapshot:
        """The board as it should be drawn, with the marks of what the card says."""
        review, mistake = self.review, self.review.mistake
        # A mistake has the review's own figures, so that they agree with the card's.
        ratings = mistake.ratings if mistake and self._shows_values else self._rating.result
        snapshot = self.board.snapshot.with_tags(tags_of(self.translate, ratings or {}))
        if mistake and self._answer:
            marks = self._answer.marks.beside(mistake.move)
            return snapshot._replace(suggested=[mistake.better], marks=marks)
        if self._shows_values:
            return snapshot._replace(marks=Marks(worse=mistake.move if mistake else None))
        reason = mistake.reason if mistake else self._verdicts.get(review.node)
        if reason is None or (review.line.outcome and not mistake):
            return snapshot
        badges = {review.node.move: "?"} if reason.is_against else {}
        return snapshot._replace(marks=reason.marks, badges=badges)

    def draw(self, painter: Painter) -> None:
        places, theme = self._places, painter.theme
        is_mistake = self.review.mistake is not None
        painter.card(places.comment, mix(theme.card, theme.highlight, 0.5) if is_mistake else None)
        painter.paragraph(self._comment(), places.comment.inset(9, 4), 15)
        if self._judging.running:
            paint_progress(painter, places.comment.inset(10).bottom_part(8), self.review.progress)
        self._list.draw(painter, places.moves)
        self.board.draw(painter, self.snapshot)

    def draw_over(self, painter: Painter) -> None:
        self.board.view.draw_marks(painter, self.snapshot)
