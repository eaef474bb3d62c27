import json

import pytest

from support.forms import read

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
    assert (
        read(json.dumps(value, indent=indent), live=at_once, is_conversation=at_once) == positions
    )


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
    assert cut.startswith("1: The JSON is not valid")
    assert bad.startswith("3: The JSON is not valid")
    assert good == last == ONE


def test_a_faulty_document_is_one_error_at_the_fault():
    text = json.dumps([{"board": ROWS}] * 2, indent=4).replace('"O",', '"O"', 1)
    (error,) = read(text)
    assert error.startswith("7: ")
    assert "The JSON is not valid" in error


def test_a_key_that_stands_twice_is_refused():
    (error,) = read(f'{{"board": "{ONE}", "board": "{TWO}"}}')
    assert "'board', 'board'" in error


def test_the_side_to_move_may_follow_a_list():
    assert read("[[1, 2, 0],\n [0, 0, 0],\n [0, 0, 0]]\nO to move") == ["XO./.../... O"]


@pytest.mark.parametrize("live", [False, True])
def test_a_deep_document_is_one_error(live):
    (error,) = read('{"board": ' + "[" * 100_000 + "]" * 100_000 + "}", live=live)
    assert "nested too deeply" in error


def test_indented_documents_may_follow_one_another():
    text = "\n".join(json.dumps({"board": board}, indent=2) for board in (ONE, TWO))
    assert read(text) == read(text, live=True, is_conversation=True) == [ONE, TWO]


def test_spaces_in_a_string_are_cells():
    assert read(json.dumps([{"board": "XO  X    "}, "XOX O X  "])) == [ONE, TWO]
