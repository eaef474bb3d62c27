/* Is linked with a C or C++ program, and obeys the commands that source/program.py describes.

   A command is a line of words and numbers, in which each list comes after its length. A process
   runs the program once. To take a turn again, it puts the variables back and jumps to its start.
   The compiler puts probes.h before this file, as before each of the program's. */
#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#ifdef _WIN32
#define NOWHERE "NUL"
__declspec(dllimport) int __stdcall IsBadReadPtr(const void *address, size_t size);
#else
#define NOWHERE "/dev/null"
#endif

enum { MOST_NAMES = 2000, MOST_CELLS = 30000, MOST_IN_A_LOOK = 1500, MOST_PROBES = 100000 };
enum { MOST_GLOBALS = 1000, DEEPEST = 6, SEARCHES_SHOWN = 100, MOST_IDLE_PROBES = 3000 };
enum { POINTER = 5, TEXT = 20 };             /* more types of cell, after those of probes.h */
enum { PLAYING = 1, REPLAYING, IN_TURN };    /* what the host is doing */
enum { ALWAYS = 1, ONCE_CHANGED };           /* when a probe ends the turn */

/* One value of a variable. */
typedef struct { void *address; tateti_access *access; int name, size, type, is_movable; } Cell;

int tateti_at, tateti_fuel, tateti_looks, tateti_movable, tateti_wants_number;
tateti_jump tateti_start_of_turn;

static FILE *commands, *replies, *nowhere;
static int mode, has_begun_reply, caller;
static double seconds, deadline, calls;

/* ---- Variables */

static struct { const char *word; int parent, last_look; } names[MOST_NAMES] = {{"", 0, 0}};
static int name_count = 1, name, depth, hidden_from, look_number = 1;
static Cell cells[MOST_CELLS];
static int cell_count, look_start;
static void (*globals[MOST_GLOBALS])(void);
static int global_count;

void tateti_global(void (*see)(void))
{
    if (global_count < MOST_GLOBALS)
        globals[global_count++] = see;
}

/* What is seen from here to the matching tateti_close belongs to the variable or field `word`. */
void tateti_open(const char *word)
{
    int n = 1;
    if (++depth > DEEPEST || hidden_from)
        return;
    while (n < name_count && (names[n].parent != name || strcmp(names[n].word, word) != 0))
        n++;
    if (n == MOST_NAMES || (depth == 1 && n < name_count && names[n].last_look == look_number)) {
        hidden_from = depth; /* a local variable hides a global one of the same name */
        return;
    }
    name_count += n == name_count;
    names[n].word = word;
    names[n].parent = name;
    names[n].last_look = look_number;
    name = n;
}

void tateti_close(void)
{
    if (hidden_from == depth)
        hidden_from = 0;
    else if (depth <= DEEPEST && !hidden_from)
        name = names[name].parent;
    depth--;
}

static int has_room(void)
{
    return !hidden_from && depth <= DEEPEST && cell_count < MOST_CELLS &&
           cell_count - look_start < MOST_IN_A_LOOK;
}

static void add_cell(const volatile void *address, tateti_access *access, int size, int type)
{
    if (has_room())
        cells[cell_count++] = (Cell){(void *)address, access, name, size, type, tateti_movable};
}

void tateti_value(const volatile void *address, int size, int type)
{
    if (size <= 8 && (type == TATETI_REAL || (type >= TATETI_WHOLE && type < POINTER)))
        add_cell(address, NULL, size, type == TATETI_REAL ? type : TATETI_WHOLE);
}

void tateti_text(const void *address, tateti_access *access) { add_cell(address, access, 0, TEXT); }

/* A pointer may not have been given a value yet. */
int tateti_readable(const volatile void *address)
{
    static size_t good_pages[64];
    size_t page = (size_t)address / 4096;
    int old_error = errno, is_bad;
    if (!page || !has_room())
        return 0;
    if (good_pages[page % 64] == page)
        return 1;
#ifdef _WIN32
    is_bad = IsBadReadPtr((const void *)address, 1);
#else
    is_bad = access((const char *)address, F_OK) != 0 && errno == EFAULT;
#endif
    errno = old_error;
    good_pages[page % 64] = is_bad ? 0 : page;
    return !is_bad;
}

