/* The process in which a C bot runs. A question is the milliseconds allowed, the player and the
   nine cells; an answer is the nine cells afterwards. hosted.py describes the replies. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef _WIN32
#define NOTHING "NUL"
#else
#define NOTHING "/dev/null"
#endif

int *tateti_cell(int number);
void tateti_move(int player);

static FILE *replies;
static double deadline;
static volatile intptr_t last_block;

static double milliseconds(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return now.tv_sec * 1000.0 + now.tv_usec / 1000.0;
}

uint32_t tateti_milliseconds(void) { return (uint32_t)(uint64_t)milliseconds(); }

static void give_up(const char *kind, int signal_number)
{
    long offset = (long)(last_block - (intptr_t)tateti_move);
    fflush(stdout);
    fprintf(replies, "{\"kind\": \"%s\", \"text\": %d, \"offset\": %ld}\n", kind, signal_number, offset);
    fflush(replies);
    _exit(1);
}

/* The compiler calls this at the start of each block of the bot's code. */
void __sanitizer_cov_trace_pc(void)
{
    static unsigned blocks;
    last_block = (intptr_t)__builtin_return_address(0);
    if (++blocks % 4096 == 0 && deadline && milliseconds() > deadline)
        give_up("late", 0);
}

/* A scanf that finds no input leaves its variables unset, which is then the likely cause. */
static void crashed(int signal_number)
{
    give_up(feof(stdin) ? "crashed_after_input" : "signal", signal_number);
}

static void catch_signal(int signal_number)
{
#ifdef _WIN32
    signal(signal_number, crashed);
#else
    /* On a stack of its own, since an endless recursion has used up the other. */
    static char spare[1 << 17];
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    struct sigaction action = {.sa_handler = crashed, .sa_flags = SA_ONSTACK};
    sigaltstack(&stack, NULL);
    sigaction(signal_number, &action, NULL);
#endif
}

/* A constructor runs before main, so the bot may keep its own, which is never reached. */
__attribute__((constructor)) static void serve(void)
{
    /* The bot is left with an empty input, and what it prints goes with its errors. */
    FILE *questions = fdopen(dup(0), "r");
    replies = fdopen(dup(1), "w");
    freopen(NOTHING, "r", stdin);
    dup2(2, 1);
    catch_signal(SIGSEGV);
    catch_signal(SIGFPE);
    catch_signal(SIGABRT);

    double allowed;
    int player, cell;
    fputs("\n{\"kind\": \"ready\"}\n", replies);
    while (fflush(replies) == 0 && fscanf(questions, "%lf %d", &allowed, &player) == 2) {
        for (cell = 0; cell < 9; cell++)
            fscanf(questions, "%d", tateti_cell(cell));
        clearerr(stdin);
        deadline = milliseconds() + allowed;
        tateti_move(player);
        deadline = 0;
        fflush(stdout);
        fputs("{\"kind\": \"answer\", \"text\": \"", replies);
        for (cell = 0; cell < 9; cell++)
            fprintf(replies, " %d", *tateti_cell(cell));
        fputs("\"}\n", replies);
    }
    _exit(0);
}
