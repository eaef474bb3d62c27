"""`tateti games`, which prints the library or adds a file's games to it."""

import json
from contextlib import closing, suppress
from pathlib import Path

from tateti.command_line.options import GamesOptions
from tateti.command_line.output import print_error, print_in_utf8, print_result
from tateti.errors import IllegalMoveError, UsageError
from tateti.game.game import Game
from tateti.game.pgn import GameTextError, player_names, read_games, result_of, write_game
from tateti.rules import DEFAULT_RULES
from tateti.saving import adding, library
from tateti.saving.storage import Storage, home_folder
from tateti.text.language import Translator
from tateti.text_files import read_text


def run_games(options: GamesOptions, translate: Translator) -> int:
    """Run the command, and return 1 if any game could not be read or kept, or else 0."""
    if options.add is not None and options.json:
        raise UsageError.because("games.add_and_json")
    with closing(Storage(home_folder())) as storage:
        storage.guard()  # damage that hides a game must be found before any is printed
        if options.add is None:
            is_whole = _print_games(storage, options, translate)
        else:
            is_whole = _add_games(storage, options.add, options.rules, translate)
    return 0 if report_problems(storage, translate) and is_whole else 1


def report_problems(storage: Storage, translate: Translator) -> bool:
    """Print what a closed storage has to tell, and return whether nothing was lost."""
    for problem in storage.problems:
        if problem.key != "storage.busy":  # closing has waited for the other Tateti
            print_error(problem.explain(translate))
    if storage.failure:
        print_error(storage.failure.explain(translate))
    return not (storage.file.lost_games or storage.failure)


def games_in_file(name: str, rules: str, translate: Translator) -> tuple[list[Game], bool]:
    """Return a file's games, and whether all were read. Print an error for each that was not.

    Raises UsageError if the file itself cannot be read.
    """
    found = list(read_games(read_text(name), rules, translate))
    errors = [error for error in found if isinstance(error, GameTextError)]
    if not found:
        errors.append(GameTextError.because("game_text.none"))
    for refusal in errors:
        print_error(f"{name}: {refusal.explain(translate)}")
    return [game for game in found if isinstance(game, Game)], not errors


def _print_games(storage: Storage, options: GamesOptions, translate: Translator) -> bool:
    """Print the library, oldest first. Return whether all of it could be read."""
    rules = options.rules
    found = storage.ask(lambda db: (library.newest(db, rules), library.count(db, rules)), None)
    if found is None:
        return False
    rows, missing = found
    print_in_utf8()  # Windows' own encoding would spoil some names in a file
    for row in reversed(rows):
        with suppress(IllegalMoveError):
            game = Game(row.saved)
            print_result(json.dumps(_as_json(game)) if options.json else write_game(game))
            missing -= 1
    if missing:
        print_error(translate.plural("games.unplayable", missing))
    elif not rows and not options.json:
        print_error(translate("games.empty"))
    return not missing


def _as_json(game: Game) -> dict[str, object]:
    return {
        "id": game.id,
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
    if adding.is_library(Path(name)):
        added = adding.add_library(storage, Path(name))
    else:
        added = adding.add_text(storage, read_text(name), rules or DEFAULT_RULES, translate)
    for refusal in added.errors:
        print_error(f"{name}: {refusal.explain(translate)}")
    if added.tally is not None:
        print_result("\n".join(added.summary(translate)))
    return added.tally is not None and not added.errors
