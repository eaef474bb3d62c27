"""Imports what releases before 2.0 saved: `tateti.json`, and the library of format 1.

The JSON may have been edited by hand, so each part of it is checked, and a bad one costs only
itself. Each format only added fields, and those that an older file lacks take their defaults.
"""

import datetime
import json
import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from tateti.game.game import (
    COMPUTER,
    MOST_WINS,
    RESULTS,
    TWO_PLAYERS,
    Game,
    SavedGame,
    Series,
    new_game_id,
)
from tateti.game.matched import MATCHED
from tateti.game.person import Person, clean_name
from tateti.game.settings import CHOICES, EVERY_LEVEL, RECENT_PICTURES, WindowState
from tateti.game.symbols import Symbol, named_symbol
from tateti.players.ladder import TOP_STEP
from tateti.players.levels import SEEDS
from tateti.position import Position
from tateti.rules import RULES
from tateti.saving import library, people, state
from tateti.saving.database import DamagedError, Database, Row, put
from tateti.saving.library import KeptGame
from tateti.saving.scores import pairing_of
from tateti.text.characters import is_emoji
from tateti.text.language import shipped_languages

_NONSENSE = (AttributeError, LookupError, TypeError, ValueError)  # what a bad value may raise
_LARGE = 10**9
_LONGEST_WINDOW_SIDE = 2**15


def old_games(rows: Iterable[Row]) -> list[KeptGame]:
    """Return the games in the rows of an old library, less any that make no sense."""
    games = []
    for number, *_, last_played, text in rows:
        with suppress(*_NONSENSE):
            game, counted = _game(json.loads(text))
            time = datetime.datetime.fromisoformat(last_played)
            games.append(KeptGame(number, game, time, counted))
    return games


def import_library(database: Database, rows: Mapping[str, list[Row]]) -> int:
    """Write an old library's games and Practice, and return how many games came over."""
    numbers = {library.write(database, game).number for game in old_games(rows.get("games", []))}
    people.add_progress(database, rows)
    for (number,) in rows.get("reviewed", []):
        if number in numbers:  # or the next game to get that number would own the row
            put(database, "reviewed", number)
    for number, ply, person, *rest in rows.get("mistakes", []):
        if number in numbers:
            put(database, "mistakes", number, ply, people.known_as(database, person), *rest)
    return len(numbers)


