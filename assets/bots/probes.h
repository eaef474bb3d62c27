/* Goes before each file of a program: what its probes are made of. See c/probes.py and host.c. */
#include <limits.h>
#include <stddef.h>
#include <stdio.h>

/* MinGW's longjmp unwinds the stack as an exception would, and can crash on the way. */
#ifdef _WIN32
typedef void *tateti_jump[8];
#define TATETI_SETJMP __builtin_setjmp
#define TATETI_LONGJMP __builtin_longjmp
#else
#include <setjmp.h>
typedef jmp_buf tateti_jump;
#define TATETI_SETJMP _setjmp
#define TATETI_LONGJMP _longjmp
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { TATETI_HELPER, TATETI_LEADING, TATETI_SEARCH, TATETI_COUNTED }; /* kinds of function */
enum { TATETI_WHOLE = 1, TATETI_REAL = 8 };                            /* as GCC classifies types */

typedef struct { int kind, at, caller, first_cell, has_result; } tateti_frame;
typedef double tateti_access(void *text, const double *new_value);

extern int tateti_at, tateti_fuel, tateti_looks, tateti_movable, tateti_wants_number;
extern tateti_jump tateti_start_of_turn;

void tateti_tick(void);
int tateti_probe(int number, void *frame);
void tateti_looked(void);
tateti_frame tateti_enter(int kind);
void tateti_entered(tateti_frame *frame, int function);
int tateti_returns(tateti_frame *frame);
void tateti_returned(int is_added);
void tateti_leave(tateti_frame *frame);

void tateti_open(const char *name);
void tateti_close(void);
void tateti_value(const volatile void *address, int size, int type);
void tateti_text(const void *address, tateti_access *access);
int tateti_pointer(const volatile void *address);
int tateti_readable(const volatile void *address);
void tateti_global(void (*see)(void));

int tateti_scanf(const char *format, ...);
int tateti_fscanf(FILE *file, const char *format, ...);
int tateti_getchar(void);
int tateti_getch(void);
int tateti_fgetc(FILE *file);
char *tateti_fgets(char *line, int size, FILE *file);
int tateti_fflush(FILE *file);
int tateti_click(void);
void tateti_exit(int status) __attribute__((noreturn));

#ifdef __cplusplus
}
#endif

#define tateti_nothing(...) 0
#define tateti_gets(line) (tateti_scanf(" %[^\n]", line), tateti_getchar(), line)

#define TATETI_LINES 1000000
#define TATETI_AT(file, line) tateti_at = file * TATETI_LINES + line; if (--tateti_fuel < 0) tateti_tick();
#define TATETI_NAMED(name, ...) tateti_open(name); { __VA_ARGS__ } tateti_close();
#define TATETI_EACH(n, count) for (int n = 0; n < (int)(count) && (int)(count) <= 100; n++)

#define TATETI_PROBE(number, ...) \
    switch (tateti_probe(number, __builtin_frame_address(0))) { \
    case 2: TATETI_SETJMP(tateti_start_of_turn); \
    case 1: { __VA_ARGS__ } tateti_looked(); \
    }

#define TATETI_ENTER(function, kind, ...) \
    tateti_frame tateti_own __attribute__((cleanup(tateti_leave))) = tateti_enter(kind); \
    if (tateti_looks) { __VA_ARGS__ tateti_entered(&tateti_own, function); }

#define TATETI_RETURN(...) \
    if (tateti_returns(&tateti_own)) { __VA_ARGS__ tateti_returned(0); } return tateti_result;

