import json
import subprocess
import sys

import pytest

from support import games, naive_ultimate
from tateti import Position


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
    assert finished["best"] == []
    assert finished["moves"] == {}
    assert equal["best"] == ["b1", "a2", "c2", "b3"]


def test_bad_lines_are_reported_and_the_answers_stay_in_step(tateti):
    data = b"# a comment\nXX\n\n.........\n\xff\xff\n" + b"." * 2001 + b"\nX........"
    status, out, err = tateti("analyse", "--json", stdin=data)
    answers = [json.loads(line) for line in out.splitlines()]
    assert status == 1
    assert [answer.get("line") for answer in answers] == [2, None, 5, 6, None]
    assert [line.split(": ")[1] for line in err.splitlines()] == ["line 2", "line 5", "line 6"]
    assert "2000 characters" in answers[3]["error"]


def test_for_people_each_value_is_on_its_cell(tateti):
    rows = [line.split() for line in tateti("analyse", "XOX/.O./X..").out.splitlines()]
    assert " ".join(rows[4]) == "3 X Win in 1 Loss in 1"
    assert " ".join(rows[5]) == "Best: b3 (Win in 1)"


def test_for_people_slides_are_a_list(tateti):
    out = tateti("analyse", "XX./OOX/..O X", "--rules", "three-pieces", "--lang", "es").out
    assert "\nc2c1: Gana en 1\n" in out


def test_files_and_positions_are_answered_in_order(tateti, tmp_path):
    file = tmp_path / "boards.csv"
    file.write_text("Week 3\nX|O|\n|X|\n||\n\nX,O,Q,,,,,,\n", encoding="utf-16")
    status, out, err = tateti(
        "analyse", "xo.", "...", "...", file, "-", "--json", stdin="X........"
    )
    first, second, fault, last = map(json.loads, out.splitlines())
    positions = [answer["position"] for answer in (first, second, last)]
    assert positions == ["XO./.../... X", "XO./.X./... O", "X../.../... O"]
    assert status == 1
    assert fault["file"] == str(file)
    assert fault["line"] == 6
    assert "boards.csv, line 6: 'Q' is not a cell" in err


def test_a_file_that_is_not_text_is_named_once(tateti, tmp_path):
    (file := tmp_path / "boards.xlsx").write_bytes(b"PK\3\4\0\0\n" * 50)
    status, out, err = tateti("analyse", file, "XOX/.O./X..")
    assert status == 1
    assert err.count("\n") == 1
    assert "not a text file" in err
    assert "Best: b3" in out


def test_errors_follow_the_language_but_json_does_not(tateti):
    _, out, err = tateti("analyse", "--json", "--lang", "es", stdin="XX")
    assert "this one has 2" in out
    assert err.startswith("tateti: línea 1: Una posición")


def test_an_unsolved_game_gets_an_estimate(tateti):
    endings = (
        [Position(naive_ultimate.text_of(state), rules="ultimate") for state in game[-2:]]
        for game in games.ultimate_games()
    )
    game = next(ending for ending in endings if ending[-1].outcome.winner)
    before, end = (str(position).split() for position in game[-2:])
    options = ["analyse", "--rules", "ultimate", "--seconds", "0,01", *before, *end]
    winning, finished = map(json.loads, tateti(*options, "--json").out.splitlines())
    assert list(winning) == list(finished) == ["position", "rules", "outcome", "best", "estimate"]
    assert list(winning["estimate"]) == ["chance", "proven", "depth", "nodes"]
    assert winning["estimate"]["chance"] == 1
    assert winning["estimate"]["proven"] == "win"
    assert game[-2].play(*winning["best"]).outcome.winner == game[-2].turn
    assert finished["best"] == []
    assert finished["estimate"] is None
    assert f"Best: {winning['best'][0]} (Sure win)" in tateti(*options).out


def test_an_estimate_is_not_worded_as_certain(tateti):
    empty = str(Position(rules="ultimate"))
    assert "Looks best" in tateti("analyse", empty, "--rules=ultimate", "--seconds=.001").out


