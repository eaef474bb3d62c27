"""The program's entry point. Each command imports its own front end, so none pays for another."""

import sys
from types import SimpleNamespace

from tateti.errors import FatalError, SymbolError
from tateti.terminal.arguments import chosen_language, parse
from tateti.terminal.options import UsageError
from tateti.terminal.output import discard, is_closed_pipe, prepare_output, print_error
from tateti.text.language import Translator, load_language
from tateti.text.resources import AssetError


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        prepare_output()
        status = _run_or_explain(sys.argv[1:] if arguments is None else arguments)
        print(end="", flush=True)  # a failure to write must come here, not at exit
        return status
    except KeyboardInterrupt:
        return 130
    except (AssetError, OSError) as error:
        discard(sys.stdout)
        if is_closed_pipe(error):
            return 0
        print_error(str(error))
        return 1
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        print_error(f"unexpected {error!r}; `python -X dev -m tateti` shows where")
        return 1


def _run_or_explain(arguments: list[str]) -> int:
    translate = load_language(chosen_language(arguments))
    try:
        return _run(parse(arguments), translate)
    except UsageError as error:
        print_error(error.explain(translate))
        return 2
    except SymbolError as error:  # the window's font lacks it
        print_error(f"--symbols: {error.explain(translate)}")
        return 2
    except FatalError as error:
        print_error(error.explain(translate))
        return 1


def _run(options: SimpleNamespace, translate: Translator) -> int:
    match options.command:
        case command if options.help:
            from tateti.terminal.usage import help_text

            print(help_text(command, translate))
        case _ if options.version:
            from importlib.metadata import version

            print(f"tateti {version('tateti')}")
        case "text":
            from tateti.terminal.text_game import play

            play(options)
        case "analyse":
            from tateti.terminal.analyse import analyse_all

            return analyse_all(options, translate)
        case "explore" if options.dot:
            from tateti.terminal.explore import write_tree

            write_tree(options, translate)
        case "check":
            from tateti.terminal.check import check

            return check(options, translate)
        case "shortcut":
            from tateti.terminal.shortcut import shortcut

            return shortcut(bool(options.remove), translate)
        case _:
            _open_window(options, translate)
    return 0


def _open_window(options: SimpleNamespace, translate: Translator) -> None:
    from contextlib import closing

    from tateti.saving.storage import Storage, home_folder
    from tateti.terminal.play_options import open_controller
    from tateti.ui.launch import open_window

    search = None
    if options.command == "explore":
        from tateti.terminal.explore import asked_search

        search = asked_search(options, translate)
    with (
        closing(Storage(home_folder())) as storage,
        open_controller(options, storage.load(), storage.save) as controller,
    ):
        open_window(controller, storage, search, strict_symbols=options.symbols is not None)
