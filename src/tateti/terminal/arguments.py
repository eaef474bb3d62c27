"""`argparse`, adapted to Tateti in two ways.

Its help and its errors come from the language catalogues. And a position needs no quotes: the
shell splits `XO./.X./... O` in two, and we join the parts again.
"""

import argparse
import os
import re
import textwrap
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from tateti.errors import quoted
from tateti.game.symbols import BUILT_IN, LONGEST_NAME
from tateti.rules import RULE_SETS
from tateti.terminal.options import UsageError
from tateti.text.language import Translator

_HELP_WIDTH = 79
_HELP_LAYOUT = partial(argparse.HelpFormatter, width=_HELP_WIDTH, max_help_position=22)
_SECONDS = r"\d{1,6}\.?|\d{0,6}\.\d+"  # 2, 0.5 or .5, and less than a million
_BOARD_CHARACTERS = r"[-._XxOob012/|,;\s]+"


# ---- Options, in the user's language ------------------------------------------------------------


class OptionParser(argparse.ArgumentParser):
    """Reads the options of one command. Each `add_` method adds an option of one kind.

    The help for `--json` in `tateti analyse` is the catalogue's entry `usage_analyse.json`. If a
    command has no entry of its own for an option, it is `usage_option.json`.
    """

    def __init__(self, command: str, translate: Translator) -> None:
        super().__init__(
            usage=argparse.SUPPRESS,
            formatter_class=_HELP_LAYOUT,
            argument_default=argparse.SUPPRESS,  # the defaults are in options.py
            add_help=False,
            allow_abbrev=False,
            exit_on_error=False,
        )
        self._command = command
        self._translate = translate
        self._commands = self.add_argument_group(translate("usage.commands"))
        self._options = self.add_argument_group(translate("usage.options"))
        self.forms: dict[str, str] = {}  # how each option is written, such as "--names A B"

    def add_switch(self, *flags: str) -> None:
        """Add an option that takes no value, such as `--json`."""
        self.forms[flags[-1]] = flags[-1]
        self._options.add_argument(*flags, action="store_true", help=self._help_for(flags[-1]))

    def add_text(self, flag: str, *value_names: str, usual: str | None = None) -> None:
        """Add an option that takes one text for each of `value_names`, such as `--names A B`."""
        self._add(flag, value_names, str, usual)

    def add_list(self, flag: str, value_name: str) -> None:
        """Add an option that takes several texts with commas between, such as `--columns a,b,c`."""
        self._add(flag, [value_name], lambda text: tuple(text.split(",")), None)

    def add_choice(
        self,
        flag: str,
        names: Collection[str],
        usual: str | None = None,
        normalise: Callable[[str], str] = str,
        up_to: int = 0,
    ) -> None:
        """Add an option that takes one of `names`, or a whole number from 1 `up_to` so many.

        `usual` is the default that the help shows.
        """
        numbers = [str(number) for number in range(1, up_to + 1)]
        shown = [*names, f"1-{up_to}"] if up_to else list(names)

        def read(text: str) -> str:
            if normalise(text) not in [*names, *numbers]:
                listed = ", ".join(shown)
                raise UsageError.because("usage.choice", flag=flag, text=quoted(text), names=listed)
            return normalise(text)

        self._add(flag, ["{" + ",".join(shown) + "}"], read, usual)

    def add_whole_number(
        self, flag: str, least: int | None = None, most: int | None = None, usual: int | None = None
    ) -> None:
        """Add an option that takes a whole number from `least` to `most`."""

        def read(text: str) -> int:
            details = {"flag": flag, "text": quoted(text), "least": least, "most": most}
            try:
                number = int(text)
            except ValueError:
                raise UsageError.because("usage.whole", **details) from None
            if (least is not None and number < least) or (most is not None and number > most):
                raise UsageError.because("usage.between" if most else "usage.least", **details)
            return number

        self._add(flag, ["N"], read, usual)

    def add_seconds(self, flag: str, usual: float | None = None) -> None:
        """Add an option that takes a time above 0. A half is 0.5, or 0,5 as Spanish writes it."""

        def read(text: str) -> float:
            number = text.replace(",", ".")
            if not re.fullmatch(_SECONDS, number) or float(number) == 0:
                raise UsageError.because("usage.seconds", flag=flag, text=quoted(text))
            return float(number)

        self._add(flag, ["S"], read, usual)

    def _add(
        self, flag: str, value_names: Sequence[str], read: Callable[[str], object], usual: object
    ) -> None:
        names = [self._translate.entries.get(f"usage_value.{name}", name) for name in value_names]
        self.forms[flag] = " ".join([flag, *names])
        meaning = self._help_for(flag)
        if usual is not None:
            meaning = self._translate("usage.default", meaning=meaning, default=usual)
        count = len(names) if len(names) > 1 else None  # None gives one value, and not a list
        self._options.add_argument(flag, type=read, nargs=count, metavar=tuple(names), help=meaning)

    def _help_for(self, flag: str) -> str:
        name = flag.removeprefix("--")
        key = f"usage_{self._command}.{name}"
        if key not in self._translate.entries:
            key = f"usage_option.{name}"
        meaning = self._translate(key, symbols=", ".join(BUILT_IN), longest=LONGEST_NAME)
        return meaning.replace("%", "%%")  # argparse would take a lone % for a placeholder

    def help_text(self, other_commands: Sequence[str], notes: Sequence[str]) -> str:
        """Return the command's help. `notes` are the catalogue's keys for its last paragraph."""
        translate = self._translate
        for name in other_commands:
            self._commands.add_argument(f"tateti {name}", help=translate(f"usage_{name}.summary"))
        self.description = translate(f"usage_{self._command}.about")
        last_paragraph = "\n".join(textwrap.fill(translate(key), _HELP_WIDTH) for key in notes)
        parts = [translate(f"usage_{self._command}.line"), self.format_help(), last_paragraph]
        return "\n\n".join(part.strip() for part in parts if part)

    def read_options(self, arguments: Sequence[str]) -> tuple[dict[str, Any], list[str]]:
        """Return the options that were given, by name, and the arguments that are left over.

        Raises UsageError for a wrong value, or a wrong number of them.
        """
        try:
            given, left_over = self.parse_known_args(_for_argparse(arguments))
        except argparse.ArgumentError as error:
            flag = error.argument_name or "-"
            if flag == "--position":
                raise UsageError.because("usage.no_position") from None
            form = self.forms.get(flag, flag)
            raise UsageError.because("usage.values", flag=flag, form=form) from None
        return vars(given), left_over