def test_only_the_first_row_of_a_board_may_not_begin_with_a_dash(tateti):
    assert tateti("analyse", "xo-", "-x-", "---", "--json") == tateti(
        "analyse", "XO./.X./...", "--json"
    )
    assert "needs -- before it" in tateti("analyse", "-x-", "xo-", "---").err


@pytest.mark.parametrize("text", ["", "\n\n", "# nothing yet\n"])
def test_an_empty_file_says_that_it_has_no_board(tateti, tmp_path, text):
    (file := tmp_path / "boards.csv").write_text(text)
    answer = tateti("analyse", file)
    assert answer.status == 1
    assert "has no board" in answer.err


def test_an_empty_input_says_so_and_is_no_failure(tateti):
    answer = tateti("analyse")
    assert answer.status == 0
    assert "no board" in answer.err


def test_a_stray_quote_is_an_error_at_its_line_and_the_rest_is_answered(tateti, tmp_path):
    file = tmp_path / "boards.csv"
    file.write_text('board,note\nXO./.X./...,"nice move\n' + "XOX/.O./X..,good\n" * 99)
    answer = tateti("analyse", file, "--json")
    fault, *others = map(json.loads, answer.out.splitlines())
    assert answer.status == 1
    assert fault["line"] == 2
    assert [other["position"] for other in others] == ["XOX/.O./X.. O"] * 99


def test_columns_settles_a_table_in_a_pipe(tateti):
    table = "before,after,who\nXO.......,XO..X....,O\n"
    answer = tateti("analyse", "--json", "--columns", "before,who", stdin=table)
    assert answer.status == 0
    assert json.loads(answer.out)["position"] == "XO./.../... O"


@pytest.mark.parametrize("names", ["a,b,c,d,e", "a,a,b"])
def test_columns_must_come_to_a_board(tateti, names):
    answer = tateti("analyse", "--columns", names)
    assert answer.status == 2
    assert "1, 3 or 9" in answer.err


def test_a_bad_item_of_a_json_list_is_numbered(tateti):
    answer = tateti("analyse", "--json", stdin=json.dumps(["XO./.X./...", "XQ"], indent=2))
    assert json.loads(answer.out.splitlines()[1])["item"] == 2
    assert "line 1: item 2: 'Q'" in answer.err


@pytest.mark.parametrize(
    ("rules", "position"), [("misere", "XO./.X./... O"), ("vanishing", "XO./.X./... O b2,b1,a1")]
)
def test_its_own_json_is_read_back(tateti, rules, position):
    out = tateti("analyse", position, "--rules", rules, "--json").out
    assert tateti("analyse", "--json", stdin=out).out == out


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_ultimate_board_of_the_text_game_is_read(tateti, language):
    options = ["--rules", "ultimate", "--lang", language]
    out = tateti("text", "--mode", "two-players", *options, stdin="e5\nd4\nb1\n").out
    answer = tateti("analyse", "--seconds", ".001", *options, stdin=out[out.rindex("    a b c") :])
    assert answer.status == 0
    assert answer.out.startswith(str(Position(rules="ultimate").play("e5").play("d4").play("b1")))


MINUS_ONE_IS_EMPTY = """C1,C2,C3,C4,C5,C6,C7,C8,C9,player
-1,-1,-1,-1,-1,-1,-1,-1,-1,1
1,1,-1,0,0,1,0,-1,-1,1
1,0,1,-1,0,1,0,-1,-1,1
"""


@pytest.fixture
def analysed(tateti, tmp_path):
    """Analyses a file. Gives the status, the positions that were answered, and the errors."""

    def run(text, *options, encoding="utf-8"):
        (file := tmp_path / "boards.csv").write_text(text, encoding=encoding)
        status, out, err = tateti("analyse", file, "--json", *options)
        answers = map(json.loads, out.splitlines())
        return status, [one["position"] for one in answers if "position" in one], err.splitlines()

    return run


