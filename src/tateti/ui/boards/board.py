"""The board that a person plays on.

`BoardInput` turns clicks, drags and digits into moves. `InteractiveBoard` joins it to a game and a
view, and gives a screen the board's controls, its keys, and the snapshot to draw.
"""

import math
from collections.abc import Callable
from functools import partial

from tateti.errors import IllegalMoveError
from tateti.game.line import Line
from tateti.position import Position, move_of_digits, must_slide, pieces, rules_of
from tateti.ui.boards.snapshot import LANDING, SETTLING, SHAKING, BoardSnapshot
from tateti.ui.boards.view import BoardView
from tateti.ui.boards.views import view_of
from tateti.ui.screen import Screen
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Event, Key, Pointer
from tateti.ui.toolkit.geometry import Point, Rect
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.widgets import Control

DIGITS = "123456789"
FRAME = 1 / 60  # seconds between the frames of an animation
_DRAG_DISTANCE = 6  # a pointer that moves less than this is clicking, not dragging
# The rules name the cell when they refuse these moves. The board shows no names, so it has its own
# wording, and the piece on that cell shakes instead.
_WITHOUT_CELL_NAME = {"move.taken": "board.taken", "move.still_there": "board.still_there"}


class BoardInput:
    """Turns clicks, drags and digits into a move in one position.

    Each turn has a new one, so a turn starts with nothing selected and nothing held.
    """

    def __init__(self, position: Position, play: Callable[[str], None] | None) -> None:
        """`play` is called with each move that is tried. If it is None, all input is ignored."""
        self.position = position
        self.selected: int | None = None  # the cell whose piece has been picked up
        self.typed = ""  # digits that do not spell a move yet
        self.dragged_to: Point | None = None
        self.refusal: IllegalMoveError | None = None  # why the last try was no move
        self.on_refusal: Callable[[int], None] = lambda cell: None  # told where that try ended
        self._cells = rules_of(position).cells
        self._legal = frozenset(position.legal_moves if play else ())
        self._play = play
        self._grabbed_at: Point | None = None
        self._release_deselects = False

    @property
    def movable(self) -> list[int]:
        """The cells whose pieces can be picked up to slide."""
        if not (self._legal and must_slide(self.position)):
            return []
        return [
            cell for cell, piece in enumerate(pieces(self.position)) if piece == self.position.turn
        ]

    @property
    def targets(self) -> list[int]:
        """The cells where a click would make a legal move."""
        return [cell for cell in range(len(self._cells)) if self._move(cell) in self._legal]

    def _move(self, target: int) -> str:
        """Return the move that ends on `target`: a slide if a piece is selected."""
        source = "" if self.selected is None else self._cells[self.selected]
        return source + self._cells[target]

    def choose(self, cell: int) -> None:
        """Pick up or put down the piece on a cell, or else try the move that ends there."""
        if not self._play:
            return
        self.refusal, self.typed = None, ""
        if cell in self.movable:
            self.selected = None if cell == self.selected else cell
            return
        try:
            self._play(self._move(cell))
            self.selected = None
        except IllegalMoveError as error:
            self.refusal = _without_cell_name(error)
            self.on_refusal(cell)

    def put_down(self) -> None:
        """Let go of the selected piece, and forget the last refusal."""
        self.selected = self.dragged_to = self.refusal = None

    def _cell_of_digits(self, digits: str) -> int | None:
        name = move_of_digits(self.position, digits)
        return self._cells.index(name) if name else None

    @property
    def digits(self) -> dict[int, str]:
        """The digit that would pick each cell, for the cells that one more digit can pick."""
        spelt = {digit: self._cell_of_digits(self.typed + digit) for digit in DIGITS}
        return {cell: digit for digit, cell in spelt.items() if cell is not None}

    def press_digit(self, digit: str) -> None:
        """Choose the cell that the digit picks. In Ultimate a first digit may pick a board."""
        if (cell := self._cell_of_digits(self.typed + digit)) is not None:
            self.choose(cell)
        elif self._play:
            self.refusal, self.typed = None, digit
            if not self.digits.keys() & self.targets:
                self.refusal, self.typed = IllegalMoveError.because("board.closed"), ""

    def point(self, cell: int, pointer: Pointer, under: int | None) -> None:
        """Follow the pointer from a press on `cell` to its release. It is now over `under`."""
        if pointer.phase == "press":
            self._grabbed_at = pointer.point if cell in self.movable else None
            self._release_deselects = cell == self.selected
            if not self._release_deselects:
                self.choose(cell)
        elif self._grabbed_at is None or self.selected != cell:
            self._grabbed_at = self.dragged_to = None
        elif pointer.phase == "release":
            self._release(cell, under)
        elif self.dragged_to or math.dist(pointer.point, self._grabbed_at) > _DRAG_DISTANCE:
            self.dragged_to = pointer.point

    def _release(self, source: int, cell: int | None) -> None:
        if cell == source and self._release_deselects and not self.dragged_to:
            self.selected = None
        elif cell is not None and cell not in self.movable:
            self.choose(cell)
        self._grabbed_at = self.dragged_to = None


def _without_cell_name(error: IllegalMoveError) -> IllegalMoveError:
    """Return the board's own wording of `error` if that names a cell, or else `error`."""
    if error.key in _WITHOUT_CELL_NAME:
        return IllegalMoveError.because(_WITHOUT_CELL_NAME[error.key])
    return error


