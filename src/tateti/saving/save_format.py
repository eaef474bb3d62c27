"""Turns the saved things into the JSON of `tateti.json`, and back. docs/saving.md has the format.

Reading trusts nothing, and a bad field costs only that field.
"""

import datetime
import json
import re
import zlib
from collections import Counter
from typing import Any

from tateti.game.changes import RECENT_PICTURES, CountedResult, SavedData
from tateti.game.game import COMPUTER, MOST_WINS, RESULTS, WATCH, Game, SavedGame, Series
from tateti.game.matched import FIRST_STEP, MATCHED, Standing
from tateti.game.settings import CHOICES, EVERY_LEVEL, Settings, WindowState
from tateti.game.symbols import DEFAULT_PAIR, Symbol, SymbolPair, clean_name, named_symbol
from tateti.players.ladder import TOP_STEP
from tateti.players.levels import SEEDS
from tateti.position import Position
from tateti.saving.fields import Field, one_of, typed, whole
from tateti.text.characters import is_emoji
from tateti.text.language import shipped_languages

FORMAT = 3  # each format only adds fields, so those that an older file lacks take their defaults
MAX_COUNT = 10**9
MAX_WINDOW_SIDE = 2**15
PICTURE_NAME = re.compile(r"picture-[0-9a-f]{8}\.png")


class DamagedError(Exception):
    """The file is not one that any release wrote."""


class NewerFormatError(Exception):
    """The file was written by a later release."""


def pictures_in(saved: SavedData) -> list[Symbol]:
    """Return every picture that is in use, each of which has a file of its own."""
    symbols = dict.fromkeys([*saved.settings.symbols, *saved.pictures, *saved.people.values()])
    return [symbol for symbol in symbols if PICTURE_NAME.fullmatch(symbol.name)]


# ---- Writing ------------------------------------------------------------------------------------


def encode(saved: SavedData) -> bytes:
    """Return the content of `tateti.json`."""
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
        "game": game and encode_game(game),
        "pictures": [symbol.name for symbol in saved.pictures],
        "emoji": {symbol.name: symbol.emoji for symbol in pictures_in(saved) if symbol.emoji},
        "people": {name: symbol.name for name, symbol in saved.people.items()},
        "levels": dict(saved.levels),
        "matched": [
            {"name": name, "rules": rules, **standing._asdict()}
            for (name, rules), standing in saved.standings.items()
        ],
        "results": {game_id: list(counted) for game_id, counted in saved.results.items()},
    }
    return json.dumps(document, indent=2).encode() + b"\n"


def encode_game(game: SavedGame) -> dict[str, object]:
    """Return a game as a JSON object. The library keeps its games in this form too."""
    return game._asdict() | {
        "rules": game.start.rules,
        "start": str(game.start),
        "series": game.series._asdict(),
        "date": game.date and game.date.isoformat(),
    }


# ---- Reading ------------------------------------------------------------------------------------


def decode(data: bytes) -> tuple[SavedData, list[str]]:
    """Return what the file holds, and the names of its bad fields.

    A picture comes back as a name, without its `png`. Raises DamagedError or NewerFormatError.
    """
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
    people = [_person(name, field, emoji) for name, field in root["people"].members()]
    levels = {
        name: field.read(one_of, "", CHOICES["level"]) for name, field in root["levels"].members()
    }
    standings = [field.read(_standing, None) for field in root["matched"].elements()]
    results = {
        game_id: field.read(_counted_result, None) for game_id, field in root["results"].members()
    }
    saved = SavedData(
        settings=_settings(root["settings"], emoji),
        scores={key: _score(field) for key, field in root["scores"].members()},
        game=_game(root["game"]),
        pictures=tuple(dict.fromkeys(filter(None, recent)))[:RECENT_PICTURES],
        people=dict(filter(None, people)),
        levels={name: level for name, level in levels.items() if level},
        standings=dict(filter(None, standings)),
        results={game_id: counted for game_id, counted in results.items() if counted},
    )
    if document["format"] == 1:  # it kept no recent pictures but those in use
        saved = saved._replace(pictures=tuple(pictures_in(saved)))
    if document["format"] <= 2 and saved.game:
        saved = _with_names_in_game(saved, saved.game)
    return saved, list(dict.fromkeys(root.bad))