def test_another_number_for_the_empty_cell_is_one_error_whose_advice_works(analysed):
    status, positions, (error,) = analysed(MINUS_ONE_IS_EMPTY)
    assert (status, positions) == (1, [])
    assert error.endswith("such as --marks=1,0,-1.")
    meant = [".../.../... X", "XX./OOX/O.. X", "XOX/.OX/O.. X"]
    assert analysed(MINUS_ONE_IS_EMPTY, "--marks=1,0,-1") == (0, meant, [])


def test_a_pipe_gets_no_answer_once_its_numbers_are_in_doubt(tateti):
    status, out, err = tateti("analyse", stdin=MINUS_ONE_IS_EMPTY)
    assert (status, out) == (1, "")
    assert err.count("--marks=") == 2 * 3


def test_a_redirected_file_is_judged_whole(tmp_path):
    header, *rows = MINUS_ONE_IS_EMPTY.splitlines()
    (file := tmp_path / "boards.csv").write_text("\n".join([header, *reversed(rows)]))
    with open(file) as boards:
        command = [sys.executable, "-m", "tateti", "analyse"]
        done = subprocess.run(command, stdin=boards, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)


def test_a_number_before_nine_unknown_columns_is_one_error_whose_advice_works(analysed):
    table = (
        "points,ana,bea,cruz,dani,eva,flor,gael,hugo,ines\n1,1,2,0,0,1,0,0,0,0\n1,1,0,0,0,0,0,0,0,2"
    )
    status, positions, (error,) = analysed(table)
    assert (status, positions) == (1, [])
    assert "'points', 'ana', 'bea'" in error
    assert error.endswith("--columns 2-10.")
    assert analysed(table, "--columns", "2-10") == (0, ["XO./.X./... O", "X../.../..O X"], [])


def test_columns_takes_a_range_for_a_file_with_no_header(analysed):
    rows = "1 1 0 0 -1 0 0 0 0 2\n" * 3
    status, _, (error,) = analysed(rows)
    assert status == 1
    assert "--columns 1-9" in error
    assert analysed(rows, "--columns", "1-9") == (0, ["XX./.O./... O"] * 3, [])
    assert analysed(rows, "--columns", "1-9,10") == (0, ["XX./.O./... O"] * 3, [])


def test_excels_own_encoding_is_read(analysed):
    table = "número;antes;posición\r\n1;X........;XO./.X./…\r\n"
    assert analysed(table, "--columns", "posición", encoding="cp1252") == (0, ["XO./.X./... O"], [])


def test_a_weka_file_is_one_error_and_its_boards_with_columns(analysed):
    attributes = "".join(f"@attribute 'square {number}' {{b,o,x}}\n" for number in range(9))
    text = (
        f"% Endgames\n@relation tic-tac-toe\n{attributes}@data\n"
        + "x,x,x,x,o,o,x,o,o,positive\n" * 9
    )
    status, positions, errors = analysed(text)
    assert (status, positions, len(errors)) == (1, [], 1)
    assert analysed(text, "--columns", "1-9") == (0, ["XXX/XOO/XOO O"] * 9, [])


def test_marks_hold_for_an_argument_too(tateti):
    answer = tateti("analyse", "--marks=R,Y,.", "RY./.../...", "--json")
    assert json.loads(answer.out)["position"] == "XO./.../... X"


@pytest.mark.parametrize("marks", ["1,0", "1,1,0", ",1,0", "1,1.0,0"])
def test_marks_must_be_three_different_ones(tateti, marks):
    answer = tateti("analyse", f"--marks={marks}")
    assert answer.status == 2
    assert "three different marks" in answer.err


def test_utf_16_in_a_pipe_is_one_error_that_says_to_name_the_file(tateti):
    status, out, err = tateti("analyse", stdin="XO./.X./...\nX........\n".encode("utf-16"))
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "name the file" in err


def test_a_closed_pipe_does_not_hide_a_bad_row_further_down(tmp_path):
    (file := tmp_path / "boards.txt").write_text("XO./.X./...\n" * 2000 + "XXXXXXXXX\n")
    command = [sys.executable, "-m", "tateti", "analyse", "--json", file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert b'"best"' in child.stdout.readline()
        child.stdout.close()
        assert b"line 2001" in child.stderr.read()
        assert child.wait(60) == 1
