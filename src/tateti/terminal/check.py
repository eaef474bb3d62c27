"""`tateti check`: how well other programs play."""

import json
import shutil
import sys
import time
from collections.abc import Sequence

from tateti.errors import printable
from tateti.learn.check import ERRORS, KINDS, Fault, check_positions
from tateti.learn.check_games import RESULTS, GamesReport, check_games
from tateti.players.bots import open_bot
from tateti.players.bots.failures import CannotStartError, UnaskedError
from tateti.players.levels import Level
from tateti.rules import RULE_SETS
from tateti.terminal.check_text import Result, report_text, table_text
from tateti.terminal.options import UsageError
from tateti.text.language import Language

GAMES = 10
LEVEL = "medium"


def check(
    specs: Sequence[str],
    rules: str,
    side: str | None,
    seconds: float,
    games: int | None,
    level: str | None,
    as_json: bool,
    words: Language,
) -> int:
    """None stands for an option that was not given. Returns the exit status."""
    if RULE_SETS[rules].solved and (games or level):
        unsolved = ", ".join(name for name, other in RULE_SETS.items() if not other.solved)
        raise UsageError.because("check.not_by_games", rules=unsolved)
    sides = side.upper() if side else "XO"

    def examine(spec: str) -> Result:
        try:
            with ProgressLine(spec, words) as line, open_bot(spec, seconds) as bot:
                if RULE_SETS[rules].solved:
                    return check_positions(bot.ask, rules, sides, line.show)
                rival = Level(level or LEVEL)
                return check_games(bot.ask, rules, sides, games or GAMES, rival, line.show)
        except UnaskedError as error:
            return CannotStartError(spec, error)
        except CannotStartError as error:
            return error

    results = []
    for spec in specs:
        result = examine(spec)
        results.append((spec, result))
        if as_json:
            print(json.dumps({"bot": spec, **_for_programs(result)}), flush=True)
    if not as_json:
        print(table_text(words, results) if len(specs) > 1 else report_text(words, *results[0]))
    return int(any(isinstance(r, CannotStartError) or not r.passed for _, r in results))


class ProgressLine:
    """One line that rewrites itself, and is wiped at the end. Only a terminal gets it."""

    _PAUSE = 0.1  # seconds

    def __init__(self, spec: str, words: Language) -> None:
        self._bot, self._words = printable(spec), words
        self._shown = ""
        self._next_time = 0.0

    def __enter__(self) -> "ProgressLine":
        self._write(self._words("check.starting", bot=self._bot))
        return self

    def __exit__(self, *_: object) -> None:
        self._write("")

    def show(self, done: int, total: int) -> None:
        # The first are all shown: they are the slowest, and the one that hangs is often among them.
        if done < 100 or time.monotonic() >= self._next_time:
            self._next_time = time.monotonic() + self._PAUSE
            counts = {"done": self._words.number(done), "total": self._words.number(total)}
            self._write(self._words("check.progress", bot=self._bot, **counts))

    def _write(self, text: str) -> None:
        if sys.stderr and sys.stderr.isatty():
            text = text[1 - shutil.get_terminal_size().columns :]  # a wrapped line would stay
            print(text.ljust(len(self._shown)), end="\r", file=sys.stderr, flush=True)
            self._shown = text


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
