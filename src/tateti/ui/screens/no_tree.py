"""What the explorer shows under three-pieces: why there is no tree."""

from collections.abc import Callable

from tateti.learn.exploration import TEACHING_POSITION
from tateti.position import Position
from tateti.ui.screen import Screen, Stage
from tateti.ui.toolkit.geometry import Rect, side_panel
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.widgets import Control, button


class NoTreeScreen(Screen):
    default_focus = "example"

    def __init__(self, stage: Stage, explore: Callable[[Position], None]) -> None:
        super().__init__(stage)
        self._explore = explore

    def _show_example(self) -> None:
        self.stage.back()
        self._explore(Position(TEACHING_POSITION))

    def controls(self) -> list[Control]:
        label = self.words("button.example")
        return [
            button("example", Rect(24, 430, 250, 34), label, self._show_example, strong=True),
            self.back_button(side_panel(430)),
        ]

    def draw(self, painter: Painter) -> None:
        painter.heading(self.words("explorer.title"))
        painter.card(Rect(24, 60, 592, 360))
        area = Rect(64, 136, 512, 260)
        painter.label(self.words("no_tree.title"), area._replace(h=30), 20, bold=True)
        area = painter.paragraph(self.words("no_tree.why"), area.below(46), 16, top=True)
        painter.paragraph(self.words("no_tree.instead"), area.below(16), 16, top=True)
