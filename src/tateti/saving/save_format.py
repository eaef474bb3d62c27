"""Reads JSON that a person may have edited. A bad value is noted, and its default stands in.

The saved file's JSON. Reading trusts nothing, and a bad field costs only that field.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from tateti.game.changes import RECENT_PICTURES, SavedData
from tateti.game.controller import RESULTS
from tateti.game.game import MOST_WINS, WATCH, Game, SavedGame, Series
from tateti.game.settings import CHOICES, Settings, WindowState
from tateti.game.symbols import DEFAULT_PAIR, Symbol, SymbolPair, clean_name, named_symbol
from tateti.position import Position
from tateti.text.characters import is_emoji
from tateti.text.language import shipped_languages

# ---- Reads JSON that a person may have edited. A bad value is noted, and its default stand


T = TypeVar("T")
D = TypeVar("D")


class Field:
    """A value and where it stands. One that is missing or null takes its default in silence."""

    def __init__(self, value: object, name: str, bad: list[str]) -> None:
        self._value = value
        self._name = name
        self.bad = bad  # the names of the bad fields, shared by the whole document

    def read(self, reader: Callable[..., T], default: D, *arguments: object) -> T | D:
        if self._value is not None:
            try:
                return reader(self._value, *arguments)
            except (KeyError, TypeError, ValueError):
                self.reject()
        return default

    def reject(self) -> None:
        self.bad.append(self._name)

    def __getitem__(self, key: str) -> "Field":
        value = self._as_object().get(key)
        return Field(value, f"{self._name}.{key}".removeprefix("."), self.bad)

    def members(self) -> list[tuple[str, "Field"]]:
        return [(key, self[key]) for key in self._as_object()]

    def elements(self) -> list["Field"]:
        values: list[object] = self.read(typed, [], list)
        return [Field(value, self._name, self.bad) for value in values]

    def pair(self) -> list["Field"]:
        elements, missing = self.elements(), Field(None, self._name, self.bad)
        if len(elements) > 2:
            self.reject()
        return [*elements, missing, missing][:2]

    def _as_object(self) -> dict[str, object]:
        return self.read(typed, {}, dict)


def typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise ValueError(f"expected {kind.__name__}")
    return value


def whole(value: object, least: int, most: int) -> int:
    if not least <= (number := typed(value, int)) <= most:
        raise ValueError("out of range")
    return number


def one_of(value: Any, choices: Collection[str]) -> str:
    """In any letter case, and 1 will do for "1"."""
    written = str(value) if isinstance(value, int) else typed(value, str)
    return {choice.lower(): choice for choice in choices}[written.strip().lower()]


# ---- The saved file's JSON. Reading trusts nothing, and a bad field costs only that field.


FORMAT = 2  # it only adds to format 1, so the fields that an older file lacks take their defaults
MAX_COUNT = 10**9
MAX_WINDOW_SIDE = 2**15
PICTURE_NAME = re.compile(r"picture-[0-9a-f]{8}\.png")


class DamagedError(Exception):
    """Not a file that any release wrote."""


class NewerFormatError(Exception):
    """A later release wrote it."""


def pictures_in(saved: SavedData) -> list[Symbol]:
    symbols = dict.fromkeys([*saved.settings.symbols, *saved.pictures])
    return [symbol for symbol in symbols if PICTURE_NAME.fullmatch(symbol.name)]


def encode(saved: SavedData) -> bytes:
    settings, game = saved.settings, saved.game
    document = {
        "format": FORMAT,
        "settings": settings._asdict()
        | {
            "symbols": [symbol.name for symbol in settings.symbols],
            "window": settings.window and settings.window._asdict(),
        },
        "scores": {
            key: {result: min(score[result], MAX_COUNT) for result in RESULTS}
            for key, score in saved.scores.items()
            if score.total()
        },
        "game": game
        and {
            "mode": game.mode,
            "level": game.level,
            "rules": game.start.rules,
            "start": str(game.start),
            "moves": game.moves,
            "played": game.played,
            "scored": game.scored,
            "counted": game.counted,
            "series": game.series._asdict(),
        },
        "pictures": [symbol.name for symbol in saved.pictures],
        "emoji": {symbol.name: symbol.emoji for symbol in pictures_in(saved) if symbol.emoji},
    }
    return json.dumps(document, indent=2).encode() + b"\n"


def decode(data: bytes) -> tuple[SavedData, list[str]]:
    """What it holds, and the names of its bad fields. A picture comes back without its `png`."""
    try:
        document = typed(json.loads(data), dict)  # json finds the encoding and skips a BOM
        if typed(document["format"], int) > FORMAT:
            raise NewerFormatError
        whole(document["format"], 1, FORMAT)
    except (KeyError, ValueError, RecursionError) as error:
        raise DamagedError from error

    root = Field(document, "", [])
    emoji = {name: field.read(_emoji, "") for name, field in root["emoji"].members()}
    recent = [field.read(_picture, None, emoji) for field in root["pictures"].elements()]
    saved = SavedData(
        _settings(root["settings"], emoji),
        {key: _score(field) for key, field in root["scores"].members()},
        _game(root["game"]),
        tuple(dict.fromkeys(filter(None, recent)))[:RECENT_PICTURES],
    )
    if document["format"] == 1:  # it kept no recent pictures but those in use
        saved = saved._replace(pictures=tuple(pictures_in(saved)))
    return saved, list(dict.fromkeys(root.bad))


def _settings(fields: Field, emoji: dict[str, str]) -> Settings:
    default = Settings()
    chosen: dict[str, Any] = {
        name: fields[name].read(one_of, getattr(default, name), choices)
        for name, choices in {**CHOICES, "lang": shipped_languages()}.items()
    }
    first, second = (field.read(_name, "") for field in fields["names"].pair())
    return Settings(
        **chosen,
        mute=fields["mute"].read(typed, False, bool),
        symbols=_symbols(fields["symbols"], emoji),
        names=(first, second),
        first_to=fields["first_to"].read(whole, 0, 0, MOST_WINS),
        window=fields["window"].read(_window, None),
    )


def _symbols(fields: Field, emoji: dict[str, str]) -> SymbolPair:
    first, second = (field.read(_symbol, None, emoji) for field in fields.pair())
    if first and first == second:
        fields.reject()
        second = None
    x, o = DEFAULT_PAIR
    first = first or (o if second == x else x)
    return first, second or (x if first == o else o)


def _symbol(name: Any, emoji: dict[str, str]) -> Symbol:
    return _picture(name, emoji) if PICTURE_NAME.fullmatch(name) else named_symbol(name)


def _picture(name: Any, emoji: dict[str, str]) -> Symbol:
    if not PICTURE_NAME.fullmatch(name):
        raise ValueError("not a picture's name")
    return Symbol(name, emoji=emoji.get(name, ""))


def _emoji(text: Any) -> str:
    if not is_emoji(typed(text, str)):
        raise ValueError("not an emoji")
    return str(text)


def _name(text: Any) -> str:
    return clean_name(typed(text, str))


def _window(fields: Any) -> WindowState:
    width, height = (whole(fields[name], 1, MAX_WINDOW_SIDE) for name in ("width", "height"))
    states = (typed(fields.get(name, False), bool) for name in ("maximised", "full_screen"))
    return WindowState(width, height, *states)


def _score(fields: Field) -> Counter[str]:
    return Counter({result: fields[result].read(whole, 0, 0, MAX_COUNT) for result in RESULTS})


def _game(fields: Field) -> SavedGame | None:
    if not (saved_game := fields.read(_replayed, None)):
        return None
    length = len(saved_game.moves)
    return saved_game._replace(
        level=fields["level"].read(one_of, saved_game.level, CHOICES["level"]),
        played=fields["played"].read(whole, length, 0, length),
        scored=fields["scored"].read(typed, False, bool) and saved_game.mode != WATCH,
        counted=fields["counted"].read(one_of, None, RESULTS),
        series=fields["series"].read(_series, Series()),
    )


def _replayed(fields: Any) -> SavedGame:
    """What no game can do without. The rules check every move."""
    start = Position(typed(fields["start"], str), rules=one_of(fields["rules"], CHOICES["rules"]))
    moves = tuple(typed(move, str) for move in typed(fields["moves"], list))
    mode = one_of(fields["mode"], CHOICES["mode"])
    return Game(SavedGame(mode, Settings().level, start, moves, len(moves))).as_saved


def _series(fields: Any) -> Series:
    first_to = whole(fields["first_to"], 0, MOST_WINS)
    x_wins, o_wins = (whole(wins, 0, first_to) for wins in fields["wins"])
    return Series(first_to, (x_wins, o_wins), whole(fields["streak"], -MAX_COUNT, MAX_COUNT))
