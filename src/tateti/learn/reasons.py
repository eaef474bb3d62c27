"""Why one move in Ultimate is better than another, told by what happens on the board.

    Unlike d4, e5 wins the centre board.
    Unlike e5, d4 gives O a free choice of board.

The engine says which move is better, but only with a number. This module works out some plain
facts about each move from the rules, and keeps those that set the two apart.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tateti.players.ratings import RatedMove
from tateti.position import (
    Position,
    boards_to_play,
    opponent,
    pieces,
    rules_of,
    small_board_results,
    target_board,
)
from tateti.rules.base import LINES
from tateti.rules.ultimate import GRID_NUMBERS, cell_name, place_of
from tateti.text.language import LowercasePhrase, Translator

# Every kind of fact, the weightiest first, and whether it is good for the player who moves.
# Each is a key in the catalogues' [fact] section.
IS_GOOD = {
    "wins_game": True,
    "allows_game": False,  # the opponent can win the game with the next move
    "blocks_large_line": True,  # it closes a board that would have won the game for the opponent
    "wins_board": True,
    "allows_board": False,  # the opponent can win a small board with the next move
    "lines_up_boards": True,  # it makes two won boards in a line whose third is open
    "allows_lining_up": False,  # the opponent can do that with the next move
    "forces_board": True,  # after every reply, the player can win a small board
    "free_choice": False,  # the opponent may choose among the open boards
    "sends_nowhere": True,  # where it sends the opponent, no move wins, blocks or threatens
    "blocks_small_line": True,  # it takes a cell that would have won a board for the opponent
    "allows_block": False,  # the opponent can take such a cell of the player's
    "threatens_board": True,  # it makes two in a row in a small board, with the third cell free
    "keeps_in_board": True,  # it sends the opponent to the board that it was played in
    "allows_keeping": False,  # the opponent can do that with the next move
}

_ABOUT_NO_BOARD = ("free_choice", "forces_board")  # their sentences name none

CLEARLY_WORSE = 0.03  # two estimates that are closer than this differ mostly by noise
_SHORT_LINE = 4  # the plies of an expected line that a sentence has room for


class Fact(NamedTuple):
    """Something true of one move, with the places on the board that show it."""

    kind: str  # one of IS_GOOD
    cells: tuple[str, ...]
    boards: tuple[int, ...]  # small boards, from 0; a sentence names the first


class Reason(NamedTuple):
    """A fact that holds for `move`, and not for the move that it is compared with."""

    move: str
    compared_with: str
    fact: Fact

    @property
    def named_boards(self) -> tuple[int, ...]:
        """The small boards that the sentence is about: one, or the three of a large line."""
        return () if self.fact.kind in _ABOUT_NO_BOARD else self.fact.boards

    def describe(self, translate: Translator, opponent_name: str | None = None) -> str:
        """Return the reason as a sentence. Without a name, the other side is "the opponent"."""
        other = opponent_name or LowercasePhrase(translate("reason.opponent"))
        board = translate(f"small_board.{self.fact.boards[0] + 1}")
        fact = translate(f"fact.{self.fact.kind}", other=other, board=board)
        return translate("reason.unlike", move=self.move, compared=self.compared_with, fact=fact)


def find_reasons(position: Position, better: str, worse: str) -> list[Reason]:
    """Return what is good only in `better`, and what is bad only in `worse`, weightiest first.

    The list is empty if no such fact sets the two apart, and under any rules but Ultimate's.
    """
    if not rules_of(position).has_small_boards:
        return []
    of_better, of_worse = facts_about(position, better), facts_about(position, worse)
    reasons = []
    for kind, is_good in IS_GOOD.items():
        if is_good and kind in of_better and kind not in of_worse:
            reasons.append(Reason(better, worse, of_better[kind]))
        if not is_good and kind in of_worse and kind not in of_better:
            reasons.append(Reason(worse, better, of_worse[kind]))
    return reasons


def move_to_compare(move: str, ratings: Mapping[str, RatedMove]) -> str | None:
    """Return the move to compare a good move with: the best of those that are clearly worse.

    If none is clearly worse, return the best of the others, or None if there is no other.
    """
    others = [rating for rating in ratings.values() if rating.move != move]
    limit = ratings[move].chance - CLEARLY_WORSE
    clearly_worse = [rating for rating in others if rating.chance <= limit]
    rival = max(clearly_worse or others, key=lambda rating: rating.rank, default=None)
    return rival.move if rival else None


def searched_line(rating: RatedMove) -> tuple[str, ...]:
    """Return the moves that the engine expects, starting with the rated one, as far as it saw."""
    return rating.line[: max(1, rating.depth)]


def short_line_text(line: Sequence[str]) -> str:
    """Return the start of a line of play, such as "e5, d4, a1, b2"."""
    return ", ".join(line[:_SHORT_LINE])


# ---- The facts ----------------------------------------------------------------------------------


def facts_about(position: Position, move: str) -> dict[str, Fact]:
    """Return the facts that hold for a legal move in Ultimate, by their kind."""
    after = position.play(move)
    facts = list(_gains(position, move))
    if _keeps_in_board(position, move):
        facts.append(Fact("keeps_in_board", (move,), (place_of(move)[0],)))
    if not after.outcome:
        facts += _what_it_leaves(after)
    first_of_each_kind: dict[str, Fact] = {}
    for fact in facts:
        first_of_each_kind.setdefault(fact.kind, fact)
    return first_of_each_kind


def _keeps_in_board(position: Position, move: str) -> bool:
    """Say whether a move sends the opponent to the board that it is played in."""
    board, cell = place_of(move)
    return cell == board and target_board(position.play(move)) == board


def _gains(position: Position, move: str) -> Iterator[Fact]:
    """Yield what a move wins, blocks or threatens, as soon as it is played."""
    side, after = position.turn, position.play(move)
    board, cell = place_of(move)
    large_before, large_after = small_board_results(position), small_board_results(after)

    # On the large board.
    if large_after[board] == side:
        for line in _lines_completed_at(large_before, board, side):
            yield Fact("wins_game", (move,), line)
        yield Fact("wins_board", (move,), (board,))
        for line in _lines_threatened_from(large_after, board, side):
            yield Fact("lines_up_boards", (move,), line)
    if large_after[board] is not None:
        for line in _lines_completed_at(large_before, board, opponent(side)):
            yield Fact("blocks_large_line", (move,), line)

    # On the small board.
    small = _small_board(after, board)
    for line in _lines_completed_at(small, cell, opponent(side)):
        yield Fact("blocks_small_line", _names(board, line), (board,))
    if large_after[board] is None:
        for line in _lines_threatened_from(small, cell, side):
            yield Fact("threatens_board", _names(board, line), (board,))


# A gain that a reply would make is a fault in the move that allows the reply.
_ALLOWED = {
    "wins_game": "allows_game",
    "wins_board": "allows_board",
    "lines_up_boards": "allows_lining_up",
    "blocks_small_line": "allows_block",
}


def _what_it_leaves(after: Position) -> Iterator[Fact]:
    """Yield the facts about the replies to a move. `after` is the position that it leads to."""
    gains = [(reply, gain) for reply in after.legal_moves for gain in _gains(after, reply)]
    for reply, gain in gains:
        if gain.kind in _ALLOWED:
            yield Fact(_ALLOWED[gain.kind], (reply,), gain.boards)

    for reply in after.legal_moves:
        if _keeps_in_board(after, reply):
            yield Fact("allows_keeping", (reply,), (place_of(reply)[0],))

    open_boards = boards_to_play(after)
    if len(open_boards) > 1:
        yield Fact("free_choice", (), open_boards)
    if target_board(after) is not None and not gains:
        yield Fact("sends_nowhere", (), open_boards)
    if all(_can_win_a_board(after.play(reply)) for reply in after.legal_moves):
        yield Fact("forces_board", after.legal_moves, open_boards)


def _can_win_a_board(position: Position) -> bool:
    """Say whether the side to move has a move that wins a small board."""
    for move in position.legal_moves:
        board, cell = place_of(move)
        if _lines_completed_at(_small_board(position, board), cell, position.turn):
            return True
    return False


# ---- Lines, on a small board or on the large one ------------------------------------------------

NineMarks = Sequence[str | None]  # a small board's pieces, or the large board's results


def _lines_completed_at(marks: NineMarks, place: int, side: str) -> list[tuple[int, ...]]:
    """Return the lines through `place` in which `side` has both other places. `place` is first."""
    return [(place, a, b) for a, b in _partners(place) if marks[a] == marks[b] == side]


def _lines_threatened_from(marks: NineMarks, place: int, side: str) -> list[tuple[int, ...]]:
    """Return the lines through `place` in which `side` has one other place, and one is free."""
    return [(place, a, b) for a, b in _partners(place) if {marks[a], marks[b]} == {side, None}]


def _partners(place: int) -> list[list[int]]:
    """Return the other two places of each line that goes through `place`."""
    return [[other for other in line if other != place] for line in LINES if place in line]


def _small_board(position: Position, board: int) -> NineMarks:
    grid = pieces(position)
    return [grid[GRID_NUMBERS[cell_name(board, cell)]] for cell in range(9)]


def _names(board: int, cells: Sequence[int]) -> tuple[str, ...]:
    return tuple(cell_name(board, cell) for cell in cells)
