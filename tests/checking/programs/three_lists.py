"""Three lists of 0, 1 and -1, and a search that returns [row, column, score]."""

HUMAN, COMPUTER = -1, 1


def wins(state, player):
    diagonals = [[state[n][n] for n in range(3)], [state[n][2 - n] for n in range(3)]]
    return [player] * 3 in [*state, *map(list, zip(*state, strict=True)), *diagonals]


def minimax(state, depth, player):
    if wins(state, COMPUTER) or wins(state, HUMAN) or depth == 0:
        return [-1, -1, wins(state, COMPUTER) - wins(state, HUMAN)]
    best = [-1, -1, -2 * player]
    for row in range(3):
        for column in range(3):
            if state[row][column] == 0 and best[2] != player:
                state[row][column] = player
                score = minimax(state, depth - 1, -player)[2]
                state[row][column] = 0
                if score * player > best[2] * player:
                    best = [row, column, score]
    return best
