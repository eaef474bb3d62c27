"""What a move in Ultimate does, found by trying it with the naive referee."""

from support import naive_ultimate as naive
from support.naive import LINES, OTHER

BOARD_OF = {
    naive.CELLS[cell]: number for number, board in enumerate(naive.BOARDS) for cell in board
}
ALLOWED = {
    "allows-game": "wins-game",
    "allows-board": "wins-board",
    "allows-lining-up": "lines-up-boards",
    "allows-block": "blocks-small-line",
}


def with_piece(grid, move, side):
    cell = naive.CELLS.index(move)
    return grid[:cell] + side + grid[cell + 1 :]


def nine(grid, board):
    return "".join(grid[cell] for cell in naive.BOARDS[board])


def wins_board(grid, move, side):
    return naive.result(nine(with_piece(grid, move, side), BOARD_OF[move])) == side


def twos(marks, side):
    """Return the lines in which a side has two, and the third is free."""
    return {line for line in LINES if sorted(marks[at] for at in line) == [".", side, side]}


def gains(state, move, by_majority=False):
    """Return what a move does at once."""
    grid, side, _ = state
    board, after = BOARD_OF[move], with_piece(grid, move, side)
    large, large_after = naive.large(grid), naive.large(after)
    if_theirs = large[:board] + OTHER[side] + large[board + 1 :]
    end = naive.outcome((after, OTHER[side], None), by_majority)
    claims = {
        "wins-game": end and end[0] == side,
        "wins-board": large_after[board] == side,
        "lines-up-boards": twos(large_after, side) - twos(large, side),
        "blocks-large-line": large_after[board] != "." and naive.result(if_theirs) == OTHER[side],
        "blocks-small-line": wins_board(grid, move, OTHER[side]),
        "two-in-a-row": large_after[board] == "."
        and twos(nine(after, board), side) - twos(nine(grid, board), side),
    }
    return {theme for theme, holds in claims.items() if holds}


def open_boards(state):
    return {BOARD_OF[move] for move in naive.legal_moves(state)}


def can_win_a_board(state):
    return any(wins_board(state[0], move, state[1]) for move in naive.legal_moves(state))


def themes(state, move, by_majority=False):
    """Return the theme of every fact that is true of a move."""
    after = naive.after(state, move)
    replies = naive.legal_moves(after)
    of_replies = {theme for reply in replies for theme in gains(after, reply, by_majority)}
    claims = {
        **{fault: gain in of_replies for fault, gain in ALLOWED.items()},
        "keeps-in-board": after[2] == BOARD_OF[move],
        "allows-keeping": any(naive.after(after, r)[2] == BOARD_OF[r] for r in replies),
        "free-choice": len(open_boards(after)) > 1,
        "sends-nowhere": after[2] is not None and not of_replies,
        "forces-board": replies and all(can_win_a_board(naive.after(after, r)) for r in replies),
    }
    return gains(state, move, by_majority) | {theme for theme in claims if claims[theme]}


def check_marks(state, theme, marks, board):
    """Check that the marks of a fact, and the board that it names, are what make it true."""
    assert marks.origin.side == state[1]
    move, after = marks.origin.move, naive.after(state, marks.origin.move)
    if theme in ("free-choice", "sends-nowhere", "forces-board", "keeps-in-board"):
        assert set(marks.sent_to) == open_boards(after)
        return
    if theme.startswith("allows-"):
        ((side, move),) = marks.plays
        assert side == after[1]
        state, after = after, naive.after(after, move)
        if theme == "allows-keeping":
            assert after[2] == board == BOARD_OF[move]
            return
        theme = ALLOWED[theme]

    side, large = state[1], naive.large(after[0])
    assert theme in gains(state, move)
    assert board == BOARD_OF[move]
    assert marks.won_boards in ((), ((side, board),))
    if marks.won_boards or "board" in theme:
        assert large[board] == side
        assert marks.won_boards
    for owner, cells in marks.loops:
        assert move in cells
        places = tuple(naive.BOARDS[board].index(naive.CELLS.index(cell)) for cell in cells)
        assert places in LINES
        others = sorted(state[0][naive.CELLS.index(cell)] for cell in cells if cell != move)
        assert others == ([".", side] if theme == "two-in-a-row" else [owner, owner])
        assert (owner == side) == (theme != "blocks-small-line")
    assert marks.loops or theme == "blocks-large-line"
    if theme in ("wins-game", "blocks-large-line", "lines-up-boards"):
        ((owner, boards),) = marks.large_lines
        assert boards in LINES
        assert (owner == side) == (theme != "blocks-large-line")
        others = sorted(large[other] for other in boards if other != board)
        assert others == ([".", side] if theme == "lines-up-boards" else [owner, owner])