#define TATETI_GLOBAL(number, ...) \
    static void tateti_see_##number(void) { __VA_ARGS__ } \
    __attribute__((constructor)) static void tateti_add_##number(void) \
    { tateti_global(tateti_see_##number); }

/* These two are for the `main` that makes a single call, in place of the program's own. */
#define TATETI_OUT(value) { tateti_returns(0); TATETI_SEE(value) tateti_returned(1); }

#ifndef __cplusplus

#define TATETI_SEE(value) tateti_value(&(value), sizeof(value), __builtin_classify_type(value));
#define TATETI_POINTED(pointer, n, count, ...) /* what follows the first may not be its own */ \
    if (tateti_pointer(&pointer)) TATETI_EACH(n, count) if (tateti_readable(pointer + n)) \
        { tateti_movable += n; __VA_ARGS__ tateti_movable -= n; }
#define TATETI_FIELDS(...)
#define TATETI_ANSWER(call) { \
    __auto_type tateti_answer = __builtin_choose_expr( \
        __builtin_types_compatible_p(__typeof__(call), void), ((call), ""), (call)); \
    if (__builtin_classify_type(tateti_answer) <= 4) { \
        tateti_returns(0); TATETI_SEE(tateti_answer) tateti_returned(0); } }

#else

#include <iostream>
#include <string>
#include <tuple>
#include <type_traits>

#define TATETI_SEE(value) tateti::see(value);
#define TATETI_FIELDS(...) public: void tateti_fields() const { __VA_ARGS__ }
#define TATETI_ANSWER(...) { (__VA_ARGS__), tateti::Answer(); }

namespace tateti {

/* Of the functions named `look`, the compiler takes the highest in rank that fits the type. */
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <class T> void see(const T &value);
#define TATETI_LOOK(rank, condition) \
    template <class T> auto look(const T &value, Rank<rank>) -> decltype(condition, void())
#define TATETI_IF(...) typename std::enable_if<(__VA_ARGS__)>::type()

/* A short string is a number made of its bytes, so that "X" is the same as 'X'. */
inline double access_text(void *address, const double *new_value)
{
    std::string &text = *(std::string *)address;
    unsigned long long number = 0;
    if (new_value)
        for (text.clear(), number = *new_value; number; number /= 256)
            text += (char)(number % 256);
    for (int n = text.size() < 6 ? text.size() : 6; n > 0; n--)
        number = number * 256 + (unsigned char)text[n - 1];
    return number;
}

/* What a container holds may move, so the host must not write to it later by its address. */
struct Movable {
    Movable() { tateti_movable++; }
    ~Movable() { tateti_movable--; }
};

template <class T> void follow(const T *pointer)
{
    bool is_cell = std::is_arithmetic<T>::value || std::is_enum<T>::value;
    bool is_row = std::is_array<T>::value || std::is_pointer<T>::value;
    see(*pointer);
    Movable perhaps_not_there;
    TATETI_EACH(n, is_cell ? 9 : is_row ? 2 : 0)
        if (tateti_readable(pointer + n + 1))
            see(pointer[n + 1]);
}
template <class T> auto follow_row(const T *row, int) -> decltype(TATETI_IF(sizeof(T) <= 4))
{ TATETI_EACH(n, 3) see(row[n]); }
template <class T> void follow_row(const T *, long) {}
template <class T> void follow(T *const *rows)
{ TATETI_EACH(n, 3) if (tateti_readable(rows[n])) follow_row(rows[n], 0); }

template <class T> void look(const T &, Rank<0>) {}
TATETI_LOOK(1, TATETI_IF(std::tuple_size<T>::value == 2))
{ see(std::get<0>(value)); see(std::get<1>(value)); }
TATETI_LOOK(1, TATETI_IF(std::tuple_size<T>::value == 3))
{ see(std::get<0>(value)); see(std::get<1>(value)); see(std::get<2>(value)); }
TATETI_LOOK(2, (value.size(), value.begin()))
{
    Movable inside;
    if (value.size() <= 100 && value.size() && tateti_readable(&value))
        for (const auto &item : value)
            see(item);
}
TATETI_LOOK(3, (value.size(), value.begin()->second, (typename T::mapped_type *)0))
{ Movable inside; if (value.size() <= 100) for (const auto &item : value) see(item.second); }
TATETI_LOOK(3, (sizeof(*value), value.get(), (typename T::element_type *)0))
{ Movable inside; if (tateti_readable(value.get())) see(*value); }
TATETI_LOOK(4, TATETI_IF(std::is_pointer<T>::value && sizeof(*value) > 0))
{ if (tateti_pointer(&value)) follow(value); }
TATETI_LOOK(5, TATETI_IF(std::is_array<T>::value && sizeof(T) > 0))
{ TATETI_EACH(n, std::extent<T>::value) see(value[n]); }
TATETI_LOOK(6, TATETI_IF(std::is_arithmetic<T>::value || std::is_enum<T>::value))
{ tateti_value(&value, sizeof value, std::is_floating_point<T>::value ? TATETI_REAL : TATETI_WHOLE); }
TATETI_LOOK(7, value.tateti_fields()) { if (tateti_readable(&value)) value.tateti_fields(); }
inline void look(const std::string &text, Rank<8>)
{
    if (text.size() == 9 || text.size() == 10)
        look(text, Rank<2>());
    else if (tateti_readable(text.data()))
        tateti_text(&text, access_text);
}
template <class T> auto choose(const T &value, int) -> decltype(TATETI_IF(std::is_same<T, std::string>::value))
{ look(value, Rank<8>()); }
template <class T> void choose(const T &value, long) { look(value, Rank<7>()); }
template <class T> void see(const T &value) { choose(value, 0); }

/* `call, Answer()` is this operator if the call has a value, and the language's own if not. */
struct Answer {};
template <class T> void operator,(const T &value, Answer)
{ tateti_returns(0); see(value); tateti_returned(0); }

/* std::cin reads what Tateti types. */
struct Keyboard : std::streambuf {
    char key;
    Keyboard() { std::cin.rdbuf(this); }
    int underflow()
    {
        key = tateti_getchar();
        setg(&key, &key, &key + 1);
        return (unsigned char)key;
    }
};
static Keyboard keyboard;

/* Stands for an int after `cin >>`, so that Tateti types no word where a number must go. */
struct Number { int &value; };
inline Number target(int &value) { return {value}; }
template <class T> T &target(T &value) { return value; }
inline std::istream &operator>>(std::istream &in, Number number)
{
    tateti_wants_number = 1;
    in >> number.value;
    tateti_wants_number = 0;
    return in;
}

}
#endif
