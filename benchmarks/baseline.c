/* The yardstick: the original program's search in plain C, with a global board and both players
 * checked at every node. */
#include "timing.h"

int board[3][3];

int is_winner(int player)
{
    for (int i = 0; i < 3; ++i) {
        if (board[0][i] == player && board[1][i] == player && board[2][i] == player)
            return 1;
        if (board[i][0] == player && board[i][1] == player && board[i][2] == player)
            return 1;
    }
    return board[1][1] == player && ((board[0][0] == player && board[2][2] == player) ||
                                     (board[2][0] == player && board[0][2] == player));
}

int check_winner(void)
{
    return is_winner(1) ? 1 : is_winner(2) ? 2 : 0;
}

int is_full(void)
{
    for (int x = 0; x < 3; ++x)
        for (int y = 0; y < 3; ++y)
            if (board[x][y] == 0)
                return 0;
    return 1;
}

int minimax(int depth, int is_maximizing, int player)
{
    ++nodes;
    int winner = check_winner();
    if (winner != 0)
        return winner == player ? 10 - depth : depth - 10;
    if (is_full())
        return 0;

    int best_value = is_maximizing ? -1000 : 1000;
    for (int x = 0; x < 3; ++x)
        for (int y = 0; y < 3; ++y)
            if (board[x][y] == 0) {
                board[x][y] = is_maximizing ? player : 3 - player;
                int value = minimax(depth + 1, !is_maximizing, player);
                board[x][y] = 0;
                if (is_maximizing ? value > best_value : value < best_value)
                    best_value = value;
            }
    return best_value;
}

int search_empty_board(void)
{
    return minimax(0, 1, 1);
}
