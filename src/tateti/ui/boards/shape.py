"""Where the parts of a board lie. The views, and the marks that are drawn on them, share this."""

from tateti.rules.base import Rules
from tateti.ui.toolkit.geometry import Point, Rect
from tateti.ui.toolkit.painter import Painter


class BoardShape:
    """The places of one rule set's cells in a square area."""

    loop_width = 0.82  # in cells: of the loop that a reason draws round a line

    def __init__(self, rules: Rules, area: Rect) -> None:
        self.rules = rules
        self.area = area
        self.blocks = area.grid(gap=area.w * 0.02)  # the nine squares that a line is made of
        self.rects = self.blocks  # the cells; only in Ultimate do they differ from the blocks
        self.radius = self.blocks[0].w * 0.11

    @property
    def unit(self) -> float:
        """The length of a cell's side."""
        return self.rects[0].w

    def cell_at(self, point: Point) -> int | None:
        return next((cell for cell, rect in enumerate(self.rects) if rect.contains(point)), None)

    @property
    def ring(self) -> tuple[float, float]:
        """The shape of a cell's focus ring: the cell's corner radius, and the gap from its edge."""
        return self.radius, 2

    def badge_rect(self, cell: int) -> Rect:
        """Return where a cell's badge is drawn."""
        corner, size = self.rects[cell].inset(self.unit * 0.05), self.unit * 0.24
        return corner.top_part(size).right_part(size)

    def draw_symbol(self, painter: Painter, player: str, cell: Rect, opacity: float) -> None:
        """Draw a player's symbol inside the square `cell`."""
        painter.piece(player, painter.piece_rect(player, cell), opacity)
