/* Goes before a file that uses SDL: the types whose fields a small game reads, and the few calls
   whose results can matter to a search. stand_ins.py adds the rest. */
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
typedef struct { int x, y; } SDL_Point;
typedef struct { int x, y, w, h; } SDL_Rect;
typedef struct { float x, y, w, h; } SDL_FRect;
typedef struct { Uint8 r, g, b, a; } SDL_Color;
typedef struct { int w, h, pitch; void *format, *pixels; } SDL_Surface;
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

#ifdef __cplusplus
extern "C"
#endif
Uint32 tateti_milliseconds(void);
#define SDL_GetTicks tateti_milliseconds
#define SDL_GetTicks64 tateti_milliseconds
#define SDL_GetError() ""
#define SDL_min(a, b) ((a) < (b) ? (a) : (b))
#define SDL_max(a, b) ((a) > (b) ? (a) : (b))
#define SDL_arraysize(array) (sizeof(array) / sizeof(array)[0])
#define SDL_zero(value) memset(&(value), 0, sizeof(value))
#define SDL_assert(condition) ((void)0)
