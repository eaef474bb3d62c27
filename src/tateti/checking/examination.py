"""Checks one program from start to end, and holds all that was found."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.checking.bots.base import Bot
from tateti.checking.bots.codingame import CodinGameBot
from tateti.checking.bots.source import SourceBot
from tateti.checking.cause.calls import Cause
from tateti.checking.cause.inquiry import WRONG, Findings, inquire
from tateti.checking.failures import (
    BotError,
    LateError,
    SkippedTurnError,
    excerpt,
)
from tateti.checking.grading import Report, check_games, check_positions
from tateti.checking.loading import open_bot
from tateti.checking.pruning import SearchCount, count_search
from tateti.checking.submissions import Submission
from tateti.errors import ExplainedError, StoppedError
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.text.language import Sentence

GAMES = 10
LEVEL = "medium"
CORRECT, FAULTY, NOT_GRADED = "correct", "faulty", "not graded"
LEAST_IN_ALL = 120  # seconds for a whole check, however few a move may take


class Request(NamedTuple):
    """How to check each program. The fields are the options of `tateti check`."""

    rules: str
    seconds: float
    side: str | None = None
    call: str | None = None
    protocol: str | None = None
    games: int | None = None
    level: str | None = None

    @property
    def plays_games(self) -> bool:
        """Whether the program plays games, because it cannot be asked about every position."""
        return bool(self.protocol) or not RULE_SETS[self.rules].solved

    @property
    def sides(self) -> str:
        """The sides that the user asked for, if any."""
        return "XO" if self.side == "both" else self.side or ""

    @property
    def seconds_in_all(self) -> float:
        """The time for a whole check. A search needs about four times its slowest move's."""
        return max(10 * self.seconds, LEAST_IN_ALL)

    def open(self, spec: str, stop: StopSignal) -> Bot:
        """Start the program that `spec` names. Raises BotError."""
        return open_bot(spec, self.seconds, self.call, self.protocol, self.rules, self.sides, stop)


class Deadline:
    """A signal that is set when `stop` is, or else after so many seconds."""

    def __init__(self, stop: StopSignal, seconds: float) -> None:
        self._stop, self._end = stop, time.monotonic() + seconds

    def is_set(self) -> bool:
        return self._stop.is_set() or time.monotonic() > self._end


@dataclass
class Examination:
    """The check of one program. Another thread may read it while `run` fills it in."""

    submission: Submission
    refusal: BotError | None = None  # why it could not be asked at all
    report: Report | None = None
    read_as: list[Sentence | ExplainedError] = field(default_factory=list)
    doubt: Sentence | None = None  # why its answers do not settle whether it is correct
    findings: Findings | None = None
    cause_place: dict[str, object] = field(default_factory=dict)  # its `file` and its `line`
    search: SearchCount | None = None
    slowest: dict[str, float] | None = None  # the turns of a CodinGame program, in seconds
    warnings: list[str] = field(default_factory=list)
    is_finished: bool = False

    @property
    def cause(self) -> Cause | None:
        return self.findings.cause if self.findings else None

    @property
    def verdict(self) -> str:
        """CORRECT, FAULTY or NOT_GRADED. In games, only an error is a fault."""
        if self.report is None or self.doubt or not self.is_finished:
            return NOT_GRADED
        return CORRECT if self.report.passed else FAULTY

    def run(self, request: Request, stop: StopSignal) -> None:
        """Check the program. If `stop` is set, keep the report as far as it has got."""
        deadline = Deadline(stop, request.seconds_in_all)
        try:
            with request.open(self.submission.spec, deadline) as bot:
                self.read_as, sides = bot.read_as, request.sides or bot.sides
                if request.plays_games:
                    self.report = Report(request.rules, sides, request.level or LEVEL)
                    self.slowest = bot.slowest if isinstance(bot, CodinGameBot) else None
                    check_games(bot, request.games or GAMES, self.report, stop)
                else:
                    self.report = Report(request.rules, sides)
                    self._ask_all(bot, self.report, deadline)
                    if isinstance(bot, SourceBot):
                        self._diagnose(bot, self.report, Deadline(stop, LEAST_IN_ALL))
        except BotError as error:
            self.refusal, self.report = error, None
        except StoppedError:
            self.refusal = None if stop.is_set() else BotError(Sentence("doubt.slow"))
        except Exception as error:  # a program can be anything, and must cost only its own row
            if sys.flags.dev_mode:
                raise
            reason = Sentence("bot.unexpected", {"error": excerpt(repr(error))})
            self.refusal, self.report = BotError(reason), None
        if stop.is_set() and self.report:
            self.report.stopped = "interrupted"
        self.is_finished = not stop.is_set()

    def _ask_all(self, bot: Bot, report: Report, deadline: Deadline) -> None:
        """Ask about every position, and doubt the result if the program was only too slow."""
        try:
            check_positions(partial(bot.ask, stop=deadline), report)
        except StoppedError:
            report.stopped = "time"
        # With few cells free, no search needs long, so a time-out there is a hang.
        are_slow = (
            isinstance(one.error, LateError) and len(one.position.legal_moves) > 4
            for one in report.errors
        )
        if (report.stopped or report.errors) and not report.mistakes and all(are_slow):
            self.doubt = Sentence("doubt.slow")

    def _diagnose(self, bot: SourceBot, report: Report, deadline: Deadline) -> None:
        """Judge the functions of a program that has been asked, and see if its verdict is sure."""
        with suppress(StoppedError), bot.held(deadline):
            self.warnings = [] if report.passed else bot.program.warnings()
            if bot.turns and report.rules == DEFAULT_RULES:
                self.findings = _inquire(bot, report)
                if cause := self.cause:
                    self.cause_place = bot.program.copy.located(cause.function.file, cause.line)
                turns = [turn for turn in bot.turns if turn.side in report.sides] or bot.turns
                self.search = None if report.stopped else count_search(turns[-1])
        if report.passed:
            doubts = [turn.doubt_of_passing for turn in bot.turns]
            self.doubt = self.doubt or next(filter(None, doubts), None)
            return
        self.doubt = self.doubt or _doubt_of_faults(bot, report, self.findings)
        self.findings = None if self.doubt else self.findings


def _inquire(bot: SourceBot, report: Report) -> Findings | None:
    """Judge the program's functions by the turn that went wrong on the fullest boards."""
    faults = [
        one for one in report.mistakes + report.errors if not isinstance(one.error, LateError)
    ]
    if report.stopped and not faults:
        return None
    # O's come before X's, since many a program is written only for the second player.
    positions = sorted((one.position for one in faults), key=lambda p: (p.turn, len(p.legal_moves)))
    turn = bot.failed_turns[positions[0]] if positions else bot.turns[-1]
    own = [one for one in positions if bot.failed_turns[one] is turn and one.turn == turn.side]
    return inquire(turn, own)


def _doubt_of_faults(bot: SourceBot, report: Report, findings: Findings | None) -> Sentence | None:
    """Say why a program's faults might come from how it was asked, if they might."""
    if missing := ", ".join(bot.program.missing_modules):
        return Sentence("doubt.missing_modules", {"modules": excerpt(missing)})
    # A check that is wrong may itself be what ends the turn too soon.
    has_wrong_check = findings and WRONG in findings.checks.values()
    are_skipped = (isinstance(one.error, SkippedTurnError) for one in report.errors)
    if not report.mistakes and all(are_skipped) and not has_wrong_check:
        return Sentence("doubt.skips_turns")
    doubts = [turn.doubt_of_faults for turn in bot.failed_turns.values()]
    return doubts[0] if doubts and all(doubts) else None
