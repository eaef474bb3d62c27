"""The options of each command, as one class for each.

An attribute is the option of the same name, so `--first-to 3` gives `first_to=3`. Its line of help
is in `usage.toml`: `first-to` under `[usage_COMMAND]`, or else under `[usage_option]`.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from tateti.analysis import METHODS
from tateti.command_line.values import Option, choice, duration, switch, text, whole_number
from tateti.errors import ExplainedError, InvalidPositionError, UsageError, quoted
from tateti.game.game import MOST_WINS
from tateti.game.settings import CHOICES, Settings
from tateti.players.ladder import TOP_STEP
from tateti.players.levels import LEVELS
from tateti.position import Position
from tateti.rules import DEFAULT_RULES, RULE_SETS
from tateti.text.language import Translator, shipped_languages

WINDOW = "window"  # the command that runs when none is named
BOT_SECONDS = 60  # the time that a program gets for each move
DOT_DEPTH = 2  # the plies that `explore --dot` prints
PROTOCOLS = ("codingame",)

_USUAL = Settings()
_ANY_NUMBER = sys.maxsize

Run = Callable[[Any, Translator], int | None]  # takes the options; None means that all went well


class Command(NamedTuple):
    """A command's options, the function that runs it, and its other names."""

    options_class: type["Options"]
    run: Run
    aliases: Sequence[str] = ()


class Options:
    """The options that every command has, and how many other arguments it takes."""

    most_operands = 0
    takes_positions = False  # as its operands

    operands: Sequence[str] = ()  # the arguments that are not options, such as positions
    lang: str | None = choice(shipped_languages())
    version: bool = switch()
    help: bool = switch()

    def __init__(self, **given: object) -> None:
        """Set each option to the value that was given for it, or else to its default."""
        defaults = {name: option.default for name, option in self.declared().items()}
        vars(self).update(defaults | given)

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """Return the command's options by name: its own first, and then the common ones."""
        attributes = [item for ancestor in cls.__mro__ for item in vars(ancestor).items()]
        return {name: value for name, value in attributes if isinstance(value, Option)}


class WithProtocol(Options):
    """Options that include `--protocol`, which turns `ultimate` into CodinGame's version of it."""

    rules: str | None
    protocol: str | None

    def __init__(self, **given: object) -> None:
        super().__init__(**given)
        if self.protocol and self.rules and RULE_SETS[self.rules].has_small_boards:
            self.rules = next(name for name, rules in RULE_SETS.items() if rules.by_majority)


class PlayOptions(WithProtocol):
    """The options of the window and of `tateti text`. None leaves a setting as it was saved."""

    rules: str | None = choice(RULE_SETS, usual=_USUAL.rules)
    mode: str | None = choice(CHOICES["mode"], usual=_USUAL.mode)
    level: str | None = choice(CHOICES["level"], usual=_USUAL.level, up_to=TOP_STEP)
    first: str | None = choice(CHOICES["first"], usual=_USUAL.first)
    first_to: int | None = whole_number(least=1, most=MOST_WINS)
    symbols: Sequence[str] | None = text("A", "B", usual="x o")
    names: Sequence[str] | None = text("A", "B")
    opponent: str | None = text("BOT")
    call: str | None = text("EXPRESSION")
    protocol: str | None = choice(PROTOCOLS)
    position: str | None = text("TEXT")
    game: str | None = text("FILE")
    seed: int | None = whole_number()
    theme: str | None = choice(CHOICES["theme"], usual=_USUAL.theme)
    mute: bool = switch()


class AnalyseOptions(Options):
    """The options of `tateti analyse`. The operands are positions and names of files."""

    most_operands, takes_positions = _ANY_NUMBER, True
    rules: str = choice(RULE_SETS, default=DEFAULT_RULES)
    json: bool = switch()
    seconds: float | None = duration()
    columns: str | None = text("NAMES")
    marks: str | None = text("MARKS")


class ExploreOptions(Options):
    """The options of `tateti explore`. The operand, if there is one, is a position."""

    most_operands, takes_positions = 1, True
    rules: str | None = choice(RULE_SETS, usual=DEFAULT_RULES)
    method: str = choice(METHODS, default=METHODS[0])
    horizon: int | None = whole_number(least=1)
    dot: bool = switch()
    depth: int | None = whole_number(least=0, usual=DOT_DEPTH)
    output: str | None = text("FILE")
    theme: str | None = choice(CHOICES["theme"], usual=_USUAL.theme)
    mute: bool = switch()


class CheckOptions(WithProtocol):
    """The options of `tateti check`. The operands are the programs to check."""

    most_operands = _ANY_NUMBER
    rules: str = choice(RULE_SETS, default=DEFAULT_RULES)
    side: str | None = choice(("X", "O", "both"))
    seconds: float = duration(default=BOT_SECONDS)
    call: str | None = text("EXPRESSION")
    protocol: str | None = choice(PROTOCOLS)
    position: str | None = text("TEXT")
    games: int | None = whole_number(least=1)
    level: str | None = choice(LEVELS, up_to=TOP_STEP)
    json: bool = switch()
    csv: str | None = text("FILE")
    feedback: str | None = text("FOLDER")


class GamesOptions(Options):
    """The options of `tateti games`."""

    json: bool = switch()
    add: str | None = text("FILE")
    rules: str | None = choice(RULE_SETS)


class PeopleOptions(Options):
    """The options of `tateti people`."""

    json: bool = switch()
    rename: Sequence[str] | None = text("OLD", "NEW")
    remove: str | None = text("NAME")


class ReviewOptions(Options):
    """The options of `tateti review`. The operands are names of files."""

    most_operands = _ANY_NUMBER
    rules: str = choice(RULE_SETS, default=DEFAULT_RULES)
    json: bool = switch()


class PuzzleOptions(Options):
    """The options of `tateti puzzle`. With no seed, it is today's puzzle."""

    rules: str = choice(RULE_SETS, default=DEFAULT_RULES)
    moves: int | None = whole_number()
    seed: int | None = whole_number()
    json: bool = switch()


class ShortcutOptions(Options):
    """The options of `tateti shortcut`."""

    remove: bool = switch()


@contextmanager
def value_of(flag: str) -> Iterator[None]:
    """Turn an ExplainedError of the `with` block into a UsageError that names this option."""
    try:
        yield
    except ExplainedError as error:
        raise UsageError.because("usage.wrong_value", flag=flag, cause=error) from error


def position_argument(written: str, rules: str) -> Position:
    """Read a position from the command line. Raises UsageError, with the cause, if it is wrong."""
    try:
        return Position(written, rules=rules)
    except InvalidPositionError as error:
        raise UsageError.because("usage.position", text=quoted(written), cause=error) from error
