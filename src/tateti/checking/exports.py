"""What `tateti check` writes for other programs and for a teacher: JSON, CSV and feedback files."""

import csv
import ctypes
import re
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from tateti.checking.copying import as_handed_in
from tateti.checking.examination import Examination
from tateti.checking.failures import told
from tateti.checking.grading import ERRORS, KINDS, RESULTS, Answer, Report
from tateti.checking.report import (
    cause_line,
    error_text,
    expected_text,
    lost_game_text,
    report_text,
    verdict_text,
)
from tateti.errors import printable
from tateti.position import rules_of
from tateti.text.language import Translator, load_language

# Where a spreadsheet would begin a formula: at the start of a cell, or after a semicolon, which is
# where Excel splits the line in many countries.
_START_OF_A_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")
_WINDOWS_DEVICE = re.compile(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))")
_LONGEST_NAME = 60  # characters, which may take four bytes each


def as_json(examination: Examination) -> dict[str, object]:
    """Return the fields of a program's line under `--json`."""
    report, cause, search = examination.report, examination.cause, examination.search
    english, (name, student, _) = load_language("en"), examination.submission
    fields: dict[str, object] = {"bot": name, "student": student, "verdict": examination.verdict}
    if report is None:
        return fields | {"sides": None, "search": None, "error": error_text(english, examination)}
    fields |= {"sides": report.sides, "rules": report.rules, **_counts(report)}
    if report.level:
        fields["lost_game"] = lost_game_text(report)
    else:
        fields["losing_game"] = {side: report.losing_game(side) for side in report.sides}
        fields["examples"] = [answer_as_json(fault) for fault in report.examples]
        fields["cause"] = cause and {
            "function": as_handed_in(cause.function.name),
            "position": cause.position,
            "returned": cause.returned,
            "expected": expected_text(english, cause),
        }
    if slowest := examination.slowest:
        fields["slowest"] = {turn: round(seconds, 3) for turn, seconds in slowest.items()}
    fields["search"] = search and {
        "position": search.position,
        **search.calls,
        "prunes": search.prunes,
    }
    fields["read_as"] = told(english, *examination.read_as)
    return fields | ({"error": examination.doubt.explain(english)} if examination.doubt else {})


def answer_as_json(answer: Answer) -> dict[str, object]:
    """Return the fields that describe a program's answer in one position."""
    position, played, error = answer
    fields: dict[str, object] = {"position": str(position), "kind": answer.kind, "played": played}
    if rules_of(position).solved:
        fields["best"] = answer.best
    return fields | ({"error": str(error)} if error else {})


def write_csv(
    path: Path, examinations: Sequence[Examination], by_games: bool, translate: Translator
) -> None:
    """Write a row for each program. Raises OSError."""
    counts = ("games", *RESULTS, ERRORS) if by_games else ("positions", *KINDS)
    columns = ["student", "verdict", "bot", "sides", *counts, "cause", "error"]
    # Without the mark that this encoding puts first, Excel would garble the accents.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, columns, delimiter=_list_separator())
        writer.writeheader()
        for one in examinations:
            error = error_text(translate, one)
            texts = {
                "student": one.submission.student,
                "verdict": verdict_text(translate, one),
                "bot": one.submission.name,
                "cause": cause_line(translate, one),
                "error": error if one.is_finished else translate("check.interrupted"),
            }
            row = {key: _START_OF_A_FORMULA.sub(r"\1'", printable(texts[key])) for key in texts}
            report = one.report if one.is_finished else None
            writer.writerow({**row, "sides": report.sides, **_counts(report)} if report else row)


def write_feedback(
    folder: Path, examinations: Sequence[Examination], translate: Translator
) -> None:
    """Write the whole report on each program that was checked to the end. Raises OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    names = feedback_names([one.submission.title for one in examinations])
    for name, one in zip(names, examinations, strict=True):
        if one.is_finished:
            (folder / name).unlink(missing_ok=True)  # a link may lead out of the folder
            (folder / name).write_text(report_text(translate, one) + "\n", "utf-8")


def feedback_names(paths: Sequence[str]) -> list[str]:
    """Return a different plain file name for each program: "ana_ttt.c.txt" for "tp/ana/ttt.c"."""
    parts = [re.split(r"[/\\]+", path.rstrip("/\\")) for path in paths]
    folders = zip(*(one[:-1] for one in parts if len(one) > 1), strict=False)
    shared_folders = len(list(takewhile(lambda level: len(set(level)) == 1, folders)))
    names: list[str] = []
    for one in parts:
        stem = re.sub(r"[^\w.\- ]", "_", "_".join(one[shared_folders:] or one))
        stem = _WINDOWS_DEVICE.sub("_", stem[-_LONGEST_NAME:].strip(".- ") or "_")
        name, number = f"{stem}.txt", 1
        while name.lower() in map(str.lower, names):  # Windows and macOS ignore letter case
            number += 1
            name = f"{stem} ({number}).txt"
        names.append(name)
    return names


def _counts(report: Report) -> dict[str, int]:
    """Return how many games or positions there were, and how they fall, by their fields' names."""
    counts = {column: report.totals[column] for column in report.columns}
    return {"games" if report.level else "positions": report.done, **counts}


def _list_separator() -> str:
    """Return what Excel expects between cells. On Windows in Spanish that is often a semicolon."""
    text = ctypes.create_unicode_buffer(8)
    if sys.platform == "win32":
        user_default, list_separator = 0x400, 0xC
        ctypes.windll.kernel32.GetLocaleInfoW(user_default, list_separator, text, len(text))
    return ";" if text.value == ";" else ","
