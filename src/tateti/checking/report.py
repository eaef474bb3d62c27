"""What `tateti check` tells people: one program at length, or several in a table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tateti.analysis import analyse
from tateti.checking.failures import CannotStartError
from tateti.checking.grading import (
    ERRORS,
    KINDS,
    MISTAKES,
    MOST_TIME_OUTS,
    RESULTS,
    SLOWER,
    Fault,
    GamesReport,
    Report,
    Tally,
)
from tateti.errors import printable
from tateti.learn.phrases import level_name, value_text
from tateti.position import Position, opponent, rules_of
from tateti.rules.notation import CELLS, grid
from tateti.text.language import Translator

Result = Report | GamesReport | CannotStartError

_SHOWN = 3  # errors, and as many mistakes
_SHOWN_A_SIDE = 2  # mistakes, when both sides have them


def report_text(translate: Translator, spec: str, result: Result) -> str:
    if isinstance(result, CannotStartError):
        return result.explain(translate)
    columns = _columns(result)
    rows = [
        [translate("check.as_side", side=side), *_numbers(translate, counts, columns)]
        for side, counts in result.counts.items()
    ]
    parts = [
        _verdict(translate, printable(spec), result),
        _table([_heading(translate, columns), *rows]),
    ]
    if result.totals[SLOWER]:
        parts.append(translate("check.slower_is_fine"))
    parts += [_fault(translate, fault) for fault in result.distinct_errors[:_SHOWN]]
    if isinstance(result, Report):
        parts += [_fault(translate, fault) for fault in _mistakes_to_draw(result)]
        parts.append("\n".join(_losing_games(translate, result)))
    return "\n\n".join(filter(None, parts))


def table_text(translate: Translator, results: Sequence[tuple[str, Result]]) -> str:
    checked = [result for _, result in results if not isinstance(result, CannotStartError)]
    columns = _columns(checked[0]) if checked else ()
    rows, notes = [_heading(translate, columns)], []
    for spec, result in results:
        if isinstance(result, CannotStartError):
            numbers, summary = ["-"] * len(columns), translate("check.not_started")
            notes.append(result.explain(translate))
        else:
            numbers, summary = (
                _numbers(translate, result.totals, columns),
                _summary(translate, result),
            )
            notes += first_error(translate, printable(spec), result)
        rows.append([printable(spec), *numbers, summary])
    if not all(result.passed for result in checked):
        notes.append(translate("check.one_alone"))
    title = [
        translate("check.games_title", **_rival(translate, result))
        for result in checked[:1]
        if isinstance(result, GamesReport)
    ]
    return "\n\n".join([*title, _table(rows), *notes])


def first_error(translate: Translator, bot: str, report: Tally) -> list[str]:
    """One line, or none."""
    errors = (fault.error for fault in report.distinct_errors[:1])
    return [f"{bot}: {error.explain(translate)}" for error in errors if error]


def faults_text(translate: Translator, report: Tally) -> str:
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
    """Of both sides, or those of a side that it was not written for would hide a real bug."""
    mistakes = report.mistakes
    as_x, as_o = ([fault for fault in mistakes if fault.position.turn == side] for side in "XO")
    return as_x[:_SHOWN_A_SIDE] + as_o[:_SHOWN_A_SIDE] if as_x and as_o else mistakes[:_SHOWN]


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
    if report.interrupted:
        return translate("check.interrupted")
    if isinstance(report, GamesReport):
        return translate("check.no_errors" if report.passed else "check.failed")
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
        values, better = analyse(position), fault.best[0]
        got, best = (value_text(translate, values[move]) for move in (fault.played, better))
        lines.append(
            translate("check.better", played=fault.played, got=got, better=better, best=best)
        )
    return "\n".join(lines)


def _board(fault: Fault) -> str:
    """A mistake is marked ?, and the better move !, as in chess."""
    marks = {} if fault.error else {fault.best[0]: "!", fault.played: "?"}
    return grid([fault.position[cell] or marks.get(cell, ".") for cell in CELLS])


def _losing_games(translate: Translator, report: Report) -> Iterator[str]:
    first_result = max(analyse(Position(rules=report.rules)).values()).result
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
    """The first row is the heading. Names go to the left, then numbers, then any remark."""
    name_width, *widths = (max(len(row[n]) for row in rows) for n in range(len(rows[0])))
    return "\n".join(
        "  ".join(
            [name.ljust(name_width), *map(str.rjust, cells, widths), *cells[len(widths) :]]
        ).rstrip()
        for name, *cells in rows
    )
