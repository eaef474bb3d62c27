def minimax(board):
    return 1, 1
