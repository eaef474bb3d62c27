"""Adds the games of a text, or of another library's file, and says what became of them."""

from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tateti.errors import quoted
from tateti.game.game import Game
from tateti.game.messages import News
from tateti.game.pgn import GameTextError, read_games
from tateti.saving import importing, library, people, rescue
from tateti.saving.database import FORMAT, Database, NewerFormatError
from tateti.saving.storage import Storage
from tateti.text.language import Translator
from tateti.text_files import UnreadableFileError


class Added(NamedTuple):
    """What became of a file's games."""

    tally: Counter[News] | None  # None if the library could not be written
    errors: list[GameTextError]  # why some could not be read
    unplayed: int = 0  # how many were left out, because no person has moved in them

    def summary(self, translate: Translator) -> list[str]:
        """Return a sentence for how many were added, and one for each other thing that happened."""
        tally = self.tally or Counter()
        others = {
            "parted": tally[News.OTHER_MOVES],
            "known": tally[News.NOTHING],
            "unplayed": self.unplayed,
        }
        return [
            translate.plural("games.added", tally.total() - tally[News.NOTHING]),
            *(translate.plural(f"games.{kind}", n) for kind, n in others.items() if n),
        ]


def add_text(storage: Storage, text: str, rules: str, translate: Translator) -> Added:
    """Add a text's games, and wait until they are written. `rules` is for those that name none."""
    games, errors, unplayed = [], [], 0
    for game in read_games(text, rules, translate):
        if not isinstance(game, Game):
            errors.append(game)
        elif game.person_has_moved or game.resigned:
            games.append(game.as_saved)
        else:
            unplayed += 1
    if not (games or errors or unplayed):
        errors.append(GameTextError.because("game_text.none"))
    tally = storage.write_and_wait(partial(library.add, games=games)) if games else Counter()
    return Added(tally, errors, unplayed)


def is_library(path: Path) -> bool:
    """Say whether a file is meant as a library. One that was set aside may have lost its header."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return path.suffix == ".sqlite" or file.read(16) == b"SQLite format 3\0"
    return False


def add_library(storage: Storage, path: Path) -> Added:
    """Add all that can be read of another library: its games, and its people with their progress.

    Raises UnreadableFileError if it is no library, or is from a later release.
    """
    name = quoted(str(path), limit=200)
    try:
        contents = rescue.read_file(path)
    except NewerFormatError as error:
        raise UnreadableFileError.because("games.newer_library", file=name) from error
    except OSError as error:
        raise UnreadableFileError.because("file.cannot_read", file=name, cause=error) from error
    if not contents.format:
        raise UnreadableFileError.because("games.no_library", file=name)
    read = library.kept_games if contents.format == FORMAT else importing.old_games
    rows = list(read(contents.rows["games"]))
    rows.sort(key=lambda row: (row.last_played, row.number))
    # Nobody has moved in them at this computer, so they are in none of its scores.
    games = [row.saved._replace(moved_here=False, side_here=None) for row in rows]

    def add(database: Database) -> Counter[News]:
        people.add_progress(database, contents.rows)
        return library.add(database, games)

    errors = []
    if "games" not in contents.sizes:
        errors.append(GameTextError.because("games.some_unread"))
    elif (lost := contents.sizes["games"] - len(games)) > 0:
        errors.append(GameTextError.because("games.unread", lost=lost))
    return Added(storage.write_and_wait(add), errors)
