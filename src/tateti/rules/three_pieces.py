"""The three-pieces game. Its moves and its graph are compiled, in `_three_pieces.pyx`."""

from itertools import combinations

from tateti.errors import IllegalMoveError
from tateti.rules import _three_pieces
from tateti.rules._induction import Graph
from tateti.rules.base import State, other
from tateti.rules.endless import Endless
from tateti.rules.notation import CELLS, read_move


class ThreePieces(Endless):
    """Each side places three pieces, and then slides one at a time along the board's lines."""

    name = "three-pieces"
    most_pieces = _three_pieces.PIECES
    slide_paths = tuple(
        pair for pair in combinations(range(9), 2) if _three_pieces.are_joined(*pair)
    )

    def must_slide(self, state: State) -> bool:
        return state.cells.count(state.player) == self.most_pieces

    def moves(self, state: State) -> tuple[str, ...]:
        if self.is_over(state):
            return ()
        moves = _three_pieces.legal_moves(state.cells, state.player)
        # A piece that is placed has no source.
        return tuple(["".join(CELLS[cell] for cell in move if cell is not None) for move in moves])

    def after(self, state: State, move: str) -> State:
        source, target = read_move(move)
        board = bytearray(state.cells)
        if source is not None:
            board[source] = 0
        board[target] = state.player
        return State(bytes(board), other(state.player))

    def why_refused(self, state: State, source: int | None, target: int) -> IllegalMoveError:
        if source is None and self.must_slide(state):
            return IllegalMoveError.because("move.must_slide")
        if source is not None and not self.must_slide(state):
            return IllegalMoveError.because("move.must_place")
        if source is not None and state.cells[source] != state.player:
            return IllegalMoveError.because("move.not_yours", cell=CELLS[source])
        if state.cells[target]:
            return IllegalMoveError.because("move.taken", cell=CELLS[target])
        return IllegalMoveError.because("move.centre" if source is None else "move.too_far")

    def build_graph(self) -> Graph:
        return _three_pieces.build_graph()

    def number(self, state: State) -> int:
        return _three_pieces.state_number(state.cells, state.player)
