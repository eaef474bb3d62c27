"""The program's entry point. Each command imports its own front end, so none pays for another."""

import errno
import io
import os
import sys
from argparse import Namespace

from tateti.errors import FatalError, SymbolError
from tateti.play.changes import Saved
from tateti.play.match import Match
from tateti.position import Position
from tateti.rules import DEFAULT_RULES
from tateti.terminal.options import (
    DOT_DEPTH,
    UsageError,
    given_settings,
    parse,
    read_position_argument,
)
from tateti.terminal.output import print_error
from tateti.text.language import load_language
from tateti.text.resources import AssetError


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        _prepare_output(utf8=options.dot)
        run = {None: _play, "text": _text, "analyse": _analyse, "explore": _explore}
        status = run[options.command](options)
        print(end="", flush=True)  # a failure to write must come here, not at exit
        return status
    except KeyboardInterrupt:
        return 130
    except UsageError as error:
        print_error(str(error))
        return 2
    except SymbolError as error:
        print_error(f"--symbols: {error}")
        return 2
    except FatalError as error:
        print_error(error.explain(load_language(options.lang)))
        return 1
    except (AssetError, OSError) as error:
        _discard_output()
        if _is_closed_pipe(error):
            return 0
        print_error(str(error))
        return 1
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        print_error(f"unexpected {error!r}; `python -X dev -m tateti` shows where")
        return 1


def _play(options: Namespace, explore: tuple[Position, str] | None = None) -> int:
    from tateti.saving.storage import Storage, home_folder
    from tateti.ui.launch import open_window

    settings, storage = given_settings(options), Storage(home_folder())
    match = Match(storage.load(), settings, options.seed, storage.save)
    starts_at_once = settings.keys() & {"mode", "level", "rules", "first"}
    if not explore and (starts_at_once or options.position is not None):
        match.begin(_start(options, match))
    open_window(match, storage, explore, strict_symbols="symbols" in settings)
    return 0


def _text(options: Namespace) -> int:
    from tateti.terminal.lines import input_lines
    from tateti.terminal.play import TextGame

    match = Match(Saved(), given_settings(options), options.seed)
    match.begin(_start(options, match))
    TextGame(match).run(input_lines())
    return 0


def _analyse(options: Namespace) -> int:
    from tateti.terminal.analyse import analyse_lines, print_analysis
    from tateti.terminal.lines import input_lines

    rules, words = options.rules or DEFAULT_RULES, load_language(options.lang)
    if not options.positions:
        return analyse_lines(input_lines(), rules, words, options.json)
    for position in [read_position_argument(text, rules) for text in options.positions]:
        print_analysis(position, words, options.json)
    return 0


def _explore(options: Namespace) -> int:
    from tateti.learn.exploration import TEACHING_POSITION
    from tateti.learn.recording import Recording
    from tateti.terminal.dot import tree_as_dot

    text = options.positions[0] if options.positions else TEACHING_POSITION
    position = read_position_argument(text, options.rules or DEFAULT_RULES)
    if position.outcome:
        raise UsageError(f"the game is over in {position}, so there is nothing to search")
    if not options.dot:
        return _play(options, explore=(position, options.method))
    depth = DOT_DEPTH if options.depth is None else options.depth
    try:
        print(tree_as_dot(Recording(position, options.method), depth, load_language(options.lang)))
    except ValueError as error:  # no finite tree, or too large a one
        raise UsageError(str(error)) from error
    return 0


def _start(options: Namespace, match: Match) -> Position | None:
    if options.position is None:
        return None
    return read_position_argument(options.position, match.settings.rules)


def _prepare_output(utf8: bool) -> None:
    """A console that lacks a character shows a stand-in. Graphviz always reads UTF-8."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8" if utf8 else None, errors="replace")


def _is_closed_pipe(error: Exception) -> bool:
    windows_way = sys.platform == "win32" and getattr(error, "errno", None) == errno.EINVAL
    return isinstance(error, BrokenPipeError) or windows_way


def _discard_output() -> None:
    """Or Python would try again to flush it at exit, and complain."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
