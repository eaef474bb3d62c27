"""Each verdict is compared with one that was reached without `tateti check`."""

import pytest

from support.bots import checked, needs_cpp_compiler, written
from support.mutants import FOLDER, SHAPES, mutants, source, true_verdict
from tateti import Position

pytestmark = needs_cpp_compiler


def test_each_shape_is_correct_on_the_side_that_its_game_plays(sweep, tmp_path):
    for shape in sweep(SHAPES, 1):
        examination = checked(FOLDER / shape)
        assert examination.verdict == true_verdict(shape, source(shape), tmp_path) == "correct"
        assert list(examination.report.counts) == [SHAPES[shape].side]


def test_no_mutant_gets_the_opposite_verdict_and_no_untouched_function_is_blamed(sweep, tmp_path):
    named = faulty = 0
    # `benchmarks/mutants.py` draws from all of them, which would take most of an hour here.
    some = [one for shape in SHAPES for one in mutants(shape)[7::20]]
    # A search that plays on taken cells never fills the board, and its check takes many minutes.
    some = [one for one in some if (one.shape, one.function) != ("triple.py", "empty_cells")]
    for mutant in sweep(some, 3):
        if truth := true_verdict(mutant.shape, mutant.text, tmp_path):
            examination = checked(
                written(tmp_path / mutant.shape, mutant.text), every_position=True
            )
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
