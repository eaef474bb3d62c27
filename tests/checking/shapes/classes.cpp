// A class whose board is a private vector, and alpha-beta with a depth.
#include <iostream>
#include <vector>

class Game {
    std::vector<char> cells = std::vector<char>(9, '-');

    int evaluate() const {
        static const char *LINES[] = {"012", "345", "678", "036", "147", "258", "048", "246"};
        for (const char *line : LINES) {
            char a = cells[line[0] - '0'], b = cells[line[1] - '0'], c = cells[line[2] - '0'];
            if (a != '-' && a == b && b == c)
                return a == 'O' ? 10 : -10;
        }
        return 0;
    }

    bool isFull() const {
        for (int n = 0; n < 9; n++)
            if (cells[n] == '-')
                return false;
        return true;
    }

    int alphaBeta(int depth, bool isMax, int alpha, int beta) {
        int score = evaluate();
        if (score != 0 || isFull() || depth == 0)
            return score;
        for (int n = 0; n < 9 && alpha < beta; n++) {
            if (cells[n] == '-') {
                cells[n] = isMax ? 'O' : 'X';
                int value = alphaBeta(depth - 1, !isMax, alpha, beta);
                cells[n] = '-';
                alpha = isMax && value > alpha ? value : alpha;
                beta = !isMax && value < beta ? value : beta;
            }
        }
        return isMax ? alpha : beta;
    }

    int bestMove(int depth) {
        int best = -100, move = 0;
        for (int n = 0; n < 9; n++) {
            if (cells[n] == '-') {
                cells[n] = 'O';
                int value = alphaBeta(depth, false, -100, 100);
                cells[n] = '-';
                if (value > best) {
                    best = value;
                    move = n;
                }
            }
        }
        return move;
    }

    // The game.
public:
    void play() {
        for (int n, round = 0; round < 4 && std::cin >> n;) {
            if (n < 0 || n > 8 || cells[n] != '-')
                continue;
            cells[n] = 'X';
            // The computer's turn.
            cells[bestMove(8)] = 'O';
            // Its turn is over.
            round += evaluate() ? 4 : 1;
        }
    }
};

int main() { Game().play(); }
