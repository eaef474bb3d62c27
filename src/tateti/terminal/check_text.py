"""What `tateti check` tells people: one program at length, or several in a table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tateti.analysis import analyse
from tateti.errors import printable
from tateti.learn.check import ERRORS, KINDS, MISTAKES, MOST_TIME_OUTS, SLOWER, Fault, Report
from tateti.learn.check_games import RESULTS, GamesReport
from tateti.learn.phrases import level_name, value_text
from tateti.players.bots.failures import CannotStartError
from tateti.position import Position, rules_of
from tateti.rules.notation import CELLS
from tateti.terminal.output import grid
from tateti.text.language import Language

Result = Report | GamesReport | CannotStartError

_SHOWN = 3  # errors, and as many mistakes


def report_text(words: Language, spec: str, result: Result) -> str:
    if isinstance(result, CannotStartError):
        return result.explain(words)
    columns = _columns(result)
    rows = [
        [words("check.as_side", side=side), *_numbers(words, counts, columns)]
        for side, counts in result.counts.items()
    ]
    parts = [_verdict(words, printable(spec), result), _table([_heading(words, columns), *rows])]
    if result.totals[SLOWER]:
        parts.append(words("check.slower_is_fine"))
    parts += [_fault(words, fault) for fault in result.distinct_errors[:_SHOWN]]
    if isinstance(result, Report):
        parts += [_fault(words, fault) for fault in result.mistakes[:_SHOWN]]
        parts.append("\n".join(_losing_games(words, result)))
    return "\n\n".join(filter(None, parts))


def table_text(words: Language, results: Sequence[tuple[str, Result]]) -> str:
    checked = [result for _, result in results if not isinstance(result, CannotStartError)]
    columns = _columns(checked[0]) if checked else ()
    rows, notes = [_heading(words, columns)], []
    for spec, result in results:
        if isinstance(result, CannotStartError):
            numbers, summary = ["-"] * len(columns), words("check.not_started")
            notes.append(result.explain(words))
        else:
            numbers, summary = _numbers(words, result.totals, columns), _summary(words, result)
            notes += [
                f"{printable(spec)}: {fault.error.explain(words)}"
                for fault in result.distinct_errors[:1]
                if fault.error
            ]
        rows.append([printable(spec), *numbers, summary])
    if not all(result.passed for result in checked):
        notes.append(words("check.one_alone"))
    return "\n\n".join([_table(rows), *notes])


def _verdict(words: Language, bot: str, report: Report | GamesReport) -> str:
    totals, rules = report.totals, words(f"rules.{report.rules}")
    details = {"bot": bot, "rules": rules, "time_outs": MOST_TIME_OUTS}
    if isinstance(report, GamesReport):
        level = level_name(words, report.rules, report.level)
        details |= {result: words.number(totals[result]) for result in RESULTS}
        details |= {"level": level, "games": words.counted("check.games", report.games)}
        return words("check.games_stopped" if report.gave_up else "check.games_verdict", **details)
    details["positions"] = words.number(len(report.answers))
    if report.gave_up:
        return words("check.stopped", **details)
    if report.passed:
        return words("check.sound" if totals[SLOWER] else "check.perfect", **details)
    faults = [words.counted(f"check.{k}", totals[k]) for k in (MISTAKES, ERRORS) if totals[k]]
    return words("check.faulty", faults=words("check.and").join(faults), **details)


def _summary(words: Language, report: Report | GamesReport) -> str:
    if report.gave_up:
        return words("check.timed_out")
    if report.passed:
        return words("check.passed")
    beaten = [
        side
        for side in report.counts
        if isinstance(report, Report) and report.losing_game(side) is not None
    ]
    sides = words("check.and").join(beaten)
    return words("check.beaten", sides=sides) if beaten else words("check.failed")


def _fault(words: Language, fault: Fault) -> str:
    position = fault.position
    lines = [words(f"check.{fault.kind}_at", position=position, side=position.turn)]
    if rules_of(position).cells == CELLS:
        lines.append(_board(fault))
    if fault.error:
        lines.append(fault.error.explain(words))
    elif fault.played:
        values, better = analyse(position), fault.best[0]
        got, best = (value_text(words, values[move]) for move in (fault.played, better))
        lines.append(words("check.better", played=fault.played, got=got, better=better, best=best))
    return "\n".join(lines)


def _board(fault: Fault) -> str:
    """A mistake is marked ?, and the better move !, as in chess."""
    marks = {} if fault.error else {fault.best[0]: "!", fault.played: "?"}
    return grid([fault.position[cell] or marks.get(cell, ".") for cell in CELLS])


def _losing_games(words: Language, report: Report) -> Iterator[str]:
    first_result = max(analyse(Position(rules=report.rules)).values()).result
    doomed = {"win": "O", "loss": "X"}.get(first_result)
    for side in report.counts:
        moves = report.losing_game(side)
        if moves is None:
            if not report.gave_up:
                yield words("check.never_loses", side=side)
            continue
        position, played = Position(rules=report.rules), []
        for move in moves:
            played.append(f"{position.turn} {move}")
            position = position.play(move)
        if not position.outcome:
            played.append(words("check.forfeits", side=side))
        yield words("check.loses", side=side, moves=", ".join(played))
        if side == doomed and position.outcome:
            yield words("check.doomed", side=side)


def _columns(report: Report | GamesReport) -> tuple[str, ...]:
    return KINDS if isinstance(report, Report) else (*RESULTS, ERRORS)


def _heading(words: Language, columns: Sequence[str]) -> list[str]:
    return ["", *(words(f"check_column.{column}") for column in columns)]


def _numbers(words: Language, counts: Counter[str], columns: Sequence[str]) -> list[str]:
    return [words.number(counts[column]) for column in columns]


def _table(rows: list[list[str]]) -> str:
    """The first row is the heading. Names go to the left, then numbers, then any remark."""
    name_width, *widths = (max(len(row[n]) for row in rows) for n in range(len(rows[0])))
    return "\n".join(
        "  ".join(
            [name.ljust(name_width), *map(str.rjust, cells, widths), *cells[len(widths) :]]
        ).rstrip()
        for name, *cells in rows
    )
