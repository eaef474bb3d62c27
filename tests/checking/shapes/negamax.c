/* Negamax over nine cells that are passed in, with 1 and -1. The computer moves first. */
#include <stdio.h>

static const int LINEAS[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                 {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};

int ganador(const int t[9]) {
    for (int i = 0; i < 8; i++) {
        const int *l = LINEAS[i];
        if (t[l[0]] != 0 && t[l[0]] == t[l[1]] && t[l[0]] == t[l[2]])
            return t[l[0]];
    }
    return 0;
}

int negamax(int t[9], int jugador, int alfa, int beta) {
    int mejor = -2;
    if (ganador(t) != 0)
        return ganador(t) * jugador;
    for (int i = 0; i < 9 && alfa < beta; i++) {
        if (t[i] == 0) {
            t[i] = jugador;
            int valor = -negamax(t, -jugador, -beta, -alfa);
            t[i] = 0;
            mejor = valor > mejor ? valor : mejor;
            alfa = mejor > alfa ? mejor : alfa;
        }
    }
    return mejor == -2 ? 0 : mejor;
}

int elegir(int t[9]) {
    int mejor = -2, casilla = 0;
    for (int n = 0; n < 9; n++) {
        if (t[n] == 0) {
            t[n] = 1;
            int valor = -negamax(t, -1, -2, 2);
            t[n] = 0;
            if (valor > mejor) {
                mejor = valor;
                casilla = n;
            }
        }
    }
    return casilla;
}

/* The game. */
int main(void) {
    int t[9] = {0}, n;
    for (int ronda = 0; ronda < 5; ronda++) {
        /* The computer's turn. */
        t[elegir(t)] = 1;
        /* Its turn is over. */
        if (ganador(t) || ronda == 4)
            break;
        do
            scanf("%d", &n);
        while (n < 1 || n > 9 || t[n - 1]);
        t[n - 1] = -1;
    }
}
