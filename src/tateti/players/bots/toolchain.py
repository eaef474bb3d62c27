"""Runs the C compiler, and the tools that come with it."""

import os
import re
import shutil
from contextlib import closing
from functools import cached_property
from pathlib import Path

from tateti.players.base import NEVER_STOP
from tateti.players.bots.child import Child
from tateti.players.bots.command import find_program, split_command
from tateti.players.bots.failures import BotError, excerpt
from tateti.text.language import Sentence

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
    with closing(Child(command, most_lines=10_000)) as tool:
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
