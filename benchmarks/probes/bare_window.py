"""The least that a PySDL2 program can do: load the three libraries and show one frame."""

import sdl2
import sdl2.sdlimage
import sdl2.sdlttf

sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO)
window = sdl2.SDL_CreateWindow(b"Bare", 0, 0, 640, 480, sdl2.SDL_WINDOW_SHOWN)
renderer = sdl2.SDL_CreateRenderer(window, -1, 0)
sdl2.SDL_RenderClear(renderer)
sdl2.SDL_RenderPresent(renderer)
input("shown\n")
