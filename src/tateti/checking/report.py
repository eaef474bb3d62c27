"""What `tateti check` tells people: one program at length, or several in a table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tateti.checking.cause.calls import Cause
from tateti.checking.cause.facts import OPEN, side_to_move, status
from tateti.checking.cause.inquiry import RIGHT, UNTOLD, WRONG
from tateti.checking.examination import CORRECT, Examination
from tateti.checking.failures import BuildError, excerpt, told
from tateti.checking.grading import ERRORS, MISTAKES, RESULTS, SLOWER, Answer, Report, move_values
from tateti.errors import printable
from tateti.game.game import COMPUTER, Game, SavedGame
from tateti.game.pgn import write_game
from tateti.game.phrases import level_name, value_text
from tateti.position import Position, rules_of
from tateti.rules.notation import CELLS, grid
from tateti.text.language import LowercasePhrase, Translator

Place = Mapping[str, object]  # a `file` and a `line`

_SHOWN = 3  # errors, and as many mistakes
_SHOWN_WARNINGS = 10


def report_text(translate: Translator, examination: Examination) -> str:
    """Return the whole report on one program."""
    report, name = examination.report, printable(examination.submission.title)
    steps = [
        (translate(f"step.{step}") + ":", text) for step, text in _steps(translate, examination)
    ]
    width = max(len(label) for label, _ in steps) + 1
    lines = [label.ljust(width) + text.replace("\n", "\n" + " " * width) for label, text in steps]
    subject = name
    if examination.submission.title != examination.submission.name:  # it is a student's name
        subject = LowercasePhrase(translate("check.program_of", student=name))
    parts = [_opening(translate, subject, examination), "\n".join(lines)]
    if report is None:
        return "\n\n".join(parts)
    rows = [(translate("check.as_side", side=side), n, "") for side, n in report.counts.items()]
    parts.append(_table(translate, report.columns, rows))
    if report.totals[SLOWER]:
        parts.append(translate("check.slower_is_fine"))
    if examination.cause:
        parts.append(_cause_text(translate, examination.cause, examination.cause_place))
    elif examination.findings and not report.passed:
        parts.append(translate("cause.unknown"))
    shown = report.distinct_errors[:_SHOWN] + _unlike_mistakes(report)
    parts += [answer_text(translate, answer) for answer in shown]
    if report.lost_game:
        parts += [translate("check.lost_game"), lost_game_text(report) or ""]
    elif not (report.level or examination.doubt):
        parts.append("\n".join(_losing_games(translate, report)))
    if warnings := examination.warnings[:_SHOWN_WARNINGS]:
        parts.append("\n  ".join([translate("check.warnings"), *map(excerpt, warnings)]))
    return "\n\n".join(filter(None, parts))


def table_text(translate: Translator, examinations: Sequence[Examination]) -> str:
    """Return a table with a row for each program, and a line for each cause or first error."""
    reports = [one.report for one in examinations if one.report]
    titles = Counter(one.submission.title for one in examinations)
    rows, notes = [], []
    for one in examinations:
        title = one.submission.title
        name = printable(title if titles[title] == 1 else one.submission.name)
        rows.append((name, one.report.totals if one.report else None, _summary(translate, one)))
        if note := cause_line(translate, one) or error_text(translate, one):
            notes.append(f"{name}: {note}")
    if not all(report.passed for report in reports):
        notes.append(translate("check.one_alone"))
    parts = [_table(translate, reports[0].columns if reports else (), rows), *notes]
    if reports and reports[0].level:
        parts.insert(0, translate("check.games_title", **_details(translate, reports[0])))
    return "\n\n".join(parts)


def answer_text(translate: Translator, answer: Answer) -> str:
    """Return what a program answered in one position, and how good that is."""
    position, played, kind = answer.position, answer.played, answer.kind
    if kind is None:
        return translate("check.played_unjudged", played=played)
    if answer.error:
        marks, text = {}, answer.error.explain(translate)
    else:
        best, got = (value_text(translate, value) for value in answer.values)
        better = answer.best[0]
        marks = {better: "!", played: "?"}  # as in chess
        text = translate(f"check.played_{kind}", played=played, got=got, better=better, best=best)
    if kind not in (MISTAKES, ERRORS):
        return text
    lines = [translate(f"check.{kind}_at", position=position, side=position.turn), text]
    if rules_of(position).cells == CELLS:
        lines.insert(1, grid([position[cell] or marks.get(cell, ".") for cell in CELLS]))
    return "\n".join(lines)


def verdict_text(translate: Translator, examination: Examination) -> str:
    """Return the verdict in the reader's language."""
    return translate(f"verdict.{examination.verdict.replace(' ', '_')}")


