"""A program that follows the manual keeps working: its names, its JSON and its exit statuses."""

import json
import random
import shlex

import pytest

import tateti as package
from tateti import Position, best_move, choose_move, estimate, search

ULTIMATE = "/".join(["." * 9] * 9)
GAME = "1. a1 b2 2. b1 c1 3. a2 a3"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text(GAME)
    (tmp_path / "first.py").write_text("def move(position):\n    return position.legal_moves[0]\n")


def test_the_public_names():
    functions = "analyse best_move choose_move estimate search"
    classes = "Estimate IllegalMoveError InvalidPositionError Outcome Position Search Value"
    assert all(hasattr(package, name) for name in package.__all__)
    assert set(package.__all__) >= {*functions.split(), *classes.split()}


def test_the_names_of_the_arguments():
    position = Position(text="XX./.O./... O", rules="classic")
    assert choose_move(position=position, level="medium", rng=random.Random(1)) == "c1"
    assert search(position=position, method="cached", horizon=9).move == "c1"
    assert best_move(position=position) == "c1"
    assert estimate(position=position, nodes=1, seconds=1).move == "c1"


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("analyse XOO/XOO/.XX X", "position rules outcome best moves"),
        (f"analyse {ULTIMATE} --rules ultimate --seconds 0.001", "position outcome best estimate"),
        (
            "check first.py --side O",
            "bot rules positions best slower mistakes errors losing_game examples",
        ),
        ("check first.py --position XO./.../...", "position kind played best"),
        ("games", "rules date players result moves level start"),
        ("review game.txt", "rules result moves mistakes lost_after"),
        ("puzzle --moves 2 --seed 1", "position rules moves answer"),
    ],
)
def test_the_fields_of_the_json(tateti, line, fields):
    tateti("games", "--add", "game.txt")
    assert json.loads(tateti(*line.split(), "--json").out).keys() >= set(fields.split())


STATUSES = {
    0: [
        "--help",
        "analyze --version",
        "text --mode two-players --names Ana '' --first-to 3 --symbols star heart --lang es",
        "text --position=-X------- --level 7 --seed 3",
        "analyse --json -- -X------- o",
        "analyse XO./.X./..O X a1,b1,b2,c3 --rules vanishing",
        "explore XO./.X./... O --method alpha-beta --dot --depth 1",
    ],
    1: [
        "check first.py --position X../.X./O..",
        "check missing.py",
        "analyse first.py",
        "text --opponent missing.py",
    ],
    2: [
        "--level brutal",
        "play",
        "check",
        "analyse XX./.../...",
        "analyse missing.csv",
        "explore --dot --rules ultimate",
        "text --opponent first.py --mode two-players",
    ],
}


@pytest.mark.parametrize(
    ("line", "status"), [(line, status) for status, lines in STATUSES.items() for line in lines]
)
def test_the_exit_statuses(tateti, line, status):
    assert tateti(*shlex.split(line)).status == status
