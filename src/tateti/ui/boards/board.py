"""The board that a person plays on, which turns clicks, drags and digits into moves."""

import math
from collections.abc import Callable
from functools import partial

from tateti.errors import IllegalMoveError
from tateti.line import Line
from tateti.position import move_of_digits, must_slide, pieces, rules_of
from tateti.ui.boards.snapshot import LANDING, SETTLING, SHAKING, BoardSnapshot
from tateti.ui.boards.view import BoardView
from tateti.ui.boards.views import view_of
from tateti.ui.screen import Screen
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import NOWHERE, Event, Key, Pointer
from tateti.ui.toolkit.geometry import Point, Rect
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.widgets import Control

DIGITS = "123456789"
FRAME = 1 / 60  # seconds between the frames of an animation
_DRAG_DISTANCE = 6  # a pointer that moves less than this is clicking, not dragging
# The rules name the cell when they refuse these moves. The board shows no names, so it has its own
# wording, and the piece on that cell shakes instead.
_WITHOUT_CELL_NAME = {"move.taken": "board.taken", "move.still_there": "board.still_there"}


class InteractiveBoard:
    """A screen's large board in one position: its controls, its keys and the snapshot to draw.

    Each turn has a new one, so a turn starts with nothing picked up and nothing typed.
    """

    def __init__(
        self,
        screen: Screen,
        line: Line,
        play: Callable[[str], None] | None,
        after: "InteractiveBoard | None" = None,
    ) -> None:
        """Show the line's position. Its last move is animated if `after` is the board before it."""
        self.play = play  # called with each move that is tried; while None, input is ignored
        self.position = line.position
        self.selected: int | None = None  # the cell whose piece has been picked up
        self.typed = ""  # a digit that has picked one of Ultimate's small boards
        self.refusal: IllegalMoveError | None = None  # why the last try was no move
        self._screen = screen
        self._cells = rules_of(line.start).cells
        self._legal = frozenset(line.position.legal_moves)
        self._dragged_to: Point | None = None
        self._pressed_at, self._release_puts_down = NOWHERE, False
        self._refused: tuple[int | None, float] = None, -NEVER  # the last try's cell, and its time
        self._moved_at = screen.stack.now if after else -NEVER
        before = line.positions[line.played - 1] if line.played else None
        dropped_at = after._dragged_to if after else None
        self._last_move = BoardSnapshot(
            line.position, line.last_move, before, dropped_at=dropped_at
        )

    # ---- What is shown --------------------------------------------------------------------------

    @property
    def area(self) -> Rect:
        return self._screen.board_rect

    @property
    def view(self) -> BoardView:
        return view_of(self.position.rules, self.area)

    @property
    def is_large(self) -> bool:
        """Whether the board has more cells than there are digit keys."""
        return len(self._cells) > len(DIGITS)

    @property
    def age(self) -> float:
        """The seconds since the last move. It is infinite if that move is not animated."""
        return self._screen.stack.now - self._moved_at

    @property
    def wake_at(self) -> float:
        """The time of the animation's next frame, or NEVER once it has ended."""
        now, (_, refused_at) = self._screen.stack.now, self._refused
        is_moving = self.age < LANDING + SETTLING or now < refused_at + SHAKING
        return now + FRAME if is_moving else NEVER

    @property
    def snapshot(self) -> BoardSnapshot:
        """What the view should draw now."""
        pointed, stack = self._screen.pointed, self._screen.stack
        targets, movable, (refused, refused_at) = self._targets, self._movable, self._refused
        digits = self._digits if stack.using_keys else {}
        digit_picks_a_board = bool(stack.using_keys and targets and not digits)
        return self._last_move._replace(
            age=self.age,
            targets=targets,
            movable=movable,
            pointed=self._cells.index(pointed) if pointed and pointed in self._cells else None,
            selected=self.selected,
            dragged_to=self._dragged_to,
            refused=refused,
            refusal_age=stack.now - refused_at,
            captions={cell: digit for cell, digit in digits.items() if cell in targets + movable},
            # A refusal may name a board by its number.
            numbers_boards=digit_picks_a_board or self.refusal is not None,
        )

    @property
    def advice(self) -> str | None:
        """A sentence that says why the last try was refused, or how to slide a piece."""
        translate = self._screen.translate
        if self.refusal:
            return self.refusal.explain(translate)
        if self.selected is not None:
            return translate("board.pick_target" if self._targets else "board.hemmed_in")
        return translate("board.pick_piece") if self._movable else None

    @property
    def first_focus(self) -> str:
        """The cell that has the focus at first: the centre, or else one with a legal move."""
        moves, centre = self.position.legal_moves, self._cells[len(self._cells) // 2]
        if centre in moves or not moves:
            return centre
        move = moves[len(moves) // 2] if self.is_large else moves[0]
        return move[:2]  # of a slide, the piece

    # ---- Making a move --------------------------------------------------------------------------

    @property
    def _movable(self) -> list[int]:
        """The cells whose pieces can be picked up to slide."""
        if not (self.play and self._legal and must_slide(self.position)):
            return []
        turn = self.position.turn
        return [cell for cell, piece in enumerate(pieces(self.position)) if piece == turn]

    @property
    def _targets(self) -> list[int]:
        """The cells where a click would make a legal move."""
        cells = range(len(self._cells)) if self.play else ()
        return [cell for cell in cells if self._move_to(cell) in self._legal]

    def _move_to(self, target: int) -> str:
        """Return the move that ends on `target`: a slide if a piece has been picked up."""
        source = "" if self.selected is None else self._cells[self.selected]
        return source + self._cells[target]

    def _choose(self, cell: int) -> None:
        """Pick up or put down the piece on a cell, or else try the move that ends there."""
        if not self.play:
            return
        self.refusal, self.typed = None, ""
        if cell in self._movable:
            self.selected, self._dragged_to = None if cell == self.selected else cell, None
            return
        try:
            self.play(self._move_to(cell))
            self.selected = None
        except IllegalMoveError as error:
            own_wording = error.sentence and _WITHOUT_CELL_NAME.get(error.sentence.key)
            self.refusal = IllegalMoveError.because(own_wording) if own_wording else error
            self._refused = cell, self._screen.stack.now

    def _take_back(self) -> None:
        """Cancel a move that is half made: put the piece down, or forget the digit."""
        self.typed, self.selected, self._dragged_to, self.refusal = "", None, None, None

    def begins_a_move(self, event: Event) -> bool:
        """Say whether an event is a press on the board, Enter or Space on a cell, or a digit."""
        if isinstance(event, Pointer):
            return event.phase == "press" and self.area.contains(event.point)
        presses_cell = event in (Key("enter"), Key("space")) and self._screen.focus in self._cells
        return presses_cell or (isinstance(event, Key) and event.name.isdigit())

    def controls(self) -> list[Control]:
        """Return a control for each cell. They paint nothing, because the view draws the board.

        Tab stops only once on a large board, where the arrows reach the other cells.
        """
        view, tab_stop = self.view, self.first_focus
        radius, ring_gap = view.ring
        return [
            Control(
                name,
                rect,
                lambda painter, hovered: None,
                partial(self._choose, cell),
                radius=radius,
                ring_gap=ring_gap,
                drag=partial(self._point, cell),
                tab_stop=not self.is_large or name == tab_stop,
            )
            for cell, (name, rect) in enumerate(zip(self._cells, view.rects, strict=True))
        ]

    def _point(self, cell: int, pointer: Pointer) -> None:
        """Follow the pointer from a press on `cell` to its release. It may drag a piece."""
        has_moved_far = math.dist(pointer.point, self._pressed_at) > _DRAG_DISTANCE
        if pointer.phase == "press":
            self._pressed_at, self._release_puts_down = pointer.point, cell == self.selected
            if cell != self.selected:
                self._choose(cell)
        elif cell == self.selected and pointer.phase == "release":
            under = self.view.cell_at(pointer.point)
            was_clicked_again = under == cell and self._release_puts_down and not self._dragged_to
            if under is not None and (was_clicked_again or under not in self._movable):
                self._choose(under)
            self._dragged_to = None
        elif cell == self.selected and (self._dragged_to or has_moved_far):
            self._dragged_to = pointer.point

    def commands(self) -> list[Command]:
        """Return the commands of the digits, and those that cancel a move that is half made."""
        translate, take_back = self._screen.translate, self._take_back
        label = translate("help_key.cell")
        commands = [Command(digit, label, partial(self._press, digit), digit) for digit in DIGITS]
        if self.is_large:
            label = translate("help_key.other_board")
            commands.append(Command("other_board", label, take_back, "backspace"))
        if self.typed or self.selected is not None:
            commands.append(Command("take_back", translate("heading.back"), take_back, "esc"))
        return commands

    @property
    def _digits(self) -> dict[int, str]:
        """The digit that would pick each cell, for the cells that one more digit can pick."""
        names = {digit: move_of_digits(self.position, self.typed + digit) for digit in DIGITS}
        return {self._cells.index(name): digit for digit, name in names.items() if name}

    def _press(self, digit: str) -> None:
        """Choose the cell or the small board that a digit picks, and move the focus there."""
        if name := move_of_digits(self.position, self.typed + digit):
            self._screen.focus = name
            self._choose(self._cells.index(name))
        elif self.play:
            self.refusal, self.typed = None, digit
            if free := [cell for cell in self._digits if cell in self._targets]:
                self._screen.focus = self._cells[free[len(free) // 2]]
            else:
                self.refusal, self.typed = IllegalMoveError.because("board.closed"), ""
