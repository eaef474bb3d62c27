"""The view for Ultimate: nine small boards in a large one."""

from collections.abc import Sequence

from tateti.position import boards_to_play, small_board_results
from tateti.rules.base import Rules
from tateti.rules.ultimate import place_of
from tateti.ui.boards import marks
from tateti.ui.boards.cards import ClassicView
from tateti.ui.boards.drawn_marks import draw_sent_to
from tateti.ui.boards.snapshot import BoardSnapshot
from tateti.ui.boards.view import DIMMED
from tateti.ui.toolkit.geometry import Rect, rect_around
from tateti.ui.toolkit.painter import CENTRE, Painter

DRAWN = "draw"  # the result of a full small board that nobody won
_SMALLEST_SYMBOL = 6  # under this width a symbol would blur, so X is a square and O a ring


class UltimateView(ClassicView):
    """Draws each small board as one block. A board that is won shows one large symbol."""

    sample = (
        "X.X...O../..X....X./O.X...O../...O..O.O/.X.O...../...O...../"
        "..XO...../.XX....../OX....X.. O 9"
    )
    tick_size = 0.62
    loop_width = 0.94

    def __init__(self, rules: Rules, area: Rect) -> None:
        super().__init__(rules, area)
        places = [place_of(name) for name in rules.cells]
        grids = [block.inset(block.w * 0.03).grid() for block in self.blocks]
        self.rects = [grids[board][cell] for board, cell in places]
        self._board_of = [board for board, _ in places]

    @property
    def ring(self) -> tuple[float, float]:
        return self.unit * 0.2, -1

    def owners(self, snapshot: BoardSnapshot) -> Sequence[str | None]:
        """Return each small board's result: "X", "O", DRAWN, or None while it is open."""
        return small_board_results(snapshot.position)

    def reminder(self, snapshot: BoardSnapshot) -> str | None:
        if not snapshot.targets:
            return None
        only_one = len(boards_to_play(snapshot.position)) == 1
        return "board.play_here" if only_one else "board.play_anywhere"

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
        """Return the boards that the opponent could play in after the move that is pointed at."""
        if snapshot.previewed is None:
            return ()
        after = snapshot.position.play(self.rules.cells[snapshot.previewed])
        return () if after.outcome else boards_to_play(after)

    def draw_small(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        """Draw a thumbnail, in which each free cell of an open board is a dot."""
        theme, to_play = painter.theme, boards_to_play(snapshot.position)
        for board, (rect, owner) in enumerate(zip(self.blocks, self.owners(snapshot), strict=True)):
            if owner in ("X", "O"):
                painter.card(rect, theme.tint(owner), radius=self.radius)
                self.draw_symbol(painter, owner, rect, 1)
                continue
            is_next = list(to_play) == [board] and not snapshot.position.outcome
            painter.card(rect, theme.highlight if is_next else None, radius=self.radius)
            sides = [side for at, side in enumerate(snapshot.pieces) if self._board_of[at] == board]
            for spot, side in zip(rect.inset(rect.w * 0.1).grid(rect.w / 20), sides, strict=True):
                if not side:
                    painter.disc(spot.centre, spot.w / 3, theme.muted)
                elif spot.w >= _SMALLEST_SYMBOL:
                    painter.piece(side, spot)
                elif side == "X":
                    painter.canvas.box(spot, 0.5, theme.first)
                else:
                    painter.disc(spot.centre, spot.w + 0.4, theme.second, stroke=1.2)

    def draw_ground(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        super().draw_ground(painter, snapshot)
        theme = painter.theme
        lit = dict.fromkeys(snapshot.suggested_cells, theme.highlight)
        if snapshot.previewed is not None:
            lit.setdefault(snapshot.previewed, theme.card)
        for cell, colour in lit.items():
            painter.canvas.box(self._inner(cell), self.unit * 0.18, colour)
        if len(sent_to := self._sent_to(snapshot)) == 1:  # many frames would only confuse
            draw_sent_to(painter, self, sent_to[0])

    def draw_block(self, painter: Painter, snapshot: BoardSnapshot, block: int) -> None:
        """Draw one small board without its pieces. It is marked if the next move can go there."""
        rect, theme, result = self.blocks[block], painter.theme, self.owners(snapshot)[block]
        if result:
            fill = theme.hover if result == DRAWN else theme.tint(result)
            self._draw_quiet_board(painter, rect, fill)
            if self._has_badge(snapshot, block):
                self._draw_grid(painter, rect, theme.quiet_lines)
            return
        open_boards = () if snapshot.position.outcome else boards_to_play(snapshot.position)
        if block in open_boards:
            painter.canvas.box(rect, self.radius, theme.open_board)
            stroke = min(rect.w / 20, 2.25 if len(open_boards) == 1 else 1.25)
            painter.canvas.box(rect, self.radius, theme.ink, stroke)
            self._draw_grid(painter, rect, theme.lines)
        else:
            self._draw_quiet_board(painter, rect, theme.card)
            self._draw_grid(painter, rect, theme.quiet_lines)

    def _draw_quiet_board(self, painter: Painter, board: Rect, fill: int) -> None:
        painter.canvas.box(board, self.radius, fill)
        painter.canvas.box(board, self.radius, painter.theme.quiet_lines, stroke=1.25)

    def _draw_grid(self, painter: Painter, board: Rect, colour: int) -> None:
        (x, y), length = board.centre, board.w * 0.86
        for offset in (-self.unit / 2, self.unit / 2):
            painter.canvas.box(rect_around((x + offset, y), 1, length), 0, colour)
            painter.canvas.box(rect_around((x, y + offset), length, 1), 0, colour)

    def _inner(self, cell: int) -> Rect:
        return self.rects[cell].inset(self.unit * 0.07)

    def draw_pieces(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        super().draw_pieces(painter, snapshot)
        for board, result in enumerate(self.owners(snapshot)):
            rect, shown = self.blocks[board], self._win_progress(snapshot, board)
            if result == DRAWN and not self._has_badge(snapshot, board):
                painter.note(marks.SIGNS["draw"], rect, rect.w * 0.8, CENTRE)
            elif result and shown:
                room = self.clear_of_line(painter, snapshot, board)
                self.draw_symbol(painter, result, room, shown * self.block_opacity(snapshot, board))
        if snapshot.last_cell is not None and not snapshot.position.outcome:
            self._frame_last_move(painter, snapshot, snapshot.last_cell)

    def _has_badge(self, snapshot: BoardSnapshot, board: int) -> bool:
        """Say whether a move in this board has a badge. Then its cells show, even if it is won."""
        return any(self._board_of[snapshot.ends_of(move)[1]] == board for move in snapshot.badges)

    def piece_room(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> Rect:
        """Return a piece's square. The last move's photo is smaller, to leave its frame room."""
        if cell == snapshot.last_cell and painter.symbol_of(snapshot.side_at(cell)).is_photo:
            return self.rects[cell].inset(self.unit * 0.12)
        return self.rects[cell]

    def _win_progress(self, snapshot: BoardSnapshot, board: int) -> float:
        """Return how far a won board's large symbol has replaced its pieces, from 0 to 1."""
        if self.owners(snapshot)[board] in (None, DRAWN) or self._has_badge(snapshot, board):
            return 0
        just_won = snapshot.last_cell is not None and self._board_of[snapshot.last_cell] == board
        return snapshot.settled if just_won else 1

    def draw_piece(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        board, player = self._board_of[cell], snapshot.side_at(cell)
        is_drawn = self.owners(snapshot)[board] == DRAWN
        opacity = DIMMED if is_drawn else self.block_opacity(snapshot, board)
        opacity *= 1 - self._win_progress(snapshot, board)
        if opacity and cell == snapshot.last_cell:
            painter.canvas.box(self._inner(cell), self.unit * 0.18, painter.theme.tint(player))
        if opacity:
            self.draw_landing(painter, snapshot, cell, opacity)

    def _frame_last_move(self, painter: Painter, snapshot: BoardSnapshot, cell: int) -> None:
        owner, rect = snapshot.side_at(cell), self.rects[cell]
        if painter.symbol_of(owner).is_photo:  # it has a frame in its side's colour already
            painter.canvas.box(rect.inset(-1), self.unit * 0.2, painter.theme.ink, stroke=3)
        else:
            painter.canvas.box(rect.inset(1), self.unit * 0.2, painter.theme.player(owner), 1.5)

    def draw_marks(self, painter: Painter, snapshot: BoardSnapshot) -> None:
        super().draw_marks(painter, snapshot)
        if not snapshot.numbers_boards or snapshot.marks.plays:  # those have numbers of their own
            return
        for board in boards_to_play(snapshot.position):
            corner = self.blocks[board].inset(self.unit * 0.1)
            marks.draw_badge(painter, str(board + 1), rect_around(corner[:2], self.unit * 0.55))

    def draw_caption(self, painter: Painter, snapshot: BoardSnapshot, cell: int, text: str) -> None:
        """Write a cell's digit, but never its name: 81 names would hide the game."""
        is_crowded = snapshot.tags or snapshot.marks.plays
        if text.isdigit() and cell != snapshot.previewed and not is_crowded:
            painter.note(text, self.rects[cell], marks.text_size(self.unit * 0.33), CENTRE)

    def tag_rect(self, snapshot: BoardSnapshot, move: str) -> Rect:
        _, target = snapshot.ends_of(move)
        return rect_around(self.rects[target].centre, self.unit * 0.94, self.unit * 0.54)

    def badge_rect(self, cell: int) -> Rect:
        corner = self.rects[cell].inset(self.unit * 0.08)
        return rect_around((corner.right, corner.y), self.unit * 0.5)
