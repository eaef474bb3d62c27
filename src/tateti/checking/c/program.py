"""A program in C or C++: the files that go with one `main`, built together with the host."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import PurePosixPath
from typing import Any

from tateti.checking.c import stand_ins
from tateti.checking.c.compiler import FOR_SPEED, Compiler
from tateti.checking.c.probes import Prober
from tateti.checking.c.syntax import (
    ARRAY,
    CPP_SUFFIXES,
    POINTER,
    REFERENCE,
    Declared,
    SourceFile,
    parameters_of,
)
from tateti.checking.copying import Copy, shared_folders
from tateti.checking.failures import BotError, BuildError
from tateti.checking.source.outline import Function, Parameter, Value
from tateti.checking.source.program import Conditions, Entry, Program, Reply
from tateti.text.language import Sentence
from tateti.text.resources import read_asset

_HOST, _PROBES, _EMPTY_MAIN = "tateti-host.c", "tateti-probes.h", "tateti-main.c"
_UNALIGNED = "tateti-unaligned.h"
_MAIN = re.compile(r"\b(?:WinMain|main)(?=\s*\()")
_LONGEST_STRING = 6  # bytes, of a string that is a mark


class CProgram(Program):
    def __init__(self, copy: Copy, conditions: Conditions, files: list[SourceFile]) -> None:
        super().__init__(copy, conditions, files)
        self._files, self._texts = files, {file.name: file.text for file in files}
        included = {one for file in files for one in _included(file, files)}
        self._units = [one.name for one in files if one not in included and not one.is_header]
        self.has_window = stand_ins.uses_sdl(self._texts)
        self._answering = ""  # the function that a `main` of Tateti's calls
        self._statements: list[tuple[str, int]] = []
        self._executable = ""

    @property
    def has_handout_board(self) -> bool:
        """Whether it has the hand-out's global `int board[3][3]`."""
        handouts = Declared("board", "int", (ARRAY, ARRAY))
        return any(one == handouts for file in self._files for one, _ in file.globals)

    def build(self) -> None:
        if self._executable:
            return
        prober = Prober(self.outline, self._files, self._answering)
        has_cpp = any(unit.lower().endswith(CPP_SUFFIXES) for unit in self._units)
        units, as_written = list(self._units), dict(self._texts)
        if not any(file.has_main for file in self._files):
            units.append(_EMPTY_MAIN)
            as_written[_EMPTY_MAIN] = "int main(void) { return 0; }"
        texts = as_written | {
            _HOST: read_asset("bots/host.c"),
            _PROBES: read_asset("bots/probes.h"),
        }
        for file in self._files:
            texts[file.name] = prober.with_probes(file, has_cpp and file.name[-2:].lower() != ".c")
        try:
            flags = ["-include", f"own/{_PROBES}"]  # it is not optimised, as in the hand-out
            self._executable = self._compiler(texts).build([_HOST, *units], flags)
        except BuildError as error:
            # An error in the program as it was written is the one that its author can use.
            self._compiler(as_written).build(units, ["-DWinMain=main"])
            raise BotError(Sentence("watch.no_probes"), error) from None
        self._statements = prober.statements

    def build_whole(self) -> str:
        """Build it as it is, to play against the clock, and return the executable's path."""
        compiler = self._compiler(self._texts | {_UNALIGNED: read_asset("bots/unaligned.h")})
        return compiler.build(self._units, [*FOR_SPEED, "-include", f"own/{_UNALIGNED}"])

    def warnings(self) -> list[str]:
        # SDL's stand-ins use none of their arguments, which is not the student's fault.
        return self._compiler(self._texts).warnings(self._units, ["-Wno-unused"] * self.has_window)

    def command(self) -> list[str]:
        return [self._executable]

    def encode(self, words: list[Any]) -> str:
        lists = ([len(word), *word] if type(word) is list else [word] for word in words)
        return " ".join(map(str, chain.from_iterable(lists)))

    def serving(self, start: int, visit: int) -> list[Any]:
        return ["serve", start, visit, *self.outline.ends_of_turn(start)]

    def calling(self, call: str, function: Function | None, as_library: bool) -> Iterator[Entry]:
        """Build the program again, with a `main` that only makes the call."""
        texts = {name: _MAIN.sub("tateti_their_main", text) for name, text in self._texts.items()}
        unit = function.file if function and function.file in self._units else self._units[0]
        texts[unit] += "\n" + self._main_that_calls(" ".join(call.split()), function)
        program = CProgram(self.copy, self.conditions, list(map(SourceFile, texts, texts.values())))
        program._answering = function.name if function else ""
        program.build()
        probes = enumerate(program.outline.probes)
        start = next((number for number, probe in probes if "TATETI_ANSWER" in probe.calls), None)
        if start is None:
            raise BotError(Sentence("bot.bad_call", {"text": call}))
        yield Entry(program, program.serving(start, 0))

    def value_of(self, text: str) -> Value:
        return int.from_bytes(text.encode()[:_LONGEST_STRING], "little")

    def show(self, mark: Value) -> str:
        if isinstance(mark, int) and 32 <= mark < 256**_LONGEST_STRING:
            text = mark.to_bytes(_LONGEST_STRING, "little").rstrip(b"\0").decode(errors="replace")
            if text in (*"0123456789", *(literal for _, _, literal in self.outline.literals)):
                return f"'{text}'" if len(text) == 1 else f'"{text}"'
        return str(mark)

    def place_in(self, reply: Reply) -> tuple[str, int]:
        at = reply.get("at", 0)
        return self._statements[at] if 0 <= at < len(self._statements) else ("", 0)

    def _compiler(self, texts: Mapping[str, str]) -> Compiler:
        return Compiler(self.copy.new_folder(), texts, self.copy.origin, self.conditions.stop)

    def _main_that_calls(self, call: str, function: Function | None) -> str:
        """Declare `board`, `player` and any pointer for the move, as the function has them."""
        passed: dict[str, Declared] = {}
        if function and (inside := re.search(rf"\b{function.name}\s*\((.*?)\)", call)):
            [node] = [one.functions[function] for one in self._files if function in one.functions]
            parameters = (one for one, _ in parameters_of(node))
            passed = dict(zip(map(str.strip, inside[1].split(",")), parameters, strict=False))
        known = {one.name: one for file in self._files for one, _ in file.globals}
        lines, outs = [f"{passed['player'].base if 'player' in passed else 'int'} player;"], []
        if board := passed.pop("board", None):
            # The program's own board is passed, since other functions may use it by its name.
            kind = board.base, len(board.layers) - board.layers.count(REFERENCE)
            alike = [one.name for one in known.values() if (one.base, len(one.layers)) == kind]
            if alike := [name for name in alike if Parameter(name).is_board]:
                call = re.sub(r"\bboard\b", alike[0], call)
            else:
                lines.append(self._new_board(board))
        for name, parameter in passed.items():
            if name == parameter.name and name not in known and parameter.layers:
                size = "[2]" if parameter.layers == (POINTER,) else ""
                lines.append(f"static {parameter.base} {name}{size};")
                outs.append(f"TATETI_OUT({name}{size and '[0]'});")
        if function and function.owner:
            lines.append(f"static {function.owner} tateti_object;")
            call = call.replace(f"{function.owner}().", "tateti_object.", 1)
        body = " ".join([*lines, f"TATETI_ANSWER({call});", *outs])
        return f"int main(void) {{ {body} return 0; }}"

    def _new_board(self, parameter: Declared) -> str:
        base, layers = parameter.base, tuple(one for one in parameter.layers if one != REFERENCE)
        if layers == (POINTER, POINTER):
            rows = ", ".join(f"tateti_rows[{row}]" for row in range(3))
            return f"static {base} tateti_rows[3][3]; {base} *board[3] = {{{rows}}};"
        if layers:
            is_struct = any(base in file.structs or base in file.typedefs for file in self._files)
            size = "[3][3]" if len(layers) > 1 else "[1]" if is_struct else "[9]"
            return f"static {base} board{size};"
        if base.count("vector") == 2:
            return f"{base} board = {base}(3, {base}::value_type(3));"
        if "vector" in base or base.endswith("string"):
            return f"{base} board = {base}(9, {base}::value_type());"
        return f"static {base} board;"


