"""CS50's form, finished. Each half of the search stops at the first win that it finds."""

X, O, EMPTY = "X", "O", None  # noqa: E741


def player(board):
    cells = board[0] + board[1] + board[2]
    return O if cells.count(X) > cells.count(O) else X


def actions(board):
    return [(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY]


def result(board, action):
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    (a, b, c), (d, e, f), (g, h, i) = board
    lines = [(a, b, c), (d, e, f), (g, h, i), (a, d, g), (b, e, h), (c, f, i), (a, e, i), (c, e, g)]
    for first, second, third in lines:
        if first is not EMPTY and first == second == third:
            return first
    return None


def terminal(board):
    return winner(board) is not None or not actions(board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


def max_value(board):
    if terminal(board):
        return utility(board)
    highest = -2
    for action in actions(board):
        highest = max(highest, min_value(result(board, action)))
        if highest == 1:
            break
    return highest


def min_value(board):
    if terminal(board):
        return utility(board)
    lowest = 2
    for action in actions(board):
        lowest = min(lowest, max_value(result(board, action)))
        if lowest == -1:
            break
    return lowest


def minimax(board):
    scored = []
    for action in actions(board):
        after = result(board, action)
        scored.append((min_value(after) if player(board) == X else -max_value(after), action))
    return max(scored)[1]
