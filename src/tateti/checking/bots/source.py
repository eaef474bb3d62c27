"""A bot that comes as source code, in Python, C or C++."""

from contextlib import suppress

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.bots.base import Bot
from tateti.checking.c.program import HANDOUT_CHOOSERS, HAS_PARSER, CProgram
from tateti.checking.cause.inquiry import Cause, find_cause
from tateti.checking.cause.scores import search_is_right
from tateti.checking.failures import BotError, excerpt
from tateti.checking.grading import Fault
from tateti.checking.python.program import PythonProgram
from tateti.checking.source.encodings import PAIR, PLACED, Encoding, Reading, Role, Setting, Turn
from tateti.checking.source.files import Sources
from tateti.checking.source.outline import NINE, ROWS, Function, Kind, Parameter
from tateti.checking.source.probing import probes
from tateti.checking.source.program import PROBE_SECONDS, Place, Program
from tateti.checking.source.understanding import understand
from tateti.position import Position, rules_of
from tateti.processes.family import temporary_folder
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_CS50_ENCODING = Encoding((None,) * 9, "X", "O")
_HANDOUT_ENCODING = Encoding((0,) * 9, 1, 2, by_columns=True)


class SourceBot(Bot):
    """A program in one of the three known forms, or in any shape that can be understood.

    The known forms are `move(position)`, CS50's `minimax(board)` and the hand-out's `ia_move`.
    """

    _program: Program

    def __init__(
        self, name: str, sources: Sources, seconds: float, call: str | None, rules: str
    ) -> None:
        super().__init__(name, seconds)
        self._sources = sources
        self._call = call
        self._rules = rules
        # Programs of other shapes only place pieces, so they are probed under rules where all do.
        self._probing_rules = rules if RULE_SETS[rules].has_tree else DEFAULT_RULES
        self._reading: Reading | None = None  # None for `move(position)`

    @property
    def read_as(self) -> list[Sentence]:
        reading = self._reading
        if reading is None:
            return [Sentence("read_as.move")]
        setting, show = reading.setting, self._program.show
        encoding = setting.encoding
        is_numbered = len(set(encoding.empty)) > 1
        board = {
            "empty": f"{show(encoding.empty[0])}–{show(encoding.empty[-1])}"
            if is_numbered
            else show(encoding.empty[0]),
            "x": show(encoding.x),
            "o": show(encoding.o),
        }
        layout = "columns" if encoding.by_columns else setting.place.layout
        where = "global" if setting.place.variable else "passed"
        sentences = [
            Sentence("read_as.call", {"call": excerpt(reading.call_text(self._call))}),
            Sentence(f"read_as.{where}", {"name": excerpt(setting.place.variable or "")}),
            Sentence(f"layout.{layout}"),
            Sentence(
                "read_as.own_mark" if reading.turn is Turn.OWN_MARK else "read_as.marks", board
            ),
            Sentence(f"answer.{reading.answer.form}"),
        ]
        for parameter, role in zip(reading.function.parameters, reading.arguments, strict=False):
            if role in (Role.FREE_CELLS, Role.FILLED_CELLS):
                key = "read_as.free" if role is Role.FREE_CELLS else "read_as.filled"
                sentences.append(Sentence(key, {"name": excerpt(parameter.name)}))
        if setting.variables:
            settings = (
                name if isinstance(role, Role) else f"{name} = {show(role)}"
                for name, role in setting.variables
            )
            names = excerpt(", ".join(settings))
            sentences.append(Sentence("read_as.sets", {"names": names}))
        return sentences

    def find_cause(self, fault: Fault, stop: StopSignal = NEVER_STOP) -> Cause | None:
        """Return the first function that is wrong, given the fault with the fewest free cells."""
        if self._reading is None or fault.position.rules != DEFAULT_RULES:
            return None
        with self._turn(stop), suppress(BotError):  # the program may no longer start
            return find_cause(self._reading, fault, has_known_names=not self.is_guessed)
        return None

    def warnings(self, stop: StopSignal = NEVER_STOP) -> list[str]:
        """Return the compiler's warnings about the program."""
        with self._turn(stop):
            return self._program.warnings()

    def _prepare(self) -> None:
        program = self._program = self._load()
        program.is_seeded = True
        if isinstance(program, PythonProgram) and self._call is None and self._has_move(program):
            self._refuse_if_half_loaded()
            if program.outline.searches:
                self._runner.end()  # so that it does not remember the question that tested it
            return
        known = None if self._call is not None else _known_reading(program)
        try:
            self._reading = understand(program, self._probing_rules, known, search_is_right)
        except BotError as error:
            raise self._with_advice(error) from None
        self.is_guessed = self._reading is not known
        if not self.is_guessed:
            self._refuse_if_half_loaded()
        if self._reading.turn is Turn.OWN_MARK:
            self.sides = "O"
        program.is_seeded, program.forgets = False, self.is_guessed
        if program.outline.searches or self.is_guessed:
            self._runner.end()  # so that nothing is left of the encodings that were tried

    def _load(self) -> Program:
        if self._sources.is_python:
            return PythonProgram(self._sources, self._runner, self.seconds, self._call)
        folder = self._clean_up.enter_context(temporary_folder())
        return CProgram(self._sources, self._runner, self.seconds, self._call, folder)

    def _has_move(self, program: PythonProgram) -> bool:
        """Say whether the program has our `move(position)`, and not another function so named."""
        if "move" not in program.one_parameter:
            return False
        function, outline = program.outline.function("move"), program.outline
        if function is None or not outline.searches or RULE_SETS[self._rules].cells != CELLS:
            return True
        if function.returns_value and set(outline.reached_from(function)) & set(outline.searches):
            with suppress(BotError):
                program.ask_move(probes(self._probing_rules, "O")[0], PROBE_SECONDS)
                return True
        # It gave no move, so it is ours only if there is nothing else to understand.
        with suppress(BotError):
            understand(program, self._probing_rules, _known_reading(program), search_is_right)
            return False
        return True

    def _refuse_if_half_loaded(self) -> None:
        """Refuse a program in a known form if part of it failed to load, other than a game loop."""
        if error := self._program.fault_in_loading:
            raise error

    def _with_advice(self, error: BotError) -> BotError:
        """Add what else the user could do about a program that has no search."""
        if error.reason.key != "bot.no_search":
            return error
        if load_error := self._program.fault_in_loading:
            return load_error
        if self._sources.is_python:
            advice = Sentence("bot.python_as_command", {"file": self._sources.files[0].name})
        elif HAS_PARSER:
            advice = Sentence("bot.c_as_command")
        else:
            return BotError(Sentence("bot.no_parser"))
        return BotError(error.reason, *error.notes, advice)

    def _answer(self, position: Position) -> str:
        program, reading = self._program, self._reading
        if reading is None:
            assert isinstance(program, PythonProgram)
            return program.ask_move(position, self.seconds)
        if rules_of(position).cells != CELLS:
            raise BotError(Sentence("bot.small_board_only"))
        return reading.move_in(position, program.call(reading.call_in(position), self.seconds))


def _known_reading(program: Program) -> Reading | None:
    """Return the reading of CS50's form or of the hand-out's, if the program looks like either."""
    outline = program.outline
    if isinstance(program, PythonProgram) and "minimax" in program.one_parameter:
        imported = Function("minimax", (Parameter("board", (Kind.BOARD,), (ROWS,)),))
        setting = Setting(program, Place(None, ROWS), _CS50_ENCODING, "O")
        function = outline.function("minimax") or imported
        return Reading(function, (Kind.BOARD,), setting, PAIR, Turn.COUNTED)
    if isinstance(program, CProgram) and program.has_handout_board:
        layouts = next(one.layouts for one in outline.variables if one.name == "board")
        for chooser in filter(None, map(outline.function, HANDOUT_CHOOSERS)):
            takes_player = [one.kinds for one in chooser.parameters] == [(Kind.VALUE,)]
            if layouts and takes_player and program.can_call(chooser):
                place = Place("board", ROWS if ROWS in layouts else NINE)
                setting = Setting(program, place, _HANDOUT_ENCODING, "O")
                return Reading(chooser, (Role.OWN_MARK,), setting, PLACED, Turn.TOLD)
    return None