def faults_text(translate: Translator, report: Report) -> str:
    """Return a phrase such as "3 mistakes and 1 error", or "" if there are none."""
    totals = report.totals
    faults = [translate.plural(f"check.{k}", totals[k]) for k in (MISTAKES, ERRORS) if totals[k]]
    return translate("check.and").join(faults)


def error_text(translate: Translator, examination: Examination) -> str:
    """Return why a program is not graded, or else its first error, or else ""."""
    errors = examination.report.errors[:1] if examination.report else []
    why = examination.refusal or examination.doubt or (errors[0].error if errors else None)
    return why.explain(translate) if why else ""


def lost_game_text(report: Report) -> str | None:
    """Return the first game that the program lost, as `tateti review` and `--game` read it.

    The program has the person's seat, so the review speaks to its author.
    """
    if not (report.lost_game and report.level):
        return None
    (side, moves), start = report.lost_game, Position(rules=report.rules)
    saved = SavedGame(COMPUTER, report.level, start, tuple(moves), len(moves), person_side=side)
    return write_game(Game(saved)).rstrip()


# ---- The cause


def cause_line(translate: Translator, examination: Examination) -> str:
    """Return the cause in one line, which names its position in place of drawing it."""
    cause, place = examination.cause, examination.cause_place
    return ". ".join(_cause_sentences(translate, cause, place)) if cause else ""


def expected_text(translate: Translator, cause: Cause) -> str:
    """Return what the function that is the cause should have given."""
    return cause.expected if isinstance(cause.expected, str) else cause.expected.explain(translate)


def _cause_sentences(translate: Translator, cause: Cause, place: Place) -> tuple[str, str]:
    """Return the sentence that names the cause, and the one that gives the evidence."""
    function = cause.function
    key = "cause.title_of_game" if function.name == function.file else "cause.title"
    details = {"returned": cause.returned, "expected": cause.expected, "fact": cause.fact or ""}
    evidence = translate(cause.finding.key, **{**cause.finding.details, **details, **place})
    return translate(key, function=excerpt(function.name), position=cause.position), evidence


def _cause_text(translate: Translator, cause: Cause, place: Place) -> str:
    """Return the cause with its board, and the program's own scores if its choice is wrong."""
    title, evidence = _cause_sentences(translate, cause, place)
    lines = [title, grid(list(cause.cells)), evidence]
    if cause.own_scores:
        lines.append(translate("cause.scores"))
    for move, score in cause.own_scores:
        value = value_text(translate, move_values(Position(cause.position))[move])
        key = "cause.score_played" if move == cause.returned else "cause.score"
        lines.append("  " + translate(key, move=move, score=score.rjust(4), value=value))
    if status(cause.cells) == OPEN and side_to_move(cause.cells):
        lines.append(translate("cause.explore", position=cause.position))
    return "\n".join(lines)


# ---- The other parts of a report


def _opening(translate: Translator, name: str, examination: Examination) -> str:
    """Return the verdict on one program as a sentence, and why the check stopped, if it did."""
    report = examination.report
    if report is None:
        return translate("check.not_graded", bot=name)
    if examination.doubt:
        key = "not_graded"
    elif report.level:
        key = "games_verdict"
    elif not report.passed:
        key = "faulty"
    else:
        key = "so_far" if report.stopped else "sound" if report.totals[SLOWER] else "perfect"
    details = _details(translate, report)
    sentences = [translate(f"check.{key}", bot=name, **details), told(translate, examination.doubt)]
    sentences.append(translate(f"stopped.{report.stopped}") if report.stopped else "")
    return " ".join(filter(None, sentences))


