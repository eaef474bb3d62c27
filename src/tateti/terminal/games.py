"""`tateti games`, which prints the library or adds a file's games to it."""

import io
import json
import sys
from contextlib import closing

from tateti.command_line.options import GamesOptions
from tateti.command_line.output import print_error
from tateti.errors import ExplainedError, UsageError
from tateti.game.game import Game
from tateti.game.pgn import (
    GameTextError,
    player_names,
    read_games,
    result_of,
    text_of_file,
    write_game,
)
from tateti.rules import DEFAULT_RULES
from tateti.saving.storage import Storage, home_folder
from tateti.text.language import Translator


def run_games(options: GamesOptions, translate: Translator) -> int:
    """Run the command, and return 1 if any game could not be read or kept, or else 0."""
    if options.add is not None and options.json:
        raise UsageError.because("games.add_and_json")
    with closing(Storage(home_folder())) as storage:
        storage.load()
        storage.guard()  # it moves in the game that an earlier release saved
        if options.add is None:
            is_whole = _print_games(storage, options, translate)
        else:
            is_whole = _add_games(storage, options.add, options.rules, translate)
    for problem in storage.problems:
        print_error(problem.explain(translate))
    return 0 if is_whole else 1


def games_in_file(name: str, rules: str, translate: Translator) -> tuple[list[Game], bool]:
    """Return a file's games, and whether all were read. Print an error for each that was not.

    Raises UsageError if the file itself cannot be read.
    """
    try:
        found = list(read_games(text_of_file(name), rules, translate))
    except ExplainedError as error:
        raise UsageError(error.explain(translate)) from error
    errors = [error for error in found if isinstance(error, GameTextError)]
    if not found:
        errors.append(GameTextError.because("game_text.none"))
    for refusal in errors:
        print_error(f"{name}: {refusal.explain(translate)}")
    return [game for game in found if isinstance(game, Game)], not errors


def _print_games(storage: Storage, options: GamesOptions, translate: Translator) -> bool:
    """Print the library, oldest first. Return whether all of it could be read."""
    rows = storage.ask_library(lambda library: library.oldest_first(options.rules), None)
    if rows is None:
        return False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows' own would spoil some names in a file
    printed = damaged = 0
    for row in rows:
        if row is None:
            damaged += 1
            continue
        printed += 1
        print(json.dumps(_as_json(row.game)) if options.json else write_game(row.game))
    if damaged:
        print_error(translate.plural("games.damaged", damaged))
    elif not printed and not options.json:
        print_error(translate("games.empty"))
    return not damaged


def _as_json(game: Game) -> dict[str, object]:
    return {
        "rules": game.start.rules,
        "date": game.date and game.date.isoformat(),
        "players": player_names(game),
        "result": result_of(game),
        "moves": game.moves[: game.played],
        "level": game.level if any(seat.player for seat in game.seats.values()) else None,
        "start": str(game.start),
    }


def _add_games(storage: Storage, name: str, rules: str | None, translate: Translator) -> bool:
    """Add a file's games, and say how many were new. Return whether all were read and kept."""
    games, is_whole = games_in_file(name, rules or DEFAULT_RULES, translate)
    played = [game.as_saved for game in games if game.person_has_moved]
    added = storage.ask_library(lambda library: library.add(played), None) if played else 0
    if added is None:
        return False
    print(translate.plural("games.added", added))
    if known := len(played) - added:
        print(translate.plural("games.known", known))
    if unplayed := len(games) - len(played):
        print(translate.plural("games.unplayed", unplayed))
    return is_whole
