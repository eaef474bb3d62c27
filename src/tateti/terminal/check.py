"""`tateti check`: how well other programs play."""

import json
from types import SimpleNamespace

from tateti.learn.check import ERRORS, KINDS, Fault
from tateti.learn.check_games import RESULTS, GamesReport, check_games
from tateti.learn.check_positions import Report, check_positions
from tateti.players.bots import open_bot
from tateti.players.bots.failures import BotError, CannotStartError
from tateti.players.levels import Level
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.terminal.check_progress import ProgressLine
from tateti.terminal.check_text import Result, report_text, table_text
from tateti.terminal.grammar import BOT_SECONDS
from tateti.terminal.options import UsageError
from tateti.text.language import Language

GAMES = 10
LEVEL = "medium"


def check(options: SimpleNamespace, words: Language) -> int:
    """Returns the exit status."""
    specs, as_json = options.operands, bool(options.json)
    if RULE_SETS[options.rules or DEFAULT_RULES].solved and (options.games or options.level):
        unsolved = ", ".join(name for name, other in RULE_SETS.items() if not other.solved)
        raise UsageError.because("check.not_by_games", rules=unsolved)
    results: list[tuple[str, Result]] = []

    def for_people() -> str:
        return table_text(words, results) if len(specs) > 1 else report_text(words, *results[0])

    for spec in specs:
        line = ProgressLine(spec, words, offers_report=not as_json)
        try:
            result = _examine(spec, options, line)
        except KeyboardInterrupt:
            if isinstance(line.report, Report | GamesReport):
                line.report.interrupted = True
                results.append((spec, line.report))
            if results and not as_json:
                print(words("check.partial"), for_people(), sep="\n\n", flush=True)
            raise
        results.append((spec, result))
        if as_json:
            print(json.dumps({"bot": spec, **_for_programs(result)}), flush=True)
    if not as_json:
        print(for_people())
    return int(any(isinstance(r, CannotStartError) or not r.passed for _, r in results))


def _examine(spec: str, options: SimpleNamespace, line: ProgressLine) -> Result:
    rules, sides = options.rules or DEFAULT_RULES, options.side or "XO"
    try:
        with line, open_bot(spec, options.seconds or BOT_SECONDS) as bot:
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
