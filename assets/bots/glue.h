/* Goes after a student's own text, in C or C++. The entries that c/glue.py writes use its macros
   to pass values between the student's code and host.c. */
#ifdef __cplusplus
extern "C" {
#endif
extern long tateti_cells[9], tateti_arguments[], tateti_first_cell;
int tateti_is_board(int);
int tateti_is_out(int);
void tateti_give(double);
void tateti_share(void *, unsigned);
void *tateti_shared_or(void *, unsigned);
void *tateti_object(const char *, unsigned);
void tateti_register(int, void (*)(int));
void tateti_unit_is_ready(void);
#ifdef __cplusplus
}
#endif

enum { TATETI_LOAD, TATETI_SAVE, TATETI_FORGET }; /* what the host asks of a variable's entry */
#define TATETI_UNSET (-99) /* in an out parameter, until the function writes there */
#define TATETI_REQUIRE(condition) (void)sizeof(char[(condition) ? 1 : -1]);

/* Reading and writing one value. In C++ it may be an enum, a string, a pair or a vector. */
#ifdef __cplusplus
#define TATETI_TEMPLATE template <class TatetiType>
TATETI_TEMPLATE auto tateti_set(TatetiType &_to, long _value, int) -> decltype(_to.c_str(), void())
{ _to = TatetiType(1, (char)_value); }
TATETI_TEMPLATE void tateti_set(TatetiType &_to, long _value, long) { _to = (TatetiType)_value; }
TATETI_TEMPLATE auto tateti_get(const TatetiType &_from, int) -> decltype(_from.c_str(), 0L)
{ return _from.c_str()[0]; }
TATETI_TEMPLATE long tateti_get(const TatetiType &_from, long) { return (long)_from; }

TATETI_TEMPLATE auto tateti_give_all(const TatetiType &_from) -> decltype((double)_from, void())
{ tateti_give((double)_from); }
TATETI_TEMPLATE auto tateti_give_all(const TatetiType &_from) -> decltype(_from.first, void());
TATETI_TEMPLATE auto tateti_give_all(const TatetiType &_from) -> decltype(_from.size(), void())
{ for (const auto &_item : _from) tateti_give_all(_item); }
TATETI_TEMPLATE auto tateti_give_all(const TatetiType &_from) -> decltype(_from.first, void())
{ tateti_give_all(_from.first); tateti_give_all(_from.second); }

TATETI_TEMPLATE auto tateti_resize(TatetiType &_to, long _size, int) -> decltype(_to.resize(1))
{ _to.resize(_size); }
TATETI_TEMPLATE void tateti_resize(TatetiType &, long, long) {}

/* An object whose constructor needs arguments is left as zeros. */
TATETI_TEMPLATE auto tateti_make(const char *, int) -> decltype(new TatetiType())
{ static TatetiType *_made = new TatetiType(); return _made; }
TATETI_TEMPLATE TatetiType *tateti_make(const char *_name, long)
{ return (TatetiType *)tateti_object(_name, sizeof(TatetiType)); }

#define TATETI_SET(to, value) tateti_set(to, value, 0)
#define TATETI_GET(from) tateti_get(from, 0)
#define TATETI_GIVE(from) tateti_give_all(from)
#define TATETI_NAME(name, value) auto &&name = value
#define TATETI_OBJECT(type, name) (*tateti_make<type>(name, 0))
#else
#define TATETI_SET(to, value) (to = value)
#define TATETI_GET(from) ((long)(from))
#define TATETI_GIVE(from) tateti_give((double)(from))
#define TATETI_NAME(name, value) __auto_type name = value
#define TATETI_OBJECT(type, name) (*(type *)tateti_object(name, sizeof(type)))
#endif
#define TATETI_GIVE_POINTED(from) if (from) { TATETI_GIVE(from[0]); TATETI_GIVE(from[1]); }

