"""What release 1.0.0 gave, every later one gives. The samples were made by that release."""

import json
import pickle
import random
import re
from pathlib import Path

import pytest

from tateti import (
    IllegalMoveError,
    InvalidPositionError,
    Outcome,
    Position,
    Search,
    Value,
    analyse,
    best_move,
    choose_move,
    search,
)

SAMPLES = Path(__file__).parent / "samples/release-1.0.0"
RULES = ("classic", "misere", "three-pieces")


def seeded(name):
    games = json.loads((SAMPLES / name).read_text("utf-8"))
    return [(*setup.split(), moves.split()) for setup, moves in games.items()]


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_its_pickles_load(protocol):
    things = pickle.loads((SAMPLES / f"protocol-{protocol}.pickle").read_bytes())
    position = Position("XOX/.O./X.. O")
    assert things["positions"] == [Position("XO./.X./... O", rules=rules) for rules in RULES]
    assert things["outcome"] == ("O", ("b1", "b2", "b3"))
    assert (things["values"], things["search"]) == (analyse(position), search(position))
    assert things["functions"] == [analyse, best_move, choose_move, search]
    kinds = map(type, [things["outcome"], things["values"]["b3"], things["search"]])
    assert list(kinds) == [Outcome, Value, Search]
    assert list(map(type, things["errors"])) == [InvalidPositionError, IllegalMoveError]
    assert str(things["errors"][1]) == "Cell b2 is already taken."


def test_its_seeds_give_the_same_moves_in_the_api():
    for rules, level, seed, moves in seeded("api-seeds.json"):
        position, rng = Position(rules=rules), random.Random(int(seed))
        for move in moves:
            assert choose_move(position, level, rng) == move
            position = position.play(move)


def test_its_seeds_give_the_same_games(tateti):
    for rules, level, seed, moves in seeded("text-seeds.json"):
        options = ["--mode", "watch", "--rules", rules, "--level", level, "--seed", seed]
        out = tateti("text", *options, stdin="new\nnew\n").out
        said = re.findall(r"^[XO] (?:plays|slides from (\w+) to) (\w+)\.", out, re.MULTILINE)
        assert ["".join(cells) for cells in said][: len(moves)] == moves


def test_its_json_is_the_same_to_the_letter(tateti):
    for line in (SAMPLES / "analyse.jsonl").read_text("utf-8").splitlines(keepends=True):
        asked = json.loads(line)
        answer = tateti("analyse", asked["position"], "--rules", asked["rules"], "--json")
        assert answer == (0, line, "")


def test_its_keyword_arguments_keep_their_names():
    position = Position(text="XX./.O./... O", rules="classic")
    assert choose_move(position=position, level="medium", rng=random) == "c1"
    assert search(position=position, method="cached").move == best_move(position=position)
    assert position.play(move="c1") != position
