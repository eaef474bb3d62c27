"""A bot that comes as source code, in Python, C or C++."""

from contextlib import suppress
from pathlib import Path

from tateti.checking.bots.base import Bot
from tateti.checking.c.program import c_programs
from tateti.checking.commands import Supervisor
from tateti.checking.copying import Copy, as_handed_in
from tateti.checking.failures import BotError, OverLimitError, WrongGameError, excerpt
from tateti.checking.grading import is_sound, spread_positions
from tateti.checking.python.program import python_programs
from tateti.checking.source import calling
from tateti.checking.source.program import Host, Program
from tateti.checking.source.turns import Turn
from tateti.checking.source.watching import Watcher
from tateti.position import Position, opponent, pieces, rules_of
from tateti.processes.family import temporary_folder
from tateti.rules import RULE_SETS
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_MOST_PROGRAMS = 4  # that are tried, in a folder with several


class SourceBot(Bot):
    """A program that is asked as its own game asks it, or else by one call.

    It has `turns`, one for each side and mark that it plays, or else it has `move(position)`.
    """

    program: Program

    def __init__(
        self, name: str, path: Path, seconds: float, call: str | None, rules: str, sides: str
    ) -> None:
        """`call` and `sides` are those that the user gave, if any."""
        super().__init__(name, seconds)
        self.turns: list[Turn] = []
        self.failed_turns: dict[Position, Turn] = {}  # which of them went wrong, and where
        self._path, self._call, self._rules, self._wanted_sides = path, call, rules, sides

    def _answer(self, position: Position) -> str:
        """Return its move. If its game has several turns for this side, that is the worst one's."""
        if not self.turns:
            return self._call_move(position)
        if rules_of(position).cells != CELLS:
            raise WrongGameError(Sentence("bot.small_board_only"))
        cells = pieces(position)
        has_begun = cells.count(position.turn) == cells.count(opponent(position.turn))
        side = "OX"[has_begun] if rules_of(position).has_tree else position.turn
        for turn in [one for one in self.turns if one.side == side] or self.turns[:1]:
            self.failed_turns[position] = turn
            try:
                move = turn.move(position)
            except OverLimitError:  # it may only have leaked a little at each of many questions
                move = turn.move(position)
            if not is_sound(position, move):
                return move
        del self.failed_turns[position]
        return move

    def _call_move(self, position: Position) -> str:
        """Return what the program's `move(position)` does. Raises BotError."""
        reply = self._library.ask("move", str(position), position.rules)
        if reply["kind"] != "answer":
            raise self.program.error_in(reply)
        return str(reply["text"])

    def _prepare(self) -> None:
        copy = Copy(self._path, self._clean_up.enter_context(temporary_folder()))
        programs, errors = programs_in(copy, self.supervisor)[:_MOST_PROGRAMS], []
        for self.program in programs:
            try:
                self.turns = self._find_turns()
                break
            except BotError as error:
                programs[0].build()  # if the likeliest does not compile, that is the thing to tell
                errors.append(error)
        else:
            raise errors[0]
        self.supervisor.end_processes()  # so that it remembers none of the questions so far
        played = {turn.side for turn in self.turns}
        self.sides = "".join(side for side in self.sides if side in played) or self.sides
        asked = [turn for turn in self.turns if turn.side in (self._wanted_sides or self.sides)]
        self.read_as = [sentence for turn in asked or self.turns for sentence in turn.read_as]
        if self.turns and self.turns[0].caller:
            for side in sorted(set(self._wanted_sides) - played):
                self.read_as.append(Sentence("read_as.other_side", {"side": side}))
                self.turns[0].doubt_of_passing = Sentence("doubt.other_side", {"side": side})
        self.read_as = self.read_as or [Sentence("read_as.move")]
        others = [name for name in copy.texts if name not in self.program.files and not copy.main]
        if files := ", ".join(map(as_handed_in, copy.left_out + others)):
            self.read_as.append(Sentence("read_as.left_out", {"files": excerpt(files)}))

    def _find_turns(self) -> list[Turn]:
        """Return the program's turns, or none if it has `move(position)`. Raises BotError."""
        program = self.program
        if self._call is not None:
            return calling.called_turns(program, self._call, program.outline.called_in(self._call))
        if not program.defines("move"):
            return self._own_turns()
        self._library = Host(program, ["load", True, program.files[0], "", ""])
        # A game with a search may have another kind of function that is named `move`.
        if program.outline.searches and RULE_SETS[self._rules].cells == CELLS:
            try:
                self._call_move(spread_positions("O", 2, 1)[0])
            except BotError:
                with suppress(BotError):
                    return self._own_turns()
        self._library.serve()
        return []

    def _own_turns(self) -> list[Turn]:
        """Return the turns of its game, or else those of a call that needs no choices."""
        program, outline, watcher = self.program, self.program.outline, Watcher(self.program)
        handout = next(filter(program.defines, ("ia_move_minimax", "ia_move")), None)
        is_cs50 = program.defines("minimax") and bool(outline.named("initial_state"))
        turns = watcher.turns() if outline.has_game and not is_cs50 else []
        lacks_a_side = set(self._wanted_sides) - {turn.side for turn in turns}
        if handout and (lacks_a_side or not turns):
            self.sides = "O" if handout == "ia_move" else "XO"
            return calling.handout_turns(program, handout)
        for turn in turns if handout else ():
            turn.boards = [board.by_columns() for board in turn.boards]
        if turns:
            return turns
        if is_cs50 or (program.defines("minimax") and not outline.talks and not program.has_window):
            return calling.cs50_turns(program)
        turns = calling.plain_turns(program, watcher.failure)
        # A window may be beyond the stand-ins. A game in the terminal has no such excuse.
        should_have = (watcher.errors or outline.talks) and not program.has_window
        if should_have and not watcher.has_seen_search:
            turns[0].doubt_of_passing = Sentence("doubt.never_searches")
        return turns


def programs_in(copy: Copy, supervisor: Supervisor) -> list[Program]:
    """Return the programs among the files, beginning with the likeliest to be the game."""
    names = [copy.main] if copy.main else list(copy.texts)
    found: list[Program] = []
    if any(not name.endswith(".py") for name in names):
        found += c_programs(copy, supervisor)
    if not any(one.outline.searches for one in found):
        found += python_programs(copy, supervisor)

    def likelihood(program: Program) -> tuple[bool, ...]:
        main = program.files[0]
        is_top = not any(main in other.files[1:] for other in found)
        is_whole = program.outline.has_game or program.has_bad_syntax
        return is_whole, is_top, "main" in main.lower(), not program.has_window

    found.sort(key=likelihood, reverse=True)
    return [one for one in found if one.outline.searches] or found
