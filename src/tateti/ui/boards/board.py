"""Turns clicks, drags and keys on the board into moves.

A screen's large board for one turn: a game, a view of it, and the input on it.
"""

import math
from collections.abc import Callable
from functools import partial

from tateti.errors import IllegalMoveError
from tateti.game.game import Game
from tateti.position import Position, rules_of, state_of
from tateti.ui.boards.snapshot import LANDING, SETTLING, BoardSnapshot
from tateti.ui.boards.view import BoardView
from tateti.ui.boards.views import view_of
from tateti.ui.screen import Screen
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Point, Rect
from tateti.ui.toolkit.tasks import NEVER
from tateti.ui.toolkit.widgets import Action, Control

# ---- Turns clicks, drags and keys on the board into moves.


DIGITS = "123456789"
_DRAG_DISTANCE = 6


class BoardInput:
    """Lasts for one turn, so a new turn starts with nothing selected and nothing held."""

    def __init__(self, position: Position, play: Callable[[str], None] | None) -> None:
        """With no `play`, it takes no moves."""
        self.position = position
        self.selected: int | None = None
        self.typed = ""  # digits that do not spell a move yet
        self.dragged_to: Point | None = None
        self.refusal: IllegalMoveError | None = None
        self._rules, self._state = rules_of(position), state_of(position)
        self._legal = frozenset(position.legal_moves if play else ())
        self._play = play
        self._grabbed_at: Point | None = None
        self._release_deselects = False

    @property
    def movable(self) -> list[int]:
        if not (self._legal and self._rules.must_slide(self._state)):
            return []
        return [cell for cell, piece in enumerate(self._state.cells) if piece == self._state.player]

    @property
    def targets(self) -> list[int]:
        return [cell for cell in range(len(self._rules.cells)) if self._move(cell) in self._legal]

    def _move(self, target: int) -> str:
        cells = self._rules.cells
        return ("" if self.selected is None else cells[self.selected]) + cells[target]

    def choose(self, cell: int) -> None:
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
            self.refusal = error

    def put_down(self) -> None:
        self.selected = self.dragged_to = self.refusal = None

    def _spelt(self, digits: str) -> int | None:
        name = self._rules.move_of_digits(self._state, digits)
        return self._rules.cells.index(name) if name else None

    @property
    def digits(self) -> dict[int, str]:
        """The cells that one more digit would pick."""
        spelt = {digit: self._spelt(self.typed + digit) for digit in DIGITS}
        return {cell: digit for digit, cell in spelt.items() if cell is not None}

    def press_digit(self, digit: str) -> None:
        """Where a move takes two digits, the first picks a small board."""
        if (cell := self._spelt(self.typed + digit)) is not None:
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


# ---- A screen's large board for one turn: a game, a view of it, and the input on it.


FRAME = 1 / 60


class InteractiveBoard:
    def __init__(
        self,
        screen: Screen,
        area: Callable[[], Rect],
        game: Game,
        board_input: BoardInput,
        *,
        after: "InteractiveBoard | None" = None,
    ) -> None:
        """Given the board it comes `after`, it animates the move between them."""
        self.input = board_input
        self._screen = screen
        self._area = area
        self._game = game
        self._cells = rules_of(game.start).cells
        self._moved_at = screen.stack.now if after else -NEVER
        self._dropped_at = after.input.dragged_to if after else None

    @property
    def view(self) -> BoardView:
        return view_of(self._game.start.rules, self._area())

    @property
    def age(self) -> float:
        return self._screen.stack.now - self._moved_at

    @property
    def wake_at(self) -> float:
        return self._screen.stack.now + FRAME if self.age < LANDING + SETTLING else NEVER

    @property
    def snapshot(self) -> BoardSnapshot:
        game, taken = self._game, self.input
        shown = BoardSnapshot(
            game.position, game.last_move, age=self.age, dropped_at=self._dropped_at
        )
        shown = shown._replace(before=game.positions[game.played - 1] if game.played else None)
        if taken.position != game.position:  # the board is showing what came of a guess
            return shown
        pointed, targets, keys = self._screen.pointed, taken.targets, self._screen.stack.using_keys
        digits, pickable = taken.digits if keys else {}, [*targets, *taken.movable]
        return shown._replace(
            targets=targets,
            movable=taken.movable,
            pointed=self._cells.index(pointed) if pointed and pointed in self._cells else None,
            selected=taken.selected,
            dragged_to=taken.dragged_to,
            captions={cell: digit for cell, digit in digits.items() if cell in pickable},
            numbers_boards=bool(taken.refusal or (keys and targets and not digits)),
        )

    @property
    def advice(self) -> str | None:
        """Why the last try was refused, or how to slide."""
        translate, taken = self._screen.translate, self.input
        if taken.refusal:
            return taken.refusal.explain(translate)
        if taken.selected is not None:
            return translate("board.pick_target" if taken.targets else "board.hemmed_in")
        return translate("board.pick_piece") if taken.movable else None

    @property
    def first_focus(self) -> str:
        """The centre, unless it cannot be played."""
        moves, centre = self.input.position.legal_moves, self._cells[len(self._cells) // 2]
        if centre in moves or not moves:
            return centre
        return moves[len(moves) // 2 if self.is_large else 0][:2]

    @property
    def is_large(self) -> bool:
        """Has it more cells than there are digits?"""
        return len(self._cells) > len(DIGITS)

    def controls(self) -> list[Control]:
        """The view paints them. Tab takes a large board for one stop."""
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

    def shortcuts(self) -> dict[str, Action]:
        digits: dict[str, Action] = {digit: partial(self._press, digit) for digit in DIGITS}
        return {**digits, "backspace": self.forget_digit}

    def _press(self, digit: str) -> None:
        """The focus follows, so that the arrows carry on from there."""
        taken, screen = self.input, self._screen
        if not self.is_large:
            screen.focus = self._cells[int(digit) - 1]
        taken.press_digit(digit)
        if taken.typed:
            free = [cell for cell in taken.digits if cell in taken.targets]
            screen.focus = self._cells[free[len(free) // 2]]

    def forget_digit(self) -> None:
        self.input.typed = ""
