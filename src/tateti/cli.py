"""The program's entry point: the table of commands, and the exit statuses.

Each command imports its own front end only when it runs, so `tateti analyse` never loads SDL.
"""

import gc
import sys
from contextlib import closing
from functools import partial

from tateti.command_line.options import (
    AnalyseOptions,
    CheckOptions,
    ExploreOptions,
    GamesOptions,
    PeopleOptions,
    PlayOptions,
    PuzzleOptions,
    ReviewOptions,
    ShortcutOptions,
)
from tateti.command_line.output import (
    discard,
    is_closed_pipe,
    prepare_output,
    print_error,
    print_result,
)
from tateti.command_line.parser import WINDOW, Command, Parser, language_asked_for
from tateti.errors import FatalError, SymbolError, UsageError
from tateti.learn.exploration import SearchRequest
from tateti.text.language import Translator, load_language
from tateti.text.resources import AssetError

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
    translate = load_language(language_asked_for(arguments))
    try:
        parser = Parser(COMMANDS, translate)
        name, options = parser.parse(arguments)
        if options.help or options.version:
            print_result(parser.help_text(name) if options.help else _version())
            return SUCCESS
        return COMMANDS[name].run(options, translate)
    except UsageError as error:
        print_error(error.explain(translate))
        return WRONG_USAGE
    except SymbolError as error:  # the window's font lacks the symbol
        print_error(f"--symbols: {error.explain(translate)}")
        return WRONG_USAGE
    except FatalError as error:
        print_error(error.explain(translate))
        return FAILURE


def _version() -> str:
    from importlib.metadata import version  # slow to load

    return f"tateti {version('tateti')}"


# ---- Running each command -----------------------------------------------------------------------


def _run_window(options: PlayOptions, translate: Translator) -> int:
    _open_window(options, search=None)
    return SUCCESS


def _run_text(options: PlayOptions, translate: Translator) -> int:
    from tateti.terminal.text_game import play

    play(options)
    return SUCCESS


def _run_analyse(options: AnalyseOptions, translate: Translator) -> int:
    from tateti.terminal.analyse import analyse_all

    return analyse_all(options, translate)


def _run_explore(options: ExploreOptions, translate: Translator) -> int:
    from tateti.terminal.explore import asked_search, write_tree

    if options.dot:
        write_tree(options, translate)
    else:
        settings = PlayOptions(
            rules=options.rules, theme=options.theme, mute=options.mute, lang=options.lang
        )
        _open_window(settings, asked_search(options, translate))
    return SUCCESS


def _run_check(options: CheckOptions, translate: Translator) -> int:
    from tateti.terminal.check import check

    if not options.operands:
        raise UsageError.because("usage.no_bot")
    return check(options, translate)


def _run_games(options: GamesOptions, translate: Translator) -> int:
    from tateti.terminal.games import run_games

    return run_games(options, translate)


def _run_people(options: PeopleOptions, translate: Translator) -> int:
    from tateti.terminal.people import run_people

    return run_people(options, translate)


def _run_review(options: ReviewOptions, translate: Translator) -> int:
    from tateti.terminal.review import run_review

    return run_review(options, translate)


def _run_puzzle(options: PuzzleOptions, translate: Translator) -> int:
    from tateti.terminal.puzzle import run_puzzle

    run_puzzle(options, translate)
    return SUCCESS


def _run_shortcut(options: ShortcutOptions, translate: Translator) -> int:
    from tateti.terminal.shortcut import shortcut

    shortcut(options.remove, translate)
    return SUCCESS


def _open_window(options: PlayOptions, search: SearchRequest | None) -> None:
    """Open the window: on the explorer if a `search` is given, else on a game or the set-up."""
    # Imports make objects by the thousand, and by default Python looks for garbage after each 700.
    gc.set_threshold(50_000)
    from tateti.command_line.play_options import (
        asks_for_a_game,
        given_game,
        new_controller,
        open_opponent,
    )
    from tateti.saving.storage import Storage, home_folder
    from tateti.ui.launch import open_window
    from tateti.ui.waiting import Opponent

    with closing(Storage(home_folder())) as storage:
        controller, position = new_controller(options, storage.load(), storage.save)
        game = given_game(options, controller.settings.rules)
        opponent = None
        if options.opponent is not None:  # it may be slow to start, so the window starts it
            start = partial(open_opponent, options, controller.settings.rules)
            opponent = Opponent(options.opponent, start, position)
        elif search is None and asks_for_a_game(options):
            controller.start_first_game(position)
        strict_symbols = options.symbols is not None
        open_window(controller, storage, search, strict_symbols, opponent, game)


_ANY_NUMBER = sys.maxsize
COMMANDS = {
    WINDOW: Command(PlayOptions, _run_window),
    "text": Command(PlayOptions, _run_text),
    "analyse": Command(
        AnalyseOptions, _run_analyse, _ANY_NUMBER, takes_positions=True, aliases=("analyze",)
    ),
    "explore": Command(ExploreOptions, _run_explore, most_operands=1, takes_positions=True),
    "check": Command(CheckOptions, _run_check, _ANY_NUMBER),
    "games": Command(GamesOptions, _run_games),
    "people": Command(PeopleOptions, _run_people),
    "review": Command(ReviewOptions, _run_review, _ANY_NUMBER),
    "puzzle": Command(PuzzleOptions, _run_puzzle),
    "shortcut": Command(ShortcutOptions, _run_shortcut),
}
