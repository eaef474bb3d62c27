/* The hand-out's first form, with its game in the terminal. */
#include <stdio.h>

int board[3][3];

int is_empty(int x, int y) {
    return board[x][y] == 0;
}

void add_piece(int x, int y, int player) {
    board[x][y] = player;
}

void remove_piece(int x, int y) {
    board[x][y] = 0;
}

int is_winner(int player) {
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

int is_full_board(void) {
    for (int n = 0; n < 9; n++)
        if (is_empty(n % 3, n / 3))
            return 0;
    return 1;
}

int minimax(int depth, int is_max) {
    if (is_winner(1))
        return 10 - depth;
    if (is_winner(2))
        return depth - 10;
    if (is_full_board())
        return 0;
    int best = is_max ? -1000 : 1000;
    for (int x = 0; x < 3; x++) {
        for (int y = 0; y < 3; y++) {
            if (is_empty(x, y)) {
                add_piece(x, y, is_max ? 1 : 2);
                int value = minimax(depth + 1, !is_max);
                remove_piece(x, y);
                if (is_max ? value > best : value < best) {
                    best = value;
                }
            }
        }
    }
    return best;
}

void ia_move(int player) {
    int best = 1000, best_x = 0, best_y = 0;
    for (int x = 0; x < 3; x++) {
        for (int y = 0; y < 3; y++) {
            if (is_empty(x, y)) {
                add_piece(x, y, player);
                int value = minimax(0, 1);
                remove_piece(x, y);
                if (value < best) {
                    best = value;
                    best_x = x;
                    best_y = y;
                }
            }
        }
    }
    add_piece(best_x, best_y, player);
}

/* The game. */
int main(void) {
    int x, y;
    for (int round = 0; round < 4; round++) {
        do
            scanf("%d %d", &x, &y);
        while (x < 0 || x > 2 || y < 0 || y > 2 || board[x][y]);
        board[x][y] = 1;
        if (is_winner(1))
            break;
        /* The computer's turn. */
        ia_move(2);
        /* Its turn is over. */
        if (is_winner(2))
            break;
    }
}
