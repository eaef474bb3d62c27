"""A program in Python: its main file, the files that it imports, and the host that runs them."""

import ast
import json
import marshal
import re
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import PurePosixPath
from types import CodeType
from typing import Any

from tateti.checking.copying import Copy, shared_folders
from tateti.checking.failures import BotError, BuildError, excerpt
from tateti.checking.python.probes import HOST, Prober, SourceFile
from tateti.checking.python.stand_ins import DECORATIONS, TOOLKITS
from tateti.checking.source.outline import Function, Value
from tateti.checking.source.program import Conditions, Entry, Host, Program
from tateti.position import Position
from tateti.processes.family import own_module
from tateti.text.language import Sentence

# The larger boards are tried only to be able to say that they are too large.
_BOARDS = (
    "[[None] * 3 for _ in range(3)]",
    "[None] * 9",
    "[None] * 10",
    "[[None] * 4 for _ in range(4)]",
    "[None] * 16",
)
_compiling = threading.Lock()  # the filter of warnings is shared by all threads


class PythonProgram(Program):
    can_start_again = True

    def __init__(self, copy: Copy, conditions: Conditions, files: list[SourceFile]) -> None:
        super().__init__(copy, conditions, files)
        self._files = files
        self._prober = Prober(self.outline)
        self._code_file = ""

        own = {part.removesuffix(".py") for name in copy.texts for part in name.split("/")}
        imported = {module.partition(".")[0] for file in files for module in file.modules}
        self._libraries = imported - own - {""}
        self.has_window = bool(self._libraries & TOOLKITS)
        needed = self._libraries - TOOLKITS - DECORATIONS - sys.stdlib_module_names
        self.missing_modules = sorted(name for name in needed if not find_spec(name))

    def defines(self, name: str) -> bool:
        """Say whether the main file has a function `name`, which may take just a board."""
        main, function = self._files[0], self.outline.named(name)
        if function is None:
            targets = (one.targets for one in main.tree.body if isinstance(one, ast.Assign))
            return name in main.taken or any(ast.unparse(one[0]) == name for one in targets)
        needed = [one for one in function.parameters if not one.is_optional]
        takes_one = len(needed) == 1 or (not needed and bool(function.parameters))
        if takes_one and re.search(
            "(?i)max|depth|prof|player|jugador|turn", function.parameters[0].name
        ):
            return False
        return takes_one and (function in main.functions or name in main.taken)

    def build(self) -> None:
        if self._code_file:
            return
        codes = {
            file.name: _compiled(self._prober.with_probes(file), file.name) for file in self._files
        }
        functions = [(one.file, one.line, one.name) for one in self.outline.functions]
        words = sorted({name for function in self.outline.functions for name in function.names})
        stood_in = sorted(self._libraries & (TOOLKITS | DECORATIONS))
        path = self.copy.new_folder() / "code"
        path.write_bytes(
            marshal.dumps((codes, functions, words, stood_in, list(self.missing_modules)))
        )
        self._code_file = str(path)

    def command(self) -> list[str]:
        return own_module(f"{__package__}.host", self._code_file)

    def encode(self, words: list[Any]) -> str:
        return json.dumps(words)

    def serving(self, start: int, visit: int) -> list[Any]:
        file = self.outline.probes[start].function.file
        code = marshal.dumps(_compiled(self._prober.turn_from(start), file)).hex()
        return ["serve", start, visit, *self.outline.ends_of_turn(start), code]

    def calling(self, call: str, function: Function | None, as_library: bool) -> Iterator[Entry]:
        try:
            expression = ast.parse(call.strip(), mode="eval")
        except (SyntaxError, ValueError) as error:
            text = excerpt(getattr(error, "msg", str(error)))
            raise BotError(Sentence("bot.bad_call", {"text": text})) from None
        statement = f"{HOST}.result(({ast.unparse(expression)}))"
        file = function.file if function else self.files[0]
        set_ups = [f"board = {board}" for board in _BOARDS]
        if "numpy" in self._libraries:
            set_ups.insert(2, f"board = __import__('numpy').array({_BOARDS[0]})")
        if not as_library:
            # The program's own board comes first, since other functions may use it by its name.
            set_ups = [f"board = {HOST}.own_board()", *(set_ups if "board" in call else [])]
        if function and function.owner:
            statement = statement.replace(f"{function.owner}()", "self", 1)
            set_ups = [f"self = {function.owner}(); {set_up}" for set_up in set_ups]
        for set_up in set_ups:
            yield Entry(self, ["load", as_library, file, f"player = None; {set_up}", statement])

    def value_of(self, text: str) -> Value:
        return text

    def show(self, mark: Value) -> str:
        is_enum = isinstance(mark, str) and mark.startswith("<") and "." in mark
        return str(mark).strip("<>") if is_enum else repr(mark)[:40]


