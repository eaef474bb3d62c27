import json


def test_json(tateti):
    assert tateti("analyse", "XOO/XOO/.XX", "X", "--json") == (
        0,
        '{"position": "XOO/XOO/.XX X", "rules": "classic", "outcome": null, "best": ["a3"], '
        '"moves": {"a3": {"result": "win", "plies": 1}}}\n',
        "",
    )


def test_json_of_a_finished_game_and_of_equal_moves(tateti):
    out = tateti("analyse", "--json", "XXX/OO./...", "X../.O./..X").out
    finished, equal = map(json.loads, out.splitlines())
    assert finished["outcome"] == {"winner": "X", "cells": ["a1", "b1", "c1"]}
    assert (finished["best"], finished["moves"]) == ([], {})
    assert equal["best"] == ["b1", "a2", "c2", "b3"]


def test_bad_lines_are_reported_and_the_answers_stay_in_step(tateti):
    data = b"# a comment\nXX\n\n.........\n\xff\xff\n" + b"." * 1001 + b"\nX........"
    status, out, err = tateti("analyse", "--json", stdin=data)
    answers = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert [answer.get("line") for answer in answers] == [2, None, 5, 6, None]
    assert [line.split(": ")[1] for line in err.splitlines()] == ["line 2", "line 5", "line 6"]
    assert "1000 characters" in answers[3]["error"]


def test_for_people_each_value_is_on_its_cell(tateti):
    rows = [line.split() for line in tateti("analyse", "XOX/.O./X..").out.splitlines()]
    assert " ".join(rows[4]) == "3 X Win in 1 Loss in 1"
    assert " ".join(rows[5]) == "Best: b3 (Win in 1)"


def test_for_people_slides_are_a_list(tateti):
    out = tateti("analyse", "XX./OOX/..O X", "--rules", "three-pieces", "--lang", "es").out
    assert "\nc2c1: Gana en 1\n" in out
