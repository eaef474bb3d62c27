"""`tateti check`: how well other programs play, one alone or a whole class side by side."""

import codecs
import json
import os
import shutil
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from tateti.background import NEVER_STOP
from tateti.checking import exports
from tateti.checking.copying import SUFFIXES
from tateti.checking.examination import CORRECT, Examination, Request
from tateti.checking.failures import BotError, cannot_start, told
from tateti.checking.grading import ERRORS, MISTAKES, answer_of
from tateti.checking.report import answer_text, error_text, faults_text, report_text, table_text
from tateti.checking.submissions import Submission, find_submissions
from tateti.command_line.options import CheckOptions, position_argument
from tateti.command_line.output import print_result
from tateti.errors import FatalError, UsageError, printable, quoted
from tateti.position import Position
from tateti.processes.child import Listener
from tateti.processes.family import temporary_folder
from tateti.rules import RULE_SETS
from tateti.text.language import Translator, load_language

_PAUSE = 0.1  # seconds between two looks at how the checks are going


def check(options: CheckOptions, translate: Translator) -> int:
    """Check each program, and return the exit status: 0 if every one is correct."""
    request = Request(*(getattr(options, name) for name in Request._fields))
    _refuse_wrong_options(options, request)
    position = None
    if options.position is not None:
        position = position_argument(options.position, options.rules)
        if position.outcome:
            raise UsageError.because("check.position_is_over", position=position)
    with temporary_folder() as unpacked:
        found = [one for operand in options.operands for one in find_submissions(operand, unpacked)]
        if position:
            passed = [_ask_once(one, position, request, options.json, translate) for one in found]
            return int(not all(passed))
        examinations = [Examination(submission) for submission in found]
        _write_files(examinations, request, options, translate)  # to fail now, if it must
        try:
            _run_side_by_side(examinations, request, options.json, translate)
        finally:  # Ctrl-C keeps what there is
            if not options.json:
                print_result(_for_people(examinations, translate))
            _write_files(examinations, request, options, translate)
    return int(any(one.verdict != CORRECT for one in examinations))


def _refuse_wrong_options(options: CheckOptions, request: Request) -> None:
    """Raise UsageError if the options do not go together."""
    if not options.operands:
        raise UsageError.because("usage.no_bot")
    if (options.games or options.level) and not request.plays_games:
        unsolved = ", ".join(name for name, other in RULE_SETS.items() if not other.solved)
        raise UsageError.because("check.not_by_games", rules=unsolved)
    if options.call is not None and options.protocol:
        raise UsageError.because("bot.call_and_protocol")
    if options.position is not None:
        for name in ("side", "games", "level", "csv", "feedback"):
            if getattr(options, name) is not None:
                raise UsageError.because("check.not_with_position", flag=f"--{name}")
    if options.csv is not None and options.csv.lower().endswith((*SUFFIXES, ".h", ".zip")):
        raise UsageError.because("check.csv_is_a_program", file=quoted(options.csv, 200))


# ---- Many programs, or one in every position


def _run_side_by_side(
    examinations: Sequence[Examination], request: Request, as_json: bool, translate: Translator
) -> None:
    """Run each check on a thread, which mostly waits for its program's own process."""
    stop = threading.Event()
    progress = ProgressLine(examinations, translate, offers_report=not as_json)
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        try:
            running = [threads.submit(one.run, request, stop) for one in examinations]
            for examination, future in zip(examinations, running, strict=True):
                progress.show()
                while not wait([future], _PAUSE).done:
                    progress.show()
                future.result()
                if as_json:
                    progress.wipe()
                    print_result(json.dumps(exports.as_json(examination)))
        finally:
            stop.set()
            progress.wipe()
            threads.shutdown(cancel_futures=True)


