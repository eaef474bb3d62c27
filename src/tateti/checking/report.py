"""What `tateti check` tells people: one program at length, or several in a table."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence

from tateti.checking.bots.codingame import CODINGAME_SECONDS
from tateti.checking.cause.calls import Cause
from tateti.checking.cause.facts import OPEN, side_to_move, status
from tateti.checking.cause.inquiry import RIGHT, UNTOLD, WRONG
from tateti.checking.examination import Examination
from tateti.checking.failures import BotError, BuildError, excerpt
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
    kind_in,
    move_values,
)
from tateti.errors import ExplainedError, printable
from tateti.game.game import TWO_PLAYERS, Game, SavedGame
from tateti.game.person import clean_name
from tateti.game.pgn import write_game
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
    report, name = examination.report, printable(examination.submission.title)
    if report is None:
        opening = translate("check.not_graded", bot=name)
        return "\n\n".join([opening, _steps_text(translate, examination)])
    columns = _columns(report)
    rows = [
        [translate("check.as_side", side=side), *_numbers(translate, counts, columns)]
        for side, counts in report.counts.items()
    ]
    opening = _verdict(translate, name, report)
    if examination.doubt:
        opening = (
            f"{translate('check.not_graded', bot=name)} {examination.doubt.explain(translate)}"
        )
    parts = [
        opening,
        _steps_text(translate, examination),
        _table([_heading(translate, columns), *rows]),
    ]
    if report.totals[SLOWER]:
        parts.append(translate("check.slower_is_fine"))
    if examination.cause:
        parts.append(_cause(translate, examination.cause))
    elif examination.findings and not report.passed:
        parts.append(translate("cause.unknown"))
    parts += [_fault(translate, fault) for fault in report.distinct_errors[:_SHOWN]]
    if isinstance(report, Report):
        parts += [_fault(translate, fault) for fault in _mistakes_to_draw(report)]
        parts.append("" if examination.doubt else "\n".join(_losing_games(translate, report)))
    elif lost_game := lost_game_text(name, report):
        parts.append(f"{translate('check.lost_game')}\n\n{lost_game}")
    if examination.warnings:
        warnings = map(excerpt, examination.warnings[:_SHOWN_WARNINGS])
        parts.append("\n  ".join([translate("check.warnings"), *warnings]))
    return "\n\n".join(filter(None, parts))


def table_text(translate: Translator, examinations: Sequence[Examination]) -> str:
    """Return a table with a row for each program, and a line for each cause or first error."""
    reports = [one.report for one in examinations if one.report]
    columns = _columns(reports[0]) if reports else ()
    titles = Counter(one.submission.title for one in examinations)
    rows, notes = [_heading(translate, columns)], []
    for one in examinations:
        name = printable(one.submission.title if titles[one.submission.title] == 1 else one.name)
        numbers = (
            _numbers(translate, one.report.totals, columns) if one.report else ["-"] * len(columns)
        )
        rows.append([name, *numbers, _summary(translate, one)])
        why_not = one.refusal.cause if one.refusal else one.doubt
        told = why_not.explain(translate) if why_not else cause_line(translate, one.cause)
        if told := told or (first_error(translate, one.report) if one.report else ""):
            notes.append(f"{name}: {told}")
    if not all(report.passed for report in reports):
        notes.append(translate("check.one_alone"))
    title = [
        translate("check.games_title", **_rival(translate, report))
        for report in reports[:1]
        if isinstance(report, GamesReport)
    ]
    return "\n\n".join([*title, _table(rows), *notes])


def verdict_text(translate: Translator, examination: Examination) -> str:
    return translate(f"verdict.{examination.verdict.replace(' ', '_')}")


def read_as_text(translate: Translator, read_as: Sequence[Sentence | ExplainedError]) -> str:
    """Return the line that says how a program was read."""
    return " ".join(sentence.explain(translate) for sentence in read_as)


def cause_line(translate: Translator, cause: Cause | None) -> str:
    """Return the cause in one line, which names its position in place of drawing it."""
    if cause is None:
        return ""
    return f"{_title(translate, cause)}. {_finding(translate, cause)}"


def expected_text(translate: Translator, cause: Cause) -> str:
    return cause.expected if isinstance(cause.expected, str) else cause.expected.explain(translate)


def lost_game_text(name: str, report: GamesReport) -> str | None:
    """Return the first game that the program lost, as `tateti review` and `--game` read it."""
    if report.lost_game is None:
        return None
    side, moves = report.lost_game
    names = [clean_name(os.path.basename(name)), report.level][:: 1 if side == "X" else -1]
    start, played = Position(rules=report.rules), tuple(moves)
    saved = SavedGame(
        TWO_PLAYERS, report.level, start, played, len(played), names=(names[0], names[1])
    )
    return write_game(Game(saved)).rstrip()


def _steps_text(translate: Translator, examination: Examination) -> str:
    """Return a line for each step of the check, with its result."""
    steps = {translate(f"step.{step}"): result for step, result in _steps(translate, examination)}
    width = max(map(len, steps)) + 2
    lines = (f"{label}:".ljust(width) + result for label, result in steps.items())
    return "\n".join(line.replace("\n", "\n" + " " * width) for line in lines)


def _steps(translate: Translator, examination: Examination) -> Iterator[tuple[str, str]]:
    refusal = examination.refusal.cause if examination.refusal else None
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
        calls, plain, pruned = map(translate.number, search[1:4])
        told = translate(
            "step.calls", position=search.position, calls=calls, minimax=plain, alpha_beta=pruned
        )
        yield "search", told + f"\n{translate('step.never_cuts_off')}" * search.never_cuts_off
    if slowest := examination.slowest:
        times = slowest | {f"{turn}_limit": most for turn, most in CODINGAME_SECONDS.items()}
        in_ms = {name: translate.number(round(1000 * seconds)) for name, seconds in times.items()}
        yield "time", translate("step.slowest", **in_ms)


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
    kind = kind_in(position, answer)
    if kind == MISTAKES:
        return _fault(translate, Fault(position, answer))
    got, best = (value_text(translate, values[move]) for move in (answer, better))
    return translate(f"check.played_{kind}", played=answer, got=got, better=better, best=best)


def _title(translate: Translator, cause: Cause) -> str:
    function = cause.function
    is_top_level = function.name == function.file
    key = "cause.title_of_game" if is_top_level else "cause.title"
    return translate(key, function=excerpt(function.name), position=cause.position)


def _finding(translate: Translator, cause: Cause) -> str:
    return translate(
        cause.finding.key,
        **cause.finding.details,
        returned=cause.returned,
        expected=expected_text(translate, cause),
        fact=cause.fact.explain(translate) if cause.fact else "",
        file=excerpt(cause.function.file),
        line=cause.line,
    )


def _cause(translate: Translator, cause: Cause) -> str:
    lines = [_title(translate, cause), grid(list(cause.cells)), _finding(translate, cause)]
    if cause.own_scores:
        lines.append(translate("cause.scores"))
    for move, score in cause.own_scores:
        value = value_text(translate, move_values(Position(cause.position))[move])
        key = "cause.score_played" if move == cause.returned else "cause.score"
        lines.append("  " + translate(key, move=move, score=score.rjust(4), value=value))
    if status(cause.cells) == OPEN and side_to_move(cause.cells):
        lines.append(translate("cause.explore", position=cause.position))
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


def _summary(translate: Translator, examination: Examination) -> str:
    """Return the verdict in a few words, for a row of the table."""
    report, verdict = examination.report, verdict_text(translate, examination)
    if report and report.interrupted:
        return translate("check.interrupted")
    if report is None or examination.doubt:
        return verdict
    if isinstance(report, GamesReport):
        return translate("check.no_errors") if report.passed else verdict
    if report.passed:
        return translate("check.correct_as", sides=translate("check.and").join(report.counts))
    if side := report.only_correct_side:
        return translate("check.passed_as", side=side)
    beaten = translate("check.and").join(
        side for side in report.counts if report.losing_game(side) is not None
    )
    return translate("check.beaten", sides=beaten) if beaten else verdict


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
