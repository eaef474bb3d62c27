"""Reads a Python file's syntax tree: its functions, its imports and its constants."""

import ast
import warnings
from collections.abc import Iterator
from pathlib import PurePosixPath
from threading import Lock
from typing import Any

from tateti.checking.copying import imports
from tateti.checking.source.outline import Function, Parameter
from tateti.checking.source.program import SourceFile

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)
_compiling = Lock()  # the filter of warnings is shared by all threads


class PythonFile(SourceFile):
    """One file's tree, which is empty if the file has an `error` of syntax."""

    def __init__(self, name: str, text: str) -> None:
        path = PurePosixPath(name)
        module = path.parent.name if path.stem == "__init__" else path.stem
        super().__init__(name, text, module, imports(text))
        self.error: Exception | None = None
        self.packages: set[str] = set()  # the first part of each module that it imports
        self.bound: set[str] = set()  # the names that its top level assigns or imports
        try:
            compiled(text, name)  # some errors are found only after parsing
            self.tree = compiled(text, name, ast.PyCF_ONLY_AST)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.tree, self.error = ast.Module([], []), error
        self._add_function(Function(name, name, 1, is_main=True), self.tree)
        self._read(self.tree, "")

    def _read(self, parent: ast.AST, owner: str) -> None:
        """Note all that is under a node. `owner` is the node's name if it is a class."""
        for node in ast.iter_child_nodes(parent):
            match node:
                case ast.FunctionDef(name, arguments):
                    names = [one.arg for one in arguments.posonlyargs + arguments.args]
                    needed = len(names) - len(arguments.defaults)
                    parameters = [Parameter(word, n >= needed) for n, word in enumerate(names)]
                    own = tuple(one for one in parameters if one.name not in ("self", "cls"))
                    line = min([node.lineno, *(one.lineno for one in node.decorator_list)])
                    self._add_function(Function(name, self.name, line, own, owner), node)
                case ast.Import(aliases):
                    self.packages |= {one.name.partition(".")[0] for one in aliases}
                case ast.ImportFrom(module, aliases, level):
                    self.packages |= {module.partition(".")[0]} if module and not level else set()
                    self.bound |= {one.asname or one.name for one in aliases}
                case ast.Assign([ast.Name(name)]) if parent is self.tree:
                    self.bound.add(name)
                case ast.Constant(str() | int() | None as value):
                    self.literals.append((node.lineno, value))
                case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
                    self.literals.append((node.lineno, -value))
            self._read(node, node.name if isinstance(node, ast.ClassDef) else "")

    def _add_function(self, function: Function, tree: ast.AST) -> None:
        """Keep a function's tree, and note what it names and calls."""
        self.functions[function], nodes = tree, list(own_nodes(tree))
        function.names = set(map(name_of, nodes))
        function.calls = {name_of(one.func) for one in nodes if isinstance(one, ast.Call)}
        function.has_while = any(isinstance(one, ast.While) for one in nodes)
        function.reads_input = "input" in function.calls
        unused = {one.value for one in nodes if isinstance(one, ast.Expr)}
        for node in (one for loop in nodes if isinstance(loop, _LOOPS) for one in own_nodes(loop)):
            if isinstance(node, ast.Call) and node not in unused:
                function.scored_in_loop.add(name_of(node.func))


def compiled(source: str | ast.Module, file: str, flags: int = 0) -> Any:
    """Do what `compile` does, but hide its warnings."""
    with _compiling, warnings.catch_warnings(action="ignore"):
        return compile(source, file, "exec", flags, dont_inherit=True)


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes under `node`, but not those of a function or a class that it defines."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, DEFINITIONS):
            yield child
            yield from own_nodes(child)


def name_of(node: ast.AST) -> str:
    """Return the name of a variable or an attribute, and "" for any other node."""
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))
