"""Reads a Python file's syntax tree: outlines its functions, and puts in the host's probes."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from typing import Any

from tateti.checking.source.outline import Function, Nesting, Outline, Parameter, Probe, Value

HOST = "__tateti__"  # the built-in name by which the probes reach the host

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)
Scope = ast.Module | ast.FunctionDef


class SourceFile:
    """One file's tree, and its functions."""

    def __init__(self, name: str, tree: ast.Module) -> None:
        self.name = name
        self.tree = tree
        self.functions: dict[Function, Scope] = {Function(name, name, 1, is_main=True): tree}
        self._find_functions(tree, "")
        for function, scope in self.functions.items():
            for node in scope.body:
                _note(function, node, in_loop=False)
        nodes = list(ast.walk(tree))
        imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
        self.modules = {module for node in imports for module in _modules(node)}
        self.imported = {word for module in self.modules for word in module.split(".")}
        taken = [alias for one in imports if isinstance(one, ast.ImportFrom) for alias in one.names]
        self.imported |= {alias.name for alias in taken}
        self.taken = {alias.asname or alias.name for alias in taken}  # by `from ... import`
        self.literals = [
            (name, node.lineno, value)
            for node in nodes
            if isinstance(node, ast.expr)
            for value in _constant(node)
        ]

    def _find_functions(self, node: ast.AST, owner: str) -> None:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.FunctionDef):
                names = [one.arg for one in child.args.posonlyargs + child.args.args]
                needed = len(names) - len(child.args.defaults)
                parameters = [Parameter(name, n >= needed) for n, name in enumerate(names)]
                own = tuple(one for one in parameters if one.name not in ("self", "cls"))
                line = min([child.lineno, *(one.lineno for one in child.decorator_list)])
                self.functions[Function(child.name, self.name, line, own, owner)] = child
            is_class = isinstance(child, ast.ClassDef)
            self._find_functions(child, child.name if is_class else "")  # type: ignore[attr-defined]


class Prober:
    """Changes the trees of one program's files, and keeps the statements after each probe."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._places: list[tuple[Scope, list[ast.stmt], int]] = []  # each probe's block and index
        self._blocks = count()

    def with_probes(self, file: SourceFile) -> ast.Module:
        """Return a copy of the file's tree that reports to the host."""
        outline = self._outline
        tree, scopes = deepcopy((file.tree, list(file.functions.values())))
        for function, scope in zip(file.functions, scopes, strict=True):
            if function in outline.searches or function in outline.leading:
                for node in _own_nodes(scope):
                    if isinstance(node, ast.Return) and node.value:
                        node.value = _host_call("result", node, node.value)
            if function in outline.probed:
                self._block(function, scope, scope.body, Nesting())
            if function in outline.counted:
                scope.body.insert(0, ast.Expr(_host_call("search", scope)))
        for node in ast.walk(tree):
            # A bare `except:` would catch the exception with which the host ends a turn.
            if isinstance(node, ast.Try) and node.handlers:
                stop = ast.Attribute(ast.Name(HOST, ast.Load()), "Stop", ast.Load())
                node.handlers.insert(0, ast.ExceptHandler(stop, None, [ast.Raise()]))
        return ast.fix_missing_locations(tree)

    def turn_from(self, start: int) -> ast.Module:
        """Return the statements from a probe to the end of its block, as a module of their own.

        If they are a function's, the module defines `turn`, which takes its variables.
        """
        scope, block, index = self._places[start]
        # The loop is there only so that a `break` compiles: its probe ends the turn before it.
        body: list[ast.stmt] = [ast.While(ast.Constant(True), block[index:], [])]
        if isinstance(scope, ast.FunctionDef):
            nodes = list(_own_nodes(scope))
            shared = [name for one in nodes if isinstance(one, ast.Global) for name in one.names]
            names = {one.id for one in nodes if isinstance(one, ast.Name)} - set(shared)
            header = f"global {', '.join(shared)}" if shared else "pass"
            # Every name is a parameter, which the host fills in from wherever the function would.
            source = f"def turn({', '.join(sorted(names))}): {header}"
            owner = self._outline.probes[start].function.owner
            # Inside a class of the same name, a private name is mangled in the same way.
            module: Any = ast.parse(f"class {owner or 'Turn'}:\n {source}")
            module.body[0].body[0].body += [_WithoutDeclarations().visit(deepcopy(body[0]))]
            body = module.body
        return ast.fix_missing_locations(ast.Module(body, []))

    def _block(
        self, function: Function, scope: Scope, nodes: list[ast.stmt], outer: Nesting
    ) -> None:
        """Put a probe before each of the statements, and one after the last."""
        block, statements = next(self._blocks), nodes[:]
        nesting, probes = outer.inside(block), self._outline.probes

        def add_probe(like: ast.stmt, leaves: tuple[int, ...], calls: frozenset[str]) -> None:
            self._places.append((scope, nodes, len(nodes)))
            nodes.append(ast.Expr(_host_call("probe", like, ast.Constant(len(probes)))))
            probes.append(Probe(function, like.lineno, block, leaves, calls))

        nodes.clear()
        for node in statements:
            is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if not is_text and not isinstance(node, (*_DEFINITIONS, ast.Import, ast.ImportFrom)):
                add_probe(node, nesting.left_by(type(node).__name__.lower()), _own_calls(node))
                is_loop = isinstance(node, ast.For | ast.While)
                for holder in (node, *getattr(node, "handlers", []), *getattr(node, "cases", [])):
                    inside = nesting.in_a_loop() if is_loop else nesting
                    self._block(function, scope, getattr(holder, "body", []), inside)
                    self._block(function, scope, getattr(holder, "orelse", []), nesting)
            nodes.append(node)
        if statements:
            add_probe(statements[-1], (block,), frozenset())


class _WithoutDeclarations(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        is_declaration = isinstance(node, ast.Global | ast.Nonlocal)
        return ast.Pass() if is_declaration else self.generic_visit(node)


def _host_call(method: str, like: Any, *arguments: ast.expr) -> ast.Call:
    """Return a call of one of the host's methods, at the place of the node `like`."""
    function = ast.Attribute(ast.Name(HOST, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, list(arguments), []), like)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes under `node`, but not those of a function or a class that it defines."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, _DEFINITIONS):
            yield child
            yield from _own_nodes(child)


def _own_calls(statement: ast.stmt) -> frozenset[str]:
    """Return what a statement calls, apart from the statements inside it."""
    parts = [part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr)]
    nodes = (node for part in parts for node in ast.walk(part))
    return frozenset(_name(node.func) for node in nodes if isinstance(node, ast.Call))


def _name(node: ast.AST) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _note(function: Function, node: ast.AST, in_loop: bool, is_used: bool = True) -> None:
    """Add what `node` calls and names to the outline of its function."""
    if isinstance(node, _DEFINITIONS):
        return
    function.names.add(_name(node))
    function.has_while |= isinstance(node, ast.While)
    if isinstance(node, ast.Call):
        function.calls.add(_name(node.func))
        function.reads_input |= _name(node.func) == "input"
        if in_loop and is_used:
            function.scored_in_loop.add(_name(node.func))
    for child in ast.iter_child_nodes(node):
        _note(function, child, in_loop or isinstance(node, _LOOPS), not isinstance(node, ast.Expr))


def _modules(node: ast.Import | ast.ImportFrom) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return ["." * node.level + (node.module or "")]


def _constant(node: ast.expr) -> list[Value]:
    match node:
        case ast.Constant(str() | int() | None as value):
            return [value]
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return [-value]
    return []
