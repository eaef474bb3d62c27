/* Our own `minimax` of _minimax.pyx in plain C, to be built with our flags: the same checks, the
 * same horizon and the same count, but no recording for the explorer. */
#include "timing.h"

static int is_winner(int board[3][3], int player)
{
    int lines = 0;
    for (int i = 0; i < 3; ++i) {
        lines |= board[0][i] & board[1][i] & board[2][i];
        lines |= board[i][0] & board[i][1] & board[i][2];
    }
    lines |= board[0][0] & board[1][1] & board[2][2];
    lines |= board[2][0] & board[1][1] & board[0][2];
    return (lines & player) != 0;
}

static int is_full(int board[3][3])
{
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            if (board[x][y] == 0)
                return 0;
    return 1;
}

int sign = 1, horizon = 9;

static int minimax(int board[3][3], int depth, int is_maximizing, int player)
{
    int mover = is_maximizing ? player : 3 - player;
    ++nodes;
    if (is_winner(board, 3 - mover))
        return sign * (is_maximizing ? depth - 10 : 10 - depth);
    if (is_full(board) || depth == horizon)
        return 0;

    int best_value = is_maximizing ? -30000 : 30000;
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            if (board[x][y] == 0) {
                board[x][y] = mover;
                int value = minimax(board, depth + 1, !is_maximizing, player);
                board[x][y] = 0;
                if (is_maximizing ? value > best_value : value < best_value)
                    best_value = value;
            }
    return best_value;
}

int empty_board[3][3];

int search_empty_board(void)
{
    return minimax(empty_board, 0, 1, 1);
}