class MoveFunction:
    """Tateti's own form: `move(position)` takes a Position, and returns a move such as "b2"."""

    def __init__(self, program: Program, host: Host) -> None:
        """Load the program as an import would. Raises BotError."""
        self._entry = Entry(program, ["load", True, program.files[0], "", ""])
        self._host = host
        host.serve(self._entry)

    def move(self, position: Position) -> str:
        """Return the program's move, legal or not. Raises BotError."""
        reply = self._host.ask(self._entry, "move", str(position), position.rules)
        if reply["kind"] == "not_a_move":
            raise BotError(Sentence("bot.not_a_move", {"text": excerpt(reply["text"])}))
        if reply["kind"] != "answer":
            raise self._entry.program.error_in(reply)
        return str(reply["text"])


def python_programs(copy: Copy, conditions: Conditions) -> list[PythonProgram]:
    """Return a program for each file that may be the main one. Raises BuildError if none parses."""
    files: dict[str, SourceFile] = {}
    errors: dict[str, BuildError] = {}
    for name in (name for name in copy.texts if name.endswith(".py")):
        try:
            with _refusing(name, copy.texts[name]):
                files[name] = SourceFile(name, ast.parse(copy.texts[name], name))
        except BuildError as error:
            errors[name] = error
    programs = []
    for main in (file for name, file in files.items() if copy.main in (None, name)):
        found = [main]
        for file in found:
            found += [one for one in _imported(file, files) if one not in found]
            if broken := [name for name in errors if _module_name(name) in file.imported]:
                raise errors[broken[0]]
        programs.append(PythonProgram(copy, conditions, found))
    if errors and not any(program.outline.searches for program in programs):
        raise next(iter(errors.values()))
    return programs


def _module_name(file: str) -> str:
    path = PurePosixPath(file)
    return path.parent.name if path.stem == "__init__" else path.stem


def _imported(file: SourceFile, files: dict[str, SourceFile]) -> list[SourceFile]:
    """Return the files that `file` imports. Of several with one name, that is the nearest."""

    def nearness(other: SourceFile) -> int:
        return shared_folders(file.name, other.name)

    named = (
        one for one in files.values() if _module_name(one.name) in file.imported and one is not file
    )
    nearest = {_module_name(one.name): one for one in sorted(named, key=nearness)}
    return list(nearest.values())


def _compiled(tree: ast.Module, file: str) -> CodeType:
    with _refusing(file, ""):
        return compile(tree, file, "exec", dont_inherit=True)


@contextmanager
def _refusing(file: str, text: str) -> Iterator[None]:
    """Hide the compiler's warnings, and turn its errors into a BuildError."""
    try:
        with _compiling, warnings.catch_warnings(action="ignore"):
            yield
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = getattr(error, "lineno", None) or 1
        code = excerpt("".join(text.split("\n")[line - 1 : line]))
        message = excerpt(f"{type(error).__name__}: {getattr(error, 'msg', error)}")
        where = Sentence("bot.where", {"file": excerpt(file), "line": line, "code": code})
        raise BuildError(Sentence("bot.no_compile", {"text": f"{message}."}), where) from None
