"""From the play options to a match, for the window and for `text`."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from tateti.errors import SymbolError, quoted
from tateti.game.changes import Listener, SavedData
from tateti.game.controller import GameController
from tateti.game.game import COMPUTER, TWO_PLAYERS
from tateti.game.settings import Settings
from tateti.game.symbols import BUILT_IN, Symbol, clean_name, named_symbol
from tateti.players.base import Player
from tateti.terminal.grammar import BOT_SECONDS, WINDOW
from tateti.terminal.options import UsageError, position_argument
from tateti.text.characters import is_emoji
from tateti.text.language import load_language

_STARTING = ("mode", "level", "rules", "first", "first_to", "position", "opponent")


@contextmanager
def open_controller(
    options: SimpleNamespace, saved: SavedData, listener: Listener = lambda change: None
) -> Iterator[GameController]:
    """The opponent's program runs for as long as this is open."""
    settings = given_settings(options)
    start = None
    if options.position is not None:
        rules = options.rules or saved.settings.rules
        start = position_argument(options.position, rules, load_language(options.lang))
    with _open_opponent(options.opponent) as bot:
        controller = GameController(saved, settings, options.seed, listener, bot)
        asks_for_a_game = any(getattr(options, name) for name in _STARTING)
        if options.command == "text" or (options.command == WINDOW and asks_for_a_game):
            controller.start_first_game(start)
        yield controller


def given_settings(options: SimpleNamespace) -> dict[str, Any]:
    given = {name: value for name in Settings._fields if (value := getattr(options, name, None))}
    if "symbols" in given:
        drawn = options.command == WINDOW
        given["symbols"] = _pair(options, "symbols", lambda text: _symbol(text, drawn))
        if given["symbols"][0] == given["symbols"][1]:
            raise UsageError.because("usage.same_symbol")
    if "names" in given:
        given["names"] = first, second = _pair(options, "names", clean_name)
        if first and first == second:
            raise UsageError.because("usage.same_name")
    if options.opponent is not None:
        if given.setdefault("mode", COMPUTER) == TWO_PLAYERS:
            raise UsageError.because("usage.opponent_and_friend")
        if not options.opponent.strip():
            raise UsageError.because("usage.no_bot")
    return given


def _pair(options: SimpleNamespace, name: str, read: Callable[[str], object]) -> tuple[object, ...]:
    try:
        return tuple(map(read, getattr(options, name)))
    except SymbolError as error:
        cause = error.explain(load_language(options.lang))
        raise UsageError(f"--{name}: {cause}") from error


def _symbol(text: str, drawn: bool) -> Symbol:
    if is_emoji(text) and not drawn:
        return Symbol(text)  # the terminal has its own font
    if is_emoji(text):
        from tateti.saving.emoji import emoji_symbol

        return emoji_symbol(text)
    try:
        return named_symbol(text)
    except SymbolError:
        if len(text) <= 1:
            raise
    if text.isalnum() and not os.path.lexists(text):
        raise UsageError.because("usage.symbol", text=quoted(text), symbols=", ".join(BUILT_IN))
    from tateti.saving.pictures import import_picture

    return import_picture(Path(text))


def _open_opponent(spec: str | None) -> AbstractContextManager[Player | None]:
    if spec is None:
        return nullcontext()
    from tateti.checking.loading import open_bot

    return open_bot(spec, BOT_SECONDS)
