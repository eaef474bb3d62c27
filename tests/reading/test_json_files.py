import itertools
import json

import pytest

from support.forms import read
from tateti.reading.files import read_boards
from tateti.reading.json_files import MAX_DEPTH
from tateti.reading.lines import MAX_TEXT

ONE, TWO = "XO./.X./... O", "XOX/.O./X.. O"
ROWS = [["X", "O", ""], ["", "X", ""], ["", "", ""]]


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("indent", [None, 2, 4, "\t"])
@pytest.mark.parametrize(
    ("value", "positions"),
    [
        ([{"board": [["", "", "X"], ["O", "", ""], ["", "", "X"]]}], ["..X/O../..X O"]),
        ({"position": ONE, "rules": "classic"}, [ONE]),
        ({"cells": [1, -1, 0, 0, 0, 0, 0, 0, 0], "player": -1.0}, ["XO./.../... O"]),
        (ROWS, [ONE]),
        ([ROWS, TWO, {"id": 3, "grid": ROWS}], [ONE, TWO, ONE]),
        ([ONE, TWO, ONE], [ONE, TWO, ONE]),
        ([ONE] * 100, [ONE] * 100),
    ],
)
def test_json_gives_its_boards_however_it_is_indented(value, positions, indent, at_once):
    assert read(json.dumps(value, indent=indent), at_once=at_once) == positions


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [{"boards": [ONE, TWO]}, {"game": {"board": ROWS}}, [{"a": 1}, {"a": 2}], [[ONE, TWO]] * 2, {}],
)
def test_any_other_shape_is_one_error(value, indent):
    (error,) = read(json.dumps(value, indent=indent))
    assert error.startswith("1: ")


def test_a_faulty_line_of_json_lines_spoils_only_itself():
    line = json.dumps({"board": ONE})
    cut, good, bad, last = read("\n".join([line[:-5], line, line + "}", line]))
    assert cut.startswith("1: This line is not valid JSON")
    assert bad.startswith("3: This line is not valid JSON")
    assert good == last == ONE


def test_a_faulty_document_is_one_error_at_the_fault():
    text = json.dumps([{"board": ROWS}] * 2, indent=4).replace('"O",', '"O"', 1)
    (error,) = read(text)
    assert error.startswith("7: The JSON is not valid")


def test_a_key_that_stands_twice_is_refused():
    (error,) = read(f'{{"board": "{ONE}", "board": "{TWO}"}}')
    assert "'board' twice" in error


def test_the_side_to_move_may_follow_a_list():
    assert read("[[1, 2, 0],\n [0, 0, 0],\n [0, 0, 0]]\nO to move") == ["XO./.../... O"]


def test_a_deep_document_is_refused_at_once():
    source = iter(["["] * 50_000)
    (found,) = read_boards(source)
    assert f"at most {MAX_DEPTH} brackets" in str(found.board)
    assert len(list(source)) == 50_000 - MAX_DEPTH - 1


def test_an_endless_document_is_refused():
    source = itertools.chain(["["], itertools.repeat(f'"{"." * (MAX_TEXT // 10)}",'))
    (found,) = read_boards(source)
    assert "at most 5 million" in str(found.board)
