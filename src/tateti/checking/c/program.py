"""A C or C++ program, which is linked with `assets/bots/host.c`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from tateti.checking.c.build import EXECUTABLE, Builder, SourceFile
from tateti.checking.c.compiler import CompileError
from tateti.checking.c.glue import CFunction, CType, Declaration, Entry, Glue, Unit
from tateti.checking.failures import BotError, excerpt
from tateti.checking.runner import Runner
from tateti.checking.source.files import Sources
from tateti.checking.source.outline import EXPRESSION, TEN, Function, Kind, Outline, last_name
from tateti.checking.source.program import Call, Program, Reply, Returned
from tateti.text.language import Sentence

# The hand-out's functions that choose a move. Where both stand, `ia_move` is the simpler first try.
HANDOUT_CHOOSERS = ("ia_move_minimax", "ia_move")
HAS_PARSER = find_spec("tree_sitter_cpp") is not None  # it has no wheel for some Pythons

_ARGUMENT_KINDS: dict[object, int] = {Kind.BOARD: 1, Kind.OUT: 2}  # as host.c numbers them
_INT = CType("int")


class CProgram(Program):
    """Making one builds it in `folder` and starts it, and raises BotError if that fails."""

    infinity = 1_000_000_000

    def __init__(
        self, sources: Sources, runner: Runner, seconds: float, call: str | None, folder: Path
    ) -> None:
        super().__init__(sources, runner, seconds)
        self._expression = call
        self._builder = Builder(sources, folder, runner.stop)
        self._numbers: dict[str, int] = {}  # of the entries that compiled, by name
        self._results: dict[str, CType] = {}  # the type that each function returns
        self._lines: dict[int, Sentence | None] = {}
        self.has_handout_board = False

        self._builder.preprocess()
        glues = {file: Glue(_read_unit(file)) for file in self._builder.files}
        if call is not None:
            self._add_expression(call, list(glues.values()))
        self._build_somehow(glues)
        self.start()

    def can_call(self, function: Function) -> bool:
        return function.name in self._numbers

    def can_hold(self, value: object) -> bool:
        return isinstance(value, int) or (isinstance(value, str) and len(value) == 1)

    def show(self, value: object) -> str:
        return repr(int(value) if isinstance(value, bool) else value)

    def warnings(self) -> list[str]:
        self._builder.tools.stop = self.runner.stop
        return self._builder.warnings()

    # ---- Building

    def _add_expression(self, expression: str, glues: list[Glue]) -> None:
        """Add the user's call as one more function, to the file with the function that it names."""
        names = frozenset(re.findall(r"[A-Za-z_]\w*", expression))
        named = [(glue, f) for glue in glues for f in glue.unit.functions if f.name in names]
        glue = named[0][0] if named else glues[0]
        parameters: list[Declaration] = []
        if "board" in names and "board" not in (one.name for one in glue.unit.variables):
            for _, function in named:
                described = zip(
                    function.parameters, glue.described(function).parameters, strict=True
                )
                boards = [
                    one for one, seen in described if {Kind.BOARD, Kind.OBJECT} & {*seen.kinds}
                ]
                parameters = parameters or [Declaration("board", one.type) for one in boards[:1]]
        if "player" in names:
            parameters.append(Declaration("player", _INT))
        # A function may give its move through pointers, which the call passes by their own names.
        known = {one.name for one in (*parameters, *glue.unit.variables)}
        for _, function in named:
            for one in function.parameters:
                if one.name in names - known and (one.type.levels or one.type.is_reference):
                    parameters.append(one)
                    known.add(one.name)
        uses = names - {parameter.name for parameter in parameters}
        glue.unit.functions.append(CFunction(EXPRESSION, "", _INT, parameters, uses))

    def _build_somehow(self, glues: dict[SourceFile, Glue]) -> None:
        """Build the usual way, or else in the two others. Raises the first way's error."""
        try:
            self._build(glues)
        except CompileError:
            self._builder.use_newest_standards()
            with suppress(CompileError):
                return self._build(glues)
            if self._builder.uses_sdl():  # it may need more of SDL than the stand-ins have
                self._builder.use_real_sdl()
                with suppress(CompileError):
                    return self._build(glues)
            raise

    def _build(self, glues: dict[SourceFile, Glue]) -> None:
        functions = {f.name: f for glue in glues.values() for f in glue.functions()}
        variables = {v.name: v for glue in glues.values() for v in glue.variables()}
        self.outline = Outline(list(functions.values()), list(variables.values()))

        # The host wants the entries of the variables first.
        entries = [(file, e) for file, glue in glues.items() for e in self._variable_entries(glue)]
        variable_count = len(entries)
        entries += [(file, e) for file, glue in glues.items() for e in self._function_entries(glue)]
        self._numbers = {}
        for file, glue in glues.items():
            bodies = {n: entry.body for n, (owner, entry) in enumerate(entries) if owner is file}
            preamble = "".join(f"using namespace {name}; " for name in glue.unit.namespaces if name)
            for number in sorted(self._builder.compile_with_glue(file, preamble, bodies)):
                self._numbers.setdefault(entries[number][1].name, number)
        if self._expression is not None and EXPRESSION not in self._numbers:
            raise BotError(Sentence("bot.bad_call", {"text": excerpt(self._builder.last_refusal)}))
        self._builder.link_with_host(len(entries), variable_count)

        # A variable with no entry cannot be set, but the program may still depend on it.
        self.outline.variables = [
            one if one.name in self._numbers else one._replace(layouts=(), is_simple=False)
            for one in self.outline.variables
        ]

    def _needed(self) -> list[Function]:
        """Return the functions that a check may call."""
        outline = self.outline
        named = [f for f in outline.functions if f.name in (*HANDOUT_CHOOSERS, EXPRESSION)]
        starts = [*named, *outline.choosers, *outline.searches]
        return [function for start in starts for function in outline.reached_from(start)]

    def _variable_entries(self, glue: Glue) -> Iterator[Entry]:
        needed = self._needed()
        for variable, (code, c_type) in glue.variables().items():
            name = last_name(variable.name)
            is_needed = any(name in function.uses | function.changes for function in needed)
            varies = self.outline.is_changed(variable, self.outline.functions)
            if variable.name == "board" and variable.layouts and "char" not in c_type.base:
                self.has_handout_board = True
                yield glue.variable_entry(variable, code, c_type)
            elif is_needed and (variable.layouts or (variable.is_simple and varies)):
                yield glue.variable_entry(variable, code, c_type)

    def _function_entries(self, glue: Glue) -> Iterator[Entry]:
        needed = self._needed()
        for function, parsed in glue.functions().items():
            if function.name == EXPRESSION:
                yield from glue.expression_entries(parsed, self._expression or "")
            elif function in needed and parsed.result.base and function.name != "main":
                yield glue.function_entry(parsed)
            self._results[function.name] = parsed.result

    # ---- Calling

    def _command(self) -> list[str]:
        return [str(self._builder.tools.folder / EXECUTABLE)]

    def _question(self, call: Call, seconds: float) -> str:
        variable, layout = call.place
        board = self._numbers[variable] if variable else -1
        numbers = [min(round(seconds * 1000), 2**31 - 1), self.forgets, self.is_seeded]
        numbers += [self._numbers[call.function.name], board, layout == TEN]
        numbers += map(_number, call.cells)
        numbers.append(len(call.variables))
        for name, value in call.variables:
            numbers += [self._numbers[name], _number(value)]
        numbers.append(len(call.arguments))
        for argument in call.arguments:
            numbers += [_ARGUMENT_KINDS.get(argument, 0), _number(argument)]
        return " ".join([f"{number:d}" for number in numbers])

    def _returned(self, call: Call, reply: Reply) -> Returned:
        values: list[object] = [_value(text) for text in reply["values"].split()]
        if values and self._results[call.function.name].is_character:
            values[0] = _character(values[0])
        # A cell that was sent as a character is given back as one.
        is_text = any(isinstance(value, str) for value in (*call.cells, *call.arguments))
        cells = [_character(cell) for cell in reply["cells"]] if is_text else reply["cells"]
        text = ", ".join(map(repr, values))
        return Returned(values, text if len(values) == 1 else f"{{{text}}}", cells)

    def _where(self, reply: Reply) -> Sentence | None:
        """Ask binutils, if they are installed, for the line of the block that ran last."""
        offset = reply.get("offset")  # in bytes from the host's function `tateti_give`
        if offset is None:
            return None
        if offset not in self._lines:
            tools = self._builder.tools
            tools.stop = self.runner.stop
            answer = tools.ask("addr2line", hex(self._anchor + offset), "-e", EXECUTABLE)
            found = re.fullmatch(r"(.+):([1-9]\d*)(?: .*)?", answer)
            self._lines[offset] = None
            if self._anchor and found and (name := self.sources.short_name(found[1])):
                self._lines[offset] = self._place_in_code("bot.near", name, int(found[2]))
        return self._lines[offset]

    @cached_property
    def _anchor(self) -> int:
        symbols = self._builder.tools.ask("nm", "-g", EXECUTABLE)
        found = re.search(r"(?m)^(\w+) T _?tateti_give$", symbols)
        return int(found[1], 16) if found else 0


def _read_unit(file: SourceFile) -> Unit:
    if HAS_PARSER:
        from tateti.checking.c.outline import read_unit

        return read_unit(file.lines, file.origins)
    # With no parser, suppose the hand-out's form: the compiler will drop what is not there.
    player = Declaration("player", _INT)
    functions = [CFunction(name, "", CType("void"), [player]) for name in HANDOUT_CHOOSERS]
    return Unit(functions, [Declaration("board", CType("int", ("3", "3")))], {}, [])


def _number(value: object) -> int:
    if isinstance(value, str):
        return ord(value)
    return int(value) if isinstance(value, int | float) else 0


def _value(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _character(value: object) -> object:
    return chr(value) if isinstance(value, int) and 32 <= value < 127 else value
