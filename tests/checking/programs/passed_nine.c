/* Nine cells with 1 and -1, passed in, and a void function that places the piece. */
#include <stdio.h>

int ganador(const int t[9])
{
    int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                       {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    for (int i = 0; i < 8; i++)
        if (t[lines[i][0]] && t[lines[i][0]] == t[lines[i][1]] && t[lines[i][0]] == t[lines[i][2]])
            return t[lines[i][0]];
    return 0;
}

int negamax(int t[9], int jugador)
{
    int best = -2;
    if (ganador(t))
        return ganador(t) * jugador;
    for (int i = 0; i < 9; i++)
        if (t[i] == 0) {
            t[i] = jugador;
            int score = -negamax(t, -jugador);
            t[i] = 0;
            if (score > best)
                best = score;
        }
    return best == -2 ? 0 : best;
}

void juega(int t[9])
{
    int top = -2, move = 0;
    for (int n = 0; n < 9; n++)
        if (t[n] == 0) {
            t[n] = 1;
            int value = -negamax(t, -1);
            t[n] = 0;
            if (value > top) {
                top = value;
                move = n;
            }
        }
    t[move] = 1;
}

int main(void)
{
    int t[9] = {0}, cell;
    while (!ganador(t) && scanf("%d", &cell) == 1) {
        t[cell] = -1;
        juega(t);
    }
}
