"""The examples in the help show what their sentences say, by the naive referee."""

import pytest

from support import naive_ultimate as naive
from support.naive import LINES
from tateti import Position
from tateti.learn.strategy import STRATEGY
from tateti.players.ratings import estimate_moves

CENTRE = 4


def example(point):
    """Return an example as the referee's state, with its marked moves."""
    position = Position(STRATEGY[point].example, rules="ultimate")
    grid, side, board = str(position).replace("/", "").split()
    assert side == "X"
    return (grid, side, int(board) - 1), STRATEGY[point].moves_in(position)


def boards_after_each_reply(state, move):
    after = naive.after(state, move)
    return [naive.large(naive.after(after, reply)[0]) for reply in naive.legal_moves(after)]


def has_two_and_a_free_one(marks, side):
    return any(sorted(marks[at] for at in line) == [".", side, side] for line in LINES)


def test_the_marked_cell_keeps_o_in_the_board():
    state, (move,) = example("stay")
    assert naive.after(state, move)[2] == state[2]


def test_exactly_the_marked_cells_make_two_in_a_row():
    state, marked = example("two")
    assert not has_two_and_a_free_one([state[0][cell] for cell in naive.BOARDS[state[2]]], "X")
    for move in naive.legal_moves(state):
        grid = naive.after(state, move)[0]
        small = [grid[cell] for cell in naive.BOARDS[state[2]]]
        assert has_two_and_a_free_one(small, "X") == (move in marked)


def test_the_marked_cell_points_to_a_won_board():
    state, (move,) = example("free")
    pointed_at = naive.BOARDS[state[2]].index(naive.CELLS.index(move))
    assert naive.large(state[0])[pointed_at] in "XO"
    assert naive.after(state, move)[2] is None


def test_the_marked_cell_sends_o_to_win_the_centre():
    state, (move,) = example("centre")
    assert naive.after(state, move)[2] == CENTRE
    assert any(large[CENTRE] == "O" for large in boards_after_each_reply(state, move))


def test_the_marked_cell_lets_o_win_a_second_board_in_a_line():
    state, (move,) = example("line")
    assert naive.large(state[0]).count("O") == 1
    assert any(has_two_and_a_free_one(large, "O") for large in boards_after_each_reply(state, move))


@pytest.mark.parametrize("point", STRATEGY)
def test_the_engine_agrees_with_each_example(point):
    advice = STRATEGY[point]
    position = Position(advice.example, rules="ultimate")
    best, *_, worst = estimate_moves(position, 300_000)
    assert (best if advice.is_good else worst) in advice.moves_in(position)