def _details(translate: Translator, report: Report) -> dict[str, str]:
    """Return the words and the figures of a report that its sentences have places for."""
    return {
        "rules": translate(f"rules.{report.rules}"),
        "level": level_name(translate, report.rules, report.level) if report.level else "",
        "positions": translate.number(report.done),
        "games": translate.plural("check.games", report.done),
        "faults": faults_text(translate, report),
        **{result: translate.number(report.totals[result]) for result in RESULTS},
    }


def _steps(translate: Translator, examination: Examination) -> Iterator[tuple[str, str]]:
    """Yield the name of each step of the check, and its result."""
    refusal = examination.refusal
    if not isinstance(refusal, BuildError):
        yield "built", translate("step.yes")
    if refusal:
        step = "built" if isinstance(refusal, BuildError) else "read"
        yield step, f"{translate('step.no')} {refusal.explain(translate)}"
        return
    yield "read", "\n".join(sentence.explain(translate) for sentence in examination.read_as)
    if (findings := examination.findings) and examination.report:
        words = {result: translate(f"step.{result}") for result in (RIGHT, WRONG, UNTOLD)}
        checks = (f"{excerpt(name)}: {words[result]}" for name, result in findings.checks.items())
        yield "checks", "; ".join(checks) or translate("step.no_checks")
        yield "scores", words[findings.scores]
        # Whoever chooses by wrong scores cannot be judged by the moves that come out.
        is_wrong = findings.cause and findings.cause.is_of_the_choice
        yield "choice", words[RIGHT if examination.report.passed else WRONG if is_wrong else UNTOLD]
    if search := examination.search:
        calls = {name: translate.number(count) for name, count in search.calls.items()}
        text = translate("step.calls", position=search.position, **calls)
        yield "search", text + f"\n{translate('step.never_cuts_off')}" * search.never_cuts_off
    if slowest := examination.slowest:
        in_ms = {turn: translate.number(round(1000 * seconds)) for turn, seconds in slowest.items()}
        yield "time", translate("step.slowest", **in_ms)


def _unlike_mistakes(report: Report) -> list[Answer]:
    """Pick a few plain mistakes of each side, no two of which are one board turned round."""
    chosen: dict[str, dict[object, Answer]] = {}
    for one in report.plainest_mistakes:
        likeness = len(one.position.legal_moves), *(value.result for value in one.values)
        chosen.setdefault(one.position.turn, {}).setdefault(likeness, one)
    each = _SHOWN if len(chosen) == 1 else _SHOWN - 1
    return [one for side in sorted(chosen, reverse=True) for one in [*chosen[side].values()][:each]]


def _losing_games(translate: Translator, report: Report) -> Iterator[str]:
    """Yield, for each side, a game that the program loses, or that it loses none."""
    start = Position(rules=report.rules)
    doomed = {"win": "O", "loss": "X"}.get(max(move_values(start).values()).result)
    for side in report.sides:
        moves = report.losing_game(side)
        if moves is None:
            if not report.stopped:
                yield translate("check.never_loses", side=side)
            continue
        position, played = start, []
        for move in moves:
            played.append(f"{position.turn} {move}")
            position = position.play(move)
        if not position.outcome:
            played.append(translate("check.forfeits", side=side))
        yield translate("check.loses", side=side, moves=", ".join(played))
        if side == doomed and position.outcome:
            yield translate("check.doomed", side=side)


def _summary(translate: Translator, examination: Examination) -> str:
    """Return the verdict in a few words, for a row of the table."""
    report = examination.report
    if not examination.is_finished:
        return translate("check.interrupted")
    if report and examination.verdict == CORRECT:
        sides = translate("check.and").join(report.sides)
        return translate("check.no_errors" if report.level else "check.correct_as", sides=sides)
    return verdict_text(translate, examination)


def _table(
    translate: Translator,
    columns: Sequence[str],
    rows: Sequence[tuple[str, Counter[str] | None, str]],
) -> str:
    """Lay out rows, each of which has a name, its counts if there are any, and a remark."""
    lines = [["", *(translate(f"check_column.{column}") for column in columns), ""]]
    for name, counts, remark in rows:
        numbers = ("-" if counts is None else translate.number(counts[one]) for one in columns)
        lines.append([name, *numbers, remark])
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, numbers, widths), remark]).rstrip()
        for name, *numbers, remark in lines
    )
