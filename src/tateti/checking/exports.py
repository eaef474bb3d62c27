"""What `tateti check` writes for other programs and for a teacher: JSON, CSV and feedback files."""

import csv
import os
import re
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from tateti.checking.examination import Examination
from tateti.checking.grading import ERRORS, KINDS, RESULTS, Fault, GamesReport, Report
from tateti.checking.report import (
    cause_line,
    expected_text,
    first_error,
    lost_game_text,
    read_as_text,
    report_text,
    verdict_text,
)
from tateti.checking.submissions import Submission
from tateti.errors import printable
from tateti.text.language import Translator, load_language

# Where a spreadsheet would begin a formula: at the start of a cell, or after a semicolon, which is
# where Excel splits the line in many countries.
_START_OF_A_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_NAME = 60  # characters, which may take four bytes each


def as_json(examination: Examination) -> dict[str, object]:
    """Return the fields of a program's line under `--json`."""
    report, cause, search = examination.report, examination.cause, examination.search
    english = load_language("en")
    fields: dict[str, object] = {
        "bot": examination.name,
        "student": examination.submission.student,
        "verdict": examination.verdict,
    }
    if report is None:
        return fields | {"sides": None, "search": None, "error": _error_text(english, examination)}
    fields |= {"sides": "".join(report.counts), "rules": report.rules, **_counts(report)}
    if isinstance(report, Report):
        fields["losing_game"] = {side: report.losing_game(side) for side in report.counts}
        fields["examples"] = [example_as_json(fault) for fault in report.examples]
        fields["cause"] = cause and {
            "function": cause.function.name,
            "position": cause.position,
            "returned": cause.returned,
            "expected": expected_text(english, cause),
        }
    else:
        fields["lost_game"] = lost_game_text(examination.name, report)
    if examination.slowest:
        fields["slowest"] = {
            turn: round(seconds, 3) for turn, seconds in examination.slowest.items()
        }
    names = ("position", "calls", "minimax", "alpha_beta", "prunes")
    fields["search"] = search and {name: getattr(search, name) for name in names}
    fields["read_as"] = read_as_text(english, examination.read_as)
    return fields | ({"error": examination.doubt.explain(english)} if examination.doubt else {})


def example_as_json(fault: Fault) -> dict[str, object]:
    return {
        "position": str(fault.position),
        "kind": fault.kind,
        "played": fault.played,
        "best": fault.best,
        **({"error": str(fault.error)} if fault.error else {}),
    }


def write_csv(
    path: Path, examinations: Sequence[Examination], by_games: bool, translate: Translator
) -> None:
    """Write a row for each program. Raises OSError."""
    counts = ("games", *RESULTS, ERRORS) if by_games else ("positions", *KINDS)
    # Without the mark that this encoding puts first, Excel would garble the accents.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        columns = ["student", "verdict", "bot", "sides", *counts, "cause", "error"]
        writer = csv.DictWriter(file, columns, delimiter=_list_separator())
        writer.writeheader()
        for one in examinations:
            texts = {
                "student": one.submission.student,
                "verdict": verdict_text(translate, one),
                "bot": one.name,
                "sides": "".join(one.report.counts) if one.report else "",
                "cause": cause_line(translate, one.cause),
                "error": _error_text(translate, one),
            }
            row = {
                name: _START_OF_A_FORMULA.sub(r"\1'", printable(text))
                for name, text in texts.items()
            }
            has_counts = one.report is not None and one.is_finished
            writer.writerow({**row, **(_counts(one.report) if one.report and has_counts else {})})


def write_feedback(
    folder: Path, examinations: Sequence[Examination], translate: Translator
) -> None:
    """Write the whole report on each program that was checked to the end. Raises OSError."""
    names = feedback_names([_label(one.submission) for one in examinations])
    for name, one in zip(names, examinations, strict=True):
        if one.is_finished:
            (folder / name).unlink(missing_ok=True)  # a link may lead out of the folder
            (folder / name).write_text(report_text(translate, one) + "\n", "utf-8")


def feedback_names(specs: Sequence[str]) -> list[str]:
    """Return a different plain file name for each program: "ana_ttt.c.txt" for "tp/ana/ttt.c"."""
    paths = [re.split(r"[/\\]+", spec.rstrip("/\\")) for spec in specs]
    levels = zip(*(path[:-1] for path in paths), strict=False)
    shared_folders = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    names: list[str] = []
    for path in paths:
        stem = re.sub(r"[^\w.\- ]", "_", "_".join(path[shared_folders:]))
        stem = stem[-_LONGEST_NAME:].strip(".- ") or "_"
        if _WINDOWS_DEVICE.match(stem):
            stem = f"_{stem}"
        name, number = f"{stem}.txt", 1
        while name.lower() in map(str.lower, names):  # Windows and macOS ignore letter case
            number += 1
            name = f"{stem} ({number}).txt"
        names.append(name)
    return names


def _label(submission: Submission) -> str:
    """Return what to name its feedback after: its path, less what a platform added to that."""
    is_as_named = os.path.basename(submission.name.rstrip("/\\")).startswith(
        f"{submission.student}."
    )
    folder = os.path.dirname(submission.name.rstrip("/\\"))
    return submission.name if is_as_named or not folder else f"{folder}/{submission.student}"


def _counts(report: Report | GamesReport) -> dict[str, int]:
    totals = report.totals
    if isinstance(report, GamesReport):
        return {"games": report.games, **{name: totals[name] for name in (*RESULTS, ERRORS)}}
    return {"positions": len(report.answers), **{kind: totals[kind] for kind in KINDS}}


def _error_text(translate: Translator, examination: Examination) -> str:
    if examination.refusal:
        return examination.refusal.cause.explain(translate)
    if examination.report is None or not examination.is_finished:
        return translate("check.interrupted")
    if examination.doubt:
        return examination.doubt.explain(translate)
    return first_error(translate, examination.report)


def _list_separator() -> str:
    """Return what Excel expects between cells. On Windows in Spanish that is often a semicolon."""
    if sys.platform == "win32":
        import ctypes

        user_default, list_separator = 0x400, 0xC
        text = ctypes.create_unicode_buffer(8)
        ctypes.windll.kernel32.GetLocaleInfoW(user_default, list_separator, text, len(text))
        return ";" if text.value == ";" else ","
    return ","
