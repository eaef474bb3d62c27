"""Turns the options of the window and of `tateti text` into settings and a game controller."""

import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from tateti.background import NEVER_STOP, StopSignal
from tateti.command_line.options import BOT_SECONDS, PlayOptions, position_argument, value_of
from tateti.errors import SymbolError, UsageError, quoted
from tateti.game.game import COMPUTER, TWO_PLAYERS, Game
from tateti.game.person import clean_name, name_key
from tateti.game.pgn import read_one_game
from tateti.game.settings import Settings
from tateti.game.symbols import BUILT_IN, Symbol, SymbolPair, named_symbol
from tateti.players.base import Player
from tateti.playing.controller import GameController
from tateti.position import Position
from tateti.saving.state import Listener, SavedData
from tateti.text.characters import is_emoji
from tateti.text.language import load_language
from tateti.text_files import read_text

_OPTIONS_THAT_START_A_GAME = ("mode", "level", "rules", "first", "first_to", "position", "opponent")


def asks_for_a_game(options: PlayOptions) -> bool:
    """Say whether the window should skip the set-up screen, because an option describes a game."""
    describes_a_game = any(getattr(options, name) for name in _OPTIONS_THAT_START_A_GAME)
    return describes_a_game and options.game is None


def given_game(options: PlayOptions, rules: str) -> Game | None:
    """Return the game that `--game` names, if it was given. Raises UsageError.

    `rules` is the rule set of a game that names none.
    """
    if options.game is None:
        return None
    for name in ("mode", "level", "position", "opponent"):
        if getattr(options, name) is not None:
            raise UsageError.because("games.game_and_option", flag=f"--{name}")
    with value_of("--game"):
        return read_one_game(read_text(options.game), rules, load_language(options.lang))


def new_controller(
    options: PlayOptions, saved: SavedData, listener: Listener, in_terminal: bool = False
) -> tuple[GameController, Position | None]:
    """Return a controller with no opponent yet, and any `--position`. Raises UsageError."""
    controller = GameController(saved, given_settings(options, in_terminal), options.seed, listener)
    if options.position is None:
        return controller, None
    return controller, position_argument(options.position, controller.settings.rules)


def given_settings(options: PlayOptions, in_terminal: bool = False) -> dict[str, Any]:
    """Return the settings that the options give for this run, by name. Raises UsageError."""
    given = {name: value for name in Settings._fields if (value := getattr(options, name, None))}
    if options.symbols:
        given["symbols"] = _read_symbols(options.symbols, in_terminal)
    if options.names:
        given["names"] = _read_names(options.names)

    if options.opponent is not None:
        if given.setdefault("mode", COMPUTER) == TWO_PLAYERS:
            raise UsageError.because("usage.opponent_and_friend")
        if not options.opponent.strip():
            raise UsageError.because("usage.no_bot")
    elif options.call is not None or options.protocol:
        flag = "--protocol" if options.protocol else "--call"
        raise UsageError.because("usage.needs_opponent", flag=flag)
    return given


def _read_names(texts: Sequence[str]) -> tuple[str, str]:
    with value_of("--names"):
        first, second = (clean_name(text) for text in texts)
    if first and name_key(first) == name_key(second):
        raise UsageError.because("usage.same_name")
    return first, second


def _read_symbols(texts: Sequence[str], in_terminal: bool) -> SymbolPair:
    with value_of("--symbols"):
        first, second = (_read_symbol(text, in_terminal) for text in texts)
    if first == second:
        raise UsageError.because("usage.same_symbol")
    return first, second


def _read_symbol(text: str, in_terminal: bool) -> Symbol:
    """Read an emoji, the name of a built-in symbol, one character, or the path of a picture."""
    if is_emoji(text):
        if in_terminal:
            return Symbol(text)  # the terminal draws it with its own font
        from tateti.saving.emoji import emoji_symbol  # it loads Pillow, which is heavy

        return emoji_symbol(text)
    try:
        return named_symbol(text)
    except SymbolError:
        if len(text) <= 1:
            raise
    if text.isalnum() and not os.path.lexists(text):  # a mistyped name, more likely than a file
        raise SymbolError.because("usage.symbol", text=quoted(text), symbols=", ".join(BUILT_IN))
    from tateti.saving.pictures import import_picture  # few launches need it

    return import_picture(Path(text))


def open_opponent(
    options: PlayOptions, rules: str, stop: StopSignal = NEVER_STOP
) -> AbstractContextManager[Player]:
    """Start the program that `--opponent` names. Raises FatalError if it cannot be started."""
    assert options.opponent is not None
    # The checker is heavy, and most games need none of it.
    from tateti.checking.failures import BotError, cannot_start
    from tateti.checking.loading import open_bot

    program = options.opponent
    try:
        return open_bot(program, BOT_SECONDS, options.call, options.protocol, rules, stop=stop)
    except BotError as error:
        raise cannot_start(program, error) from error
