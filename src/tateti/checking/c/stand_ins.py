"""Headers with which a whole game compiles where SDL, or Windows, is not there."""

import re
from collections.abc import Mapping
from pathlib import Path

from tateti.text.resources import read_asset

_INCLUDE = re.compile(r'(?m)^\s*#\s*include\s*[<"]([\w./\\ +-]{1,100})[>"]')
_SDL_NAME = re.compile(r"\b((?:SDL|SDLK|KMOD|IMG|TTF|Mix|MIX)_\w+)(\s*\()?")
_CREATES = re.compile(r"_(Create(?!WindowAnd)|Load|OpenFont|Render(Text|UTF8)|GetWindowSurface)")

_WINDOWS = """
#include <stdlib.h>
#include <string.h>
typedef void *HANDLE;
typedef unsigned DWORD, WORD;
typedef struct { short X, Y; } COORD;
enum { STD_OUTPUT_HANDLE, CP_UTF8 };
#define GetStdHandle(...) 0
#define SetConsoleTextAttribute(...) 0
#define SetConsoleCursorPosition(...) 0
#define SetConsoleOutputCP(...) 0
"""
# What a header holds if the system has none of that name.
_IF_MISSING = {"windows.h": _WINDOWS, "conio.h": "", "pch.h": "", "stdafx.h": ""}


def included_by(text: str) -> dict[str, str]:
    """Return each header that a file includes as it is written, and its bare name in lower case."""
    return {written: re.split(r"[/\\]", written)[-1].lower() for written in _INCLUDE.findall(text)}


def write_headers(folder: Path, texts: Mapping[str, str]) -> None:
    """Write, in `folder`, a stand-in for each header that these files might not find."""
    folder.mkdir()
    ignores_case = folder.with_name(folder.name.swapcase()).exists()  # as on Windows and macOS
    own = {name.split("/")[-1].lower(): name.split("/")[-1] for name in texts}
    code = "\n".join(texts.values())
    for written, name in included_by(code).items():
        if name in own:  # on Windows, neither the case of a name nor the kind of slash matters
            asked = Path(written).name
            is_found = asked.lower() == name if ignores_case else asked == own[name]
            text = "" if is_found else f'#include "{own[name]}"'
        elif name.startswith("sdl"):
            (folder / "tateti-sdl.h").write_text(_sdl_header(code), "utf-8")
            text = "#include <tateti-sdl.h>"
        elif name in _IF_MISSING:
            real = f"#if __has_include_next(<{written}>)\n#include_next <{written}>\n#else"
            text = f"#pragma once\n{real}\n{_IF_MISSING[name]}\n#endif"
        else:
            continue
        if text and not re.search(r"\.\.|^[/\\]", written):
            (folder / written).parent.mkdir(parents=True, exist_ok=True)
            (folder / written).write_text(f"{text}\n", "utf-8")


def _sdl_header(code: str) -> str:
    """Return `assets/bots/sdl.h`, and a line for each other name of SDL's that `code` uses."""
    common = read_asset("bots/sdl.h")
    known = dict(_SDL_NAME.findall(common))
    used = {name: bool(call) for name, call in _SDL_NAME.findall(code)}
    missing = [name for name in used if name not in known and not _is_own(name, code)]
    lines = [_declaration(name, used[name], number) for number, name in enumerate(missing, start=2)]
    return "\n".join(["#pragma once", common, *lines, ""])


def _is_own(name: str, code: str) -> bool:
    """Say whether the student gave this name to a function, a variable or a macro of their own."""
    return bool(re.search(rf"\b(?:void|int|char|bool|float|double|define)[\s*]+{name}\b", code))


def _declaration(name: str, is_called: bool, number: int) -> str:
    """Return the line that makes one of SDL's names an empty macro, a number or a type."""
    prefix, _, rest = name.partition("_")
    if is_called and rest.islower():  # SDL_memcpy, SDL_abs: the C library's, and they may matter
        return f"#define {name} {rest}"
    if is_called:
        return f"#define {name}(...) {'TATETI_CREATED' if _CREATES.search(name) else 0}"
    if prefix == "SDLK" and rest.isdigit():
        return f"#define {name} '{rest}'"
    if prefix == "SDLK" or name.isupper():
        return f"#define {name} {2000 + number}"  # each its own, for a `switch`
    is_opaque = name.endswith(("Window", "Renderer", "Texture", "Font", "Chunk", "Music"))
    return f"typedef struct {name} {name};" if is_opaque else f"typedef int {name};"
