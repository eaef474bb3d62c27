"""What a rule set is: the class `Rules`, and the `State` of a game that it works on.

Each rule set is a subclass in a module of its own, and is listed in `rules/__init__.py`. Inside
this folder the sides are numbers, as in `_minimax.pyx`: 1 is X and 2 is O.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tateti.errors import IllegalMoveError
from tateti.rules.results import Outcome, Value, value_before, value_of_ending
from tateti.text.language import Sentence

MARKS = ".XO"  # MARKS[n] is how a cell that holds the number n is written

# The cells of a 3×3 board are numbered from 0 to 8, in reading order.
Line = tuple[int, int, int]
ROWS: tuple[Line, ...] = ((0, 1, 2), (3, 4, 5), (6, 7, 8))
COLUMNS: tuple[Line, ...] = ((0, 3, 6), (1, 4, 7), (2, 5, 8))
DIAGONALS: tuple[Line, ...] = ((0, 4, 8), (2, 4, 6))
LINES = ROWS + COLUMNS + DIAGONALS

WrittenBoard = str | Sequence[object]  # a board as text, or as a list of rows or of cells


class State(NamedTuple):
    """Everything that decides how a game can go on. Two equal states are a repetition."""

    cells: bytes  # in reading order: 0 for an empty cell, or else the player who has it
    player: int  # the side to move: 1 or 2
    memory: tuple[int, ...] = ()  # what the board does not show: piece ages, the board to play in


class Rules(ABC):
    """One way to play. It keeps nothing of a game: each method is given the state to work on."""

    name: str  # as in `--rules`, and in the catalogues' keys
    cells: tuple[str, ...]  # the cells' names, in reading order
    lines = LINES  # which three cells, or in Ultimate which three boards, make a line
    line_loses = False  # True if whoever makes a line loses
    has_tree = False  # True if `_minimax.pyx` can search it, which always counts all eight lines
    solved = True  # False if it is too large for `values`, so that its moves are only estimated
    has_small_boards = False  # True if its board is made of nine small boards
    by_majority = False  # True if, with no line, whoever has more small boards wins
    has_tile = True  # False if the set-up screen does not offer it
    pieces_have_ages = False  # True if the order in which the pieces were placed matters
    slide_paths: tuple[tuple[int, int], ...] = ()  # the pairs of cells that a piece slides between
    last_field = ""  # a regular expression for what the notation has after the side to move

    def start(self, player: int) -> State:
        """Return the empty board, with `player` to move."""
        return State(bytes(len(self.cells)), player)

    @abstractmethod
    def read(self, board: WrittenBoard) -> State:
        """Return the state that `board` shows. Raises InvalidPositionError if it shows none."""

    @abstractmethod
    def write(self, state: State) -> str:
        """Return the state in the notation that `read` reads."""

    @abstractmethod
    def moves(self, state: State) -> tuple[str, ...]:
        """Return the legal moves, in reading order. A finished game has none."""

    @abstractmethod
    def after(self, state: State, move: str) -> State:
        """Return the state after `move`, which must be legal."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """Return how the game has ended, or None if it goes on."""

    @abstractmethod
    def why_illegal(self, state: State, text: str) -> IllegalMoveError:
        """Return the error that says why `text` is not a legal move in this unfinished game."""

    @abstractmethod
    def move_of_digits(self, state: State, digits: str) -> str | None:
        """Return the move, legal or not, that the keys 1 to 9 spell, or None if it needs more."""

    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        """Return the exact value of each legal move, for the player who makes it.

        Reaching a state in `drawn` is a draw by repetition. This version suits a small game that
        always ends, and so never repeats. Any other rule set must override it.
        """
        return values_by_search(self, state)

    def must_slide(self, state: State) -> bool:
        """Say whether the side to move has placed all its pieces, and so must slide one."""
        return False

    def vanishing_cell(self, state: State, player: int) -> str | None:
        """Return the cell whose piece will vanish when `player` next moves, if there is one."""
        return None

    def remark(self, state: State) -> Sentence | None:
        """Return what the side to move must know and the pieces do not show, if anything."""
        return None


def other(player: int) -> int:
    """Return 2 for 1, and 1 for 2."""
    return 3 - player


def values_by_search(rules: Rules, state: State) -> dict[str, Value]:
    """Return each legal move's exact value, by following every line of play to its end."""
    moves = rules.moves(state)
    return {move: _value_of_reaching(rules, rules.after(state, move)) for move in moves}


@cache  # many orders of moves lead to the same state
def _value_of_reaching(rules: Rules, state: State) -> Value:
    """Return the value of the move that led to `state`, for the player who made it."""
    if outcome := rules.outcome(state):
        return value_of_ending(outcome, MARKS[other(state.player)])
    best_reply = max(values_by_search(rules, state).values())
    return value_before(best_reply)
