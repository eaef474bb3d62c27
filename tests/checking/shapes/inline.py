"""A board that is a string, a pair of searches, and a move that is chosen in the game loop."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def utility(board):
    for a, b, c in LINES:
        if board[a] != "." and board[a] == board[b] == board[c]:
            return 1 if board[a] == "o" else -1
    return 0


def result(board, cell, mark):
    return board[:cell] + mark + board[cell + 1 :]


def max_value(board):
    if utility(board) != 0 or "." not in board:
        return utility(board)
    best = -2
    for cell in range(9):
        if board[cell] == "." and best < 1:
            best = max(best, min_value(result(board, cell, "o")))
    return best


def min_value(board):
    if utility(board) != 0 or "." not in board:
        return utility(board)
    best = 2
    for cell in range(9):
        if board[cell] == "." and best > -1:
            best = min(best, max_value(result(board, cell, "x")))
    return best


# The game.
def main():
    board = "........."
    while "." in board and not utility(board):
        cell = int(input("Cell: "))
        if board[cell] != ".":
            continue
        board = board[:cell] + "x" + board[cell + 1 :]
        if "." in board:
            # The computer's turn.
            best, move = -2, 0
            for cell in range(9):
                if board[cell] == ".":
                    value = min_value(result(board, cell, "o"))
                    if value > best:
                        best, move = value, cell
            board = board[:move] + "o" + board[move + 1 :]
            # Its turn is over.


main()
