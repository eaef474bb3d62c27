"""A slow, plain solver that shares nothing with the engine. A state is (nine characters, turn)."""

from functools import cache
from itertools import product

CELLS = [column + row for row in "123" for column in "abc"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
STEPS = {step for a, b, c in LINES for step in [(a, b), (b, a), (b, c), (c, b)]}
OTHER = {"X": "O", "O": "X"}
DRAW = ("draw", None)


@cache
def lines_of(board, player):
    return [line for line in LINES if all(board[cell] == player for cell in line)]


@cache
def valid_states(rules):
    boards = ("".join(cells) for cells in product(".XO", repeat=9))
    return [
        (board, turn)
        for board, turn in product(boards, "XO")
        if board.count(OTHER[turn]) - board.count(turn) in (0, 1)
        and not lines_of(board, turn)
        and (rules != "three-pieces" or board.count(OTHER[turn]) <= 3)
    ]


def outcome(state, rules):
    board, turn = state
    if lines := lines_of(board, OTHER[turn]):
        cells = tuple(CELLS[cell] for cell in range(9) if any(cell in line for line in lines))
        return (turn if rules == "misere" else OTHER[turn]), cells
    return None if "." in board else (None, ())


@cache
def successors(state, rules):
    board, turn = state
    if outcome(state, rules):
        return {}

    def put(text, cell, mark):
        return text[:cell] + mark + text[cell + 1 :]

    free = [cell for cell in range(9) if board[cell] == "."]
    if rules == "three-pieces" and board.count(turn) == 3:
        return {
            CELLS[a] + CELLS[b]: (put(put(board, a, "."), b, turn), OTHER[turn])
            for a, b in sorted(STEPS)
            if board[a] == turn and b in free
        }
    if rules == "three-pieces" and len(free) == 9:
        free.remove(4)
    return {CELLS[cell]: (put(board, cell, turn), OTHER[turn]) for cell in free}


@cache
def solution(rules, drawn=frozenset()):
    """(result, plies) for the side to move, deepening one ply a round. Draws are left out."""
    solved, open_states = {}, set(valid_states(rules)) - drawn
    for state in open_states:
        if (end := outcome(state, rules)) and end[0]:
            solved[state] = ("win" if end[0] == state[1] else "loss", 0)
    for plies in range(1, 100):
        found = {}
        for state in open_states - solved.keys():
            replies = [solved.get(after, DRAW)[0] for after in successors(state, rules).values()]
            if "loss" in replies or set(replies) == {"win"}:
                found[state] = ("win" if "loss" in replies else "loss", plies)
        if not found:
            break
        solved |= found
    return solved


def values(state, rules, drawn=frozenset()):
    def mine(after):
        result, plies = solution(rules, drawn).get(after, DRAW)
        return DRAW if plies is None else ("loss" if result == "win" else "win", plies + 1)

    return {move: mine(after) for move, after in successors(state, rules).items()}


def merit(value):
    result, plies = value
    return 0 if result == "draw" else 100 - plies if result == "win" else plies - 100


def best(move_values):
    top = max(map(merit, move_values.values()))
    return [move for move, value in move_values.items() if merit(value) == top]
