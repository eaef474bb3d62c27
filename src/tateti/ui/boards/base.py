"""What every board view does. A view keeps only its geometry, which follows from its area."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tateti.rules.base import MARKS, Rules, other
from tateti.rules.small_board import lines_of
from tateti.ui.boards import marks
from tateti.ui.boards.scene import Scene
from tateti.ui.toolkit.geometry import Point, Rect, around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix

PREVIEW = 0.3  # the opacity of the piece under the pointer
DIMMED = 0.4  # and of those that did not decide the game


class View(ABC):
    sample: str  # the position that stands for its rule set in a thumbnail
    tick_size = 0.4  # in cells

    def __init__(self, rules: Rules, area: Rect) -> None:
        self.rules = rules
        self.area = area
        self.blocks = area.grid(gap=area.w * 0.02)  # the nine squares that a line is made of
        self.rects = self.blocks  # a cell each
        self.radius = self.blocks[0].w * 0.11

    @property
    def unit(self) -> float:
        """A cell's side."""
        return self.rects[0].w

    def cell_at(self, point: Point) -> int | None:
        return next((cell for cell, rect in enumerate(self.rects) if rect.holds(point)), None)

    @property
    def ring(self) -> tuple[float, float]:
        """For the focus ring: a cell's radius, and the gap from its edge."""
        return self.radius, 2

    def reminder(self, scene: Scene) -> str | None:
        """A few words for the heading, as a catalogue key."""
        return "board.line_loses" if self.rules.line_loses else None

    def lesson(self, scene: Scene) -> str | None:
        """A sentence that teaches the rule in play, as a catalogue key."""
        return None

    def draw(self, painter: Painter, scene: Scene) -> None:
        self.draw_ground(painter, scene)
        self._draw_lines(painter, scene)
        self.draw_pieces(painter, scene)

    def draw_small(self, painter: Painter, scene: Scene) -> None:
        """As a thumbnail, without the details that would blur."""
        self.draw(painter, scene)

    @abstractmethod
    def draw_ground(self, painter: Painter, scene: Scene) -> None: ...

    def owners(self, scene: Scene) -> Sequence[int]:
        """Whose each block is."""
        return scene.state.cells

    def lines(self, scene: Scene) -> list[tuple[int, int, int]]:
        return lines_of(bytes(self.owners(scene)), other(scene.state.player))

    def is_in_line(self, scene: Scene, block: int) -> bool:
        return any(block in line for line in self.lines(scene))

    def line_colour(self, painter: Painter, scene: Scene) -> int:
        """Only a line that wins has its maker's colour."""
        maker = MARKS[other(scene.state.player)]
        return painter.theme.muted if self.rules.line_loses else painter.theme.player(maker)

    def _draw_lines(self, painter: Painter, scene: Scene) -> None:
        width, colour = self.blocks[0].w * 0.16, self.line_colour(painter, scene)
        opacity = 0.9 if painter.symbols[other(scene.state.player) - 1].is_photo else 0.3
        for first, _, last in self.lines(scene) if scene.settled else ():
            ends = [self.blocks[first].centre, self.blocks[last].centre]
            painter.canvas.line(ends, width, colour, opacity * scene.settled)

    def clear_of_line(self, painter: Painter, scene: Scene, block: int) -> Rect:
        """A block's room for its piece. A photo draws back, or it would hide the line behind it."""
        rect, owner = self.blocks[block], self.owners(scene)[block]
        if self.is_in_line(scene, block) and painter.symbols[owner - 1].is_photo:
            return rect.inset(rect.w * 0.15 * scene.settled)
        return rect

    def room(self, painter: Painter, scene: Scene, cell: int) -> Rect:
        """For the piece on a cell."""
        return self.clear_of_line(painter, scene, cell)

    def last_move_colours(self, painter: Painter, player: str) -> tuple[int, int]:
        """A fill and an edge: a photo hides the fill, and not everyone can see it."""
        tint = painter.theme.tint(player)
        return tint, mix(tint, painter.theme.player(player), 0.4)

    def emphasis(self, scene: Scene, block: int) -> float:
        """The opacity of a block's pieces: a line that wins stands out, one that loses sinks."""
        if not self.lines(scene) or self.is_in_line(scene, block) != self.rules.line_loses:
            return 1
        return 1 - (1 - DIMMED) * scene.settled

    def draw_pieces(self, painter: Painter, scene: Scene) -> None:
        if scene.ghost is not None:
            self.put(painter, scene.position.turn, self.rects[scene.ghost], PREVIEW)
        # What moves is drawn last, so that it passes over the rest.
        moving = scene.selected if scene.dragged_to else scene.last_cell
        placed = (cell for cell, piece in enumerate(scene.state.cells) if piece)
        for cell in sorted(placed, key=lambda cell: cell == moving):
            self.draw_piece(painter, scene, cell)

    def draw_piece(self, painter: Painter, scene: Scene, cell: int) -> None:
        self.land(painter, scene, cell, self.emphasis(scene, cell))

    def land(self, painter: Painter, scene: Scene, cell: int, opacity: float) -> None:
        """The last move's piece drops into place."""
        landed = scene.landed if cell == scene.last_cell else 1
        rect = self.room(painter, scene, cell)
        rect = around(rect.centre, rect.w * (1.2 - 0.2 * landed))
        self.put(painter, MARKS[scene.state.cells[cell]], rect, opacity * (0.3 + 0.7 * landed))

    def put(self, painter: Painter, player: str, cell: Rect, opacity: float) -> None:
        painter.piece(player, painter.piece_rect(player, cell), opacity)

    def draw_marks(self, painter: Painter, scene: Scene) -> None:
        """What is written over the board, and over the focus ring."""
        for cell, text in scene.captions.items():
            self.draw_caption(painter, scene, cell, text)
        for move in scene.suggested:
            self.draw_suggestion(painter, scene, move)
        for move, tag in scene.tags.items():
            marks.draw_tag(painter, tag, self.tag_rect(scene, move))
        for move, sign in scene.badges.items():
            marks.draw_badge(painter, sign, self.badge_rect(scene.ends_of(move)[1]))

    def draw_caption(self, painter: Painter, scene: Scene, cell: int, text: str) -> None:
        size = marks.text_size(self.unit * 0.105)
        corner = self.rects[cell].inset(self.unit * 0.05).top(size * 1.5).left(size * 1.7)
        if (piece := scene.state.cells[cell]) and painter.symbols[piece - 1].png:
            painter.canvas.box(corner, size / 2, painter.theme.card)
        painter.note(text, corner, size, CENTRE)

    def draw_suggestion(self, painter: Painter, scene: Scene, move: str) -> None:
        cell = scene.ends_of(move)[1]
        whole = around(self.rects[cell].centre, self.unit * self.tick_size)
        marks.draw_badge(painter, marks.TICK, self.badge_rect(cell) if scene.tags else whole)

    def tag_rect(self, scene: Scene, move: str) -> Rect:
        return around(self.rects[scene.ends_of(move)[1]].centre, self.unit * 0.9, self.unit * 0.22)

    def badge_rect(self, cell: int) -> Rect:
        corner, size = self.rects[cell].inset(self.unit * 0.05), self.unit * 0.24
        return corner.top(size).right_part(size)
