"""A global list of nine, and a game loop with no main guard."""

board = [" "] * 9
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def gano(mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)


def minimax(is_maximizing):
    if gano("O"):
        return 1
    if gano("X"):
        return -1
    scores = []
    for n in range(9):
        if board[n] == " " and (1 if is_maximizing else -1) not in scores:
            board[n] = "O" if is_maximizing else "X"
            scores.append(minimax(not is_maximizing))
            board[n] = " "
    return (max if is_maximizing else min)(scores, default=0)


def best_move():
    scores = {}
    for cell in range(9):
        if board[cell] == " ":
            board[cell] = "O"
            scores[cell] = minimax(False)
            board[cell] = " "
    return max(scores, key=scores.get)


while " " in board:
    board[int(input("Your move: "))] = "X"
    board[best_move()] = "O"
