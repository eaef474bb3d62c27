"""Puts the macros of `assets/bots/probes.h` in a program's text. No line changes its number."""

import re
from collections.abc import Sequence
from itertools import count

from tateti.checking.c import syntax
from tateti.checking.c.seeing import Seer
from tateti.checking.c.syntax import CFile, Declared, Node, callee, field, text_of, walk
from tateti.checking.source.outline import IN_A_LOOP, Function, Jumps, Outline, Probe, jumps_inside

# A game's input comes from the host, and it neither pauses nor clears the screen.
_OF_THE_HOST = ("scanf", "fscanf", "getchar", "getch", "gets", "fgets", "fgetc", "fflush", "exit")
_TURNED_OFF = ("system", "sleep", "usleep", "Sleep", "sleep_for", "srand", "sync_with_stdio")
_REPLACED = {name: name for name in _OF_THE_HOST} | dict.fromkeys(_TURNED_OFF, "nothing")
_REPLACED |= {"scanf_s": "scanf", "getc": "fgetc", "_getch": "getch", "getche": "getch"}


class Prober:
    """Gives probes to the files of one program."""

    def __init__(self, outline: Outline, files: Sequence[CFile], answering: str) -> None:
        """The result of the function `answering` is kept, even if it leads to no search."""
        self._outline, self._files = outline, files
        self._kinds = {one: "LEADING" for one in outline.functions if one.name == answering}
        self._kinds |= dict.fromkeys(outline.leading, "LEADING")
        self._kinds |= dict.fromkeys(outline.searches, "SEARCH")
        self._kinds |= dict.fromkeys(outline.counted, "COUNTED")
        self._numbers = count()  # for blocks and for global variables
        self._edits: list[tuple[int, int, str]] = []

    def with_probes(self, file: CFile, is_cpp: bool) -> str:
        """Return the file's text with its probes."""
        self._seeing, self._edits = Seer(file, self._files, is_cpp).code_for, []
        self._file = self._files.index(file)
        for function, node in file.functions.items():
            self._add_to_function(function, node)
        for declared, node in file.globals:
            code = self._seeing([declared])
            self._put(node.end_byte, f" TATETI_GLOBAL({next(self._numbers)}, {code})")
        replaced = _REPLACED.keys() - {one.name for one in self._outline.functions if not one.owner}
        for node in walk(file.root):
            if is_cpp and node.type in syntax.RECORDS and field(node, "body"):
                self._add_to_class(node)
            elif node.type == "call_expression" and callee(node) in replaced:
                name = field(node, "function")
                if name.type != "field_expression":
                    self._put(name.start_byte, f"tateti_{_REPLACED[callee(node)]}", name.end_byte)
            elif is_cpp and _is_read_from_cin(node):
                self._put(node.start_byte, "tateti::target(")
                self._put(node.end_byte, ")")
        parts, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2]):
            parts += [file.data[done:start], text.encode()]
            done = end
        return b"".join([*parts, file.data[done:]]).decode()

    def _put(self, at: int, text: str, up_to: int = 0) -> None:
        """Insert text, in place of what there is `up_to` a later byte."""
        self._edits.append((at, max(at, up_to), text))

    def _add_to_class(self, node: Node) -> None:
        """Give a C++ class a method that shows its fields, and those that it inherits."""
        if not node.has_error and (field(node, "name") or node.parent.type == "type_definition"):
            clauses = (one for one in node.named_children if one.type == "base_class_clause")
            names = (one for clause in clauses for one in clause.named_children)
            bases = (text_of(one) for one in names if one.type == "type_identifier")
            code = "".join(f"TATETI_SEE(*(const {base} *)this)" for base in bases)
            code += self._seeing(syntax.fields_of(node))
            self._put(field(node, "body").end_byte - 1, f" TATETI_FIELDS({code}) ")

    def _add_to_function(self, function: Function, node: Node) -> None:
        """Make a function report its calls and its result, and each statement its line."""
        body = field(node, "body")
        if "constexpr" in syntax.specifiers(node) or body.type != "compound_statement":
            return
        variables = [] if function.is_main else [one for one, _ in syntax.parameters_of(node)]
        is_method = any(function.owner in file.structs for file in self._files)
        is_static = any(function.name in file.static_methods for file in self._files)
        if is_method and function.name and not is_static and "friend" not in node.parent.type:
            variables.append(Declared("this", function.owner, ()))
        number, kind = self._outline.functions.index(function), self._kinds.get(function, "HELPER")
        code = self._seeing(variables)
        self._put(body.start_byte + 1, f" TATETI_ENTER({number}, TATETI_{kind}, {code}) ")
        if function.is_main:  # it may be a WinMain, or return void
            name = next(one for one in walk(field(node, "declarator")) if one.type == "identifier")
            breaks = "\n" * (name.start_point[0] - node.start_point[0])
            self._put(node.start_byte, f"{breaks}int main", name.end_byte)
        self._function, self._result = function, None if function.is_main else _result_of(node)
        if not any(one.is_error or (one.is_missing and one.type != ";") for one in walk(body)):
            self._block(body.named_children, body.end_byte - 1, variables, {})

    def _block(self, nodes: list[Node], end: int, seen: list[Declared], outer: Jumps) -> None:
        """Put a probe before each statement, and one at `end`. `seen` are the variables so far."""
        block, line = next(self._numbers), self._function.line
        jumps = jumps_inside(block, outer)
        for node in nodes:
            while node.type == "labeled_statement" and node.named_child_count > 1:
                node = node.named_children[-1]
            if node.type.startswith(("preproc", "comment")):
                continue
            line = node.start_point[0] + 1
            self._put(node.start_byte, f"TATETI_AT({self._file}, {line}) ")
            leaves = jumps.get(node.type.removesuffix("_statement"), ())
            probe = Probe(self._function, line, block, leaves, _calls(node))
            self._probe(node.start_byte, probe, seen)
            self._add_inside(node, seen, jumps)
            seen = _declared_by(node) + seen
        self._probe(end, Probe(self._function, line, block, (block,), frozenset()), seen)

    def _add_inside(self, node: Node, seen: list[Declared], jumps: Jumps) -> None:
        """Give probes to the statements inside one, and make a `return` report its value."""
        parts = [one for one in node.named_children if one.type != "comment"]
        if node.type == "return_statement" and parts and self._result and not node.has_error:
            declaration, result = self._result
            self._put(node.start_byte, f"{{ {declaration} =", node.start_byte + len("return"))
            self._put(node.end_byte, f" TATETI_RETURN({self._seeing([result])}) }}")
        if node.type in syntax.LOOPS:
            seen, jumps = _declared_by(field(node, "initializer")) + seen, jumps | IN_A_LOOP
        if node.type == "switch_statement":
            for case in field(node, "body").named_children:
                own = [one for one in case.named_children if one != field(case, "value")]
                is_whole = own and not own[-1].type.startswith(("preproc", "comment"))
                if case.type == "case_statement" and is_whole:
                    self._block(own, case.end_byte, seen, jumps | {"break": ()})
            return
        # After a loop's body comes its condition, which is on the loop's own line.
        back = f" TATETI_AT({self._file}, {node.start_point[0] + 1}) " * (node.type in syntax.LOOPS)
        for body in _bodies(node):
            if body.type == "compound_statement":
                self._block(body.named_children, body.end_byte - 1, seen, jumps)
                self._put(body.end_byte - 1, back)
            else:
                self._put(body.start_byte, " { ")
                self._block([body], body.end_byte, seen, jumps)
                self._put(body.end_byte, f"{back} }} ")

    def _probe(self, at: int, probe: Probe, seen: list[Declared]) -> None:
        """Put in a probe that shows the variables `seen`, if its function may hold the turn."""
        if probe.function in self._outline.probed:
            self._put(at, f" TATETI_PROBE({len(self._outline.probes)}, {self._seeing(seen)}) ")
            self._outline.probes.append(probe)


