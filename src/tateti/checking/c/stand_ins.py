"""Stand-ins that let a whole game compile without SDL, and run without pauses or a window."""

import re
from pathlib import Path

from tateti.text.resources import read_asset

_LIBRARIES = {"SDL_": "SDL2", "IMG_": "SDL2_image", "TTF_": "SDL2_ttf", "Mix_": "SDL2_mixer"}
_SDL_HEADERS = ("SDL.h", "SDL_image.h", "SDL_ttf.h", "SDL_mixer.h")
_NAME = re.compile(r"\b((?:SDL|SDLK|KMOD|IMG|TTF|Mix|MIX)_\w+)(\s*\()?")

# For each of these headers: what to define after the real one, and what if the system has none.
_SYSTEM_HEADERS = {
    "unistd.h": ("#define sleep(time) 0\n#define usleep(time) 0", ""),
    "windows.h": ("#define Sleep(time) ((void)0)", "#include <stdlib.h>\n#include <string.h>"),
    "conio.h": ("", "#include <stdio.h>\n#define getch getchar\n#define _getch getchar"),
}


def write_system_headers(folder: Path) -> None:
    """Write the headers with which a program for Windows compiles anywhere, and never sleeps."""
    folder.mkdir()
    for name, (after, instead) in _SYSTEM_HEADERS.items():
        real = f"#if __has_include_next(<{name}>)\n#include_next <{name}>"
        (folder / name).write_text(f"{real}\n#else\n{instead}\n#endif\n{after}\n")
    if not (folder / "Windows.h").exists():  # where letter case matters
        (folder / "Windows.h").write_text("#include <windows.h>\n")


def write_sdl_headers(folder: Path, source: str) -> None:
    """Write an empty file for each of SDL's usual headers, and any other that `source` names."""
    (folder / "SDL2").mkdir(parents=True)
    for name in {*_SDL_HEADERS, *re.findall(r"\bSDL\w{0,40}\.h\b", source, re.ASCII)}:
        (folder / name).touch()
        (folder / "SDL2" / name).touch()


def sdl_declarations(code: str) -> str:
    """Return `assets/bots/sdl.c`, and a line for each other name of SDL's that `code` uses."""
    used = {name: bool(call) for name, call in _NAME.findall(code)}
    if not used:
        return ""
    common = read_asset("bots/sdl.c")
    known = dict(_NAME.findall(common))
    missing = [name for name in used if name not in known and not _is_own(name, code)]
    lines = [_declaration(name, used[name], number) for number, name in enumerate(missing, start=1)]
    return "\n".join([common, *lines, ""])


def sdl_libraries(code: str) -> list[str]:
    """Return the linker's flags for the parts of the real SDL that `code` uses."""
    return [f"-l{library}" for prefix, library in _LIBRARIES.items() if prefix in code]


def _is_own(name: str, code: str) -> bool:
    """Say whether the student gave this name to a function or a variable of their own."""
    return bool(re.search(rf"\b(?:void|int|char|bool|float|double)[\s*]+{name}\b", code))


def _declaration(name: str, is_called: bool, number: int) -> str:
    prefix, _, rest = name.partition("_")
    if is_called and rest.islower():  # SDL_memcpy, SDL_abs: the C library's, and they may matter
        return f"#define {name} {rest}"
    if is_called:
        return f"#define {name}(...) 0"
    if prefix == "SDLK" or name.isupper():
        return f"#define {name} {number}"  # each its own, for a `switch`
    return f"typedef int {name};"
