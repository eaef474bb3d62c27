"""What `tateti check` tells people: one program at length, or several in a table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tateti.analysis import analyse
from tateti.errors import printable
from tateti.learn.check import ERRORS, KINDS, MISTAKES, MOST_TIME_OUTS, SLOWER, Fault, Tally
from tateti.learn.check_games import RESULTS, GamesReport
from tateti.learn.check_positions import Report
from tateti.learn.phrases import level_name, value_text
from tateti.players.bots.failures import CannotStartError
from tateti.position import Position, opponent, rules_of
from tateti.rules.notation import CELLS
from tateti.terminal.output import grid
from tateti.text.language import Language

Result = Report | GamesReport | CannotStartError

_SHOWN = 3  # errors, and as many mistakes
_SHOWN_A_SIDE = 2  # mistakes, when both sides have them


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
        parts += [_fault(words, fault) for fault in _mistakes_to_draw(result)]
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
            notes += first_error(words, printable(spec), result)
        rows.append([printable(spec), *numbers, summary])
    if not all(result.passed for result in checked):
        notes.append(words("check.one_alone"))
    title = [
        words("check.games_title", **_rival(words, result))
        for result in checked[:1]
        if isinstance(result, GamesReport)
    ]
    return "\n\n".join([*title, _table(rows), *notes])


def first_error(words: Language, bot: str, report: Tally) -> list[str]:
    """One line, or none."""
    errors = (fault.error for fault in report.distinct_errors[:1])
    return [f"{bot}: {error.explain(words)}" for error in errors if error]


def faults_text(words: Language, report: Tally) -> str:
    totals = report.totals
    faults = [words.counted(f"check.{k}", totals[k]) for k in (MISTAKES, ERRORS) if totals[k]]
    return words("check.and").join(faults)


def _rival(words: Language, report: GamesReport) -> dict[str, str]:
    rules = report.rules
    return {"level": level_name(words, rules, report.level), "rules": words(f"rules.{rules}")}


def _mistakes_to_draw(report: Report) -> list[Fault]:
    """Of both sides, or those of a side that it was not written for would hide a real bug."""
    mistakes = report.mistakes
    as_x, as_o = ([fault for fault in mistakes if fault.position.turn == side] for side in "XO")
    return as_x[:_SHOWN_A_SIDE] + as_o[:_SHOWN_A_SIDE] if as_x and as_o else mistakes[:_SHOWN]


def _verdict(words: Language, bot: str, report: Report | GamesReport) -> str:
    totals, rules = report.totals, words(f"rules.{report.rules}")
    details = {"bot": bot, "rules": rules, "time_outs": MOST_TIME_OUTS}
    if isinstance(report, GamesReport):
        details |= {result: words.number(totals[result]) for result in RESULTS}
        details |= {**_rival(words, report), "games": words.counted("check.games", report.games)}
        return words("check.games_stopped" if report.gave_up else "check.games_verdict", **details)
    details["positions"] = words.number(len(report.answers))
    if report.gave_up:
        return words("check.stopped", **details)
    if report.interrupted:
        return words("check.so_far", **details)
    if report.passed:
        return words("check.sound" if totals[SLOWER] else "check.perfect", **details)
    details["faults"] = faults_text(words, report)
    if side := report.only_correct_side:
        return words("check.one_side", side=side, other=opponent(side), **details)
    return words("check.faulty", **details)


def _summary(words: Language, report: Report | GamesReport) -> str:
    if report.gave_up:
        return words("check.timed_out")
    if report.interrupted:
        return words("check.interrupted")
    if isinstance(report, GamesReport):
        return words("check.no_errors" if report.passed else "check.failed")
    if report.passed:
        return words("check.passed")
    if side := report.only_correct_side:
        return words("check.passed_as", side=side)
    beaten = [side for side in report.counts if report.losing_game(side) is not None]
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
            if report.complete:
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
