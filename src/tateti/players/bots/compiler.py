"""Builds a C bot, together with `assets/bots/host.c`."""

import json
import os
import re
import shutil
from contextlib import closing
from functools import cached_property
from pathlib import Path

from tateti.players.base import NEVER_STOP
from tateti.players.bots import sdl_stand_ins
from tateti.players.bots.child import Child
from tateti.players.bots.command import find_program, split_command
from tateti.players.bots.failures import BotError, decoded, excerpt
from tateti.text.language import Sentence
from tateti.text.resources import read_asset

_ENTRIES = ("ia_move_minimax", "ia_move")  # where both stand, `ia_move` is the simpler first try
_TOOL_SECONDS = 120
# Not optimised, as in the hand-out. The last flag has each block of code report to the host.
_FLAGS = ("-w", "-Wfatal-errors", "-g", "-c", "-fsanitize-coverage=trace-pc")


class Executable:
    def __init__(self, path: Path) -> None:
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
            return _run([find_program(tool[0]), *tool[1:], str(self.path)])
        except BotError:
            return ""


def build(source: Path, folder: Path) -> Executable:
    """Raises BotError with the compiler's own complaint."""
    try:
        text = decoded(source.read_bytes())
    except OSError as error:
        raise BotError(Sentence("bot.unreadable", {"cause": error.strerror})) from error
    text = f"#line 1 {json.dumps(source.name, ensure_ascii=False)}\n{text}\n\n"
    builder = _Builder(source, folder)
    sdl_flags = sdl_stand_ins.empty_headers(text, folder / "include")
    code = builder.preprocess(text, sdl_flags)
    text += _glue(code)
    stand_ins = sdl_stand_ins.declarations(code)
    try:
        return builder.link(stand_ins + text, sdl_flags, [])
    except BotError as error:
        if not stand_ins:
            raise
        try:  # it may need more of SDL than the stand-ins have
            return builder.link(text, ["-DSDL_MAIN_HANDLED"], sdl_stand_ins.real_libraries(code))
        except BotError:
            raise error from None


class _Builder:
    def __init__(self, source: Path, folder: Path) -> None:
        self._folder = folder
        self._compiler = [*_compiler(), "-iquote", str(source.parent)]

    def preprocess(self, text: str, flags: list[str]) -> str:
        """The code without comments, strings or parts that are switched off."""
        output = self._folder / "bot.i"
        _run([*self._compiler, *flags, "-w", "-E", self._write("bot.c", text), "-o", str(output)])
        return re.sub(
            r"""(?m)^#.*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'""", " ", decoded(output.read_bytes())
        )

    def link(self, text: str, flags: list[str], libraries: list[str]) -> Executable:
        bot, program = str(self._folder / "bot.o"), self._folder / "bot.exe"
        _run([*self._compiler, *flags, *_FLAGS, self._write("bot.c", text), "-o", bot])
        host = self._write("host.c", read_asset("bots/host.c"))
        _run([*self._compiler, "-w", host, bot, "-o", str(program), *libraries, "-lm"])
        return Executable(program)

    def _write(self, name: str, text: str) -> str:
        (self._folder / name).write_bytes(text.encode(errors="replace"))
        return str(self._folder / name)


def _glue(code: str) -> str:
    """It follows the student's text, so that it can reach what is `static`."""
    entry = next((name for name in _ENTRIES if _defines(code, name)), None)
    if not entry or not re.search(r"\bboard\s*\[", code):
        return '#error "tateti_no_entry"\n'
    main = "" if _defines(code, "main") else "int main(void) { return 0; }\n"
    return f'#line 1 "tateti"\n#define TATETI_ENTRY {entry}\n{read_asset("bots/glue.c")}{main}'


def _defines(code: str, function: str) -> bool:
    return bool(re.search(rf"\b{function}\s*\([^(){{}};]*\)\s*\{{", code))


def _compiler() -> list[str]:
    if chosen := os.environ.get("CC", "").strip():
        program, *flags = [chosen] if os.path.isfile(chosen) else split_command(chosen)
        return [find_program(program), *flags]
    if found := shutil.which("cc") or shutil.which("gcc"):
        return [found]
    raise BotError(Sentence("bot.no_compiler"))


def _run(command: list[str]) -> str:
    """What the tool printed."""
    lines = []
    with closing(Child(command, most_lines=10_000)) as tool:
        try:
            while line := tool.receive(_TOOL_SECONDS, NEVER_STOP):
                lines.append(line)
        except TimeoutError:
            raise BotError(Sentence("bot.never_ready", {"seconds": _TOOL_SECONDS})) from None
    if tool.status:
        raise BotError(_complaint(tool.errors))
    return "\n".join(lines)


def _complaint(output: str) -> Sentence:
    """The compiler's first error. One in the glue means that the file has another form."""
    found = re.search(r"(?m)^.*(?:\berror\b|undefined reference|Undefined symbols).*", output)
    line = found[0] if found else output
    if "tateti_no_entry" in line or line.startswith("tateti:"):
        return Sentence("bot.no_c_function")
    without_folders = re.sub(r"^.*[/\\](?=[^/\\:]+:\d+:)", "", line)
    return Sentence("bot.no_compile", {"text": excerpt(without_folders)})