def c_programs(copy: Copy, conditions: Conditions) -> list[CProgram]:
    """Return a program for each `main`, with the other files that it needs."""
    files = [SourceFile(name, text) for name, text in copy.texts.items() if name[-3:] != ".py"]
    included = {one for file in files for one in _included(file, files)}
    units = [one for one in files if one not in included and not one.is_header]
    units = [one for one in files if one.name == copy.main] or units
    programs = []
    for main in [unit for unit in units if unit.has_main] or units:
        others = sorted(units, key=lambda one: _distance(main, one))
        found = [main]
        for file in found:
            found += [one for one in dict.fromkeys(_included(file, files)) if one not in found]
            if file is found[-1]:
                found += [one for one in others if not one.has_main and _is_needed(one, found)][:1]
        programs.append(CProgram(copy, conditions, found))
    return programs


def _distance(one: SourceFile, other: SourceFile) -> tuple[int, int]:
    return -shared_folders(one.name, other.name), len(other.name)


def _included(file: SourceFile, files: list[SourceFile]) -> list[SourceFile]:
    """Return the files that `file` includes. Of several with one name, that is the nearest."""
    found = []
    for written in stand_ins.included_by(file.text):
        name = re.split(r"[/\\]", written)[-1].lower()
        named = [one for one in files if PurePosixPath(one.name).name.lower() == name]
        found += sorted(named, key=lambda one: _distance(file, one))[:1]
    return found


def _is_needed(unit: SourceFile, files: list[SourceFile]) -> bool:
    """Say whether a file defines something that the others name, and is no second copy of one."""
    new = unit.defined.difference(*(file.defined for file in files))
    words = {word for file in files for word in re.findall(r"\w+", file.text)}
    return len(new) > len(unit.defined) / 2 and any(name.split("::")[0] in words for name in new)
