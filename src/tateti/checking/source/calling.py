"""Asks a program for its move by one call, when its own game is not there to be watched.

The call is that of a documented form, of `--call`, or of a function that takes only the board and
the mover's mark. The marks are those that the search is seen to write.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tateti.checking.failures import BotError, LateError, OverLimitError, excerpt
from tateti.checking.source.outline import Function, Outline, Parameter, Value
from tateti.checking.source.program import Entry, Host, Program, Reply, Variables
from tateti.checking.source.recording import Cells, differences
from tateti.checking.source.turns import LAYOUTS, NINE, Board, Form, Turn, marks_sentence
from tateti.checking.source.watching import wrong_size
from tateti.text.language import Sentence

_TRACED = 300  # calls, which are enough to see both marks written
_USUAL_EMPTY = (" ", "", None, "-", "_", ".", 0)
_USUAL_MARKS = (("X", "O"), ("x", "o"), (1, 2), (1, -1))
_MOST_LITERALS = 16
_USUAL_ARGUMENTS = {"depth|prof": "9", "al(ph|f)a": "-1000", "beta": "1000", "max": "1"}


class Trial(NamedTuple):
    """What a search wrote when it was given a board full of one value."""

    entry: Entry
    name: str
    empty: Cells  # all the values of the variable
    marks: list[Value]  # in the order in which they were first written
    touched: set[int]
    has_failed: bool

    @property
    def rank(self) -> tuple[bool, bool, int]:
        return len(self.marks) == 2, not self.has_failed, len(self.touched)


def plain_calls(outline: Outline) -> Iterator[tuple[str, Function]]:
    """Yield the call of each function that leads to the search and needs no choice of arguments."""
    for function in _choosers(outline):
        needed = [one for one in function.parameters if not one.is_optional]
        arguments = [_supplied(one) or "" for one in needed]
        if all(arguments) and len(set(arguments)) == len(arguments):
            yield _call_of(function, arguments), function


def usual_calls(outline: Outline) -> Iterator[tuple[str, Function]]:
    """Yield calls with the usual depth and window. They can be suggested, but never graded."""
    for function in _choosers(outline):
        arguments = []
        for parameter in (one for one in function.parameters if not one.is_optional):
            usual = (v for name, v in _USUAL_ARGUMENTS.items() if re.search(name, parameter.name))
            arguments.append(_supplied(parameter) or next(usual, ""))
        if all(arguments):
            yield _call_of(function, arguments), function


def handout_turns(program: Program, function: Function, host: Host) -> list[Turn]:
    """Return the two turns of the hand-out's form, in which `board[x][y]` holds 0, 1 and 2."""
    call = f"{function.name}(player)"
    entry = next(program.calling(call, function, as_library=True))
    board = Board("board", NINE, (0,) * 9, 1, 2).by_columns()
    return _both_sides(entry, call, board, host)


def cs50_turns(program: Program, host: Host) -> list[Turn]:
    """Return the two turns of CS50's form. Raises BotError if the program does not load."""
    call = "minimax(board)"
    entry = next(program.calling(call, None, as_library=True))
    host.serve(entry)
    turns = _both_sides(entry, call, Board("board", NINE, (None,) * 9, "X", "O"), host)
    for turn in turns:
        turn.form = Form(-2, 2)  # some give their score first
    return turns


def called_turns(program: Program, call: str, function: Function | None, host: Host) -> list[Turn]:
    """Return a turn for each side that `call` plays. Raises BotError if it gives no move."""
    takes_mark = bool(re.search(r"\bplayer\b", call))
    trial = _best_trial(program, call, function, takes_mark, host)
    layouts = [one for one in LAYOUTS.get(len(trial.empty), []) if trial.touched <= set(one)]
    if not layouts:
        raise wrong_size(len(trial.empty))
    empty = tuple(trial.empty[index] for index in layouts[0])
    own, other = _two_marks(program, trial.marks, takes_mark)
    board = Board(trial.name, layouts[0], empty, own, other)

    # A function that is not told its mark may tell it by counting the pieces.
    begun = list(trial.empty)
    begun[layouts[0][0]] = own
    reply = _run(trial.entry, trial.name, tuple(begun), own, host)
    if takes_mark or [value for _, value in _changes(reply, tuple(begun))][:1] == [other]:
        turns = _both_sides(trial.entry, call, board, host)
    else:
        turns = _both_sides(trial.entry, call, board._replace(own=other, other=own), host)[1:]
    if not turns[-1].learn_form():
        raise BotError(Sentence("watch.no_move", {"call": excerpt(call)}))
    turns[0].form = turns[-1].form
    return turns


def _choosers(outline: Outline) -> list[Function]:
    """Return the functions that may choose the move, beginning with those that call the others."""
    talking = [one for one in outline.functions if one.reads_input or one.is_main]
    found = [one for one in outline.leading if not outline.reached_from([one]) & set(talking)]
    found.sort(key=lambda one: -len(outline.reached_from([one])))
    return found + outline.searches


def _supplied(parameter: Parameter) -> str | None:
    return "board" if parameter.is_board else "player" if parameter.is_mark else None


def _call_of(function: Function, arguments: list[str]) -> str:
    owner = f"{function.owner}()." if function.owner else ""
    return f"{owner}{function.name}({', '.join(arguments)})"