def _for_argparse(arguments: Sequence[str]) -> list[str]:
    """Rewrite two forms that argparse does not read: `--position ROWS O` and `--names=A B`."""
    rewritten: list[str] = []
    for word in arguments:
        previous = rewritten[-1] if rewritten else ""
        if previous == "--position" and not is_flag(word):
            rewritten[-1] += f"={word}"
        elif previous.startswith("--position=") and _continues(previous.partition("=")[2], word):
            rewritten[-1] += f" {word}"
        elif word.startswith(("--names=", "--symbols=")):
            rewritten += word.split("=", 1)
        else:
            rewritten.append(word)
    return rewritten


# ---- Positions without quotes -------------------------------------------------------------------


def is_flag(word: str) -> bool:
    """Say whether an argument looks like an option. `-`, `-4` and `-........` do not."""
    return word.startswith("-") and not re.fullmatch(r"-[\d.]*", word)


def could_be_a_board(word: str) -> bool:
    """Say whether an argument has only the characters that a 3×3 board is written with."""
    return bool(re.fullmatch(_BOARD_CHARACTERS, word))


def join_positions(words: Sequence[str]) -> list[str]:
    """Join the parts of each position: `["XO.", ".X.", "...", "O"]` gives `["XO. .X. ... O"]`."""
    joined: list[str] = []
    for word in words:
        if joined and _continues(joined[-1], word) and not os.path.isfile(joined[-1]):
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


def _continues(position: str, word: str) -> bool:
    """Say whether `word` is the position's side to move, its last field, or more of its cells."""
    last_fields = [rules.last_field for rules in RULE_SETS.values() if rules.last_field]
    if any(re.fullmatch(field, word) for field in ["[XOxo]", *last_fields]):
        return True
    return _is_part_of_a_board(position) and _is_part_of_a_board(word)


def _is_part_of_a_board(text: str) -> bool:
    """Say whether `text` is some of a board's nine cells, but not all of them."""
    cell_count = len(re.findall(r"[^/|,;\s]", text))
    has_unwritten_cells = re.search(r"\s\s|[,;|]\s*[,;|]", text)  # as in X,O,,,X
    return could_be_a_board(text) and cell_count < 9 and not has_unwritten_cells
