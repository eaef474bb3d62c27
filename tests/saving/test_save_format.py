import json
import random
from datetime import date
from pathlib import Path

import pytest

from support.games import Save
from tateti.game.game import Series
from tateti.game.matched import Standing
from tateti.game.settings import CHOICES, Settings, WindowState
from tateti.game.symbols import Symbol
from tateti.saving.save_format import FORMAT, DamagedError, NewerFormatError, decode, encode
from tateti.text.language import shipped_languages

SAMPLES = Path(__file__).parents[1] / "samples"
FIRST = (SAMPLES / "format-1/tateti.json").read_bytes()
SECOND = (SAMPLES / "format-2/tateti.json").read_bytes()
SAMPLE = (SAMPLES / f"format-{FORMAT}/tateti.json").read_bytes()


def edited(*path, to):
    document = holder = json.loads(SAMPLE)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = to
    return json.dumps(document).encode()


def places(value, path=()):
    """Every part of a document, by its path."""
    found = {path: value} if path else {}
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            found |= places(value[key], (*path, key))
    return found


def leaves(data):
    parts = places(json.loads(data))
    return {path: value for path, value in parts.items() if not isinstance(value, dict | list)}


def rewritten(data):
    return encode(decode(data)[0])


def test_nothing_is_lost_between_reading_and_writing():
    assert json.loads(rewritten(SAMPLE)) == json.loads(SAMPLE)


def test_format_2_opens_whole():
    saved, bad = decode(SECOND)
    assert bad == []
    assert leaves(encode(saved)).items() > (leaves(SECOND) | {("format",): FORMAT}).items()
    assert saved.game.names == ("Ana", "Iñaki")
    assert list(saved.people) == ["Ana", "Iñaki"]
    assert saved.settings[-3:] == (("Ana", "Iñaki"), 3, WindowState(800, 600, maximised=True))
    assert saved.settings.lang == "es-AR"
    assert saved.game.start.rules == "vanishing"
    assert [symbol.emoji for symbol in saved.settings.symbols] == ["🔴", ""]
    assert saved.game.series == Series(first_to=3, wins=(1, 0), streak=1)


def test_format_3_opens_whole():
    saved, bad = decode(SAMPLE)
    assert bad == []
    assert saved.game.date == date(2026, 12, 25)
    assert saved.standings == {("Ana", "ultimate"): Standing(step=9, games=3)}
    assert saved.people["Caro"] == Symbol("heart")
    assert saved.results == {"00112233aabbccdd": ("vanishing/two-players", "X")}


def test_format_1_migrates_with_every_field_where_it_was():
    saved, bad = decode(FIRST)
    assert bad == []
    assert leaves(encode(saved)).items() > (leaves(FIRST) | {("format",): FORMAT}).items()
    assert saved.settings[-3:] == Settings()[-3:]
    assert saved.game.series == Series()
    assert saved.pictures == (saved.settings.symbols[1],)


@pytest.mark.parametrize(("name", "values"), [*CHOICES.items(), ("lang", shipped_languages())])
def test_every_choice_is_kept_with_a_game_played_under_it(name, values):
    for value in values:
        save = Save()
        window = save.window()
        window.preferences.change(**{name: value})
        window.start_game()
        window.play(window.game.position.legal_moves[0])
        assert decode(encode(save.saved)) == (save.saved, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_loads(encoding):
    text = json.dumps(json.loads(SAMPLE), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert decode(text.encode(encoding)) == decode(SAMPLE)


@pytest.mark.parametrize(("name", "value"), [("theme", "Dark"), ("first", 1), ("lang", "ES-ar")])
def test_a_value_as_a_person_would_type_it_loads(name, value):
    assert decode(edited("settings", name, to=value)) == decode(SAMPLE)


BAD_FIELDS = [
    (("settings", "theme"), "blue", "settings.theme"),
    (("settings", "lang"), "xx", "settings.lang"),
    (("settings", "mute"), "yes", "settings.mute"),
    (("settings", "first_to"), 10, "settings.first_to"),
    (("settings", "names", 0), "a" * 17, "settings.names"),
    (("settings", "symbols", 0), "../picture-00000000.png", "settings.symbols"),
    (("settings", "window"), {"width": 0, "height": 480}, "settings.window"),
    (("scores", "vanishing/two-players", "O"), -1, "scores.vanishing/two-players.O"),
    (("game", "level"), "./my-bot", "game.level"),
    (("game", "played"), 99, "game.played"),
    (("game", "series"), {"first_to": 1, "wins": [5, 0], "streak": 0}, "game.series"),
    (("game", "date"), "yesterday", "game.date"),
    (("game", "resigned"), "nobody", "game.resigned"),
    (("people", "Caro"), "no symbol", "people.Caro"),
    (("matched", 0), {"name": "Ana", "rules": "ultimate", "step": 21, "games": 0}, "matched"),
    (("pictures", 2), "../notes.txt", "pictures"),
]


@pytest.mark.parametrize(("path", "value", "name"), BAD_FIELDS, ids=[f[2] for f in BAD_FIELDS])
def test_a_bad_field_is_named_and_costs_only_itself(path, value, name):
    saved, bad = decode(edited(*path, to=value))
    changed = {place for place, _ in leaves(encode(saved)).items() ^ leaves(SAMPLE).items()}
    assert bad == [name]
    assert {place[: len(path)] for place in changed} <= {path}


def test_an_illegal_move_costs_only_the_game():
    whole, _ = decode(SAMPLE)
    assert decode(edited("game", "moves", 1, to="a1")) == (whole._replace(game=None), ["game"])


@pytest.mark.parametrize(
    ("written", "names"), [(["x", "X"], "xo"), (["o", "o"], "ox"), ([7, "x"], "ox")]
)
def test_the_two_symbols_always_differ(written, names):
    saved, bad = decode(edited("settings", "symbols", to=written))
    assert saved.settings.symbols == tuple(map(Symbol, names))
    assert bad == ["settings.symbols"]


@pytest.mark.parametrize(
    "data",
    [b"", SAMPLE[:100], b"[" * 100_000, b"[]", b"{}", edited("format", to=0)],
    ids=["empty", "cut short", "bottomless", "a list", "no format", "format 0"],
)
def test_damage_is_noticed(data):
    with pytest.raises(DamagedError):
        decode(data)


def test_a_newer_format_is_not_called_damaged():
    with pytest.raises(NewerFormatError):
        decode(edited("format", to=FORMAT + 1))


def test_whatever_a_fuzzed_file_gives_can_be_saved_and_read_again():
    junk = [None, True, -1, 1.5, 10**30, "", "x", "\ud800", [[]], {"X": 1}]
    files = [edited(*path, to=value) for path in places(json.loads(SAMPLE)) for value in junk]
    rng = random.Random(0)
    for _ in range(500):
        data, at = bytearray(SAMPLE), rng.randrange(len(SAMPLE))
        data[at : at + rng.randint(0, 3)] = rng.choices(SAMPLE + b"\0\xff", k=rng.randint(0, 3))
        files.append(bytes(data))

    loaded = 0
    for data in files:
        try:
            written = rewritten(data)
        except (DamagedError, NewerFormatError):
            continue
        loaded += 1
        saved, bad = decode(written)
        assert encode(saved) == written
        assert bad == []
    assert len(files) / 2 < loaded < len(files)
