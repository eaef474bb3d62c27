"""A slow, plain referee for Ultimate. A state is (81 characters, turn, board 0 to 8 or None)."""

from functools import lru_cache

from support.naive import LINES, OTHER

CELLS = [column + row for row in "123456789" for column in "abcdefghi"]
BOARDS = [
    [9 * (top + y) + left + x for y in range(3) for x in range(3)]
    for top in (0, 3, 6)
    for left in (0, 3, 6)
]
START = ("." * 81, "X", None)


@lru_cache(maxsize=30_000)
def result(nine):
    """Return the winner of nine marks, or "=" for a draw, or "." while the board is open."""
    for a, b, c in LINES:
        if nine[a] == nine[b] == nine[c] in "XO":
            return nine[a]
    return "." if "." in nine else "="


def large(grid):
    """Return the large board: the result of each small one, as nine marks."""
    return "".join(result("".join(grid[cell] for cell in board)) for board in BOARDS)


def outcome(state, by_majority=False):
    """Return the winner and the cells of the winning boards, or None if the game goes on."""
    boards = large(state[0])
    winner = result(boards)
    if winner == ".":
        return None
    if winner == "=":
        if by_majority and boards.count("X") != boards.count("O"):
            return max("XO", key=boards.count), ()
        return None, ()
    lines = [line for line in LINES if all(boards[board] == winner for board in line)]
    cells = {cell for line in lines for board in line for cell in BOARDS[board]}
    return winner, tuple(CELLS[cell] for cell in sorted(cells))


def legal_moves(state):
    grid, _, target = state
    boards = large(grid)
    allowed = [b for b in range(9) if boards[b] == "." and target in (b, None)]
    cells = sorted(cell for board in allowed for cell in BOARDS[board] if grid[cell] == ".")
    return [CELLS[cell] for cell in cells] if result(boards) == "." else []


def after(state, move):
    grid, turn, _ = state
    assert move in legal_moves(state)
    cell = CELLS.index(move)
    grid = grid[:cell] + turn + grid[cell + 1 :]
    (target,) = (board.index(cell) for board in BOARDS if cell in board)
    boards = large(grid)
    return grid, OTHER[turn], target if boards[target] == result(boards) == "." else None


def text_of(state):
    grid, turn, target = state
    rows = "/".join(grid[start : start + 9] for start in range(0, 81, 9))
    return f"{rows} {turn} {'*' if target is None else target + 1}"


def state_from(text):
    rows, turn, target = text.split()
    return rows.replace("/", ""), turn, None if target == "*" else int(target) - 1


def room(state):
    """Count the free cells of the open boards."""
    grid, boards = state[0], large(state[0])
    return sum(grid[cell] == "." for b in range(9) if boards[b] == "." for cell in BOARDS[b])


@lru_cache(maxsize=100_000)
def solve(state, by_majority=False):
    """Return 1 if the side to move wins, 0 for a draw and -1 if it loses, by brute force."""
    if end := outcome(state, by_majority):
        return {state[1]: 1, None: 0}.get(end[0], -1)
    best = -1
    for move in legal_moves(state):
        best = max(best, -solve(after(state, move), by_majority))
        if best == 1:
            break
    return best


def random_game(rng, start=START):
    """Play random moves to the end, and return every state, including the first and the last."""
    states = [start]
    while moves := legal_moves(states[-1]):
        states.append(after(states[-1], rng.choice(moves)))
    return states
