"""What a rule set is. Each is a subclass in a module of its own, named in the registry."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from tateti.errors import IllegalMoveError
from tateti.rules.results import Outcome, Value
from tateti.text.language import Sentence

MARKS = ".XO"  # by what a cell holds

WrittenBoard = str | Sequence[object]  # a board as text, or as a list of rows or of cells


class State(NamedTuple):
    """All that decides how a game can go on. Two equal states are a repetition."""

    cells: bytes  # in reading order: 0 if empty, else the player
    player: int  # to move: 1 or 2
    memory: tuple[int, ...] = ()  # what the board does not show: piece ages, the board to play in


class Rules(ABC):
    name: str
    cells: tuple[str, ...]  # their names, in reading order
    has_tree = False  # can `_minimax.pyx` search it?
    solved = True  # if not, it has no `values`, only estimates
    line_loses = False
    has_small_boards = False  # is its board nine small boards, one of which is to be played in?
    pieces_have_ages = False  # does it matter in which order the pieces were placed?
    slide_paths: tuple[
        tuple[int, int], ...
    ] = ()  # the pairs of cells that a piece may slide between
    last_field = ""  # a regular expression for what the notation has after the side to move

    def start(self, player: int) -> State:
        return State(bytes(len(self.cells)), player)

    @abstractmethod
    def read(self, board: WrittenBoard) -> State:
        """Raises InvalidPositionError."""

    @abstractmethod
    def write(self, state: State) -> str: ...

    @abstractmethod
    def moves(self, state: State) -> tuple[str, ...]:
        """In reading order; none once the game is over."""

    @abstractmethod
    def after(self, state: State, move: str) -> State:
        """`move` is one of `moves`."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    @abstractmethod
    def why_illegal(self, state: State, text: str) -> IllegalMoveError:
        """Why `text`, which is not among the moves, cannot be played in an unfinished game."""

    @abstractmethod
    def values(self, state: State, drawn: frozenset[State]) -> dict[str, Value]:
        """Each move's exact value, where reaching a state in `drawn` is a draw by repetition."""

    @abstractmethod
    def move_of_digits(self, state: State, digits: str) -> str | None:
        """The move, legal or not, that the keys 1 to 9 spell; None if they spell none yet."""

    def must_slide(self, state: State) -> bool:
        return False

    def vanishing_cell(self, state: State, player: int) -> str | None:
        """The cell whose piece `player`'s next move will take off the board."""
        return None

    def remark(self, state: State) -> Sentence | None:
        """What the side to move should know that the pieces alone do not show."""
        return None

    def threats(self, state: State, player: int) -> set[str]:
        """The cells where `player` would win if it were their move."""
        theirs = state._replace(player=player)
        endings = {move: self.outcome(self.after(theirs, move)) for move in self.moves(theirs)}
        return {move[-2:] for move, end in endings.items() if end and end.winner == MARKS[player]}


def other(player: int) -> int:
    return 3 - player
