"""The saved file's JSON. Reading trusts nothing, and a bad field costs only that field."""

import json
import re
from collections import Counter
from typing import Any

from tateti.play.changes import Saved
from tateti.play.game import WATCH, Game, Record
from tateti.play.merging import RECENT_PICTURES
from tateti.play.scores import RESULTS
from tateti.play.series import MOST_WINS, Series
from tateti.play.settings import CHOICES, Settings, WindowState
from tateti.play.symbols import DEFAULT_PAIR, Pair, Symbol, clean_name, is_emoji, named_symbol
from tateti.position import Position
from tateti.saving.fields import Field, one_of, typed, whole
from tateti.text.language import shipped_languages

FORMAT = 2  # it only adds to format 1, so the fields that an older file lacks take their defaults
MAX_COUNT = 10**9
MAX_WINDOW_SIDE = 2**15
PICTURE_NAME = re.compile(r"picture-[0-9a-f]{8}\.png")


class DamagedError(Exception):
    """Not a file that any release wrote."""


class NewerFormatError(Exception):
    """A later release wrote it."""


def pictures_in(saved: Saved) -> list[Symbol]:
    symbols = dict.fromkeys([*saved.settings.symbols, *saved.pictures])
    return [symbol for symbol in symbols if PICTURE_NAME.fullmatch(symbol.name)]


def encode(saved: Saved) -> bytes:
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


def decode(data: bytes) -> tuple[Saved, list[str]]:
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
    saved = Saved(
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


def _symbols(fields: Field, emoji: dict[str, str]) -> Pair:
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


def _game(fields: Field) -> Record | None:
    if not (record := fields.read(_replayed, None)):
        return None
    length = len(record.moves)
    return record._replace(
        level=fields["level"].read(one_of, record.level, CHOICES["level"]),
        played=fields["played"].read(whole, length, 0, length),
        scored=fields["scored"].read(typed, False, bool) and record.mode != WATCH,
        counted=fields["counted"].read(one_of, None, RESULTS),
        series=fields["series"].read(_series, Series()),
    )


def _replayed(fields: Any) -> Record:
    """What no game can do without. The rules check every move."""
    start = Position(typed(fields["start"], str), rules=one_of(fields["rules"], CHOICES["rules"]))
    moves = tuple(typed(move, str) for move in typed(fields["moves"], list))
    mode = one_of(fields["mode"], CHOICES["mode"])
    return Game(Record(mode, Settings().level, start, moves, len(moves))).record


def _series(fields: Any) -> Series:
    first_to = whole(fields["first_to"], 0, MOST_WINS)
    x_wins, o_wins = (whole(wins, 0, first_to) for wins in fields["wins"])
    return Series(first_to, (x_wins, o_wins), whole(fields["streak"], -MAX_COUNT, MAX_COUNT))
