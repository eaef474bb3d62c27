"""The program's entry point: the commands, their options, and the exit statuses.

Each command imports its own front end only when it runs, so `tateti analyse` never loads SDL.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from tateti.analysis import METHODS
from tateti.errors import FatalError, SymbolError, quoted
from tateti.game.game import MOST_WINS
from tateti.game.matched import MATCHED
from tateti.game.settings import CHOICES, Settings
from tateti.learn.exploration import SearchRequest
from tateti.players.ladder import TOP_STEP
from tateti.players.levels import LEVELS
from tateti.terminal.arguments import OptionParser, could_be_a_board, is_flag, join_positions
from tateti.terminal.options import (
    BOT_SECONDS,
    DOT_DEPTH,
    AnalyseOptions,
    CheckOptions,
    ExploreOptions,
    GamesOptions,
    Options,
    PlayOptions,
    PuzzleOptions,
    ReviewOptions,
    ShortcutOptions,
    UsageError,
)
from tateti.terminal.output import discard, is_closed_pipe, prepare_output, print_error
from tateti.text.language import Translator, load_language, shipped_languages
from tateti.text.resources import AssetError

SUCCESS, FAILURE, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130
WINDOW = "window"  # the command that runs when none is named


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
        if is_closed_pipe(error):  # whoever was reading has had enough, as `head` does
            return SUCCESS
        print_error(str(error))
        return FAILURE
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        print_error(f"unexpected {error!r}; `python -X dev -m tateti` shows where")
        return FAILURE


def _run(arguments: list[str]) -> int:
    """Run the command, and tell the errors that we expect in the user's language."""
    first = _read_first_options(arguments)
    translate = load_language(first.lang if first.lang in shipped_languages() else None)
    if first.help:
        print(_help_text(arguments, translate))
        return SUCCESS
    if first.version:
        from importlib.metadata import version  # slow to load

        print(f"tateti {version('tateti')}")
        return SUCCESS

    try:
        name, options = parse(arguments, translate)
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


# ---- The options of each command ----------------------------------------------------------------


def _add_play_options(parser: OptionParser) -> None:
    _add_setting(parser, "rules")
    _add_setting(parser, "mode")
    parser.add_choice("--level", (*LEVELS, MATCHED), usual=Settings().level, up_to=TOP_STEP)
    _add_setting(parser, "first")
    parser.add_whole_number("--first-to", least=1, most=MOST_WINS)
    parser.add_text("--symbols", "A", "B", usual="x o")
    parser.add_text("--names", "A", "B")
    parser.add_text("--opponent", "BOT")
    _add_program_options(parser)
    parser.add_text("--position", "TEXT")
    parser.add_text("--game", "FILE")
    parser.add_whole_number("--seed")
    _add_setting(parser, "theme")
    parser.add_switch("--mute")


def _add_analyse_options(parser: OptionParser) -> None:
    _add_setting(parser, "rules")
    parser.add_switch("--json")
    parser.add_seconds("--seconds")
    parser.add_list("--columns", "NAMES")


def _add_explore_options(parser: OptionParser) -> None:
    _add_setting(parser, "rules")
    parser.add_choice("--method", METHODS, usual=ExploreOptions.method)
    parser.add_whole_number("--horizon", least=1)
    parser.add_switch("--dot")
    parser.add_whole_number("--depth", least=0, usual=DOT_DEPTH)
    parser.add_text("--output", "FILE")
    _add_setting(parser, "theme")
    parser.add_switch("--mute")


def _add_check_options(parser: OptionParser) -> None:
    _add_setting(parser, "rules")
    parser.add_choice("--side", ("X", "O"), normalise=str.upper)
    parser.add_seconds("--seconds", usual=BOT_SECONDS)
    _add_program_options(parser)
    parser.add_text("--position", "TEXT")
    parser.add_whole_number("--games", least=1)
    parser.add_choice("--level", LEVELS, up_to=TOP_STEP)
    parser.add_switch("--json")
    parser.add_text("--csv", "FILE")
    parser.add_text("--feedback", "FOLDER")


def _add_games_options(parser: OptionParser) -> None:
    parser.add_switch("--json")
    parser.add_text("--add", "FILE")
    parser.add_choice("--rules", CHOICES["rules"])


def _add_review_options(parser: OptionParser) -> None:
    _add_setting(parser, "rules")
    parser.add_switch("--json")


def _add_puzzle_options(parser: OptionParser) -> None:
    _add_setting(parser, "rules")
    parser.add_whole_number("--moves")
    parser.add_whole_number("--seed")
    parser.add_switch("--json")


def _add_shortcut_options(parser: OptionParser) -> None:
    parser.add_switch("--remove")


def _add_program_options(parser: OptionParser) -> None:
    """Add the options that say how to ask a student's program for its move."""
    parser.add_text("--call", "EXPRESSION")
    parser.add_choice("--protocol", ("codingame",))


def _add_setting(parser: OptionParser, name: str) -> None:
    """Add an option that has the same name and choices as a saved setting."""
    parser.add_choice(f"--{name}", CHOICES[name], usual=getattr(Settings(), name))


