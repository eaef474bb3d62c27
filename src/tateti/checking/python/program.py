"""A program in Python: its main file, the files that it imports, and the host that runs them."""

import marshal
import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from tateti.checking.commands import Supervisor
from tateti.checking.copying import Copy
from tateti.checking.failures import BuildError, excerpt
from tateti.checking.python.probes import Prober
from tateti.checking.python.stand_ins import DECORATIONS, TOOLKITS
from tateti.checking.python.syntax import PythonFile, compiled
from tateti.checking.source.outline import Function, Value
from tateti.checking.source.program import Host, Program
from tateti.processes.family import own_module
from tateti.text.language import Sentence

_ROWS = "[[None] * 3 for _ in range(3)]"
# The larger boards are tried only to be able to say that they are too large.
_BOARDS = (_ROWS, "[None] * 9", "[None] * 10", _ROWS.replace("3", "4"), "[None] * 16")


class PythonProgram(Program):
    can_start_again = True

    def __init__(self, copy: Copy, supervisor: Supervisor, files: list[PythonFile]) -> None:
        super().__init__(copy, supervisor, files)
        self._files, self._prober, self._code_file = files, Prober(self.outline), ""
        own = {part.removesuffix(".py") for name in copy.texts for part in name.split("/")}
        self._libraries = {package for file in files for package in file.packages} - own
        self.has_window = bool(self._libraries & TOOLKITS)
        self.has_bad_syntax = any(file.error for file in files)
        needed = self._libraries - TOOLKITS - DECORATIONS - sys.stdlib_module_names
        self.missing_modules = sorted(name for name in needed if not find_spec(name))

    def defines(self, name: str) -> bool:
        main, function = self._files[0], self.outline.named(name)
        is_in_main = function in main.functions or name in main.bound
        if name not in ("move", "minimax") or not is_in_main:
            return False
        if function is None:  # it is another function under this name
            return True
        names = [parameter.name for parameter in function.parameters]
        takes_one = bool(names) and all(one.is_optional for one in function.parameters[1:])
        return takes_one and not re.search("(?i)max|depth|prof|player|jugador|turn", names[0])

    def build(self) -> list[str]:
        if not self._code_file:
            self._refuse_bad_syntax()
            codes = {
                one.name: compiled(self._prober.with_probes(one), one.name) for one in self._files
            }
            functions = [(one.file, one.line, one.name) for one in self.outline.functions]
            words = sorted({name for function in self.outline.functions for name in function.names})
            stood_in = sorted(self._libraries & (TOOLKITS | DECORATIONS))
            data = marshal.dumps((codes, functions, words, stood_in, [*self.missing_modules]))
            self._code_file = f"{mkdtemp(dir=self.copy.temporary)}/code"
            Path(self._code_file).write_bytes(data)
        return own_module("tateti.checking.python.host", self._code_file)

    def plain_command(self) -> list[str]:
        self._refuse_bad_syntax()
        return own_module("tateti.checking.python.script", self.files[0])

    def serving(self, start: int, visit: int) -> list[Any]:
        code = compiled(self._prober.turn_from(start), self.outline.probes[start].function.file)
        return [*super().serving(start, visit), marshal.dumps(code).hex()]

    def calling(self, call: str, function: Function | None, is_library: bool) -> Iterator[Host]:
        boards = list(_BOARDS)
        if "numpy" in self._libraries:
            boards.insert(2, f"__import__('numpy').array({_ROWS})")
        if not is_library:
            # The program's own board comes first, since other functions may use it by its name.
            boards = ["__tateti__.own_board()", *(boards if "board" in call else [])]
        owner = f"{function.owner}()" if function and function.owner else ""
        call = call.replace(owner, "self", 1) if owner else call
        for board in boards:
            set_up = f"self = {owner or None}; player = None; board = {board}"
            file = function.file if function else self.files[0]
            yield Host(self, ["load", is_library, file, set_up, call])

    def show(self, mark: Value) -> str:
        is_enum = isinstance(mark, str) and mark.startswith("<") and "." in mark
        return str(mark).strip("<>") if is_enum else repr(mark)[:40]

    def _refuse_bad_syntax(self) -> None:
        """Raise BuildError if one of its files has an error of syntax."""
        for file in self._files:
            if error := file.error:
                text = excerpt(f"{type(error).__name__}: {getattr(error, 'msg', error)}.")
                line = getattr(error, "lineno", None) or 1
                where = Sentence("bot.where", self.place(file.name, line))
                raise BuildError(Sentence("bot.no_compile", {"text": text}), where)


def python_programs(copy: Copy, supervisor: Supervisor) -> Iterator[PythonProgram]:
    """Yield a program for each file that may be the main one."""
    files = [PythonFile(name, text) for name, text in copy.texts.items() if name.endswith(".py")]
    for main in (file for file in files if copy.main in (None, file.name)):
        found = [main]
        for file in found:
            found += [one for one in file.used_among(files) if one not in found]
        yield PythonProgram(copy, supervisor, found)