int tateti_pointer(const volatile void *address)
{
    add_cell(address, NULL, sizeof(void *), POINTER);
    return tateti_readable(*(void *const *)address);
}

static double value_of(const Cell *cell)
{
    void *at = cell->address;
    if (cell->type == TEXT)
        return cell->access(at, NULL);
    if (cell->type == TATETI_REAL) {
        double real = cell->size == 4 ? *(float *)at : *(double *)at;
        return real > -1e300 && real < 1e300 ? real : real > 0 ? 1e300 : -1e300; /* for JSON */
    }
    return cell->size == 1 ? *(signed char *)at : cell->size == 2 ? *(short *)at
         : cell->size == 4 ? *(int *)at : *(long long *)at;
}

/* It writes only what differs, since a constant cannot be written. */
static void set_value(const Cell *cell, double value)
{
    long long whole = value;
    if (value == value_of(cell))
        return;
    if (cell->type == TEXT)
        cell->access(cell->address, &value);
    else if (cell->type != TATETI_REAL)
        memcpy(cell->address, &whole, cell->size);
    else if (cell->size == 4)
        *(float *)cell->address = value;
    else
        *(double *)cell->address = value;
}

static char *write_name(char *text, int n)
{
    if (names[n].parent)
        text = write_name(text, names[n].parent), *text++ = '.';
    return text + sprintf(text, "%.60s", names[n].word);
}

/* Returns the number of the variable that has this dotted name, or -1. */
static int name_of(const char *wanted)
{
    char text[500];
    for (int n = 1; n < name_count; n++)
        if (write_name(text, n) && strcmp(text, wanted) == 0)
            return n;
    return -1;
}

/* Writes, as a JSON list, the values among some cells of the variable `only`, or of all. */
static char *write_values(char *text, int from, int to, int only)
{
    const char *comma = "";
    *text++ = '[';
    for (Cell *cell = cells + from; cell < cells + to; cell++)
        if (cell->type != POINTER && (!only || cell->name == only))
            text += sprintf(text, "%s%.17g", comma, value_of(cell)), comma = ",";
    return text + sprintf(text, "]");
}

/* Returns the variables among some cells, as a JSON object that lasts until the next call. */
static const char *variables(int from, int to)
{
    static char all[MOST_IN_A_LOOK * 450];
    char is_written[MOST_NAMES] = {0}, *text = all;
    for (int n = from; n < to; n++)
        if (cells[n].type != POINTER && cells[n].name && !is_written[cells[n].name]) {
            is_written[cells[n].name] = 1;
            text += sprintf(text, text == all ? "{\"" : ",\"");
            text = write_name(text, cells[n].name);
            text = write_values(text + sprintf(text, "\":"), n, to, cells[n].name);
        }
    strcpy(text, text == all ? "{}" : "}");
    return all;
}

static void begin_look(int from) { look_number++, look_start = cell_count = from; }

static void see_globals(void)
{
    for (int n = 0; n < global_count; n++)
        globals[n]();
}

/* ---- Replies, time limits and crashes */

static double now(void)
{
    struct timeval time;
    gettimeofday(&time, NULL);
    return time.tv_sec + time.tv_usec / 1e6;
}

static FILE *event(void)
{
    fputs(has_begun_reply++ ? "," : "{\"events\": [", replies);
    return replies;
}

static void reply(const char *kind, const char *format, ...)
{
    va_list fields;
    fflush(stdout);
    fprintf(replies, "%s], \"kind\": \"%s\"", has_begun_reply ? "" : "{\"events\": [", kind);
    fprintf(replies, ", \"file\": %d, \"line\": %d", tateti_at / TATETI_LINES, tateti_at % TATETI_LINES);
    va_start(fields, format);
    vfprintf(replies, format, fields);
    va_end(fields);
    fputs("}\n", replies);
    fflush(replies);
    has_begun_reply = 0;
}