/* Copying the nine cells into a board and out of it, for each shape of board. */
#define TATETI_EACH for (int tateti_n = 0; tateti_n < 9; tateti_n++)
#define TATETI_CELL_ROWS(board) (board)[tateti_n / 3][tateti_n % 3]
#define TATETI_CELL_FLAT(board) (board)[tateti_n + tateti_first_cell]
#define TATETI_FILL(board, shape) \
    TATETI_EACH TATETI_SET(TATETI_CELL_##shape(board), tateti_cells[tateti_n]);
#define TATETI_READ(board, shape) \
    TATETI_EACH tateti_cells[tateti_n] = TATETI_GET(TATETI_CELL_##shape(board));
#define TATETI_RESIZE_ROWS(board) \
    tateti_resize(board, 3, 0); for (auto &tateti_row : board) tateti_resize(tateti_row, 3, 0);
#define TATETI_RESIZE_FLAT(board) tateti_resize(board, 9 + tateti_first_cell, 0);

/* The entry of a simple variable, and that of a board. A function that takes a board is passed
   the global one if their types agree, since the game would pass it that one. */
#define TATETI_SIMPLE(variable) \
    static __typeof__(variable) tateti_first; static int tateti_has_first; \
    if (!tateti_has_first) tateti_first = variable; \
    tateti_has_first = 1; \
    if (tateti_action == TATETI_FORGET) variable = tateti_first; \
    else if (tateti_action == TATETI_LOAD) TATETI_SET(variable, tateti_arguments[0]);
#define TATETI_GLOBAL(board, kind, shape) \
    TATETI_SHARE_##kind(board, shape) \
    if (tateti_action == TATETI_LOAD) { TATETI_FILL(board, shape) } \
    if (tateti_action == TATETI_SAVE) { TATETI_READ(board, shape) }
#define TATETI_SHARE_ARRAY_ROWS(board, shape) \
    TATETI_REQUIRE(sizeof board == 9 * sizeof board[0][0]) \
    if (tateti_action == TATETI_LOAD) tateti_share((void *)board, sizeof board[0][0]);
#define TATETI_SHARE_ARRAY_FLAT(board, shape) \
    TATETI_REQUIRE(sizeof board / sizeof board[0] == 9 || sizeof board / sizeof board[0] == 10) \
    if (sizeof board / sizeof board[0] < 9u + tateti_first_cell) return; \
    if (tateti_action == TATETI_LOAD) tateti_share((void *)board, sizeof board[0]);
#define TATETI_SHARE_CONTAINER(board, shape) \
    if (tateti_action == TATETI_LOAD) { \
        TATETI_RESIZE_##shape(board) tateti_share(&board, 1000 + sizeof board); }

/* Making the argument tateti_N for each kind of parameter, and reading it after the call. */
#define TATETI_VALUE(n) \
    tateti_type_##n tateti_##n; \
    TATETI_SET(tateti_##n, tateti_is_out(n) ? TATETI_UNSET : tateti_arguments[n]);
#define TATETI_AFTER_VALUE(n) if (tateti_is_out(n)) TATETI_GIVE(tateti_##n);

#define TATETI_OUT_STRUCT(n) static tateti_type_##n tateti_##n;

#define TATETI_FLAT(n) \
    static tateti_type_##n tateti_own_##n[16]; tateti_type_##n *tateti_##n = tateti_own_##n; \
    if (tateti_is_board(n)) { \
        tateti_##n = (tateti_type_##n *)tateti_shared_or(tateti_##n, sizeof *tateti_##n); \
        TATETI_FILL(tateti_##n, FLAT) \
    } else { TATETI_SET(tateti_##n[0], TATETI_UNSET); TATETI_SET(tateti_##n[1], TATETI_UNSET); }
#define TATETI_AFTER_FLAT(n) \
    if (tateti_is_board(n)) { TATETI_READ(tateti_##n, FLAT) } \
    else { \
        TATETI_GIVE(tateti_##n[0]); \
        if (TATETI_GET(tateti_##n[1]) != TATETI_UNSET) TATETI_GIVE(tateti_##n[1]); }

#define TATETI_ROWS(n) \
    static tateti_type_##n tateti_own_##n[3][3]; tateti_type_##n (*tateti_##n)[3] = \
        (tateti_type_##n (*)[3])tateti_shared_or(tateti_own_##n, sizeof(tateti_type_##n)); \
    TATETI_FILL(tateti_##n, ROWS)
#define TATETI_AFTER_ROWS(n) TATETI_READ(tateti_##n, ROWS)

#define TATETI_POINTERS(n) \
    static tateti_type_##n tateti_own_##n[3][3]; tateti_type_##n *tateti_##n[3] = \
        {tateti_own_##n[0], tateti_own_##n[1], tateti_own_##n[2]}; \
    TATETI_FILL(tateti_##n, ROWS)
#define TATETI_AFTER_POINTERS TATETI_AFTER_ROWS

#define TATETI_CONTAINER(n, shape) \
    static tateti_type_##n tateti_own_##n; tateti_type_##n &tateti_##n = \
        *(tateti_type_##n *)tateti_shared_or(&tateti_own_##n, 1000 + sizeof tateti_own_##n); \
    TATETI_RESIZE_##shape(tateti_##n) TATETI_FILL(tateti_##n, shape)
#define TATETI_CONTAINER_ROWS(n) TATETI_CONTAINER(n, ROWS)
#define TATETI_CONTAINER_FLAT(n) TATETI_CONTAINER(n, FLAT)
#define TATETI_AFTER_CONTAINER_ROWS TATETI_AFTER_ROWS
#define TATETI_AFTER_CONTAINER_FLAT(n) TATETI_READ(tateti_##n, FLAT)

/* The glue ends by registering its entries before main runs, but after the file's own globals
   have been constructed. */
#ifdef __cplusplus
#define TATETI_AT_START(code) static int tateti_started = ([] { code }(), 0);
#else
#define TATETI_AT_START(code) __attribute__((constructor)) static void tateti_start(void) { code }
#endif
