"""Runs the C compiler, and the tools that come with it.

Builds a C bot, together with `assets/bots/host.c`.
"""

import json
import os
import re
import shutil
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

from tateti.background import NEVER_STOP
from tateti.checking import sdl_stand_ins
from tateti.checking.command import find_program, split_command
from tateti.checking.failures import BotError, excerpt, start_child
from tateti.processes.child import decoded
from tateti.text.language import Sentence
from tateti.text.resources import read_asset

# ---- Runs the C compiler, and the tools that come with it.


_TOOL_SECONDS = 120


class Executable:
    def __init__(self, path: str) -> None:
        self.path = path
        self._lines: dict[int, tuple[str, int] | None] = {}

    def line_at(self, offset: int) -> tuple[str, int] | None:
        """The source of the code so many bytes from `tateti_move`, if binutils are there to say."""
        if offset not in self._lines:
            found = self._anchor and re.fullmatch(
                r"(.+):([1-9]\d*)(?: .*)?",
                self._ask("addr2line", hex(self._anchor + offset), "-e"),
            )
            self._lines[offset] = (Path(found[1]).name, int(found[2])) if found else None
        return self._lines[offset]

    @cached_property
    def _anchor(self) -> int:
        found = re.search(r"(?m)^(\w+) T _?tateti_move$", self._ask("nm", "-g"))
        return int(found[1], 16) if found else 0

    def _ask(self, *tool: str) -> str:
        try:
            return run_tool([find_program(tool[0]), *tool[1:], self.path])
        except BotError:
            return ""


def find_compiler() -> list[str]:
    if chosen := os.environ.get("CC", "").strip():
        program, *flags = [chosen] if os.path.isfile(chosen) else split_command(chosen)
        return [find_program(program), *flags]
    if found := shutil.which("cc") or shutil.which("gcc"):
        return [found]
    raise BotError(Sentence("bot.no_compiler"))


def run_tool(command: list[str]) -> str:
    """What the tool printed."""
    lines = []
    with closing(start_child(command, most_lines=10_000)) as tool:
        try:
            while line := tool.receive(_TOOL_SECONDS, NEVER_STOP):
                lines.append(line)
        except TimeoutError:
            raise BotError(Sentence("bot.never_ready", {"seconds": _TOOL_SECONDS})) from None
    if tool.status:
        raise BotError(Sentence("bot.no_compile", {"text": excerpt(_first_error(tool.errors))}))
    return "\n".join(lines)


def _first_error(output: str) -> str:
    """The compiler's or the linker's, without the folders."""
    found = re.search(r"(?m)^.*: (?:fatal )?error\b.*|undefined reference.*", output)
    return re.sub(r"^.*[/\\](?=[^/\\:]+:\d+:)", "", found[0] if found else output)


# ---- Builds a C bot, together with `assets/bots/host.c`.


_ENTRIES = ("ia_move_minimax", "ia_move")  # where both stand, `ia_move` is the simpler first try
_NOT_CODE = re.compile(r"""(?m)^#.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'""")
# Not optimised, as in the hand-out. With DWARF 5, some versions of addr2line name the wrong file.
_FLAGS = ("-gdwarf-4", "-c")
_TRACE = "-fsanitize-coverage=trace-pc"  # each block of code tells the host that it runs


def build(source: Path, folder: Path) -> Executable:
    """Raises BotError with the compiler's own complaint."""
    text = _read(source)
    builder = _Builder(source, folder)
    without_sdl = sdl_stand_ins.empty_headers(text, folder / "include")
    code = builder.preprocess(text, without_sdl)
    stand_ins = sdl_stand_ins.declarations(code)
    try:
        return builder.link(stand_ins + text, code, without_sdl, [])
    except BotError:
        if stand_ins:
            with suppress(BotError):  # it may need more of SDL than the stand-ins have
                libraries = sdl_stand_ins.real_libraries(code)
                return builder.link(text, code, ["-DSDL_MAIN_HANDLED"], libraries)
        raise


class _Builder:
    def __init__(self, source: Path, folder: Path) -> None:
        self._folder = folder
        self._compiler = [*find_compiler(), "-w", "-Wfatal-errors", "-iquote", str(source.parent)]

    def preprocess(self, text: str, flags: list[str]) -> str:
        """The code without comments, strings or parts that are switched off."""
        output = Path(self._translate(text, [*flags, "-E"], "program.i"))
        return _NOT_CODE.sub(" ", decoded(output.read_bytes()))

    def link(self, text: str, code: str, flags: list[str], libraries: list[str]) -> Executable:
        try:
            compiled = self._compile(text + _glue(code), flags)
        except BotError:
            # An error that stands without the glue is the student's own. If not, it is the form.
            self._compile(text, flags)
            raise BotError(Sentence("bot.no_c_function"), *_what_it_has(code)) from None
        host = read_asset("bots/host.c")
        return Executable(self._translate(host, [compiled, *libraries, "-lm"], "program.exe"))

    def _compile(self, text: str, flags: list[str]) -> str:
        try:
            return self._translate(text, [*flags, *_FLAGS, _TRACE], "program.o")
        except BotError as error:
            if _TRACE not in str(error):
                raise
        return self._translate(text, [*flags, *_FLAGS], "program.o")  # GCC before version 6

    def _translate(self, text: str, flags: list[str], output_name: str) -> str:
        source, output = self._folder / "source.c", str(self._folder / output_name)
        source.write_bytes(text.encode(errors="replace"))
        run_tool([*self._compiler, str(source), *flags, "-o", output])
        return output


def _read(source: Path) -> str:
    """With its own name and line numbers, whatever is put before it."""
    try:
        text = decoded(source.read_bytes())
    except OSError as error:
        raise BotError(Sentence("bot.unreadable", {"cause": error.strerror})) from error
    return f"#line 1 {json.dumps(source.name, ensure_ascii=False)}\n{text}\n"


def _glue(code: str) -> str:
    """It follows the student's text, so that it can reach what is `static`."""
    entry = next((name for name in _ENTRIES if _defines(code, name)), None)
    choice = f"#define TATETI_ENTRY {entry}" if entry else "#error"
    main = "" if _defines(code, "main") else "int main(void) { return 0; }\n"
    return f'\n#line 1 "glue.c"\n{choice}\n{read_asset("bots/glue.c")}{main}'


def _what_it_has(code: str) -> list[Sentence]:
    """Its global board and its function, as it declares them."""
    bodies = 1
    while bodies:
        code, bodies = re.subn(r"\{[^{}]*\}", ";", code)
    board = re.search(r"\b\w+[\s*]+board\b(\s*\[[^]]*\])*(?![^();]*\))", code)
    entries = (re.search(rf"\b{name}\s*\([^()]*\)", code) for name in _ENTRIES)
    entry = next(filter(None, entries), None)
    found = excerpt("; ".join(match[0] for match in (board, entry) if match))
    notes = [Sentence("bot.found", {"text": found})] if found else []
    return notes if entry else [*notes, Sentence("bot.c_as_command")]


def _defines(code: str, function: str) -> bool:
    return bool(re.search(rf"\b{function}\s*\([^(){{}};]*\)\s*\{{", code))
