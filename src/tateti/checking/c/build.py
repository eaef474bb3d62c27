"""Builds a student's C or C++ program in a temporary folder, where it is never changed."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tateti.background import StopSignal
from tateti.checking.c import stand_ins
from tateti.checking.c.compiler import CompileError, Tools, find_compiler, without_folders
from tateti.checking.failures import BotError
from tateti.checking.runner import decoded
from tateti.checking.source.files import CPP_SUFFIXES, Sources
from tateti.text.language import Sentence
from tateti.text.resources import read_asset

EXECUTABLE = "program.exe"

# What built in class must build here, though newer compilers have made errors of these warnings.
_C_FLAGS = (
    *("-std=gnu17", "-fcommon", "-fpermissive"),
    *("-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int"),
    *("-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types"),
    "-Wno-error=return-type",
)
_CPP_FLAGS = ("-std=gnu++17", "-fno-access-control")  # the glue sets private fields too
# The code is not optimised, as in the hand-out. With DWARF 5, some versions of addr2line name the
# wrong file. The last flag makes each block of code tell the host that it runs.
_HOSTED_FLAGS = ("-gdwarf-4", "-fsanitize-coverage=trace-pc")
# What to use in place of a flag that an old compiler does not know.
_OLDER_FLAGS = {"-std=gnu17": "-std=gnu11", "-fsanitize-coverage=trace-pc": "-g"}

_GLUE = "tateti-glue"
_LINE_MARKER = re.compile(rb'# (\d+) "(.*)"([ \d]*)')
_LITERAL = re.compile(r""""(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'""")


class SourceFile:
    """One file to compile, as it is and after the preprocessor."""

    def __init__(self, path: Path, number: int) -> None:
        self.path = path
        self.is_cpp = path.suffix.lower() in CPP_SUFFIXES
        self.copy = f"unit{number}.{'cpp' if self.is_cpp else 'c'}"
        self.compiled = f"unit{number}.o"
        try:
            text = decoded(path.read_bytes())
        except OSError as error:
            raise BotError(Sentence("bot.unreadable", {"cause": error.strerror})) from error
        # The copy keeps the file's own name and line numbers, whatever is put before it.
        self.text = f"#line 1 {json.dumps(path.as_posix(), ensure_ascii=False)}\n{text}\n"
        self.lines: list[str] = []  # the student's own code, with their headers, preprocessed
        self.origins: list[tuple[str, int]] = []  # the file and the number of each of those lines

    @property
    def code(self) -> str:
        """The preprocessed code without its strings."""
        return _LITERAL.sub(" ", "\n".join(self.lines))

    def take_preprocessed(self, output: bytes) -> None:
        """Keep those lines of the preprocessor's output that are not from system headers."""
        system_headers = set()
        file, number = "", 0
        for line in output.splitlines():
            if marker := _LINE_MARKER.fullmatch(line):
                escaped_name = marker[2].decode("unicode_escape").encode("latin-1")
                file, number = decoded(escaped_name), int(marker[1])
                if {b"1", b"3"} <= set(marker[3].split()):  # "a new file" and "of the system"
                    system_headers.add(file)
                continue
            if file not in system_headers and not line.startswith(b"#"):
                self.lines.append(decoded(line))
                self.origins.append((file, number))
            number += 1


