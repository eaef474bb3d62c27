"""A screen's large board for one turn: a game, a view of it, and the input on it."""

from collections.abc import Callable
from functools import partial

from tateti.play.game import Game
from tateti.position import rules_of
from tateti.ui.boards.base import View
from tateti.ui.boards.input import DIGITS, BoardInput
from tateti.ui.boards.scene import LANDING, SETTLING, Scene
from tateti.ui.boards.views import view_of
from tateti.ui.screen import NEVER, Screen
from tateti.ui.toolkit.events import Pointer
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.widgets import Action, Control

FRAME = 1 / 60


class Board:
    def __init__(
        self,
        screen: Screen,
        area: Callable[[], Rect],
        game: Game,
        board_input: BoardInput,
        *,
        after: "Board | None" = None,
    ) -> None:
        """Given the board it comes `after`, it animates the move between them."""
        self.input = board_input
        self._screen = screen
        self._area = area
        self._game = game
        self._cells = rules_of(game.start).cells
        self._moved_at = screen.stage.now if after else -NEVER
        self._dropped_at = after.input.dragged_to if after else None

    @property
    def view(self) -> View:
        return view_of(self._game.start.rules, self._area())

    @property
    def age(self) -> float:
        return self._screen.stage.now - self._moved_at

    @property
    def wake_at(self) -> float:
        return self._screen.stage.now + FRAME if self.age < LANDING + SETTLING else NEVER

    @property
    def scene(self) -> Scene:
        game, taken = self._game, self.input
        shown = Scene(game.position, game.last_move, age=self.age, dropped_at=self._dropped_at)
        shown = shown._replace(before=game.positions[game.played - 1] if game.played else None)
        if taken.position != game.position:  # the board is showing what came of a guess
            return shown
        pointed, targets, keys = self._screen.pointed, taken.targets, self._screen.stage.using_keys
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
        words, taken = self._screen.words, self.input
        if taken.refusal:
            return taken.refusal.explain(words)
        if taken.selected is not None:
            return words("board.pick_target" if taken.targets else "board.hemmed_in")
        return words("board.pick_piece") if taken.movable else None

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
