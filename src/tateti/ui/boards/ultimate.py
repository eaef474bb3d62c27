"""Nine small boards in a large one."""

from collections.abc import Sequence

from tateti.position import state_of
from tateti.rules.base import MARKS, Rules
from tateti.rules.nine_boards import DRAWN, board_results, place_of
from tateti.rules.ultimate import boards_to_play
from tateti.ui.boards import marks
from tateti.ui.boards.base import DIMMED
from tateti.ui.boards.cards import Cards
from tateti.ui.boards.scene import Scene
from tateti.ui.toolkit.geometry import Rect, around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix


class UltimateBoards(Cards):
    sample = (
        "X.X...O../..X....X./O.X...O../...O..O.O/.X.O...../...O...../"
        "..XO...../.XX....../OX....X.. O 9"
    )
    tick_size = 0.62

    def __init__(self, rules: Rules, area: Rect) -> None:
        super().__init__(rules, area)
        places = [place_of(name) for name in rules.cells]
        grids = [block.inset(block.w * 0.03).grid() for block in self.blocks]
        self.rects = [grids[board][cell] for board, cell in places]
        self._board_of = [board for board, _ in places]

    @property
    def ring(self) -> tuple[float, float]:
        return self.unit * 0.2, -1

    def owners(self, scene: Scene) -> Sequence[int]:
        return board_results(scene.state)

    def reminder(self, scene: Scene) -> str | None:
        if not scene.targets:
            return None
        return "board.play_here" if len(boards_to_play(scene.state)) == 1 else "board.play_anywhere"

    def lesson(self, scene: Scene) -> str | None:
        if scene.numbers_boards:
            return "board.digit_picks_board"
        if scene.previewed is None:
            return "board.cell_sends"
        boards = self._sent_to(scene)
        if not boards:
            return None
        return "board.sends_here" if len(boards) == 1 else "board.sends_anywhere"

    def _sent_to(self, scene: Scene) -> Sequence[int]:
        """The boards that the opponent could play in, after the move under the pointer."""
        if scene.previewed is None:
            return ()
        after = scene.position.play(self.rules.cells[scene.previewed])
        return () if after.outcome else boards_to_play(state_of(after))

    def draw_small(self, painter: Painter, scene: Scene) -> None:
        """Each cell of an open board is a dot."""
        theme, owners = painter.theme, self.owners(scene)
        for board, (rect, owner) in enumerate(zip(self.blocks, owners, strict=True)):
            marked = theme.highlight if board in boards_to_play(scene.state) else None
            painter.card(rect, theme.tint(MARKS[owner]) if owner else marked, radius=self.radius)
            if owner:
                self.put(painter, MARKS[owner], rect, 1)
                continue
            for dot in rect.inset(rect.w * 0.14).grid():
                painter.disc(dot.centre, max(2, rect.w * 0.09), theme.muted)

    def draw_ground(self, painter: Painter, scene: Scene) -> None:
        super().draw_ground(painter, scene)
        theme = painter.theme
        lit = dict.fromkeys(scene.suggested_cells, theme.highlight)
        if scene.previewed is not None:
            lit.setdefault(scene.previewed, theme.card)
        for cell, colour in lit.items():
            painter.canvas.box(self._inner(cell), self.unit * 0.18, colour)
        if len(sent_to := self._sent_to(scene)) == 1:  # more would drown the marked board
            gap = self.area.w * 0.008
            frame = self.blocks[sent_to[0]].inset(-gap)
            painter.canvas.dashes(frame, self.radius + gap, theme.ink, 2)

    def draw_block(self, painter: Painter, scene: Scene, block: int) -> None:
        rect, theme, result = self.blocks[block], painter.theme, self.owners(scene)[block]
        if result:
            fill = theme.hover if result == DRAWN else theme.tint(MARKS[result])
            painter.card(rect, fill, radius=self.radius)
            if self._has_badge(scene, block):
                self._draw_grid(painter, rect)
            return
        open_boards = () if scene.position.outcome else boards_to_play(scene.state)
        if block in open_boards:
            painter.canvas.box(rect, self.radius, mix(theme.card, theme.highlight, 0.33))
            stroke = min(rect.w / 20, 2.25 if len(open_boards) == 1 else 1.25)
            painter.canvas.box(rect, self.radius, theme.ink, stroke)
        else:
            painter.card(rect, radius=self.radius)
        self._draw_grid(painter, rect)

    def _draw_grid(self, painter: Painter, board: Rect) -> None:
        (x, y), length = board.centre, board.w * 0.86
        for offset in (-self.unit / 2, self.unit / 2):
            painter.canvas.box(around((x + offset, y), 1, length), 0, painter.theme.lines)
            painter.canvas.box(around((x, y + offset), length, 1), 0, painter.theme.lines)

    def _inner(self, cell: int) -> Rect:
        return self.rects[cell].inset(self.unit * 0.07)

    def draw_pieces(self, painter: Painter, scene: Scene) -> None:
        super().draw_pieces(painter, scene)
        for board, result in enumerate(self.owners(scene)):
            rect, shown = self.blocks[board], self._closed(scene, board)
            if result == DRAWN and not self._has_badge(scene, board):
                painter.note(marks.SIGNS["draw"], rect, rect.w * 0.8, CENTRE)
            elif shown:
                room = self.clear_of_line(painter, scene, board)
                self.put(painter, MARKS[result], room, shown * self.emphasis(scene, board))
        last = scene.last_cell
        if last is not None and self._closed(scene, self._board_of[last]) == 1:
            self._frame_last_move(painter, scene, last)

    def _has_badge(self, scene: Scene, board: int) -> bool:
        """A move that is being discussed stays in sight, even if it closed its board."""
        return any(self._board_of[scene.ends_of(move)[1]] == board for move in scene.badges)

    def room(self, painter: Painter, scene: Scene, cell: int) -> Rect:
        """The last move's photo leaves room for the frame that marks it."""
        is_photo = painter.symbols[scene.state.cells[cell] - 1].is_photo
        return self.rects[cell].inset(self.unit * 0.12 * (is_photo and cell == scene.last_cell))

    def _closed(self, scene: Scene, board: int) -> float:
        """How far a won board's large symbol has taken the place of its pieces, from 0 to 1."""
        if self.owners(scene)[board] in (0, DRAWN) or self._has_badge(scene, board):
            return 0
        just_won = scene.last_cell is not None and self._board_of[scene.last_cell] == board
        return scene.settled if just_won else 1

    def draw_piece(self, painter: Painter, scene: Scene, cell: int) -> None:
        board, player = self._board_of[cell], MARKS[scene.state.cells[cell]]
        opacity = DIMMED if self.owners(scene)[board] == DRAWN else self.emphasis(scene, board)
        opacity *= 1 - self._closed(scene, board)
        if opacity and cell == scene.last_cell:
            painter.canvas.box(self._inner(cell), self.unit * 0.18, painter.theme.tint(player))
            self._frame_last_move(painter, scene, cell)
        if opacity:
            self.land(painter, scene, cell, opacity)

    def _frame_last_move(self, painter: Painter, scene: Scene, cell: int) -> None:
        if not scene.position.outcome:
            owner, rect = scene.state.cells[cell], self.rects[cell]
            if painter.symbols[owner - 1].is_photo:  # each has a frame in its player's colour
                painter.canvas.box(rect.inset(-1), self.unit * 0.2, painter.theme.ink, stroke=3)
            else:
                colour = painter.theme.player(MARKS[owner])
                painter.canvas.box(rect.inset(1), self.unit * 0.2, colour, stroke=1.5)

    def draw_marks(self, painter: Painter, scene: Scene) -> None:
        super().draw_marks(painter, scene)
        for board in boards_to_play(scene.state) if scene.numbers_boards else ():
            corner = self.blocks[board].inset(self.unit * 0.1)
            marks.draw_badge(painter, str(board + 1), around(corner[:2], self.unit * 0.55))

    def draw_caption(self, painter: Painter, scene: Scene, cell: int, text: str) -> None:
        """Only digits: the names of 81 cells would bury the game."""
        if text.isdigit() and cell != scene.previewed and not scene.tags:
            painter.note(text, self.rects[cell], marks.text_size(self.unit * 0.33), CENTRE)

    def tag_rect(self, scene: Scene, move: str) -> Rect:
        return around(self.rects[scene.ends_of(move)[1]].centre, self.unit * 0.94, self.unit * 0.54)

    def badge_rect(self, cell: int) -> Rect:
        corner = self.rects[cell].inset(self.unit * 0.08)
        return around((corner.right, corner.y), self.unit * 0.5)