class ProgressLine:
    """A line on the terminal that rewrites itself. A lone program's first error stays above it."""

    def __init__(
        self, examinations: Sequence[Examination], translate: Translator, offers_report: bool
    ) -> None:
        self._examinations, self._translate = examinations, translate
        self._offer = [translate("check.ctrl_c")] if offers_report else []
        self._on_terminal = bool(sys.stderr and sys.stderr.isatty())
        self._shown = ""
        self._told_error = len(examinations) > 1

    def show(self) -> None:
        """Write how far the first unfinished check has got."""
        if not self._on_terminal:
            return
        translate, examinations = self._translate, self._examinations
        unfinished = [one for one in examinations if not one.is_finished]
        current = (unfinished or examinations)[0]
        name = printable(current.submission.title)
        parts = [translate("check.starting", bot=name)]
        if current.report and current.report.total:
            done, total = map(translate.number, (current.report.done, current.report.total))
            text = translate("check.progress", bot=name, done=done, total=total)
            parts = [", ".join(filter(None, [text, faults_text(translate, current.report)]))]
            if not self._told_error and (error := error_text(translate, current)):
                self._told_error = True
                self.wipe()
                print(f"{name}: {error}", *self._offer, sep="\n", file=sys.stderr)
        if len(examinations) > 1:
            finished = len(examinations) - len(unfinished)
            parts.append(translate("check.class_progress", done=finished, total=len(examinations)))
        self._write(" ".join(parts))

    def wipe(self) -> None:
        self._write("")

    def _write(self, text: str) -> None:
        if self._on_terminal:
            text = text[1 - shutil.get_terminal_size().columns :]  # a wrapped line would stay
            print(text.ljust(len(self._shown)), end="\r", file=sys.stderr, flush=True)
            self._shown = text


def _for_people(examinations: Sequence[Examination], translate: Translator) -> str:
    """Return the report on one program or the table of several, as far as the checks have got."""
    begun = [one for one in examinations if one.report or one.refusal]
    others = [printable(one.submission.name) for one in examinations if one not in begun]
    parts = []
    if begun and not all(one.is_finished for one in examinations):
        parts.append(translate("check.partial"))
    if begun:
        is_alone = len(examinations) == 1
        parts.append(report_text(translate, begun[0]) if is_alone else table_text(translate, begun))
    if others:
        parts.append(translate("check.not_checked", bots=", ".join(others)))
    return "\n\n".join(parts)


def _write_files(
    examinations: Sequence[Examination],
    request: Request,
    options: CheckOptions,
    translate: Translator,
) -> None:
    """Write the feedback and the spreadsheet, if they were asked for. Raises FatalError."""
    try:
        if options.feedback is not None:
            exports.write_feedback(Path(options.feedback), examinations, translate)
        if options.csv is not None:
            exports.write_csv(Path(options.csv), examinations, request.plays_games, translate)
    except OSError as error:
        name = quoted(str(error.filename or options.csv or options.feedback), 200)
        raise FatalError.because("check.cannot_write", file=name, cause=error.strerror) from error


# ---- One position


def _ask_once(
    submission: Submission,
    position: Position,
    request: Request,
    as_json: bool,
    translate: Translator,
) -> bool:
    """Show what the program prints in `position`, then its move. Return whether that is sound."""
    name = submission.name
    try:
        bot = request.open(submission.spec, NEVER_STOP)
    except BotError as error:
        refusal = cannot_start(name, error).explain(translate)
        print_result(json.dumps({"bot": name, "error": str(error)}) if as_json else refusal)
        return False
    with bot:
        if not as_json:
            print_result(f"{printable(name)}: {told(translate, *bot.read_as)}")
        bot.supervisor.end_processes()  # only a new one has the listener
        bot.supervisor.listener = _echo_to(sys.stderr if as_json else sys.stdout)
        answer = answer_of(bot.ask, position)
    fields = {"bot": name, "rules": position.rules, **exports.answer_as_json(answer)}
    fields["read_as"] = told(load_language("en"), *bot.read_as)
    print_result(json.dumps(fields) if as_json else "\n" + answer_text(translate, answer))
    return answer.kind not in (MISTAKES, ERRORS)


def _echo_to(stream: TextIO) -> Listener:
    """Return a listener that shows a program's output, with its control characters as text."""
    decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")

    def echo(data: bytes) -> None:
        lines = decoder.decode(data).replace("\r", "").expandtabs().split("\n")
        with suppress(OSError):  # nobody may be reading any more
            print(*map(printable, lines), sep="\n", end="", file=stream, flush=True)

    return echo
