"""Exports and imports games as text, through the clipboard or a file dropped on the window.

Parsing and library lookups run in the background, because a text may hold thousands of games.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tateti.errors import ExplainedError, InvalidPositionError
from tateti.game.game import TWO_PLAYERS, Game
from tateti.game.messages import Arrival, News, compare
from tateti.game.pgn import holds_several, read_one_game, write_game
from tateti.game.phrases import state_text
from tateti.game.scanning import looks_like_a_game
from tateti.game.settings import Settings
from tateti.position import Position
from tateti.saving import adding, library
from tateti.saving.adding import Added
from tateti.saving.storage import Storage
from tateti.text_files import UnreadableFileError, decode_text, read_text
from tateti.ui.screen import LONGEST_SHORT_TEXT, ScreenStack
from tateti.ui.screens.parting import PartingPopup
from tateti.ui.toolkit.events import key_text

COPY_KEY = "ctrl+shift+c"
PASTE_KEY = "ctrl+v"


def copy_game(stack: ScreenStack, game: Game) -> None:
    """Copy a game to the clipboard and show a notice. A game by message includes instructions."""
    translate, text = stack.controller.translate, write_game(game)
    if game.side_here:
        text += f"\n{translate('sharing.how_to_open')}\n"
    stack.desktop.copy(text)
    awaits_reply = game.mode == TWO_PLAYERS and not game.outcome
    notice = "sharing.copied_for_friend" if awaits_reply else "sharing.copied"
    stack.show_notice(translate(notice, key=key_text(translate, PASTE_KEY)))


def paste(stack: ScreenStack) -> None:
    """Import the clipboard's games in the background, or pass other text to the top screen."""
    text = stack.desktop.paste()
    if is_a_game(stack, text):
        _open(stack, partial(_read, stack, _rules_showing(stack), text))
    else:
        stack.screens[-1].paste(text[:LONGEST_SHORT_TEXT])


def is_a_game(stack: ScreenStack, text: str) -> bool:
    """Say whether pasted text looks like a game record and is not a valid position."""
    beginning = text[:LONGEST_SHORT_TEXT]
    if not looks_like_a_game(beginning):
        return False
    with suppress(InvalidPositionError):  # a position in decimals, "1.0, 0.0, ...", begins alike
        Position(beginning, rules=_rules_showing(stack))
        return False
    return True


def paste_game(stack: ScreenStack) -> None:
    """Import the clipboard's games, or show a notice that a game must be copied first."""
    if is_a_game(stack, stack.desktop.paste()):
        paste(stack)
    else:
        stack.show_notice(stack.controller.translate("sharing.copy_first"))


def holds_games(name: str) -> bool:
    """Say whether a dropped file seems to hold games, judging by its name or its first bytes."""
    if not os.path.isfile(name):
        return False
    if name.lower().endswith((".pgn", ".txt")) or adding.is_library(Path(name)):
        return True
    with suppress(OSError, UnreadableFileError), open(name, "rb") as file:
        return looks_like_a_game(decode_text(file.read(LONGEST_SHORT_TEXT), name))
    return False


def open_file(stack: ScreenStack, name: str) -> None:
    """Import a file's games into the library in the background. Show the game, or My games."""
    rules = _rules_showing(stack)
    if adding.is_library(Path(name)):
        _open(stack, partial(adding.add_library, stack.storage, Path(name)))
    else:
        _open(stack, lambda: _read(stack, rules, read_text(name)))


def look_up(storage: Storage, game: Game, settings: Settings) -> Arrival:
    """Compare a game with the library, blocking on the disk, and return it ready to play."""
    sent = game.as_saved
    arrival = storage.ask(partial(library.look_up, game=sent), compare(sent, []))
    return arrival.seated(settings.names[0])


def show_arrival(stack: ScreenStack, arrival: Arrival) -> None:
    """Save and show an imported game. Ask first if it alters a move or plays the user's side."""
    if arrival.doubt is None:
        _accept(stack, arrival)
    else:
        stack.pop_up(PartingPopup(stack, arrival, partial(_accept, stack, arrival)))


def _accept(stack: ScreenStack, arrival: Arrival) -> None:
    """Save an imported game if a person moved in it. Show it as the current game or in review."""
    controller, translate = stack.controller, stack.controller.translate
    game = controller.receive(arrival)
    if game is controller.current:
        stack.show_game()
        if arrival.news == News.NOTHING and game.side_here:
            stack.show_notice(translate("sharing.no_news"))
        elif game.played:
            stack.play_sound("move")
    elif game.played:
        stack.return_to("game", "my_games")
        stack.open("review", game)
        stack.show_notice(state_text(translate, controller.seats_for(game), game))
    else:
        stack.show_notice(translate("sharing.no_moves"))


def _rules_showing(stack: ScreenStack) -> str:
    position = stack.screens[-1].position
    return position.rules if position else stack.controller.settings.rules


def _read(stack: ScreenStack, rules: str, text: str) -> Arrival | Added:
    """Parse `text` and save its games; a lone game may be left unsaved. Raises ExplainedError."""
    controller, storage = stack.controller, stack.storage
    if holds_several(text):
        added = adding.add_text(storage, text, rules, controller.translate)
        if added.errors and added.tally == {}:
            raise added.errors[0]
        return added
    game = read_one_game(text, rules, controller.translate)
    arrival = look_up(storage, game, controller.settings)
    if arrival.doubt is None and game.person_has_moved:
        # Save it now, because the window may close before the game is shown.
        storage.write(partial(library.keep, before=arrival.before, after=arrival.game))
    return arrival


def _open(stack: ScreenStack, read: Callable[[], Arrival | Added]) -> None:
    """Run `read` in the background, then show its result or error. Quitting waits for `read`."""
    translate, promised = stack.controller.translate, stack.storage.promised(read)

    def show(found: Arrival | Added) -> None:
        if isinstance(found, Arrival):
            show_arrival(stack, found)
        elif found.tally is not None:  # Otherwise the storage has reported the error.
            errors = [error.explain(translate) for error in found.errors[:1]]
            if len(found.errors) > 1:
                errors.insert(0, translate("sharing.unread", count=len(found.errors)))
            elif errors:
                errors.insert(0, translate("sharing.one_unread"))
            stack.refresh()  # The imported games may have added people.
            stack.show_my_games()
            stack.show_notice(" ".join([*found.summary(translate), *errors]))

    def refuse(error: ExplainedError) -> None:
        stack.show_notice(translate("sharing.not_opened", reason=error))

    stack.new_task().start(lambda stop: promised(), show, refuse)
