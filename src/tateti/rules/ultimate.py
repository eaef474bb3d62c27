"""Nine small boards in a large one. A state remembers the board to play in."""

from tateti.errors import IllegalMoveError, quoted
from tateti.rules import _ultimate
from tateti.rules.base import MARKS, Rules, State, Written, other
from tateti.rules.nine_boards import (
    ANYWHERE,
    DRAWN,
    GRID,
    GRID_NUMBERS,
    board_results,
    cell_name,
    place_of,
    target_of,
)
from tateti.rules.results import Outcome, Value
from tateti.rules.small_board import lines_of
from tateti.rules.ultimate_notation import read_grid, write_grid
from tateti.text.language import Sentence


def boards_to_play(state: State) -> tuple[int, ...]:
    return tuple(sorted({place_of(move)[0] for move in Ultimate().moves(state)}))


class Ultimate(Rules):
    name = "ultimate"
    cells = GRID
    solved = False
    last_field = r"[1-9*]"

    def start(self, player: int) -> State:
        return State(bytes(81), player, (ANYWHERE,))

    def read(self, board: Written) -> State:
        return read_grid(board)

    def write(self, state: State) -> str:
        return write_grid(state)

    def moves(self, state: State) -> tuple[str, ...]:
        numbers = _ultimate.legal_moves(state.cells, state.player, target_of(state))
        return tuple([GRID[number] for number in numbers])

    def after(self, state: State, move: str) -> State:
        grid = bytearray(state.cells)
        grid[GRID_NUMBERS[move]] = state.player
        cells, (board, target) = bytes(grid), place_of(move)
        large = _ultimate.board_results(cells)
        wins_game = large[board] and lines_of(bytes(large), state.player)
        return State(
            cells, other(state.player), (ANYWHERE if large[target] or wins_game else target,)
        )

    def outcome(self, state: State) -> Outcome | None:
        large, mover = bytes(board_results(state)), other(state.player)
        boards = {board for line in lines_of(large, mover) for board in line}
        if boards:
            return Outcome(MARKS[mover], tuple(c for c in GRID if place_of(c)[0] in boards))
        return Outcome(None, ()) if all(large) else None

    def refusal(self, state: State, text: str) -> IllegalMoveError:
        name, target = text.lower(), target_of(state)
        if name not in GRID_NUMBERS:
            return IllegalMoveError.because("move.unknown_on_grid", move=quoted(text))
        board, _ = place_of(name)
        if target not in (board, ANYWHERE):
            return IllegalMoveError.because("move.wrong_board", board=target + 1)
        if result := board_results(state)[board]:
            return IllegalMoveError.because(
                "move.board_full" if result == DRAWN else "move.board_won"
            )
        return IllegalMoveError.because("move.taken", cell=name)

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        raise ValueError(f"{self.name} is too large to solve")

    def move_of_digits(self, state: State, digits: str) -> str | None:
        """A board and a cell; or only a cell, of the board to play in."""
        places = [int(digit) - 1 for digit in digits]
        if len(places) == 1 and target_of(state) != ANYWHERE:
            places.insert(0, target_of(state))
        return cell_name(*places) if len(places) == 2 else None

    def remark(self, state: State) -> Sentence | None:
        target = target_of(state)
        if target == ANYWHERE:
            return None if self.outcome(state) else Sentence("remark.any_board")
        span = {"first": cell_name(target, 0), "last": cell_name(target, 8)}
        return Sentence("remark.board", {"board": target + 1, **span})
