"""Tells the job of each function that the search uses, and finds the calls that it got wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from tateti.checking.cause import facts
from tateti.checking.cause.calls import Call, Cause, Words
from tateti.checking.cause.facts import DRAW, OPEN, status
from tateti.checking.source.outline import Function, Value
from tateti.checking.source.turns import FREE, NINE, UNKNOWN, Form, as_rows, forms
from tateti.position import opponent
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_SCORES = r"eval|util|score|punt|result$|outcome|status|estado"
# A function's name says which jobs to expect of it. It may have any of the others too.
_WORDS = {
    "winner": rf"w[io]n|gan|victor|line|{_SCORES}",
    "over": r"over|termin|fin(al|ish|$|_)|end(ed|$|_)|done",
    "full": r"full|llen|complet|draw$|tie|empat",
    "free": r"empty|free|libre|vac|avail|dispon|valid|legal|left|remain|actions|moves$",
    "turn": r"^(get_?)?player$|turn|other|oppo|rival",
    "place": r"^(add|make|place|put|set|insert|apply|poner|coloc|jugar)|result$|after",
    "remove": r"undo|remove|unset|quitar|deshac|sacar",
}
_OF_ONE_SIDE = r"(^|_)([xo]|ai|ia|pc|cpu|bot)(_|$)|human|comput|player|user|jugador"
_LIKELY = 0.8  # how often a function with a name that says nothing must do a job to have that job
_MOST_JUDGED = 600  # different calls of one function
_FIRST_JUDGED = 40  # calls, on which the many jobs of a cell are tried first
_JOBS_KEPT = 8  # the best of those jobs, and as many that suit the function's name
NOT_ITS_JOB = object()


class Job(NamedTuple):
    """`right` gives the right answer to a call, and `given` the function's, in the same terms.

    With no `given`, it may write each answer as it likes, as long as no two look alike.
    """

    kinds: tuple[str, ...]  # from `_WORDS`
    right: Callable[[Call], Hashable]
    given: Callable[[Call], Hashable] | None
    fact: Callable[[Call], Sentence]
    uses_arguments: bool = False
    form: Form = Form(0, 1)  # how it writes a cell

    @property
    def tells_the_winner(self) -> bool:
        """Whether it gives a value for each winner, and a third for every other board."""
        return self.kinds == ("winner",) and not self.given


class Verdict(NamedTuple):
    """How well a function does a job."""

    job: Job
    accuracy: float  # the mean over the different right answers, so that a rare one counts as much
    meanings: dict[Hashable, Hashable]  # how it writes each right answer
    scale: Callable[[Call], Hashable]
    is_varied: bool  # whether the calls had more than one right answer

    def is_wrong(self, call: Call) -> bool:
        right = self.job.right(call) if _can_be_judged(call) else NOT_ITS_JOB
        if right is NOT_ITS_JOB:
            return False
        expected = self.meanings.get(right, right if self.job.given else NOT_ITS_JOB)
        return expected != self.scale(call)

    def cause(self, call: Call) -> Cause:
        """Return the cause, shown by one of the calls that are wrong."""
        right, fact = self.job.right(call), self.job.fact(call)
        if self.job.given is _board_given:
            return call.blame("changes", as_rows(_board_given(call)), as_rows(str(right)))
        expected: Words = Sentence("expected.another")
        written: Any = (right,) if self.job.given else self.meanings.get(right)
        if isinstance(right, bool):
            expected = str(int(right) if type(_first(call)) is int else right)
        elif isinstance(right, frozenset):
            expected = ", ".join(CELLS[number] for number in sorted(right)) or "-"
        elif isinstance(written, tuple):
            expected = call.show(list(written))
        return call.blame("returns", call.show(call.result), expected, fact)


def judge(calls: Sequence[Call]) -> Verdict | None:
    """Return the job that a function's calls fit best, or None if its job cannot be told."""
    different = {
        (call.before, *map(repr, call.arguments)): call for call in calls if _can_be_judged(call)
    }
    sample = list(different.values())[:: 1 + len(different) // _MOST_JUDGED]
    if not sample:
        return None
    name, kinds = _in_words(sample[0].function), kinds_of(sample[0].function)
    jobs = [*_jobs(sample, name), *_likeliest(_jobs_of_a_cell(sample), sample, kinds)]
    verdicts = [verdict for job in jobs if (verdict := _verdict(job, sample))]
    named = [
        one for one in verdicts if kinds & set(one.job.kinds) and (one.is_varied or one.job.given)
    ]
    verdicts = [verdict for verdict in verdicts if verdict.is_varied]

    def likeness(verdict: Verdict) -> tuple[bool, bool, bool, float]:
        # One that always says the opposite is doing that job, wrongly.
        is_yes_or_no = verdict.job.given is _truth
        nearness = max(verdict.accuracy, 1 - verdict.accuracy) if is_yes_or_no else verdict.accuracy
        closeness = verdict.job.uses_arguments, nearness + verdict.accuracy / 100
        return verdict.is_varied, verdict.accuracy == 1, *closeness

    if named:
        return max(named, key=likeness)
    best = max(verdicts, key=lambda verdict: (verdict.accuracy, likeness(verdict)), default=None)
    return best if best and best.accuracy >= _LIKELY else None


def _likeliest(jobs: Iterable[Job], calls: Sequence[Call], kinds: set[str]) -> list[Job]:
    """Try many jobs on a few of the calls, and return those that are worth trying on them all."""
    few = calls[:: 1 + len(calls) // _FIRST_JUDGED]
    verdicts = [verdict for job in jobs if (verdict := _verdict(job, few))]
    verdicts.sort(key=lambda verdict: verdict.accuracy, reverse=True)
    named = [verdict.job for verdict in verdicts if kinds & set(verdict.job.kinds)]
    return [*named[:_JOBS_KEPT], *(verdict.job for verdict in verdicts[:_JOBS_KEPT])]


def kinds_of(function: Function) -> set[str]:
    """Return the kinds of job that a function's name suggests."""
    return {kind for kind, words in _WORDS.items() if re.search(words, _in_words(function))}


def gives_scores(function: Function) -> bool:
    """Say whether a function's name suggests that it gives a board's score."""
    return bool(re.search(_SCORES, _in_words(function)))


def _in_words(function: Function) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", function.name).lower()


def _can_be_judged(call: Call) -> bool:
    is_a_board = UNKNOWN not in call.before and len(facts.lines_in(call.before)) < 2
    return is_a_board and call.after is not None and not call.lacks_its_board


def _verdict(job: Job, calls: Sequence[Call]) -> Verdict | None:
    scale = job.given or _as_written
    if not job.given and len(set(map(_as_written, calls))) > 6:  # it adds the depth to its scores
        scale = _sign
    answers: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for call in calls:
        if (right := job.right(call)) is not NOT_ITS_JOB:
            answers[right][scale(call)] += 1
    if sum(given.total() for given in answers.values()) < len(calls) * 0.4:
        return None
    meanings = {right: right for right in answers} if job.given else _meanings(answers, calls[0])
    hits = [
        given[meanings.get(right, NOT_ITS_JOB)] / given.total() for right, given in answers.items()
    ]
    # With only two answers, a job that tells four apart would fit whatever says yes or no.
    is_varied = len(answers) > (2 if len(job.kinds) > 1 else 1)
    return Verdict(job, sum(hits) / len(hits), {} if job.given else meanings, scale, is_varied)


def _meanings(answers: dict[Hashable, Counter[Hashable]], call: Call) -> dict[Hashable, Hashable]:
    """Match each right answer with the value that the function most often gives for it."""

    def share(pair: tuple[Hashable, Hashable]) -> tuple[float, int]:
        givens = answers[pair[0]]
        return givens[pair[1]] / givens.total(), givens.total()

    meanings: dict[Hashable, Hashable] = {}
    pairs = [(right, given) for right in answers for given in answers[right]]
    values = {given for _, given in pairs}
    board, side = call.trace.turn.boards[0], call.trace.position.turn
    marks: dict[Hashable, Hashable] = {side: (board.own,), opponent(side): (board.other,)}
    is_exact = len(pairs) == len(values) == len(answers)
    if not is_exact and {*marks.values()} <= values and {*marks} & {*answers}:
        meanings = marks  # it gives the winner's mark, however often it gives the wrong one
    elif not is_exact and gives_scores(call.function) and None in answers:
        meanings = {None: (0,)} if all(_is_number(value) for value in values) else {}
    for right, given in sorted(pairs, key=share, reverse=True):
        if right not in meanings and given not in meanings.values():
            meanings[right] = given
    # Between a score of 10 and one of -10, a game that nobody has won is worth 0.
    match meanings.get("X"), meanings.get("O"):
        case (int(x),), (int(o),) if x == -o and None in meanings and meanings[None] != (None,):
            meanings[None] = (0,)
    return meanings


def _is_number(given: Hashable) -> bool:
    return isinstance(given, tuple) and [type(value) for value in given] == [int]


# ---- The jobs


def _jobs(calls: Sequence[Call], name: str) -> Iterator[Job]:
    """Yield every job that a function with these arguments could have."""
    count, marks = min(len(call.arguments) for call in calls), _marks_among_arguments(calls)
    says_more_than_yes = len(set(filter(None, map(_first, calls)))) > 1
    says_more_than_yes |= len({str(call.arguments) for call in calls}) > 1 and bool(marks)
    says_more_than_yes |= any(len(call.result) > 1 for call in calls)
    says_more_than_yes |= gives_scores(calls[0].function)
    yield from (
        job for job in _jobs_of_the_board(name) if not (says_more_than_yes and job.given is _truth)
    )
    for n in marks:
        yield Job(("winner",), partial(_has_won, n), _truth, partial(_has_won_fact, n), True)
        yield Job(("winner",), partial(_winner_for, n), None, _state, True)
        yield Job(("turn",), partial(_other_mark, n), _first, _turn_fact, True)
    for form in (one for one in forms(2) if one.start == 0):
        yield Job(("free",), _free_set, partial(_cells_given, form), _free_fact, form=form)
    if not any(0 < len(call.result) < 9 and call.result != [None] for call in calls):
        yield Job((), lambda call: call.before, _board_given, _state)  # it copies, or only prints
    for choose in (max, min) if count == 2 else ():
        yield Job((), partial(_chosen, choose), _first, _state, True)


def _jobs_of_a_cell(calls: Sequence[Call]) -> Iterator[Job]:
    """Yield the jobs of a function that is given a cell, in each way that it could be written."""
    sides: list[Callable[[Call], str | None]] = [
        partial(_side, n) for n in _marks_among_arguments(calls)
    ]
    changes_the_board = any(_board_given(call) != call.before for call in calls)
    for form in (one for one in forms(min(len(c.arguments) for c in calls)) if one.length < 3):
        of_a_cell = partial(Job, fact=partial(_cell_fact, form), uses_arguments=True, form=form)
        yield of_a_cell(("free",), partial(_is_free, form, True), _truth)
        yield of_a_cell((), partial(_is_free, form, False), _truth)
        yield of_a_cell((), partial(_piece_at, form), None)
        yield of_a_cell(("remove",), partial(_with_piece, form, lambda _: FREE), _board_given)
        # A function that does nothing would seem to refuse taken cells, under a wrong form.
        are_free = (_is_free(form, True, call) is True for call in calls)
        for side in (*sides, _mover) if changes_the_board or all(are_free) else ():
            yield of_a_cell(("place",), partial(_with_piece, form, side), _board_given)


def _marks_among_arguments(calls: Sequence[Call]) -> list[int]:
    """Return the places of the arguments that are a side's mark in a good part of the calls."""
    # A caller may get its arguments wrong now and then, and that says nothing of this function.
    places = range(min(len(call.arguments) for call in calls))
    return [n for n in places if sum(bool(_side(n, call)) for call in calls) > len(calls) * 0.4]


def _jobs_of_the_board(name: str) -> Iterator[Job]:
    def yes_if(own: tuple[str, ...], test: Callable[[str], bool]) -> Job:
        return Job(own, lambda call: test(call.before), _truth, _state)

    yield Job(("winner",), lambda call: next(iter(facts.lines_in(call.before)), None), None, _state)
    yield Job(("winner", "over", "full"), lambda call: status(call.before), None, _state)
    yield yes_if(("winner",), lambda cells: status(cells) in "XO")
    for side in "XO" if re.search(_OF_ONE_SIDE, name) else ():
        yield yes_if(("winner",), partial(_is_won_by, side))
    yield yes_if(("over",), lambda cells: status(cells) != OPEN)
    yield yes_if((), lambda cells: status(cells) == OPEN)
    yield yes_if(("full",), lambda cells: FREE not in cells)
    yield yes_if(("full",), lambda cells: status(cells) == DRAW)
    yield yes_if(("free",), lambda cells: FREE in cells)
    yield Job(("free",), lambda call: call.before.count(FREE), _first, _free_fact)
    yield Job((), lambda call: 9 - call.before.count(FREE), _first, _free_fact)
    yield Job(("turn",), _mover_or_skip, lambda call: call.side_of(_first(call)), _turn_fact)


def _is_won_by(side: str, cells: str) -> bool:
    return status(cells) == side


def _side(n: int, call: Call) -> str | None:
    return call.side_of(call.arguments[n]) if n < len(call.arguments) else None


def _mover(call: Call) -> str | None:
    return facts.side_to_move(call.before)


def _mover_or_skip(call: Call) -> Hashable:
    return (status(call.before) == OPEN and _mover(call)) or NOT_ITS_JOB


def _has_won(n: int, call: Call) -> Hashable:
    return status(call.before) == _side(n, call) if _side(n, call) else NOT_ITS_JOB


def _winner_for(n: int, call: Call) -> Hashable:
    return {_side(n, call): "own", DRAW: None, OPEN: None}.get(status(call.before), "other")


def _other_mark(n: int, call: Call) -> Value:
    board = call.trace.turn.boards[0]
    return board.other if call.arguments[n] == board.own else board.own


def _cell(form: Form, call: Call, values: Sequence[Value] | None = None) -> int | None:
    cell = form.cell(
        call.arguments if values is None else values, call.trace.turn.boards[0], call.trace.position
    )
    return CELLS.index(cell) if cell else None


def _is_free(form: Form, says_free: bool, call: Call) -> Hashable:
    cell = _cell(form, call)
    return NOT_ITS_JOB if cell is None else (call.before[cell] == FREE) == says_free


def _piece_at(form: Form, call: Call) -> Hashable:
    cell = _cell(form, call)
    return NOT_ITS_JOB if cell is None else call.before[cell]


def _with_piece(form: Form, piece_for: Callable[[Call], str | None], call: Call) -> Hashable:
    cell, piece = _cell(form, call), piece_for(call)
    if cell is None or piece is None:
        return NOT_ITS_JOB
    may_refuse = piece != FREE and call.before[cell] != FREE and _board_given(call) == call.before
    return call.before if may_refuse else facts.placed(call.before, cell, piece)


def _free_set(call: Call) -> Hashable:
    may_give_none = status(call.before) in "XO" and not call.result
    return NOT_ITS_JOB if may_give_none else frozenset(facts.free_cells(call.before))


def _chosen(choose: Callable[..., Value], call: Call) -> Hashable:
    numbers = [one for one in call.arguments if isinstance(one, int | float)]
    return choose(numbers) if len(numbers) == 2 else NOT_ITS_JOB


# ---- What a function gave


def _first(call: Call) -> Value:
    return next(iter(call.result), None)


def _truth(call: Call) -> Hashable:
    return bool(_first(call)) if len(call.result) < 2 else None


def _as_written(call: Call) -> Hashable:
    return tuple(call.result[:2])


def _sign(call: Call) -> Hashable:
    value = _first(call)
    return (value > 0) - (value < 0) if isinstance(value, int | float) else value


def _cells_given(form: Form, call: Call) -> Hashable:
    parts = (call.result[n : n + form.length] for n in range(0, len(call.result), form.length))
    return frozenset(_cell(form, call, part) for part in parts)


def _board_given(call: Call) -> str:
    """Return the board that a call returned, or else the one that it left."""
    board = call.trace.turn.boards[0]
    returned = (
        board.read(call.result, call.trace.position.turn) if len(call.result) >= len(NINE) else None
    )
    if returned and call.after != call.before:  # it was to change a copy
        return UNKNOWN * 9
    return returned or call.after or ""


# ---- Why an answer is wrong


def _state(call: Call) -> Sentence:
    return facts.state_fact(call.before)


def _has_won_fact(n: int, call: Call) -> Sentence:
    side = _side(n, call)
    return _state(call) if _has_won(n, call) else Sentence("fact.no_line", {"side": side})


def _turn_fact(call: Call) -> Sentence:
    return facts.turn_fact(_mover(call) or opponent(call.trace.position.turn))


def _cell_fact(form: Form, call: Call) -> Sentence:
    cell = _cell(form, call) or 0
    return Sentence(
        "fact.free" if call.before[cell] == FREE else "fact.taken", {"cell": CELLS[cell]}
    )


def _free_fact(call: Call) -> Sentence:
    cells = ", ".join(CELLS[number] for number in facts.free_cells(call.before))
    return Sentence("fact.free_cells", {"cells": cells}) if cells else _state(call)
