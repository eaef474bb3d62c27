"""Plain facts about a move in Ultimate, worked out from the rules, each with its marks.

The engine says which move is better, but only with a number. A fact says something that a person
can see: "e5 wins the centre board", or "d4 gives O a free choice of board".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tateti.learn.marks import LargeLine, Loop, Marks, Play, WonBoard
from tateti.position import (
    Position,
    boards_to_play,
    opponent,
    pieces,
    small_board_results,
    target_board,
)
from tateti.rules.base import LINES
from tateti.rules.ultimate import GRID_NUMBERS, cell_name, place_of

# Every theme of a fact, the weightiest first, and whether it is good for the side that moves.
# Each is a key in the catalogues' [does] section.
IS_GOOD = {
    "wins-game": True,
    "allows-game": False,  # the opponent can win the game with the next move
    "blocks-large-line": True,  # it closes a board that would have won the game for the opponent
    "wins-board": True,
    "allows-board": False,  # the opponent can win a small board with the next move
    "lines-up-boards": True,  # it makes two won boards in a line whose third is open
    "allows-lining-up": False,  # the opponent can do that with the next move
    "forces-board": True,  # after every reply, the player can win a small board
    "free-choice": False,  # the opponent may choose among the open boards
    "blocks-small-line": True,  # it takes a cell that would have won a board for the opponent
    "two-in-a-row": True,  # it makes two in a row in a small board, with the third cell free
    "sends-nowhere": True,  # where it sends the opponent, no move wins, blocks or threatens
    "keeps-in-board": True,  # it sends the opponent to the board that it was played in
    "allows-block": False,  # the opponent can take a cell that would have won the player a board
    "allows-keeping": False,  # the opponent can keep the play in one board with the next move
}

# A gain that a reply would make is a fault in the move that allows the reply.
_ALLOWED = {
    "wins-game": "allows-game",
    "wins-board": "allows-board",
    "lines-up-boards": "allows-lining-up",
    "blocks-small-line": "allows-block",
}


class Fact(NamedTuple):
    """Something that is true of one move."""

    theme: str  # one of IS_GOOD
    board: int  # the small board, from 0, that a sentence about it may name
    marks: Marks


def facts_about(position: Position, move: str) -> dict[str, Fact]:
    """Return the facts that hold for a legal move by their theme, the weightiest first."""
    after, origin = position.play(move), Play(position.turn, move)
    facts = list(gains(position, move))
    if _keeps_in_board(position, move):
        board, _ = place_of(move)
        facts.append(Fact("keeps-in-board", board, Marks(sent_to=(board,))))
    if not after.outcome:
        facts += _what_it_leaves(after)
    first_of_each: dict[str, Fact] = {}
    for fact in facts:
        first_of_each.setdefault(fact.theme, fact._replace(marks=Marks(origin) | fact.marks))
    return {theme: first_of_each[theme] for theme in IS_GOOD if theme in first_of_each}


def gains(position: Position, move: str) -> Iterator[Fact]:
    """Yield what a move wins, blocks or threatens as soon as it is played, the weightiest first."""
    side, other, after = position.turn, opponent(position.turn), position.play(move)
    board, cell = place_of(move)
    large, small = small_board_results(after), _small_board(after, board)

    def loops(owner: str, lines: list[tuple[int, ...]]) -> Marks:
        names = [tuple(cell_name(board, place) for place in line) for line in lines[:1]]
        return Marks(loops=tuple(Loop(owner, line) for line in names))

    def large_line(owner: str, lines: list[tuple[int, ...]]) -> Marks:
        return Marks(large_lines=tuple(LargeLine(owner, line) for line in lines[:1]))

    # On the large board.
    won, lines_made = Marks(), []
    if large[board] == side:
        won = loops(side, _completed_at(small, cell, side))
        won = won._replace(won_boards=(WonBoard(side, board),))
        lines_made = _completed_at(large, board, side)
    # Where the side with more boards wins a full large board, a game can be won with no line.
    if after.outcome and after.outcome.winner == side:
        yield Fact("wins-game", board, won | large_line(side, lines_made))
    if large[board] is not None and (lines := _completed_at(large, board, other)):
        yield Fact("blocks-large-line", board, won | large_line(other, lines))
    if large[board] == side:
        yield Fact("wins-board", board, won)
        if lines := _threatened_from(large, board, side):
            yield Fact("lines-up-boards", board, won | large_line(side, lines))

    # On the small board.
    if lines := _completed_at(small, cell, other):
        yield Fact("blocks-small-line", board, loops(other, lines))
    if large[board] is None and (lines := _threatened_from(small, cell, side)):
        yield Fact("two-in-a-row", board, loops(side, lines))


def _keeps_in_board(position: Position, move: str) -> bool:
    """Say whether a move sends the opponent to the board that it is played in."""
    board, cell = place_of(move)
    return cell == board and target_board(position.play(move)) == board


def _what_it_leaves(after: Position) -> Iterator[Fact]:
    """Yield the facts about the replies to a move. `after` is the position that it leads to."""
    can_gain = False
    for reply in after.legal_moves:
        the_reply = Marks(plays=(Play(after.turn, reply),))
        for gain in gains(after, reply):
            can_gain = True
            if gain.theme in _ALLOWED:
                yield Fact(_ALLOWED[gain.theme], gain.board, the_reply | gain.marks)
        if _keeps_in_board(after, reply):
            yield Fact("allows-keeping", place_of(reply)[0], the_reply)

    boards = boards_to_play(after)
    if len(boards) > 1:
        yield Fact("free-choice", boards[0], Marks(sent_to=boards))
    if target_board(after) is not None and not can_gain:
        yield Fact("sends-nowhere", boards[0], Marks(sent_to=boards))
    if all(_can_win_a_board(after.play(reply)) for reply in after.legal_moves):
        yield Fact("forces-board", boards[0], Marks(sent_to=boards))


def _can_win_a_board(position: Position) -> bool:
    """Say whether the side to move has a move that wins a small board."""
    for move in position.legal_moves:
        board, cell = place_of(move)
        if _completed_at(_small_board(position, board), cell, position.turn):
            return True
    return False


# ---- Lines, on a small board or on the large one ------------------------------------------------

Nine = Sequence[str | None]  # a small board's pieces, or the large board's results


def _completed_at(nine: Nine, place: int, side: str) -> list[tuple[int, ...]]:
    """Return the lines through `place` in which `side` has both other places."""
    return [line for line in LINES if _others(nine, line, place) == {side}]


def _threatened_from(nine: Nine, place: int, side: str) -> list[tuple[int, ...]]:
    """Return the lines through `place` in which `side` has one other place, and one is free."""
    return [line for line in LINES if _others(nine, line, place) == {side, None}]


def _others(nine: Nine, line: tuple[int, ...], place: int) -> set[str | None]:
    """Return what a line's other two places hold, or nothing if it does not go through `place`."""
    return {nine[other] for other in line if other != place} if place in line else set()


def _small_board(position: Position, board: int) -> Nine:
    grid = pieces(position)
    return [grid[GRID_NUMBERS[cell_name(board, cell)]] for cell in range(9)]
