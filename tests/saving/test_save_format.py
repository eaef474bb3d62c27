import json
import random
from pathlib import Path

import pytest

from tateti.saving.save_format import DamagedError, NewerFormatError, decode, encode

SAMPLE = (Path(__file__).parents[1] / "samples/format-1/tateti.json").read_bytes()


def edited(*path, to):
    document = holder = json.loads(SAMPLE)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = to
    return json.dumps(document).encode()


def paths(value, path=()):
    if path:
        yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


def test_nothing_is_lost_between_reading_and_writing():
    assert json.loads(encode(decode(SAMPLE))) == json.loads(SAMPLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_loads(encoding):
    text = json.dumps(json.loads(SAMPLE), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert encode(decode(text.encode(encoding))) == encode(decode(SAMPLE))


DAMAGED = {
    "empty": b"",
    "cut short": SAMPLE[:100],
    "bottomless": b"[" * 100_000,
    "format 0": edited("format", to=0),
    "illegal move": edited("game", "moves", 1, to="a1"),
    "cursor past the end": edited("game", "played", to=99),
    "negative score": edited("scores", "classic/perfect", "X", to=-1),
    "same symbols": edited("settings", "symbols", to=["x", "X"]),
    "a path for a picture": edited("settings", "symbols", 0, to="../picture-00000000.png"),
}


@pytest.mark.parametrize("kind", DAMAGED)
def test_damage_is_noticed(kind):
    with pytest.raises(DamagedError):
        decode(DAMAGED[kind])


def test_a_newer_format_is_not_called_damaged():
    with pytest.raises(NewerFormatError):
        decode(b'{"format": 2}')


def test_fuzzed_files_load_whole_or_are_refused():
    junk = [None, True, -1, 1, 1.5, 10**30, float("nan"), "", "x", "\ud800", [], [[]], {}, {"X": 1}]
    files = [edited(*path, to=value) for path in paths(json.loads(SAMPLE)) for value in junk]
    rng = random.Random(0)
    for _ in range(3000):
        data, at = bytearray(SAMPLE), rng.randrange(len(SAMPLE))
        data[at : at + rng.randint(0, 3)] = rng.choices(SAMPLE + b"\0\xff", k=rng.randint(0, 3))
        files.append(bytes(data))

    loaded = 0
    for data in files:
        try:
            written = encode(decode(data))
        except (DamagedError, NewerFormatError):
            continue
        loaded += 1
        assert encode(decode(written)) == written
    assert 100 < loaded < len(files) / 2
