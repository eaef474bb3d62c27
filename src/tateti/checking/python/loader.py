"""Loads a Python program's definitions, without running its game, its prompts or its window.

This runs in the host's process. The program's own files are executed a statement at a time, so that
a game loop can be left out, and a statement that fails does not lose the definitions after it.
"""

import __future__

import ast
import builtins
import importlib.abc
import importlib.util
import inspect
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from tateti.checking.python.outline import could_be_the_board, names_in

# These are never imported, even if they are installed, since they could open a window.
_TOOLKITS = {
    *("tkinter", "Tkinter", "customtkinter", "ttkbootstrap", "turtle", "graphics", "PySimpleGUI"),
    *("pygame", "pyglet", "arcade", "kivy", "wx", "PyQt5", "PyQt6", "PySide2", "PySide6"),
    *("curses", "streamlit", "IPython", "playsound", "winsound"),
}
_DIALOGS = ("messagebox", "simpledialog", "QMessageBox")
_MOST_TOOLKIT_CALLS = 20_000  # in one statement or one question; more than that is an event loop


class WaitsForPerson(BaseException):
    """The program wants a key or a click. It is no `Exception`, so a prompt cannot ask again."""


class StandIn:
    """Takes the place of a toolkit, and of everything that comes from one. It does nothing."""

    calls = 0

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __getattr__(self, name: str) -> "StandIn":
        if name.startswith("__"):
            raise AttributeError(name)
        return _Dialog() if name in _DIALOGS else StandIn()

    def __call__(self, *_: object, **__: object) -> "StandIn":
        StandIn.calls += 1
        if StandIn.calls > _MOST_TOOLKIT_CALLS:
            raise WaitsForPerson
        return StandIn()

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (StandIn,)  # for `class Game(tk.Tk)`

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __bool__(self) -> bool:
        return type(self) is not StandIn  # the program's own subclasses are true, as usual

    def __setitem__(self, key: object, value: object) -> None:
        pass

    __getitem__ = __enter__ = __add__ = __radd__ = __sub__ = __rsub__ = __call__
    __mul__ = __rmul__ = __truediv__ = __floordiv__ = __or__ = __call__


class _Dialog(StandIn):
    def __getattr__(self, name: str) -> Any:
        return super().__getattr__(name) if name.startswith("__") else _prompt


UNKNOWN = StandIn()  # the argument for a constructor's parameter, when nothing says what it is


class _Toolkit(ModuleType):
    def __getattr__(self, name: str) -> Any:
        is_dialog = self.__name__.endswith(_DIALOGS) and not name.startswith("__")
        return _prompt if is_dialog else getattr(StandIn(), name)


