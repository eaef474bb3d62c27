"""What the command line asked for: one class of options for each command.

A field has its option's name, so `--first-to 3` gives `first_to=3`. An option that was not given
keeps the default that is written here. `cli.py` says how each option is read.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from tateti.analysis import METHODS
from tateti.errors import ExplainedError, InvalidPositionError, quoted
from tateti.position import Position
from tateti.rules import DEFAULT_RULES
from tateti.text.language import Translator

BOT_SECONDS = 60  # the time that a program gets for each move
DOT_DEPTH = 2  # the plies that `explore --dot` prints


class UsageError(ExplainedError):
    """A wrong option or value. The program ends with status 2."""


@dataclass(frozen=True)
class Options:
    """What every command has."""

    operands: Sequence[str] = ()  # the arguments that are not options, such as positions
    lang: str | None = None


@dataclass(frozen=True)
class PlayOptions(Options):
    """The options of the window and of `tateti text`. None leaves a setting as it was saved."""

    rules: str | None = None
    mode: str | None = None
    level: str | None = None
    first: str | None = None
    first_to: int | None = None
    symbols: Sequence[str] | None = None
    names: Sequence[str] | None = None
    opponent: str | None = None
    call: str | None = None
    protocol: str | None = None
    position: str | None = None
    game: str | None = None
    seed: int | None = None
    theme: str | None = None
    mute: bool = False


@dataclass(frozen=True)
class AnalyseOptions(Options):
    """The options of `tateti analyse`. The operands are positions and names of files."""

    rules: str = DEFAULT_RULES
    json: bool = False
    seconds: float | None = None
    columns: tuple[str, ...] | None = None


@dataclass(frozen=True)
class ExploreOptions(Options):
    """The options of `tateti explore`. The operand, if there is one, is a position."""

    rules: str | None = None
    method: str = METHODS[0]
    horizon: int | None = None
    dot: bool = False
    depth: int | None = None
    output: str | None = None
    theme: str | None = None
    mute: bool = False


@dataclass(frozen=True)
class CheckOptions(Options):
    """The options of `tateti check`. The operands are the programs to check."""

    rules: str = DEFAULT_RULES
    side: str | None = None
    seconds: float = BOT_SECONDS
    call: str | None = None
    protocol: str | None = None
    position: str | None = None
    games: int | None = None
    level: str | None = None
    json: bool = False
    csv: str | None = None
    feedback: str | None = None


@dataclass(frozen=True)
class GamesOptions(Options):
    """The options of `tateti games`."""

    rules: str | None = None
    add: str | None = None
    json: bool = False


@dataclass(frozen=True)
class ReviewOptions(Options):
    """The options of `tateti review`. The operands are names of files."""

    rules: str = DEFAULT_RULES
    json: bool = False


@dataclass(frozen=True)
class PuzzleOptions(Options):
    """The options of `tateti puzzle`. With no seed, it is today's puzzle."""

    rules: str = DEFAULT_RULES
    moves: int | None = None
    seed: int | None = None
    json: bool = False


@dataclass(frozen=True)
class ShortcutOptions(Options):
    """The options of `tateti shortcut`."""

    remove: bool = False


def position_argument(text: str, rules: str, translate: Translator) -> Position:
    """Read a position from the command line. Raises UsageError, with the cause, if it is wrong."""
    try:
        return Position(text, rules=rules)
    except InvalidPositionError as error:
        cause = error.explain(translate)
        raise UsageError.because("usage.position", text=quoted(text), cause=cause) from error
