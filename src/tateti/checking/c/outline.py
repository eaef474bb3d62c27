"""Lists the functions, variables and structs of a C or C++ file, with the parser tree-sitter.

It reads the file after the preprocessor, so macros are expanded and the headers are in it.
"""

from collections.abc import Iterator, Sequence

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from tateti.checking.c.glue import CFunction, CType, Declaration, Unit
from tateti.checking.source.encodings import roles_by_name
from tateti.checking.source.outline import Kind

_STRINGS = ("string", "std::string")
_RECORDS = ("struct_specifier", "class_specifier")
_GROUPS = ("translation_unit", "linkage_specification", "declaration_list", "ERROR")
_NAMES = ("identifier", "field_identifier", "type_identifier", "qualified_identifier")


def read_unit(lines: Sequence[str], origins: Sequence[tuple[str, int]]) -> Unit:
    """Parse the student's lines of one file. `origins` has the file and number of each."""
    tree = Parser(Language(tree_sitter_cpp.language())).parse("\n".join(lines).encode())
    reader = _Reader(origins)
    reader.read(tree.root_node)
    return reader.unit


class _Reader:
    def __init__(self, origins: Sequence[tuple[str, int]]) -> None:
        self.unit = Unit([], [], {}, [])
        self._origins = origins
        self._typedefs: dict[str, CType] = {}

    def read(self, node: Node, owner: str = "") -> None:
        """Take in a declaration, or a group of them. `owner` is the class that it stands in."""
        if node.type in _GROUPS:
            for child in node.named_children:
                self.read(child)
        elif node.type == "namespace_definition":
            self.unit.namespaces.append(_text(node.child_by_field_name("name")))
            for body in node.children_by_field_name("body"):
                self.read(body)
        elif node.type == "function_definition":
            self._read_function(node, owner)
        elif node.type == "alias_declaration":
            name, meaning = (_text(node.child_by_field_name(part)) for part in ("name", "type"))
            self._typedefs[name] = CType(meaning)
        elif node.type in _RECORDS:
            self._read_record(node)
        elif node.type in ("declaration", "field_declaration", "type_definition"):
            self._read_declaration(node, owner)

    def _read_record(self, node: Node, alias: str = "") -> None:
        body = node.child_by_field_name("body")
        name = _text(node.child_by_field_name("name"))
        if body is None:
            return
        if name:
            spelling = f"struct {name}" if node.type == "struct_specifier" else name
            self._typedefs[name] = self._typedefs[f"struct {name}"] = CType(spelling)
        else:
            spelling = alias
        self.unit.records[spelling] = []
        for member in body.named_children:
            self.read(member, spelling)

    def _read_declaration(self, node: Node, owner: str) -> None:
        type_node = node.child_by_field_name("type")
        if type_node and type_node.type in _RECORDS:
            self._read_record(type_node, alias=_text(node.child_by_field_name("declarator")))
        for declarator in node.children_by_field_name("declarator"):
            declaration, parameters = self._declared(type_node, declarator)
            if parameters:
                continue  # a prototype
            if node.type == "type_definition":
                is_nameless = "{" in declaration.type.base
                own_name = CType(declaration.name)
                self._typedefs[declaration.name] = own_name if is_nameless else declaration.type
            elif owner:
                self.unit.records[owner].append(declaration)
            else:
                self.unit.variables.append(declaration)

    def _read_function(self, node: Node, owner: str) -> None:
        declarator, body = (node.child_by_field_name(part) for part in ("declarator", "body"))
        result, parameter_list = self._declared(node.child_by_field_name("type"), declarator)
        if not (body and parameter_list):
            return
        scope, _, name = result.name.rpartition("::")
        if scope in self._typedefs:
            owner = self._typedefs[scope].base
        parameters = []
        for parameter in parameter_list.named_children:
            parts = (parameter.child_by_field_name(part) for part in ("type", "declarator"))
            declaration, _ = self._declared(*parts)
            has_default = parameter.type == "optional_parameter_declaration"
            if declaration.type != CType("void"):
                parameters.append(declaration._replace(has_default=has_default))
        uses, changes = _uses_and_changes(body, {parameter.name for parameter in parameters})
        file, line = self._origins[node.start_point[0]]
        function = CFunction(name, owner, result.type, parameters, uses, changes, file, line)
        self.unit.functions.append(function)

    def _declared(
        self, type_node: Node | None, node: Node | None
    ) -> tuple[Declaration, Node | None]:
        """Read a declarator such as `*rows[3]`. For a function, also return its parameters."""
        base = _text(type_node)
        if type_node and type_node.type in (*_RECORDS, "enum_specifier"):
            name = _text(type_node.child_by_field_name("name"))
            base = f"{type_node.type.partition('_')[0]} {name}" if name else base
        levels: list[str] = []
        is_reference, parameters = False, None
        while node and node.type not in _NAMES:
            if node.type.endswith("array_declarator"):
                levels.insert(0, _text(node.child_by_field_name("size")) or "*")
            elif node.type.endswith("pointer_declarator"):
                levels.insert(0, "*")
            elif node.type == "function_declarator":
                parameters = node.child_by_field_name("parameters")
            is_reference |= node.type.endswith("reference_declarator")
            node = _inner_declarator(node)
        known = self._typedefs.get(base, CType(base))
        holds_cells = known.base in _STRINGS and Kind.BOARD in roles_by_name(_text(node))
        c_type = CType(known.base, (*levels, *known.levels), is_reference, holds_cells)
        return Declaration(_text(node), c_type), parameters


def _inner_declarator(node: Node) -> Node | None:
    if node.type in ("parenthesized_declarator", "reference_declarator"):
        return node.named_child(0)
    return node.child_by_field_name("declarator")


def _uses_and_changes(body: Node, parameters: set[str]) -> tuple[frozenset[str], frozenset[str]]:
    """Return the names that a function reads, and those that it assigns to, without its locals."""
    nodes = list(_walk(body))
    local = set(parameters)
    targets: list[Node | None] = []  # what is assigned to
    only_assigned = set()
    for node in nodes:
        operator = _text(node.child_by_field_name("operator"))
        if node.type in ("declaration", "for_range_loop"):
            local.update(_text(_name_in(one)) for one in node.children_by_field_name("declarator"))
        elif node.type in ("assignment_expression", "update_expression"):
            targets.append(_name_in(node.named_children[0]))
            only_assigned.add(targets[-1])
        elif node.type == "pointer_expression" and operator == "&":  # as in scanf("%c", &mark)
            targets.append(_name_in(node.named_children[0]))
        elif operator == ">>" and "cin" in _text(node):
            targets.append(_name_in(node.named_children[-1]))

    def outer_names(found: Sequence[Node | None]) -> frozenset[str]:
        names = [node for node in found if node and node.type in ("identifier", "field_identifier")]
        outer = (n for n in names if n.type == "field_identifier" or _text(n) not in local)
        return frozenset(map(_text, outer))

    return outer_names([n for n in nodes if n not in only_assigned]), outer_names(targets)


def _name_in(node: Node | None) -> Node | None:
    """Return the variable or field in a declarator, or in a target such as `game->board[i]`."""
    while node and node.type not in _NAMES:
        inner = node.child_by_field_name("field") or _inner_declarator(node)
        node = inner or next(iter(node.named_children), None)
    return node


def _walk(root: Node) -> Iterator[Node]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += node.named_children


def _text(node: Node | None) -> str:
    return " ".join((node.text or b"").decode(errors="replace").split()) if node else ""
