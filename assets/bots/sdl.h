/* Takes the place of SDL: the types whose fields a small game reads, and a person who clicks.
   c/stand_ins.py adds a line for each other name that the program uses. */
#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint8_t Uint8;
typedef uint16_t Uint16;
typedef uint32_t Uint32;
typedef uint64_t Uint64;
typedef int16_t Sint16;
typedef int32_t Sint32;

typedef enum { SDL_FALSE, SDL_TRUE } SDL_bool;
typedef struct SDL_Point { int x, y; } SDL_Point;
typedef struct SDL_Rect { int x, y, w, h; } SDL_Rect;
typedef struct SDL_FRect { float x, y, w, h; } SDL_FRect;
typedef struct SDL_Color { Uint8 r, g, b, a; } SDL_Color;
typedef struct SDL_Surface { int w, h, pitch; void *format, *pixels; } SDL_Surface;
typedef struct { int x, y, xrel, yrel, button, state, clicks; } SDL_MouseButtonEvent;
typedef struct { int sym, scancode, mod; } SDL_Keysym;
typedef struct { SDL_Keysym keysym; int state, repeat; } SDL_KeyboardEvent;
typedef struct {
    Uint32 type;
    SDL_MouseButtonEvent button, motion, wheel;
    SDL_KeyboardEvent key;
    struct { int event, data1, data2; } window;
    struct { char text[32]; } text;
} SDL_Event;
enum { SDL_BUTTON_LEFT = 1, SDL_KEYDOWN = 0x300, SDL_MOUSEBUTTONDOWN = 0x401, SDL_MOUSEBUTTONUP };

#ifdef __cplusplus
extern "C" int tateti_click(void);
#else
int tateti_click(void);
#endif

/* All the files of a program share this one. */
struct tateti_desk { int width, height, x, y, step, ticks; SDL_Surface anything[4]; };
#ifdef _WIN32
__attribute__((selectany))
#else
__attribute__((weak))
#endif
struct tateti_desk tateti_desk = {640, 480};

/* Whatever is created or loaded is a pointer to the same zeros. */
#ifdef __cplusplus
struct tateti_anything {
    template <class T> operator T *() const { return (T *)tateti_desk.anything; }
    explicit operator bool() const { return true; }
};
#define TATETI_CREATED tateti_anything()
#else
#define TATETI_CREATED ((void *)tateti_desk.anything)
#endif

/* A press, its release, and then no event, so that the computer can take its turn. */
static inline int SDL_PollEvent(SDL_Event *event)
{
    int seed = tateti_click(), step = tateti_desk.step++ % 3;
    if (step == 0) {
        tateti_desk.x = seed % 1000 * tateti_desk.width / 1000;
        tateti_desk.y = seed / 1000 * tateti_desk.height / 1000;
    }
    memset(event, 0, sizeof *event);
    event->type = step == 2 ? 0 : SDL_MOUSEBUTTONDOWN + step;
    event->key.keysym.sym = '0' + seed % 10;
    if (step == 0 && seed % 7 == 0)
        event->type = SDL_KEYDOWN;
    event->button.button = SDL_BUTTON_LEFT;
    event->button.x = event->motion.x = tateti_desk.x;
    event->button.y = event->motion.y = tateti_desk.y;
    return step < 2;
}

#define SDL_WaitEvent(event) (SDL_PollEvent(event) || 1)
#define SDL_GetMouseState(to_x, to_y) (*(to_x) = tateti_desk.x, *(to_y) = tateti_desk.y, 1)
#define SDL_CreateWindow(title, x, y, w, h, flags) \
    (tateti_desk.width = (w), tateti_desk.height = (h), TATETI_CREATED)
#define SDL_GetWindowSize(window, w, h) (*(w) = tateti_desk.width, *(h) = tateti_desk.height)
#define SDL_PointInRect(p, r) \
    ((p)->x >= (r)->x && (p)->x < (r)->x + (r)->w && (p)->y >= (r)->y && (p)->y < (r)->y + (r)->h)
#define IMG_Init(flags) (flags)
#define Mix_Init(flags) (flags)
#define SDL_GetTicks() (tateti_desk.ticks += 1000)
#define SDL_GetTicks64 SDL_GetTicks
#define SDL_GetError() ""
#define SDL_min(a, b) ((a) < (b) ? (a) : (b))
#define SDL_max(a, b) ((a) > (b) ? (a) : (b))
#define SDL_arraysize(array) (sizeof(array) / sizeof(array)[0])
#define SDL_zero(value) memset(&(value), 0, sizeof(value))
#define SDL_assert(condition) ((void)0)
