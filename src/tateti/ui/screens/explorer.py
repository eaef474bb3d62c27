"""The "How it thinks" screen: a recorded search to browse, step through and compare."""

from functools import partial

from tateti.analysis import METHODS
from tateti.learn.exploration import Exploration
from tateti.learn.narration import Narrator
from tateti.learn.recording import Node
from tateti.position import Position, rules_of
from tateti.ui.boards.tree_view import TreeView
from tateti.ui.screen import NEVER, Screen, Stage
from tateti.ui.screens.no_tree import NoTreeScreen
from tateti.ui.toolkit.geometry import HEADING, Rect
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.widgets import Control, button, paint_face, slider, step_buttons

_SENTENCE = Rect(24, 330, 592, 62)
_READING_SPEED = 45  # characters a second, so that a longer sentence stays longer


def open_explorer(
    stage: Stage,
    position: Position,
    method: str = "minimax",
    horizon: int | None = None,
    *,
    finished: bool = False,
) -> None:
    if not rules_of(position).has_tree:
        stage.open(NoTreeScreen(stage, partial(open_explorer, stage, method=method)))
    else:
        stage.open(ExplorerScreen(stage, Exploration(position, method, horizon, finished=finished)))


class ExplorerScreen(Screen):
    arrows_move_focus = False
    default_focus = "play"

    def __init__(self, stage: Stage, exploration: Exploration) -> None:
        super().__init__(stage)
        self.exploration = exploration
        self._next_step_at = NEVER

    @property
    def position(self) -> Position:
        return self.exploration.view.position

    @property
    def wake_at(self) -> float:
        return self._next_step_at

    def resume(self) -> None:
        self._pause()

    def tick(self) -> None:
        if self.stage.now >= self._next_step_at:
            self._play_from(self.exploration.number + 1)

    def _pause(self) -> None:
        self._next_step_at = NEVER

    def _play_from(self, number: int) -> None:
        self._go_to(number)
        if not self.exploration.finished:
            self._next_step_at = self.stage.now + 0.4 + len(self.sentence()) / _READING_SPEED

    def _play(self) -> None:
        self._play_from(0 if self.exploration.finished else self.exploration.number + 1)

    def _go_to(self, number: int) -> None:
        self._pause()
        self.exploration.go_to_step(number)

    def _step_over(self) -> None:
        self._pause()
        self.exploration.step_over()

    def _look_at(self, node: Node) -> None:
        self._pause()
        self.exploration.look_at(node)

    def _switch_to(self, method: str) -> None:
        self._pause()
        self.exploration.switch_to(method)

    def controls(self) -> list[Control]:
        methods = [
            Control(
                f"method:{method}",
                rect,
                partial(self._paint_method, method, rect),
                partial(self._switch_to, method),
            )
            for method, rect in zip(METHODS, Rect(24, 56, 592, 42).columns(3, 8), strict=True)
        ]
        tree = TreeView(self.exploration, self.words).controls(self._look_at)
        return [*methods, *tree, *self._transport(), self.back_button(Rect(332, 16, 88, 28))]

    def _transport(self) -> list[Control]:
        exploration, words = self.exploration, self.words
        number, last = exploration.number, exploration.recording.last_step
        playing = self._next_step_at != NEVER
        play = words("button.pause" if playing else "button.run")
        step_over = None if exploration.finished else self._step_over

        def browse(key: str, x: float, node: Node | None) -> Control:
            action = partial(self._look_at, node) if node else None
            arrow = "↑" if key == "up" else "↓"
            rect = Rect(x, 430, 76, 34)
            return button(key, rect, words(f"button.{key}"), action, key=key, key_label=arrow)

        return [
            slider("slider", Rect(24, 400, 420, 22), number, last, self._go_to),
            button(
                "play",
                Rect(24, 430, 96, 34),
                play,
                self._pause if playing else self._play,
                strong=True,
            ),
            *step_buttons(words, Rect(128, 430, 196, 34), number, last, self._go_to),
            button("over", Rect(332, 430, 112, 34), words("button.step_over"), step_over),
            browse("down", 460, self._child_to_enter),
            browse("up", 540, exploration.view.parent),
        ]

    @property
    def _child_to_enter(self) -> Node | None:
        """The one in focus, else the one that the exploration suggests."""
        focused = (c for c in self.exploration.view.children if self.focus == f"child:{c.move}")
        return next(focused, self.exploration.child_to_enter)

    def _paint_method(self, method: str, rect: Rect, painter: Painter, hovered: bool) -> None:
        counts = self.exploration.nodes_by_method
        chosen = method == self.exploration.recording.method
        ink, muted = paint_face(painter, rect, hovered, strong=chosen)
        row = Rect(rect.x + 10, rect.y + 5, rect.w - 20, 22)
        painter.label(self.words(f"method.{method}"), row._replace(w=72), 14, bold=True, colour=ink)
        count = self.words.counted("explorer.positions", counts[method])
        painter.label(
            count, row._replace(x=row.x + 72, w=row.w - 72), 12, colour=muted, align=RIGHT
        )
        share = counts[method] / max(counts.values())
        painter.canvas.box(Rect(row.x, rect.y + 30, max(2, row.w * share), 5), 2.5, muted)

    def sentence(self) -> str:
        return Narrator(self.words, self.match.settings).describe(self.exploration)

    def draw(self, painter: Painter) -> None:
        exploration, words = self.exploration, self.words
        painter.heading(words("explorer.title"), HEADING._replace(w=300))
        TreeView(exploration, words).draw(painter)
        painter.card(_SENTENCE)
        painter.paragraph(self.sentence(), _SENTENCE.inset(14, 2))
        counter = words(
            "explorer.step",
            number=words.number(exploration.number + 1),
            total=words.number(exploration.recording.last_step + 1),
        )
        painter.note(counter, Rect(448, 400, 168, 22), align=RIGHT)
