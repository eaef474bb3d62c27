"""Runs the C and C++ compilers and the tools that come with them, and reads what they print."""

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tateti.background import StopSignal
from tateti.checking.failures import BotError, excerpt
from tateti.checking.runner import decoded, find_program, split_command
from tateti.processes.child import run
from tateti.text.language import Sentence

_TOOL_SECONDS = 120
_MOST_OUTPUT = 1_000_000  # bytes
_ERROR = re.compile(r"(?m)^.*: (?:fatal )?error\b.*|multiple definition.*|duplicate symbol.*")
# As GNU's linker, LLVM's and Apple's say it.
_UNDEFINED = re.compile(
    r"""undefined reference to [`'](.+)'|undefined symbol: (.+)|"_?(.+)", referenced from:"""
)


class CompileError(BotError):
    """A tool refused the program. `output` is all that it printed."""

    def __init__(self, output: str) -> None:
        self.output = output
        if undefined := _UNDEFINED.search(output):
            name = next(filter(None, undefined.groups()))
            super().__init__(Sentence("bot.undefined", {"name": excerpt(name)}))
        else:
            error = _ERROR.search(output)
            text = without_folders(error[0] if error else output)
            super().__init__(Sentence("bot.no_compile", {"text": excerpt(text)}))


class Tools:
    """Runs each tool in the build folder, so that the files there need only their short names.

    MinGW's linker fails on a path with letters outside ASCII, as in `C:\\Users\\José`.
    """

    def __init__(self, folder: Path, stop: StopSignal) -> None:
        self.folder = folder
        self.stop = stop

    def run(self, command: Sequence[str]) -> tuple[str, str]:
        """Return the tool's output and its standard error. Raises CompileError if it fails."""
        # The tool's own temporary files go in the folder too, and its messages are in English.
        variables = {"TMPDIR": ".", "TMP": ".", "TEMP": ".", "LC_ALL": "C"}
        try:
            status, output, errors = run(
                command,
                stop=self.stop,
                seconds=_TOOL_SECONDS,
                folder=self.folder,
                variables=variables,
            )
        except TimeoutError:
            raise BotError(Sentence("bot.never_ready", {"seconds": _TOOL_SECONDS})) from None
        messages = "\n".join(map(decoded, errors[:_MOST_OUTPUT].splitlines()))
        if status:
            raise CompileError(messages)
        return decoded(output).strip(), messages

    def ask(self, tool: str, *arguments: str) -> str:
        """Return what one of binutils prints, or "" if it is not installed or cannot say."""
        with suppress(BotError):
            return self.run([find_program(tool), *arguments])[0]
        return ""


def find_compiler(is_cpp: bool) -> list[str]:
    """Return the command that CC or CXX names, or else the system's compiler. Raises BotError."""
    variable, *usual = ("CXX", "c++", "g++") if is_cpp else ("CC", "cc", "gcc")
    if chosen := os.environ.get(variable, "").strip():
        program, *flags = [chosen] if os.path.isfile(chosen) else split_command(chosen)
        return [find_program(program), *flags]
    for name in usual:
        if found := shutil.which(name):
            return [os.path.abspath(found)]
    raise BotError(Sentence("bot.no_cpp_compiler" if is_cpp else "bot.no_compiler"))


def without_folders(message: str) -> str:
    """Turn "/home/ana/ttt.c:4:1: error" into "ttt.c:4:1: error"."""
    return re.sub(r"^.*?([^/\\:]+:\d+:)", r"\1", message)
