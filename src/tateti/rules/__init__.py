"""What each rule set allows, and why it refuses the rest. The compiled core judges the lines."""

from itertools import combinations

from tateti import _minimax
from tateti.errors import IllegalMoveError, InvalidPositionError, quoted
from tateti.rules import _three_pieces
from tateti.rules.notation import CELLS, MARKS, read_move, write_move

RULES = (CLASSIC, MISERE, THREE_PIECES) = ("classic", "misere", "three-pieces")


def other(player: int) -> int:
    return 3 - player


def side_to_move(cells: bytes) -> int:
    """Who moves, when the text does not say."""
    if cells.count(1) != cells.count(2):
        return min(1, 2, key=cells.count)
    return 2 if _minimax.line_owner(cells) == 1 else 1


def check_position(cells: bytes, player: int, rules: str) -> None:
    own, theirs = cells.count(player), cells.count(other(player))
    if abs(own - theirs) > 1:
        raise InvalidPositionError.because("position.counts", x=cells.count(1), o=cells.count(2))
    if own > theirs:
        raise InvalidPositionError.because("position.ahead", player=MARKS[player])
    if _minimax.line_owner(bytes(piece == player for piece in cells)):
        raise InvalidPositionError.because("position.has_line", player=MARKS[player])
    if rules == THREE_PIECES and theirs > _three_pieces.PIECES:
        raise InvalidPositionError.because("position.too_many", player=MARKS[other(player)])


def is_over(cells: bytes) -> bool:
    return bool(_minimax.line_owner(cells)) or _minimax.is_filled(cells)


def winner(cells: bytes, rules: str) -> int:
    owner = _minimax.line_owner(cells)
    return other(owner) if owner and rules == MISERE else owner


def completed_lines(cells: bytes) -> list[tuple[int, ...]]:
    """Every three pieces that the core takes for a line on their own."""
    owner = _minimax.line_owner(cells)
    pieces = [cell for cell in range(9) if owner and cells[cell] == owner]
    return [
        trio
        for trio in combinations(pieces, 3)
        if _minimax.line_owner(bytes(cell in trio for cell in range(9)))
    ]


def must_slide(cells: bytes, player: int, rules: str) -> bool:
    return rules == THREE_PIECES and cells.count(player) == _three_pieces.PIECES


def slide_paths() -> list[tuple[int, int]]:
    return [pair for pair in combinations(range(9), 2) if _three_pieces.are_joined(*pair)]


def legal_moves(cells: bytes, player: int, rules: str) -> tuple[str, ...]:
    if is_over(cells):
        return ()
    if rules == THREE_PIECES:
        return tuple([write_move(*move) for move in _three_pieces.legal_moves(cells, player)])
    return tuple([name for name, piece in zip(CELLS, cells, strict=True) if not piece])


def after_move(cells: bytes, player: int, move: str) -> bytes:
    source, target = read_move(move)
    board = bytearray(cells)
    if source is not None:
        board[source] = 0
    board[target] = player
    return bytes(board)


def threats(cells: bytes, player: int, rules: str) -> set[int]:
    """The cells where `player` would win if it were their move."""
    return {
        read_move(move)[1]
        for move in legal_moves(cells, player, rules)
        if winner(after_move(cells, player, move), rules) == player
    }


def refusal(cells: bytes, player: int, rules: str, move: str) -> IllegalMoveError:
    """Why `move`, which is not among the legal ones, cannot be played."""
    if is_over(cells):
        return IllegalMoveError.because("move.over")
    try:
        source, target = read_move(move.lower())
    except KeyError:
        return IllegalMoveError.because("move.unknown", move=quoted(move))

    if must_slide(cells, player, rules) and source is None:
        reason = "move.must_slide"
    elif not must_slide(cells, player, rules) and source is not None:
        reason = "move.must_place" if rules == THREE_PIECES else "move.no_slides"
    elif source is not None and cells[source] != player:
        return IllegalMoveError.because("move.not_yours", cell=CELLS[source])
    elif cells[target]:
        reason = "move.taken"
    else:
        reason = "move.centre" if source is None else "move.too_far"
    return IllegalMoveError.because(reason, cell=CELLS[target])