class OldSave:
    """A `tateti.json`, which is imported after any library."""

    def __init__(self, database: Database, data: bytes) -> None:
        """Raises DamagedError if the data is no such file."""
        try:
            self._parts = json.loads(data)  # json finds the encoding, and skips a BOM
            self._format = _number(self._parts["format"], 1, 3)
        except (*_NONSENSE, RecursionError) as error:
            raise DamagedError from error
        self._database = database
        self._bad: list[str] = []
        self._scores: dict[tuple[str, str], Counter[str]] = {}  # by rules, and level or TWO_PLAYERS
        self._last_results: dict[str, str | None] = {}  # of recent games by id; None after a reset

    def write(self) -> list[str]:
        """Write all that the file holds, and return the names of the parts that made no sense."""
        self._take_each("pictures", self._take_picture)
        self._take_each("settings", self._take_setting)
        self._take_each("people", self._take_person)
        self._take_each("matched", self._take_standing)
        self._take_each("scores", self._take_score)
        self._take_each("results", self._take_result)
        try:
            self._take_open_game(self._parts.get("game"))
        except _NONSENSE:
            self._bad.append("game")
        self._share_out_scores()
        return self._bad

    def _take_each(self, part: str, take: Callable[[Any, Any], None]) -> None:
        """Call `take(key, value)` for each entry of a list or an object, the last one first."""
        found = self._parts.get(part) or {}
        entries = enumerate(found if isinstance(found, list) else [found])
        for key, value in reversed(list(found.items() if isinstance(found, dict) else entries)):
            try:
                if value is not None:
                    take(key, value)
            except _NONSENSE:
                self._bad.append(f"{part}.{key}")

    def _symbol(self, name: str) -> Symbol:
        emoji = self._parts.get("emoji", {}).get(name, "")
        picture = Symbol(name, emoji=emoji if is_emoji(emoji) else "")
        return picture if picture.is_picture else named_symbol(name)

    def _take_picture(self, index: int, name: str) -> None:
        if (picture := self._symbol(name)).is_picture:
            recent = dict.fromkeys([picture, *state.read_settings(self._database).pictures])
            self._set(pictures=tuple(recent)[:RECENT_PICTURES])

    def _set(self, **fields: Any) -> None:
        state.change_settings(self._database, lambda settings: settings._replace(**fields))

    def _take_setting(self, name: str, value: Any) -> None:
        if name == "symbols":
            for symbol in value if self._format == 1 else ():  # it had no list of recent pictures
                self._take_picture(0, symbol)
            first, second = dict.fromkeys(map(self._symbol, value))  # they must differ
            value = first, second
        elif name == "names":
            value = _names(value)
        elif name == "window":
            size = (_number(value[side], 1, _LONGEST_WINDOW_SIDE) for side in ("width", "height"))
            maximised, full_screen = bool(value["maximised"]), bool(value["full_screen"])
            value = WindowState._make([*size, maximised, full_screen])
        elif name == "first_to":
            value = _number(value, 0, MOST_WINS)
        else:
            choices = {**CHOICES, "lang": shipped_languages(), "mute": (False, True)}
            value = _one_of(value, choices[name])
        self._set(**{name: value})

    def _take_person(self, name: str, symbol: str) -> None:
        level = _one_of(self._parts.get("levels", {}).get(name), (None, *CHOICES["level"]))
        people.keep_person(self._database, Person(clean_name(name), self._symbol(symbol), level))

    def _take_standing(self, index: int, fields: Any) -> None:
        whose = clean_name(fields["name"]), _one_of(fields["rules"], RULES)
        standing = _number(fields["step"], 1, TOP_STEP), _number(fields["games"])
        people.join_progress(self._database, "steps", (*whose, *standing))

    def _take_score(self, key: str, counts: Any) -> None:
        rules, against = key.split("/")
        whose = _one_of(rules, RULES), _one_of(against, (TWO_PLAYERS, *EVERY_LEVEL))
        self._scores[whose] = Counter({end: _number(counts.get(end, 0)) for end in RESULTS})

    def _take_result(self, game_id: str, score_and_result: Any) -> None:
        self._last_results[game_id] = _one_of(score_and_result[1], (None, *RESULTS))

    def _take_open_game(self, fields: Any) -> None:
        """Keep the game to reopen. The library lacks it if 1.2.0 was killed at the wrong time."""
        if not (fields and fields["moves"]):
            return
        (game, counted), players = _game(fields), []
        if self._format < 3:  # a game had no names, and was shown with those on the cards
            settings = state.read_settings(self._database)
            seated = game._replace(names=settings.names).people
            game = game._replace(names=(seated.get("X", ""), seated.get("O", "")))
            players = list(map(Person, game.names, settings.symbols))
        state.keep_open_game(self._database, game, game, players)
        if counted and (row := library.row_of(self._database, game)):
            library.write(self._database, row._replace(counted=counted))

    def _share_out_scores(self) -> None:
        """Put old games in their own players' scores, and keep the shared ones as those of no name.

        A shared score holds the latest results since it was reset, so it tells which games count.
        """
        unclaimed = {whose: score.copy() for whose, score in self._scores.items()}
        seen = set()
        for row in library.games_where(self._database, f"counted NOTNULL {library.NEWEST_FIRST}"):
            game = row.saved
            whose = game.start.rules, TWO_PLAYERS if game.mode == TWO_PLAYERS else game.level
            last = self._last_results.get(game.id, row.counted)
            counted = None if game.id in seen else last or row.counted  # a game counts once
            seen.add(game.id)
            in_score = bool(counted and last and unclaimed.get(whose, Counter())[last] > 0)
            if last and in_score:
                unclaimed[whose][last] -= 1
                self._scores[whose][last] -= not any(game.names)  # its row now holds that result
            library.write(self._database, row._replace(counted=counted, in_score=in_score))
        for (rules, against), score in self._scores.items():
            mode = TWO_PLAYERS if against == TWO_PLAYERS else COMPUTER
            pairing = pairing_of(SavedGame(mode, against, Position(rules=rules)))
            for result, games in (+score).items():
                put(self._database, "old_scores", pairing, result, games)


def _game(fields: Any) -> tuple[SavedGame, str | None]:
    """Return a game, after replaying its moves, and the result that a score holds for it."""
    series = fields.get("series") or Series()._asdict()
    x_wins, o_wins = map(_number, series["wins"])
    streak = _number(series["streak"], least=-_LARGE)
    counted = _one_of(fields.get("counted"), (None, *RESULTS))
    game = SavedGame(
        _one_of(fields["mode"], CHOICES["mode"]),
        _one_of(fields["level"], EVERY_LEVEL),
        Position(fields["start"], rules=fields["rules"]),
        tuple(fields["moves"]),
        _number(fields["played"], 0, len(fields["moves"])),
        _one_of(fields.get("resigned"), (None, "X", "O")),
        id=re.sub("[^0-9a-f]", "", fields.get("id", "")) or new_game_id(),
        names=_names(fields.get("names", ["", ""])),
        date=datetime.date.fromisoformat(fields["date"]) if fields.get("date") else None,
        series=Series(_number(series["first_to"], 0, MOST_WINS), (x_wins, o_wins), streak),
        person_side=_one_of(fields.get("person_side", "X"), "XO"),
        step=_number(fields.get("step", 0), 0, TOP_STEP),
        seed=_number(fields.get("seed", 0), 0, SEEDS[-1]),
        moved_here=bool(fields["scored"]),
        helped=bool(fields.get("helped")),
        has_ended=bool(counted),
    )
    if game.level == MATCHED and not game.step:
        raise ValueError("Matched has no step")
    return Game(game).as_saved, counted


def _names(texts: Any) -> tuple[str, str]:
    first, second = map(clean_name, texts)
    return first, second


def _number(value: Any, least: int = 0, most: int = _LARGE) -> int:
    """Return a whole number if it is in this range. Anything else raises an error."""
    if not least <= operator.index(value) <= most:
        raise ValueError("out of range")
    return int(value)


def _one_of(value: object, choices: Iterable[Any]) -> Any:
    """Return the choice that a value names, in any letter case. Raises KeyError if it is none."""
    return {str(choice).lower(): choice for choice in choices}[str(value).lower()]
