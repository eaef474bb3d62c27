/* The hand-out's first form, finished. It plays only player 2. */

int board[3][3]; /* board[x][y], where x is the column: 0 is empty, 1 is X and 2 is O */

int is_empty(int x, int y)
{
    return board[x][y] == 0;
}

int add_piece(int x, int y, int player)
{
    if (x < 0 || x > 2 || y < 0 || y > 2 || board[x][y] != 0)
        return 0;
    board[x][y] = player;
    return 1;
}

void remove_piece(int x, int y)
{
    board[x][y] = 0;
}

int is_winner(int player)
{
    for (int i = 0; i < 3; i++) {
        if (board[i][0] == player && board[i][1] == player && board[i][2] == player)
            return 1;
        if (board[0][i] == player && board[1][i] == player && board[2][i] == player)
            return 1;
    }
    if (board[0][0] == player && board[1][1] == player && board[2][2] == player)
        return 1;
    return board[2][0] == player && board[1][1] == player && board[0][2] == player;
}

int is_full_board(void)
{
    for (int n = 0; n < 9; n++)
        if (is_empty(n % 3, n / 3))
            return 0;
    return 1;
}

int minimax(int depth, int isMaxPlayer)
{
    if (is_winner(1))
        return 10 - depth;
    if (is_winner(2))
        return -10 + depth;
    if (is_full_board())
        return 0;

    int best = isMaxPlayer ? -1000 : 1000;
    for (int x = 0; x < 3; x++)
        for (int y = 0; y < 3; y++)
            if (is_empty(x, y)) {
                add_piece(x, y, isMaxPlayer ? 1 : 2);
                int value = minimax(depth + 1, !isMaxPlayer);
                remove_piece(x, y);
                if (isMaxPlayer ? value > best : value < best)
                    best = value;
            }
    return best;
}

void ia_move(int currentPlayer)
{
    int bestValue = 1000, bestX = -1, bestY = -1;
    for (int x = 0; x < 3; x++)
        for (int y = 0; y < 3; y++)
            if (is_empty(x, y)) {
                add_piece(x, y, currentPlayer);
                int moveValue = minimax(0, 1);
                remove_piece(x, y);
                if (moveValue < bestValue) {
                    bestValue = moveValue;
                    bestX = x;
                    bestY = y;
                }
            }
    add_piece(bestX, bestY, currentPlayer);
}
