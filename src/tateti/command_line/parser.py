"""Reads the command line with `argparse`. The help and the errors are in the user's language."""

import argparse
import textwrap
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from tateti.command_line.options import WINDOW, Command, Options
from tateti.command_line.unquoted import could_be_a_board, for_argparse, is_flag, join_positions
from tateti.errors import UsageError, quoted
from tateti.game.person import LONGEST_NAME
from tateti.game.symbols import BUILT_IN
from tateti.text.language import Translator, shipped_languages

_HELP_WIDTH = 79
_PARSER_SETTINGS: dict[str, Any] = {
    "usage": argparse.SUPPRESS,  # argparse's own line of usage is always in English
    "formatter_class": partial(argparse.HelpFormatter, width=_HELP_WIDTH, max_help_position=22),
    "argument_default": argparse.SUPPRESS,  # the defaults are in options.py
    "add_help": False,
    "allow_abbrev": False,
    "exit_on_error": False,
}


class Parser:
    """The parser of the whole command line, with a subparser for each command."""

    def __init__(self, commands: Mapping[str, Command], translate: Translator) -> None:
        self._commands = commands
        self._translate = translate
        self._named = [name for name in commands if name != WINDOW]
        self._forms: dict[str, str] = {}  # how each option is written, such as "--names A B"
        self._root = argparse.ArgumentParser("tateti", **_PARSER_SETTINGS)
        subparsers = self._root.add_subparsers(prog="tateti")
        for name, command in commands.items():
            parser = subparsers.add_parser(name, aliases=command.aliases, **_PARSER_SETTINGS)
            parser.set_defaults(command=name)
        self._subparsers = subparsers.choices

    def parse(self, arguments: Sequence[str]) -> tuple[str, Options]:
        """Return the name of the command and its options. Raises UsageError."""
        end = arguments.index("--") if "--" in arguments else len(arguments)
        words, after_dashes = for_argparse(arguments[:end]), arguments[end + 1 :]
        if not words or words[0] not in self._subparsers:
            words.insert(0, WINDOW)
        subparser = self._subparsers[words[0]]
        name = subparser.get_default("command")
        self._add_options(subparser, name)  # the other commands' would only slow the launch
        try:
            namespace, left_over = self._root.parse_known_args(words)
        except argparse.ArgumentError as error:
            flag = error.argument_name or "-"
            key = "usage.no_position" if flag == "--position" else "usage.values"
            raise UsageError.because(key, flag=flag, form=self._forms.get(flag, flag)) from None
        given = vars(namespace)
        del given["command"]
        operands = self._operands(name, left_over, after_dashes)
        return name, self._commands[name].options_class(operands=operands, **given)

    def help_text(self, name: str) -> str:
        """Return a command's help. The window's also lists the other commands."""
        translate, command = self._translate, self._commands[name].options_class
        parser = argparse.ArgumentParser(**_PARSER_SETTINGS)
        parser.description = translate(f"usage_{name}.about")
        if name == WINDOW:
            listing = parser.add_argument_group(translate("usage.commands"))
            for other in self._named:
                listing.add_argument(f"tateti {other}", help=translate(f"usage_{other}.summary"))
        self._add_options(parser, name)

        notes = []
        if command.takes_positions:
            notes = ["usage.notation", "usage.dash_in_operand"]
        elif hasattr(command, "position"):
            notes = ["usage.notation", "usage.dash_in_option"]
        last_paragraph = "\n".join(textwrap.fill(translate(key), _HELP_WIDTH) for key in notes)
        parts = [translate(f"usage_{name}.line"), parser.format_help(), last_paragraph]
        return "\n\n".join(part.strip() for part in parts if part)

    def _add_options(self, parser: argparse.ArgumentParser, name: str) -> None:
        """Give `parser` each option that the command's class declares."""
        group = parser.add_argument_group(self._translate("usage.options"))
        for attribute, option in self._commands[name].options_class.declared().items():
            flag = "--" + attribute.replace("_", "-")
            values = tuple(map(self._value_name, option.value_names))
            self._forms[flag] = " ".join([flag, *values])
            meaning = self._meaning(name, flag, option.default or option.usual)
            if values:
                count = len(values) if len(values) > 1 else None  # None gives a value, not a list
                read = partial(option.read, flag)
                group.add_argument(flag, type=read, nargs=count, metavar=values, help=meaning)
            else:
                flags = ["-h", flag] if flag == "--help" else [flag]
                group.add_argument(*flags, action="store_true", help=meaning)

    def _value_name(self, name: str) -> str:
        """Return a word such as FILE in the user's language. One such as N is the same in all."""
        key = f"usage_value.{name}"
        return self._translate(key) if self._translate.has(key) else name

    def _meaning(self, name: str, flag: str, usual: object) -> str:
        """Return an option's line of help: the command's own if it has one, or the common one."""
        option = flag.removeprefix("--")
        key = f"usage_{name}.{option}"
        if not self._translate.has(key):
            key = f"usage_option.{option}"
        meaning = self._translate(key, symbols=", ".join(BUILT_IN), longest=LONGEST_NAME)
        if usual is not None:
            meaning = self._translate("usage.default", meaning=meaning, default=usual)
        return meaning.replace("%", "%%")  # argparse would take a lone % for a placeholder

    def _operands(self, name: str, left_over: list[str], after_dashes: Sequence[str]) -> list[str]:
        """Return the command's operands. Raises UsageError for an unknown option, or too many."""
        command = self._commands[name].options_class
        if name == WINDOW and (late := [word for word in left_over if word in self._subparsers]):
            raise UsageError.because("usage.command_first", command=late[0])
        join = join_positions if command.takes_positions else list
        for operand in join(left_over):
            first_word = operand.partition(" ")[0]
            if is_flag(first_word):
                is_a_position = command.takes_positions and could_be_a_board(first_word)
                key = "usage.dash" if is_a_position else "usage.unknown"
                raise UsageError.because(key, text=quoted(first_word.partition("=")[0]))
        operands = join([*left_over, *after_dashes])
        if len(operands) > command.most_operands:
            key = "usage.no_such_command" if name == WINDOW else "usage.unexpected"
            unexpected = quoted(operands[command.most_operands])
            raise UsageError.because(key, text=unexpected, commands=", ".join(self._named))
        return operands


def language_asked_for(arguments: Sequence[str]) -> str | None:
    """Return the value of `--lang`, which is needed first, to tell what is wrong with the rest."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    code: str = parser.parse_known_args(arguments)[0].lang or ""
    return next((one for one in shipped_languages() if one.lower() == code.lower()), None)
