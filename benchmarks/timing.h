/* The main of a C yardstick. Prints the nodes visited and the fastest of N searches, in seconds. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

long nodes;
int search_empty_board(void);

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
        score = search_empty_board();
        double taken = now() - start;
        if (taken < fastest)
            fastest = taken;
    }
    printf("%ld %.9f\n", nodes, fastest);
    return score != 0; /* the empty board is a draw */
}
