"""A program in C or C++: the files that go with one `main`, built together with the host."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from tateti.checking.c.compiler import FOR_SPEED, Compiler
from tateti.checking.c.probes import Prober
from tateti.checking.c.syntax import ARRAY, POINTER, REFERENCE, CFile, Declared, parameters_of
from tateti.checking.commands import Supervisor
from tateti.checking.copying import CPP_SUFFIXES, Copy
from tateti.checking.failures import BotError, BuildError
from tateti.checking.source.outline import Function, Parameter, Value
from tateti.checking.source.program import Host, Program
from tateti.text.language import Sentence
from tateti.text.resources import read_asset

_OURS = ("host.c", "probes.h", "unaligned.h")  # in assets/bots/
_MAIN = re.compile(r"\b(?:WinMain|main)(?=\s*\()")
_HANDOUT_BOARD = Declared("board", "int", (ARRAY, ARRAY))
_LONGEST_STRING = 6  # bytes, of a string that is a mark


class CProgram(Program):
    def __init__(self, copy: Copy, supervisor: Supervisor, files: list[CFile]) -> None:
        super().__init__(copy, supervisor, files)
        self._files, self._texts = files, {file.name: file.text for file in files}
        self._units = [unit.name for unit in _units_among(files)]
        self._units += [] if any(file.has_main for file in files) else ["tateti-main.c"]
        self._globals = {one.name: one for file in files for one, _ in file.globals}
        self.has_window = any(name.startswith("sdl") for file in files for name in file.uses)
        self._executable = ""

    def defines(self, name: str) -> bool:
        function = self.outline.named(name) if name.startswith("ia_move") else None
        takes_player = function and [one.is_board for one in function.parameters] == [False]
        return bool(takes_player) and self._globals.get("board") == _HANDOUT_BOARD

    def build(self, answering: str = "") -> list[str]:
        """Build it with probes, once. The function named `answering` will report its result."""
        if not self._executable:
            prober = Prober(self.outline, self._files, answering)
            has_cpp = any(unit.lower().endswith(CPP_SUFFIXES) for unit in self._units)
            texts = {
                file.name: prober.with_probes(file, has_cpp and not file.known_as.endswith(".c"))
                for file in self._files
            }
            try:  # it is not optimised, as in the hand-out
                units, flags = ["tateti-host.c", *self._units], ["-include", "own/tateti-probes.h"]
                self._executable = self._compiler(texts).build(units, flags)
            except BuildError as error:
                # An error in the program as it was written is the one that its author can use.
                self._compiler(self._texts).build(self._units, ["-DWinMain=main"])
                raise BotError(Sentence("watch.no_probes"), error) from None
        return [self._executable]

    def plain_command(self) -> list[str]:
        flags = [*FOR_SPEED, "-include", "own/tateti-unaligned.h"]
        return [self._compiler(self._texts).build(self._units, flags)]

    def warnings(self) -> list[str]:
        # SDL's stand-ins use none of their arguments, which is not the student's fault.
        return self._compiler(self._texts).warnings(self._units, ["-Wno-unused"] * self.has_window)

    def encode(self, words: list[Any]) -> str:
        lists = ([len(word), *word] if type(word) is list else [word] for word in words)
        return " ".join(map(str, chain.from_iterable(lists)))

    def calling(self, call: str, function: Function | None, is_library: bool) -> Iterator[Host]:
        """Build the program again, with a `main` that only makes the call."""
        texts = {name: _MAIN.sub("tateti_their_main", text) for name, text in self._texts.items()}
        unit = function.file if function and function.file in self._units else self._units[0]
        texts[unit] += "\n" + self._main_that_calls(" ".join(call.split()), function)
        program = CProgram(self.copy, self.supervisor, list(map(CFile, texts, texts.values())))
        program.build(function.name if function else "")
        calls = ["TATETI_ANSWER" in probe.calls for probe in program.outline.probes]
        if True not in calls:
            raise BotError(Sentence("bot.bad_call", {"text": call}))
        yield Host(program, program.serving(calls.index(True), 0))

    def value_of(self, literal: Value) -> Value:
        if isinstance(literal, str):
            return int.from_bytes(literal.encode()[:_LONGEST_STRING], "little")
        return literal

    def show(self, mark: Value) -> str:
        texts = [*"0123456789", *(one for *_, one in self.literals if isinstance(one, str))]
        text = next((one for one in texts if one and self.value_of(one) == mark), None)
        return str(mark) if text is None else f"'{text}'" if len(text) == 1 else f'"{text}"'

    def _compiler(self, texts: Mapping[str, str]) -> Compiler:
        """Return a compiler that has these files, and Tateti's own."""
        ours = {f"tateti-{name}": read_asset(f"bots/{name}") for name in _OURS}
        ours["tateti-main.c"] = "int main(void) { return 0; }"
        return Compiler(self.copy, {**texts, **ours}, self.supervisor.stop)

    def _main_that_calls(self, call: str, function: Function | None) -> str:
        """Declare `board`, `player` and any pointer for the move, as the function has them."""
        passed: dict[str, Declared] = {}
        if function and (inside := re.search(rf"\b{function.name}\s*\((.*?)\)", call)):
            [node] = [one.functions[function] for one in self._files if function in one.functions]
            parameters = (one for one, _ in parameters_of(node))
            passed = dict(zip(map(str.strip, inside[1].split(",")), parameters, strict=False))
        known = self._globals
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
        """Return the declaration of a `board` that can be passed for this parameter."""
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


def c_programs(copy: Copy, supervisor: Supervisor) -> Iterator[CProgram]:
    """Yield a program for each `main`, with the other files that it needs."""
    files = [CFile(name, text) for name, text in copy.texts.items() if not name.endswith(".py")]
    units = [one for one in files if one.name == copy.main] or _units_among(files)
    for main in [unit for unit in units if unit.has_main] or units:
        others = sorted((one for one in units if not one.has_main), key=main.nearness, reverse=True)
        found = [main]
        for file in found:
            found += [one for one in file.used_among(files) if one not in found]
            if file is found[-1]:
                found += [one for one in others if _is_needed(one, found)][:1]
        yield CProgram(copy, supervisor, found)


def _units_among(files: list[CFile]) -> list[CFile]:
    """Return the files that are compiled, and not included by another."""
    included = {one for file in files for one in file.used_among(files)}
    return [one for one in files if one not in included and not one.is_header]


def _is_needed(unit: CFile, files: list[CFile]) -> bool:
    """Say whether a file defines something that the others name, and is no second copy of one."""
    new = unit.defined.difference(*(file.defined for file in files))
    words = {word for file in files for word in re.findall(r"\w+", file.text)}
    return len(new) > len(unit.defined) / 2 and any(name.split("::")[0] in words for name in new)
