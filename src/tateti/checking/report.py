"""What `tateti check` tells people: one program at length, or several in a table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tateti.checking.cause.inquiry import Cause
from tateti.checking.examination import Examination
from tateti.checking.failures import BotError, excerpt
from tateti.checking.grading import (
    ERRORS,
    KINDS,
    MISTAKES,
    MOST_CRASHES,
    MOST_TIME_OUTS,
    RESULTS,
    SLOWER,
    Fault,
    GamesReport,
    Report,
    Tally,
    kind_of_move,
    move_values,
)
from tateti.errors import printable
from tateti.game.phrases import level_name, value_text
from tateti.position import Position, opponent, pieces, rules_of
from tateti.rules.notation import CELLS, grid
from tateti.rules.results import best_moves
from tateti.text.language import Sentence, Translator

_SHOWN = 3  # errors, and as many mistakes
_SHOWN_A_SIDE = 2  # mistakes, when both sides have them
_SHOWN_WARNINGS = 10
# Where each cell comes from, when the board is turned a quarter and when it is mirrored.
_TURNED, _MIRRORED = (6, 3, 0, 7, 4, 1, 8, 5, 2), (2, 1, 0, 5, 4, 3, 8, 7, 6)


def report_text(translate: Translator, examination: Examination) -> str:
    """Return the whole report on one program."""
    report = examination.report
    if report is None:
        return examination.refusal.explain(translate) if examination.refusal else ""
    columns = _columns(report)
    rows = [
        [translate("check.as_side", side=side), *_numbers(translate, counts, columns)]
        for side, counts in report.counts.items()
    ]
    opening = [
        _verdict(translate, printable(examination.spec), report),
        read_as_text(translate, examination.read_as),
    ]
    if examination.is_guessed:
        opening.reverse()  # the verdict depends on the reading, so that is what to see first
    parts = ["\n".join(filter(None, opening)), _table([_heading(translate, columns), *rows])]
    if report.totals[SLOWER]:
        parts.append(translate("check.slower_is_fine"))
    if examination.cause:
        parts.append(_cause(translate, examination.cause))
    elif examination.cause_is_unknown:
        parts.append(translate("cause.unknown"))
    parts += [_fault(translate, fault) for fault in report.distinct_errors[:_SHOWN]]
    if isinstance(report, Report):
        parts += [_fault(translate, fault) for fault in _mistakes_to_draw(report)]
        parts.append("\n".join(_losing_games(translate, report)))
    if examination.warnings:
        warnings = map(excerpt, examination.warnings[:_SHOWN_WARNINGS])
        parts.append("\n  ".join([translate("check.warnings"), *warnings]))
    return "\n\n".join(filter(None, parts))


def table_text(translate: Translator, examinations: Sequence[Examination]) -> str:
    """Return a table with a row for each program, and a line for each cause or first error."""
    reports = [one.report for one in examinations if one.report]
    columns = _columns(reports[0]) if reports else ()
    rows, notes = [_heading(translate, columns)], []
    for one in examinations:
        name = printable(one.spec)
        if one.report is None:
            rows.append([name, *["-"] * len(columns), translate("check.not_started")])
            notes.append(report_text(translate, one))
            continue
        numbers = _numbers(translate, one.report.totals, columns)
        rows.append([name, *numbers, _summary(translate, one.report)])
        lines = [read_as_text(translate, one.read_as)] if one.is_guessed else []
        if told := cause_line(translate, one.cause) or first_error(translate, one.report):
            lines.append(told)
        if lines:
            notes.append(f"{name}: " + "\n".join(lines))
    if not all(report.passed for report in reports):
        notes.append(translate("check.one_alone"))
    title = [
        translate("check.games_title", **_rival(translate, report))
        for report in reports[:1]
        if isinstance(report, GamesReport)
    ]
    return "\n\n".join([*title, _table(rows), *notes])


def read_as_text(translate: Translator, read_as: Sequence[Sentence]) -> str:
    """Return the line that says how a program was read."""
    return " ".join(sentence.explain(translate) for sentence in read_as)


def cause_line(translate: Translator, cause: Cause | None) -> str:
    """Return the cause in one line, which names its position in place of drawing it."""
    if cause is None:
        return ""
    return f"{translate('cause.in_position', position=cause.position)} {_finding(translate, cause)}"


def first_error(translate: Translator, report: Tally) -> str:
    """Return the message of the program's first error, or "" if it made none."""
    errors = [fault.error for fault in report.distinct_errors]
    return errors[0].explain(translate) if errors and errors[0] else ""


