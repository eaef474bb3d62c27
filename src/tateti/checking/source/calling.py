"""Asks a program for its move by one call, when its own game is not there to be watched.

The call is that of a documented form, of `--call`, or of a function that takes only the board and
the mover's mark. The marks are those that the search is seen to write.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tateti.checking.failures import BotError, LateError, OverLimitError, WrongGameError, excerpt
from tateti.checking.source.outline import Function, Outline, Parameter, Value
from tateti.checking.source.program import Host, Program, Reply
from tateti.checking.source.recording import Cells, differences
from tateti.checking.source.turns import LAYOUTS, NINE, Board, Form, Turn
from tateti.text.language import Sentence

_TRACED = 300  # calls, which are enough to see both marks written
_USUAL_EMPTY = (" ", "", None, "-", "_", ".", 0)
_USUAL_MARKS = (("X", "O"), ("x", "o"), (1, 2), (1, -1))
_MOST_LITERALS = 16


class Trial(NamedTuple):
    """What a search wrote, in the board or in copies of it, when the variable `name` was set."""

    host: Host
    name: str
    cells: Cells  # all the values that the variable was given
    written: list[tuple[int, Value]]  # each index that changed, and its new value
    reply: Reply

    @property
    def marks(self) -> list[Value]:
        """The new values, in the order in which they were first written."""
        return list(dict.fromkeys(value for _, value in self.written if value not in self.cells))

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Whether it wrote two marks, whether it gave an answer, and how many cells it changed."""
        return len(self.marks) == 2, self.reply["kind"] == "answer", len(dict(self.written))


def handout_turns(program: Program, name: str) -> list[Turn]:
    """Return the two turns of the hand-out's form, in which `board[x][y]` holds 0, 1 and 2."""
    call = f"{name}(player)"
    host = next(program.calling(call, program.outline.named(name), is_library=True))
    return _both_sides(host, call, Board("board", NINE, (0,) * 9, 1, 2).by_columns())


def cs50_turns(program: Program) -> list[Turn]:
    """Return the two turns of `minimax(board)`. Raises BotError if the program does not load."""
    call = "minimax(board)"
    with suppress(BotError):  # it may have CS50's name for that function, and marks of its own
        turns = called_turns(program, call, None)
        if turns[0].boards[0].empty[0] is not None:
            return turns
    host = next(program.calling(call, None, is_library=True))
    host.serve()
    form = Form(-2, 2)  # some give their score first
    return _both_sides(host, call, Board("board", NINE, (None,) * 9, "X", "O"), form)


def plain_turns(program: Program, why: BotError) -> list[Turn]:
    """Return the turns of a function that needs no choice of arguments. Raises BotError.

    `why` says why those of the program's own game could not be used.
    """
    outline, errors = program.outline, []
    if not outline.searches:
        headings = "; ".join(one.heading for one in outline.functions if not one.is_main)
        has = Sentence("bot.it_has", {"functions": excerpt(headings)}) if headings else None
        key = "bot.python_as_command" if program.files[0].endswith(".py") else "bot.c_as_command"
        raise BotError(Sentence("bot.no_search"), has, Sentence(key, {"file": program.files[0]}))
    for call, function in list(_plain_calls(outline))[:2]:
        try:
            turns = called_turns(program, call, function)
            turns[-1].read_as.append(why)
            return turns
        except WrongGameError:
            raise
        except BotError as error:
            errors.append(error)
    needs = Sentence("watch.needs_arguments", {"function": excerpt(outline.searches[0].heading)})
    raise BotError(why.reason, *why.notes, errors[0] if errors else needs)


def called_turns(program: Program, call: str, function: Function | None) -> list[Turn]:
    """Return a turn for each side that `call` plays. Raises BotError if it gives no move."""
    takes_mark = bool(re.search(r"\bplayer\b", call))
    trial = _best_trial(program, call, function, takes_mark)
    touched, cells = set(dict(trial.written)), trial.cells
    layout = next((one for one in LAYOUTS[len(cells)] if touched <= set(one)), None)
    if layout is None:
        raise WrongGameError(Sentence("bot.other_size", {"side": round(len(cells) ** 0.5)}))
    own, other = _two_marks(program, trial.marks, takes_mark)
    board = Board(trial.name, layout, tuple(cells[index] for index in layout), own, other)

    # A function that is not told its mark may tell it by counting the pieces.
    begun = (*cells[: layout[0]], own, *cells[layout[0] + 1 :])
    reply = [value for _, value in _try(trial.host, trial.name, begun, own).written][:1]
    if takes_mark or reply == [other]:
        turns = _both_sides(trial.host, call, board)
    else:
        turns = _both_sides(trial.host, call, board._replace(own=other, other=own))[1:]
    if not turns[-1].learn_form():
        raise BotError(Sentence("watch.no_move", {"call": excerpt(call)}))
    turns[0].form = turns[-1].form
    return turns


