"""Reads a C or C++ file's syntax tree: its functions, its types and its constants."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tateti.checking.c.stand_ins import included_by
from tateti.checking.copying import HEADER_SUFFIXES
from tateti.checking.failures import BuildError
from tateti.checking.source.outline import Function, Parameter
from tateti.checking.source.program import SourceFile
from tateti.text.language import Sentence

Node = Any  # tree-sitter's

LOOPS = ("for_statement", "while_statement", "do_statement", "for_range_loop")
RECORDS = ("struct_specifier", "class_specifier")
ARRAY, POINTER, REFERENCE, FUNCTION = "array", "pointer", "reference", "function"

_NAMES = ("identifier", "field_identifier", "type_identifier", "qualified_identifier")
_ONLY_VALUES = re.compile(r"\w+\s*\(\s*(?!int\b|char\b|void\b)\w+\s*(,[^&]*)?\)")
_SMALL = re.compile(r"\s*(?:\(?(-?\d)\)?|'(.)')\s*(//|$)")  # a digit or a character
_INPUT = {"scanf", "scanf_s", "cin", "getchar", "getch", "_getch", "gets", "stdin", "SDL_PollEvent"}


class Declared(NamedTuple):
    """A name and its type: `char *rows[3]` is "rows", "char", and an array of pointers."""

    name: str
    base: str
    layers: tuple[str, ...]


class CFile(SourceFile):
    """One file's tree, and what it defines."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(name, text, name.split("/")[-1].lower(), {*included_by(text).values()})
        self.is_header = name.lower().endswith(HEADER_SUFFIXES)
        self.data = text.encode(errors="replace")
        self.root: Node = _parser().parse(self.data).root_node
        self.structs: dict[str, list[Declared]] = {}  # the fields of each
        self.typedefs: dict[str, Declared] = {}
        self.static_methods: set[str] = set()
        self.globals: list[tuple[Declared, Node]] = []  # each with its declaration
        for node in walk(self.root):
            self._note(node)
        self.has_main = any(function.is_main for function in self.functions)
        # The names of its global variables and its functions, each with its class.
        self.defined = {f"{one.owner}::{one.name}".removeprefix("::") for one in self.functions}
        self.defined |= {one.name for one, _ in self.globals}

    def _note(self, node: Node) -> None:
        """Keep a node if it is a function, a type, a global variable or a short constant."""
        kind, line = node.type, node.start_point[0] + 1
        is_function = kind == "function_definition" and field(node, "body")
        if is_function and not _inside(node, "compound_statement"):
            self._add_function(node, line)
        if kind in RECORDS and field(node, "body"):
            name = base_name(node)
            self.structs[name] = self.structs[f"struct {name}"] = fields_of(node)
        elif kind == "type_definition":
            self.typedefs |= {one.name: one for one in declared_in(node)}
        elif kind in ("field_declaration", "function_definition") and "static" in specifiers(node):
            self.static_methods |= {one.name for one in declared_in(node)}
        elif kind == "declaration" and _is_global(node):
            self.globals += [(one, node) for one in variables_in(node)]
        elif kind in ("char_literal", "string_literal"):
            self.literals.append((line, text_of(node)[1:-1]))
        elif kind in ("number_literal", "preproc_arg") and (found := _SMALL.match(text_of(node))):
            self.literals.append((line, found[2] or int(found[1])))

    def _add_function(self, node: Node, line: int) -> None:
        """Keep a function's tree, and note what it names and calls."""
        [declared] = declared_in(node)
        *owners, name = declared.name.split("::")
        if record := _inside(node, *RECORDS):
            owners.append(base_name(record))
        parameters = tuple(Parameter(one.name, optional) for one, optional in parameters_of(node))
        function = Function(name, self.name, line, parameters, "".join(owners[-1:]))
        function.is_main = name in ("main", "WinMain") and not owners
        for inner in walk(field(node, "body")):
            if inner.type in _NAMES:
                function.names.add(text_of(inner))
            function.has_while |= inner.type in ("while_statement", "do_statement")
            if inner.type == "call_expression":
                function.calls.add(callee(inner))
                if _inside(inner, *LOOPS) and inner.parent.type != "expression_statement":
                    function.scored_in_loop.add(callee(inner))
            elif inner.type in ("declaration", "new_expression") and field(inner, "type"):
                function.calls.add(text_of(field(inner, "type")))  # a constructor, perhaps
        function.reads_input = bool(function.names & _INPUT)
        self.functions[function] = node