static void give_up(const char *kind, int signal_number)
{
    reply(errno == ENOMEM ? "memory" : kind, ", \"text\": %d", signal_number);
    _exit(1);
}

static void end_of_game(void) { errno = 0, give_up("ended", 0); }

static void crashed(int signal_number) { give_up("signal", signal_number); }

void tateti_tick(void)
{
    tateti_fuel = 20000;
    if (mode && (now() > deadline || errno == ENOMEM))
        give_up("late", 0);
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

static const char *next_word(void)
{
    static char word[500];
    if (fscanf(commands, "%499s", word) != 1)
        _exit(0);
    return word;
}

static double next_number(void) { return atof(next_word()); }

/* ---- Turns */

static char ends_turn[MOST_PROBES], board_as_asked[4000], answer[4000], result[4000];
static int start, visits_left, to_the_end, awaits_input, idle_probes, follows_search, probe;
static int is_at_start, turn_cells, board, is_tracing, calls_left, search_depth, wants_input;
static void *frame, *frame_of_turn;
static struct { Cell cell; double value; void *pointer; } saved[MOST_IN_A_LOOK];
static int saved_count = -1;

static const char *board_now(void)
{
    static char text[MOST_IN_A_LOOK * 26];
    write_values(text, 0, turn_cells, board);
    return strlen(text) < sizeof board_as_asked ? text : "[]";
}

static void end_turn(void)
{
    const char *fields = ", \"cells\": %s, \"values\": [%s], \"calls\": %.0f, \"wants_input\": %d";
    reply("answer", fields, board_now(), answer, calls, wants_input);
    for (int n = 0; n < saved_count; n++)
        if (saved[n].cell.type == POINTER) {
            if (*(void **)saved[n].cell.address != saved[n].pointer)
                *(void **)saved[n].cell.address = saved[n].pointer;
        } else
            set_value(&saved[n].cell, saved[n].value);
    is_at_start = 1;
    is_tracing = tateti_looks = search_depth = 0;
    begin_look(0);
    TATETI_LONGJMP(tateti_start_of_turn, 1);
}

static void begin_turn(void)
{
    if (saved_count < 0) {
        saved_count = 0;
        for (Cell *cell = cells; cell < cells + turn_cells; cell++)
            if (!cell->is_movable) {
                saved[saved_count].cell = *cell;
                saved[saved_count].pointer = cell->type == POINTER ? *(void **)cell->address : NULL;
                saved[saved_count++].value = value_of(cell);
            }
        reply("ready", ", \"variables\": %s", variables(0, turn_cells));
    }
    next_word(); /* "ask" */
    seconds = next_number();
    dup2(next_number() ? 2 : fileno(nowhere), 1);
    is_tracing = (calls_left = next_number()) > 0;
    board = name_of(next_word());
    for (int left = next_number(); left > 0; left -= 3) {
        int variable = name_of(next_word()), index = next_number();
        double value = next_number();
        for (Cell *cell = cells; cell < cells + turn_cells; cell++)
            if (cell->name == variable && cell->type != POINTER && index-- == 0)
                set_value(cell, value);
    }
    strcpy(board_as_asked, board_now());
    calls = is_at_start = wants_input = answer[0] = errno = 0;
    deadline = now() + seconds;
}

/* Returns 1 if the probe must show its variables, and 2 if the turn starts there too. */
int tateti_probe(int number, void *its_frame)
{
    int is_start = mode == REPLAYING && number == start && visits_left-- == 0;
    if (is_start)
        mode = IN_TURN, is_at_start = 1, frame_of_turn = its_frame;
    else if (mode != PLAYING && !(mode == IN_TURN && its_frame == frame_of_turn && ends_turn[number]))
        return 0;
    probe = number;
    frame = its_frame;
    begin_look(0);
    return 1 + is_start;
}

void tateti_looked(void)
{
    static char shown[MOST_IN_A_LOOK * 450];
    see_globals();
    turn_cells = cell_count;
    if (mode == PLAYING) {
        const char *text = variables(0, cell_count);
        fprintf(event(), "[\"probe\", %d, %.0f, %s]", probe, (double)(size_t)frame, strcmp(text, shown) ? text : "null");
        strcpy(shown, text);
        follows_search = 0;
        if (++idle_probes > MOST_IDLE_PROBES)
            end_of_game();
    } else if (is_at_start)
        begin_turn();
    else if (ends_turn[probe] == ALWAYS || strcmp(board_now(), board_as_asked) != 0)
        end_turn();
}

/* ---- Calls */

tateti_frame tateti_enter(int kind)
{
    tateti_frame own = {kind, tateti_at, caller, -1, 0};
    caller = tateti_at;
    search_depth += kind >= TATETI_SEARCH;
    calls += kind == TATETI_COUNTED && !awaits_input;
    tateti_looks = is_tracing;
    if (mode == PLAYING && kind == TATETI_COUNTED && !awaits_input) {
        idle_probes = 0;
        tateti_looks = calls <= SEARCHES_SHOWN;
        if (!tateti_looks && !to_the_end)
            end_of_game();
        if (!tateti_looks && !follows_search++)
            fputs("[\"search\", null]", event());
    }
    if (tateti_looks)
        begin_look(cell_count);
    return own;
}

void tateti_entered(tateti_frame *own, int function)
{
    if (is_tracing) {
        const char *arguments = variables(own->first_cell = look_start, cell_count);
        if (calls_left-- == 0)
            end_turn();
        fprintf(event(), "[\"call\", %d, %s, %s]", function, arguments, board_now());
        return;
    }
    see_globals();
    const char *text = variables(look_start, cell_count);
    fprintf(event(), "[\"search\", %s]", text);
    cell_count = look_start;
}

/* Says whether a function must show its result. With no frame, that is the answer to a call. */
int tateti_returns(tateti_frame *own)
{
    if (own && !is_tracing && (mode != IN_TURN || own->kind == TATETI_HELPER || search_depth > 1))
        return 0;
    if (own)
        own->has_result = 1;
    begin_look(cell_count);
    probe = own ? 0 : -1;
    return 1;
}

void tateti_returned(int is_added)
{
    char *end = write_values(result, look_start, cell_count < look_start + 30 ? cell_count : look_start + 30, 0);
    cell_count = look_start;
    end[-1] = '\0'; /* leaves the values with no brackets, from result + 1 */
    if (probe < 0 && is_added && answer[0] && result[1] && strlen(answer) < 2000)
        strcat(strcat(answer, ","), result + 1);
    else if (probe < 0 && result[1])
        strcpy(answer, result + 1);
}

void tateti_leave(tateti_frame *own)
{
    if (own->kind != TATETI_HELPER && search_depth <= 1)
        strcpy(answer, own->has_result ? result + 1 : "");
    if (own->first_cell >= 0) {
        const char *arguments = variables(own->first_cell, cell_count);
        const char *values = own->has_result ? result + 1 : "";
        fprintf(event(), "[\"return\", [%s], %s, %s]", values, arguments, board_now());
        cell_count = own->first_cell;
    }
    search_depth -= own->kind >= TATETI_SEARCH;
    tateti_at = own->at;
    caller = own->caller;
}

/* ---- The keyboard */

static char typed[300], *next_key = typed;

/* Asks Tateti what the person does. In a turn there is nobody, so the turn is over. */
static void wait_for(const char *wants)
{
    if (mode == IN_TURN)
        wants_input = 1, end_turn();
    reply("input", ", \"wants\": \"%s\", \"caller\": %d", wants, caller % TATETI_LINES);
    if (strcmp(next_word(), "type") != 0)
        end_of_game();
    fgetc(commands);
    next_key = fgets(typed, sizeof typed, commands);
    idle_probes = follows_search = awaits_input = 0;
    deadline = now() + seconds;
}

int tateti_getchar(void)
{
    if (!*next_key)
        wait_for(tateti_wants_number ? "number" : "");
    return (unsigned char)*next_key++;
}

/* Reads one key, with no Enter after it. */
int tateti_getch(void)
{
    wait_for("");
    next_key += strlen(next_key);
    return typed[0] == '\n' ? '\r' : typed[0];
}

int tateti_click(void)
{
    wait_for("click");
    next_key += strlen(next_key);
    return atoi(typed);
}

/* Reads each conversion by itself, so as to ask for a line only when one is needed. */
static int scan(const char *format, va_list targets)
{
    int count = 0;
    for (const char *at = format; (at = strchr(at, '%'));) {
        int length = 1 + strspn(at + 1, "*0123456789hlz"), used = 0;
        char piece[100], type = at[length];
        int skips_spaces = (type != 'c' && type != '[') || (at > format && isspace(at[-1]));
        length += 1 + (type == '[' ? strcspn(at + length + 1, "]") + 1 : 0);
        while (!*(next_key += skips_spaces ? strspn(next_key, " \r\n") : 0))
            wait_for(strchr("diufh", type) ? "number" : "");
        snprintf(piece, sizeof piece, "%.*s%%n", length, at);
        if (at[1] == '*')
            sscanf(next_key, piece, &used);
        else
            sscanf(next_key, piece, va_arg(targets, void *), &used);
        if (!used)
            break;
        count += at[1] != '*';
        next_key += used;
        at += length;
    }
    return count;
}

int tateti_scanf(const char *format, ...)
{
    va_list targets;
    va_start(targets, format);
    return scan(format, targets);
}

int tateti_fscanf(FILE *file, const char *format, ...)
{
    va_list targets;
    va_start(targets, format);
    return file == stdin ? scan(format, targets) : vfscanf(file, format, targets);
}

int tateti_fgetc(FILE *file) { return file == stdin ? tateti_getchar() : fgetc(file); }

char *tateti_fgets(char *line, int size, FILE *file)
{
    int n = 0;
    if (file != stdin)
        return fgets(line, size, file);
    while (n < size - 1 && (line[n++] = tateti_getchar()) != '\n')
        continue;
    line[n] = '\0';
    return line;
}

/* On Windows, fflush(stdin) throws away the rest of the line, and many programs count on that. */
int tateti_fflush(FILE *file)
{
    if (file == stdin)
        next_key += strlen(next_key);
    return file == stdin ? 0 : fflush(file);
}

void tateti_exit(int status)
{
    if (mode == IN_TURN) /* as many do once they have won */
        end_turn();
    exit(status);
}

/* ---- The first command, which is read before the program's own code runs */

__attribute__((constructor(101))) static void begin(void)
{
    commands = fdopen(dup(0), "r");
    replies = fdopen(dup(1), "w");
    nowhere = fopen(NOWHERE, "w");
    freopen(NOWHERE, "r", stdin);
    dup2(fileno(nowhere), 1);
    catch_signal(SIGSEGV);
    catch_signal(SIGFPE);
    catch_signal(SIGILL);
    catch_signal(SIGABRT);
#ifdef SIGXFSZ
    catch_signal(SIGXFSZ);
#endif
    atexit(end_of_game);

    mode = strcmp(next_word(), "play") == 0 ? PLAYING : REPLAYING;
    seconds = next_number();
    srand(next_number() + 1);
    if (mode == PLAYING)
        to_the_end = next_number(), awaits_input = next_number();
    else {
        start = next_number();
        visits_left = next_number();
        for (int when = ALWAYS; when <= ONCE_CHANGED; when++)
            for (int left = next_number(); left > 0; left--) {
                char *ends = &ends_turn[(int)next_number() % MOST_PROBES];
                *ends = *ends ? *ends : when;
            }
    }
    deadline = now() + seconds;
}
