"""The command line's grammar. Usage is in English, like the exceptions."""

import argparse
import os
import re
import sys
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from tateti.analysis import METHODS
from tateti.errors import InvalidPositionError, SymbolError, quoted
from tateti.play.settings import CHOICES, Settings
from tateti.play.symbols import BUILT_IN, Pair, Symbol, named_symbol
from tateti.position import Position
from tateti.rules import RULE_SETS
from tateti.text.language import shipped_languages

COMMANDS = {"text": "text", "analyse": "analyse", "analyze": "analyse", "explore": "explore"}
DOT_DEPTH = 2

_SYMBOL_HELP = f"{', '.join(BUILT_IN)}, one character, or a picture's path"
_SIDES = ("X", "O", "x", "o")
_DASH_ADVICE = "a position that begins with - needs -- before it, or --position=TEXT"
_POSITION_HELP = f"""\
A position is its rows, top to bottom, and the side to move: XOX/.O./X.. O
Quotes are optional; {_DASH_ADVICE}."""
_DESCRIPTIONS = {
    None: """\
Three in a row, and a clear place to learn minimax. With no command, it opens the window.

commands, each with its own --help:
  tateti text       play in the terminal
  tateti analyse    value every move of a position
  tateti explore    watch the search, or print its tree""",
    "text": "Play in the terminal, one line at a time. Nothing is saved.",
    "analyse": "Value every move. With no position, read one a line from standard input.",
    "explore": "Open the search explorer, or print the searched tree for Graphviz.",
}


class UsageError(Exception):
    """A wrong option or value."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


class _ShowVersion(argparse.Action):
    """argparse's own would need the slow look-up on every start."""

    def __call__(self, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"tateti {version('tateti')}")
        sys.exit()


def parse(arguments: list[str]) -> argparse.Namespace:
    """The options, with `command`, `positions` as text, and None for each option not given."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    command, words = _take_command(arguments[:end])
    options, loose = _parser(command).parse_known_args(_join_position_option(words))
    for word in loose:
        if word.startswith("-"):
            advice = f"; {_DASH_ADVICE}" if not word.strip("-._XxOo/|,; ") else ""
            raise UsageError(f"unknown option {quoted(word)}{advice}")
    positions = _join_sides(loose + arguments[end + 1 :])

    most = {"analyse": len(positions), "explore": 1}.get(command or "", 0)
    if len(positions) > most:
        advice = "" if command else "; the commands are text, analyse and explore"
        raise UsageError(f"unexpected argument {quoted(positions[most])}{advice}")
    if command == "explore" and options.depth is not None and not options.dot:
        raise UsageError("--depth goes with --dot")
    options.command, options.positions = command, positions
    return options


def given_settings(options: argparse.Namespace) -> dict[str, Any]:
    given = {name: getattr(options, name, None) for name in Settings._fields}
    if given["symbols"]:
        given["symbols"] = _symbol_pair(*given["symbols"])
    return {name: value for name, value in given.items() if value}


def read_position_argument(text: str, rules: str) -> Position:
    try:
        return Position(text, rules=rules)
    except InvalidPositionError as error:
        raise UsageError(f"bad position {quoted(text)}: {error}") from error


def _parser(command: str | None) -> _Parser:
    operands = {"analyse": " [POSITION ...]", "explore": " [POSITION]"}.get(command or "", "")
    parser = _Parser(
        prog=f"tateti {command or ''}".strip(),
        usage=f"%(prog)s{operands} [options]",
        description=_DESCRIPTIONS[command],
        epilog=_POSITION_HELP,
        # A fixed width spares start-up the import that measures the terminal.
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=80),
        allow_abbrev=False,
    )
    parser.set_defaults(seed=None, dot=False)
    add = parser.add_argument

    def add_choice(name: str, meaning: str) -> None:
        default = getattr(Settings(), name)
        add(f"--{name}", choices=CHOICES[name], help=f"{meaning} (default: {default})")

    add_choice("rules", "the rule set")
    if command == "analyse":
        add("--json", action="store_true", help="print one line of JSON a position")
    elif command == "explore":
        add("--method", choices=METHODS, default="minimax", help="the search (default: minimax)")
        add("--dot", action="store_true", help="print the tree for Graphviz; opens no window")
        add(
            "--depth",
            type=_depth,
            metavar="N",
            help=f"plies that --dot prints (default: {DOT_DEPTH})",
        )
    else:
        add_choice("mode", "who plays; against the computer you are player 1")
        add_choice("level", "how well the computer plays")
        add_choice("first", "which player starts")
        add("--symbols", nargs=2, metavar=("A", "B"), help=f"each is {_SYMBOL_HELP} (default: x o)")
        add("--position", metavar="TEXT", help="start the first game here")
        add("--seed", type=int, metavar="N", help="make the computer's choices repeatable")
    if command != "analyse":
        add_choice("theme", "the window's colours")
        add("--mute", action="store_true", help="play no sounds")
    add("--lang", choices=shipped_languages(), help="the language (default: the system's)")
    add("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    return parser


def _take_command(words: list[str]) -> tuple[str | None, list[str]]:
    """The command may stand after options, but a picture may be called `text` too."""
    for index, word in enumerate(words):
        if word in COMMANDS and "--symbols" not in words[max(0, index - 2) : index]:
            return COMMANDS[word], words[:index] + words[index + 1 :]
    return None, words


def _is_last_field(word: str) -> bool:
    return any(re.fullmatch(rules.last_field, word) for rules in RULE_SETS.values() if word)


def _join_position_option(words: list[str]) -> list[str]:
    joined: list[str] = []
    for word in words:
        if joined[-1:] == ["--position"] and not word.startswith("-"):
            joined[-1] += f"={word}"
        elif joined[-1:] == ["--position"]:
            raise UsageError(f"--position needs a position; {_DASH_ADVICE}")
        elif (
            (word in _SIDES or _is_last_field(word))
            and joined
            and joined[-1].startswith("--position=")
        ):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _join_sides(words: list[str]) -> list[str]:
    """A lone X or O is the side to move of the position before it."""
    positions: list[str] = []
    for word in words:
        if (word in _SIDES or _is_last_field(word)) and positions:
            positions[-1] += f" {word}"
        else:
            positions.append(word)
    return positions


def _depth(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number of plies")
    return int(text)


def _symbol_pair(first: str, second: str) -> Pair:
    pair = (_symbol(first), _symbol(second))
    if pair[0] == pair[1]:
        raise UsageError("--symbols: the two players cannot have the same symbol")
    return pair


def _symbol(text: str) -> Symbol:
    try:
        return named_symbol(text)
    except SymbolError:
        if len(text) <= 1:
            raise
    if text.isalnum() and not os.path.lexists(text):
        raise UsageError(f"--symbols: unknown symbol {quoted(text)}; choose from {_SYMBOL_HELP}")
    from tateti.saving.pictures import import_picture

    return import_picture(Path(text))