class InteractiveBoard:
    """A screen's large board during one turn: the game, its view, and the input on it."""

    def __init__(
        self,
        screen: Screen,
        area: Callable[[], Rect],
        game: Line,
        board_input: BoardInput,
        *,
        after: "InteractiveBoard | None" = None,
    ) -> None:
        """If `after` is the board of the turn before, the move between the two is animated."""
        self.input = board_input
        self._screen = screen
        self._area = area
        self._game = game
        self._cells = rules_of(game.start).cells
        self._moved_at = screen.stack.now if after else -NEVER
        self._dropped_at = after.input.dragged_to if after else None
        self._refused: int | None = None
        self._refused_at = -NEVER
        board_input.on_refusal = self._start_shaking

    def _start_shaking(self, cell: int) -> None:
        self._refused, self._refused_at = cell, self._screen.stack.now

    @property
    def view(self) -> BoardView:
        return view_of(self._game.start.rules, self._area())

    @property
    def age(self) -> float:
        """The seconds since the last move. It is infinite if that move is not animated."""
        return self._screen.stack.now - self._moved_at

    @property
    def wake_at(self) -> float:
        """The time of the animation's next frame, or NEVER once it has ended."""
        now = self._screen.stack.now
        is_moving = self.age < LANDING + SETTLING or now < self._refused_at + SHAKING
        return now + FRAME if is_moving else NEVER

    @property
    def snapshot(self) -> BoardSnapshot:
        """What the view should draw now."""
        game, board_input = self._game, self.input
        before = game.positions[game.played - 1] if game.played else None
        shown = BoardSnapshot(
            game.position, game.last_move, before, age=self.age, dropped_at=self._dropped_at
        )
        if board_input.position != game.position:  # the board is showing what came of a guess
            return shown

        pointed, using_keys = self._screen.pointed, self._screen.stack.using_keys
        targets, movable = board_input.targets, board_input.movable
        digits = board_input.digits if using_keys else {}
        pickable = {*targets, *movable}
        digit_picks_a_board = bool(using_keys and targets and not digits)
        return shown._replace(
            targets=targets,
            movable=movable,
            pointed=self._cells.index(pointed) if pointed and pointed in self._cells else None,
            selected=board_input.selected,
            dragged_to=board_input.dragged_to,
            refused=self._refused,
            refusal_age=self._screen.stack.now - self._refused_at,
            captions={cell: digit for cell, digit in digits.items() if cell in pickable},
            # A refusal may name a board by its number.
            numbers_boards=digit_picks_a_board or board_input.refusal is not None,
        )

    @property
    def advice(self) -> str | None:
        """A sentence that says why the last try was refused, or how to slide a piece."""
        translate, board_input = self._screen.translate, self.input
        if board_input.refusal:
            return board_input.refusal.explain(translate)
        if board_input.selected is not None:
            return translate("board.pick_target" if board_input.targets else "board.hemmed_in")
        return translate("board.pick_piece") if board_input.movable else None

    @property
    def first_focus(self) -> str:
        """The cell that has the focus at first: the centre, or else one with a legal move."""
        moves, centre = self.input.position.legal_moves, self._cells[len(self._cells) // 2]
        if centre in moves or not moves:
            return centre
        move = moves[len(moves) // 2] if self.is_large else moves[0]
        return move[:2]  # of a slide, the piece

    @property
    def is_large(self) -> bool:
        """Whether the board has more cells than there are digit keys."""
        return len(self._cells) > len(DIGITS)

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
                partial(self.input.choose, cell),
                radius=radius,
                ring_gap=ring_gap,
                drag=partial(self._point, cell),
                tab_stop=not self.is_large or name == tab_stop,
            )
            for cell, (name, rect) in enumerate(zip(self._cells, view.rects, strict=True))
        ]

    def _point(self, cell: int, pointer: Pointer) -> None:
        self.input.point(cell, pointer, self.view.cell_at(pointer.point))

    def begins_a_move(self, event: Event) -> bool:
        """Say whether an event is a press on the board, Enter or Space on a cell, or a digit."""
        if isinstance(event, Pointer):
            return event.phase == "press" and self._screen.layout.board.contains(event.point)
        presses_cell = event in (Key("enter"), Key("space")) and self._screen.focus in self._cells
        return presses_cell or (isinstance(event, Key) and event.name.isdigit())

    def commands(self) -> list[Command]:
        """Return the commands of the digits and, on a large board, of Backspace."""
        translate = self._screen.translate
        label = translate("help_key.cell")
        commands = [Command(digit, label, partial(self._press, digit), digit) for digit in DIGITS]
        if self.is_large:
            label = translate("help_key.other_board")
            commands.append(Command("other_board", label, self.forget_digit, "backspace"))
        return commands

    def _press(self, digit: str) -> None:
        """Take a digit, and move the focus with it, so that the arrows carry on from there."""
        board_input, screen = self.input, self._screen
        if not self.is_large:
            screen.focus = self._cells[int(digit) - 1]
        board_input.press_digit(digit)
        if board_input.typed:
            free = [cell for cell in board_input.digits if cell in board_input.targets]
            screen.focus = self._cells[free[len(free) // 2]]

    def forget_digit(self) -> None:
        """Take back the digit that picked a small board."""
        self.input.typed = ""
