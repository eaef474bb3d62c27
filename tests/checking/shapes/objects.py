"""A board and a player as objects, with emoji for marks, and negamax with alpha-beta."""

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Board:
    def __init__(self):
        self.cells = [None] * 9

    def available(self):
        return [n for n in range(9) if self.cells[n] is None]

    def place(self, cell, mark):
        self.cells[cell] = mark

    def undo(self, cell):
        self.cells[cell] = None

    def winner(self):
        cells = self.cells
        for a, b, c in LINES:
            if cells[a] is not None and cells[a] == cells[b] and cells[a] == cells[c]:
                return cells[a]
        return None


class Computer:
    def negamax(self, board, mark, alpha, beta):
        if board.winner() is not None:
            return -1
        best = -2
        for cell in board.available():
            board.place(cell, mark)
            score = -self.negamax(board, "❌" if mark == "⭕" else "⭕", -beta, -alpha)
            board.undo(cell)
            best = max(best, score)
            alpha = max(alpha, score)
            if alpha >= beta:
                break
        return 0 if best == -2 else best

    def choose(self, board):
        scores = {}
        for cell in board.available():
            board.place(cell, "⭕")
            scores[cell] = -self.negamax(board, "❌", -1, 1)
            board.undo(cell)
        return max(scores, key=scores.get)


# The game.
def play(board, computer):
    while board.available() and not board.winner():
        if len(board.available()) % 2:
            typed = input("Cell: ")
            if typed in map(str, board.available()):
                board.cells[int(typed)] = "❌"
        else:
            # The computer's turn.
            cell = computer.choose(board)
            board.cells[cell] = "⭕"
            # Its turn is over.


play(Board(), Computer())