def _is_read_from_cin(node: Node) -> bool:
    """Say whether a node is one of the variables in `cin >> row >> move.column`."""
    is_variable = node.type in ("identifier", "field_expression", "subscript_expression")
    if not is_variable or node != field(node.parent, "right") or text_of(node) == "ws":
        return False
    operator = text_of(field(node.parent, "operator") or node)
    return operator == ">>" and bool(re.match(r"(std::)?cin\b", text_of(node.parent)))


def _result_of(definition: Node) -> tuple[str, Declared] | None:
    """Return the declaration of a variable that can hold a function's result, if any can."""
    [(_, base, layers)], kind = syntax.declared_in(definition), field(definition, "type")
    is_plain = kind and layers[:1] == (syntax.FUNCTION,) and set(layers[1:]) <= {syntax.POINTER}
    layers = layers[1:]
    is_void = base == "void" and not layers
    if not is_plain or is_void or re.search(r"_ptr|auto\b|[{/]", text_of(kind)):
        return None
    words = [*syntax.specifiers(definition) & {"const"}, *text_of(kind).split(), "*" * len(layers)]
    return f"{' '.join(words)} tateti_result", Declared("tateti_result", base, layers)


def _declared_by(node: Node | None) -> list[Declared]:
    """Return the variables that a statement declares, if it is a declaration."""
    is_declaration = node and node.type == "declaration" and not node.has_error
    return syntax.variables_in(node) if is_declaration else []


def _bodies(node: Node) -> list[Node]:
    """Return the statements that a compound one runs."""
    if node.type == "compound_statement":
        return [node]
    found = [field(node, "body"), field(node, "consequence")]
    if otherwise := field(node, "alternative"):
        found.append(otherwise.named_children[-1])
    return [one for one in found if one] if node.type.endswith(("_statement", "_loop")) else []


def _calls(statement: Node) -> frozenset[str]:
    """Return what a statement calls, apart from the statements inside it."""
    end = min((body.start_byte for body in _bodies(statement)), default=statement.end_byte)
    calls = (one for one in walk(statement) if one.type == "call_expression")
    return frozenset(callee(call) for call in calls if call.start_byte < end)
