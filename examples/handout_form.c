/* Minimax over board[x][y], where x is the column. It scores every win alike, so it is correct
   but sometimes slower than it could be. */

int board[3][3]; /* 0 is empty, 1 is X and 2 is O */

static int has_line(int p)
{
    for (int i = 0; i < 3; i++)
        if ((board[i][0] == p && board[i][1] == p && board[i][2] == p) ||
            (board[0][i] == p && board[1][i] == p && board[2][i] == p))
            return 1;
    return board[1][1] == p &&
           ((board[0][0] == p && board[2][2] == p) || (board[2][0] == p && board[0][2] == p));
}

/* 1, 0 or -1 for the player to move, whose best cell goes in *choice. */
static int search(int player, int **choice)
{
    int best = -2, *reply;
    if (has_line(3 - player))
        return -1;
    for (int x = 0; x < 3; x++)
        for (int y = 0; y < 3; y++)
            if (board[x][y] == 0) {
                board[x][y] = player;
                int value = -search(3 - player, &reply);
                board[x][y] = 0;
                if (value > best) {
                    best = value;
                    *choice = &board[x][y];
                }
            }
    return best == -2 ? 0 : best;
}

void ia_move(int player)
{
    int *choice;
    search(player, &choice);
    *choice = player;
}