def _plain_calls(outline: Outline) -> Iterator[tuple[str, Function]]:
    """Yield each call that searches and needs only the board and the mark, the outermost first."""
    talking = {one for one in outline.functions if one.reads_input or one.is_main}
    choosers = [one for one in outline.leading if not outline.reached_from([one]) & talking]
    choosers.sort(key=lambda one: -len(outline.reached_from([one])))
    for function in choosers + outline.searches:
        needed = [one for one in function.parameters if not one.is_optional]
        arguments = ["board" if one.is_board else "player" for one in needed]
        if all(one.is_board or one.is_mark for one in needed) and len({*arguments}) == len(needed):
            owner = f"{function.owner}()." if function.owner else ""
            yield f"{owner}{function.name}({', '.join(arguments)})", function


def _both_sides(host: Host, call: str, as_x: Board, form: Form | None = None) -> list[Turn]:
    """Return the turns in which `host` makes a call for X and for O, given X's board."""
    turns = []
    for side, board in (("X", as_x), ("O", as_x._replace(own=as_x.other, other=as_x.own))):
        states = {pieces: {"player": board.own} for pieces in NINE}
        how = Sentence(f"read_as.call_{side}", {"call": excerpt(call)})
        turns.append(Turn(host, side, [board], states, how, form=form))
    return turns


def _best_trial(program: Program, call: str, function: Function | None, takes_mark: bool) -> Trial:
    """Find the board and its empty value: those with which the search writes two marks."""
    trials: list[Trial] = []
    errors: list[BotError] = []
    for host in program.calling(call, function, is_library=False):
        ready = host.serve()
        values = _literals(program) + ready.get("enums", [])
        usual = [one for one in map(program.value_of, ("X", "x")) if one in values]
        for name, empty in _empty_boards(program, ready, values):
            for player in (one for one in dict.fromkeys([*usual, 1, *values]) if one not in empty):
                trials.append(trial := _try(host, name, empty, player))
                if trial.rank >= (True, True, 5):
                    return trial
                if has_failed := trial.reply["kind"] != "answer":
                    errors.append(program.error_in(trial.reply))
                    if isinstance(errors[-1], LateError | OverLimitError):
                        raise errors[-1]
                if not takes_mark or not (trial.written or has_failed):
                    break
    best = max(trials, key=lambda trial: trial.rank, default=None)
    fewest = 2 if best and best.reply["kind"] != "answer" else bool(program.outline.searches)
    if best is None or len(best.marks) < fewest:
        raise BotError(Sentence("watch.no_move", {"call": excerpt(call)}), *errors[:1])
    return best


def _try(host: Host, name: str, cells: Cells, player: Value) -> Trial:
    """Make the call with these values in the variable `name`, and see what it writes."""
    settings = [word for index, value in enumerate(cells) for word in (name, index, value)]
    reply, states = host.ask("ask", _TRACED, name, [*settings, "player", 0, player]), []
    for kind, _, variables, board in reply["events"]:
        # A C pointer shows ten values, whether it points to a board or to a row's number.
        copies = (
            values
            for word, values in variables.items()
            if len(values) == len(cells) or (len(values) == 10 and Parameter(word).is_board)
        )
        states += [next(copies, board)] if kind == "call" else []
    states.append(reply.get("cells", []))
    written = [(index, state[index]) for state in states for index in differences(cells, state)]
    return Trial(host, name, cells, written, reply)


def _literals(program: Program) -> list[Value]:
    """Return the short constants of the program, the most frequent first."""
    short = (program.value_of(one) for _, _, one in program.literals if len(str(one)) <= 8)
    return [value for value, _ in Counter(short).most_common(_MOST_LITERALS)]


def _empty_boards(
    program: Program, ready: Reply, values: list[Value]
) -> Iterator[tuple[str, Cells]]:
    """Yield each variable that could be the board, filled with each value that could be empty."""
    usual = [one for one in map(program.value_of, _USUAL_EMPTY) if one in values]
    for name, present in ready["variables"].items():
        if len(present) in LAYOUTS:
            if len(set(present)) == len(present):  # its cells are numbered
                yield name, tuple(present)
            for value in dict.fromkeys([*usual, present[-1], *values]):
                yield name, (value,) * len(present)


def _two_marks(program: Program, written: list[Value], takes_mark: bool) -> list[Value]:
    """Return the two marks. If it is told its mark, X's is first, and otherwise its own."""
    for pair in ([*map(program.value_of, pair)] for pair in _USUAL_MARKS):
        if set(written) <= set(pair) <= {*_literals(program), *written}:
            return pair if takes_mark or written[:1] == pair[:1] else pair[::-1]
    if len(written) != 2:
        raise BotError(Sentence("watch.no_marks"))
    return written
