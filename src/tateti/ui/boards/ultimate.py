"""Nine small boards in a large one."""

from collections.abc import Sequence

from tateti.position import state_of
from tateti.rules.base import MARKS, Rules
from tateti.rules.ultimate import DRAWN, board_results, boards_to_play, place_of
from tateti.ui.boards import marks
from tateti.ui.boards.cards import ClassicView
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.view import DIMMED
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.theme import mix


class UltimateView(ClassicView):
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

    def owners(self, snapshot: BoardSnapshot) -> Sequence[int]:
        return board_results(snapshot.state)

    def reminder(self, snapshot: BoardSnapshot) -> str | None:
        if not snapshot.targets:
            return None
        return (
            "board.play_here" if len(boards_to_play(snapshot.state)) == 1 else "board.play_anywhere"
        )

    def lesson(self, snapshot: BoardSnapshot) -> str | None:
        if snapshot.numbers_boards:
            return "board.digit_picks_board"
        if snapshot.previewed is None:
            return "board.cell_sends"
        boards = self._sent_to(snapshot)
        if not boards:
            return None
        return "board.sends_here" if len(boards) == 1 else "board.sends_anywhere"

    def _sent_to(self, snapshot: BoardSnapshot) -> Sequence[int]:
        """The boards that the opponent could play in, after the move under the pointer."""
        if snapshot.previewed is None:
            return ()
        after = snapshot.position.play(self.rules.cells[snapshot.previewed])
        return () if after.outcome else boards_to_play(state_of(after))

    def draw_small(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Each cell of an open board is a dot."""
        theme, owners = painter.theme, self.owners(snapshot)
        for board, (rect, owner) in enumerate(zip(self.blocks, owners, strict=True)):
            marked = theme.highlight if board in boards_to_play(snapshot.state) else None
            painter.card(rect, theme.tint(MARKS[owner]) if owner else marked, radius=self.radius)
            if owner:
                self.put(painter, MARKS[owner], rect, 1)
                continue
            for dot in rect.inset(rect.w * 0.14).grid():
                painter.disc(dot.centre, max(2, rect.w * 0.09), theme.muted)

    def draw_ground(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        super().draw_ground(painter, snapshot)
        theme = painter.theme
        lit = dict.fromkeys(snapshot.suggested_cells, theme.highlight)
        if snapshot.previewed is not None:
            lit.setdefault(snapshot.previewed, theme.card)
        for cell, colour in lit.items():
            painter.canvas.box(self._inner(cell), self.unit * 0.18, colour)
        if len(sent_to := self._sent_to(snapshot)) == 1:  # more would drown the marked board
            gap = self.area.w * 0.008
            frame = self.blocks[sent_to[0]].inset(-gap)
            painter.canvas.dashes(frame, self.radius + gap, theme.ink, 2)

    def draw_block(self, painter: Painter, snapshot: BoardSnapshot, block: int) -> None:
        rect, theme, result = self.blocks[block], painter.theme, self.owners(snapshot)[block]
        if result:
            fill = theme.hover if result == DRAWN else theme.tint(MARKS[result])
            painter.card(rect, fill, radius=self.radius)
            if self._has_badge(snapshot, block):
                self._draw_grid(painter, rect)
            return
        open_boards = () if snapshot.position.outcome else boards_to_play(snapshot.state)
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
            painter.canvas.box(rect_around((x + offset, y), 1, length), 0, painter.theme.lines)
            painter.canvas.box(rect_around((x, y + offset), length, 1), 0, painter.theme.lines)

    def _inner(self, cell: int) -> Rect:
        return self.rects[cell].inset(self.unit * 0.07)

    def draw_pieces(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        super().draw_pieces(painter, snapshot)
        for board, result in enumerate(self.owners(snapshot)):
            rect, shown = self.blocks[board], self._closed(snapshot, board)
            if result == DRAWN and not self._has_badge(snapshot, board):
                painter.note(marks.SIGNS["draw"], rect, rect.w * 0.8, CENTRE)
            elif shown:
                room = self.clear_of_line(painter, snapshot, board)
                self.put(painter, MARKS[result], room, shown * self.emphasis(snapshot, board))
        last = snapshot.last_cell
        if last is not None and self._closed(snapshot, self._board_of[last]) == 1:
            self._frame_last_move(painter, snapshot, last)

    def _has_badge(self, snapshot: BoardSnapshot, board: int) -> bool:
        """A move that is being discussed stays in sight, even if it closed its board."""
        return any(self._board_of[snapshot.ends_of(move)[1]] == board for move in snapshot.badges)

    def room(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> Rect:
        """The last move's photo leaves room for the frame that marks it."""
        is_photo = painter.symbols[snapshot.state.cells[cell] - 1].is_photo
        return self.rects[cell].inset(self.unit * 0.12 * (is_photo and cell == snapshot.last_cell))

    def _closed(self, snapshot: BoardSnapshot, board: int) -> float:
        """How far a won board's large symbol has taken the place of its pieces, from 0 to 1."""
        if self.owners(snapshot)[board] in (0, DRAWN) or self._has_badge(snapshot, board):
            return 0
        just_won = snapshot.last_cell is not None and self._board_of[snapshot.last_cell] == board
        return snapshot.settled if just_won else 1

    def draw_piece(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        board, player = self._board_of[cell], MARKS[snapshot.state.cells[cell]]
        opacity = (
            DIMMED if self.owners(snapshot)[board] == DRAWN else self.emphasis(snapshot, board)
        )
        opacity *= 1 - self._closed(snapshot, board)
        if opacity and cell == snapshot.last_cell:
            painter.canvas.box(self._inner(cell), self.unit * 0.18, painter.theme.tint(player))
            self._frame_last_move(painter, snapshot, cell)
        if opacity:
            self.land(painter, snapshot, cell, opacity)

    def _frame_last_move(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        if not snapshot.position.outcome:
            owner, rect = snapshot.state.cells[cell], self.rects[cell]
            if painter.symbols[owner - 1].is_photo:  # each has a frame in its player's colour
                painter.canvas.box(rect.inset(-1), self.unit * 0.2, painter.theme.ink, stroke=3)
            else:
                colour = painter.theme.player(MARKS[owner])
                painter.canvas.box(rect.inset(1), self.unit * 0.2, colour, stroke=1.5)

    def draw_marks(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        super().draw_marks(painter, snapshot)
        for board in boards_to_play(snapshot.state) if snapshot.numbers_boards else ():
            corner = self.blocks[board].inset(self.unit * 0.1)
            marks.draw_badge(painter, str(board + 1), rect_around(corner[:2], self.unit * 0.55))

    def draw_caption(self, painter: Painter, snapshot: BoardSnapshot, cell: int, text: str) -> None:
        """Only digits: the names of 81 cells would bury the game."""
        if text.isdigit() and cell != snapshot.previewed and not snapshot.tags:
            painter.note(text, self.rects[cell], marks.text_size(self.unit * 0.33), CENTRE)

    def tag_rect(self, snapshot: BoardSnapshot, move: str) -> Rect:
        return rect_around(
            self.rects[snapshot.ends_of(move)[1]].centre, self.unit * 0.94, self.unit * 0.54
        )

    def badge_rect(self, cell: int) -> Rect:
        corner = self.rects[cell].inset(self.unit * 0.08)
        return rect_around((corner.right, corner.y), self.unit * 0.5)
