"""Lists the functions of a Python file, with `ast`. Nothing in the file is run."""

import ast
import re
import warnings
from pathlib import Path

from tateti.checking.source.outline import KEYS, NINE, ROWS, TEN, Function, Kind, Parameter

LAYOUTS = (ROWS, NINE, TEN, KEYS)
_KINDS = (Kind.VALUE, Kind.BOARD, Kind.OBJECT)  # a parameter's type is not declared
_NOT_A_BOARD = re.compile(r"max|min|turn|player|jugador|depth|prof|mark|^is_", re.IGNORECASE)


def parse(file: Path) -> ast.Module:
    """Return the file's syntax tree. It is empty if the file is not Python: its host says why."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about "\d" in a string, for example
            return ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def functions_in(file: Path, layouts: tuple[str, ...] = LAYOUTS) -> list[Function]:
    """Return the file's functions and methods. Of two with one name, Python keeps the later."""
    functions = {}
    for statement in parse(file).body:
        in_class = isinstance(statement, ast.ClassDef)
        prefix = f"{statement.name}." if isinstance(statement, ast.ClassDef) else ""
        for node in ast.iter_child_nodes(statement) if in_class else [statement]:
            if isinstance(node, ast.FunctionDef):
                functions[prefix + node.name] = _function(node, prefix, str(file), layouts)
    return list(functions.values())


def assigned_variables(file: Path) -> set[str]:
    """Return the globals that the file may assign to, and its classes' fields, as "Game.board"."""
    names: set[str] = set()
    for statement in parse(file).body:
        for node in ast.walk(statement):
            match statement, node:
                case _, ast.Global():
                    names.update(node.names)
                case ast.ClassDef(), ast.Attribute(ast.Name("self"), field, ast.Store()):
                    names.add(f"{statement.name}.{field}")
                case ast.ClassDef() | ast.FunctionDef(), _:
                    pass
                case _, ast.Name(name, ast.Store()):
                    names.add(name)
    return names


def could_be_the_board(parameter: str) -> bool:
    """Tell CS50's `minimax(board)` from a search over a global, such as `minimax(is_max)`."""
    return "board" in parameter.lower() or not _NOT_A_BOARD.search(parameter)


def names_in(code: ast.AST) -> set[str]:
    """Return every name and field that a piece of code mentions."""
    nodes = list(ast.walk(code))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    return names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def _function(
    definition: ast.FunctionDef, prefix: str, file: str, layouts: tuple[str, ...]
) -> Function:
    nodes = list(ast.walk(definition))
    uses, changes = _uses_and_changes(nodes)
    inner_functions = [node for node in nodes[1:] if isinstance(node, ast.FunctionDef)]
    if any(inner.name in names_in(inner) for inner in inner_functions):
        uses.add(definition.name)  # it holds its own search, so it counts as recursive

    arguments = definition.args.posonlyargs + definition.args.args
    first_default = len(arguments) - len(definition.args.defaults)
    parameters = [
        Parameter(argument.arg, _KINDS, layouts, has_default=number >= first_default)
        for number, argument in enumerate(arguments)
    ]
    is_static = any("staticmethod" in names_in(node) for node in definition.decorator_list)
    return Function(
        prefix + definition.name,
        tuple(parameters[1:] if prefix and not is_static else parameters),
        frozenset(uses),
        frozenset(changes),
        any(isinstance(node, ast.Return | ast.Yield) and node.value for node in nodes),
        file,
        definition.lineno,
    )


def _uses_and_changes(nodes: list[ast.AST]) -> tuple[set[str], set[str]]:
    """Return the names that a function reads, and those that it assigns to, without its locals."""
    declared_global = {
        name for node in nodes if isinstance(node, ast.Global) for name in node.names
    }
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    local -= declared_global

    def outer_name(node: ast.AST) -> str | None:
        while isinstance(node, ast.Subscript):
            node = node.value
        if isinstance(node, ast.Attribute):
            return node.attr
        return node.id if isinstance(node, ast.Name) and node.id not in local else None

    uses: set[str] = set()
    changes: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and (
            name := outer_name(node)
        ):
            (uses if isinstance(node.ctx, ast.Load) else changes).add(name)
    return uses, changes
