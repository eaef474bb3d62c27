"""Games that leave and enter the window as text: copied, pasted, or dropped as a file.

A text is read, and looked for in the library, in the background, because it may hold thousands of
games.
"""

import os
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from tateti.background import StopSignal
from tateti.errors import ExplainedError, InvalidPositionError
from tateti.game.game import TWO_PLAYERS, Game, SavedGame
from tateti.game.pgn import (
    GameTextError,
    looks_like_a_game,
    read_games,
    read_one_game,
    text_of_file,
    write_game,
)
from tateti.learn.phrases import state_text
from tateti.position import Position
from tateti.reading.lines import open_lines
from tateti.saving.storage import Storage
from tateti.text.language import Translator
from tateti.ui.screen import LONGEST_SHORT_TEXT, ScreenStack
from tateti.ui.toolkit.events import key_text

COPY_KEY = "ctrl+shift+c"
PASTE_KEY = "ctrl+v"


class OneGame(NamedTuple):
    """A game that was read from text."""

    game: SavedGame
    kept: SavedGame | None  # the library's copy, which it equals or continues


class SeveralGames(NamedTuple):
    """What became of the games of a text that held more than one."""

    added: int | None  # None if the library could not be written
    known: int  # how many the library had already
    errors: list[GameTextError]  # one for each game that could not be read


def copy_game(stack: ScreenStack, game: Game) -> None:
    """Copy a game to the clipboard, and say so."""
    translate = stack.controller.translate
    stack.desktop.copy(write_game(game))
    awaits_reply = game.mode == TWO_PLAYERS and not game.outcome
    notice = "sharing.copied_for_friend" if awaits_reply else "sharing.copied"
    stack.show_notice(translate(notice, key=key_text(translate, PASTE_KEY)))


def paste(stack: ScreenStack) -> None:
    """Open the game that is on the clipboard. Any other text goes to the screen that is showing."""
    text = stack.desktop.paste()
    if is_a_game(stack, text):
        _open_text(stack, lambda: text)
    else:
        stack.screens[-1].paste(text[:LONGEST_SHORT_TEXT])


def is_a_game(stack: ScreenStack, text: str) -> bool:
    """Say whether a pasted text is meant as a game."""
    beginning = text[:LONGEST_SHORT_TEXT]
    # A position that is written in decimals, "1.0, 0.0, ...", begins as a game does.
    return looks_like_a_game(beginning) and not _is_position(beginning, _rules_showing(stack))


def holds_games(path: str) -> bool:
    """Say whether a dropped file is meant as games, by its name or by how it begins."""
    if not os.path.isfile(path):
        return False
    if path.lower().endswith((".pgn", ".txt")):
        return True
    try:
        return looks_like_a_game("\n".join(islice(open_lines(path), 5)))
    except ExplainedError:  # it is not text
        return False


def open_file(stack: ScreenStack, path: str) -> None:
    """Open the game in a file. If it holds several, add them to the library and show My games."""
    _open_text(stack, partial(text_of_file, path))


def look_up(storage: Storage, game: Game) -> OneGame:
    """Look for a game in the library. This waits for the disk."""
    saved_game = game.as_saved
    kept = storage.ask_library(lambda library: library.earlier_copy(saved_game), None)
    return OneGame(saved_game, kept)


def show_received(stack: ScreenStack, found: OneGame) -> None:
    """Keep a game that was read, and show it to be played on, or in the review if it is over.

    A friend's last move in the open game is shown on the board, so that the ending is seen.
    """
    controller = stack.controller
    was_under_way = controller.current is not None and not controller.current.outcome
    game = controller.receive(found.game, found.kept)
    if game is controller.current:
        stack.show_game()
    if game is controller.current and was_under_way and game.played:
        stack.play_sound("move")
    elif game.outcome and game.played:
        stack.return_to("game", "my_games")
        stack.open("review", game)
        stack.show_notice(state_text(controller.translate, controller.settings_for(game), game))
    elif game.outcome:
        stack.show_notice(controller.translate("sharing.no_moves"))
    elif game.played:
        stack.play_sound("move")


def _rules_showing(stack: ScreenStack) -> str:
    position = stack.screens[-1].position
    return position.rules if position else stack.controller.settings.rules


def _is_position(text: str, rules: str) -> bool:
    try:
        Position(text, rules=rules)
    except InvalidPositionError:
        return False
    return True


def _open_text(stack: ScreenStack, get_text: Callable[[], str]) -> None:
    translate, rules = stack.controller.translate, _rules_showing(stack)

    def read(stop: StopSignal) -> OneGame | SeveralGames:
        return _read(get_text(), rules, translate, stack.storage)

    def show(found: OneGame | SeveralGames) -> None:
        if isinstance(found, OneGame):
            show_received(stack, found)
        elif found.added is not None:  # otherwise the storage has said what went wrong
            stack.show_my_games()
            stack.show_notice(_summary(translate, found))

    def refuse(error: ExplainedError) -> None:
        stack.show_notice(translate("sharing.not_opened", reason=error.explain(translate)))

    stack.new_task().start(read, show, refuse)


def _read(text: str, rules: str, translate: Translator, storage: Storage) -> OneGame | SeveralGames:
    """Look up the text's one game, or add its several. Raises an ExplainedError if it has none."""
    found = list(read_games(text, rules, translate))
    games = [game for game in found if isinstance(game, Game)]
    if len(found) == 1 or not games:  # `read_one_game` words an error without the game's number
        return look_up(storage, read_one_game(text, rules, translate))
    played = [game.as_saved for game in games if game.person_has_moved]
    added = storage.ask_library(lambda library: library.add(played), None)
    errors = [error for error in found if isinstance(error, GameTextError)]
    return SeveralGames(added, len(played) - (added or 0), errors)


def _summary(translate: Translator, found: SeveralGames) -> str:
    """Return how many games were added, how many were known, and why the first bad one is bad."""
    sentences = [translate.plural("games.added", found.added or 0)]
    if found.known:
        sentences.append(translate.plural("games.known", found.known))
    if found.errors:
        sentences.append(translate.plural("sharing.unread", len(found.errors)))
        sentences.append(found.errors[0].explain(translate))
    return " ".join(sentences)
