"""A slow, plain solver that shares nothing with the engine.

A state is (nine characters, turn), and under vanishing also the pieces' cells, oldest first.
"""

from functools import cache
from itertools import count, permutations, product

CELLS = [column + row for row in "123" for column in "abc"]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
LINES_THAT_COUNT = {
    "classic": LINES,
    "misere": LINES,
    "three-pieces": LINES,
    "vanishing": LINES,
    "rows-and-columns": LINES[:6],  # a rule set that exists only in the tests
}
STEPS = {step for a, b, c in LINES for step in [(a, b), (b, a), (b, c), (c, b)]}
OTHER = {"X": "O", "O": "X"}
DRAW = ("draw", None)


@cache
def lines_of(board, player, rules="classic"):
    lines = LINES_THAT_COUNT[rules]
    return [line for line in lines if all(board[cell] == player for cell in line)]


def text_of(state):
    """Return the state in Tateti's notation."""
    board, turn, *order = state
    fields = [f"{board[:3]}/{board[3:6]}/{board[6:]}", turn, ",".join(CELLS[c] for c in order)]
    return " ".join(fields).rstrip()


def state_from(text):
    rows, turn, *order = text.replace(",", " ").split()
    return (rows.replace("/", ""), turn, *map(CELLS.index, order))


def aged(order, turn):
    """Return the vanishing state with these pieces. The last is not that of the side to move."""
    board = ["."] * 9
    for age, cell in enumerate(reversed(order)):
        board[cell] = turn if age % 2 else OTHER[turn]
    return ("".join(board), turn, *order)


@cache
def valid_states(rules):
    if rules == "vanishing":
        orders = (order for length in range(7) for order in permutations(range(9), length))
        states = (aged(order, turn) for order in orders for turn in "XO")
        return [state for state in states if not lines_of(*state[:2])]
    boards = ("".join(cells) for cells in product(".XO", repeat=9))
    return [
        (board, turn)
        for board, turn in product(boards, "XO")
        if board.count(OTHER[turn]) - board.count(turn) in (0, 1)
        and not lines_of(board, turn, rules)
        and (rules != "three-pieces" or board.count(OTHER[turn]) <= 3)
    ]


def outcome(state, rules):
    """Return the winner and the cells of the lines, or None if the game goes on."""
    board, turn = state[:2]
    if lines := lines_of(board, OTHER[turn], rules):
        cells = tuple(CELLS[cell] for cell in range(9) if any(cell in line for line in lines))
        return (turn if rules == "misere" else OTHER[turn]), cells
    return None if "." in board else (None, ())


@cache
def successors(state, rules):
    """Return the state after each legal move, by the move."""
    board, turn, *order = state
    if outcome(state, rules):
        return {}

    def put(text, cell, mark):
        return text[:cell] + mark + text[cell + 1 :]

    free = [cell for cell in range(9) if board[cell] == "."]
    if rules == "vanishing":
        if board.count(turn) == 3:
            oldest = next(cell for cell in order if board[cell] == turn)
            board = put(board, oldest, ".")
            order.remove(oldest)
        return {CELLS[cell]: (put(board, cell, turn), OTHER[turn], *order, cell) for cell in free}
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
    """Return (result, plies) for the side to move, in every state that is not a draw.

    Each round finds the states that are one ply further from the end than those of the last.
    """
    solved, won, lost, waiting = {}, set(), set(), {}
    for state in set(valid_states(rules)) - drawn:
        if not (end := outcome(state, rules)):
            waiting[state] = frozenset(successors(state, rules).values())
        elif end[0]:
            solved[state] = ("win" if end[0] == state[1] else "loss", 0)
    found = dict(solved)
    for plies in count(1):
        for state, (result, _) in found.items():
            (won if result == "win" else lost).add(state)
            waiting.pop(state, None)
        found = {
            state: ("loss" if replies <= won else "win", plies)
            for state, replies in waiting.items()
            if replies <= won or replies & lost
        }
        if not found:
            break
        solved |= found
    return solved


def values(state, rules, drawn=frozenset()):
    """Return each legal move's (result, plies), for the side that makes it."""

    def value_of_reaching(after):
        result, plies = solution(rules, drawn).get(after, DRAW)
        return DRAW if plies is None else ("loss" if result == "win" else "win", plies + 1)

    return {move: value_of_reaching(after) for move, after in successors(state, rules).items()}


def merit(value):
    """Return a number that is higher for a better value."""
    result, plies = value
    if result == "draw":
        return 0
    return 100 - plies if result == "win" else plies - 100


def best(move_values):
    """Return the moves that share the best value."""
    top = max(map(merit, move_values.values()))
    return [move for move, value in move_values.items() if merit(value) == top]