def answer_text(translate: Translator, position: Position, answer: str | BotError) -> str:
    """Return what a program answered in one position, and how good that is."""
    if isinstance(answer, BotError):
        return _fault(translate, Fault(position, answer.played, answer))
    if not rules_of(position).solved:
        return translate("check.played_unjudged", played=answer)
    values = move_values(position)
    better = best_moves(values)[0]
    kind = kind_of_move(values[better], values[answer])
    if kind == MISTAKES:
        return _fault(translate, Fault(position, answer))
    got, best = (value_text(translate, values[move]) for move in (answer, better))
    return translate(f"check.played_{kind}", played=answer, got=got, better=better, best=best)


def _finding(translate: Translator, cause: Cause) -> str:
    fact = cause.fact.explain(translate) if cause.fact else ""
    place = {"file": cause.file, "line": cause.line}
    return translate(cause.finding.key, **cause.finding.details, **place, fact=fact)


def _cause(translate: Translator, cause: Cause) -> str:
    position = cause.position
    lines = [
        translate("cause.title", function=excerpt(cause.function), position=position),
        grid([piece or "." for piece in pieces(position)]),
        _finding(translate, cause),
        *(note.explain(translate) for note in cause.notes),
    ]
    for move, score in cause.own_scores:
        value = value_text(translate, move_values(position)[move])
        key = "cause.score_played" if move == cause.returned else "cause.score"
        lines.append("  " + translate(key, move=move, score=score.rjust(4), value=value))
    if position.legal_moves:
        lines.append(translate("cause.explore", position=position))
    return "\n".join(lines)


def faults_text(translate: Translator, report: Tally) -> str:
    """Return a phrase such as "3 mistakes and 1 error", or "" if there are none."""
    totals = report.totals
    faults = [translate.plural(f"check.{k}", totals[k]) for k in (MISTAKES, ERRORS) if totals[k]]
    return translate("check.and").join(faults)


def _rival(translate: Translator, report: GamesReport) -> dict[str, str]:
    rules = report.rules
    return {
        "level": level_name(translate, rules, report.level),
        "rules": translate(f"rules.{rules}"),
    }


def _mistakes_to_draw(report: Report) -> list[Fault]:
    """Pick examples from both sides, so that one side's mistakes cannot crowd out the other's."""
    as_x, as_o = ([one for one in report.mistakes if one.position.turn == side] for side in "XO")
    if as_x and as_o:
        return _unlike(as_x, _SHOWN_A_SIDE) + _unlike(as_o, _SHOWN_A_SIDE)
    return _unlike(as_x or as_o, _SHOWN)


def _unlike(mistakes: Sequence[Fault], most: int) -> list[Fault]:
    """Pick the first mistakes that differ from each other in more than a turn of the board.

    Those that also differ in what was lost, or in the better move, are preferred.
    """
    chosen: dict[object, Fault] = {}
    for likeness in (_what_was_lost, lambda fault: fault.best[0], lambda fault: fault.position):
        for fault in mistakes:
            if len(chosen) < most and likeness(fault) not in map(likeness, chosen.values()):
                chosen.setdefault(_up_to_symmetry(fault.position), fault)
    return list(chosen.values())


def _what_was_lost(fault: Fault) -> tuple[str, str]:
    values = move_values(fault.position)
    return values[fault.best[0]].result, values[fault.played or ""].result


def _up_to_symmetry(position: Position) -> str:
    """Return a text that is the same for all the turned and mirrored forms of a board."""
    forms = ["".join(piece or "." for piece in pieces(position))]
    for order in (_TURNED, _TURNED, _TURNED, _MIRRORED, _TURNED, _TURNED, _TURNED):
        forms.append("".join(forms[-1][number] for number in order))
    return min(forms)


