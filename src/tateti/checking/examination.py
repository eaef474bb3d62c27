"""Checks one program from start to end, and holds all that was found."""

import sys
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.checking.bots.base import Bot
from tateti.checking.bots.codingame import CodinGameBot
from tateti.checking.bots.source import SourceBot
from tateti.checking.cause.calls import Cause
from tateti.checking.cause.inquiry import WRONG, Findings
from tateti.checking.failures import BotError, CannotStartError, excerpt
from tateti.checking.grading import (
    GamesReport,
    Report,
    Tally,
    check_games,
    check_positions,
)
from tateti.checking.loading import open_bot
from tateti.checking.pruning import SearchCount
from tateti.checking.submissions import Submission
from tateti.errors import ExplainedError, StoppedError
from tateti.players.levels import Level
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.text.language import Sentence

GAMES = 10
LEVEL = "medium"
CORRECT, FAULTY, NOT_GRADED = "correct", "faulty", "not graded"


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
    def sides(self) -> str | None:
        return "XO" if self.side == "both" else self.side

    def open(self, submission: Submission, stop: StopSignal) -> Bot:
        """Start a submission's program. Raises CannotStartError."""
        if submission.refusal:
            raise CannotStartError(submission.name, submission.refusal)
        options = {"call": self.call, "protocol": self.protocol, "sides": self.sides}
        try:
            return open_bot(submission.spec, self.seconds, rules=self.rules, stop=stop, **options)
        except CannotStartError as error:
            raise CannotStartError(submission.name, error.cause) from None


@dataclass
class Examination:
    """The check of one program. Another thread may read it while `run` fills it in."""

    submission: Submission
    refusal: CannotStartError | None = None
    report: Report | GamesReport | None = None
    read_as: list[Sentence | ExplainedError] = field(default_factory=list)
    doubt: Sentence | None = None  # why its answers do not settle whether it is correct
    findings: Findings | None = None
    search: SearchCount | None = None
    slowest: dict[str, float] | None = None  # the turns of a CodinGame program, in seconds
    warnings: list[str] = field(default_factory=list)
    steps: tuple[int, int] | None = None  # how many positions or games are done, and of how many
    is_finished: bool = False

    @property
    def name(self) -> str:
        return self.submission.name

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
        try:
            with request.open(self.submission, stop) as bot:
                self.read_as, sides = bot.read_as, request.sides or bot.sides
                if request.plays_games:
                    games, rival = request.games or GAMES, Level(request.level or LEVEL)
                    check_games(bot, request.rules, sides, games, rival, self._note_progress, stop)
                else:
                    ask = partial(bot.ask, stop=stop)
                    report = check_positions(ask, request.rules, sides, self._note_progress)
                    if report.is_only_slow:
                        self.doubt = Sentence("doubt.slow")
                    if isinstance(bot, SourceBot):
                        self._diagnose(bot, report, stop)
                if isinstance(bot, CodinGameBot):
                    self.slowest = bot.slowest
        except BotError as error:
            self.refusal, self.report = CannotStartError(self.name, error), None
        except CannotStartError as error:
            self.refusal = error
        except StoppedError:
            if self.report:
                self.report.interrupted = True
            return
        except Exception as error:  # a program can be anything, and must cost only its own row
            if sys.flags.dev_mode:
                raise
            cause = BotError(Sentence("bot.unexpected", {"error": excerpt(repr(error))}))
            self.refusal, self.report = CannotStartError(self.name, cause), None
        self.is_finished = True

    def _diagnose(self, bot: SourceBot, report: Report, stop: StopSignal) -> None:
        if report.rules == DEFAULT_RULES and (report.smallest_faults or not report.gave_up):
            self.findings = bot.inquire(report.smallest_faults, stop)
            if report.complete:
                self.search = bot.count_search("".join(report.counts), stop)
        if report.passed:
            self.doubt = bot.doubt_of_passing
            return
        self.warnings = bot.warnings(stop)
        # A check that is wrong may itself be what ends the turn too soon.
        has_wrong_check = self.findings and WRONG in self.findings.checks.values()
        is_skipped = report.only_skips_turns and not has_wrong_check
        skipped = Sentence("doubt.skips_turns") if is_skipped else None
        self.doubt = self.doubt or skipped or bot.doubt_of_faults
        if self.doubt and self.findings:
            self.findings = None

    def _note_progress(self, report: Tally, done: int, total: int) -> None:
        assert isinstance(report, Report | GamesReport)
        self.report, self.steps = report, (done, total)
