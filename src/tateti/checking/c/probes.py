"""Puts the macros of `assets/bots/probes.h` in a program's text. No line changes its number."""

import re
from collections.abc import Sequence

from tateti.checking.c.syntax import (
    ARRAY,
    FUNCTION,
    LOOPS,
    POINTER,
    RECORDS,
    REFERENCE,
    Declared,
    Node,
    SourceFile,
    callee,
    declared_in,
    field,
    fields_of,
    parameters_of,
    specifiers,
    text_of,
    variables_in,
    walk,
)
from tateti.checking.source.outline import Function, Outline, Probe

# A game's input comes from the host, and it neither pauses nor clears the screen.
_REPLACED = {
    **{
        name: f"tateti_{name}"
        for name in ("scanf", "fscanf", "getchar", "gets", "fgets", "fgetc", "fflush", "exit")
    },
    **{"scanf_s": "tateti_scanf", "getc": "tateti_fgetc"},
    **dict.fromkeys(("getch", "_getch", "getche", "_getche"), "tateti_getch"),
    **dict.fromkeys(
        ("system", "sleep", "usleep", "Sleep", "sleep_for", "srand", "sync_with_stdio"),
        "tateti_nothing",
    ),
}
_SIMPLE_TYPE = re.compile(
    r"((un)?signed |long |short )*(char|int|long|short|bool|unsigned)|u?int\d+_t"
)
_MOST_POINTERS = 3  # to structs, that are followed one after another, as in a tree


