/* A global char[3][3], and a function that returns a struct. It is also C++. */
#include <stdio.h>

char grid[3][3];
char computer = 'o', human = 'x';
struct Move { int row, column; };

int has_won(char mark)
{
    for (int i = 0; i < 3; i++)
        if ((grid[i][0] == mark && grid[i][1] == mark && grid[i][2] == mark) ||
            (grid[0][i] == mark && grid[1][i] == mark && grid[2][i] == mark))
            return 1;
    return grid[1][1] == mark && ((grid[0][0] == mark && grid[2][2] == mark) ||
                                  (grid[2][0] == mark && grid[0][2] == mark));
}

int minimax(int is_max)
{
    int best = 2;
    if (has_won(computer))
        return 1;
    if (has_won(human))
        return -1;
    for (int n = 0; n < 9; n++)
        if (grid[n / 3][n % 3] == '_') {
            grid[n / 3][n % 3] = is_max ? computer : human;
            int value = minimax(!is_max);
            grid[n / 3][n % 3] = '_';
            if (best == 2 || (is_max ? value > best : value < best))
                best = value;
        }
    return best == 2 ? 0 : best;
}

struct Move best_move(void)
{
    struct Move move = {-1, -1};
    int top = -2;
    for (int cell = 0; cell < 9; cell++)
        if (grid[cell / 3][cell % 3] == '_') {
            grid[cell / 3][cell % 3] = computer;
            int score = minimax(0);
            grid[cell / 3][cell % 3] = '_';
            if (score > top) {
                top = score;
                move.row = cell / 3;
                move.column = cell % 3;
            }
        }
    return move;
}

int main(void)
{
    printf("%d\n", best_move().row);
}
