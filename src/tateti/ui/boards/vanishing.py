"""Vanishing's marks on the nine cards: the pieces that go next, and the one that has just gone."""

from tateti.position import state_of
from tateti.rules.base import MARKS
from tateti.rules.vanishing import next_to_go
from tateti.ui.boards.cards import Cards
from tateti.ui.boards.scene import LANDING, SETTLING, Scene
from tateti.ui.toolkit.geometry import around
from tateti.ui.toolkit.painter import Painter

FADED = 0.45


class VanishingCards(Cards):
    """Each side's oldest piece has an hourglass. The mover's is also faded, in a dashed frame."""

    sample = "XO./.XO/OX. X a1,b1,b2,c2,b3,a3"

    def reminder(self, scene: Scene) -> str | None:
        return None if _going(scene, scene.state.player) is None else "board.goes_next"

    def draw_piece(self, painter: Painter, scene: Scene, cell: int) -> None:
        owner, rect = scene.state.cells[cell], self.rects[cell]
        if cell != _going(scene, owner):
            super().draw_piece(painter, scene, cell)
            return
        colour = painter.theme.player(MARKS[owner])
        if owner == scene.state.player:
            self.land(painter, scene, cell, 1 - (1 - FADED) * scene.landed)
            painter.canvas.dashes(rect, self.radius, colour, min(2, self.unit / 20))
        else:
            self.land(painter, scene, cell, 1)
        corner = self.badge_rect(cell).centre
        painter.disc(corner, self.unit * 0.2, painter.theme.card)
        painter.icon("hourglass", around(corner, self.unit * 0.15), colour)

    def draw_pieces(self, painter: Painter, scene: Scene) -> None:
        remaining = 1 - scene.age / (LANDING + SETTLING)
        if scene.before and remaining > 0:
            before = state_of(scene.before)
            if (gone := next_to_go(before, before.player)) is not None:
                self.put(painter, scene.before.turn, self.rects[gone], FADED * remaining)
        super().draw_pieces(painter, scene)


def _going(scene: Scene, player: int) -> int | None:
    return None if scene.position.outcome else next_to_go(scene.state, player)
