/* The yardstick: the original program's search in plain C, with a global board and both players
 * checked at every node. Prints the nodes visited and the fastest of N searches, in seconds. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int board[3][3];
long nodes;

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

static double now(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)(time.tv_sec % 100000) + time.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
    double fastest = 1e9;
    int score = 0;
    for (int runs = argc > 1 ? atoi(argv[1]) : 1; runs > 0; --runs) {
        nodes = 0;
        double start = now();
        score = minimax(0, 1, 1);
        double taken = now() - start;
        if (taken < fastest)
            fastest = taken;
    }
    printf("%ld %.9f\n", nodes, fastest);
    return score != 0; /* the empty board is a draw */
}
