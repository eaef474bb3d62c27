"""The saved file's JSON. Reading trusts nothing, and replays the moves through the rules."""

import json
import re
from collections import Counter
from collections.abc import Collection
from typing import Any, TypeVar

from tateti.play.changes import Saved
from tateti.play.game import WATCH, Game, Record
from tateti.play.scores import RESULTS
from tateti.play.settings import CHOICES, Settings
from tateti.play.symbols import Symbol, named_symbol
from tateti.position import Position
from tateti.text.language import shipped_languages

FORMAT = 1
MAX_COUNT = 10**9
PICTURE_NAME = re.compile(r"picture-[0-9a-f]{8}\.png")

T = TypeVar("T")


class DamagedError(Exception):
    """Not a file that any release wrote."""


class NewerFormatError(Exception):
    """A later release wrote it."""


def encode(saved: Saved) -> bytes:
    game = saved.game
    document = {
        "format": FORMAT,
        "settings": {name: getattr(saved.settings, name) for name in (*CHOICES, "lang", "mute")}
        | {"symbols": [symbol.name for symbol in saved.settings.symbols]},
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
        },
    }
    return json.dumps(document, indent=2).encode() + b"\n"


def decode(data: bytes) -> Saved:
    """A picture comes back as a symbol with only its file's name."""
    try:
        document = _typed(json.loads(data), dict)  # json finds the encoding and skips a BOM
        if _typed(document["format"], int) > FORMAT:
            raise NewerFormatError
        _one_of(document["format"], [FORMAT])
        scores = _typed(document["scores"], dict)
        return Saved(
            _settings(_typed(document["settings"], dict)),
            {key: _score(_typed(score, dict)) for key, score in scores.items()},
            None if document["game"] is None else _game(_typed(document["game"], dict)),
        )
    except (KeyError, ValueError, RecursionError) as error:
        raise DamagedError from error


def _settings(fields: dict[str, Any]) -> Settings:
    first, second = (_symbol(_typed(name, str)) for name in _typed(fields["symbols"], list))
    if first == second:
        raise ValueError("the same symbol twice")
    return Settings(
        **{name: _one_of(fields[name], choices) for name, choices in CHOICES.items()},
        lang=fields["lang"] if fields["lang"] in shipped_languages() else None,
        mute=_typed(fields["mute"], bool),
        symbols=(first, second),
    )


def _symbol(name: str) -> Symbol:
    return Symbol(name) if PICTURE_NAME.fullmatch(name) else named_symbol(name)


def _score(fields: dict[str, Any]) -> Counter[str]:
    return Counter({result: _count(fields[result], MAX_COUNT) for result in RESULTS})


def _game(fields: dict[str, Any]) -> Record:
    mode = _one_of(fields["mode"], CHOICES["mode"])
    moves = tuple(_typed(move, str) for move in _typed(fields["moves"], list))
    record = Record(
        mode,
        _one_of(fields["level"], CHOICES["level"]),
        Position(_typed(fields["start"], str), rules=fields["rules"]),
        moves,
        played=_count(fields["played"], len(moves)),
        scored=_typed(fields["scored"], bool) and mode != WATCH,
        counted=_one_of(fields["counted"], (None, *RESULTS)),
    )
    return Game(record).record


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise ValueError(f"expected {kind.__name__}")
    return value


def _one_of(value: Any, choices: Collection[object]) -> Any:
    if value not in choices:
        raise ValueError("not a known value")
    return value


def _count(value: object, most: int) -> int:
    return int(_one_of(_typed(value, int), range(most + 1)))
