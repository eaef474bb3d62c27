"""When the scores are right, follows the move out from the search, to see where it went wrong."""

from tateti.checking.cause.calls import Call, Cause, Trace
from tateti.checking.cause.scores import Scores
from tateti.checking.grading import is_sound, move_values
from tateti.checking.source.recording import differences
from tateti.checking.source.turns import Form, forms
from tateti.rules.notation import CELLS
from tateti.rules.results import best_moves
from tateti.text.language import Sentence


def cause_in_the_choice(trace: Trace, scores: Scores) -> Cause | None:
    """Blame the first function that has the move wrong, if that can be told."""
    roots = [root.call for root in scores.tops[trace].children]
    leading = trace.turn.program.outline.leading
    if not roots:  # it moved without searching
        chooser = [trace.top, *(call for call in trace.calls if call.function in leading)][-1]
    elif len(roots) == 1 and roots[0].before == trace.cells:  # the search itself gives the move
        chooser = roots[0]
    else:
        chooser = roots[0].parent or trace.top
    given = None  # the last call that still had a sound move, and that move
    while chooser.parent and chooser.after == chooser.before:
        calls = [call for one in scores.tops if (call := one.first_call_of(chooser.function))]
        # One call alone may not show every pointer, since it may write the value that was there.
        pointers = {name for call in calls for name in call.written}
        possible = list(forms(len(chooser.answer(pointers))))
        form = next((one for one in possible if _is_sound(one, calls, pointers)), None)
        if not possible and trace.played:
            return None  # it may have left its move in a global variable
        if form is None:
            break
        usual = form._replace(base=0, column_first=False)
        are_read_as_usual = (
            call.trace.played in (None, _cell(usual, call, pointers)) for call in calls
        )
        if form != usual and all(are_read_as_usual):
            return None  # the two count their cells differently, and either could be changed
        given, chooser = (chooser, _cell(form, chooser, pointers)), chooser.parent
    if not chooser.function.name:
        return None
    kind = "choice" if trace.played in trace.position.legal_moves else "choice_fails"
    cause = chooser.blame(kind, trace.played or "-", best_moves(move_values(trace.position))[0])
    if given:
        finding = Sentence("cause.choice_lost", {"call": str(given[0])})
        return cause._replace(cells=trace.cells, finding=finding, expected=str(given[1]))
    own_scores = [
        (CELLS[cell], f"{score:g}")
        for root in roots
        for cell in differences(trace.cells, root.before)
        if (score := scores.scale.score(root)) is not None
    ]
    return cause._replace(cells=trace.cells, own_scores=tuple(own_scores))


def _cell(form: Form, call: Call, pointers: set[str]) -> str | None:
    return form.cell(call.answer(pointers), call.trace.turn.boards[0], call.trace.position)


def _is_sound(form: Form, calls: list[Call], pointers: set[str]) -> bool:
    return all(is_sound(call.trace.position, _cell(form, call, pointers)) for call in calls)
