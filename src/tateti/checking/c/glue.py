"""Writes the glue: C that goes after a student's file, so that the host can reach into it.

The glue has one entry for each function to call and for each variable to set, on a line of its own.
Entries are written hopefully: `build.py` drops those that the compiler refuses. The macros that
they use are in `assets/bots/glue.h`.
"""

import re
from typing import NamedTuple

from tateti.checking.source.outline import NINE, ROWS, TEN, Function, Kind, Parameter, Variable

_CONTAINER = re.compile(r"(std::)?(vector|array) ?<")
_CHARACTERS = ("char", "signed char", "unsigned char")


class CType(NamedTuple):
    """A type such as `char[3][3]`: its base, and the size of each level, or "*" for a pointer."""

    base: str
    levels: tuple[str, ...] = ()
    is_reference: bool = False
    is_string_of_cells: bool = False  # a C++ string that holds the board, and not one mark

    @property
    def is_container(self) -> bool:
        return (self.is_string_of_cells or bool(_CONTAINER.match(self.base))) and not self.levels

    @property
    def is_character(self) -> bool:
        return self.base in _CHARACTERS and not self.levels

    @property
    def layouts(self) -> tuple[str, ...]:
        """The layouts in which something of this type could hold a board."""
        if self.is_container:
            return (ROWS,) if len(_CONTAINER.findall(self.base)) == 2 else (NINE, TEN)
        if len(self.levels) == 2:
            return (ROWS,)
        return (NINE, TEN) if len(self.levels) == 1 else ()


class Declaration(NamedTuple):
    name: str
    type: CType
    has_default: bool = False


class CFunction(NamedTuple):
    name: str
    owner: str  # the class of a method, or else ""
    result: CType
    parameters: list[Declaration]
    uses: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    file: str = ""
    line: int = 0


class Unit(NamedTuple):
    """What one source file declares, together with the student's headers that it includes."""

    functions: list[CFunction]
    variables: list[Declaration]
    records: dict[str, list[Declaration]]  # the fields of each struct and class
    namespaces: list[str]


class Entry(NamedTuple):
    """One line of the glue: the body of a function that the host knows by this name."""

    name: str
    body: str


