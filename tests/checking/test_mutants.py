"""Each verdict is compared with one that was reached without `tateti check`."""

import pytest

from support.bots import checked, needs_cpp_compiler, written
from support.mutants import FOLDER, SHAPES, mutants, source, true_verdict
from tateti import Position
from tateti.checking.grading import positions_to_ask

pytestmark = needs_cpp_compiler


def test_each_shape_is_correct_on_the_side_that_its_game_plays(sweep, tmp_path):
    for shape in ["negamax.c", *sweep(SHAPES, 0)]:
        examination = checked(FOLDER / shape)
        assert examination.verdict == true_verdict(shape, source(shape), tmp_path) == "correct"
        assert list(examination.report.counts) == [SHAPES[shape].side]


def test_no_mutant_gets_the_opposite_verdict_and_no_untouched_function_is_blamed(sweep, tmp_path):
    named = faulty = 0
    # `benchmarks/mutants.py` draws from all of them, which would take most of an hour here.
    some = [one for shape in SHAPES for one in mutants(shape)[7::20]]
    # A search that plays on taken cells never fills the board, and uses up the check's whole time.
    some = [one for one in some if (one.shape, one.function) != ("triple.py", "empty_cells")]
    quick = [one for one in some if one.shape == "counted.c"]
    for mutant in sweep(quick, 2) + sweep([one for one in some if one not in quick], 0):
        if truth := true_verdict(mutant.shape, mutant.text, tmp_path):
            every_position = positions_to_ask("classic", SHAPES[mutant.shape].side)
            program = written(tmp_path / mutant.shape, mutant.text)
            examination = checked(program, positions=every_position)
            assert examination.verdict in (truth, "not graded"), mutant
            if examination.cause:
                assert examination.cause.function.name == mutant.function, mutant
            faulty += truth == "faulty"
            named += bool(examination.cause)
    assert named >= 0.6 * faulty > 0


@pytest.mark.parametrize(
    ("shape", "old", "new"),
    [
        ("counted.c", "[move.row][move.column]", "[move.column][move.row]"),
        ("triple.py", "minimax(state, 9, COMPUTER)", "minimax(state, 9, HUMAN)"),
    ],
)
def test_a_fault_in_the_games_own_call_is_laid_on_main(tmp_path, shape, old, new):
    examination = checked(written(tmp_path / shape, source(shape).replace(old, new)))
    assert (examination.verdict, examination.cause.function.name) == ("faulty", "main")
    assert Position(examination.cause.position).legal_moves
    assert "turn." in source(shape).splitlines()[examination.cause.line - 2]


def test_a_window_that_is_the_wrong_way_round_is_laid_on_whoever_gave_it(tmp_path):
    program = source("negamax.c").replace("negamax(t, -1, -2, 2)", "negamax(t, -1, 2, -2)")
    assert checked(written(tmp_path / "a.c", program)).cause.function.name == "elegir"


@pytest.mark.parametrize(
    ("shape", "old", "new", "guilty"),
    [
        ("inline.py", '"o" else -1', '"o" else 1', "utility"),
        (
            "inline.py",
            "best, min_value(result(board, cell",
            "best, min_value(result(cell, board",
            "max_value",
        ),
        ("objects.py", "board.place(cell, mark)", "board.place(mark, cell)", "negamax"),
        ("handout.c", "    board[x][y] = player;\n", "", "add_piece"),
        ("classes.cpp", "alphaBeta(depth, false", "alphaBeta(false, depth", "bestMove"),
        ("negamax.c", "    return 0;\n", "", "ganador"),
        ("negamax.c", "-2 ? 0 : mejor", "-2 ? 1 : mejor", "negamax"),
        ("inline.py", 'or "." not in board', 'or "." in board', "max_value"),
        ("counted.c", "if (score > best)", "if (score < best)", "best_move"),
    ],
)
def test_a_fault_that_shows_in_another_function_is_laid_where_it_is(
    tmp_path, shape, old, new, guilty
):
    examination = checked(written(tmp_path / shape, source(shape).replace(old, new, 1)))
    assert examination.cause.function.name == guilty


@pytest.mark.parametrize(
    ("shape", "old", "new", "guilty"),
    [
        ("classes.cpp", "        return 0;", "        return 1;", "evaluate"),
        ("inline.py", "    return 0\n", "", "utility"),
        ("triple.py", "state, 9, COMPUTER", "state, COMPUTER, 9", "main"),
    ],
)
def test_where_two_functions_could_be_wrong_the_untouched_one_is_not_blamed(
    tmp_path, shape, old, new, guilty
):
    examination = checked(written(tmp_path / shape, source(shape).replace(old, new)))
    assert examination.verdict == "faulty"
    assert not examination.cause or examination.cause.function.name == guilty


def test_a_move_that_comes_back_through_pointers_is_followed_into_main(tmp_path):
    program = source("handout.c").replace(
        "int player) {\n    int best = 1000, best_x = 0, best_y = 0;",
        "int player, int *at_x, int *at_y) {\n    int best = 1000;",
    )
    program = program.replace("best_x = x", "*at_x = x").replace("best_y = y", "*at_y = y")
    program = program.replace("    add_piece(best_x, best_y, player);\n", "")
    program = program.replace("ia_move(2);", "ia_move(2, &y, &x);\n        board[x][y] = 2;")
    assert checked(written(tmp_path / "a.c", program)).cause.function.name == "main"
