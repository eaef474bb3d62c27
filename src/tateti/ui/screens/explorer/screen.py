"""The "How it thinks" screen: a recorded search to browse, step through and compare."""

from functools import partial

from tateti.learn.exploration import Exploration
from tateti.learn.narration import Narrator
from tateti.learn.recording import Node
from tateti.position import Position, rules_of
from tateti.ui.screen import NEVER, Entry, Help, Stage
from tateti.ui.screens.explorer.no_tree import NoTreeScreen
from tateti.ui.screens.explorer.parts import Places, method_controls, places
from tateti.ui.screens.explorer.search_screen import SearchScreen
from tateti.ui.screens.explorer.tree_view import TreeView
from tateti.ui.screens.side_names import with_side_names
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.painter import RIGHT, Painter
from tateti.ui.toolkit.segments import paint_track
from tateti.ui.toolkit.steppers import slider, stepper
from tateti.ui.toolkit.widgets import Action, Control, button

_READING_SPEED = 45  # characters a second, so that a longer sentence stays longer
_COUNTER_WIDTH = 164
_HELP_TOPICS = ("tree", "scores", "alpha_beta", "cached", "horizon")


def open_explorer(
    stage: Stage,
    position: Position,
    method: str = "minimax",
    horizon: int | None = None,
    *,
    finished: bool = False,
) -> None:
    if rules_of(position).has_tree:
        stage.open(ExplorerScreen(stage, Exploration(position, method, horizon, finished=finished)))
    else:
        stage.open(NoTreeScreen(stage, position, method, horizon))


class ExplorerScreen(SearchScreen):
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
    def search(self) -> tuple[str, int | None]:
        return self.exploration.recording.method, self.exploration.recording.horizon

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

    def _look_ahead(self, plies: int) -> None:
        self._pause()
        self.exploration.look_ahead(plies)

    def _jump(self, number: int) -> Action | None:
        """None where it would change nothing."""
        exploration = self.exploration
        moves = number != exploration.number or exploration.browsing
        within = 0 <= number <= exploration.recording.last_step
        return partial(self._go_to, number) if moves and within else None

    @property
    def area(self) -> Rect:
        return self.layout.content

    @property
    def slot_width(self) -> float:
        return 0 if self.layout.tall else min(400, 0.51 * self.area.w)

    @property
    def headline(self) -> str:
        return self.words("explorer.title")

    @property
    def subtitle(self) -> str:
        return self.words(f"rules.{self.position.rules}")

    @property
    def _places(self) -> Places:
        return places(self.layout, self.slot)

    @property
    def _tree(self) -> TreeView:
        return TreeView(
            self.exploration, self._places.tree, self.words, with_side_names(self.stage)
        )

    def help(self) -> Help:
        words, keys = self.words, [f"explorer_help.{topic}" for topic in _HELP_TOPICS]
        return Help(words("explorer.title"), [(words(f"{k}_title"), words(k)) for k in keys])

    def menu(self) -> list[Entry]:
        exploration, words = self.exploration, self.words
        focused = (c for c in exploration.view.children if self.focus == f"child:{c.move}")
        child, parent = next(focused, exploration.child_to_enter), exploration.view.parent
        actions = {
            "home": self._jump(0),
            "end": self._jump(exploration.recording.last_step),
            "down": partial(self._look_at, child) if child else None,
            "up": partial(self._look_at, parent) if parent else None,
        }
        return [Entry(key, words(f"transport.{key}"), act, key) for key, act in actions.items()]

    def controls(self) -> list[Control]:
        exploration, words, at, tree = self.exploration, self.words, self._places, self._tree
        number, recording = exploration.number, exploration.recording
        return [
            *method_controls(words, at.methods, exploration, self._switch_to),
            self.edit_button(tree.layout.tools),
            *tree.controls(self._look_at),
            slider(
                "slider", at.slider.before(_COUNTER_WIDTH), number, recording.last_step, self._go_to
            ),
            *self._transport(at.transport),
            *self._horizon(at.horizon),
        ]

    def _horizon(self, rect: Rect) -> list[Control]:
        words, recording, reach = self.words, self.exploration.recording, self.exploration.reach
        key = "explorer.horizon_of" if recording.horizon else "explorer.no_horizon"
        label = words(key, plies=recording.horizon)
        tips = words("transport.nearer"), words("transport.further")
        reaches = range(1, len(recording.position.legal_moves) + 1)
        return stepper("horizon", rect, label, tips, reach, reaches, self._look_ahead)

    def _transport(self, rect: Rect) -> list[Control]:
        words, number, finished = self.words, self.exploration.number, self.exploration.finished
        play, left, right, over = rect.shares([3.3, 1, 1, 2.8], 6)
        label, icon = ("replay", "again") if finished else ("play", "play")
        action = self._play
        if self._next_step_at != NEVER:
            label, icon, action = "pause", "pause", self._pause
        steps = {"left": (left, number - 1), "right": (right, number + 1)}
        step_over = None if finished else self._step_over
        return [
            button("play", play, words(f"transport.{label}"), action, icon=icon, strong=True),
            *(
                button(key, at, "", self._jump(to), key=key, icon=key, tip=words(f"tip.{key}"))
                for key, (at, to) in steps.items()
            ),
            button("over", over, words("transport.over"), step_over, key="o"),
        ]

    def sentence(self) -> str:
        return Narrator(self.words, with_side_names(self.stage)).describe(self.exploration)

    def draw(self, painter: Painter) -> None:
        recording, words, at = self.exploration.recording, self.words, self._places
        paint_track(painter, at.methods)
        self._tree.draw(painter)
        painter.card(at.sentence)
        painter.paragraph(
            self.sentence(), at.sentence.inset(12, 3), 17 if at.sentence.w > 800 else 15
        )
        counter = words(
            "explorer.step",
            number=words.number(self.exploration.number + 1),
            total=words.number(recording.last_step + 1),
        )
        painter.note(counter, at.slider.right_part(_COUNTER_WIDTH), align=RIGHT)