def decode_game(fields: object) -> Game:
    """Return the game that `encode_game` wrote. Raises ValueError if it cannot be replayed."""
    saved_game = _game(Field(fields, "", []))
    if saved_game is None:
        raise ValueError("not a game")
    return Game(saved_game)


def _with_names_in_game(saved: SavedData, game: SavedGame) -> SavedData:
    """Before format 3 a game had no names of its own, and was shown with those in the settings."""
    first, second = saved.settings.names
    names = {COMPUTER: (first, ""), WATCH: ("", "")}.get(game.mode, (first, second))
    cards = zip(names, saved.settings.symbols, strict=True)
    people = {name: symbol for name, symbol in cards if name}
    return saved._replace(game=game._replace(names=names), people=people)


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


def _person(name: str, field: Field, emoji: dict[str, str]) -> tuple[str, Symbol] | None:
    return field.read(lambda symbol: (_name(name), _symbol(symbol, emoji)), None)


def _standing(fields: Any) -> tuple[tuple[str, str], Standing]:
    whose = _name(fields["name"]), one_of(fields["rules"], CHOICES["rules"])
    return whose, Standing(whole(fields["step"], 1, TOP_STEP), whole(fields["games"], 0, MAX_COUNT))


def _counted_result(pair: Any) -> CountedResult:
    """Read which score a game counts in, and as what: a list of the score's key and a result."""
    score_key, result = typed(pair, list)
    return CountedResult(typed(score_key, str), None if result is None else one_of(result, RESULTS))


def _game(fields: Field) -> SavedGame | None:
    """Read a game. If its moves cannot be replayed it is dropped; any other field has a default."""
    game = fields.read(_replayed, None)
    if game is None:
        return None
    length, mode = len(game.moves), game.mode
    level = fields["level"].read(one_of, game.level, EVERY_LEVEL)
    played = fields["played"].read(whole, length, 0, length)
    can_be_resigned = played == length and not game.outcome
    x_name, o_name = (field.read(_name, "") for field in fields["names"].pair())
    return SavedGame(
        mode,
        level,
        game.start,
        tuple(game.moves),
        played,
        scored=fields["scored"].read(typed, False, bool) and mode != WATCH,
        counted=fields["counted"].read(one_of, None, RESULTS),
        series=fields["series"].read(_series, Series()),
        id=fields["id"].read(_id, None) or _id_from_content(game),
        names=(x_name, o_name),
        date=fields["date"].read(datetime.date.fromisoformat, None),
        person_side=fields["person_side"].read(one_of, "X", "XO"),
        resigned=fields["resigned"].read(one_of, None, "XO" if can_be_resigned else ""),
        helped=fields["helped"].read(typed, False, bool),
        step=fields["step"].read(whole, FIRST_STEP, 1, TOP_STEP) if level == MATCHED else 0,
        seed=fields["seed"].read(whole, 0, SEEDS[0], SEEDS[-1]),
    )


def _replayed(fields: Any) -> Game:
    """Read what no game can do without, and let the rules check every move."""
    start = Position(typed(fields["start"], str), rules=one_of(fields["rules"], CHOICES["rules"]))
    moves = tuple(typed(move, str) for move in typed(fields["moves"], list))
    mode = one_of(fields["mode"], CHOICES["mode"])
    return Game(SavedGame(mode, Settings().level, start, moves, len(moves)))


def _id(text: Any) -> str:
    if not re.fullmatch(r"[0-9a-f]{0,32}", text):
        raise ValueError("not an id")
    return str(text)


def _id_from_content(game: Game) -> str:
    """Make an id for a game from before format 3. Two windows that open it must make the same."""
    content = f"{game.mode} {game.start!r} {game.moves}"
    return f"{zlib.crc32(content.encode()):016x}"


def _series(fields: Any) -> Series:
    first_to = whole(fields["first_to"], 0, MOST_WINS)
    x_wins, o_wins = (whole(wins, 0, first_to) for wins in fields["wins"])
    return Series(first_to, (x_wins, o_wins), whole(fields["streak"], -MAX_COUNT, MAX_COUNT))
