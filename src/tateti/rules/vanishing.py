"""The vanishing game, in which the order of the pieces is part of the position.

A state's memory lists the cells of all the pieces, oldest first. The notation ends with that list:
"XO./.X./... O a1,b1,b2".
"""

from itertools import pairwise

from tateti.errors import IllegalMoveError, InvalidPositionError
from tateti.parsing.board import read_board
from tateti.rules import _vanishing
from tateti.rules._induction import Graph
from tateti.rules.base import State, WrittenBoard, other
from tateti.rules.endless import Endless
from tateti.rules.notation import CELL_NUMBERS, CELLS
from tateti.text.language import Sentence


def next_to_go(state: State, player: int) -> int | None:
    """Return the number of the cell that `player`'s next move will empty, if there is one."""
    own = [cell for cell in state.memory if state.cells[cell] == player]
    return own[0] if len(own) == _vanishing.PIECES else None


class Vanishing(Endless):
    """A side keeps only its last three pieces: placing a fourth removes the oldest."""

    name = "vanishing"
    most_pieces = _vanishing.PIECES
    pieces_have_ages = True
    last_field = r"[a-cA-C][1-3](?:,[a-cA-C][1-3])*"

    def read(self, board: WrittenBoard) -> State:
        written = read_board(board)
        if not written.last_field:
            state = self.state_of(written)
            return state._replace(memory=_only_possible_order(state))
        order = tuple(CELL_NUMBERS[name] for name in written.last_field.split(","))
        if sorted(order) != [cell for cell, mark in enumerate(written.cells) if mark != "."]:
            raise InvalidPositionError.because("position.order_cells")
        sides = [written.cells[cell] for cell in order]
        if any(older == newer for older, newer in pairwise(sides)):
            raise InvalidPositionError.because("position.order_turns")
        if written.side == sides[-1]:
            raise InvalidPositionError.because("position.order_last")
        state = self.state_of(written.with_side("O" if sides[-1] == "X" else "X"))
        return state._replace(memory=order)

    def write(self, state: State) -> str:
        order = ",".join(CELLS[cell] for cell in state.memory)
        return f"{super().write(state)} {order}".rstrip()

    def after(self, state: State, move: str) -> State:
        leaving, target = next_to_go(state, state.player), CELL_NUMBERS[move]
        board = bytearray(state.cells)
        board[target] = state.player
        if leaving is not None:
            board[leaving] = 0
        staying = [cell for cell in state.memory if cell != leaving]
        return State(bytes(board), other(state.player), (*staying, target))

    def why_refused(self, state: State, source: int | None, target: int) -> IllegalMoveError:
        if source is None and target == next_to_go(state, state.player):
            return IllegalMoveError.because("move.still_there", cell=CELLS[target])
        return super().why_refused(state, source, target)

    def vanishing_cell(self, state: State, player: int) -> str | None:
        cell = next_to_go(state, player)
        return None if cell is None else CELLS[cell]

    def remark(self, state: State) -> Sentence | None:
        leaving = self.vanishing_cell(state, state.player)
        if leaving is None or self.is_over(state):
            return None
        return Sentence("remark.goes_next", {"cell": leaving})

    def build_graph(self) -> Graph:
        return _vanishing.build_graph()

    def number(self, state: State) -> int:
        return _vanishing.state_number(state.memory, state.player)


def _only_possible_order(state: State) -> tuple[int, ...]:
    """Return the order of the pieces where the text gives none. Each side may have one at most."""
    if state.cells.count(other(state.player)) > 1:
        raise InvalidPositionError.because("position.order_missing")
    sides = (state.player, other(state.player))
    return tuple(state.cells.index(side) for side in sides if side in state.cells)
