"""Finds out how to ask a program for its move, or says why that could not be done."""

from collections.abc import Sequence

from tateti.checking.failures import BotError, BrokenError, excerpt
from tateti.checking.source.encodings import (
    Argument,
    Reading,
    Role,
    roles_for,
)
from tateti.checking.source.outline import EXPRESSION, Function, Kind
from tateti.checking.source.probing import Prober
from tateti.checking.source.program import Program
from tateti.checking.source.trust import Judge, SearchTest
from tateti.text.language import Sentence


def understand(
    program: Program, rules: str, known: Reading | None, search_is_right: SearchTest
) -> Reading:
    """Return the way to ask `program` for its move. Raises BotError if none is found.

    `known` is the reading that the program's form calls for, if it is in CS50's or the hand-out's.
    """
    outline, prober = program.outline, Prober(program, rules)
    if known:
        return _instead_of(known, prober, search_is_right) or known
    expression = outline.function(EXPRESSION)
    choosers = [expression] if expression else outline.choosers
    # The search itself may give the move, but only if no other function chooses one.
    searches = [] if expression else outline.searches
    best = prober.best_trial(choosers) or prober.best_trial(searches)
    if best is None and not prober.time_outs:
        prober.allows_extra_pieces = True
        best = prober.best_trial(choosers)
    if best is None:
        error = prober.usual_error()
        if error and error.reason.key == "bot.late":
            raise BrokenError(Sentence("bot.hangs"), *error.notes)
        why = (Sentence("bot.usual_error"), error) if error else ()
        raise _refusal(program, [*choosers, *searches], why)
    trusted = Judge(prober, search_is_right).trusted(best)
    if isinstance(trusted, Sentence):
        raise _refusal(program, [*choosers, *searches], [trusted])
    return trusted


def _instead_of(known: Reading, prober: Prober, search_is_right: SearchTest) -> Reading | None:
    """Return another reading, if the program only looks as though it were in a known form."""
    outline = prober.program.outline
    if not outline.searches or prober.trial(known, [known.answer], 1) or prober.time_outs:
        return None
    answers_as_known = prober.gives_a_legal_move(known)
    best = prober.best_trial([known.function], avoid=known.setting.encoding)
    if not (best or answers_as_known):
        callers = [f for f in outline.choosers if known.function in outline.called_by(f)]
        best = prober.best_trial(callers)
    if best is None or (best.faults and answers_as_known):
        return None
    trusted = Judge(prober, search_is_right).trusted(best)
    return None if isinstance(trusted, Sentence) else trusted


def _refusal(
    program: Program, tried: Sequence[Function], why: Sequence[Sentence | BotError]
) -> BotError:
    """Say what was tried, and show a `--call` to start from."""
    load_error = program.fault_in_loading
    if not tried:
        headings = excerpt("; ".join(function.heading for function in program.outline.functions))
        it_has = Sentence("bot.it_has", {"functions": headings}) if headings else None
        return BotError(Sentence("bot.no_search"), it_has, load_error, _example_call(None))
    if tried[0].name == EXPRESSION:
        return BrokenError(Sentence("bot.call_not_understood"), *why, load_error)
    names = excerpt(", ".join(function.name for function in tried))
    reason = Sentence("bot.not_understood", {"functions": names})
    likeliest = min(tried, key=program.outline.reads_the_keyboard)
    return BrokenError(reason, *why, load_error, _example_call(likeliest))


def _example_call(function: Function | None) -> Sentence:
    call = "best_move(board, player)"
    if function:
        texts: dict[Argument, str] = {Kind.BOARD: "board", Kind.OBJECT: "board"}
        texts |= {Role.OWN_MARK: "player", Role.ZERO: "0", Role.IS_OWN_TURN: "1"}
        texts |= {Role.LOWEST: "-1000", Role.HIGHEST: "1000"}
        arguments = [texts.get(roles_for(one)[0], one.name) for one in function.required]
        # A C pointer could be the board or a place for a result, and only one is the board.
        names = (one.name for one in function.required)
        arguments = [
            name if text == "board" and "board" in arguments[:number] else text
            for number, (name, text) in enumerate(zip(names, arguments, strict=True))
        ]
        call = f"{function.name.replace('.', '().')}({', '.join(arguments)})"
    return Sentence("bot.try_call", {"call": excerpt(call)})
