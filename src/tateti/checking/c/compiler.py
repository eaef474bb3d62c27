"""Compiles and links a program's files with the system's C and C++ compilers."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from tateti.background import StopSignal
from tateti.checking.c import stand_ins
from tateti.checking.commands import find_program, split_command
from tateti.checking.copying import CPP_SUFFIXES, HEADER_SUFFIXES, Copy
from tateti.checking.failures import BuildError, excerpt
from tateti.processes.child import run
from tateti.processes.family import Limits
from tateti.text.language import Sentence

_SECONDS = 120
_LIMITS = Limits(memory=2 * 10**9, written=10**8)
_EXECUTABLE = "program.exe"

# What built in class must build here, though newer compilers have made errors of these warnings.
# The standards have the names that MinGW's old GCC 6 knows too.
_C_FLAGS = (
    *("-std=gnu11", "-fcommon", "-fpermissive"),
    *("-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int"),
    *("-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types"),
    "-Wno-error=return-type",
)
_CPP_FLAGS = ("-std=gnu++1z", "-fpermissive", "-fno-access-control")
# Other compilers' libraries bring these in with <iostream>, so a program may not name them.
_CPP_HEADERS = ("algorithm", "limits", "string", "tuple", "vector")
_THREADS = () if sys.platform == "win32" else ("-pthread",)
_IS_X86 = re.search(r"(?i)86|amd64", platform.machine())
FOR_SPEED = ("-O2", "-march=native" if _IS_X86 else "-mcpu=native")

# Newer compilers know `bool` with no header, and a program may define its own.
_OWN_BOOL = re.compile(r"\bbool\s*;|define\s+(bool|true)\b|[{,]\s*true\s*[=,}][^;]*\w\s*;")
_ERROR = re.compile(r"(?m)^.*: (?:fatal )?error\b.*|multiple definition.*|duplicate symbol.*")
# As GNU's linker, LLVM's and Apple's say it.
_UNDEFINED = re.compile(
    r"""undefined reference to [`'](.+)'|undefined symbol: (.+)|"_?(.+)", referenced from:"""
)


class Compiler:
    """Works in a folder of its own, where the files need only their short names.

    MinGW's linker fails on a path with letters outside ASCII, as in `C:\\Users\\José`.
    """

    def __init__(self, copy: Copy, texts: Mapping[str, str], stop: StopSignal) -> None:
        """Write the files beside the copy. Any other header is looked for where that came from."""
        self._folder, self._stop = Path(mkdtemp(dir=copy.temporary)), stop
        stand_ins.write_headers(self._folder / "stand-ins", texts)
        self._flags = ["-isystem", "stand-ins", "-iquote", "own", "-iquote", str(copy.origin)]
        for name, text in texts.items():
            path = PurePosixPath("own", name)
            (self._folder / path.parent).mkdir(parents=True, exist_ok=True)
            (self._folder / path).write_bytes(f"{text}\n".encode(errors="replace"))
            if name.lower().endswith(HEADER_SUFFIXES):
                self._flags += ["-iquote", str(path.parent), "-idirafter", str(path.parent)]
        self._needs_bool = not _OWN_BOOL.search("\n".join(texts.values()))

    def build(self, units: Sequence[str], flags: Sequence[str]) -> str:
        """Compile and link the files, and return the path of the executable. Raises BuildError."""
        objects = [f"unit{number}.o" for number in range(len(units))]
        for unit, compiled in zip(units, objects, strict=True):
            self.compile(unit, ["-w", *flags, "-c", "-o", compiled])
        linker = find_compiler(any(unit.lower().endswith(CPP_SUFFIXES) for unit in units))
        self._run([*linker, *objects, "-lm", *_THREADS, "-o", _EXECUTABLE])
        return str(self._folder / _EXECUTABLE)

    def compile(self, unit: str, flags: Sequence[str]) -> str:
        """Run the compiler on one file, and return its messages. Raises BuildError."""
        is_cpp = unit.lower().endswith(CPP_SUFFIXES)
        program, *chosen_flags = find_compiler(is_cpp)
        own_flags = [*(_CPP_FLAGS if is_cpp else _C_FLAGS), *self._flags, "-include", "limits.h"]
        for header in _CPP_HEADERS if is_cpp else ["stdbool.h"] * self._needs_bool:
            own_flags += ["-include", header]
        file = ["-x", "c++" if is_cpp else "c", f"own/{unit}"]
        return self._run([program, *own_flags, *flags, *chosen_flags, *file])

    def warnings(self, units: Sequence[str], flags: Sequence[str]) -> list[str]:
        """Return what `-Wall` says about the program's own files."""
        found = []
        for unit in units:
            # Without optimising, GCC does not look for variables that have no value yet.
            with suppress(BuildError):
                messages = self.compile(unit, ["-Wall", *flags, "-O1", "-S", "-o", "unit.s"])
                found += re.findall(r"(?m)^own/(.+?:\d+:(?:\d+:)? warning: .*)", messages)
        return list(dict.fromkeys(found))

    def _run(self, command: list[str]) -> str:
        """Run the compiler or the linker, and return its messages. Raises BuildError."""
        # The tool's own temporary files go in the folder too, and its messages are in English.
        own = {"TMPDIR": ".", "TMP": ".", "TEMP": ".", "LC_ALL": "C"}
        try:
            status, _, errors = run(command, self._stop, _SECONDS, self._folder, own, _LIMITS)
        except TimeoutError:
            raise BuildError(Sentence("bot.slow_build", {"seconds": _SECONDS})) from None
        except OSError as error:
            details = {"program": command[0], "cause": error.strerror}
            raise BuildError(Sentence("bot.cannot_run", details)) from None
        messages = errors.decode(errors="replace").replace("\r", "")
        if status and (found := _UNDEFINED.search(messages)):
            raise BuildError(Sentence("bot.undefined", {"name": excerpt(max(found.groups("")))}))
        if status:
            text = found[0] if (found := _ERROR.search(messages)) else messages
            text = excerpt(text.removeprefix("own/"))
            raise BuildError(Sentence("bot.no_compile", {"text": text}))
        return messages


def find_compiler(is_cpp: bool) -> list[str]:
    """Return the command that CC or CXX names, or else the system's compiler. Raises BuildError."""
    variable, *usual = ("CXX", "c++", "g++") if is_cpp else ("CC", "cc", "gcc")
    if chosen := os.environ.get(variable, "").strip():
        program, *flags = [chosen] if os.path.isfile(chosen) else split_command(chosen)
        return [find_program(program), *flags]
    for name in usual:
        if found := shutil.which(name):
            return [os.path.abspath(found)]
    raise BuildError(Sentence("bot.no_cpp_compiler" if is_cpp else "bot.no_compiler"))
