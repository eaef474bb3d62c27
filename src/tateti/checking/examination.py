"""Checks one program from start to end, and holds all that was found."""

from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.checking.bots.base import Bot
from tateti.checking.bots.source import SourceBot
from tateti.checking.cause.inquiry import Cause
from tateti.checking.failures import BotError, CannotStartError
from tateti.checking.grading import (
    GamesReport,
    Report,
    Tally,
    check_games,
    check_positions,
)
from tateti.checking.loading import open_bot
from tateti.errors import StoppedError
from tateti.players.levels import Level
from tateti.rules import RULE_SETS
from tateti.text.language import Sentence

GAMES = 10
LEVEL = "medium"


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

    def open(self, spec: str, stop: StopSignal) -> Bot:
        """Start the program that `spec` names. Raises CannotStartError."""
        options = {"call": self.call, "protocol": self.protocol}
        return open_bot(spec, self.seconds, rules=self.rules, stop=stop, **options)


@dataclass
class Examination:
    """The check of one program. Another thread may read it while `run` fills it in."""

    spec: str  # the program, as the user named it
    refusal: CannotStartError | None = None
    report: Report | GamesReport | None = None
    read_as: list[Sentence] = field(default_factory=list)
    is_guessed: bool = False
    cause: Cause | None = None
    cause_is_unknown: bool = False  # whether it was looked for and not found
    warnings: list[str] = field(default_factory=list)
    steps: tuple[int, int] | None = None  # how many positions or games are done, and of how many
    is_finished: bool = False

    @property
    def passed(self) -> bool:
        return self.refusal is None and self.report is not None and self.report.passed

    def run(self, request: Request, stop: StopSignal) -> None:
        """Check the program. If `stop` is set, keep the report as far as it has got."""
        try:
            with request.open(self.spec, stop) as bot:
                self.read_as, self.is_guessed = bot.read_as, bot.is_guessed
                self._grade(bot, request, stop)
                if isinstance(bot, SourceBot) and not self.passed:
                    self._diagnose(bot, stop)
        except BotError as error:
            self.refusal, self.report = CannotStartError(self.spec, error), None
        except CannotStartError as error:
            self.refusal = error
        except StoppedError:
            if self.report:
                self.report.interrupted = True
            return
        self.is_finished = True

    def _grade(self, bot: Bot, request: Request, stop: StopSignal) -> None:
        ask, sides = partial(bot.ask, stop=stop), request.side or bot.sides
        if request.plays_games:
            games, rival = request.games or GAMES, Level(request.level or LEVEL)
            check_games(ask, request.rules, sides, games, rival, self._note_progress)
        else:
            check_positions(ask, request.rules, sides, self._note_progress)

    def _diagnose(self, bot: SourceBot, stop: StopSignal) -> None:
        if isinstance(self.report, Report) and self.report.smallest_fault:
            self.cause = bot.find_cause(self.report.smallest_fault, stop)
            self.cause_is_unknown = self.cause is None
        self.warnings = bot.warnings(stop)

    def _note_progress(self, report: Tally, done: int, total: int) -> None:
        assert isinstance(report, Report | GamesReport)
        self.report, self.steps = report, (done, total)
