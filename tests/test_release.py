"""What a release gave, every later one gives. Each release made its own samples."""

import json
import pickle
import random
import re
import shlex
from pathlib import Path

import pytest

import tateti as package
from tateti import (
    Estimate,
    IllegalMoveError,
    InvalidPositionError,
    Outcome,
    Position,
    Search,
    Value,
    analyse,
    best_move,
    choose_move,
    estimate,
    search,
)

SAMPLES = Path(__file__).parent / "samples"
FIRST, SECOND = SAMPLES / "release-1.0.0", SAMPLES / "release-1.1.0"
every_release = pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda path: path.name)
every_protocol = pytest.mark.parametrize("protocol", [0, 2, 5])


def unpickled(release, protocol):
    return pickle.loads((release / f"protocol-{protocol}.pickle").read_bytes())


def json_lines(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def seeded_games(file):
    """Return the rules, the level, the seed and the moves of each game in the file."""
    games = json.loads(file.read_bytes())
    return [(*setup.split(), moves.split()) for setup, moves in games.items()]


def with_only_the_fields_of(released, today):
    """Return today's JSON without the fields that it has gained since the release."""
    if isinstance(released, dict):
        return {key: with_only_the_fields_of(released[key], today[key]) for key in released}
    if isinstance(released, list):
        return [with_only_the_fields_of(*pair) for pair in zip(released, today, strict=True)]
    return today


@every_release
@every_protocol
def test_pickled_results_and_errors_load(release, protocol):
    things = unpickled(release, protocol)
    assert things["outcome"] == ("O", ("b1", "b2", "b3"))
    assert type(things["outcome"]) is Outcome
    assert things["values"] == analyse(Position("XOX/.O./X.. O"))
    assert type(things["values"]["b3"]) is Value
    assert type(things["search"]) is Search
    assert [type(error) for error in things["errors"]] == [InvalidPositionError, IllegalMoveError]
    assert str(things["errors"][1]) == "Cell b2 is already taken."


@every_protocol
def test_the_first_releases_pickled_positions_and_functions_load(protocol):
    things = unpickled(FIRST, protocol)
    rule_sets = ("classic", "misere", "three-pieces")
    assert things["positions"] == [Position("XO./.X./... O", rules=rules) for rules in rule_sets]
    assert things["search"] == search(Position("XOX/.O./X.. O"))
    assert things["functions"] == [analyse, best_move, choose_move, search]


@every_protocol
def test_the_second_releases_pickled_positions_estimates_and_names_load(protocol):
    things = unpickled(SECOND, protocol)
    rule_sets = ("classic", "misere", "three-pieces", "vanishing", "ultimate")
    positions = [Position(rules=rules).play("a1").play("b2") for rules in rule_sets]
    assert things["positions"] == positions
    assert things["search"] == search(Position("XOX/.O./X.. O"), horizon=2)
    assert things["estimate"] == estimate(Position(rules="ultimate").play("e5"), nodes=1000)
    assert type(things["estimate"]) is Estimate
    for name, thing in things["public"].items():
        assert thing is getattr(package, name)


@every_release
def test_seeds_give_the_same_moves_in_the_api(release):
    for rules, level, seed, moves in seeded_games(release / "api-seeds.json"):
        position, rng = Position(rules=rules), random.Random(int(seed))
        for move in moves:
            assert choose_move(position, level, rng) == move
            position = position.play(move)


@every_release
def test_seeds_give_the_same_games(tateti, release):
    for rules, level, seed, moves in seeded_games(release / "text-seeds.json"):
        options = ["--mode", "watch", "--rules", rules, "--level", level, "--seed", seed]
        out = tateti("text", *options, stdin="new\nnew\n").out
        said = re.findall(r"^[XO] (?:plays|slides from (\w+) to) (\w+)\.", out, re.MULTILINE)
        assert ["".join(cells) for cells in said][: len(moves)] == moves


def test_the_same_nodes_give_the_same_estimate():
    for sample in json_lines(SECOND / "estimates.jsonl"):
        position = Position(sample["position"], rules=sample["rules"])
        assert estimate(position, nodes=sample["nodes"]) == tuple(sample["estimate"])


@every_release
def test_the_json_of_analyse_is_the_same_to_the_letter(tateti, release):
    for line in (release / "analyse.jsonl").read_text("utf-8").splitlines(keepends=True):
        asked = json.loads(line)
        answer = tateti("analyse", asked["position"], "--rules", asked["rules"], "--json")
        assert answer.status == 0
        assert answer.out == line
        assert answer.err == ""


@pytest.mark.parametrize("sample", json_lines(SECOND / "check.jsonl"), ids=lambda s: s["line"])
def test_the_json_of_check_keeps_every_field(tateti, monkeypatch, sample):
    monkeypatch.chdir(SECOND / "bots")
    answer = tateti("check", *sample["line"].split(), "--json")
    assert answer.status == sample["status"]
    assert with_only_the_fields_of(sample["json"], json.loads(answer.out)) == sample["json"]


def test_command_lines_keep_their_exit_statuses(tateti, monkeypatch):
    monkeypatch.chdir(SECOND / "bots")
    released = json.loads((SECOND / "statuses.json").read_bytes())
    assert {line: tateti(*shlex.split(line)).status for line in released} == released


def test_every_form_of_board_is_still_read():
    for sample in json_lines(SECOND / "boards.jsonl"):
        assert str(Position(sample["written"], rules=sample["rules"])) == sample["position"]


def test_keyword_arguments_keep_their_names():
    position = Position(text="XX./.O./... O", rules="classic")
    assert choose_move(position=position, level="medium", rng=random) == "c1"
    assert search(position=position, method="cached", horizon=9).move == "c1"
    assert best_move(position=position) == "c1"
    assert estimate(position=position, nodes=1, seconds=1).move == "c1"
    assert position.play(move="c1") != position