class Glue:
    """Describes one unit for the outline, and writes its entries."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit

    def functions(self) -> dict[Function, CFunction]:
        """Return each function as the outline describes it, and as the parser did."""
        return {self.described(function): function for function in self.unit.functions}

    def described(self, function: CFunction) -> Function:
        return Function(
            _full_name(function.owner, function.name),
            tuple(map(self._parameter, function.parameters)),
            function.uses,
            function.changes,
            function.result != CType("void") and bool(function.result.base),
            function.file,
            function.line,
        )

    def variables(self) -> dict[Variable, tuple[str, CType]]:
        """Return each global and each field, with the code that names it and its type."""
        found = {one.name: (one.name, one.type) for one in self.unit.variables}
        for record in filter(self._is_object, self.unit.records):
            for field in self.unit.records[record]:
                code = f"{self._object(record)}.{field.name}"
                found[_full_name(record, field.name)] = (code, field.type)
        variables = {}
        for name, (code, c_type) in found.items():
            is_plain = c_type.base not in self.unit.records and "*" not in c_type.levels[1:]
            is_simple = is_plain and not c_type.layouts
            layouts = c_type.layouts if is_plain and c_type.levels[:1] != ("*",) else ()
            variables[Variable(name, layouts, is_simple)] = (code, c_type)
        return variables

    def variable_entry(self, variable: Variable, code: str, c_type: CType) -> Entry:
        """Return the entry that sets a simple variable, or loads and saves a board."""
        if variable.is_simple:
            return Entry(variable.name, f"TATETI_SIMPLE({code})")
        shape = "ROWS" if ROWS in variable.layouts else "FLAT"
        kind = "CONTAINER" if c_type.is_container else f"ARRAY_{shape}"
        return Entry(variable.name, f"TATETI_GLOBAL({code}, {kind}, {shape})")

    def function_entry(self, function: CFunction) -> Entry:
        """Return the entry that calls a function, and gives the host its results."""
        before, arguments, after = self._passing(function.parameters)
        target = f"{self._object(function.owner)}." if function.owner else ""
        # The brackets make a name that is not declared an error, even in old C.
        call = f"({target}{function.name})({', '.join(arguments)})"
        body = f"{before} {self._giving(call, function.result)} {after}"
        return Entry(_full_name(function.owner, function.name), body)

    def expression_entries(self, function: CFunction, expression: str) -> list[Entry]:
        """Return an entry for each type that the user's expression could have, the best first."""
        before, arguments, after = self._passing(function.parameters)
        for parameter, argument in zip(function.parameters, arguments, strict=True):
            before += f" TATETI_NAME({parameter.name}, {argument});"
        types = ["int", *self.unit.records, "int *", "void"]
        results = [CType("int", ("*",)) if name == "int *" else CType(name) for name in types]
        code = f"({' '.join(expression.splitlines())})"
        bodies = [f"{before} {self._giving(code, result)} {after}" for result in results]
        return [Entry(function.name, body) for body in bodies]

    def _parameter(self, declaration: Declaration) -> Parameter:
        c_type = declaration.type
        kinds: tuple[Kind, ...]
        if c_type.base in self.unit.records:
            kinds = (Kind.OBJECT,) if self._is_object(c_type.base) else (Kind.OUT,)
        elif c_type.levels == ("*",):
            kinds = (Kind.BOARD, Kind.OUT)
        elif c_type.levels == ("2",) or (c_type.is_reference and not c_type.layouts):
            kinds = (Kind.OUT, Kind.VALUE) if c_type.is_reference else (Kind.OUT,)
        else:
            kinds = (Kind.BOARD,) if c_type.layouts else (Kind.VALUE,)
        return Parameter(declaration.name, kinds, c_type.layouts, declaration.has_default)

    def _passing(self, parameters: list[Declaration]) -> tuple[str, list[str], str]:
        """Return the code that makes the arguments, the arguments, and the code to run after."""
        before, arguments, after = [], [], []
        for number, (_, c_type, _) in enumerate(parameters):
            argument = f"tateti_{number}"
            before.append(f"typedef {c_type.base} tateti_type_{number};")
            if c_type.base in self.unit.records and self._is_object(c_type.base):
                argument = ("&" if c_type.levels else "") + self._object(c_type.base)
            elif c_type.base in self.unit.records:
                before.append(f"TATETI_OUT_STRUCT({number})")
                after.append(self._giving_fields(argument, c_type.base))
                argument = ("&" if c_type.levels else "") + argument
            else:
                macro = _macro_for(c_type)
                before.append(f"TATETI_{macro}({number})")
                after.append(f"TATETI_AFTER_{macro}({number})")
                if c_type.is_reference and c_type.levels:
                    sizes = "".join(f"[{size}]" for size in c_type.levels)
                    argument = f"*(tateti_type_{number} (*){sizes}){argument}"
            if len(c_type.levels) == 2 and c_type.levels[1] != "*":
                before.append(f"TATETI_REQUIRE(({c_type.levels[1]}) == 3)")
            arguments.append(argument)
        return " ".join(before), arguments, " ".join(after)

    def _giving(self, call: str, result: CType) -> str:
        """Return the code that makes `call`, and gives the host each number in its result."""
        if result == CType("void"):
            return f"{call};"
        keep = f"TATETI_NAME(tateti_result, {call});"
        if result.base in self.unit.records:
            record = "(*tateti_result)" if result.levels else "tateti_result"
            return f"{keep} {self._giving_fields(record, result.base)}"
        macro = "GIVE_POINTED" if result.levels else "GIVE"
        return f"{keep} TATETI_{macro}(tateti_result);"

    def _giving_fields(self, code: str, record: str) -> str:
        fields = [field for field in self.unit.records[record] if not field.type.levels]
        return " ".join(
            self._giving_fields(f"{code}.{field.name}", field.type.base)
            if field.type.base in self.unit.records and field.type.base != record
            else f"TATETI_GIVE({code}.{field.name});"
            for field in fields
        )

    def _is_object(self, record: str) -> bool:
        """Say whether a struct or class has methods or a board, unlike one that holds a move."""
        has_methods = any(f.owner == record and f.result.base for f in self.unit.functions)
        return has_methods or any(field.type.layouts for field in self.unit.records[record])

    def _object(self, record: str) -> str:
        """Return the code for the one object of a class: the program's own global, or else ours."""
        for variable in self.unit.variables:
            if variable.type == CType(record):
                return variable.name
        return f'TATETI_OBJECT({record}, "{record}")'


def _macro_for(c_type: CType) -> str:
    if c_type.is_container:
        return "CONTAINER_ROWS" if ROWS in c_type.layouts else "CONTAINER_FLAT"
    if len(c_type.levels) == 2:
        return "POINTERS" if c_type.levels[1] == "*" else "ROWS"
    return "FLAT" if c_type.levels else "VALUE"


def _full_name(record: str, member: str) -> str:
    return f"{record.split()[-1]}.{member}" if record else member