def walk(node: Node) -> Iterator[Node]:
    """Yield a node and all those under it, in the order of the text."""
    waiting = [node]
    while waiting:
        yield (current := waiting.pop())
        waiting += reversed(current.named_children)


def field(node: Node, name: str) -> Node:
    return node.child_by_field_name(name)


def text_of(node: Node) -> str:
    return str(node.text.decode(errors="replace"))


def specifiers(node: Node) -> set[str]:
    """Return the words such as `static` and `const` in a declaration."""
    kinds = ("storage_class_specifier", "type_qualifier")
    return {text_of(child) for child in node.children if child.type in kinds}


def callee(call: Node) -> str:
    """Return the name that a call calls, with no object, class or namespace before it."""
    return re.split(r"\.|->|::", text_of(field(call, "function")))[-1].partition("<")[0].strip()


def base_name(node: Node | None) -> str:
    """Return the name of a type. A struct that has none is named after its place."""
    if node is None:
        return ""
    if node.type in RECORDS:
        name = field(node, "name")
        return text_of(name) if name else f"at {node.start_byte} of {len(node.text)} bytes"
    return "int" if node.type == "enum_specifier" else " ".join(text_of(node).split())


def declared_in(node: Node) -> list[Declared]:
    """Return what a declaration, a parameter or a definition declares."""
    found, kind = [], field(node, "type")
    tag = "struct " if kind and kind.type == "struct_specifier" else ""
    for part in node.children_by_field_name("declarator"):
        layers: list[str] = []
        while part and part.type.endswith("_declarator"):
            layers.insert(0, part.type.removeprefix("abstract_").removesuffix("_declarator"))
            part = field(part, "declarator") or next(iter(part.named_children[-1:]), None)
        name = text_of(part) if part and part.type in (*_NAMES, "primitive_type") else ""
        kept = tuple(one for one in layers if one not in ("init", "parenthesized"))
        found.append(Declared(name, tag + base_name(kind), kept))
    return found


def variables_in(node: Node) -> list[Declared]:
    """Return the variables that a declaration declares."""
    found, is_local = [], _inside(node, "compound_statement")
    for one, part in zip(declared_in(node), node.children_by_field_name("declarator"), strict=True):
        # The parser takes `vector<char> board(SIZE, EMPTY);` or `Ai ai(board);` for a prototype.
        is_object = re.search(r"<|string|^[A-Z]" if is_local else r"<|string", one.base)
        if is_object and one.layers == (FUNCTION,) and _ONLY_VALUES.fullmatch(text_of(part)):
            one = one._replace(layers=())
        if one.name and FUNCTION not in one.layers and "register" not in specifiers(node):
            found.append(one)
    return found


def fields_of(record: Node) -> list[Declared]:
    """Return the fields of a struct or a class that each object has, and that have an address."""
    found = []
    for member in field(record, "body").named_children:
        is_bits = any(part.type == "bitfield_clause" for part in member.children)
        is_plain = not (is_bits or member.has_error or "static" in specifiers(member))
        found += declared_in(member) if member.type == "field_declaration" and is_plain else []
    return [one for one in found if one.name and FUNCTION not in one.layers]


def parameters_of(definition: Node) -> list[tuple[Declared, bool]]:
    """Return each parameter that has a name, and whether it may be left out."""
    declarators = walk(field(definition, "declarator"))
    lists = [field(one, "parameters") for one in declarators if one.type == "function_declarator"]
    kinds = ("parameter_declaration", "optional_parameter_declaration")
    found = []
    for parameter in lists[0].named_children if lists else ():
        for one in variables_in(parameter) if parameter.type in kinds else ():
            # An array that is passed is a pointer to its first element.
            layers = (POINTER, *one.layers[1:]) if one.layers[:1] == (ARRAY,) else one.layers
            found.append((one._replace(layers=layers), parameter.type.startswith("optional")))
    return found


def _is_global(declaration: Node) -> bool:
    """Say whether a declaration defines global variables that can change."""
    holders = ("compound_statement", "field_declaration_list", "template_declaration", "ERROR")
    is_fixed = {"extern", "const", "constexpr"} & specifiers(declaration)
    return not (is_fixed or declaration.has_error or _inside(declaration, *holders))


def _inside(node: Node, *kinds: str) -> Node | None:
    """Return the nearest node of one of these kinds that holds `node`."""
    while node := node.parent:
        if node.type in kinds:
            return node
    return None


def _parser() -> Any:
    try:
        import tree_sitter
        import tree_sitter_cpp
    except ImportError:
        raise BuildError(Sentence("bot.no_parser")) from None
    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))
