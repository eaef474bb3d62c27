"""Nine cards: the classic board, and misère's."""

from tateti.rules.base import MARKS
from tateti.ui.boards.base import View
from tateti.ui.boards.marks import SIGNS
from tateti.ui.boards.scene import Scene
from tateti.ui.toolkit.painter import Painter
from tateti.ui.toolkit.theme import mix
from tateti.ui.toolkit.widgets import paint_tile


class Cards(View):
    sample = "XO./.XO/..X O"

    def draw_ground(self, painter: Painter, scene: Scene) -> None:
        for block in range(9):
            if self.is_in_line(scene, block) and scene.settled:
                self._draw_in_line(painter, scene, block)
            else:
                self.draw_block(painter, scene, block)

    def draw_block(self, painter: Painter, scene: Scene, block: int) -> None:
        rect, theme = self.blocks[block], painter.theme
        if block in scene.suggested_cells:
            painter.card(rect, theme.highlight, radius=self.radius)
        elif block == scene.last_cell:
            fill, edge = self.last_move_colours(painter, MARKS[scene.state.cells[block]])
            painter.card(rect, fill, edge, self.radius)
        else:
            paint_tile(painter, rect, block == scene.previewed, radius=self.radius)

    def _draw_in_line(self, painter: Painter, scene: Scene, block: int) -> None:
        rect, theme, loses = self.blocks[block], painter.theme, self.rules.line_loses
        fill = theme.hover if loses else theme.tint(MARKS[self.owners(scene)[block]])
        painter.canvas.box(rect, self.radius, mix(theme.card, fill, scene.settled))
        edge = painter.canvas.dashes if loses else painter.canvas.box
        edge(rect, self.radius, self.line_colour(painter, scene), min(2, rect.w / 20))


class LosingCards(Cards):
    """The move that made a line carries the sign of a loss."""

    sample = "OOO/X../.XX X"

    def draw_marks(self, painter: Painter, scene: Scene) -> None:
        if scene.last_move and self.lines(scene) and scene.settled:
            scene = scene._replace(badges={scene.last_move: SIGNS["loss"], **scene.badges})
        super().draw_marks(painter, scene)
