/* The hand-out's second form, finished. It plays either side. */

int board[3][3];

int check_winner(void)
{
    for (int i = 0; i < 3; i++) {
        if (board[i][0] != 0 && board[i][0] == board[i][1] && board[i][1] == board[i][2])
            return board[i][0];
        if (board[0][i] != 0 && board[0][i] == board[1][i] && board[1][i] == board[2][i])
            return board[0][i];
    }
    if (board[0][0] == board[1][1] && board[1][1] == board[2][2])
        return board[1][1];
    if (board[2][0] == board[1][1] && board[1][1] == board[0][2])
        return board[1][1];
    return 0;
}

int is_full(void)
{
    for (int x = 0; x < 3; x++)
        for (int y = 0; y < 3; y++)
            if (board[x][y] == 0)
                return 0;
    return 1;
}

int minimax(int depth, int is_maximizing, int player)
{
    int winner = check_winner();
    if (winner != 0)
        return winner == player ? 1 : -1;
    if (is_full())
        return 0;

    int best = is_maximizing ? -1000 : 1000;
    int opponent = player == 1 ? 2 : 1;
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j)
            if (board[i][j] == 0) {
                board[i][j] = is_maximizing ? player : opponent;
                int value = minimax(depth + 1, !is_maximizing, player);
                board[i][j] = 0;
                if (is_maximizing ? value > best : value < best)
                    best = value;
            }
    return best;
}

void ia_move_minimax(int currentPlayer)
{
    int best_value = -10000, best_x = -1, best_y = -1;
    for (int x = 0; x < 3; ++x)
        for (int y = 0; y < 3; ++y)
            if (board[x][y] == 0) {
                board[x][y] = currentPlayer;
                int value = minimax(0, 0, currentPlayer);
                board[x][y] = 0;
                if (value > best_value) {
                    best_value = value;
                    best_x = x;
                    best_y = y;
                }
            }
    if (best_x != -1)
        board[best_x][best_y] = currentPlayer;
}
