"""A bot that comes as source code, in Python, C or C++."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tateti.background import NEVER_STOP, StopSignal
from tateti.checking.bots.base import Bot
from tateti.checking.c.program import CProgram, c_programs
from tateti.checking.cause.inquiry import Findings, inquire
from tateti.checking.copying import Copy
from tateti.checking.failures import BotError, OverLimitError, WrongGameError, excerpt
from tateti.checking.grading import is_sound, spread_positions
from tateti.checking.pruning import SearchCount, count_search
from tateti.checking.python.program import MoveFunction, PythonProgram, python_programs
from tateti.checking.source import calling
from tateti.checking.source.outline import Function
from tateti.checking.source.program import Conditions, Host, Program
from tateti.checking.source.turns import Turn
from tateti.checking.source.watching import Watcher
from tateti.position import Position, opponent, pieces, rules_of
from tateti.rules import RULE_SETS
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_MOST_PROGRAMS = 4  # that are tried, in a folder with several


class SourceBot(Bot):
    """A program that is asked as its own game asks it, or else by one call.

    It has a turn for each side and mark that it plays, or else it has `move(position)`.
    """

    _program: Program

    def __init__(
        self, name: str, path: Path, seconds: float, call: str | None, rules: str, sides: str | None
    ) -> None:
        super().__init__(name, seconds)
        self._path, self._call, self._rules, self._wanted_sides = path, call, rules, sides
        self._host = Host()
        self._turns: list[Turn] = []
        self._move_function: MoveFunction | None = None
        self._went_wrong: dict[Position, Turn] = {}

    @property
    def doubt_of_faults(self) -> Sentence | None:
        """Why its faults might come from how it was asked."""
        missing = ", ".join(self._program.missing_modules)
        if missing:
            return Sentence("doubt.missing_modules", {"modules": excerpt(missing)})
        doubts = [turn.doubt_of_faults for turn in set(self._went_wrong.values())]
        return doubts[0] if doubts and all(doubts) else None

    @property
    def doubt_of_passing(self) -> Sentence | None:
        """Why its game might be faulty, even if it answers every question rightly."""
        return next((turn.doubt_of_passing for turn in self._turns if turn.doubt_of_passing), None)

    def count_search(self, sides: str, stop: StopSignal) -> SearchCount | None:
        """Count the calls of its search, on a position of the last of `sides` that it plays."""
        turns = [turn for turn in self._turns if turn.side in sides] or self._turns
        with self._turn(stop):
            return count_search(turns[-1]) if turns else None

    def inquire(self, faults: Sequence[Position], stop: StopSignal = NEVER_STOP) -> Findings | None:
        """Judge its functions, given the positions of its faults with the smallest boards first."""
        if not self._turns:
            return None
        turn = self._went_wrong.get(faults[0], self._turns[-1]) if faults else self._turns[-1]
        own = [one for one in faults if self._went_wrong.get(one) is turn and one.turn == turn.side]
        with self._turn(stop):
            return inquire(turn, own)

    def warnings(self, stop: StopSignal = NEVER_STOP) -> list[str]:
        """Return the compiler's warnings about the program."""
        with self._turn(stop):
            return self._program.warnings()

    # ---- Asking

    def _answer(self, position: Position) -> str:
        """Return its move. If its game has several turns for this side, that is the worst one's."""
        if self._move_function:
            return self._move_function.move(position)
        if rules_of(position).cells != CELLS:
            raise WrongGameError(Sentence("bot.small_board_only"))
        cells = pieces(position)
        has_begun = cells.count(position.turn) == cells.count(opponent(position.turn))
        side = "OX"[has_begun] if rules_of(position).has_tree else position.turn
        for turn in [one for one in self._turns if one.side == side] or self._turns[:1]:
            self._went_wrong[position] = turn
            try:
                move = turn.move(position)
            except OverLimitError:  # it may only have leaked a little at each of many questions
                move = turn.move(position)
            if not is_sound(position, move):
                return move
        del self._went_wrong[position]
        return move

    def _end_processes(self) -> None:
        for host in {self._host, *(turn.host for turn in self._turns)}:
            host.close()

    # ---- Learning how to ask

    def _prepare(self) -> None:
        copy = self._copy_of(self._path)
        programs, errors = programs_in(copy, self.conditions)[:_MOST_PROGRAMS], []
        for program in programs:
            try:
                self._understand(program)
                break
            except BotError as error:
                errors.append(error)
        else:
            programs[0].build()  # if it does not compile, that is the thing to tell
            raise errors[0]
        self._program, played = program, {turn.side for turn in self._turns}
        self.sides = "".join(side for side in self.sides if side in played) or self.sides
        asked = [turn for turn in self._turns if turn.side in (self._wanted_sides or self.sides)]
        for turn in self._turns[1:]:  # so that none is started again for each question
            turn.host = turn.host if turn.entry is self._turns[0].entry else Host()
        self.read_as[:0] = [sentence for turn in asked or self._turns for sentence in turn.read_as]
        others = [name for name in copy.texts if name not in program.files and not copy.main]
        if files := ", ".join(copy.left_out + others):
            self.read_as.append(Sentence("read_as.left_out", {"files": excerpt(files)}))

    def _understand(self, program: Program) -> None:
        """Find the program's turns, or its `move(position)`. Raises BotError."""
        if self._call is not None:
            called = re.findall(r"(\w+)\s*\(", self._call)
            function = next(filter(None, map(program.outline.named, called)), None)
            self._turns = calling.called_turns(program, self._call, function, self._host)
            return
        has_move = isinstance(program, PythonProgram) and program.defines("move")
        if has_move and self._takes_a_position(program):
            return
        try:
            self._turns = self._own_turns(program)
        except BotError:
            if not has_move:
                raise
            self._use_move_function(program)  # it gave no move, but there is nothing else

    def _use_move_function(self, program: Program) -> MoveFunction:
        self._move_function = MoveFunction(program, self._host)
        self.read_as = [Sentence("read_as.move")]
        return self._move_function

    def _takes_a_position(self, program: Program) -> bool:
        """Say whether `move` is Tateti's form, and not another function of that name."""
        if not program.outline.searches or RULE_SETS[self._rules].cells != CELLS:
            return bool(self._use_move_function(program))
        with suppress(BotError):
            self._use_move_function(program).move(spread_positions("O", 2, 1)[0])
            self._host.close()  # so that it does not remember the question that tested it
            return True
        self._move_function, self.read_as = None, []
        return False

    def _own_turns(self, program: Program) -> list[Turn]:
        """Return the turns of its game, or else those of a call that needs no choices."""
        outline, handout = program.outline, _handout_function(program)
        failure = BotError(Sentence("watch.no_game"))
        is_cs50 = isinstance(program, PythonProgram) and program.defines("minimax")
        is_talking = any(function.reads_input for function in outline.functions)
        watcher = Watcher(program, self._host)
        if outline.has_game and not (is_cs50 and outline.named("initial_state")):
            turns = watcher.turns()
            lacks_a_side = set(self._wanted_sides or "") - {turn.side for turn in turns}
            if turns and not (handout and lacks_a_side):
                for turn in turns if handout else ():
                    turn.boards = [board.by_columns() for board in turn.boards]
                return turns
            failure = watcher.failure
        if handout:
            self.sides = "O" if handout.name == "ia_move" else "XO"
            return calling.handout_turns(program, handout, self._host)
        if is_cs50:
            with suppress(BotError):  # it may have that name, and yet marks of its own
                turns = calling.called_turns(program, "minimax(board)", None, self._host)
                if turns[0].boards[0].empty[0] is not None and not is_talking:
                    return turns
            if outline.named("initial_state") or not (is_talking or program.has_window):
                return calling.cs50_turns(program, self._host)
        turns = self._plain_turns(program, failure)
        # A window may be beyond the stand-ins. A game in the terminal has no such excuse.
        should_have = (watcher.errors or is_talking) and not program.has_window
        if should_have and not watcher.has_seen_search:
            turns[0].doubt_of_passing = Sentence("doubt.never_searches")
        self.read_as = [failure.reason, *failure.notes]
        return turns

    def _plain_turns(self, program: Program, failure: BotError) -> list[Turn]:
        outline = program.outline
        if not outline.searches:
            headings = "; ".join(one.heading for one in outline.functions if not one.is_main)
            has = Sentence("bot.it_has", {"functions": excerpt(headings)}) if headings else None
            language = "python" if isinstance(program, PythonProgram) else "c"
            advice = Sentence(f"bot.{language}_as_command", {"file": program.files[0]})
            raise BotError(Sentence("bot.no_search"), has, advice)
        errors = []
        for call, function in list(calling.plain_calls(outline))[:2]:
            try:
                return calling.called_turns(program, call, function, self._host)
            except WrongGameError:
                raise
            except BotError as error:
                errors.append(error)
        needs = Sentence(
            "watch.needs_arguments", {"function": excerpt(outline.searches[0].heading)}
        )
        suggestion = calling.tried_call(program, self._host)
        raise BotError(failure.reason, *failure.notes, errors[0] if errors else needs, suggestion)


def programs_in(copy: Copy, conditions: Conditions) -> list[Program]:
    """Return the programs among the files, beginning with the likeliest to be the game."""
    names = [copy.main] if copy.main else list(copy.texts)
    found: list[Program] = []
    if any(not name.endswith(".py") for name in names):
        found += c_programs(copy, conditions)
    if not any(one.outline.searches for one in found):
        found += python_programs(copy, conditions)

    def likelihood(program: Program) -> tuple[bool, ...]:
        main = program.files[0]
        is_top = not any(main in other.files[1:] for other in found)
        return program.outline.has_game, is_top, "main" in main.lower(), not program.has_window

    found.sort(key=likelihood, reverse=True)
    return [one for one in found if one.outline.searches] or found


def _handout_function(program: Program) -> Function | None:
    if isinstance(program, CProgram) and program.has_handout_board:
        for function in filter(None, map(program.outline.named, ("ia_move_minimax", "ia_move"))):
            if len(function.parameters) == 1 and not function.parameters[0].is_board:
                return function
    return None
