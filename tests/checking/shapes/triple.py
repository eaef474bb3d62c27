"""Three lists of 0, 1 and -1, and a search with a depth that returns [row, column, score]."""

HUMAN, COMPUTER = -1, 1


def wins(state, player):
    (a, b, c), (d, e, f), (g, h, i) = state
    lines = [a + b + c, d + e + f, g + h + i, a + d + g, b + e + h, c + f + i, a + e + i, c + e + g]
    return 3 * player in lines


def empty_cells(state):
    return [(row, column) for row in range(3) for column in range(3) if state[row][column] == 0]


def minimax(state, depth, player):
    if wins(state, -player):
        return [0, 0, -player]
    if depth == 0 or not empty_cells(state):
        return [0, 0, 0]
    best = [0, 0, -2 * player]
    for row, column in empty_cells(state):
        state[row][column] = player
        score = minimax(state, depth - 1, -player)[2]
        state[row][column] = 0
        if score * player > best[2] * player:
            best = [row, column, score]
        if score == player:
            break
    return best


# The game.
def main():
    state = [[0] * 3 for _ in range(3)]
    while empty_cells(state) and not wins(state, COMPUTER):
        try:
            row, column = map(int, input("Row and column: ").split(","))
            empty_cells(state).index((row, column))
        except:  # noqa: E722
            continue
        state[row][column] = HUMAN
        if empty_cells(state):
            # The computer's turn.
            move = minimax(state, 9, COMPUTER)
            state[move[0]][move[1]] = COMPUTER
            # Its turn is over.


if __name__ == "__main__":
    main()
