"""Plain facts about a move in Ultimate, worked out from the rules, each with its marks.

The engine says which move is better, but only with a number. A fact says something that a person
can see: "e5 wins the centre board", or "d4 gives O a free choice of board".
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tateti.learn.marks import LargeLine, Loop, Marks, Play, WonBoard
from tateti.position import (
    Position,
    boards_to_play,
    opponent,
    small_board_results,
    state_of,
    target_board,
)
from tateti.rules.base import LINES, MARKS, Line
from tateti.rules.ultimate import cell_name, place_of, small_board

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

Nine = tuple[str | None, ...]  # a small board's pieces, or the large board's results


class Fact(NamedTuple):
    """Something that is true of one move."""

    theme: str  # one of IS_GOOD
    board: int  # the small board, from 0, that a sentence about it may name
    marks: Marks


def facts_about(position: Position, move: str) -> dict[str, Fact]:
    """Return the facts that hold for a legal move by their theme, the weightiest first."""
    after, origin = position.play(move), Marks(Play(position.turn, move))
    facts = list(gains(position, move))
    if _keeps_in_board(position, move):
        board, _ = place_of(move)
        facts.append(Fact("keeps-in-board", board, Marks(sent_to=(board,))))
    if not after.outcome:
        facts += _what_it_leaves(after)
    first_of_each = {fact.theme: fact for fact in reversed(facts)}
    in_order = [first_of_each[theme] for theme in IS_GOOD if theme in first_of_each]
    return {fact.theme: fact._replace(marks=origin | fact.marks) for fact in in_order}


def gains(position: Position, move: str) -> Iterator[Fact]:
    """Yield what a move wins, blocks or threatens as soon as it is played, the weightiest first."""
    side, other = position.turn, opponent(position.turn)
    board, cell = place_of(move)
    small = tuple(MARKS[one] if one else None for one in small_board(state_of(position), board))

    def loop(owner: str, line: Line) -> Marks:
        return Marks(loops=(Loop(owner, tuple(cell_name(board, place) for place in line)),))

    def large_line(owner: str, line: Line | None) -> Marks:
        return Marks(large_lines=(LargeLine(owner, line),) if line else ())

    made = _line_through(small, cell, side, side)
    closes_board = made or small.count(None) == 1
    if closes_board:  # only then does the large board change
        large, outcome = small_board_results(position), position.play(move).outcome
        won = loop(side, made) | Marks(won_boards=(WonBoard(side, board),)) if made else Marks()
        if outcome and outcome.winner == side:  # by majority, that may happen with no line
            line = _line_through(large, board, side, side) if made else None
            yield Fact("wins-game", board, won | large_line(side, line))
        if line := _line_through(large, board, other, other):
            yield Fact("blocks-large-line", board, won | large_line(other, line))
        if made:
            yield Fact("wins-board", board, won)
        if made and (line := _line_through(large, board, side, None)):
            yield Fact("lines-up-boards", board, won | large_line(side, line))
    if line := _line_through(small, cell, other, other):
        yield Fact("blocks-small-line", board, loop(other, line))
    if not closes_board and (line := _line_through(small, cell, side, None)):
        yield Fact("two-in-a-row", board, loop(side, line))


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
    found = (gain for move in position.legal_moves for gain in gains(position, move))
    return any(gain.theme == "wins-board" for gain in found)


@lru_cache(maxsize=10_000)  # the same few boards are looked at again for every reply
def _line_through(nine: Nine, place: int, one: str, another: str | None) -> Line | None:
    """Return a line through `place` whose other two places hold `one` and `another`, if any."""
    for line in LINES:
        if place in line and {nine[at] for at in line if at != place} == {one, another}:
            return line
    return None