class Builder:
    """Compiles and links the files of one program. Its methods raise BotError."""

    def __init__(self, sources: Sources, folder: Path, stop: StopSignal) -> None:
        self.tools = Tools(folder, stop)
        self.files = [SourceFile(path, number) for number, path in enumerate(sources.files)]
        self._uses_real_sdl = False
        self.last_refusal = ""  # why the compiler last refused an entry of the glue
        self._sources = sources
        self._replaced_flags: dict[str, str] = {}
        self._extra_flags: list[str] = []
        stand_ins.write_system_headers(folder / "system")
        stand_ins.write_sdl_headers(folder / "sdl", "".join(file.text for file in self.files))

    def preprocess(self) -> None:
        """Fill in each file's `lines`, and leave out the files that another one includes."""
        for file in self.files:
            self._compile(file, file.text, ["-E", "-o", "unit.i"])
            file.take_preprocessed((self.tools.folder / "unit.i").read_bytes())
        for file in list(self.files):
            others = (other for other in self.files if other is not file)
            included = {Path(name) for other in others for name, _ in set(other.origins)}
            if file.path in included:
                self.files.remove(file)

    def compile_with_glue(
        self, file: SourceFile, preamble: str, entries: dict[int, str]
    ) -> set[int]:
        """Compile the file with the entries that the compiler accepts. Return their numbers."""
        entries = dict(entries)
        while True:
            try:
                text = self._with_stand_ins(file) + _glue_text(preamble, entries)
                self._compile(file, text, [*_HOSTED_FLAGS, "-c", "-o", file.compiled])
                return set(entries)
            except CompileError as error:
                refused = {int(n) - 1 for n in re.findall(rf"{_GLUE}:(\d+):", error.output)}
                if not refused & set(entries):
                    self._compile_alone(file, ["-fsyntax-only"])  # the student's own error
                    raise
                self.last_refusal = re.findall(r"error: (.*)|$", error.output)[0]
                entries = {
                    number: body for number, body in entries.items() if number not in refused
                }

    def link_with_host(self, entries: int, variables: int) -> None:
        """Make the executable. Its `main` is never run, but the linker wants one."""
        host = read_asset("bots/host.c")
        if not any(re.search(r"\bmain\s*\(", file.code) for file in self.files):
            host += "int main(void) { return 0; }\n"
        (self.tools.folder / "host.c").write_text(host, "utf-8")
        sizes = [f"-DUNITS={len(self.files)}", f"-DENTRIES={entries}", f"-DVARIABLES={variables}"]
        self.tools.run([*find_compiler(False), "-w", "-std=gnu11", *sizes, "-c", "host.c"])
        code = "".join(file.code for file in self.files)
        self.link(["host.o", *(stand_ins.sdl_libraries(code) if self._uses_real_sdl else [])])

    def compile_whole(self) -> None:
        """Compile each file as it is, optimised, for a program that plays against the clock."""
        for file in self.files:
            self._compile(file, file.text, ["-O2", "-c", "-o", file.compiled])

    def link(self, more: Sequence[str] = ()) -> None:
        linker = find_compiler(any(file.is_cpp for file in self.files))
        objects = [file.compiled for file in self.files]
        self.tools.run([*linker, *objects, *more, "-lm", "-o", EXECUTABLE])

    def use_newest_standards(self) -> None:
        """From now on, compile as other compilers do, where `bool` and INT_MAX need no header."""
        self._extra_flags = ["-include", "limits.h"]
        self._replaced_flags |= {_C_FLAGS[0]: "-std=gnu2x", _CPP_FLAGS[0]: "-std=gnu++2a"}

    def use_real_sdl(self) -> None:
        """From now on, compile with the SDL that is installed, and by the usual standards."""
        self._uses_real_sdl = True
        self._replaced_flags = {}

    def uses_sdl(self) -> bool:
        return any(stand_ins.sdl_declarations(file.code) for file in self.files)

    def warnings(self) -> list[str]:
        """Return what `-Wall` says about the student's own files."""
        # SDL's stand-ins use none of their arguments, which is not the student's fault.
        unused = ["-Wno-unused"] if self.uses_sdl() else []
        found = []
        for file in self.files:
            # Without optimising, GCC does not look for variables that have no value yet.
            with suppress(BotError):
                messages = self._compile_alone(
                    file, ["-Wall", *unused, "-O1", "-S", "-o", "unit.s"]
                )
                found += re.findall(r"(?m)^((.+?):\d+:(?:\d+:)? warning: .*)", messages)
        own = (message for message, name in found if self._sources.short_name(name))
        return list(dict.fromkeys(map(without_folders, own)))

    def _with_stand_ins(self, file: SourceFile) -> str:
        return ("" if self._uses_real_sdl else stand_ins.sdl_declarations(file.code)) + file.text

    def _compile_alone(self, file: SourceFile, flags: list[str]) -> str:
        return self._compile(file, self._with_stand_ins(file), flags)

    def _compile(self, file: SourceFile, text: str, flags: list[str]) -> str:
        """Compile `text` in place of the file, and return the compiler's messages."""
        (self.tools.folder / file.copy).write_bytes(text.encode(errors="replace"))
        program, *chosen_flags = find_compiler(file.is_cpp)
        own_flags = [*(_CPP_FLAGS if file.is_cpp else _C_FLAGS), *self._extra_flags, *flags]
        if "-Wall" not in flags:
            own_flags.append("-w")
        own_flags += ["-isystem", "system"]
        own_flags += ["-DSDL_MAIN_HANDLED"] if self._uses_real_sdl else ["-isystem", "sdl"]
        for folder in (file.path.parent, *self._sources.header_folders):
            own_flags += ["-iquote", folder.as_posix()]
        while True:
            in_use = [self._replaced_flags.get(flag, flag) for flag in own_flags]
            try:
                return self.tools.run([program, *in_use, *chosen_flags, file.copy])[1]
            except CompileError as error:
                unknown = [flag for flag in in_use if flag in _OLDER_FLAGS and flag in error.output]
                if not unknown:
                    raise
                self._replaced_flags[unknown[0]] = _OLDER_FLAGS[unknown[0]]


def build_whole(sources: Sources, folder: Path, stop: StopSignal) -> str:
    """Build a program that runs by its own `main`, and return the path of its executable."""
    builder = Builder(sources, folder, stop)
    try:
        builder.compile_whole()
    except CompileError as first_error:
        builder.use_newest_standards()
        try:
            builder.compile_whole()
        except CompileError:
            raise first_error from None
    builder.link()
    return str(folder / EXECUTABLE)


def _glue_text(preamble: str, entries: dict[int, str]) -> str:
    """Put each entry at the line after its number, so that an error there names the entry."""
    lines = ['#line 1 "glue.h"', read_asset("bots/glue.h"), preamble]
    for number, body in entries.items():
        lines.append(f'#line {number + 1} "{_GLUE}"')
        lines.append(f"static void tateti_entry_{number}(int tateti_action) {{ {body} }}")
    registrations = "".join(f"tateti_register({n}, tateti_entry_{n}); " for n in entries)
    lines += ['#line 1 "glue.h"', f"TATETI_AT_START({registrations}tateti_unit_is_ready();)", ""]
    return "\n".join(lines)