def _verdict(translate: Translator, bot: str, report: Report | GamesReport) -> str:
    totals, rules = report.totals, translate(f"rules.{report.rules}")
    details = {"bot": bot, "rules": rules, "time_outs": MOST_TIME_OUTS}
    if isinstance(report, GamesReport):
        details |= {result: translate.number(totals[result]) for result in RESULTS}
        details |= {
            **_rival(translate, report),
            "games": translate.plural("check.games", report.games),
        }
        return translate(
            "check.games_stopped" if report.gave_up else "check.games_verdict", **details
        )
    details["positions"] = translate.number(len(report.answers))
    if report.gave_up:
        return translate("check.stopped", **details)
    if report.always_fails:
        return translate("check.always_fails", **details)
    if report.keeps_crashing:
        return translate("check.keeps_crashing", crashes=MOST_CRASHES, **details)
    if report.interrupted:
        return translate("check.so_far", **details)
    if report.passed:
        return translate("check.sound" if totals[SLOWER] else "check.perfect", **details)
    details["faults"] = faults_text(translate, report)
    if side := report.only_correct_side:
        return translate("check.one_side", side=side, other=opponent(side), **details)
    return translate("check.faulty", **details)


def _summary(translate: Translator, report: Report | GamesReport) -> str:
    if report.gave_up:
        return translate("check.timed_out")
    if report.always_fails:
        return translate("check.same_error")
    if report.interrupted:
        return translate("check.interrupted")
    if isinstance(report, GamesReport):
        return translate("check.no_errors" if report.passed else "check.failed")
    if report.keeps_crashing:
        return translate("check.crashes")
    if report.passed:
        return translate("check.passed")
    if side := report.only_correct_side:
        return translate("check.passed_as", side=side)
    beaten = [side for side in report.counts if report.losing_game(side) is not None]
    sides = translate("check.and").join(beaten)
    return translate("check.beaten", sides=sides) if beaten else translate("check.failed")


def _fault(translate: Translator, fault: Fault) -> str:
    position = fault.position
    lines = [translate(f"check.{fault.kind}_at", position=position, side=position.turn)]
    if rules_of(position).cells == CELLS:
        lines.append(_board(fault))
    if fault.error:
        lines.append(fault.error.explain(translate))
    elif fault.played:
        values, better = move_values(position), fault.best[0]
        got, best = (value_text(translate, values[move]) for move in (fault.played, better))
        lines.append(
            translate("check.better", played=fault.played, got=got, better=better, best=best)
        )
    return "\n".join(lines)


def _board(fault: Fault) -> str:
    """Draw the board, with ? on a mistake and ! on the better move, as in chess."""
    marks = {} if fault.error else {fault.best[0]: "!", fault.played: "?"}
    return grid([fault.position[cell] or marks.get(cell, ".") for cell in CELLS])


def _losing_games(translate: Translator, report: Report) -> Iterator[str]:
    first_result = max(move_values(Position(rules=report.rules)).values()).result
    doomed = {"win": "O", "loss": "X"}.get(first_result)
    for side in report.counts:
        moves = report.losing_game(side)
        if moves is None:
            if report.complete:
                yield translate("check.never_loses", side=side)
            continue
        position, played = Position(rules=report.rules), []
        for move in moves:
            played.append(f"{position.turn} {move}")
            position = position.play(move)
        if not position.outcome:
            played.append(translate("check.forfeits", side=side))
        yield translate("check.loses", side=side, moves=", ".join(played))
        if side == doomed and position.outcome:
            yield translate("check.doomed", side=side)


def _columns(report: Report | GamesReport) -> tuple[str, ...]:
    return KINDS if isinstance(report, Report) else (*RESULTS, ERRORS)


def _heading(translate: Translator, columns: Sequence[str]) -> list[str]:
    return ["", *(translate(f"check_column.{column}") for column in columns)]


def _numbers(translate: Translator, counts: Counter[str], columns: Sequence[str]) -> list[str]:
    return [translate.number(counts[column]) for column in columns]


def _table(rows: list[list[str]]) -> str:
    """Lay out rows of a name, some numbers and perhaps a remark. The first row is the heading."""
    name_width, *widths = (max(len(row[n]) for row in rows) for n in range(len(rows[0])))
    return "\n".join(
        "  ".join(
            [name.ljust(name_width), *map(str.rjust, cells, widths), *cells[len(widths) :]]
        ).rstrip()
        for name, *cells in rows
    )