def _add_common_options(parser: OptionParser) -> None:
    parser.add_choice("--lang", shipped_languages())
    parser.add_switch("--version")
    parser.add_switch("-h", "--help")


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
    from tateti.saving.storage import Storage, home_folder
    from tateti.terminal.play_options import (
        asks_for_a_game,
        given_game,
        new_controller,
        open_opponent,
    )
    from tateti.ui.launch import open_window
    from tateti.ui.starting import Opponent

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


class Command(NamedTuple):
    """All that the command line knows about one command."""

    options_class: type[Options]
    add_options: Callable[[OptionParser], None]
    run: Callable[[Any, Translator], int]  # takes the options, and returns the exit status
    most_operands: int = 0
    takes_positions: bool = False  # as its operands


_ANY_NUMBER = sys.maxsize
COMMANDS = {
    WINDOW: Command(PlayOptions, _add_play_options, _run_window),
    "text": Command(PlayOptions, _add_play_options, _run_text),
    "analyse": Command(
        AnalyseOptions, _add_analyse_options, _run_analyse, _ANY_NUMBER, takes_positions=True
    ),
    "explore": Command(
        ExploreOptions, _add_explore_options, _run_explore, most_operands=1, takes_positions=True
    ),
    "check": Command(CheckOptions, _add_check_options, _run_check, _ANY_NUMBER),
    "games": Command(GamesOptions, _add_games_options, _run_games),
    "review": Command(ReviewOptions, _add_review_options, _run_review, _ANY_NUMBER),
    "puzzle": Command(PuzzleOptions, _add_puzzle_options, _run_puzzle),
    "shortcut": Command(ShortcutOptions, _add_shortcut_options, _run_shortcut),
}
_NAMED_COMMANDS = [name for name in COMMANDS if name != WINDOW]
_SPELLINGS = {name: name for name in _NAMED_COMMANDS} | {"analyze": "analyse"}


# ---- Reading the command line -------------------------------------------------------------------


def parse(arguments: Sequence[str], translate: Translator) -> tuple[str, Options]:
    """Return the name of the command and its options. Raises UsageError."""
    arguments, after_dashes = _split_at_dashes(arguments)
    name = _find_command(arguments, translate)
    command = COMMANDS[name]
    given, operands = parser_for(name, translate).read_options(arguments)
    if name != WINDOW:
        operands.remove(next(word for word in operands if word in _SPELLINGS))

    join = join_positions if command.takes_positions else list
    for operand in join(operands):
        first_word = operand.partition(" ")[0]
        if is_flag(first_word):
            is_a_position = command.takes_positions and could_be_a_board(first_word)
            key = "usage.dash" if is_a_position else "usage.unknown"
            raise UsageError.because(key, text=quoted(first_word.partition("=")[0]))
    operands = join([*operands, *after_dashes])
    if len(operands) > command.most_operands:
        key = "usage.no_such_command" if name == WINDOW else "usage.unexpected"
        unexpected = quoted(operands[command.most_operands])
        raise UsageError.because(key, text=unexpected, commands=", ".join(_NAMED_COMMANDS))
    return name, command.options_class(operands=operands, **given)


def parser_for(name: str, translate: Translator) -> OptionParser:
    """Make the parser of one command's options."""
    parser = OptionParser(name, translate)
    COMMANDS[name].add_options(parser)
    _add_common_options(parser)
    return parser


def _find_command(arguments: Sequence[str], translate: Translator) -> str:
    """Return the name of the command. It may stand after options, but is never an option's value.

    In `--names text check`, for example, no command is named. So each command's parser in turn
    takes away the options that it knows, and we look among what is left.
    """
    left_over = list(arguments)
    for name in COMMANDS:
        _, left_over = parser_for(name, translate).read_options(left_over)
    return _first_command_in(left_over)


def _first_command_in(words: Sequence[str]) -> str:
    for word in words:
        if word in _SPELLINGS:
            return _SPELLINGS[word]
    return WINDOW


def _split_at_dashes(arguments: Sequence[str]) -> tuple[Sequence[str], Sequence[str]]:
    """Return the arguments before `--`, and those after it, which are never options."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    return arguments[:end], arguments[end + 1 :]


def _read_first_options(arguments: Sequence[str]) -> argparse.Namespace:
    """Read `--lang`, `--help` and `--version`, which count even if the rest is wrong."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    options, _ = _split_at_dashes(arguments)
    first, _ = parser.parse_known_args(options)
    flags = {word.partition("=")[0] for word in options}
    first.help = bool(flags & {"-h", "--help"})
    first.version = "--version" in flags
    return first


def _help_text(arguments: Sequence[str], translate: Translator) -> str:
    name = _first_command_in(arguments)
    parser = parser_for(name, translate)
    if COMMANDS[name].takes_positions:
        notes = ["usage.notation", "usage.dash_in_operand"]
    elif "--position" in parser.forms:
        notes = ["usage.notation", "usage.dash_in_option"]
    else:
        notes = []
    return parser.help_text(_NAMED_COMMANDS if name == WINDOW else [], notes)