def _both_sides(entry: Entry, call: str, as_x: Board, host: Host) -> list[Turn]:
    turns = []
    for side, board in (("X", as_x), ("O", as_x._replace(own=as_x.other, other=as_x.own))):
        states = {pieces: {"player": board.own} for pieces in NINE}
        turn = Turn(entry, side, [board], [], states=states, host=host)
        turn.read_as = [Sentence(f"read_as.call_{side}", {"call": excerpt(call)})]
        turn.read_as.append(marks_sentence(turn))
        turns.append(turn)
    return turns


def _best_trial(
    program: Program, call: str, function: Function | None, takes_mark: bool, host: Host
) -> Trial:
    """Find the board and its empty value: those with which the search writes two marks."""
    trials: list[Trial] = []
    errors: list[BotError] = []
    for entry in program.calling(call, function, as_library=False):
        ready = host.serve(entry)
        values = _literals(program) + ready.get("enums", [])
        for name, empty in _empty_boards(program, ready["variables"], values):
            for player in [one for one in _marks_first(program, values) if one not in empty]:
                reply = _run(entry, name, empty, player, host)
                has_failed = reply["kind"] != "answer"
                trials.append(Trial(entry, name, empty, *_written(reply, empty), has_failed))
                if trials[-1].rank >= (True, True, 5):
                    return trials[-1]
                errors += [program.error_in(reply)] if has_failed else []
                if errors and isinstance(errors[-1], LateError | OverLimitError):
                    raise errors[-1]
                if not takes_mark or not (trials[-1].touched or has_failed):
                    break
    best = max(trials, key=lambda trial: trial.rank, default=None)
    is_unseen = best and not best.marks and program.outline.searches
    if best is None or is_unseen or (best.has_failed and len(best.marks) < 2):
        raise BotError(Sentence("watch.no_move", {"call": excerpt(call)}), *errors[:1])
    return best


def _run(entry: Entry, name: str, cells: Cells, player: Value, host: Host) -> Reply:
    settings = [word for index, value in enumerate(cells) for word in (name, index, value)]
    return host.ask(entry, "ask", _TRACED, name, [*settings, "player", 0, player])


def _changes(reply: Reply, before: Cells) -> list[tuple[int, Value]]:
    """Return each cell and value that a call saw changed, in the board or in a copy of it."""
    states = []
    for kind, _, variables, board in reply["events"]:
        # A C pointer shows ten values, whether it points to a board or to a row's number.
        copies = (
            one
            for name, one in variables.items()
            if len(one) == len(before) or (len(one) == 10 and Parameter(name).is_board)
        )
        states += [next(copies, board)] if kind == "call" else []
    states.append(reply.get("cells", []))
    return [(index, state[index]) for state in states for index in differences(before, state)]


def _written(reply: Reply, empty: Cells) -> tuple[list[Value], set[int]]:
    """Return the marks that were written in an empty board, and in which cells."""
    changes = _changes(reply, empty)
    marks = dict.fromkeys(value for _, value in changes if value not in empty)
    return list(marks), {index for index, _ in changes}


def _literals(program: Program) -> list[Value]:
    """Return the short constants of the program, the most frequent first."""
    short = [one for _, _, one in program.outline.literals if len(str(one)) <= 8]
    written = _in_language(program, tuple(short))
    return sorted(dict.fromkeys(written), key=lambda value: -written.count(value))[:_MOST_LITERALS]


def _in_language(program: Program, values: tuple[Value, ...]) -> list[Value]:
    return [program.value_of(value) if isinstance(value, str) else value for value in values]


def _marks_first(program: Program, values: list[Value]) -> list[Value]:
    usual = _in_language(program, ("X", "x"))
    return list(dict.fromkeys([*(one for one in usual if one in values), 1, *values]))


def _empty_boards(
    program: Program, variables: Variables, values: list[Value]
) -> Iterator[tuple[str, Cells]]:
    """Yield each variable that could be the board, filled with each value that could be empty."""
    usual = [one for one in _in_language(program, _USUAL_EMPTY) if one in values]
    for name, present in variables.items():
        if len(present) in LAYOUTS:
            if len(set(present)) == len(present):  # its cells are numbered
                yield name, tuple(present)
            for value in dict.fromkeys([*usual, present[-1], *values]):
                yield name, (value,) * len(present)


def _two_marks(program: Program, written: list[Value], takes_mark: bool) -> list[Value]:
    """Return the two marks. If it is told its mark, X's is first, and otherwise its own."""
    literals = [*_literals(program), *written]
    for pair in (_in_language(program, pair) for pair in _USUAL_MARKS):
        if set(written) <= set(pair) <= set(literals):
            is_reversed = not takes_mark and written[:1] != pair[:1]
            return pair[::-1] if is_reversed else pair
    if len(written) != 2:
        raise BotError(Sentence("watch.no_marks"))
    return written


def tried_call(program: Program, host: Host) -> Sentence | None:
    """Suggest a `--call`, if one with the usual arguments gives legal moves."""
    for call, function in list(usual_calls(program.outline))[:2]:
        with suppress(BotError):
            called_turns(program, call, function, host)
            return Sentence("watch.try_call", {"call": excerpt(call)})
    return None
