"""What a terminal shows while `tateti check` works.

`tateti check`: how well other programs play.
"""

import json
import shutil
import sys
import time

from tateti.checking.failures import BotError, CannotStartError
from tateti.checking.grading import (
    ERRORS,
    KINDS,
    RESULTS,
    Fault,
    GamesReport,
    Report,
    Tally,
    check_games,
    check_positions,
)
from tateti.checking.loading import open_bot
from tateti.checking.report import Result, faults_text, first_error, report_text, table_text
from tateti.errors import printable
from tateti.players.levels import Level
from tateti.rules import RULE_SETS
from tateti.terminal.options import CheckOptions, UsageError
from tateti.text.language import Translator

# ---- What a terminal shows while `tateti check` works.


class ProgressLine:
    """One line that rewrites itself, and is wiped at the end. The first error stays above it."""

    _PAUSE = 0.1  # seconds

    def __init__(self, spec: str, translate: Translator, offers_report: bool) -> None:
        self.report: Tally | None = None  # as far as it has got
        self._bot, self._translate = printable(spec), translate
        self._offer = [translate("check.ctrl_c")] if offers_report else []
        self._on_terminal = bool(sys.stderr and sys.stderr.isatty())
        self._shown = ""
        self._told_error = False
        self._next_time = 0.0

    def __enter__(self) -> "ProgressLine":
        self._write(self._translate("check.starting", bot=self._bot))
        return self

    def __exit__(self, *_: object) -> None:
        self._write("")

    def show(self, report: Tally, done: int, total: int) -> None:
        self.report, translate = report, self._translate
        if self._on_terminal and not self._told_error and report.distinct_errors:
            self._told_error = True
            self._write("")
            print(
                *first_error(translate, self._bot, report), *self._offer, sep="\n", file=sys.stderr
            )
        # The first are all shown: they are the slowest, and the one that hangs is often among them.
        if done < 100 or time.monotonic() >= self._next_time:
            self._next_time = time.monotonic() + self._PAUSE
            counts = {"done": translate.number(done), "total": translate.number(total)}
            text = translate("check.progress", bot=self._bot, **counts)
            self._write(", ".join(filter(None, [text, faults_text(translate, report)])))

    def _write(self, text: str) -> None:
        if self._on_terminal:
            text = text[1 - shutil.get_terminal_size().columns :]  # a wrapped line would stay
            print(text.ljust(len(self._shown)), end="\r", file=sys.stderr, flush=True)
            self._shown = text


# ---- `tateti check`: how well other programs play.


GAMES = 10
LEVEL = "medium"


def check(options: CheckOptions, translate: Translator) -> int:
    """Returns the exit status."""
    specs, as_json = options.operands, options.json
    if RULE_SETS[options.rules].solved and (options.games or options.level):
        unsolved = ", ".join(name for name, other in RULE_SETS.items() if not other.solved)
        raise UsageError.because("check.not_by_games", rules=unsolved)
    results: list[tuple[str, Result]] = []

    def for_people() -> str:
        return (
            table_text(translate, results)
            if len(specs) > 1
            else report_text(translate, *results[0])
        )

    for spec in specs:
        line = ProgressLine(spec, translate, offers_report=not as_json)
        try:
            result = _examine(spec, options, line)
        except KeyboardInterrupt:
            if isinstance(line.report, Report | GamesReport):
                line.report.interrupted = True
                results.append((spec, line.report))
            if results and not as_json:
                print(translate("check.partial"), for_people(), sep="\n\n", flush=True)
            raise
        results.append((spec, result))
        if as_json:
            print(json.dumps({"bot": spec, **_for_programs(result)}), flush=True)
    if not as_json:
        print(for_people())
    return int(any(isinstance(r, CannotStartError) or not r.passed for _, r in results))


def _examine(spec: str, options: CheckOptions, line: ProgressLine) -> Result:
    rules, sides = options.rules, options.side or "XO"
    try:
        with line, open_bot(spec, options.seconds) as bot:
            if RULE_SETS[rules].solved:
                return check_positions(bot.ask, rules, sides, line.show)
            games, rival = options.games or GAMES, Level(options.level or LEVEL)
            return check_games(bot.ask, rules, sides, games, rival, line.show)
    except BotError as error:
        return CannotStartError(spec, error)
    except CannotStartError as error:
        return error


def _for_programs(result: Result) -> dict[str, object]:
    if isinstance(result, CannotStartError):
        return {"error": str(result.cause)}
    totals = result.totals
    if isinstance(result, GamesReport):
        counts = {name: totals[name] for name in (*RESULTS, ERRORS)}
        return {"rules": result.rules, "games": result.games, **counts}
    return {
        "rules": result.rules,
        "positions": len(result.answers),
        **{kind: totals[kind] for kind in KINDS},
        "losing_game": {side: result.losing_game(side) for side in result.counts},
        "examples": [_example(fault) for fault in result.examples],
    }


def _example(fault: Fault) -> dict[str, object]:
    return {
        "position": str(fault.position),
        "kind": fault.kind,
        "played": fault.played,
        "best": fault.best,
        **({"error": str(fault.error)} if fault.error else {}),
    }
