"""The program's entry point: the table of commands, and the exit statuses.

Each command imports its own front end only when it runs, so `tateti analyse` never loads SDL.
"""

import gc
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from tateti.command_line import options as kinds
from tateti.command_line.options import WINDOW, Command, ExploreOptions, PlayOptions, Run
from tateti.command_line.output import (
    discard,
    is_closed_pipe,
    prepare_output,
    print_error,
    print_result,
)
from tateti.errors import FatalError, UsageError
from tateti.text.language import Translator, load_language
from tateti.text.resources import AssetError

if TYPE_CHECKING:
    from tateti.learn.exploration import SearchRequest

SUCCESS, FAILURE, WRONG_USAGE, INTERRUPTED, CUT_SHORT = 0, 1, 2, 130, 141


def main(arguments: list[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    try:
        prepare_output()
        status = _run(sys.argv[1:] if arguments is None else arguments)
        print(end="", flush=True)  # a failure to write must come here, and not at exit
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except (AssetError, OSError) as error:
        discard(sys.stdout)
        if is_closed_pipe(error):  # the command did not finish, so we cannot say that it succeeded
            return CUT_SHORT
        print_error(str(error))
        return FAILURE
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        print_error(f"unexpected {error!r}; `python -X dev -m tateti` shows where")
        return FAILURE


def _run(arguments: list[str]) -> int:
    """Run the command, and tell the errors that we expect in the user's language."""
    translate = load_language(None)
    try:
        if not arguments:  # the usual launch, which need not wait for a parser to be built
            _open_window(PlayOptions(), translate)
            return SUCCESS
        from tateti.command_line.parser import Parser, language_asked_for

        translate = load_language(language_asked_for(arguments))
        parser = Parser(COMMANDS, translate)
        name, options = parser.parse(arguments)
        if options.help or options.version:
            print_result(parser.help_text(name) if options.help else _version())
            return SUCCESS
        return COMMANDS[name].run(options, translate) or SUCCESS
    except UsageError as error:
        print_error(error.explain(translate))
        return WRONG_USAGE
    except FatalError as error:
        print_error(error.explain(translate))
        return FAILURE


def _version() -> str:
    from importlib.metadata import version  # slow to load

    return f"tateti {version('tateti')}"


# ---- Running each command -----------------------------------------------------------------------


def _in_terminal(module: str, function: str) -> Run:
    """Return a way to run that function of `terminal/`. Its module is imported only then."""
    return lambda *given: getattr(import_module(f"tateti.terminal.{module}"), function)(*given)


def _explore(options: ExploreOptions, translate: Translator) -> None:
    """Print the tree if `--dot` asks for it, or else open the window on the explorer."""
    from tateti.terminal.explore import asked_search, write_tree

    if options.dot:
        write_tree(options, translate)
    else:
        shared = {name: getattr(options, name) for name in ("rules", "theme", "mute", "lang")}
        _open_window(PlayOptions(**shared), translate, asked_search(options))


def _open_window(
    options: PlayOptions, translate: Translator, search: "SearchRequest | None" = None
) -> None:
    """Open the window: on the explorer if a `search` is given, else on a game or the set-up."""
    # Imports make objects by the thousand, and by default Python looks for garbage after each 700.
    gc.set_threshold(50_000)
    from tateti.ui.launch import open_window

    open_window(options, search)


COMMANDS = {
    WINDOW: Command(PlayOptions, _open_window),
    "text": Command(PlayOptions, _in_terminal("text_game", "play")),
    "analyse": Command(kinds.AnalyseOptions, _in_terminal("analyse", "analyse_all"), ["analyze"]),
    "explore": Command(ExploreOptions, _explore),
    "check": Command(kinds.CheckOptions, _in_terminal("check", "check")),
    "games": Command(kinds.GamesOptions, _in_terminal("games", "run_games")),
    "people": Command(kinds.PeopleOptions, _in_terminal("people", "run_people")),
    "review": Command(kinds.ReviewOptions, _in_terminal("review", "run_review")),
    "puzzle": Command(kinds.PuzzleOptions, _in_terminal("puzzle", "run_puzzle")),
    "shortcut": Command(kinds.ShortcutOptions, _in_terminal("shortcut", "shortcut")),
}