class Prober:
    """Gives probes to the files of one program, and numbers their statements."""

    def __init__(
        self, outline: Outline, files: Sequence[SourceFile], answering: Function | None
    ) -> None:
        """The result of the function `answering` is kept, even if it leads to no search."""
        self.statements: list[tuple[str, int]] = [("", 0)]  # the file and the line of each
        self._outline = outline
        self._files = files
        self._answering = answering
        self._typedefs = {name: one for file in files for name, one in file.typedefs.items()}
        self._static_methods = {name for file in files for name in file.static_methods}
        self._numbers = 0  # of blocks and of global variables
        self._edits: list[tuple[int, int, str]] = []

    def with_probes(self, file: SourceFile, is_cpp: bool) -> bytes:
        """Return the file's text with its probes."""
        self._file, self._is_cpp, self._edits = file, is_cpp, []
        # Another source file's structs may be unknown in this one.
        visible = [one for one in self._files if one is file or not one.functions]
        self._structs = {name: fields for one in visible for name, fields in one.structs.items()}
        for function, node in file.functions.items():
            if (
                "constexpr" not in specifiers(node)
                and field(node, "body").type == "compound_statement"
            ):
                self._function(function, node)
        for declared, node in file.globals:
            self._numbers += 1
            self._insert(
                node.end_byte, f" TATETI_GLOBAL({self._numbers}, {self._seeing([declared])})"
            )
        own = {function.name for function in self._outline.functions if not function.owner}
        for node in walk(file.root):
            if node.type in RECORDS and field(node, "body") and not node.has_error:
                self._record(node)
            elif node.type == "call_expression" and callee(node) in _REPLACED.keys() - own:
                called = field(node, "function")
                if called.type != "field_expression":
                    self._edits.append(
                        (called.start_byte, called.end_byte, _REPLACED[callee(node)])
                    )
        parts, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: (edit[0], edit[1])):
            parts += [file.data[done:start], text.encode()]
            done = end
        return b"".join([*parts, file.data[done:]])

    def _insert(self, at: int, text: str) -> None:
        self._edits.append((at, at, text))

    def _record(self, node: Node) -> None:
        """Give a C++ class a method that shows its fields, and those that it inherits."""
        if field(node, "name") or node.parent.type == "type_definition":
            clauses = (one for one in node.named_children if one.type == "base_class_clause")
            bases = [
                text_of(one)
                for clause in clauses
                for one in clause.named_children
                if one.type == "type_identifier"
            ]
            inherited = "".join(f"TATETI_SEE(*(const {base} *)this)" for base in bases)
            was_cpp, self._is_cpp = self._is_cpp, True
            self._insert(
                field(node, "body").end_byte - 1,
                f" TATETI_FIELDS({inherited}{self._seeing(fields_of(node))}) ",
            )
            self._is_cpp = was_cpp

    # ---- Functions and statements

    def _function(self, function: Function, node: Node) -> None:
        outline, body = self._outline, field(node, "body")
        variables = [] if function.is_main else [one for one, _ in parameters_of(node)]
        is_method = any(function.owner in file.structs for file in self._files)
        is_friend = node.parent.type == "friend_declaration"
        if (
            is_method
            and not is_friend
            and function.name not in self._static_methods
            and function.name
        ):
            variables.append(Declared("this", function.owner, ()))
        kind = (
            "COUNTED"
            if function in outline.counted
            else "SEARCH"
            if function in outline.searches
            else "LEADING"
            if function in outline.leading or function is self._answering
            else "HELPER"
        )
        number = outline.functions.index(function)
        self._insert(
            body.start_byte + 1,
            f" TATETI_ENTER({number}, TATETI_{kind}, {self._seeing(variables)}) ",
        )
        if function.is_main:
            declarator = next(
                one for one in walk(field(node, "declarator")) if one.type == "identifier"
            )
            self._edits.append(
                (
                    node.start_byte,
                    declarator.end_byte,
                    "int main" + "\n" * (declarator.start_point[0] - node.start_point[0]),
                )
            )
        self._function_now, self._result = function, self._result_of(function, node)
        if not any(
            one.type == "ERROR" or (one.is_missing and one.type != ";") for one in walk(body)
        ):
            self._block(body.named_children, body.end_byte - 1, variables, (), ())

    def _result_of(self, function: Function, node: Node) -> tuple[str, Declared] | None:
        """Return the declaration of a variable that can hold the function's result, if any can."""
        [declared], kind = declared_in(node), field(node, "type")
        layers = declared.layers[1:]
        if (
            function.is_main
            or kind is None
            or declared.layers[:1] != (FUNCTION,)
            or set(layers) - {POINTER}
        ):
            return None
        if (declared.base == "void" and not layers) or re.search(
            r"_ptr|\bauto\b|\{|//", text_of(kind)
        ):
            return None
        constant = "const " if "const" in specifiers(node) else ""
        declaration = (
            f"{constant}{' '.join(text_of(kind).split())} {'*' * len(layers)}tateti_result"
        )
        return declaration, Declared("tateti_result", declared.base, layers)

    def _block(
        self,
        statements: list[Node],
        end: int,
        variables: list[Declared],
        outer: tuple[int, ...],
        broken: tuple[int, ...],
        continued: tuple[int, ...] = (),
    ) -> None:
        """Put a probe before each statement, and one at `end`.

        `outer` are the blocks around them. A `break` would leave those in `broken`, and a
        `continue` those in `continued`.
        """
        self._numbers += 1
        block, variables = self._numbers, list(variables)
        outer, broken, continued = ((*blocks, block) for blocks in (outer, broken, continued))
        jumps = {
            "return_statement": outer,
            "goto_statement": outer,
            "break_statement": broken,
            "continue_statement": continued,
        }
        line = self._function_now.line
        for statement in statements:
            while statement.type == "labeled_statement" and statement.named_child_count > 1:
                statement = statement.named_children[-1]
            if statement.type == "comment" or statement.type.startswith("preproc"):
                continue
            line = statement.start_point[0] + 1
            self.statements.append((self._file.name, line))
            self._insert(statement.start_byte, f"TATETI_AT({len(self.statements) - 1}) ")
            probe = Probe(
                self._function_now,
                line,
                block,
                jumps.get(statement.type, ()),
                _own_calls(statement),
            )
            self._probe(statement.start_byte, probe, variables)
            self._inside(statement, variables, outer, broken, continued)
            if statement.type == "declaration" and not statement.has_error:
                variables[:0] = variables_in(statement)
        self._probe(end, Probe(self._function_now, line, block, (block,), frozenset()), variables)

    def _inside(
        self,
        statement: Node,
        variables: list[Declared],
        outer: tuple[int, ...],
        broken: tuple[int, ...],
        continued: tuple[int, ...],
    ) -> None:
        kind, value = (
            statement.type,
            next((one for one in statement.named_children if one.type != "comment"), None),
        )
        if kind == "return_statement" and value and self._result and not statement.has_error:
            declaration, result = self._result
            self._edits.append(
                (statement.start_byte, statement.start_byte + len("return"), f"{{ {declaration} =")
            )
            self._insert(statement.end_byte, f" TATETI_RETURN({self._seeing([result])}) }}")
        if kind in LOOPS:
            broken = continued = ()
            first = field(statement, "initializer")
            variables = [
                *(variables_in(first) if first and first.type == "declaration" else ()),
                *variables,
            ]
        if kind == "switch_statement":
            for case in field(statement, "body").named_children:
                own = [one for one in case.named_children if one != field(case, "value")]
                if (
                    case.type == "case_statement"
                    and own
                    and not own[-1].type.startswith(("preproc", "comment"))
                ):
                    self._block(own, case.end_byte, variables, outer, (), continued)
            return
        for body in _bodies(statement):
            if body.type == "compound_statement":
                self._block(
                    body.named_children, body.end_byte - 1, variables, outer, broken, continued
                )
            else:
                self._insert(body.start_byte, " { ")
                self._block([body], body.end_byte, variables, outer, broken, continued)
                self._insert(body.end_byte, " } ")

    def _probe(self, at: int, probe: Probe, variables: list[Declared]) -> None:
        if probe.function in self._outline.probed:
            self._insert(
                at, f" TATETI_PROBE({len(self._outline.probes)}, {self._seeing(variables)}) "
            )
            self._outline.probes.append(probe)

    # ---- Showing variables to the host

    def _seeing(self, variables: Sequence[Declared]) -> str:
        """Return the code that shows variables. Of several with one name, the first is in sight."""
        in_sight = {one.name: one for one in reversed(variables)}
        return "".join(
            f'TATETI_NAMED("{name}", {code}) '
            for name, one in reversed(in_sight.items())
            if (code := self._see("(*this)" if name == "this" else name, one.base, one.layers, 0))
        )

    def _see(
        self, value: str, base: str, layers: tuple[str, ...], pointers: int, in_rows: bool = False
    ) -> str:
        index = f"tateti_{value.count('[')}"
        if layers[:1] == (ARRAY,):
            item = self._see(f"{value}[{index}]", base, layers[1:], pointers, True)
            return item and f"TATETI_EACH({index}, sizeof {value} / sizeof {value}[0]) {{ {item} }}"
        if self._is_cpp:  # its templates know the types better than the syntax does
            return "" if layers[:2] == (REFERENCE, FUNCTION) else f"TATETI_SEE({value})"
        if layers[:1] == (POINTER,):
            base, rest = self._resolved(base, layers[1:])
            is_cell = _SIMPLE_TYPE.fullmatch(base)
            if not (is_cell or (base in self._structs and pointers < _MOST_POINTERS)):
                return ""
            # How many there are is not written anywhere, so it is as many as a board could have.
            count = 3 if rest or (in_rows and is_cell) else 10 if is_cell else 1
            item = self._see(f"{value}[{index}]", base, rest, pointers + (not is_cell), True)
            unsure = f"{index} && {int(not rest)}"
            marked = f"tateti_movable += {unsure}; {item} tateti_movable -= {unsure};"
            loop = f"if (tateti_readable({value} + {index})) {{ {marked} }}"
            return f"if (tateti_pointer(&{value})) TATETI_EACH({index}, {count}) {{ {loop} }}"
        if base in self._typedefs:
            return self._see(value, *self._resolved(base, ()), pointers, in_rows)
        if base in self._structs:
            fields = (
                (one.name, self._see(f"{value}.{one.name}", one.base, one.layers, pointers))
                for one in self._structs[base]
            )
            return "".join(f'TATETI_NAMED("{name}", {code}) ' for name, code in fields if code)
        return "" if layers or base == "va_list" else f"TATETI_SEE({value})"

    def _resolved(self, base: str, layers: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
        """Return a type with its typedefs written out."""
        passed: set[str] = set()
        while base in self._typedefs.keys() - passed:
            passed.add(base)
            _, base, more = self._typedefs[base]
            layers += more
        return ("int" if base in passed else base), layers


def _bodies(statement: Node) -> list[Node]:
    """Return the statements that a compound one runs."""
    if statement.type == "compound_statement":
        return [statement]
    otherwise = field(statement, "alternative")
    found = [
        field(statement, "body"),
        field(statement, "consequence"),
        otherwise and otherwise.named_children[-1],
    ]
    return [one for one in found if one] if statement.type.endswith(("_statement", "_loop")) else []


def _own_calls(statement: Node) -> frozenset[str]:
    """Return what a statement calls, apart from the statements inside it."""
    end = min((body.start_byte for body in _bodies(statement)), default=statement.end_byte)
    calls = (
        one for one in walk(statement) if one.type == "call_expression" and one.start_byte < end
    )
    return frozenset(map(callee, calls))
