/* The process in which a C or C++ program runs. source/program.py describes its replies.

   A question is a line of whole numbers:
     the milliseconds allowed, whether to forget, whether to seed rand(),
     the entry of the function, that of the board or -1, the index of the first cell, nine cells,
     how many variables to set, and for each its entry and its value,
     how many arguments, and for each its kind and its value.
   An entry is a function of the glue (see c/glue.py), and the compiler's command line defines
   UNITS, the number of source files, and ENTRIES, of which the first VARIABLES are variables. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef _WIN32
#define NOTHING "NUL"
#else
#define NOTHING "/dev/null"
#endif

enum { LOAD, SAVE, FORGET }; /* as in glue.h */
enum { VALUE, BOARD, OUT };  /* the kinds of argument */
enum { MOST_ARGUMENTS = 32, MOST_VALUES = 30, MOST_OBJECTS = 64 };

static FILE *questions, *replies;
static double deadline;
static volatile intptr_t last_block;

/* ---- What the glue uses */

long tateti_cells[9], tateti_arguments[MOST_ARGUMENTS], tateti_first_cell;
static long kinds[MOST_ARGUMENTS];
static void (*entries[ENTRIES + 1])(int action);
static double values[MOST_VALUES];
static int value_count;
static void *shared_board;
static unsigned shared_type;

int tateti_is_board(int argument) { return kinds[argument] == BOARD; }

int tateti_is_out(int argument) { return kinds[argument] == OUT; }

void tateti_give(double value)
{
    if (value_count < MOST_VALUES)
        values[value_count++] = value;
}

void tateti_share(void *board, unsigned type)
{
    shared_board = board;
    shared_type = type;
}

void *tateti_shared_or(void *own, unsigned type)
{
    return shared_board && type == shared_type ? shared_board : own;
}

/* Returns the one object of a struct, which is the same for every source file. */
void *tateti_object(const char *name, unsigned size)
{
    static const char *names[MOST_OBJECTS];
    static void *objects[MOST_OBJECTS];
    int n = 0;
    while (n < MOST_OBJECTS - 1 && names[n] && strcmp(names[n], name) != 0)
        n++;
    if (!names[n]) {
        names[n] = name;
        objects[n] = calloc(1, size);
    }
    return objects[n];
}

void tateti_register(int number, void (*entry)(int)) { entries[number] = entry; }

#ifndef _WIN32
/* Clearing the screen would be repeated in every position. */
__attribute__((weak)) int system(const char *command) { return 0; }
#endif

/* ---- Time limits and crashes */

static double milliseconds(void)
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return now.tv_sec * 1000.0 + now.tv_usec / 1000.0;
}

uint32_t tateti_milliseconds(void) { return (uint32_t)(uint64_t)milliseconds(); }

static void give_up(const char *kind, int signal_number)
{
    long offset = (long)(last_block - (intptr_t)tateti_give);
    fflush(stdout);
    fprintf(replies, "{\"kind\": \"%s\", \"text\": %d, \"offset\": %ld}\n", kind, signal_number, offset);
    fflush(replies);
    _exit(1);
}

/* The compiler calls this at the start of each block of the student's code. */
void __sanitizer_cov_trace_pc(void)
{
    static unsigned blocks;
    last_block = (intptr_t)__builtin_return_address(0);
    if (++blocks % 4096 == 0 && deadline && milliseconds() > deadline)
        give_up(feof(stdin) ? "waits_for_input" : "late", 0);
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

/* ---- Answering */

static long next_number(void)
{
    long number;
    if (fscanf(questions, "%ld", &number) != 1)
        _exit(0);
    return number;
}

static void send_answer(void)
{
    fflush(stdout);
    fputs("{\"kind\": \"answer\", \"values\": \"", replies);
    for (int n = 0; n < value_count; n++)
        fprintf(replies, " %.17g", values[n]);
    fputs("\", \"cells\": [", replies);
    for (int n = 0; n < 9; n++)
        fprintf(replies, n ? ", %ld" : "%ld", tateti_cells[n]);
    fputs("]}\n", replies);
    fflush(replies);
}

static void answer_one_question(void)
{
    long allowed = next_number(), forget = next_number(), seed = next_number();
    long function = next_number(), board = next_number();
    long before[9];
    clearerr(stdin);
    deadline = milliseconds() + allowed;
    tateti_first_cell = next_number();
    for (int n = 0; n < 9; n++)
        before[n] = tateti_cells[n] = next_number();

    for (int n = 0; forget && n < VARIABLES; n++)
        if (entries[n])
            entries[n](FORGET);
    if (seed)
        srand(1);
    for (long left = next_number(); left > 0; left--) {
        long variable = next_number();
        tateti_arguments[0] = next_number();
        entries[variable](LOAD);
    }
    for (long n = 0, count = next_number(); n < count; n++) {
        kinds[n % MOST_ARGUMENTS] = next_number();
        tateti_arguments[n % MOST_ARGUMENTS] = next_number();
    }

    shared_board = NULL;
    value_count = 0;
    if (board >= 0)
        entries[board](LOAD);
    entries[function](0);
    /* A board that was passed has been read already, and is the one that counts if it changed. */
    if (board >= 0 && memcmp(before, tateti_cells, sizeof before) == 0)
        entries[board](SAVE);
    deadline = 0;
    send_answer();
}

/* Each source file calls this before main, so the student's own main is never reached. */
void tateti_unit_is_ready(void)
{
    static int ready;
    if (++ready < UNITS)
        return;

    /* The program is left with an empty input, and what it prints goes with its errors. */
    fflush(stdout);
    questions = fdopen(dup(0), "r");
    replies = fdopen(dup(1), "w");
    freopen(NOTHING, "r", stdin);
    dup2(2, 1);
    catch_signal(SIGSEGV);
    catch_signal(SIGFPE);
    catch_signal(SIGILL);
    catch_signal(SIGABRT);

    fputs("\n{\"kind\": \"ready\"}\n", replies);
    fflush(replies);
    for (;;)
        answer_one_question();
}
