"""Reads the JSON that releases before 2.0 saved: `tateti.json`, and each game of their library.

Reading trusts nothing, and a bad field costs only that field.
"""

import datetime
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tateti.game.game import (
    COMPUTER,
    MOST_WINS,
    RESULTS,
    TWO_PLAYERS,
    WATCH,
    Game,
    SavedGame,
    Series,
    new_game_id,
)
from tateti.game.matched import FIRST_STEP, MATCHED, Standing
from tateti.game.person import Person, clean_name
from tateti.game.settings import CHOICES, EVERY_LEVEL, RECENT_PICTURES, Settings, WindowState
from tateti.game.symbols import DEFAULT_PAIR, Symbol, SymbolPair, named_symbol, with_symbol
from tateti.players.ladder import TOP_STEP
from tateti.players.levels import SEEDS
from tateti.position import Position
from tateti.rules import RULES
from tateti.saving.database import DamagedError
from tateti.saving.fields import Field, one_of, typed, whole
from tateti.text.characters import is_emoji
from tateti.text.language import shipped_languages

LAST_FORMAT = 3  # each only added fields, so those that an older file lacks take their defaults
MAX_COUNT = 10**9
MAX_WINDOW_SIDE = 2**15


class OldSave(NamedTuple):
    """What a `tateti.json` holds. A picture is only a name, without its `png`."""

    settings: Settings = Settings()
    game: SavedGame | None = None  # the one to reopen
    counted: str | None = None  # the result that a score holds for that game
    people: Sequence[Person] = ()  # the latest first
    standings: Mapping[tuple[str, str], Standing] = {}  # by name and rule set
    # Everyone shared these. They go by rule set, and by level or else TWO_PLAYERS.
    scores: Mapping[tuple[str, str], Counter[str]] = {}
    results: Mapping[str, str | None] = {}  # of the last 100 games by id; None after a reset


def decode(data: bytes) -> tuple[OldSave, list[str]]:
    """Return what the file holds, and the names of its bad fields. Raises DamagedError."""
    try:
        document = typed(json.loads(data), dict)  # json finds the encoding and skips a BOM
        number = whole(document["format"], 1, LAST_FORMAT)
    except (KeyError, ValueError, RecursionError) as error:
        raise DamagedError from error

    root = Field(document, "", [])
    emoji = {name: field.read(_emoji, "") for name, field in root["emoji"].members()}
    settings, game = _settings(root["settings"], emoji), _game(root["game"])
    recent = [field.read(_symbol, None, emoji) for field in root["pictures"].elements()]
    recent += settings.symbols if number == 1 else []  # it kept no pictures but those in use
    pictures = dict.fromkeys(symbol for symbol in recent if symbol and symbol.is_picture)
    people = [
        field.read(_person, None, name, root["levels"][name], emoji)
        for name, field in root["people"].members()
    ]
    if number < 3 and game:  # a game had no names of its own, and was shown with those on the cards
        first, second = settings.names
        game = game._replace(
            names={COMPUTER: (first, ""), WATCH: ("", "")}.get(game.mode, (first, second))
        )
        people = [
            Person(*card) for card in zip(game.names, settings.symbols, strict=True) if card[0]
        ]
    save = OldSave(
        settings._replace(pictures=tuple(pictures)[:RECENT_PICTURES]),
        game,
        root["game"]["counted"].read(one_of, None, RESULTS),
        list(filter(None, people)),
        dict(filter(None, (field.read(_standing, None) for field in root["matched"].elements()))),
        dict(filter(None, (_score(key, field) for key, field in root["scores"].members()))),
        {
            game_id: field.pair()[1].read(one_of, None, RESULTS)
            for game_id, field in root["results"].members()
        },
    )
    return save, list(dict.fromkeys(root.bad))


def decode_game(fields: object) -> tuple[SavedGame, str | None]:
    """Return a library's game, and the result that a score holds for it. Raises ValueError."""
    root = Field(fields, "", [])
    if game := _game(root):
        return game, root["counted"].read(one_of, None, RESULTS)
    raise ValueError("not a game")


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
    pair = with_symbol(DEFAULT_PAIR, "X", first) if first else DEFAULT_PAIR
    if first and first == second:
        fields.reject()
    return with_symbol(pair, "O", second) if second and second != first else pair


def _symbol(name: Any, emoji: dict[str, str]) -> Symbol:
    picture = Symbol(name, emoji=emoji.get(name, ""))
    return picture if picture.is_picture else named_symbol(name)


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


def _score(key: str, fields: Field) -> tuple[tuple[str, str], Counter[str]] | None:
    rules, _, against = key.partition("/")
    if rules not in RULES or against not in (TWO_PLAYERS, *EVERY_LEVEL):
        fields.reject()
        return None
    counts = {result: fields[result].read(whole, 0, 0, MAX_COUNT) for result in RESULTS}
    return (rules, against), Counter(counts)


def _person(symbol: Any, name: str, level: Field, emoji: dict[str, str]) -> Person | None:
    chosen = level.read(one_of, None, CHOICES["level"])
    return Person(_name(name), _symbol(symbol, emoji), chosen) if _name(name) else None


def _standing(fields: Any) -> tuple[tuple[str, str], Standing]:
    whose = _name(fields["name"]), one_of(fields["rules"], CHOICES["rules"])
    return whose, Standing(whole(fields["step"], 1, TOP_STEP), whole(fields["games"], 0, MAX_COUNT))


def _game(fields: Field) -> SavedGame | None:
    """Read a game. If its moves cannot be replayed it is dropped; any other field has a default."""
    game = fields.read(_replayed, None)
    if game is None:
        return None
    level = fields["level"].read(one_of, game.level, EVERY_LEVEL)
    game.go_to(fields["played"].read(whole, game.played, 0, game.played))
    can_be_resigned = game.played == len(game.moves) and not game.outcome
    if resigned := fields["resigned"].read(one_of, None, "XO" if can_be_resigned else ""):
        game.resign(resigned)
    x_name, o_name = (field.read(_name, "") for field in fields["names"].pair())
    return game.as_saved._replace(
        level=level,
        series=fields["series"].read(_series, Series()),
        id=fields["id"].read(_id, None) or new_game_id(),
        names=(x_name, o_name),
        date=fields["date"].read(datetime.date.fromisoformat, None),
        person_side=fields["person_side"].read(one_of, "X", "XO"),
        step=fields["step"].read(whole, FIRST_STEP, 1, TOP_STEP) if level == MATCHED else 0,
        seed=fields["seed"].read(whole, 0, SEEDS[0], SEEDS[-1]),
        moved_here=fields["scored"].read(typed, False, bool),
        helped=fields["helped"].read(typed, False, bool),
        has_ended=bool(game.outcome or fields["counted"].read(one_of, None, RESULTS)),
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


def _series(fields: Any) -> Series:
    first_to = whole(fields["first_to"], 0, MOST_WINS)
    x_wins, o_wins = (whole(wins, 0, first_to) for wins in fields["wins"])
    return Series(first_to, (x_wins, o_wins), whole(fields["streak"], -MAX_COUNT, MAX_COUNT))