class Loader(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Imports the file at `path`, and takes over the import of its neighbours and of toolkits."""

    def __init__(self, path: Path, on_error: Callable[[BaseException], None]) -> None:
        self.modules: list[ModuleType] = []  # the program's own, beginning with that of `path`
        self.objects: dict[str, Any] = {}  # one object of each of its classes, by the class's name
        self._path = path
        self._on_error = on_error
        self._runs_everything = False

    def load(self) -> None:
        """Load the program. Raises SyntaxError if its file is not Python."""
        sys.argv, sys.dont_write_bytecode = [str(self._path)], True
        sys.path.insert(0, str(self._path.parent))
        sys.meta_path.insert(0, self)
        builtins.input = _prompt

        tree = ast.parse(self._path.read_bytes(), str(self._path))
        self._runs_everything = any(map(_may_be_a_known_form, tree.body))
        if not self._runs_everything:
            skip_pauses()
        name = self._path.stem + ("_bot" if self._path.stem in sys.modules else "")
        spec = importlib.util.spec_from_file_location(name, self._path, loader=self)
        assert spec
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        self.exec_module(module)
        if not self._runs_everything:
            self._make_objects()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] in _TOOLKITS:
            return ModuleSpec(name, self, is_package=True)
        spec = PathFinder.find_spec(name, path)
        if (
            spec
            and isinstance(spec.loader, SourceFileLoader)
            and self.is_own(Path(spec.loader.path))
        ):
            spec.loader = self
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return None if spec.origin else _Toolkit(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if isinstance(module, _Toolkit):
            return
        file = str(module.__file__)
        tree = ast.parse(Path(file).read_bytes(), file)
        self.modules.append(module)
        if any(map(_imports_a_whole_toolkit, tree.body)):
            for name in _undefined_names(tree):
                vars(module).setdefault(name, getattr(StandIn(), name))
        flags = 0  # carries `from __future__ import annotations` on to the later statements
        for statement in tree.body if self._runs_everything else _definitions(tree):
            StandIn.calls = 0
            try:
                code = compile(ast.Module([statement], []), file, "exec", flags, dont_inherit=True)
                flags = code.co_flags & __future__.annotations.compiler_flag
                exec(code, vars(module))
            except BaseException as error:
                self._on_error(error)

    def is_own(self, file: Path) -> bool:
        """Say whether `file` is the student's, and not a library in a folder beside it."""
        folder = self._path.parent
        libraries = (sys.prefix, sys.base_prefix, str(Path(__file__).parents[2]))
        in_library = any(map(file.is_relative_to, libraries))
        return file.parent == folder or (file.is_relative_to(folder) and not in_library)

    def _make_objects(self) -> None:
        """Find or make an object of each class, so that its methods can be called."""
        own = {module.__name__ for module in self.modules}
        values = [value for module in self.modules for value in vars(module).values()]
        classes = [value for value in values if isinstance(value, type) and value.__module__ in own]

        def adopt(value: object) -> None:
            """Keep `value`, and the objects in its fields, since those are the ones it will use."""
            for found in (value, *getattr(value, "__dict__", {}).values()):
                if type(found) in classes and hasattr(found, "__dict__"):
                    self.objects[type(found).__name__] = found

        for value in values:
            if type(value) in classes:
                adopt(value)
        for own_class in classes:
            if own_class.__name__ not in self.objects:
                with suppress(Exception):
                    adopt(self._construct(own_class))

    def _construct(self, own_class: Any) -> object:
        by_name = {name.lower(): value for name, value in self.objects.items()}
        by_name |= {"n": 3, "size": 3}
        arguments = [
            by_name.get(parameter.name, UNKNOWN)
            for parameter in inspect.signature(own_class).parameters.values()
            if parameter.default is parameter.empty
        ]
        made = object.__new__(own_class)
        StandIn.calls = 0
        with suppress(BaseException):  # many a constructor goes on to play the game
            made.__init__(*arguments)
        return made


def _prompt(*_: object, **__: object) -> str:
    raise WaitsForPerson


@cache
def skip_pauses() -> None:
    """Turn off sleeping and clearing the screen, which would be repeated in every position."""
    run_command = os.system
    os.system = lambda command: 0 if command in ("cls", "clear") else run_command(command)
    time.sleep = lambda seconds: None


def _may_be_a_known_form(statement: ast.stmt) -> bool:
    """Say whether the statement makes `move(position)` or `minimax(board)`.

    Such a file is written to be imported, so all of it is run, as an import would.
    """
    match statement:
        case ast.FunctionDef("move" | "minimax", arguments):
            parameters = arguments.posonlyargs + arguments.args
            takes_one = bool(parameters) and len(parameters) - len(arguments.defaults) <= 1
            return (takes_one and could_be_the_board(parameters[0].arg)) or bool(arguments.vararg)
        case ast.ImportFrom(_, names):
            return any((name.asname or name.name) in ("move", "minimax") for name in names)
        case ast.Assign([ast.Name("move" | "minimax")]):
            return True
    return False


def _definitions(tree: ast.Module) -> Iterator[ast.stmt]:
    """Yield the file's statements, except those that play the game."""
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    methods = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for statement in tree.body:
        if isinstance(statement, ast.If) and "__name__" in names_in(statement.test):
            # Globals are often made under the main guard.
            made = [inner for inner in statement.body if isinstance(inner, ast.Assign)]
            yield from (inner for inner in made if not _calls(inner, defined | methods))
        elif isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Assign | ast.AnnAssign) or (
            not isinstance(statement, ast.While) and not _calls(statement, defined | methods)
        ):
            yield statement


def _calls(code: ast.AST, functions: set[str]) -> bool:
    """Say whether running `code` calls one of `functions`. A button's lambda is not run."""
    if isinstance(code, ast.Call) and names_in(code.func) & functions:
        return True
    parts = [] if isinstance(code, ast.Lambda) else ast.iter_child_nodes(code)
    return any(_calls(part, functions) for part in parts)


def _imports_a_whole_toolkit(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom(str(module), [ast.alias("*")]):
            return module.partition(".")[0] in _TOOLKITS
    return False


def _undefined_names(tree: ast.Module) -> set[str]:
    """Return the names that the file reads and never defines, which a `*` must have brought."""
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    defined = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    defined |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    defined |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return (
        {name.id for name in names if not name.id.startswith("__")} - defined - set(dir(builtins))
    )
