"""Puts the host's probes in a Python program's syntax trees."""

import ast
from copy import deepcopy
from itertools import count
from typing import Any

from tateti.checking.python.syntax import DEFINITIONS, PythonFile, name_of, own_nodes
from tateti.checking.source.outline import IN_A_LOOP, Function, Jumps, Outline, Probe, jumps_inside

HOST = "__tateti__"  # the built-in name by which the probes reach the host


class Prober:
    """Changes the trees of one program's files, and keeps the statements after each probe."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._places: list[tuple[ast.AST, list[ast.stmt], int]] = []  # function, block and index
        self._blocks = count()

    def with_probes(self, file: PythonFile) -> ast.Module:
        """Return a copy of the file's tree that reports to the host."""
        outline = self._outline
        tree, scopes = deepcopy((file.tree, list(file.functions.values())))
        for function, scope in zip(file.functions, scopes, strict=True):
            for node in own_nodes(scope) if function.name in outline.lead_on else ():
                if isinstance(node, ast.Return) and node.value:
                    node.value = _host_call("result", node, node.value)
            if function in outline.probed:
                self._probe_block(function, scope, scope.body, {})
            if function in outline.counted:
                scope.body.insert(0, ast.Expr(_host_call("search", scope)))
        for node in ast.walk(tree):
            # A bare `except:` would catch the exception with which the host ends a turn.
            if isinstance(node, ast.Try) and node.handlers:
                stop = ast.Attribute(ast.Name(HOST, ast.Load()), "Stop", ast.Load())
                node.handlers.insert(0, ast.ExceptHandler(stop, None, [ast.Raise()]))
        return ast.fix_missing_locations(ast.Module(tree.body, []))

    def turn_from(self, start: int) -> ast.Module:
        """Return the statements from a probe to the end of its block, as a module of their own.

        If they are a function's, the module defines `turn`, which takes its variables.
        """
        scope, block, index = self._places[start]
        # The loop is there only so that a `break` compiles: its probe ends the turn before it.
        loop = ast.While(ast.Constant(True), block[index:], [])
        if isinstance(scope, ast.Module):
            return ast.fix_missing_locations(ast.Module([loop], []))
        nodes = list(own_nodes(scope))
        shared = [name for one in nodes if isinstance(one, ast.Global) for name in one.names]
        names = {one.id for one in nodes if isinstance(one, ast.Name)} - set(shared)
        header = f"global {', '.join(shared)}" if shared else "pass"
        # Every name is a parameter, which the host fills in from wherever the function would.
        # Inside a class of the same name, a private name is mangled in the same way.
        owner = self._outline.probes[start].function.owner or "Turn"
        module: Any = ast.parse(f"class {owner}:\n def turn({', '.join(sorted(names))}): {header}")
        module.body[0].body[0].body.append(_WithoutDeclarations().visit(deepcopy(loop)))
        return ast.fix_missing_locations(ast.Module(module.body, []))

    def _probe_block(
        self, function: Function, scope: ast.AST, nodes: list[Any], outer: Jumps
    ) -> None:
        """Put a probe before each of the statements `nodes`, and one after the last."""
        block, statements, probes = next(self._blocks), nodes[:], self._outline.probes
        jumps = jumps_inside(block, outer)

        def add_probe(like: ast.stmt, leaves: tuple[int, ...], calls: frozenset[str]) -> None:
            self._places.append((scope, nodes, len(nodes)))
            nodes.append(ast.Expr(_host_call("probe", like, ast.Constant(len(probes)))))
            probes.append(Probe(function, like.lineno, block, leaves, calls))

        nodes.clear()
        for node in statements:
            is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if not is_text and not isinstance(node, (*DEFINITIONS, ast.Import, ast.ImportFrom)):
                add_probe(node, jumps.get(type(node).__name__.lower(), ()), _own_calls(node))
                inside = jumps | IN_A_LOOP if isinstance(node, ast.For | ast.While) else jumps
                for holder in (node, *getattr(node, "handlers", []), *getattr(node, "cases", [])):
                    self._probe_block(function, scope, getattr(holder, "body", []), inside)
                    self._probe_block(function, scope, getattr(holder, "orelse", []), jumps)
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


def _own_calls(statement: ast.stmt) -> frozenset[str]:
    """Return what a statement calls, apart from the statements inside it."""
    parts = [part for part in ast.iter_child_nodes(statement) if isinstance(part, ast.expr)]
    nodes = (node for part in parts for node in ast.walk(part))
    return frozenset(name_of(node.func) for node in nodes if isinstance(node, ast.Call))
