/* A struct with an enum for the cells, and a count of the moves that tells a full board. */
#include <stdio.h>

typedef enum { CROSS = 1, NOUGHT, NOBODY } Mark;
typedef struct { Mark cells[3][3]; int moves; } Game;
typedef struct { int row, column; } Move;

int has_won(const Game *game, Mark mark) {
    int down = 0, up = 0;
    for (int i = 0; i < 3; i++) {
        int in_row = 0, in_column = 0;
        for (int j = 0; j < 3; j++) {
            in_row += game->cells[i][j] == mark;
            in_column += game->cells[j][i] == mark;
        }
        if (in_row == 3 || in_column == 3)
            return 1;
        down += game->cells[i][i] == mark;
        up += game->cells[i][2 - i] == mark;
    }
    return down == 3 || up == 3;
}

int minimax(Game *game, Mark turn) {
    if (has_won(game, NOUGHT))
        return 1;
    if (has_won(game, CROSS))
        return -1;
    if (game->moves == 9)
        return 0;
    int best = turn == NOUGHT ? -5 : 5;
    for (int n = 0; n < 9; n++) {
        if (game->cells[n / 3][n % 3] == NOBODY) {
            game->cells[n / 3][n % 3] = turn;
            game->moves += 1;
            int score = minimax(game, turn == NOUGHT ? CROSS : NOUGHT);
            game->moves -= 1;
            game->cells[n / 3][n % 3] = NOBODY;
            if (turn == NOUGHT ? score > best : score < best) {
                best = score;
            }
        }
    }
    return best;
}

Move best_move(Game game) {
    Move move = {0, 0};
    int best = -5;
    game.moves += 1;
    for (int n = 0; n < 9; n++) {
        if (game.cells[n / 3][n % 3] == NOBODY) {
            game.cells[n / 3][n % 3] = NOUGHT;
            int score = minimax(&game, CROSS);
            game.cells[n / 3][n % 3] = NOBODY;
            if (score > best) {
                best = score;
                move.row = n / 3;
                move.column = n % 3;
            }
        }
    }
    return move;
}

/* The game. */
int main(void) {
    Game game = {.moves = 0};
    char line[20];
    for (int n = 0; n < 9; n++)
        game.cells[n / 3][n % 3] = NOBODY;
    while (game.moves < 9 && !has_won(&game, CROSS) && !has_won(&game, NOUGHT)) {
        if (game.moves % 2 == 0) {
            int n = fgets(line, sizeof line, stdin) ? line[0] - '1' : 0;
            if (n < 0 || n > 8 || game.cells[n / 3][n % 3] != NOBODY)
                continue;
            game.cells[n / 3][n % 3] = CROSS;
        } else {
            /* The computer's turn. */
            Move move = best_move(game);
            game.cells[move.row][move.column] = NOUGHT;
            /* Its turn is over. */
        }
        game.moves++;
    }
}
