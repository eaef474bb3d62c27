"""Lets a whole SDL program compile without SDL. Its calls do nothing, so no window opens."""

import re
from pathlib import Path

from tateti.text.resources import read_asset

_LIBRARIES = {"SDL_": "SDL2", "IMG_": "SDL2_image", "TTF_": "SDL2_ttf", "Mix_": "SDL2_mixer"}
_HEADERS = ("SDL.h", "SDL_image.h", "SDL_ttf.h", "SDL_mixer.h")
_NAME = re.compile(r"\b((?:SDL|SDLK|KMOD|IMG|TTF|Mix|MIX)_\w+)(\s*\()?")


def empty_headers(source: str, folder: Path) -> list[str]:
    """Returns the flags with which the compiler finds them in place of SDL's."""
    (folder / "SDL2").mkdir(parents=True)
    for name in {*_HEADERS, *re.findall(r"\bSDL\w{0,40}\.h\b", source, re.ASCII)}:
        (folder / name).touch()
        (folder / "SDL2" / name).touch()
    return ["-I", str(folder)]


def declarations(code: str) -> str:
    """`assets/bots/sdl.c`, and a line for each other name of SDL's that the code uses."""
    used = {name: bool(call) for name, call in _NAME.findall(code)}
    if not used:
        return ""
    common = read_asset("bots/sdl.c")
    known = dict(_NAME.findall(common))
    missing = [name for name in used if name not in known and not _is_own(name, code)]
    lines = [_declaration(name, used[name], number) for number, name in enumerate(missing, start=1)]
    return "\n".join([common, *lines, ""])


def real_libraries(code: str) -> list[str]:
    return [f"-l{library}" for prefix, library in _LIBRARIES.items() if prefix in code]


def _is_own(name: str, code: str) -> bool:
    """A function or a variable that the student gave such a name."""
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
